/* Whether a file's rows meet every week. */
#include "reading/source-private.h"
#include "table/values/natural.h"

static RsSpan get_cell(const RsHeadRow *row, int column) {
  return rs_natural_trim(rs_span_of(rs_head_row_get_cell(row, column)));
}

gboolean rs_weekdays_name_start(guint weekdays, RsSpan start, RsDateOrder order) {
  RsMoment moment;
  if (rs_moment_parse_date(start, order, &moment) != RS_MOMENT_OK)
    return (weekdays & (weekdays - 1)) == 0;
  if (weekdays == 1U << rs_day_get_weekday(moment.day))
    return TRUE;
  return order == RS_DATE_ORDER_UNKNOWN &&
         rs_moment_parse_date(start, RS_DATE_ORDER_MDY, &moment) == RS_MOMENT_OK &&
         weekdays == 1U << rs_day_get_weekday(moment.day);
}

static guint rank_days(const RsSource *source, int index, RsRole role) {
  const RsColumn *column = &source->columns[index];
  const guint32 sides = RS_TERM_START | RS_TERM_END | RS_TERM_ARRIVAL | RS_TERM_DEPARTURE;
  if (!(column->name.meanings & RS_TERM_DAYS) ||
      column->name.meanings & (RS_TERM_UNRELATED | sides))
    return 0;
  guint count = 0;
  for (guint i = 0; i < source->n_rows; i++)
    count += rs_weekdays_parse(get_cell(&source->rows[i], index)) != 0;
  if (column->filled && !rs_column_holds(column, count))
    return 0;
  return 1 + rs_column_name_is_all(&column->name, RS_TERM_DAYS) + 2 * (count > 0);
}

/* FALSE if a date cannot be read. */
static gboolean measure_days(const RsSource *source, const RsHeadRow *row, gint32 *days) {
  RsMoment start, end;
  if (rs_moment_parse_date(get_cell(row, source->roles[RS_ROLE_START]), source->date_order,
                           &start) != RS_MOMENT_OK ||
      rs_moment_parse_date(get_cell(row, source->roles[RS_ROLE_END]), source->date_order, &end) !=
          RS_MOMENT_OK)
    return FALSE;
  *days = end.day - start.day;
  return TRUE;
}

/* A row of one day cannot show a pattern, so a slip in its weekday changes nothing. */
static gboolean shows_pattern(const RsSource *source, const RsHeadRow *row) {
  guint weekdays = rs_weekdays_parse(get_cell(row, source->own_days));
  gint32 days;
  return weekdays && measure_days(source, row, &days) && days != 0 &&
         !rs_weekdays_name_start(weekdays, get_cell(row, source->roles[RS_ROLE_START]),
                                 source->date_order);
}

static gboolean is_named_for_weeks(const RsSource *source, int column) {
  guint32 meanings = source->columns[column].name.meanings;
  return meanings & RS_TERM_WEEKS && !(meanings & RS_TERM_UNRELATED) && column != source->own_days;
}

/* Whether the row has a time of day, and dates at least a week apart. */
static gboolean runs_for_weeks(const RsSource *source, const RsHeadRow *row) {
  gint32 days;
  return rs_source_has(source, RS_ROLE_START_TIME) && measure_days(source, row, &days) && days >= 7;
}

static gboolean has_several_days(guint weekdays) {
  return (weekdays & (weekdays - 1)) != 0;
}

/* Under a name that is not known for them, "MWF" or "Weekly" counts beside a run of weeks. */
static guint rank_unnamed_days(const RsSource *source, int index, RsRole role) {
  const RsColumn *column = &source->columns[index];
  const guint32 others = RS_TERM_ROOM | RS_TERM_UNIT | RS_TERM_LOCATION | RS_TERM_BUILDING |
                         RS_TERM_GUEST | RS_TERM_CONTACT | RS_TERM_NAME | RS_TERM_UNRELATED;
  guint n_lists = 0, n_patterns = 0, n_weekly = 0;
  for (const RsHeadRow *row = source->rows; row < source->rows + source->n_rows; row++) {
    guint weekdays = rs_weekdays_parse(get_cell(row, index));
    n_lists += weekdays != 0;
    n_patterns += has_several_days(weekdays) && runs_for_weeks(source, row);
    n_weekly += is_named_for_weeks(source, index) &&
                rs_vocabulary_is_every_week(get_cell(row, index)) && runs_for_weeks(source, row);
  }
  if (n_patterns && 10 * n_lists >= 9 * column->filled && !(column->name.meanings & others))
    return 2;
  return n_weekly > 0;
}

/* The weekday that a name such as "Tue" or "TUE_DAY" starts with. `previous` is that of the column
 * before it, which tells the T and S of "M T W T F S S" apart. */
static guint read_day_name(char *const *names, guint previous) {
  const char *name = names[0];
  if (g_str_equal(name, "S") && g_strcmp0(names[1], "M") == 0)
    return 1U << 6;
  int next = previous ? (g_bit_nth_lsf(previous, -1) + 1) % 7 : -1;
  if (next >= 0 && g_ascii_toupper(name[0]) == "MTWTFSS"[next] && !name[1])
    return 1U << next;
  return rs_weekdays_parse((RsSpan){name, strcspn(name, "_")});
}

/* Five or more columns side by side, each named for another weekday. */
static void find_day_flags(RsSource *source) {
  guint seen = 0, count = 0;
  for (int i = 0; source->header && i < (int)source->n_columns; i++) {
    guint day = read_day_name(source->names + i, count ? source->flagged_days[count - 1] : 0);
    gboolean is_next = day && !has_several_days(day) && !(day & seen);
    if (!is_next && count >= 5)
      break;
    seen = is_next ? seen | day : 0;
    count = is_next ? count + 1 : 0;
    if (is_next) {
      source->flagged_days[count - 1] = (guint8)day;
      source->first_day_flag = i + 1 - (int)count;
    }
  }
  source->n_day_flags = count >= 5 ? count : 0;
}

/* Returns whether the column that it finds is known to be a pattern. */
static gboolean find_days(RsSource *source) {
  /* A hotel may list a price for each weekday. */
  guint32 end = source->columns[source->roles[RS_ROLE_END]].name.meanings;
  if (source->n_day_flags && !(end & RS_TERM_DEPARTURE)) {
    source->roles[RS_ROLE_DAYS] = source->first_day_flag;
    return TRUE;
  }
  return !rs_source_elect(source, RS_ROLE_DAYS, rank_days) &&
         rs_source_has(source, RS_ROLE_START_TIME) &&
         rs_source_elect(source, RS_ROLE_DAYS, rank_unnamed_days);
}

void rs_source_find_weekly(RsSource *source) {
  find_day_flags(source);
  source->weeks = RS_NO_COLUMN;
  source->own_days = source->roles[RS_ROLE_DAYS];
  if (rs_source_get_option(source, "days") || !rs_source_has(source, RS_ROLE_END) ||
      source->roles[RS_ROLE_END] == source->roles[RS_ROLE_START])
    return;
  gboolean is_pattern = find_days(source);
  source->own_days = source->roles[RS_ROLE_DAYS];
  for (int i = (int)source->n_columns; source->own_days != RS_NO_COLUMN && i--;)
    source->weeks = is_named_for_weeks(source, i) ? i : source->weeks;
  if (is_pattern)
    return;
  for (guint i = 0; source->own_days != RS_NO_COLUMN && i < source->n_rows; i++)
    if (shows_pattern(source, &source->rows[i]))
      return;
  source->roles[RS_ROLE_DAYS] = RS_NO_COLUMN;
  g_clear_pointer(&source->rivals[RS_ROLE_DAYS], g_array_unref);
}

gboolean rs_source_may_be_weekly(const RsSource *source) {
  if (source->own_days == RS_NO_COLUMN || rs_source_has(source, RS_ROLE_DAYS) ||
      !rs_source_has(source, RS_ROLE_START_TIME))
    return FALSE;
  guint n_long = 0;
  for (const RsHeadRow *row = source->rows; row < source->rows + source->n_rows; row++)
    n_long += get_cell(row, source->own_days).length && runs_for_weeks(source, row);
  return 2 * n_long > source->n_rows;
}

gboolean rs_cell_limits_weeks(RsSpan utf8) {
  return utf8.length && !rs_vocabulary_is_every_week(utf8) &&
         (utf8.length == 1 || !(rs_vocabulary_is_yes(utf8) || rs_vocabulary_is_no(utf8)));
}

int rs_source_find_weeks_column(const RsSource *source, const char **example) {
  for (int column = 0; column < (int)source->n_columns; column++) {
    gboolean (*limits)(RsSpan) =
        is_named_for_weeks(source, column) ? rs_cell_limits_weeks : rs_vocabulary_is_some_weeks;
    for (guint i = 0; rs_source_get_role(source, column) == RS_N_ROLES && i < source->n_rows; i++) {
      *example = rs_head_row_get_cell(&source->rows[i], column);
      if (limits(get_cell(&source->rows[i], column)) &&
          !rs_source_repeats_header(source, source->rows[i].text))
        return column;
    }
  }
  return RS_NO_COLUMN;
}
