/* Whether a file's rows meet every week, and which columns say on what days. */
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

/* Under a name that is not known for them, "MWF" or "Weekly" counts beside a run of weeks. The
 * ballot prefers a date order. */
static guint rank_unnamed_days(const RsBallot *ballot, int index, RsRole role) {
  const RsFacts *facts = ballot->draft->facts;
  const RsColumn *column = &facts->columns[index];
  const RsTerms others = RS_ROOM_TERMS | RS_TERM_BUILDING | RS_TERM_GUEST | RS_TERM_CONTACT |
                         RS_TERM_NAME | RS_FOREIGN_TERMS;
  gboolean may_list = column->n[RS_TRAIT_WEEKDAYS] &&
                      10 * column->n[RS_TRAIT_WEEKDAYS] >= 9 * column->n[RS_TRAIT_FILLED] &&
                      !(column->name.meanings & others);
  gboolean may_say_weekly = column->name.meanings & (RS_TERM_REPEAT | RS_TERM_WEEKS) &&
                            !(column->name.meanings & RS_FOREIGN_TERMS);
  for (const RsHeadRow *row = facts->rows;
       (may_list || may_say_weekly) && row < facts->rows + facts->n_rows; row++) {
    RsSpan cell = rs_facts_get_cell(row, index);
    if ((may_list ? has_several_days(rs_weekdays_parse(cell))
                  : rs_vocabulary_cell_is(cell, RS_WORD_EVERY_WEEK)) &&
        measure_days(&ballot->roles, ballot->prefer, row) >= 7)
      return may_list ? 2 : 1;
  }
  return 0;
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

/* Where most rows run for weeks, the answer matters whatever the conflicts. */
static void doubt_weekly(const RsDraft *draft, int column, gboolean is_usual) {
  g_autofree char *days = rs_facts_name_column(draft->facts, column);
  g_autofree char *text =
      g_strdup_printf(_("Does each row meet every week on the day in “%s”?"), days);
  g_autofree char *value =
      rs_format_column((const char *const *)draft->facts->header.names, column);
  GError *question = rs_ask(draft, "days", "--days COLUMN|none", text);
  rs_question_add_choice(question, _("Yes, every week"), value);
  rs_question_add_choice(question, _("No, each row is one unbroken booking"), RS_OPTION_NONE);
  rs_doubts_add(draft->doubts, question, is_usual ? 0 : 2);
}

static RsWeekdayReading describe_column(const RsDraft *draft, int column) {
  RsWeekdayReading flags = find_flags(draft->facts);
  if (column == RS_NO_COLUMN || column != flags.column)
    return (RsWeekdayReading){column, .says_weekly = column != RS_NO_COLUMN &&
                                                     rs_draft_at(draft, column)->name.meanings &
                                                         (RS_TERM_REPEAT | RS_TERM_WEEKS)};
  return flags;
}

RsRoles rs_choose_weekdays(const RsDraft *draft, RsRoles roles, RsDateOrder order,
                           RsWeekdayReading *weekdays) {
  RsBallot ballot = {draft, roles, order};
  *weekdays = describe_column(draft, roles.of[RS_ROLE_DAYS]);
  if (draft->is_given[RS_ROLE_DAYS] || !rs_roles_have(&roles, RS_ROLE_END) ||
      roles.of[RS_ROLE_END] == roles.of[RS_ROLE_START])
    return roles;
  gboolean has_times = rs_roles_have(&roles, RS_ROLE_START_TIME) ||
                       (rs_roles_have(&roles, RS_ROLE_START) &&
                        rs_column_has_own_times(rs_draft_at(draft, roles.of[RS_ROLE_START])));
  /* A hotel may list a price for each weekday. */
  int column = rs_ballot_is_named(&ballot, RS_ROLE_END, RS_TERM_DEPARTURE)
                   ? RS_NO_COLUMN
                   : find_flags(draft->facts).column;
  int named = column == RS_NO_COLUMN ? rs_elect(&ballot, RS_ROLE_DAYS, rank_days) : RS_NO_COLUMN;
  if (column == RS_NO_COLUMN && named == RS_NO_COLUMN && has_times)
    column = rs_elect(&ballot, RS_ROLE_DAYS, rank_unnamed_days);
  guint n_long = 0, signs = named == RS_NO_COLUMN ? 0 : find_signs(&ballot, order, named, &n_long);
  roles.of[RS_ROLE_DAYS] = signs & RS_SIGN(PATTERN) ? named : column;
  if (!(signs & RS_SIGN(PATTERN)) && signs & RS_SIGN(LONG_ROW) && has_times)
    doubt_weekly(draft, named, 2 * n_long > draft->facts->n_rows);
  *weekdays = describe_column(draft, MAX(named, column));
  return roles;
}
