/* Which columns say when a booking starts and ends. */
#include "reading/questions.h"
#include "table/derived.h"

#include <glib/gi18n-lib.h>

#define WEAK_SIDES (RS_TERM_FROM | RS_TERM_UNTIL)
#define STAY_SIDES (RS_TERM_ARRIVAL | RS_TERM_DEPARTURE)
#define MARGINS (RS_TERM_SETUP | RS_TERM_TEARDOWN)
#define NOT_WHEN                                                                                   \
  (RS_FOREIGN_TERMS | RS_TERM_ALL_DAY | RS_TERM_CANCELLED | RS_TERM_REPEAT | RS_TERM_PERIOD |      \
   RS_TERM_WEEKS)

/* How well a name suits, from worst to best. A side is a start or an end. */
typedef enum {
  UNSUITED,
  PART_WITHOUT_SIDE,    /* Date of review */
  BOOKING_WITHOUT_SIDE, /* Booking date */
  PART,                 /* Term start; this ties with a plain Date */
  ARRIVAL,
  WHOLE,
  N_GRADES,
} Grade;

/* Which of a booking's times a column has. */
typedef enum { ACTUAL = 1, PLANNED = 2, HELD = 4 } Sort;

static const RsColumn *at(const RsBallot *ballot, int column) {
  return rs_draft_at(ballot->draft, column);
}

static gboolean has(const RsBallot *ballot, RsRole role) {
  return rs_roles_have(&ballot->roles, role);
}

static gboolean is_date_role(RsRole role) {
  return role == RS_ROLE_START || role == RS_ROLE_END;
}

static gboolean is_start_role(RsRole role) {
  return role == RS_ROLE_START || role == RS_ROLE_START_TIME;
}

static gboolean has_own_times(const RsBallot *ballot, RsRole role) {
  return has(ballot, role) && rs_column_has_own_times(at(ballot, ballot->roles.of[role]));
}

static gboolean has_time(const RsBallot *ballot, RsRole date_role) {
  return has(ballot, date_role + 1) || has_own_times(ballot, date_role);
}

static gboolean follows(const RsBallot *ballot, int column, RsRole role) {
  return column > 0 && ballot->roles.of[role] == column - 1;
}

static gboolean has_clock_times(const RsColumn *column) {
  return rs_column_has_own_times(column) ||
         (rs_column_holds_moments(column) && !rs_column_holds_dates(column));
}

static RsTerms get_sides(const RsColumn *column) {
  RsTerms meanings = column->name.meanings, sides = meanings & RS_SIDE_TERMS;
  if (!sides && meanings & MARGINS && has_clock_times(column) &&
      !rs_column_holds(column, RS_TRAIT_EARLY_TIME))
    return meanings & RS_TERM_SETUP ? RS_TERM_START : RS_TERM_END;
  /* The "de" of "De fin" or the "in" of "In time" is weaker than a word that can only be a side. */
  return sides & ~WEAK_SIDES ? sides & ~WEAK_SIDES : sides;
}

static gboolean is_duration(RsSpan cell) {
  RsDuration duration;
  return rs_duration_parse(cell, 0, &duration) == RS_MOMENT_OK;
}

static guint rank_duration(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  const RsColumnName *name = &column->name;
  guint sort = (name->meanings & RS_TERM_ACTUAL ? ACTUAL : 0) |
               (name->meanings & RS_TERM_PLANNED ? PLANNED : 0);
  const RsTerms known = RS_TERM_DURATION | RS_TERM_NUMBER | RS_TERM_BOOKING | RS_TERM_FROM |
                        RS_TERM_TIME | RS_TERM_PLANNED | RS_TERM_ACTUAL;
  gboolean is_filled = !rs_column_is_empty(column);
  /* "Lead days" are no length, but "Surgery duration" is. */
  gboolean is_whole = rs_column_name_is_all(name, known);
  if (!(name->meanings & RS_TERM_DURATION) || name->meanings & (NOT_WHEN | MARGINS) ||
      sort & ballot->avoid || (!is_whole && name->meanings & RS_TERM_DAYS) ||
      (is_filled && !rs_column_has_enough(
                        column, rs_facts_count(ballot->draft->facts, index, is_duration, NULL))))
    return 0;
  return (is_whole ? 3 : 0) + (guint)is_filled + (is_filled && sort & ballot->prefer ? 10 : 0);
}

static int find_planned_duration(const RsBallot *ballot) {
  RsBallot planned = {ballot->draft, ballot->roles, PLANNED, ACTUAL};
  planned.roles.of[RS_ROLE_DURATION] = RS_NO_COLUMN;
  int column = rs_elect(&planned, RS_ROLE_DURATION, rank_duration);
  return column != RS_NO_COLUMN && at(ballot, column)->name.meanings & RS_TERM_PLANNED
             ? column
             : RS_NO_COLUMN;
}

/* Beside an appointment's own time, "Check-in time" says when someone turned up. */
static gboolean has_appointments(const RsDraft *draft) {
  gboolean has_start = FALSE;
  for (int index = 0; index < rs_draft_count_columns(draft); index++) {
    const RsColumn *column = rs_draft_at(draft, index);
    if (column->name.meanings & RS_TERM_ARRIVAL && rs_column_holds_dates(column) &&
        !rs_column_has_own_times(column))
      return FALSE;
    has_start |= column->name.meanings & (RS_TERM_START | RS_TERM_FROM | RS_TERM_TIME) &&
                 !rs_column_is_empty(column) &&
                 rs_column_name_is_all(&column->name, RS_TERM_START | RS_TERM_FROM |
                                                          RS_MOMENT_TERMS | RS_TERM_PLANNED) &&
                 (column->name.meanings & RS_TERM_START || has_clock_times(column));
  }
  return has_start;
}

static guint get_sort(const RsBallot *ballot, int index) {
  const RsColumn *column = at(ballot, index);
  RsTerms meanings = column->name.meanings;
  if (meanings & RS_TERM_ACTUAL)
    return ACTUAL;
  if (meanings & RS_TERM_PLANNED)
    return get_sides(column) || find_planned_duration(ballot) != RS_NO_COLUMN ? PLANNED : 0;
  if (meanings & STAY_SIDES)
    return has_clock_times(column) && has_appointments(ballot->draft) ? ACTUAL : 0;
  return meanings & (MARGINS | RS_TERM_BOOKING) && get_sides(column) &&
                 rs_column_holds_moments(column)
             ? HELD
             : 0;
}

static Grade grade_without_side(const RsBallot *ballot, int column, RsRole role) {
  const RsColumnName *name = &at(ballot, column)->name;
  /* As in "Start date, Time, End date, Time". */
  if (role == RS_ROLE_END || name->meanings & MARGINS ||
      (role == RS_ROLE_END_TIME &&
       !(follows(ballot, column, RS_ROLE_END) && has(ballot, RS_ROLE_START_TIME))))
    return UNSUITED;
  /* A spreadsheet's merged heading leaves its second cell empty. */
  if (!name->n_terms && !is_date_role(role) && at(ballot, column)->n[RS_TRAIT_TIME])
    return follows(ballot, column, role - 1) ? PART : UNSUITED;
  if (!(name->meanings & (is_date_role(role) ? RS_MOMENT_TERMS : RS_TERM_TIME)))
    return UNSUITED;
  if (!rs_column_name_is_all(name,
                             RS_MOMENT_TERMS | RS_TERM_BOOKING | RS_TERM_PLANNED | RS_TERM_ACTUAL))
    return PART_WITHOUT_SIDE;
  gboolean is_doubtful = name->meanings & (RS_TERM_BOOKING | RS_TERM_DURATION) ||
                         (role == RS_ROLE_START_TIME && follows(ballot, column, RS_ROLE_END));
  return is_doubtful ? BOOKING_WITHOUT_SIDE : PART;
}

static Grade grade_name(const RsBallot *ballot, int column, RsRole role) {
  const RsColumnName *name = &at(ballot, column)->name;
  RsTerms sides = get_sides(at(ballot, column));
  gboolean is_start = is_start_role(role);
  if (name->meanings & (NOT_WHEN | (is_start ? RS_TERM_TEARDOWN : RS_TERM_SETUP)))
    return UNSUITED;
  /* A lone "À" means "to" only straight after its "De". */
  if (name->is_letter && (is_start || !follows(ballot, column, role - 2) ||
                          !rs_ballot_is_named(ballot, role - 2, RS_TERM_FROM)))
    return UNSUITED;
  if (!sides)
    return grade_without_side(ballot, column, role);
  if (sides & ~(is_start ? RS_START_TERMS : RS_END_TERMS))
    return UNSUITED;
  if (!rs_column_name_is_all(name, RS_SIDE_TERMS | RS_MOMENT_TERMS | MARGINS | RS_TERM_BOOKING |
                                       RS_TERM_PLANNED | RS_TERM_ACTUAL))
    return PART;
  return sides & STAY_SIDES && !(sides & (RS_TERM_START | RS_TERM_END)) ? ARRIVAL : WHOLE;
}

/* For a column whose cells tell nothing. The second of two equal names is the time. */
static gboolean is_named_as_time(const RsBallot *ballot, int column) {
  RsTerms meanings = at(ballot, column)->name.meanings;
  GStrv names = ballot->draft->facts->header.names;
  return (column > 0 && g_str_equal(names[column - 1], names[column])) ||
         (meanings & RS_TERM_TIME && !(meanings & RS_TERM_DATE));
}

/* Numbers such as 45306 or 930 are dates or times only under a name that says so. */
static gboolean holds_mere_numbers(const RsColumn *column, RsRole role, Grade grade) {
  RsTerms meanings = column->name.meanings;
  return grade <= PART && rs_column_is_all(column, RS_TRAIT_BARE_NUMBER) &&
         (meanings & RS_TERM_DURATION ||
          !(meanings & (is_date_role(role) ? RS_TERM_DATE : RS_MOMENT_TERMS)));
}

/* Where the cells are empty or faulty, only a name that leaves no doubt will do. */
static gboolean suits_by_name(const RsBallot *ballot, int index, RsRole role, Grade grade) {
  const RsColumn *column = at(ballot, index);
  if (column->n[RS_TRAIT_TIME_RANGE] || is_named_as_time(ballot, index) == is_date_role(role) ||
      rs_column_holds(column, RS_TRAIT_WEEKDAYS) || rs_column_is_all(column, RS_TRAIT_YES_OR_NO) ||
      (!rs_column_is_empty(column) &&
       !(column->name.meanings & (RS_MOMENT_TERMS | RS_SIDE_TERMS) & ~WEAK_SIDES)))
    return FALSE;
  /* An "Arrival time" that guests fill in as they like is no time column. */
  if (!is_date_role(role) && ballot->draft->facts->n_rows)
    return grade == WHOLE && !has_own_times(ballot, role - 1);
  return grade > PART || rs_column_name_is_all(&column->name, RS_MOMENT_TERMS);
}

/* A "Date" with the same time in every row has that only because a program needed one. */
static gboolean has_dummy_times(const RsColumn *column) {
  return !column->has_many_times && (column->name.meanings & RS_MOMENT_TERMS) == RS_TERM_DATE;
}

/* Whether the column of dates has no times of its own, or none but those in the column of times. */
static gboolean yields_to(const RsFacts *facts, int dates, int times) {
  if (!rs_column_has_own_times(&facts->columns[dates]) || has_dummy_times(&facts->columns[dates]))
    return TRUE;
  guint n_others = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsMoment date, time;
    n_others += rs_moment_parse_date(rs_facts_get_cell(row, dates), RS_DATE_ORDER_UNKNOWN, &date) ==
                    RS_MOMENT_OK &&
                (rs_moment_parse_time(rs_facts_get_cell(row, times), &time) != RS_MOMENT_OK ||
                 date.second != time.second);
  }
  return !n_others;
}

/* A "Timestamp" beside a "Start time" that it does not agree with says when the row was made. */
static gboolean is_stamp(const RsBallot *ballot, int index) {
  for (int other = 0;
       !get_sides(at(ballot, index)) && other < rs_draft_count_columns(ballot->draft); other++)
    if (get_sides(at(ballot, other)) & RS_TERM_START && rs_column_holds_times(at(ballot, other)) &&
        !(at(ballot, other)->name.meanings & (NOT_WHEN | MARGINS | RS_TERM_ACTUAL)) &&
        !yields_to(ballot->draft->facts, index, other))
      return TRUE;
  return FALSE;
}

/* The column on that side of the same family, with dates or times as `index` has; or none. */
static int find_partner(const RsBallot *ballot, int index, RsTerms side) {
  const RsColumn *column = at(ballot, index);
  for (int other = 0; other < rs_draft_count_columns(ballot->draft); other++) {
    const RsColumn *partner = at(ballot, other);
    if (get_sides(partner) & side && partner->name.family == column->name.family &&
        !(partner->name.meanings & NOT_WHEN) && rs_column_holds_moments(partner) &&
        rs_column_holds_dates(partner) == rs_column_holds_dates(column))
      return other;
  }
  return RS_NO_COLUMN;
}

static gboolean is_of_start_family(const RsBallot *ballot, const RsColumn *column, RsRole role) {
  RsRole start = role == RS_ROLE_END_TIME && has(ballot, RS_ROLE_START_TIME) ? RS_ROLE_START_TIME
                                                                             : RS_ROLE_START;
  return role != RS_ROLE_START && has(ballot, start) && get_sides(column) &&
         at(ballot, ballot->roles.of[start])->name.family == column->name.family;
}

/* A filled column keeps its grade even if it cannot be read: its rows are then problems. */
static guint rank_moment(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  Grade grade = grade_name(ballot, index, role);
  guint sort = grade == UNSUITED ? 0 : get_sort(ballot, index);
  gboolean has_dates = rs_column_holds_dates(column);
  if (grade == UNSUITED || sort & ballot->avoid)
    return 0;
  if (!has_dates && !rs_column_holds_times(column)) {
    gboolean stands = !rs_column_is_empty(column) && grade == WHOLE;
    return suits_by_name(ballot, index, role, grade) ? 4 * (grade + (stands ? N_GRADES : 0)) : 0;
  }
  if (has_dates != is_date_role(role) || holds_mere_numbers(column, role, grade) ||
      (role == RS_ROLE_START && is_stamp(ballot, index)) ||
      (!has_dates && has(ballot, role - 1) &&
       !yields_to(ballot->draft->facts, ballot->roles.of[role - 1], index)))
    return 0;
  /* The dates of a term do not end what has a date of its own. */
  if (role == RS_ROLE_END && has(ballot, RS_ROLE_START) &&
      !get_sides(at(ballot, ballot->roles.of[RS_ROLE_START])) && !sort &&
      find_partner(ballot, index, RS_START_TERMS) != RS_NO_COLUMN &&
      !rs_column_has_own_times(column))
    return 0;
  gboolean is_paired = role == RS_ROLE_START && get_sides(column) &&
                       find_partner(ballot, index, RS_END_TERMS) != RS_NO_COLUMN;
  return 4 * (N_GRADES + grade) + 1 + (guint)is_paired +
         (grade == PART && !get_sides(column) ? 2 : 0) +
         (grade > PART && column->n[RS_TRAIT_DATE_WITH_TIME]) +
         (is_of_start_family(ballot, column, role) ? (is_start_role(role) ? 1 : 50) : 0) +
         100 * (sort & ballot->prefer);
}

static guint rank_time_range(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  RsTerms meanings = column->name.meanings;
  if (!rs_column_holds(column, RS_TRAIT_TIME_RANGE) || meanings & (RS_FOREIGN_TERMS | MARGINS) ||
      get_sort(ballot, index) & ballot->avoid)
    return 0;
  return meanings & RS_MOMENT_TERMS || (meanings & RS_START_TERMS && meanings & RS_END_TERMS) ||
         ((meanings & RS_TERM_PERIOD || column->whole_name & RS_NAME_PART_OF_DAY) &&
          strchr(column->example, ':'));
}

static void elect_unless_given(RsBallot *ballot, RsRole role, RsRankFunc rank) {
  if (!ballot->draft->is_given[role])
    ballot->roles.of[role] = rs_elect(ballot, role, rank);
}

static void elect_dates(RsBallot *ballot) {
  int end = ballot->roles.of[RS_ROLE_END];
  elect_unless_given(ballot, RS_ROLE_START, rank_moment);
  if (!has(ballot, RS_ROLE_START) && !ballot->draft->is_given[RS_ROLE_START] &&
      end != RS_NO_COLUMN && rank_moment(ballot, end, RS_ROLE_START))
    ballot->roles.of[RS_ROLE_START] = end;
  elect_unless_given(ballot, RS_ROLE_END, rank_moment);
}

static void elect_times(RsBallot *ballot) {
  elect_unless_given(ballot, RS_ROLE_START_TIME, rank_moment);
  elect_unless_given(ballot, RS_ROLE_END_TIME, rank_moment);
  if (ballot->draft->is_given[RS_ROLE_END_TIME] || has_time(ballot, RS_ROLE_END) ||
      (has_own_times(ballot, RS_ROLE_START) && !has(ballot, RS_ROLE_START_TIME)))
    return;
  /* One cell may hold both: "9:00 - 10:00". */
  if (!has(ballot, RS_ROLE_START_TIME))
    elect_unless_given(ballot, RS_ROLE_START_TIME, rank_time_range);
  int start = ballot->roles.of[RS_ROLE_START_TIME];
  if (start != RS_NO_COLUMN && rs_column_holds(at(ballot, start), RS_TRAIT_TIME_RANGE))
    ballot->roles.of[RS_ROLE_END_TIME] = start;
}

static gboolean uses_sort(const RsBallot *ballot, RsRole first, RsRole last, guint sort) {
  for (RsRole role = first; role <= last; role++)
    if (has(ballot, role) && get_sort(ballot, ballot->roles.of[role]) & sort)
      return TRUE;
  return FALSE;
}

static void elect_duration(RsBallot *ballot) {
  const gboolean *is_given = ballot->draft->is_given;
  int *roles = ballot->roles.of;
  /* A planned start goes with its planned length, not with the end that came of it. */
  if (!is_given[RS_ROLE_END] && !is_given[RS_ROLE_DURATION] &&
      uses_sort(ballot, RS_ROLE_START, RS_ROLE_START_TIME, PLANNED) &&
      !uses_sort(ballot, RS_ROLE_END, RS_ROLE_END_TIME, PLANNED))
    roles[RS_ROLE_DURATION] = find_planned_duration(ballot);
  if (has(ballot, RS_ROLE_DURATION) && !is_given[RS_ROLE_END])
    roles[RS_ROLE_END_TIME] = RS_NO_COLUMN;
  if (has(ballot, RS_ROLE_DURATION) || is_given[RS_ROLE_DURATION] || has_time(ballot, RS_ROLE_END))
    return;
  /* A hotel notes when guests arrive, but its bookings are nights all the same. */
  gboolean is_stay = rs_ballot_is_named(ballot, RS_ROLE_END, RS_TERM_DEPARTURE);
  if (has(ballot, RS_ROLE_END) && (is_given[RS_ROLE_END] || !has(ballot, RS_ROLE_START_TIME)))
    return;
  roles[RS_ROLE_DURATION] =
      is_stay ? RS_NO_COLUMN : rs_elect(ballot, RS_ROLE_DURATION, rank_duration);
  if (has(ballot, RS_ROLE_END) && !has(ballot, RS_ROLE_DURATION) && !is_given[RS_ROLE_START_TIME] &&
      (is_stay || !rs_ballot_is_named(ballot, RS_ROLE_START_TIME, RS_START_TERMS)))
    roles[RS_ROLE_START_TIME] = RS_NO_COLUMN;
}

static RsBallot elect_span(const RsDraft *draft, RsRoles roles, guint prefer, guint avoid) {
  RsBallot ballot = {draft, roles, prefer, avoid};
  elect_dates(&ballot);
  elect_times(&ballot);
  elect_duration(&ballot);
  return ballot;
}

static gboolean is_span(const RsBallot *ballot) {
  return has(ballot, RS_ROLE_START) && rs_roles_have_end(&ballot->roles);
}

/* Whether `other` is whole, and has a filled column that `own` has not. */
static gboolean is_other_span(const RsBallot *other, const RsBallot *own) {
  for (RsRole role = RS_ROLE_START; is_span(other) && role <= RS_ROLE_DURATION; role++)
    if (has(other, role) && rs_roles_find(&own->roles, other->roles.of[role]) == RS_N_ROLES &&
        !rs_column_is_empty(at(other, other->roles.of[role])))
      return TRUE;
  return FALSE;
}

/* A list of desks and days has neither ends nor times: each row takes its day. */
static gboolean is_list_of_days(const RsBallot *ballot) {
  int start = ballot->roles.of[RS_ROLE_START];
  if (start == RS_NO_COLUMN || rs_roles_have_end(&ballot->roles) || get_sides(at(ballot, start)) ||
      !rs_column_name_is_all(&at(ballot, start)->name, RS_TERM_DATE | RS_TERM_PLANNED))
    return FALSE;
  for (int i = 0; i < rs_draft_count_columns(ballot->draft); i++) {
    const RsColumn *column = at(ballot, i);
    if (i == start ? column->n[RS_TRAIT_DATE_WITH_TIME] > 0
                   : !(column->name.meanings & RS_FOREIGN_TERMS) &&
                         (column->n[RS_TRAIT_TIME_RANGE] ||
                          rs_column_holds(column, RS_TRAIT_PART_OF_DAY) ||
                          column->n[RS_TRAIT_DATE] + column->n[RS_TRAIT_TIME] >
                              column->n[RS_TRAIT_BARE_NUMBER] ||
                          column->whole_name & RS_NAME_PART_OF_DAY ||
                          column->name.meanings &
                              (RS_TERM_TIME | RS_TERM_DURATION | RS_TERM_PERIOD | RS_SIDE_TERMS)))
      return FALSE;
  }
  return TRUE;
}

/* Room, start date, start time, end date, end time, and perhaps the guest. */
static RsRoles take_usual_order(const RsDraft *draft, RsRoles roles) {
  static const RsRole usual[] = {RS_ROLE_ROOM, RS_ROLE_START,    RS_ROLE_START_TIME,
                                 RS_ROLE_END,  RS_ROLE_END_TIME, RS_ROLE_GUEST};
  const RsColumn *columns = draft->facts->columns;
  if (rs_draft_count_columns(draft) < 5 || !rs_column_holds_dates(&columns[1]) ||
      !rs_column_holds_times(&columns[2]) || !rs_column_holds_dates(&columns[3]) ||
      !rs_column_holds_times(&columns[4]))
    return roles;
  for (int column = 0; column < MIN(rs_draft_count_columns(draft), (int)G_N_ELEMENTS(usual));
       column++)
    if (!draft->is_given[usual[column]] && rs_roles_find(&roles, column) == RS_N_ROLES)
      roles.of[usual[column]] = column;
  return roles;
}

static void doubt_booked_times(const RsDraft *draft, const RsRoles *booked, const RsRoles *actual) {
  GError *question =
      rs_ask(draft, "times", "--times booked|actual",
             _("The file has both booked and actual times. Which should be checked?"));
  RsRole role = RS_ROLE_START;
  while (role < RS_ROLE_DURATION &&
         (booked->of[role] == actual->of[role] || !rs_roles_have(actual, role)))
    role++;
  g_autofree char *name = rs_facts_name_column(draft->facts, actual->of[role]);
  g_autofree char *label = g_strdup_printf(_("The actual times, such as “%s”"), name);
  rs_question_add_choice(question, _("The booked times"), "booked");
  rs_question_add_choice(question, label, "actual");
  rs_doubts_add(draft->doubts, question, 1);
}

/* The time for which the room is held beats the event's own, which stands in where that is empty.
 */
static RsRoles choose_span(const RsDraft *draft, RsRoles roles, RsTimeReading *times) {
  RsBallot booked = elect_span(draft, roles, HELD | PLANNED, ACTUAL);
  RsBallot actual = elect_span(draft, roles, ACTUAL, PLANNED);
  const char *wanted = rs_draft_get_option(draft, "times");
  if (!is_span(&booked))
    return elect_span(draft, roles, 0, 0).roles;
  gboolean has_both = is_other_span(&actual, &booked) &&
                      (uses_sort(&actual, RS_ROLE_START, RS_ROLE_END_TIME, ACTUAL) ||
                       uses_sort(&booked, RS_ROLE_START, RS_ROLE_END_TIME, PLANNED));
  if (has_both && g_strcmp0(wanted, "actual") == 0) {
    times->has_fallback = TRUE;
    times->fallback = booked.roles;
    return actual.roles;
  }
  if (has_both)
    times->other = actual.roles;
  if (has_both && !wanted && !draft->export && !draft->is_given[RS_ROLE_START_TIME] &&
      !draft->is_given[RS_ROLE_END])
    doubt_booked_times(draft, &booked.roles, &actual.roles);
  if (uses_sort(&booked, RS_ROLE_START, RS_ROLE_END_TIME, HELD)) {
    RsBallot event = elect_span(draft, roles, PLANNED, ACTUAL | HELD);
    times->has_fallback = times->is_held = is_other_span(&event, &booked);
    times->fallback = event.roles;
  }
  return booked.roles;
}

static gboolean has_unit(RsSpan cell) {
  RsDuration duration;
  return rs_duration_parse(cell, 0, &duration) == RS_MOMENT_OK && !duration.needs_unit;
}

/* Only with a unit, as a "Setup" of 3 may be a layout's number. */
static RsLengthColumn find_margin(const RsBallot *ballot, RsTerms margin, RsRole side) {
  const RsFacts *facts = ballot->draft->facts;
  gboolean is_wanted = has_time(ballot, RS_ROLE_START) && !uses_sort(ballot, side, side + 1, HELD);
  for (int i = 0; is_wanted && i < rs_draft_count_columns(ballot->draft); i++) {
    const RsColumn *column = at(ballot, i);
    if (!(column->name.meanings & margin) || column->name.meanings & RS_FOREIGN_TERMS ||
        get_sides(column))
      continue;
    gint64 unit = rs_duration_find_unit(facts->header.names[i]);
    if (unit || rs_column_has_enough(column, rs_facts_count(facts, i, has_unit, NULL)))
      return (RsLengthColumn){i, unit};
  }
  return (RsLengthColumn){RS_NO_COLUMN};
}

static gboolean precedes_meridiem(const RsBallot *ballot, RsRole role) {
  int next = ballot->roles.of[role] + 1;
  return has(ballot, role) && next < rs_draft_count_columns(ballot->draft) &&
         rs_column_holds(at(ballot, next), RS_TRAIT_MERIDIEM);
}

static gint64 find_duration_unit(const RsDraft *draft, const RsRoles *roles) {
  const char *given = rs_draft_get_option(draft, "duration-unit");
  if (given || !rs_roles_have(roles, RS_ROLE_DURATION))
    return given ? rs_duration_find_unit(given) : 0;
  return rs_duration_find_unit(draft->facts->header.names[roles->of[RS_ROLE_DURATION]]);
}

static RsLastDay find_last_day(const RsDraft *draft, gboolean is_stay) {
  const char *given = rs_draft_get_option(draft, "end-date");
  if (rs_table_is_derived(draft->facts->table))
    return RS_LAST_DAY_TAKEN;
  if (given)
    return g_str_equal(given, "inclusive") ? RS_LAST_DAY_TAKEN : RS_LAST_DAY_FREE;
  for (int i = 0; i < rs_draft_count_columns(draft); i++)
    is_stay |= rs_draft_at(draft, i)->name.meanings & RS_TERM_LODGING &&
               !(rs_draft_at(draft, i)->name.meanings & RS_TERM_SUBJECT);
  return is_stay ? RS_LAST_DAY_FREE : RS_LAST_DAY_UNKNOWN;
}

/* "Start (UTC)", but not "Start (UTC+1)". */
static gboolean is_named_utc(const RsBallot *ballot, RsRole role) {
  role += has(ballot, role + 1);
  return rs_ballot_is_named(ballot, role, RS_TERM_UTC) &&
         rs_column_name_is_all(&at(ballot, ballot->roles.of[role])->name, G_MAXUINT64);
}

static gboolean is_yes(RsSpan cell) {
  return rs_vocabulary_cell_is(cell, RS_WORD_YES);
}

/* The times that a few guests give do not make a list of nights one of times. */
static gboolean are_rows_timed(const RsBallot *ballot, gboolean is_stay) {
  const int *roles = ballot->roles.of;
  if (!has(ballot, RS_ROLE_START))
    return TRUE;
  int n_rows = at(ballot, roles[RS_ROLE_START])->n[RS_TRAIT_FILLED];
  for (int i = 0; i < rs_draft_count_columns(ballot->draft); i++)
    if (at(ballot, i)->name.meanings & RS_TERM_ALL_DAY)
      n_rows -= (int)rs_facts_count(ballot->draft->facts, i, is_yes, NULL);
  if (has(ballot, RS_ROLE_START_TIME))
    return at(ballot, roles[RS_ROLE_START_TIME])->n[RS_TRAIT_FILLED] >
           (is_stay ? MAX(n_rows, 0) / 2 : 0);
  int n_timed = at(ballot, roles[RS_ROLE_START])->n[RS_TRAIT_DATE_WITH_TIME];
  if (has(ballot, RS_ROLE_END) && n_timed)
    n_timed = MAX(n_timed, at(ballot, roles[RS_ROLE_END])->n[RS_TRAIT_DATE_WITH_TIME]);
  return n_timed && (is_stay ? 2 : 4) * n_timed > n_rows;
}

static void describe_cells(const RsBallot *ballot, RsTimeReading *times) {
  const RsDraft *draft = ballot->draft;
  const int *roles = ballot->roles.of;
  int clock = roles[has(ballot, RS_ROLE_START_TIME) ? RS_ROLE_START_TIME : RS_ROLE_START];
  times->is_stay = rs_ballot_is_named(ballot, RS_ROLE_START, RS_TERM_ARRIVAL) ||
                   rs_ballot_is_named(ballot, RS_ROLE_END, RS_TERM_DEPARTURE);
  times->last_day = find_last_day(draft, times->is_stay);
  times->duration_unit = find_duration_unit(draft, &ballot->roles);
  times->fallback_unit = times->has_fallback ? find_duration_unit(draft, &times->fallback) : 0;
  times->setup = find_margin(ballot, RS_TERM_SETUP, RS_ROLE_START);
  times->teardown = find_margin(ballot, RS_TERM_TEARDOWN, RS_ROLE_END);
  times->has_meridiem_columns =
      precedes_meridiem(ballot, RS_ROLE_START_TIME) &&
      roles[RS_ROLE_START_TIME] != roles[RS_ROLE_END_TIME] &&
      (!has(ballot, RS_ROLE_END_TIME) || precedes_meridiem(ballot, RS_ROLE_END_TIME));
  times->is_in_utc = is_named_utc(ballot, RS_ROLE_START) &&
                     (is_named_utc(ballot, RS_ROLE_END) || has(ballot, RS_ROLE_DURATION));
  if (clock == RS_NO_COLUMN)
    return;
  const RsColumn *start = at(ballot, clock);
  times->has_times = are_rows_timed(ballot, times->is_stay);
  times->has_meridiems = 2 * start->n[RS_TRAIT_WITH_MERIDIEM] > start->n[RS_TRAIT_FILLED];
  times->keeps_own_times =
      !draft->is_given[RS_ROLE_START_TIME] &&
      !(has_own_times(ballot, RS_ROLE_START) && has_dummy_times(at(ballot, roles[RS_ROLE_START])));
}

RsRoles rs_choose_times(const RsDraft *draft, RsRoles roles, RsTimeReading *times) {
  memset(&times->other, RS_NO_COLUMN, sizeof times->other);
  RsBallot ballot = {draft, draft->facts->header.row ? choose_span(draft, roles, times)
                                                     : take_usual_order(draft, roles)};
  /* With no rows to show it, a lone "Time" may hold both. */
  if (!draft->facts->n_rows && !rs_roles_have_end(&ballot.roles) &&
      !rs_ballot_is_named(&ballot, RS_ROLE_START_TIME, RS_START_TERMS))
    ballot.roles.of[RS_ROLE_END_TIME] = ballot.roles.of[RS_ROLE_START_TIME];
  if (draft->facts->header.row && !draft->is_given[RS_ROLE_END] && is_list_of_days(&ballot))
    ballot.roles.of[RS_ROLE_END] = ballot.roles.of[RS_ROLE_START];
  describe_cells(&ballot, times);
  return ballot.roles;
}
