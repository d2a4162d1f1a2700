/* Every column of dates or times is used, or is about something else, or is a doubt. */
#include "reading/questions.h"

#define NOT_WHEN (RS_FOREIGN_TERMS | RS_TERM_CANCELLED | RS_TERM_REPEAT)

typedef struct {
  const RsDraft *draft;
  const RsReading *reading;
  const GArray *unused;
} Account;

static const RsColumn *at(const Account *account, int column) {
  return rs_draft_at(account->draft, column);
}

static gboolean has_time(const Account *account, RsRole date_role) {
  const RsRoles *roles = &account->reading->roles;
  return rs_roles_have(roles, date_role + 1) ||
         (rs_roles_have(roles, date_role) &&
          rs_column_has_own_times(at(account, roles->of[date_role])));
}

/* An unused column of that family and side, with dates or else with times; or RS_NO_COLUMN. */
static int find_relative(const Account *account, int index, RsTerms side, gboolean with_dates) {
  for (guint i = 0; i < account->unused->len; i++) {
    int other = g_array_index(account->unused, int, i);
    const RsColumn *column = at(account, other);
    if (other != index && column->name.meanings & side && !(column->name.meanings & NOT_WHEN) &&
        column->name.family == at(account, index)->name.family &&
        rs_column_holds_dates(column) == with_dates)
      return other;
  }
  return RS_NO_COLUMN;
}

static gboolean read_day(const Account *account, const RsHeadRow *row, int column, gint32 *day) {
  RsMoment moment;
  RsMomentStatus status = rs_moment_parse_date(rs_facts_get_cell(row, column),
                                               account->reading->times.date_order, &moment);
  *day = moment.day;
  return status == RS_MOMENT_OK;
}

/* As the day of a lesson does, between the first and the last of its course. */
static gboolean lies_within_rows(const Account *account, int column) {
  const RsFacts *facts = account->draft->facts;
  const int *roles = account->reading->roles.of;
  guint n_later = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    gint32 day, first, last;
    if (!read_day(account, row, column, &day) ||
        !read_day(account, row, roles[RS_ROLE_START], &first) ||
        !read_day(account, row, roles[RS_ROLE_END], &last))
      continue;
    if (day < first || day > last)
      return FALSE;
    n_later += day > first;
  }
  return n_later > 0;
}

/* The role that the column could have had: RS_ROLE_START, RS_ROLE_END or RS_N_ROLES. */
static RsRole find_side(const Account *account, int index) {
  const RsColumn *column = at(account, index);
  const RsTimeReading *times = &account->reading->times;
  RsTerms meanings = column->name.is_letter ? 0 : column->name.meanings;
  gboolean has_dates = rs_column_holds_dates(column);
  /* When a guest arrives and leaves does not change which nights are taken. */
  if (meanings & (NOT_WHEN | RS_TERM_SETUP | RS_TERM_TEARDOWN) ||
      rs_roles_find(&times->other, index) != RS_N_ROLES ||
      (!has_dates && times->is_stay && !times->has_times) ||
      (meanings & RS_TERM_DURATION && !(meanings & RS_SIDE_TERMS) && !has_dates &&
       rs_column_holds(column, RS_TRAIT_EARLY_TIME)))
    return RS_N_ROLES;
  if (meanings & (RS_TERM_END | RS_TERM_DEPARTURE) || (meanings & RS_SIDE_TERMS) == RS_TERM_UNTIL)
    return RS_ROLE_END;
  if (meanings & RS_START_TERMS)
    return RS_ROLE_START;
  if (!has_dates && !has_time(account, RS_ROLE_START))
    return RS_ROLE_START;
  if (!has_dates)
    return has_time(account, RS_ROLE_END) ||
                   rs_roles_have(&account->reading->roles, RS_ROLE_DURATION)
               ? RS_N_ROLES
               : RS_ROLE_END;
  if (rs_reading_is_undated(account->reading))
    return RS_N_ROLES;
  RsTerms start = at(account, account->reading->roles.of[RS_ROLE_START])->name.meanings;
  /* A "Booking date" beside another date is the day on which the booking was made. */
  if (meanings & (RS_TERM_BOOKING | RS_TERM_PLANNED) &&
      !(start & (RS_TERM_BOOKING | RS_TERM_PLANNED)))
    return RS_N_ROLES;
  if (!(start & RS_SIDE_TERMS))
    return rs_column_has_own_times(column) && column->has_many_times &&
                   rs_roles_have(&account->reading->roles, RS_ROLE_START_TIME)
               ? RS_N_ROLES
               : RS_ROLE_START;
  return rs_roles_have(&account->reading->roles, RS_ROLE_START_TIME) &&
                 lies_within_rows(account, index)
             ? RS_ROLE_START
             : RS_N_ROLES;
}

static RsRoles put_in_place(const Account *account, int index, RsRole side) {
  const RsColumn *column = at(account, index);
  RsRoles roles = account->reading->roles;
  if (!rs_column_holds_dates(column)) {
    roles.of[side + 1] = index;
    return roles;
  }
  int time =
      find_relative(account, index, side == RS_ROLE_START ? RS_START_TERMS : RS_END_TERMS, FALSE);
  roles.of[side] = index;
  if (time != RS_NO_COLUMN || (rs_column_has_own_times(column) && column->has_many_times))
    roles.of[side + 1] = time;
  return roles;
}

/* An end follows its own start, and a time its own date. */
static gboolean follows_other(const Account *account, int index, RsRole side) {
  const RsColumn *column = at(account, index);
  gboolean has_dates = rs_column_holds_dates(column);
  return (side == RS_ROLE_END &&
          find_relative(account, index, RS_START_TERMS, has_dates) != RS_NO_COLUMN) ||
         (!has_dates && column->name.meanings & RS_SIDE_TERMS &&
          find_relative(account, index, column->name.meanings & RS_SIDE_TERMS, TRUE) !=
              RS_NO_COLUMN);
}

static void doubt_side(const Account *account, RsRole side) {
  const RsRoles *roles = &account->reading->roles;
  GError *question = NULL;
  gboolean gains_time = FALSE;
  for (guint i = 0; i < account->unused->len; i++) {
    int index = g_array_index(account->unused, int, i);
    if (find_side(account, index) != side || follows_other(account, index, side))
      continue;
    RsRoles rival = put_in_place(account, index, side);
    gains_time |= rs_roles_have(&rival, RS_ROLE_START_TIME) && !has_time(account, RS_ROLE_START);
    question = question ? question : rs_ask_rival(account->draft, roles, side, index);
    rs_offer_roles(question, account->draft, &rival, side);
  }
  /* A start's time may show its effect only together with that of the end. */
  if (question)
    rs_doubts_add(account->draft->doubts, question, gains_time ? 0 : 1);
}

void rs_account_for_times(const RsDraft *draft, const RsReading *reading, GArray *unused) {
  for (int index = 0; index < rs_draft_count_columns(draft); index++)
    if (rs_column_holds_moments(rs_draft_at(draft, index)) && !rs_reading_uses(reading, index) &&
        !rs_column_may_clash(draft->facts, reading, index))
      g_array_append_val(unused, index);
  Account account = {draft, reading, unused};
  if ((!rs_roles_have(&reading->roles, RS_ROLE_START) && !rs_reading_is_undated(reading)) ||
      !rs_roles_have_end(&reading->roles) || rs_roles_have(&reading->roles, RS_ROLE_PERIOD) ||
      draft->export || !draft->facts->header.row)
    return;
  gboolean is_told = draft->is_given[RS_ROLE_START_TIME] || rs_draft_get_option(draft, "times");
  if (!is_told)
    doubt_side(&account, RS_ROLE_START);
  if (!draft->is_given[RS_ROLE_END] && !rs_roles_have(&reading->roles, RS_ROLE_DURATION) &&
      !(is_told && has_time(&account, RS_ROLE_END)))
    doubt_side(&account, RS_ROLE_END);
}
