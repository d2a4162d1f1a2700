/* What grids, cells with several things, dates with no year and starts with no end leave open. */
#include "reading/questions.h"
#include "reading/unpacking.h"
#include "table/derived.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

#define LONGEST_STEP_MINUTES 240

/* Beside a last date, the "Mon" of a pattern means every Monday, even if the first date is one. */
static int find_weekly_piece(const RsFacts *facts) {
  int weekdays = RS_NO_COLUMN;
  gboolean has_last_date = FALSE;
  for (int i = 0; i < (int)facts->header.n_columns; i++) {
    const RsColumn *column = &facts->columns[i];
    weekdays = MAX(weekdays, rs_facts_find_piece(facts, i, RS_PIECE_WEEKDAYS));
    has_last_date |= column->name.meanings & RS_TERM_END && rs_column_holds_dates(column);
  }
  return has_last_date ? weekdays : RS_NO_COLUMN;
}

RsRoles rs_give_roles_to_pieces(RsDraft *draft, RsRoles roles) {
  for (RsRole role = 0; draft->facts->unpacking && role < RS_ROLE_GUEST; role++) {
    gboolean is_unpacked = FALSE;
    for (RsPiece piece = 0; rs_roles_have(&roles, role) && piece < RS_N_PIECES; piece++)
      is_unpacked |= rs_facts_find_piece(draft->facts, roles.of[role], piece) != RS_NO_COLUMN;
    if (is_unpacked && role < RS_N_PLACE_ROLES) {
      roles.of[role] = rs_facts_find_piece(draft->facts, roles.of[role], RS_PIECE_REST);
    } else if (is_unpacked) {
      /* The pieces' own names then find their roles. */
      roles.of[role] = RS_NO_COLUMN;
      for (RsRole other = 0; other < RS_N_ROLES; other++)
        draft->is_given[other] &=
            rs_roles_have(&roles, other) || rs_role_get_option(other) != rs_role_get_option(role);
    }
  }
  if (draft->facts->unpacking && !draft->is_given[RS_ROLE_DAYS]) {
    roles.of[RS_ROLE_DAYS] = find_weekly_piece(draft->facts);
    draft->is_given[RS_ROLE_DAYS] = rs_roles_have(&roles, RS_ROLE_DAYS);
  }
  return roles;
}

RsRoles rs_choose_length(const RsDraft *draft, RsRoles roles, RsTimeReading *times) {
  const RsFacts *facts = draft->facts;
  const char *length = rs_draft_get_option(draft, "length");
  if (!length || rs_roles_have_end(&roles))
    return roles;
  int column = rs_facts_find_piece(facts, RS_NO_COLUMN, 0);
  if (column == RS_NO_COLUMN)
    column = rs_draft_get_column(draft, "length");
  roles.of[RS_ROLE_DURATION] = column;
  if (column != RS_NO_COLUMN && !times->duration_unit)
    times->duration_unit = rs_duration_find_unit(facts->header.names[column]);
  return roles;
}

gboolean rs_has_bare_afternoons(const RsDraft *draft, const RsReading *reading) {
  const RsFacts *facts = draft->facts;
  guint n_early = 0, n_mornings = 0;
  if (reading->series.dates != RS_DATES_NONE || reading->times.has_meridiem_columns ||
      rs_table_is_derived(facts->table))
    return FALSE;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++)
    for (RsRole role = RS_ROLE_START_TIME; role <= RS_ROLE_END_TIME; role += 2) {
      RsSpan cell = rs_facts_get_cell(row, reading->roles.of[role]), halves[2];
      RsMoment time;
      if (rs_split_time_range(cell, &halves[0], &halves[1]))
        cell = halves[role == RS_ROLE_END_TIME];
      if (rs_moment_parse_time(cell, &time) != RS_MOMENT_OK)
        continue;
      if (time.flags & RS_MOMENT_HAS_MERIDIEM || time.second < RS_HOUR ||
          time.second >= 13 * RS_HOUR)
        return FALSE;
      *(time.second < RS_FIRST_MORNING_HOUR * RS_HOUR ? &n_early : &n_mornings) += 1;
    }
  return n_early && n_mornings;
}

static int get_clock_column(const RsReading *reading) {
  return reading->roles
      .of[rs_roles_have(&reading->roles, RS_ROLE_START_TIME) ? RS_ROLE_START_TIME : RS_ROLE_START];
}

/* The commonest step from one row's start to the next, in minutes; or 0. */
static guint find_usual_step(const RsFacts *facts, int column) {
  guint counts[LONGEST_STEP_MINUTES + 1] = {0}, usual = 0;
  RsMoment before = {0}, start;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    if (rs_moment_parse_time(rs_facts_get_cell(row, column), &start) != RS_MOMENT_OK)
      continue;
    gint64 step = (start.second - before.second) / RS_MINUTE;
    if (before.flags && step > 0 && step <= LONGEST_STEP_MINUTES && step % 5 == 0 &&
        ++counts[step] > counts[usual])
      usual = (guint)step;
    before = start;
  }
  return usual;
}

RsChoice rs_length_choice_new(guint minutes) {
  guint hours = minutes / 60;
  if (minutes % 60)
    return (RsChoice){
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u minute", "%u minutes", minutes), minutes),
        g_strdup_printf("%umin", minutes)};
  return (RsChoice){
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u hour", "%u hours", hours), hours),
      g_strdup_printf("%uh", hours)};
}

static void offer_minutes(GError *question, guint minutes) {
  RsChoice length = rs_length_choice_new(minutes);
  g_autofree char *label = length.label, *value = length.value;
  rs_question_add_choice(question, label, value);
}

static gboolean has_unit(RsSpan cell) {
  RsDuration duration;
  return rs_duration_parse(cell, 0, &duration) == RS_MOMENT_OK && !duration.needs_unit;
}

/* Its cells or its name have a unit of time. */
static void offer_length_columns(GError *question, const RsDraft *draft, const RsReading *reading) {
  const RsFacts *facts = draft->facts;
  for (int i = 0; i < rs_draft_count_columns(draft); i++) {
    const RsColumn *column = rs_draft_at(draft, i);
    const char *name = facts->header.names[i];
    if (rs_reading_uses(reading, i) || column->name.meanings & RS_FOREIGN_TERMS ||
        !g_unichar_isalpha(g_utf8_get_char(name)) ||
        !(rs_column_has_enough(column, rs_facts_count(facts, i, has_unit, NULL)) ||
          (rs_column_holds(column, RS_TRAIT_NUMBER) && rs_duration_find_unit(name))))
      continue;
    g_autofree char *example = rs_quote_cell(rs_span_of(column->example));
    g_autofree char *label =
        g_strdup_printf(_("As long as “%s” says, such as “%s”"), name, example);
    rs_question_add_choice(question, label, name);
  }
}

GError *rs_ask_length(const RsDraft *draft, const RsReading *reading) {
  static const guint usual[] = {30, 60, 15, 20, 45, 50, 90, 120, 180};
  int column = get_clock_column(reading);
  g_autofree char *name = rs_facts_name_column(draft->facts, column);
  g_autofree char *text = g_strdup_printf(
      _("Its bookings have a start in “%s”, but no end. How long does each of them last?"), name);
  GError *question = rs_ask(draft, "length", "--length LENGTH", text);
  guint step = find_usual_step(draft->facts, column);
  offer_length_columns(question, draft, reading);
  if (step)
    offer_minutes(question, step);
  for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
    if (usual[i] != step)
      offer_minutes(question, usual[i]);
  return question;
}

static GError *ask_if_rooms(const RsDraft *draft) {
  const char *rooms = rs_table_get_doubt(draft->facts->table);
  if (!rooms || rs_read_options_get(draft->options, "grid"))
    return NULL;
  g_autofree char *text = g_strdup_printf(
      _("It looks like a grid in which each filled cell is a booking. Are these rooms: %s?"),
      rooms);
  GError *question = rs_ask(draft, "grid", "--grid rooms|none", text);
  rs_question_add_choice(question, _("Yes, each filled cell holds its room"), "rooms");
  rs_question_add_choice(question, _("No, it is not a grid of rooms"), RS_OPTION_NONE);
  return question;
}

static void offer_patterns(GError *question, const RsDraft *draft, int column) {
  RsRoles roles;
  memset(&roles, RS_NO_COLUMN, sizeof roles);
  roles.of[RS_ROLE_START] = column;
  rs_offer_roles(question, draft, &roles, RS_ROLE_START);
}

static GError *ask_which_patterns(const RsDraft *draft) {
  const RsUnpacking *unpacking = draft->facts->unpacking;
  if (!unpacking->rivals->len || rs_draft_get_option(draft, "start") || draft->export)
    return NULL;
  GError *question = rs_ask(draft, "start", "--start COLUMN",
                            _("Several columns hold days and times. Which should be checked?"));
  offer_patterns(question, draft, rs_facts_get_origin(draft->facts, (int)unpacking->n_own));
  for (guint i = 0; i < unpacking->rivals->len; i++)
    offer_patterns(question, draft, g_array_index(unpacking->rivals, int, i));
  return question;
}

/* Today's date only orders the answers. Years on whose calendar the first date has the weekday
 * that it names come first. */
static void offer_years(GError *question, const RsYears *years, RsDateOrder order) {
  static const int offsets[] = {0, 1, -1, -2, 2, -3, -4, -5, -6};
  g_autoptr(GDateTime) now = g_date_time_new_now_local();
  int around = years->named ? (int)years->named : g_date_time_get_year(now);
  RsYearless date;
  gboolean is_read = rs_yearless_parse(rs_span_of(years->example), order, &date);
  for (int fits = TRUE; fits >= FALSE; fits--)
    for (gsize i = 0; i < G_N_ELEMENTS(offsets); i++) {
      guint year = (guint)(around + offsets[i]);
      g_autofree char *value = g_strdup_printf("%u", year);
      if ((is_read && rs_yearless_fits(&date, year)) == fits && (fits || ABS(offsets[i]) <= 1))
        rs_question_add_choice(question, value, value);
    }
}

static GError *ask_year(const RsDraft *draft, const RsReading *reading) {
  const RsYears *years = &draft->facts->unpacking->years;
  gboolean is_used = FALSE;
  for (guint i = 0; i < years->n_columns; i++)
    is_used |= rs_reading_uses(reading, years->columns[i].column);
  if (!is_used || years->months[reading->times.date_order].year)
    return NULL;
  g_autofree char *text = g_strdup_printf(
      _("Its dates have no year, such as “%s”. In which year do they begin?"), years->example);
  GError *question = rs_ask(draft, "year", "--year YEAR", text);
  offer_years(question, years, reading->times.date_order);
  return question;
}

GError *rs_ask_about_form(const RsDraft *draft, const RsReading *reading) {
  GError *question = ask_if_rooms(draft);
  if (!question && draft->facts->unpacking)
    question = ask_which_patterns(draft);
  return question || !draft->facts->unpacking ? question : ask_year(draft, reading);
}
