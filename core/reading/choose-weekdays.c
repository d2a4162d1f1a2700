/* Whether a file's rows have dates, whether they meet every week, and which columns say on what
 * days. */
#include "base/error.h"
#include "reading/questions.h"

#include <glib/gi18n-lib.h>

static guint rank_days(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = rs_draft_at(ballot->draft, index);
  const RsTerms sides = RS_TERM_START | RS_TERM_END | RS_TERM_ARRIVAL | RS_TERM_DEPARTURE;
  if (!(column->name.meanings & RS_TERM_DAYS) ||
      column->name.meanings & (RS_FOREIGN_TERMS | sides) ||
      (!rs_column_is_empty(column) && !rs_column_holds(column, RS_TRAIT_WEEKDAYS)))
    return 0;
  return 1 + rs_column_name_is_all(&column->name, RS_TERM_DAYS) + 2 * !rs_column_is_empty(column);
}

/* From a row's start to its end; 0 if a date cannot be read. */
static gint32 measure_days(const RsRoles *roles, RsDateOrder order, const RsHeadRow *row) {
  RsMoment start, end;
  if (rs_moment_parse_date(rs_facts_get_cell(row, roles->of[RS_ROLE_START]), order, &start) !=
          RS_MOMENT_OK ||
      rs_moment_parse_date(rs_facts_get_cell(row, roles->of[RS_ROLE_END]), order, &end) !=
          RS_MOMENT_OK)
    return 0;
  return end.day - start.day;
}

static gboolean has_several_days(guint weekdays) {
  return (weekdays & (weekdays - 1)) != 0;
}

static gboolean is_named_otherwise(const RsColumn *column) {
  return (column->name.meanings & (RS_ROOM_TERMS | RS_TERM_BUILDING | RS_TERM_GUEST |
                                   RS_TERM_CONTACT | RS_TERM_NAME | RS_FOREIGN_TERMS)) != 0 &&
         !rs_column_name_is_all(&column->name, RS_TERM_DAYS | RS_TERM_NAME);
}

static gboolean is_nearly_all_weekdays(const RsColumn *column) {
  return column->n[RS_TRAIT_WEEKDAYS] &&
         10 * column->n[RS_TRAIT_WEEKDAYS] >= 9 * column->n[RS_TRAIT_FILLED];
}

/* Under a name that is not known for them, "MWF" counts beside a run of weeks. The ballot prefers a
 * date order. */
static guint rank_unnamed_days(const RsBallot *ballot, int index, RsRole role) {
  const RsFacts *facts = ballot->draft->facts;
  const RsColumn *column = &facts->columns[index];
  gboolean may_list = is_nearly_all_weekdays(column) && !is_named_otherwise(column);
  for (const RsHeadRow *row = facts->rows; may_list && row < facts->rows + facts->n_rows; row++)
    if (has_several_days(rs_weekdays_parse(rs_facts_get_cell(row, index))) &&
        measure_days(&ballot->roles, ballot->prefer, row) >= 7)
      return 1;
  return 0;
}

/* With no run of weeks to show it, the cells must speak plainly: an "M" may be a sex or a size. */
static guint rank_plain_days(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = rs_draft_at(ballot->draft, index);
  if (!rs_column_is_empty(column) && rank_days(ballot, index, role))
    return 1 + rank_days(ballot, index, role);
  return 2 * column->n[RS_TRAIT_WEEKDAYS] > column->n[RS_TRAIT_FILLED] &&
         !is_named_otherwise(column) && !(column->name.meanings & RS_END_TERMS) &&
         (column->name.meanings & RS_TERM_DATE || strlen(column->example) > 2);
}

static gboolean is_numbered_day(RsSpan cell) {
  return strspn(cell.data, "01234567, ") >= cell.length &&
         rs_weekday_reading_parse(&(RsWeekdayReading){.are_numbers = TRUE, .monday = 1}, cell);
}

static gboolean is_zero(RsSpan cell) {
  return cell.length == 1 && *cell.data == '0';
}

static gboolean is_past_four(RsSpan cell) {
  return cell.length == 1 && *cell.data > '4';
}

/* A "Day" that goes up to 12 is of the month, and "Days" may be a number of them. */
static guint rank_numbered_days(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = rs_draft_at(ballot->draft, index);
  gboolean may_be_length = column->name.meanings & RS_TERM_DURATION &&
                           rs_roles_have(&ballot->roles, RS_ROLE_START) &&
                           rs_column_is_all(column, RS_TRAIT_DIGIT);
  return column->name.meanings & RS_TERM_DAYS && !rs_column_is_empty(column) && !may_be_length &&
         rs_column_name_is_all(&column->name, RS_TERM_DAYS | RS_TERM_NUMBER | RS_TERM_ID) &&
         rs_facts_count(ballot->draft->facts, index, is_numbered_day, NULL) ==
             column->n[RS_TRAIT_FILLED];
}

/* The weekday that a name such as "Tue" or "TUE_DAY" starts with. `previous` is that of the column
 * before it, which tells the T and S of "M T W T F S S" apart. */
static guint read_day_name(char *const *names, guint previous) {
  const char *name = names[0];
  if (g_str_equal(name, "S") && g_strcmp0(names[1], "M") == 0)
    return 1U << 6;
  int next = previous ? (__builtin_ctz(previous) + 1) % 7 : -1;
  if (next >= 0 && g_ascii_toupper(name[0]) == "MTWTFSS"[next] && !name[1])
    return 1U << next;
  return rs_weekdays_parse((RsSpan){name, strcspn(name, "_")});
}

/* Five or more columns side by side, each named for another weekday. */
static RsWeekdayReading find_flags(const RsFacts *facts) {
  RsWeekdayReading found = {RS_NO_COLUMN};
  guint seen = 0;
  for (int i = 0; facts->header.row && i < (int)facts->header.n_columns; i++) {
    guint day =
        read_day_name(facts->header.names + i, found.n_flags ? found.flags[found.n_flags - 1] : 0);
    gboolean is_next = day && !has_several_days(day) && !(day & seen);
    if (!is_next && found.n_flags >= 5)
      break;
    seen = is_next ? seen | day : 0;
    found.n_flags = is_next ? found.n_flags + 1 : 0;
    if (is_next) {
      found.flags[found.n_flags - 1] = (guint8)day;
      found.column = i + 1 - (int)found.n_flags;
    }
  }
  return found.n_flags >= 5 ? found : (RsWeekdayReading){RS_NO_COLUMN};
}

/* The signs that the rows show, as the row parser would find them. A row of one day cannot show a
 * pattern, so a slip in its weekday changes nothing. */
static guint find_signs(const RsBallot *ballot, RsDateOrder order, int column, guint *n_long) {
  const RsFacts *facts = ballot->draft->facts;
  guint signs = facts->evidence.signs;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    guint weekdays = rs_weekdays_parse(rs_facts_get_cell(row, column));
    gint32 days = weekdays ? measure_days(&ballot->roles, order, row) : 0;
    if (days && !rs_weekdays_name_start(
                    weekdays, rs_facts_get_cell(row, ballot->roles.of[RS_ROLE_START]), order))
      signs |= RS_SIGN(PATTERN);
    *n_long += days >= 7;
  }
  return signs | (*n_long ? RS_SIGN(LONG_ROW) : 0);
}

/* Where most rows are in doubt, the answer matters whatever the conflicts. */
static void add_weekly_doubt(const RsDraft *draft, int column, const char *text, const char *denial,
                             gboolean is_usual) {
  g_autofree char *value =
      rs_format_column((const char *const *)draft->facts->header.names, column);
  GError *question = rs_ask(draft, "days", "--days COLUMN|none", text);
  rs_question_add_choice(question, _("Yes, every week"), value);
  rs_question_add_choice(question, denial, RS_OPTION_NONE);
  rs_doubts_add(draft->doubts, question, is_usual ? 0 : 2);
}

static RsWeekdayReading describe_column(const RsDraft *draft, int column) {
  RsWeekdayReading flags = find_flags(draft->facts);
  if (column == RS_NO_COLUMN || column == flags.column)
    return column == RS_NO_COLUMN ? (RsWeekdayReading){column} : flags;
  /* Days from 0 to 4 are a working week; where there are more, 0 is Sunday. */
  return (RsWeekdayReading){
      column, .are_numbers = rs_column_holds(rs_draft_at(draft, column), RS_TRAIT_NUMBER),
      .monday = !rs_facts_count(draft->facts, column, is_zero, NULL) ||
                rs_facts_count(draft->facts, column, is_past_four, NULL)};
}

static gboolean has_times(const RsDraft *draft, const RsRoles *roles) {
  return rs_roles_have(roles, RS_ROLE_START_TIME) || rs_roles_have(roles, RS_ROLE_PERIOD) ||
         (rs_roles_have(roles, RS_ROLE_START) &&
          rs_column_has_own_times(rs_draft_at(draft, roles->of[RS_ROLE_START])));
}

/* Rows with no dates */

static gboolean is_mark(RsSpan cell) {
  return cell.length == 1 || rs_weekdays_parse(cell) ||
         rs_vocabulary_cell_is(cell, RS_WORD_YES | RS_WORD_NO);
}

/* Columns named for the weekdays that hold more than marks are a grid's. */
static int find_marked_days(const RsFacts *facts) {
  RsWeekdayReading flags = find_flags(facts);
  for (int i = flags.column; i < flags.column + (int)flags.n_flags; i++)
    if (rs_facts_count(facts, i, is_mark, NULL) < facts->columns[i].n[RS_TRAIT_FILLED])
      return RS_NO_COLUMN;
  return flags.column;
}

/* For a file whose rows are known to be weekly. */
static int find_days(const RsBallot *ballot) {
  int column = find_marked_days(ballot->draft->facts);
  column = column != RS_NO_COLUMN ? column : rs_elect(ballot, RS_ROLE_DAYS, rank_plain_days);
  return column != RS_NO_COLUMN ? column : rs_elect(ballot, RS_ROLE_DAYS, rank_numbered_days);
}

/* Whether a column that has no role may have the rows' dates; or, by its name, their days. */
static gboolean may_have_dates(const RsBallot *ballot, gboolean by_name) {
  for (int index = 0; index < rs_draft_count_columns(ballot->draft); index++) {
    const RsColumn *column = rs_draft_at(ballot->draft, index);
    if (rs_roles_find(&ballot->roles, index) != RS_N_ROLES || rs_column_is_empty(column) ||
        column->name.meanings & (RS_FOREIGN_TERMS | RS_TERM_CANCELLED | RS_TERM_ID))
      continue;
    if (rs_column_holds_dates(column) &&
        (rs_column_holds_moments(column) || column->name.meanings & RS_MOMENT_TERMS))
      return TRUE;
    if (by_name && (column->name.meanings & (RS_TERM_DATE | RS_TERM_DAYS | RS_TERM_WEEKS) ||
                    (rs_column_holds(column, RS_TRAIT_WEEKDAYS) && strlen(column->example) > 1 &&
                     !is_named_otherwise(column))))
      return TRUE;
  }
  return FALSE;
}

static gboolean holds_no_dates(const RsBallot *ballot, RsRole role) {
  int column = ballot->roles.of[role];
  return column == RS_NO_COLUMN ||
         (!ballot->draft->is_given[role] && ballot->draft->facts->n_rows &&
          (rs_column_is_empty(rs_draft_at(ballot->draft, column)) ||
           rank_numbered_days(ballot, column, role)));
}

static guint read_sheet_name(const RsFacts *facts) {
  const char *sheet = rs_table_get_sheet(facts->table);
  guint weekdays = sheet && strlen(sheet) > 2 ? rs_weekdays_parse(rs_span_of(sheet)) : 0;
  return has_several_days(weekdays) ? 0 : weekdays;
}

/* Changes nothing if the rows have dates, or may have. */
static gboolean choose_undated(const RsDraft *draft, RsRoles *roles, RsReading *reading) {
  RsBallot ballot = {draft, *roles};
  int *own = ballot.roles.of, time = own[RS_ROLE_START_TIME];
  if (!holds_no_dates(&ballot, RS_ROLE_START) || !holds_no_dates(&ballot, RS_ROLE_END) ||
      (time == RS_NO_COLUMN
           ? own[RS_ROLE_PERIOD] == RS_NO_COLUMN
           : !rs_draft_at(draft, time)->n[RS_TRAIT_HAS_DIGIT] && draft->facts->n_rows))
    return FALSE;
  own[RS_ROLE_START] = own[RS_ROLE_END] = RS_NO_COLUMN;
  if (!draft->is_given[RS_ROLE_DAYS])
    own[RS_ROLE_DAYS] = find_days(&ballot);
  RsWeekdayReading weekdays = describe_column(draft, own[RS_ROLE_DAYS]);
  weekdays.of_sheet = read_sheet_name(draft->facts);
  gboolean has_days = own[RS_ROLE_DAYS] != RS_NO_COLUMN || weekdays.of_sheet;
  gboolean is_told = draft->is_given[RS_ROLE_START];
  if (!is_told &&
      (may_have_dates(&ballot, !has_days && !draft->is_given[RS_ROLE_DAYS]) ||
       (!has_days && find_flags(draft->facts).n_flags) || (!has_days && !draft->facts->n_rows)))
    return FALSE;
  reading->series.dates =
      has_days || own[RS_ROLE_REPEAT] != RS_NO_COLUMN ? RS_DATES_NONE : RS_DATES_ONE_DAY;
  reading->weekdays = weekdays;
  reading->times.has_times = TRUE;
  reading->times.has_fallback = FALSE;
  *roles = ballot.roles;
  return TRUE;
}

typedef struct {
  guint n_dateless; /* rows with weekdays and a time, but no date */
  guint n_named;    /* rows with weekdays and a date */
  guint n_stray;    /* of those, rows of one date that is not on those days */
  RsSpan stray_cell;
} Tally;

static Tally tally_rows(const RsFacts *facts, const RsRoles *roles, RsDateOrder order, int column) {
  Tally tally = {0};
  int time = MAX(roles->of[RS_ROLE_START_TIME], roles->of[RS_ROLE_PERIOD]);
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsSpan cell = rs_facts_get_cell(row, column),
           start = rs_facts_get_cell(row, roles->of[RS_ROLE_START]);
    guint weekdays = rs_weekdays_parse(cell);
    if (!weekdays)
      continue;
    tally.n_named += start.length > 0;
    tally.n_dateless += !start.length && !rs_facts_get_cell(row, roles->of[RS_ROLE_END]).length &&
                        strpbrk(rs_head_row_get_cell(row, time), "123456789");
    if (start.length && !measure_days(roles, order, row) &&
        !rs_weekdays_name_start(weekdays, start, order) && !tally.n_stray++)
      tally.stray_cell = cell;
  }
  return tally;
}

static gboolean has_last_date(const RsRoles *roles) {
  return rs_roles_have(roles, RS_ROLE_END) && roles->of[RS_ROLE_END] != roles->of[RS_ROLE_START];
}

/* Beside times and a run of weeks. */
static int find_numbered_pattern(const RsBallot *ballot) {
  const RsFacts *facts = ballot->draft->facts;
  guint n_long = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++)
    n_long += measure_days(&ballot->roles, ballot->prefer, row) >= 14;
  return 2 * n_long > facts->n_rows ? rs_elect(ballot, RS_ROLE_DAYS, rank_numbered_days)
                                    : RS_NO_COLUMN;
}

static int find_pattern(const RsBallot *ballot, int *named) {
  const RsDraft *draft = ballot->draft;
  guint n_long = 0;
  /* A hotel may list a price for each weekday. */
  int column = rs_ballot_is_named(ballot, RS_ROLE_END, RS_TERM_DEPARTURE)
                   ? RS_NO_COLUMN
                   : find_flags(draft->facts).column;
  *named = column == RS_NO_COLUMN ? rs_elect(ballot, RS_ROLE_DAYS, rank_days) : RS_NO_COLUMN;
  if (*named != RS_NO_COLUMN)
    return find_signs(ballot, ballot->prefer, *named, &n_long) & RS_SIGN(PATTERN) ? *named
                                                                                  : RS_NO_COLUMN;
  if (column != RS_NO_COLUMN || !has_times(draft, &ballot->roles))
    return column;
  column = rs_elect(ballot, RS_ROLE_DAYS, rank_unnamed_days);
  return column != RS_NO_COLUMN ? column : find_numbered_pattern(ballot);
}

RsRoles rs_choose_weekdays(const RsDraft *draft, RsRoles roles, RsReading *reading) {
  RsBallot ballot = {draft, roles, reading->times.date_order};
  if (choose_undated(draft, &roles, reading))
    return roles;
  int named = RS_NO_COLUMN, *days = &roles.of[RS_ROLE_DAYS];
  if (!draft->is_given[RS_ROLE_DAYS] && has_last_date(&roles))
    *days = find_pattern(&ballot, &named);
  int column = *days != RS_NO_COLUMN || draft->is_given[RS_ROLE_DAYS] || reading->times.is_stay
                   ? *days
                   : rs_elect(&ballot, RS_ROLE_DAYS, rank_plain_days);
  if (column != RS_NO_COLUMN && rs_roles_have(&roles, RS_ROLE_START)) {
    Tally tally = tally_rows(draft->facts, &roles, reading->times.date_order, column);
    /* Where weekdays only go with the dates, a few dates that are missing are slips. */
    if (tally.n_dateless && (*days != RS_NO_COLUMN || 3 * tally.n_dateless >= tally.n_named + 2)) {
      reading->series.dates = RS_DATES_SOME;
      *days = column;
    }
    reading->series.has_no_last_day =
        2 * tally.n_stray > tally.n_named && 2 * tally.n_stray > draft->facts->n_rows / 2;
  }
  reading->weekdays = describe_column(draft, *days != RS_NO_COLUMN ? *days : named);
  return roles;
}

RsRoles rs_take_weekdays_as_pattern(const RsDraft *draft, RsRoles roles, RsReading *reading) {
  RsBallot ballot = {draft, roles};
  if (draft->is_given[RS_ROLE_DAYS] || rs_roles_have(&roles, RS_ROLE_DAYS) ||
      reading->times.is_stay || rs_reading_is_undated(reading))
    return roles;
  roles.of[RS_ROLE_DAYS] = find_days(&ballot);
  reading->weekdays = describe_column(draft, roles.of[RS_ROLE_DAYS]);
  return roles;
}

/* Weekdays that are not those of the rows' dates: each date is then where a series begins. */
static void ask_if_weekly_from_date(const RsDraft *draft, int column, RsSpan cell) {
  g_autofree char *days = rs_facts_name_column(draft->facts, column),
                  *example = rs_quote_cell(cell);
  g_autofree char *text =
      g_strdup_printf(_("It says “%s” in “%s”, which is not the day of that row’s date. Does each "
                        "row meet every week from its date on?"),
                      example, days);
  add_weekly_doubt(draft, column, text, _("No, only on its date"), TRUE);
}

void rs_doubt_weekdays(const RsDraft *draft, const RsRoles *roles, const RsReading *reading) {
  RsBallot ballot = {draft, *roles};
  RsDateOrder order = reading->times.date_order;
  int column = reading->weekdays.column;
  guint n_long = 0;
  if (draft->is_given[RS_ROLE_DAYS] || rs_roles_have(roles, RS_ROLE_DAYS) ||
      rs_reading_is_undated(reading))
    return;
  if (reading->series.has_no_last_day && !draft->export) {
    column = rs_elect(&ballot, RS_ROLE_DAYS, rank_plain_days);
    ask_if_weekly_from_date(draft, column,
                            tally_rows(draft->facts, roles, order, column).stray_cell);
  } else if (column != RS_NO_COLUMN && has_times(draft, roles) &&
             find_signs(&ballot, order, column, &n_long) & RS_SIGN(LONG_ROW)) {
    g_autofree char *days = rs_facts_name_column(draft->facts, column);
    g_autofree char *text =
        g_strdup_printf(_("Does each row meet every week on the day in “%s”?"), days);
    add_weekly_doubt(draft, column, text, _("No, each row is one unbroken booking"),
                     2 * n_long > draft->facts->n_rows);
  }
}

GError *rs_refuse_second_weekdays(const RsDraft *draft, const RsReading *reading) {
  const RsFacts *facts = draft->facts;
  int days = reading->roles.of[RS_ROLE_DAYS];
  if (days == RS_NO_COLUMN || reading->weekdays.n_flags || draft->is_given[RS_ROLE_DAYS])
    return NULL;
  for (int index = 0; index < rs_draft_count_columns(draft); index++) {
    const RsColumnName *name = &facts->columns[index].name, *own = &facts->columns[days].name;
    gboolean is_relative = name->meanings & RS_TERM_DAYS && name->family == own->family &&
                           !(name->meanings & RS_SIDE_TERMS);
    for (const RsHeadRow *row = facts->rows; is_relative && row < facts->rows + facts->n_rows;
         row++) {
      if (!(rs_weekdays_parse(rs_facts_get_cell(row, index)) &
            ~rs_weekday_reading_parse(&reading->weekdays, rs_facts_get_cell(row, days))))
        continue;
      g_autofree char *file = rs_facts_name_file(facts),
                      *column = rs_facts_name_column(facts, index);
      return g_error_new(RS_ERROR, RS_ERROR_INPUT,
                         _("“%s” cannot be checked. Its rows have more weekdays in “%s”. Put them "
                           "with the first, as in “Mon, Wed”, or on rows of their own. To check "
                           "only one column of weekdays, name it (--days COLUMN)."),
                         file, column);
    }
  }
  return NULL;
}
