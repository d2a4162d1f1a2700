/* Which columns say how a file's rows repeat, in what weeks and periods, and in which term. */
#include "reading/patterns.h"
#include "reading/questions.h"
#include "reading/term-parts.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

#define NOT_PATTERN (RS_TERM_UNRELATED | RS_WHO_TERMS | RS_ROOM_TERMS)
/* Nobody books a room for an hour so early. */
#define LAST_NIGHT_HOUR 5
/* More sessions than these are those of a day or a course. */
#define MOST_BARE_SESSIONS 4

static const RsColumn *at(const RsBallot *ballot, int column) {
  return rs_draft_at(ballot->draft, column);
}

static gboolean has(const RsBallot *ballot, RsRole role) {
  return rs_roles_have(&ballot->roles, role);
}

static guint count_cells(const RsBallot *ballot, int column, gboolean (*matches)(RsSpan)) {
  return rs_facts_count(ballot->draft->facts, column, matches, NULL);
}

static gboolean are_most(const RsBallot *ballot, int column, gboolean (*matches)(RsSpan)) {
  return 2 * count_cells(ballot, column, matches) > at(ballot, column)->n[RS_TRAIT_FILLED];
}

static void elect_unless_given(RsBallot *ballot, RsRole role, RsRankFunc rank) {
  if (!ballot->draft->is_given[role])
    ballot->roles.of[role] = rs_elect(ballot, role, rank);
}

/* A question on whether `column` has `role`, which quotes `cell`, or else its first. */
static GError *ask_about(const RsDraft *draft, RsRole role, int column, RsSpan cell,
                         const char *text) {
  g_autofree char *name = rs_facts_name_column(draft->facts, column);
  g_autofree char *example =
      rs_quote_cell(cell.data ? cell : rs_span_of(rs_draft_at(draft, column)->example));
  /* Translators: a cell; the name of its column; a question. */
  g_autofree char *whole = g_strdup_printf(_("It says “%s” in “%s”. %s"), example, name, text);
  g_autofree char *hint = g_strdup_printf("--%s COLUMN|none", rs_role_get_option(role));
  return rs_ask(draft, rs_role_get_option(role), hint, whole);
}

static void offer_column(GError *question, const RsDraft *draft, const char *label, int column) {
  g_autofree char *value =
      rs_format_column((const char *const *)draft->facts->header.names, column);
  rs_question_add_choice(question, label, value);
}

/* Repeats */

static gboolean is_repeat(RsSpan cell) {
  RsRepeat repeat;
  return rs_repeat_parse(cell, RS_DATE_ORDER_UNKNOWN, &repeat) && repeat.frequency;
}

static gboolean repeats_in_some_weeks(RsSpan cell) {
  RsRepeat repeat;
  return rs_repeat_parse(cell, RS_DATE_ORDER_UNKNOWN, &repeat) && repeat.weeks.parity;
}

static gboolean is_rule(RsSpan cell) {
  return g_strstr_len(cell.data, (gssize)cell.length, "FREQ=") != NULL;
}

static gboolean is_not_single(RsSpan cell) {
  RsRepeat repeat;
  return !rs_repeat_parse(cell, RS_DATE_ORDER_UNKNOWN, &repeat) || repeat.frequency;
}

/* Weekdays alone are a repeat only beside others: they are rather a timetable's days. */
static gboolean is_repeat_but_weekdays(RsSpan cell) {
  return !rs_weekdays_parse(cell) && is_repeat(cell);
}

static gboolean is_named_for_repeats(const RsColumn *column) {
  return column->name.meanings & RS_TERM_REPEAT &&
         rs_column_name_is_all(&column->name, RS_TERM_REPEAT | RS_TERM_BOOKING | RS_END_TERMS |
                                                  RS_TERM_DATE | RS_TERM_DAYS | RS_TERM_WEEKS |
                                                  RS_TERM_NUMBER);
}

static guint rank_repeat(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  if (column->name.meanings & NOT_PATTERN && !is_named_for_repeats(column))
    return 0;
  if (rs_column_has_enough(column, count_cells(ballot, index, is_rule)))
    return 3;
  if (ballot->draft->export || !is_named_for_repeats(column))
    return 0;
  return count_cells(ballot, index, is_repeat_but_weekdays)
             ? 2
             : !(column->name.meanings & RS_TERM_DAYS) && count_cells(ballot, index, is_repeat);
}

static gboolean has_from_date(const RsBallot *ballot) {
  for (int index = 0; index < rs_draft_count_columns(ballot->draft); index++)
    if (at(ballot, index)->name.meanings & RS_TERM_FROM && rs_column_holds_dates(at(ballot, index)))
      return TRUE;
  return FALSE;
}

static gboolean holds_ends(const RsColumn *column) {
  return column->n[RS_TRAIT_DATE] || column->n[RS_TRAIT_NUMBER];
}

/* The ballot prefers 1 once the columns of the start and the end are known. */
static guint rank_repeat_end(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  RsTerms meanings = column->name.meanings;
  if (!holds_ends(column))
    return 0;
  if (is_named_for_repeats(column) && meanings & RS_END_TERMS)
    return 4;
  if (!has(ballot, RS_ROLE_REPEAT) || !column->n[RS_TRAIT_DATE] || meanings & RS_FOREIGN_TERMS)
    return 0;
  if ((meanings & RS_SIDE_TERMS) == RS_TERM_UNTIL && !has_from_date(ballot) &&
      !rs_column_has_own_times(column) &&
      rs_column_name_is_all(&column->name, RS_TERM_UNTIL | RS_TERM_DATE))
    return 3;
  return ballot->prefer && meanings & (RS_TERM_END | RS_TERM_UNTIL) &&
         !(meanings & (RS_TERM_ACTUAL | RS_TERM_TEARDOWN | RS_TERM_CANCELLED | RS_TERM_TIME)) &&
         !(rs_column_has_own_times(column) && column->has_many_times) &&
         rs_column_holds_moments(column);
}

static gboolean lists_dates(RsSpan cell) {
  g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(RsListedDate));
  return rs_date_list_parse(cell, RS_DATE_ORDER_UNKNOWN, dates) && dates->len;
}

static guint rank_date_list(const RsBallot *ballot, int index, RsRole role) {
  return at(ballot, index)->whole_name &
             (role == RS_ROLE_ADDED ? RS_NAME_ADDED : RS_NAME_SKIPPED) &&
         count_cells(ballot, index, lists_dates);
}

/* The ballot prefers a whole name. */
static guint rank_number(const RsBallot *ballot, int index, RsRole role) {
  return at(ballot, index)->whole_name & ballot->prefer &&
         rs_column_holds(at(ballot, index), RS_TRAIT_NUMBER);
}

RsRoles rs_choose_repeats(const RsDraft *draft, RsRoles roles) {
  RsBallot ballot = {draft, roles};
  elect_unless_given(&ballot, RS_ROLE_REPEAT, rank_repeat);
  if (has(&ballot, RS_ROLE_REPEAT) || !(draft->is_given[RS_ROLE_REPEAT] || draft->export))
    elect_unless_given(&ballot, RS_ROLE_REPEAT_END, rank_repeat_end);
  elect_unless_given(&ballot, RS_ROLE_SKIPPED, rank_date_list);
  elect_unless_given(&ballot, RS_ROLE_ADDED, rank_date_list);
  return ballot.roles;
}

/* A plain "Count" may be of people, but then single bookings have one too. */
static gboolean is_only_of_series(const RsBallot *ballot, int column) {
  const RsFacts *facts = ballot->draft->facts;
  guint n_single = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    if (is_not_single(rs_facts_get_cell(row, ballot->roles.of[RS_ROLE_REPEAT])))
      continue;
    n_single++;
    if (g_ascii_strtoull(rs_head_row_get_cell(row, column), NULL, 10) > 1)
      return FALSE;
  }
  return n_single || at(ballot, column)->name.meanings != RS_TERM_UNRELATED ||
         at(ballot, column)->name.n_terms > 1;
}

static void choose_repeat_details(RsBallot *ballot, RsSeriesReading *series) {
  const RsDraft *draft = ballot->draft;
  RsBallot late = {draft, ballot->roles, TRUE};
  if (!has(ballot, RS_ROLE_REPEAT) || draft->export)
    return;
  if (!has(ballot, RS_ROLE_REPEAT_END))
    elect_unless_given(&late, RS_ROLE_REPEAT_END, rank_repeat_end);
  ballot->roles = late.roles;
  late.prefer = RS_NAME_REPEAT_INTERVAL;
  series->interval_column = rs_elect(&late, RS_ROLE_REPEAT_END, rank_number);
  late.prefer = RS_NAME_REPEAT_COUNT;
  int count = draft->is_given[RS_ROLE_REPEAT_END]
                  ? RS_NO_COLUMN
                  : rs_elect(&late, RS_ROLE_REPEAT_END, rank_number);
  if (count != RS_NO_COLUMN && is_only_of_series(ballot, count))
    *(has(ballot, RS_ROLE_REPEAT_END) ? &series->count_column
                                      : &ballot->roles.of[RS_ROLE_REPEAT_END]) = count;
}

static gboolean read_date(const RsHeadRow *row, int column, RsDateOrder order, RsMoment *date) {
  return rs_moment_parse_date(rs_facts_get_cell(row, column), order, date) == RS_MOMENT_OK;
}

/* Whether most rows that repeat are later meetings of another row's series. */
static gboolean are_meetings_rows(const RsFacts *facts, const RsReading *reading) {
  static const RsRole alike[] = {RS_ROLE_ROOM,   RS_ROLE_GUEST,  RS_ROLE_START_TIME,
                                 RS_ROLE_PERIOD, RS_ROLE_REPEAT, RS_ROLE_REPEAT_END};
  const int *roles = reading->roles.of;
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  guint n_repeating = 0, n_later = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsRepeat repeat;
    RsMoment start, end;
    if (!rs_repeat_parse(rs_facts_get_cell(row, roles[RS_ROLE_REPEAT]), reading->times.date_order,
                         &repeat) ||
        !repeat.frequency ||
        !read_date(row, roles[RS_ROLE_START], reading->times.date_order, &start))
      continue;
    n_repeating++;
    if (read_date(row, roles[RS_ROLE_END], reading->times.date_order, &end) &&
        end.day > start.day + 1)
      continue;
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d %d", start.second,
                    repeat.frequency == RS_WEEKLY && !repeat.weekdays
                        ? start.day % (7 * (int)repeat.interval)
                        : 0);
    for (gsize i = 0; i < G_N_ELEMENTS(alike); i++)
      g_string_append_printf(key, "\n%s", rs_head_row_get_cell(row, roles[alike[i]]));
    n_later += !g_hash_table_add(seen, g_string_free(key, FALSE));
  }
  return n_later >= 2 && 3 * n_later >= n_repeating;
}

static GError *ask_if_repeats(const RsDraft *draft, int column, RsSpan example,
                              gboolean is_readable, gboolean are_rows_likelier) {
  GError *question = ask_about(draft, RS_ROLE_REPEAT, column, example,
                               is_readable ? _("Does such a row stand for a whole series?")
                                           : _("Its bookings repeat, but Roomsort cannot tell how. "
                                               "Does each meeting already have a row of its own?"));
  if (is_readable && !are_rows_likelier)
    offer_column(question, draft, _("Yes, check all of its meetings"), column);
  rs_question_add_choice(question,
                         is_readable ? _("No, check each row once") : _("Yes, check each row once"),
                         RS_OPTION_NONE);
  if (is_readable && are_rows_likelier)
    offer_column(question, draft, _("Yes, check all of its meetings"), column);
  return question;
}

/* A row that is followed week by week runs for at least one. */
static gboolean is_followed(const RsReading *reading, const RsHeadRow *row) {
  const int *roles = reading->roles.of;
  RsMoment start, end;
  return rs_roles_have(&reading->roles, RS_ROLE_DAYS) &&
         (rs_reading_is_undated(reading) ||
          rs_facts_get_cell(row, roles[RS_ROLE_REPEAT_END]).length ||
          (read_date(row, roles[RS_ROLE_START], reading->times.date_order, &start) &&
           read_date(row, roles[RS_ROLE_END], reading->times.date_order, &end) &&
           end.day > start.day));
}

/* The first cell of a spare column that says that its row repeats, and is not heeded. */
static RsSpan find_unheeded_repeat(const RsDraft *draft, const RsReading *reading, int index) {
  const RsFacts *facts = draft->facts;
  const RsColumn *column = rs_draft_at(draft, index);
  gboolean is_named = is_named_for_repeats(column);
  if (!is_named && (reading->times.is_stay || !rs_column_holds(column, RS_TRAIT_REPEATS) ||
                    column->name.meanings & NOT_PATTERN))
    return (RsSpan){0};
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsSpan cell = rs_facts_get_cell(row, index);
    gboolean is_plain =
        rs_vocabulary_cell_is(cell, RS_WORD_EVERY_WEEK | RS_WORD_YES) || !is_repeat(cell);
    if ((is_named ? is_not_single(cell) : rs_cell_says_repeat(cell)) &&
        !(is_plain && is_followed(reading, row)) &&
        !rs_header_is_repeated(&facts->header, facts->table, row->text))
      return cell;
  }
  return (RsSpan){0};
}

GError *rs_ask_about_repeats(const RsDraft *draft, const RsReading *reading) {
  const RsRoles *roles = &reading->roles;
  RsSpan example = {0};
  if (draft->export || draft->is_given[RS_ROLE_REPEAT])
    return NULL;
  if (rs_roles_have(roles, RS_ROLE_REPEAT)) {
    rs_facts_count(draft->facts, roles->of[RS_ROLE_REPEAT], is_repeat, &example);
    if (are_meetings_rows(draft->facts, reading))
      rs_doubts_add(draft->doubts,
                    ask_if_repeats(draft, roles->of[RS_ROLE_REPEAT], example, TRUE, TRUE), 0);
    return NULL;
  }
  for (int index = 0; index < rs_draft_count_columns(draft); index++) {
    gboolean is_spare =
        !rs_reading_uses(reading, index) ||
        (index == roles->of[RS_ROLE_REPEAT_END] && !rs_roles_have(roles, RS_ROLE_DAYS));
    if (!is_spare || !(example = find_unheeded_repeat(draft, reading, index)).data)
      continue;
    if (!rs_facts_count(draft->facts, index, is_repeat, NULL))
      return ask_if_repeats(draft, index, example, FALSE, FALSE);
    rs_doubts_add(draft->doubts, ask_if_repeats(draft, index, example, TRUE, FALSE), 1 << 1);
  }
  return NULL;
}

/* Periods */

static gboolean lists_periods(RsSpan cell) {
  return rs_periods_parse(cell) != 0;
}

static gboolean lists_early_period(RsSpan cell) {
  return (rs_periods_parse(cell) & ((2U << LAST_NIGHT_HOUR) - 1)) != 0;
}

static gboolean is_named_for_periods(const RsColumn *column) {
  return column->name.meanings & RS_TERM_PERIOD
             ? rs_column_name_is_all(&column->name, RS_TERM_PERIOD | RS_SIDE_TERMS |
                                                        RS_MOMENT_TERMS | RS_TERM_NUMBER |
                                                        RS_TERM_ID)
             : (column->whole_name & RS_NAME_PART_OF_DAY) != 0;
}

static guint rank_period(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  gboolean is_last =
      column->name.meanings & RS_END_TERMS && !(column->name.meanings & RS_START_TERMS);
  gboolean is_slot = rs_column_name_is_all(&column->name, RS_TERM_TIME | RS_TERM_NUMBER) &&
                     column->name.meanings & RS_TERM_TIME &&
                     !(column->name.meanings & RS_TERM_DURATION) &&
                     count_cells(ballot, index, lists_early_period);
  if (is_last != (role == RS_ROLE_LAST_PERIOD) || !(is_named_for_periods(column) || is_slot) ||
      !are_most(ballot, index, lists_periods))
    return 0;
  return 1 + !is_slot + ((column->name.meanings & RS_TERM_PERIOD) != 0) +
         ((column->name.meanings & RS_SIDE_TERMS) != 0);
}

/* Times of day say more than the periods beside them. */
static gboolean has_clock(const RsBallot *ballot) {
  int time = ballot->roles.of[RS_ROLE_START_TIME];
  if (time == RS_NO_COLUMN)
    return has(ballot, RS_ROLE_START) &&
           rs_column_has_own_times(at(ballot, ballot->roles.of[RS_ROLE_START]));
  if (rs_column_is_empty(at(ballot, time)))
    return FALSE;
  return ballot->draft->is_given[RS_ROLE_START_TIME] ||
         !rank_period(ballot, time, RS_ROLE_PERIOD) ||
         (has(ballot, RS_ROLE_END_TIME) && ballot->roles.of[RS_ROLE_END_TIME] != time);
}

static void choose_periods(RsBallot *ballot, RsTimeReading *times) {
  RsBallot without_times = *ballot;
  int *roles = without_times.roles.of;
  roles[RS_ROLE_START_TIME] = roles[RS_ROLE_END_TIME] = RS_NO_COLUMN;
  if (!ballot->draft->is_given[RS_ROLE_PERIOD] && !has_clock(ballot) && !times->is_stay) {
    roles[RS_ROLE_PERIOD] = rs_elect(&without_times, RS_ROLE_PERIOD, rank_period);
    if (roles[RS_ROLE_PERIOD] != RS_NO_COLUMN)
      roles[RS_ROLE_LAST_PERIOD] = rs_elect(&without_times, RS_ROLE_LAST_PERIOD, rank_period);
  }
  if (roles[RS_ROLE_PERIOD] == RS_NO_COLUMN)
    return;
  /* A length with a unit of its own counts no periods. */
  if (roles[RS_ROLE_DURATION] != RS_NO_COLUMN && !ballot->draft->is_given[RS_ROLE_DURATION] &&
      (times->duration_unit ||
       !rs_column_is_all(at(ballot, roles[RS_ROLE_DURATION]), RS_TRAIT_DIGIT)))
    roles[RS_ROLE_DURATION] = RS_NO_COLUMN;
  *ballot = without_times;
  times->has_times = TRUE;
  times->has_fallback = times->has_meridiem_columns = times->has_meridiems = FALSE;
}

/* The 1 and 2 under "From" and "To" are as often periods. */
GError *rs_ask_hours_or_periods(const RsDraft *draft, const RsRoles *roles) {
  int from = roles->of[RS_ROLE_START_TIME], to = roles->of[RS_ROLE_END_TIME];
  if (draft->is_given[RS_ROLE_START_TIME] || draft->is_given[RS_ROLE_PERIOD] ||
      from == RS_NO_COLUMN || to == RS_NO_COLUMN ||
      (rs_roles_have(roles, RS_ROLE_START) &&
       !rs_column_holds_dates(rs_draft_at(draft, roles->of[RS_ROLE_START]))) ||
      !rs_column_is_all(rs_draft_at(draft, from), RS_TRAIT_SMALL_NUMBER) ||
      !rs_column_is_all(rs_draft_at(draft, to), RS_TRAIT_SMALL_NUMBER))
    return NULL;
  RsRoles periods = *roles;
  periods.of[RS_ROLE_PERIOD] = from;
  periods.of[RS_ROLE_LAST_PERIOD] = to;
  g_autofree char *name = rs_facts_name_column(draft->facts, from);
  g_autofree char *text =
      g_strdup_printf(_("Are the numbers in “%s” hours of the day, or periods?"), name);
  g_autofree char *value = rs_roles_format_option(&periods, RS_ROLE_PERIOD,
                                                  (const char *const *)draft->facts->header.names);
  GError *question = rs_ask(draft, "period", "--period COLUMN+COLUMN|none", text);
  gboolean are_early = rs_facts_count(draft->facts, from, lists_early_period, NULL) > 0;
  if (!are_early)
    rs_question_add_choice(question, _("Hours"), RS_OPTION_NONE);
  rs_question_add_choice(question, _("Periods, with the last one included"), value);
  if (are_early)
    rs_question_add_choice(question, _("Hours"), RS_OPTION_NONE);
  return question;
}

/* Weeks */

static gboolean limits_weeks(RsSpan cell) {
  RsWeeks weeks;
  return rs_weeks_parse(cell, &weeks) ? !rs_weeks_are_all(&weeks)
                                      : rs_vocabulary_cell_is(cell, RS_WORD_SOME_WEEKS);
}

static gboolean is_not_every_week(RsSpan cell) {
  return !rs_vocabulary_cell_is(cell, RS_WORD_EVERY_WEEK | RS_WORD_ONCE) &&
         (cell.length == 1 || !rs_vocabulary_cell_is(cell, RS_WORD_YES | RS_WORD_NO));
}

static gboolean is_one_week(RsSpan cell) {
  RsWeeks weeks;
  return rs_weeks_parse(cell, &weeks) && weeks.numbers && !(weeks.numbers & (weeks.numbers - 1));
}

static gboolean names_several_weeks(RsSpan cell) {
  return limits_weeks(cell) && !is_one_week(cell);
}

static gboolean is_first_week(RsSpan cell) {
  RsWeeks weeks;
  return rs_weeks_parse(cell, &weeks) && weeks.numbers == 1 << 1;
}

static guint rank_weeks(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  RsTerms meanings = column->name.meanings;
  if (!(meanings & RS_TERM_WEEKS) ||
      meanings &
          (RS_TERM_UNRELATED | RS_TERM_DURATION | RS_TERM_TIME | RS_TERM_DAYS | RS_TERM_PERIOD) ||
      rs_column_holds(column, RS_TRAIT_WEEKDAYS) || rs_column_holds_dates(column) ||
      !count_cells(ballot, index, is_not_every_week))
    return 0;
  return 1 + rs_column_name_is_all(&column->name, RS_TERM_WEEKS | RS_TERM_NUMBER | RS_START_TERMS) +
         2 * (count_cells(ballot, index, names_several_weeks) > 0);
}

static guint rank_last_week(const RsBallot *ballot, int index, RsRole role) {
  RsTerms meanings = at(ballot, index)->name.meanings;
  return rank_weeks(ballot, index, role) && meanings & RS_END_TERMS &&
         are_most(ballot, index, is_one_week);
}

static gboolean is_parity(RsSpan cell) {
  RsWeeks weeks;
  return rs_weeks_parse(cell, &weeks) && weeks.parity;
}

static guint rank_parity(const RsBallot *ballot, int index, RsRole role) {
  return rank_weeks(ballot, index, role) && count_cells(ballot, index, is_parity);
}

/* A first week may have a last one beside it, and numbers a column for odd or even. */
static void choose_more_weeks(RsBallot *ballot, RsSeriesReading *series) {
  int *weeks = &ballot->roles.of[RS_ROLE_WEEKS];
  if (*weeks == RS_NO_COLUMN)
    return;
  int numbers = ballot->draft->is_given[RS_ROLE_WEEKS]
                    ? RS_NO_COLUMN
                    : rs_elect(ballot, RS_ROLE_WEEKS, rank_weeks);
  if (numbers != RS_NO_COLUMN && rank_parity(ballot, *weeks, RS_ROLE_WEEKS) &&
      !rank_parity(ballot, numbers, RS_ROLE_WEEKS))
    *weeks = numbers;
  series->parity_column = rs_elect(ballot, RS_ROLE_WEEKS, rank_parity);
  series->last_week_column = rs_elect(ballot, RS_ROLE_WEEKS, rank_last_week);
}

static gboolean runs_for_weeks(RsSpan cell) {
  RsWeeks weeks;
  return rs_weeks_parse(cell, &weeks) && __builtin_popcountll(weeks.numbers) >= 6 &&
         memchr(cell.data, '-', cell.length);
}

/* Short ranges are as often years or groups. */
static guint rank_unnamed_weeks(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  gboolean may_list =
      !column->name.meanings && (has(ballot, RS_ROLE_DAYS) || has(ballot, RS_ROLE_REPEAT)) &&
      count_cells(ballot, index, runs_for_weeks) && are_most(ballot, index, limits_weeks);
  return column->n[RS_TRAIT_SOME_WEEKS] + (guint)may_list;
}

static void doubt_weeks(const RsDraft *draft, int column, gboolean is_assumed) {
  RsSpan example = {0};
  rs_facts_count(draft->facts, column, limits_weeks, &example);
  GError *question = ask_about(draft, RS_ROLE_WEEKS, column, example,
                               _("Are those the weeks in which the row meets?"));
  offer_column(question, draft, _("Yes, it meets in those weeks"), column);
  rs_question_add_choice(question, _("No, do not use that column"), RS_OPTION_NONE);
  rs_doubts_add(draft->doubts, question, is_assumed ? 1 : 1 << 1);
}

/* How many rows run for a week or more, and in how many of those the column says for how many. */
static guint count_long_rows(const RsBallot *ballot, RsDateOrder order, int column,
                             guint *n_lengths) {
  const RsFacts *facts = ballot->draft->facts;
  guint n_long = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsMoment start, end;
    if (!read_date(row, ballot->roles.of[RS_ROLE_START], order, &start) ||
        !(read_date(row, ballot->roles.of[RS_ROLE_REPEAT_END], order, &end) ||
          read_date(row, ballot->roles.of[RS_ROLE_END], order, &end)) ||
        end.day < start.day + 7)
      continue;
    n_long++;
    gint64 excess =
        g_ascii_strtoll(rs_head_row_get_cell(row, column), NULL, 10) - (end.day - start.day) / 7;
    *n_lengths += is_one_week(rs_facts_get_cell(row, column)) && (excess == 0 || excess == 1);
  }
  return n_long;
}

/* One number in each cell may be that of the row's week, or say how many weeks it runs. */
static void choose_weeks(RsBallot *ballot, const RsReading *reading) {
  const RsDraft *draft = ballot->draft;
  if (draft->is_given[RS_ROLE_WEEKS] || reading->times.is_stay ||
      reading->series.dates == RS_DATES_ONE_DAY)
    return;
  int column = rs_elect(ballot, RS_ROLE_WEEKS, rank_weeks);
  gboolean is_named = column != RS_NO_COLUMN;
  column = is_named ? column : rs_elect(ballot, RS_ROLE_WEEKS, rank_unnamed_weeks);
  if (column == RS_NO_COLUMN)
    return;
  guint n_lengths = 0,
        n_long = count_long_rows(ballot, reading->times.date_order, column, &n_lengths);
  gboolean is_dateless = reading->series.dates != RS_DATES_OWN;
  RsBallot rest = *ballot;
  rest.roles.of[RS_ROLE_WEEKS] = column;
  gboolean has_last = rs_elect(&rest, RS_ROLE_WEEKS, rank_last_week) != RS_NO_COLUMN;
  gboolean are_single = !has_last && count_cells(ballot, column, is_one_week) ==
                                         at(ballot, column)->n[RS_TRAIT_FILLED];
  gboolean has_several = has_last || count_cells(ballot, column, names_several_weeks) > 0;
  gboolean is_timetable = is_dateless || has(ballot, RS_ROLE_DAYS) || has(ballot, RS_ROLE_REPEAT) ||
                          (n_long && has_several && reading->times.has_times);
  gboolean may_be_lengths =
      are_single && !(is_dateless && count_cells(ballot, column, is_first_week));
  if (are_single && !is_dateless && (!n_long || 2 * n_lengths > n_long) &&
      !reading->series.has_no_last_day)
    return;
  if (is_named && is_timetable && (is_dateless || !may_be_lengths))
    ballot->roles.of[RS_ROLE_WEEKS] = column;
  if (!draft->export && (is_timetable ? !is_named || may_be_lengths
                                      : is_named && has_several && reading->times.has_times))
    doubt_weeks(draft, column, has(ballot, RS_ROLE_WEEKS));
}

static gboolean names_all_weeks(RsSpan cell) {
  RsWeeks weeks;
  return rs_weeks_parse(cell, &weeks) && rs_weeks_are_all(&weeks);
}

static guint rank_idle(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  if (role == RS_ROLE_SKIPPED)
    return column->whole_name & RS_NAME_SKIPPED && rs_column_is_empty(column);
  return column->name.meanings & RS_TERM_WEEKS &&
         rs_column_name_is_all(&column->name, RS_TERM_WEEKS | RS_TERM_NUMBER) &&
         count_cells(ballot, index, names_all_weeks) == column->n[RS_TRAIT_FILLED];
}

/* Columns that limit no row yet are where a change to one date of the term can be written. */
static void take_idle_columns(RsBallot *ballot, const RsSeriesReading *series) {
  if (!has(ballot, RS_ROLE_WEEKS) && rs_weeks_are_all(&series->own_weeks))
    elect_unless_given(ballot, RS_ROLE_WEEKS, rank_idle);
  if (!has(ballot, RS_ROLE_SKIPPED))
    elect_unless_given(ballot, RS_ROLE_SKIPPED, rank_idle);
}

/* Terms */

static gboolean names_season(RsSpan cell) {
  g_autofree char *name = rs_span_dup(cell);
  rs_term_name_find_part(name, name, &cell);
  return rs_season_parse(cell) != 0;
}

static guint rank_semester(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  gboolean is_named =
      column->whole_name & RS_NAME_SEMESTER ||
      (column->whole_name & RS_NAME_SESSION && are_most(ballot, index, names_season));
  return is_named && !rs_column_is_empty(column)
             ? 1 + (column->n[RS_TRAIT_DISTINCT] > 1) + !rs_column_holds(column, RS_TRAIT_NUMBER)
             : 0;
}

static gboolean measures_term_part(RsSpan cell) {
  return rs_term_part_parse(cell).kind == RS_TERM_PART_MEASURED;
}

static gboolean is_no_term_part(RsSpan cell) {
  RsTermPart part = rs_term_part_parse(cell);
  return part.kind == RS_TERM_PART_UNKNOWN || part.number > MOST_BARE_SESSIONS;
}

/* Under another name, "H1" and "7W1" are as often rooms or groups. */
static guint rank_term_part(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  if (!(column->whole_name & (RS_NAME_TERM_PART | RS_NAME_SESSION | RS_NAME_SEMESTER)) ||
      rs_column_is_empty(column))
    return 0;
  if (count_cells(ballot, index, measures_term_part))
    return 3;
  if (column->whole_name & RS_NAME_TERM_PART)
    return 2;
  return column->whole_name & RS_NAME_SESSION &&
         count_cells(ballot, index, is_no_term_part) <= column->n[RS_TRAIT_FILLED] / 10U;
}

/* "Week 3", "Spring" or "Semester 2", beside other sheets. */
static void read_sheet_name(const RsBallot *ballot, RsSeriesReading *series) {
  const RsDraft *draft = ballot->draft;
  const char *name = rs_draft_name_as_room(draft);
  g_autofree char *words = g_strdelimit(g_strdup(name), "0123456789", ' ');
  gboolean is_sheet = rs_facts_have_other_sheets(draft->facts);
  RsPatternWords seasons = 0;
  RsWeeks weeks;
  if (is_sheet && !has(ballot, RS_ROLE_WEEKS) && !draft->is_given[RS_ROLE_WEEKS] &&
      strlen(g_strstrip(words)) > 1 && rs_weeks_parse(rs_span_of(name), &weeks))
    series->own_weeks = weeks;
  gboolean is_named =
      is_sheet &&
      (rs_vocabulary_read_whole_name(words) & RS_NAME_SEMESTER ||
       rs_term_name_find_part(name, name, &(RsSpan){0}) ||
       (rs_vocabulary_read_pattern_words(rs_span_of(words), RS_PATTERN_SEASONS, &seasons) &&
        seasons));
  if (draft->is_given[RS_ROLE_SEMESTER]
          ? g_strcmp0(rs_draft_get_option(draft, "terms"), RS_OPTION_PER_FILE) == 0
          : is_named && !has(ballot, RS_ROLE_SEMESTER))
    series->own_semester = name;
}

RsRoles rs_choose_series(const RsDraft *draft, RsRoles roles, RsReading *reading) {
  RsSeriesReading *series = &reading->series;
  RsBallot ballot = {draft, roles};
  series->last_week_column = series->parity_column = series->count_column =
      series->interval_column = RS_NO_COLUMN;
  choose_periods(&ballot, &reading->times);
  choose_repeat_details(&ballot, series);
  series->has_weeks_in_repeat =
      has(&ballot, RS_ROLE_REPEAT) &&
      count_cells(&ballot, ballot.roles.of[RS_ROLE_REPEAT], repeats_in_some_weeks);
  ballot.roles = rs_choose_weekdays(draft, ballot.roles, reading);
  choose_weeks(&ballot, reading);
  choose_more_weeks(&ballot, series);
  if (has(&ballot, RS_ROLE_WEEKS) || has(&ballot, RS_ROLE_REPEAT) ||
      has(&ballot, RS_ROLE_SKIPPED) || has(&ballot, RS_ROLE_REPEAT_END))
    ballot.roles = rs_take_weekdays_as_pattern(draft, ballot.roles, reading);
  else
    rs_doubt_weekdays(draft, &ballot.roles, reading);
  if (series->dates == RS_DATES_SOME || series->dates == RS_DATES_NONE) {
    elect_unless_given(&ballot, RS_ROLE_SEMESTER, rank_semester);
    elect_unless_given(&ballot, RS_ROLE_TERM_PART, rank_term_part);
  }
  if (series->dates == RS_DATES_NONE) {
    read_sheet_name(&ballot, series);
    take_idle_columns(&ballot, series);
  }
  series->has_no_last_day |= has(&ballot, RS_ROLE_WEEKS) && series->dates == RS_DATES_OWN &&
                             (!has(&ballot, RS_ROLE_END) ||
                              ballot.roles.of[RS_ROLE_END] == ballot.roles.of[RS_ROLE_START]);
  return ballot.roles;
}
