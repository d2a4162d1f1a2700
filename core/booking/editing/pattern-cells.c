#include "booking/editing/pattern-cells.h"

#include "booking/editing/restyle.h"
#include "reading/mapping.h"
#include "reading/patterns.h"

static const RsReading *get_reading(const RsRewriter *rewriter) {
  return rs_source_get_reading(rewriter->source);
}

static char *dup_cell(const RsRewriter *rewriter, RsRole role) {
  return rs_rewriter_dup_column(rewriter, get_reading(rewriter)->roles.of[role]);
}

static void set_cell(RsRewriter *rewriter, RsRole role, const char *text) {
  rs_rewriter_set_column(rewriter, get_reading(rewriter)->roles.of[role], text);
}

static gboolean has(const RsRewriter *rewriter, RsRole role) {
  return rs_roles_have(&get_reading(rewriter)->roles, role);
}

static RsDateOrder get_order(const RsRewriter *rewriter) {
  return rs_mapping_get_date_order(rewriter->source);
}

/* Puts `new` for the first match of `pattern`, whatever its letter case. */
static char *replace(const char *cell, const char *pattern, const char *new) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int start = 0, end = 0;
  return g_regex_match(regex, cell, 0, &match) && g_match_info_fetch_pos(match, 0, &start, &end)
             ? g_strdup_printf("%.*s%s%s", start, cell, new, cell + end)
             : g_strdup(cell);
}

/* The words around the number stay, as in "P3" or "12 times". */
static void set_number(RsRewriter *rewriter, int column, guint number) {
  g_autofree char *old = rs_rewriter_dup_column(rewriter, column);
  g_autofree char *digits = g_strdup_printf("%u", number);
  g_autofree char *new = replace(old, "[0-9]+", digits);
  rs_rewriter_set_column(rewriter, column, strpbrk(old, "0123456789") ? new : digits);
}

/* "1-2,4-12" */
static char *write_runs(guint64 bits) {
  GString *text = g_string_new(NULL);
  for (guint first = 0, last = 0; bits;) {
    rs_bits_take_run(&bits, &first, &last);
    g_string_append_printf(text, "%s%u", text->len ? "," : "", first);
    if (last > first)
      g_string_append_printf(text, "-%u", last);
  }
  return g_string_free(text, FALSE);
}

static char *write_iso(RsMoment moment) {
  char text[RS_MOMENT_TEXT_MAX];
  return g_strndup(text, (gsize)(rs_moment_format(&moment, text) - text));
}

/* As `like` is written if that is a bare date, or else the row's start, or else as ISO does. */
static char *write_day(RsRewriter *rewriter, const char *like, gint32 day) {
  g_autofree char *start = dup_cell(rewriter, RS_ROLE_START);
  for (const char *model = like; model; model = model == like ? start : NULL) {
    RsMoment moment;
    if (rs_moment_parse_date(rs_span_of(model), get_order(rewriter), &moment) == RS_MOMENT_OK &&
        !(moment.flags & RS_MOMENT_HAS_TIME) && !strchr(model, ','))
      return rs_rewriter_spell_day(rewriter, model, day);
  }
  return write_iso((RsMoment){day, .flags = RS_MOMENT_HAS_DATE});
}

void rs_pattern_fill_day(RsRewriter *rewriter, RsRole role, gint32 day) {
  const int column = get_reading(rewriter)->roles.of[role];
  g_autofree char *text =
      write_day(rewriter, rs_source_get_facts(rewriter->source)->columns[column].example, day);
  set_cell(rewriter, role, text);
}

static RsRepeat read_repeat(const RsRewriter *rewriter) {
  g_autofree char *cell = dup_cell(rewriter, RS_ROLE_REPEAT);
  RsRepeat repeat;
  return rs_repeat_parse(rs_span_of(cell), get_order(rewriter), &repeat) ? repeat : (RsRepeat){0};
}

/* Weekdays */

static guint get_weekdays(const RsRewriter *rewriter) {
  const RsWeekdayReading *days = &get_reading(rewriter)->weekdays;
  guint weekdays = 0;
  for (guint i = 0; i < MAX(days->n_flags, 1); i++) {
    g_autofree char *cell = rs_rewriter_dup_column(rewriter, days->column + (int)i);
    if (!days->n_flags)
      return rs_weekday_reading_parse(days, rs_span_of(cell));
    if (*cell && *cell != '-' && !rs_vocabulary_cell_is(rs_span_of(cell), RS_WORD_NO))
      weekdays |= days->flags[i];
  }
  return weekdays;
}

/* Each column that must change takes the mark of one that has it. */
static void set_weekday_flags(RsRewriter *rewriter, const RsWeekdayReading *days, guint weekdays) {
  const guint old = get_weekdays(rewriter);
  int columns[] = {RS_NO_COLUMN, RS_NO_COLUMN};
  for (guint i = 0; i < days->n_flags; i++)
    columns[(old & days->flags[i]) != 0] = days->column + (int)i;
  for (guint i = 0; i < days->n_flags; i++) {
    g_autofree char *mark =
        rs_rewriter_dup_column(rewriter, columns[(weekdays & days->flags[i]) != 0]);
    if ((old ^ weekdays) & days->flags[i])
      rs_rewriter_set_column(rewriter, days->column + (int)i, mark);
  }
}

static char *write_weekday_numbers(const RsWeekdayReading *days, guint weekdays) {
  GString *text = g_string_new(NULL);
  for (guint day = 0; day < 7; day++)
    for (char digit[] = "0"; weekdays >> day & 1 && *digit <= '8'; ++*digit)
      if (rs_weekday_reading_parse(days, rs_span_of(digit)) == 1U << day) {
        g_string_append(g_string_append(text, text->len ? "," : ""), digit);
        break;
      }
  return g_string_free(text, FALSE);
}

void rs_pattern_set_weekdays(RsRewriter *rewriter, guint weekdays) {
  const RsWeekdayReading *days = &get_reading(rewriter)->weekdays;
  const guint old = get_weekdays(rewriter);
  if (!old || old == weekdays)
    return;
  if (days->n_flags) {
    set_weekday_flags(rewriter, days, weekdays);
    return;
  }
  g_autofree char *cell = rs_rewriter_dup_column(rewriter, days->column);
  g_autofree char *new = days->are_numbers ? write_weekday_numbers(days, weekdays)
                                           : rs_restyle_weekdays(cell, weekdays);
  rs_rewriter_set_column(rewriter, days->column, new);
}

static guint turn(guint weekdays, gint32 days) {
  weekdays <<= (days % 7 + 7) % 7;
  return (weekdays | weekdays >> 7) & 0x7f;
}

static char *turn_rule(const char *rule, guint weekdays) {
  static const char *const names[] = {"MO", "TU", "WE", "TH", "FR", "SA", "SU"};
  g_autoptr(GString) part = g_string_new(NULL);
  for (guint day = 0; day < 7; day++)
    if (weekdays >> day & 1)
      g_string_append(g_string_append(part, part->len ? "," : "BYDAY="), names[day]);
  return replace(rule, "BYDAY=[A-Z,]+", part->str);
}

/* Weeks */

guint rs_pattern_number_week(const RsRewriter *rewriter, gint32 day) {
  const RsSeriesReading *series = &get_reading(rewriter)->series;
  if (day == RS_UNDATED_ONE_DAY || !has(rewriter, RS_ROLE_WEEKS))
    return 0;
  gint32 number =
      rs_day_is_undated(day)
          ? (gint32)rs_undated_from_day(day).week
          : rs_week_number((RsWeekNumbering){series->has_iso_weeks, series->first_week}, day);
  return number > 0 && number < RS_UNDATED_WEEKS ? (guint)number : 0;
}

void rs_pattern_set_weeks(RsRewriter *rewriter, guint64 weeks) {
  g_autofree char *text = write_runs(weeks);
  if (has(rewriter, RS_ROLE_WEEKS))
    set_cell(rewriter, RS_ROLE_WEEKS, text);
}

static void shift_weeks(RsRewriter *rewriter, gint32 from, gint32 to) {
  const guint old = rs_pattern_number_week(rewriter, from),
              new = rs_pattern_number_week(rewriter, to);
  g_autofree char *cell = dup_cell(rewriter, RS_ROLE_WEEKS);
  RsWeeks weeks;
  if (old && new &&old != new &&rs_weeks_parse(rs_span_of(cell), &weeks) && weeks.numbers)
    rs_pattern_set_weeks(rewriter,
                         new > old ? weeks.numbers << (new - old) : weeks.numbers >> (old - new));
}

/* Periods */

/* Past the last if none starts, or ends, at that second of the day. */
static guint find_period(const RsSeriesRules *rules, gint64 second, gboolean is_end) {
  guint period = 0;
  for (; period <= RS_LAST_LESSON; period++) {
    const RsBell bell = rules->has_bells ? rules->bells[period]
                                         : (RsBell){(gint32)(period * RS_LESSON_SECONDS),
                                                    (gint32)((period + 1) * RS_LESSON_SECONDS)};
    if (bell.end && second == (is_end ? bell.end : bell.start))
      break;
  }
  return period;
}

static void set_periods(RsRewriter *rewriter, RsPeriod local) {
  const RsSeriesRules *rules = rs_rules_get_series(rewriter->rules);
  const int *columns = get_reading(rewriter)->roles.of;
  const guint first = find_period(rules, local.from - rs_floor_to(local.from, RS_DAY), FALSE);
  const guint last = find_period(rules, local.to - rs_floor_to(local.to - 1, RS_DAY), TRUE);
  g_autofree char *old = dup_cell(rewriter, RS_ROLE_PERIOD);
  const guint64 periods = rs_periods_parse(rs_span_of(old));
  if (first > last || last > RS_LAST_LESSON) {
    rewriter->unwritable = TRUE;
  } else if (has(rewriter, RS_ROLE_LAST_PERIOD) || has(rewriter, RS_ROLE_DURATION)) {
    const gboolean counts = !has(rewriter, RS_ROLE_LAST_PERIOD);
    set_number(rewriter, columns[RS_ROLE_PERIOD], first);
    set_number(rewriter, columns[counts ? RS_ROLE_DURATION : RS_ROLE_LAST_PERIOD],
               counts ? last - first + 1 : last);
  } else if (first == last && !(periods & (periods - 1))) {
    set_number(rewriter, columns[RS_ROLE_PERIOD], first);
  } else {
    g_autofree char *new = write_runs((G_MAXUINT64 >> (63 - last)) & (G_MAXUINT64 << first));
    set_cell(rewriter, RS_ROLE_PERIOD, new);
  }
}

/* The end of a series */

static RsRepeat read_end(const RsRewriter *rewriter, int column) {
  g_autofree char *cell = rs_rewriter_dup_column(rewriter, column);
  RsRepeat end = {0};
  rs_repeat_parse_end(rs_span_of(cell), get_order(rewriter), &end);
  return end;
}

static char *end_rule(const char *rule, gint32 last) {
  const RsDate date = rs_date_from_day(last);
  g_autofree char *open = replace(rule, ";(COUNT|UNTIL)=[^;\\s]*|(COUNT|UNTIL)=[^;\\s]*;", "");
  g_autofree char *ended =
      g_strdup_printf(";UNTIL=%04u%02u%02uT235959", date.year, date.month, date.day);
  return replace(open, ";?$", ended);
}

static void set_last_day(RsRewriter *rewriter, gint32 last) {
  g_autofree char *old = dup_cell(rewriter, RS_ROLE_REPEAT_END);
  g_autofree char *new = write_day(rewriter, old, last);
  set_cell(rewriter, RS_ROLE_REPEAT_END, new);
}

/* The column that holds the row's count, if it has one. */
static int find_count(const RsRewriter *rewriter) {
  const RsReading *reading = get_reading(rewriter);
  const int end = reading->roles.of[RS_ROLE_REPEAT_END];
  if (read_end(rewriter, end).count)
    return end;
  return read_end(rewriter, reading->series.count_column).count ? reading->series.count_column
                                                                : RS_NO_COLUMN;
}

void rs_pattern_set_end(RsRewriter *rewriter, gint32 last, guint count) {
  const RsRepeat repeat = read_repeat(rewriter);
  const int count_column = find_count(rewriter);
  g_autofree char *cell = dup_cell(rewriter, RS_ROLE_REPEAT);
  g_autofree char *new = NULL;
  if (repeat.is_rule) {
    new = end_rule(cell, last);
  } else if (count_column != RS_NO_COLUMN) {
    set_number(rewriter, count_column, count);
  } else if (has(rewriter, RS_ROLE_REPEAT_END)) {
    set_last_day(rewriter, last);
  } else if (repeat.frequency && !repeat.count && !repeat.until.flags) {
    g_autofree char *day = write_iso((RsMoment){last, .flags = RS_MOMENT_HAS_DATE});
    new = g_strconcat(cell, " until ", day, NULL);
  } else if (repeat.frequency) {
    g_autofree char *rule = rs_repeat_dup_rule(&repeat, rs_span_of(cell));
    new = end_rule(rule, last);
  }
  if (new)
    set_cell(rewriter, RS_ROLE_REPEAT, new);
}

void rs_pattern_keep_end(RsRewriter *rewriter, gint32 last, guint n_dropped) {
  const int column = find_count(rewriter);
  const guint count = read_end(rewriter, column).count;
  if (read_repeat(rewriter).count)
    rs_pattern_set_end(rewriter, last, 0);
  else if (count > n_dropped)
    set_number(rewriter, column, count - n_dropped);
}

/* Lists of dates */

static void append_moment(RsRewriter *rewriter, GString *list, RsMoment moment) {
  g_autofree char *text =
      moment.flags & RS_MOMENT_HAS_TIME ? write_iso(moment) : write_day(rewriter, "", moment.day);
  g_string_append(list, text);
}

void rs_pattern_skip(RsRewriter *rewriter, const GArray *moments) {
  g_autofree char *old = dup_cell(rewriter, RS_ROLE_SKIPPED);
  g_autoptr(GString) list = g_string_new(rs_vocabulary_is_blank(rs_span_of(old)) ? "" : old);
  const char *between = strchr(old, ',') && !strchr(old, ';') ? ", " : "; ";
  for (guint i = 0; i < moments->len; i++)
    append_moment(rewriter, g_string_append(list, list->len ? between : ""),
                  g_array_index(moments, RsMoment, i));
  if (has(rewriter, RS_ROLE_SKIPPED))
    set_cell(rewriter, RS_ROLE_SKIPPED, list->str);
}

/* A date with a time takes the new time of day. */
static void shift_dates(RsRewriter *rewriter, RsRole role, gint32 days, gint32 second) {
  g_autofree char *old = dup_cell(rewriter, role);
  g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(RsListedDate));
  g_autoptr(GString) list = g_string_new(NULL);
  gboolean changes = days != 0;
  if (!rs_date_list_parse(rs_span_of(old), get_order(rewriter), dates))
    return;
  for (guint i = 0; i < 2 * dates->len; i++) {
    const RsListedDate *date = &g_array_index(dates, RsListedDate, i / 2);
    RsMoment moment = i % 2 ? date->last : date->first;
    if (!moment.flags)
      continue;
    changes |= moment.flags & RS_MOMENT_HAS_TIME && moment.second != second;
    moment = (RsMoment){moment.day + days, second,
                        .flags = moment.flags & (RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_TIME)};
    append_moment(rewriter, g_string_append(list, i % 2 ? ".." : i ? "; " : ""), moment);
  }
  if (changes && dates->len)
    set_cell(rewriter, role, list->str);
}

/* As other rows of the file say it. */
static const char *find_word_for_once(const RsRewriter *rewriter) {
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(rewriter->table, &n_rows);
  for (guint i = 0; i < n_rows; i++) {
    const char *cell =
        rs_head_row_get_cell(&rows[i], get_reading(rewriter)->roles.of[RS_ROLE_REPEAT]);
    if (rs_vocabulary_cell_is(rs_span_of(cell), RS_WORD_NO | RS_WORD_ONCE))
      return cell;
  }
  return "";
}

void rs_pattern_set_once(RsRewriter *rewriter) {
  const RsSeriesReading *series = &get_reading(rewriter)->series;
  if (has(rewriter, RS_ROLE_REPEAT))
    set_cell(rewriter, RS_ROLE_REPEAT, find_word_for_once(rewriter));
  for (RsRole role = RS_ROLE_REPEAT_END; role <= RS_ROLE_ADDED; role++)
    set_cell(rewriter, role, "");
  rs_rewriter_set_column(rewriter, series->count_column, "");
  rs_rewriter_set_column(rewriter, series->interval_column, "");
}

static void shift_repeat(RsRewriter *rewriter, gint32 days, gboolean keeps_dates) {
  const RsRepeat repeat = read_repeat(rewriter);
  const RsRepeat end = read_end(rewriter, get_reading(rewriter)->roles.of[RS_ROLE_REPEAT_END]);
  if (end.until.flags && days && !keeps_dates)
    set_last_day(rewriter, end.until.day + days);
  if (!repeat.is_rule)
    return;
  g_autofree char *rule = dup_cell(rewriter, RS_ROLE_REPEAT);
  g_autofree char *turned = turn_rule(rule, turn(repeat.weekdays, days));
  g_autofree char *ended =
      repeat.until.flags && !keeps_dates ? end_rule(turned, repeat.until.day + days) : NULL;
  set_cell(rewriter, RS_ROLE_REPEAT, ended ? ended : days ? turned : rule);
}

void rs_pattern_shift(RsRewriter *rewriter, gint32 from, RsPeriod local, gboolean keeps_dates) {
  const gint32 to = rs_day_of(local.from), days = to - from;
  g_autofree char *periods = dup_cell(rewriter, RS_ROLE_PERIOD);
  rs_pattern_set_weekdays(rewriter, turn(get_weekdays(rewriter), days));
  shift_weeks(rewriter, from, to);
  if (*periods)
    set_periods(rewriter, local);
  shift_repeat(rewriter, days, keeps_dates);
  for (RsRole role = RS_ROLE_SKIPPED; role <= RS_ROLE_ADDED && !keeps_dates; role++)
    shift_dates(rewriter, role, days, (gint32)(local.from - to * RS_DAY));
}
