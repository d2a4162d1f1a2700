#include "reading/questions.h"

#include "booking/rows/explain.h"
#include "booking/when.h"
#include "reading/mapping.h"

#include <glib/gi18n-lib.h>

#define MAX_COLUMN_CHOICES 256

static GError *make_question(const RsSource *source, const char *option, const char *hint,
                             const char *text) {
  return rs_question_new(source->file, rs_table_get_name(source->table), option, hint, text);
}

static gboolean fail_with(GError *question, GError **error) {
  g_propagate_error(error, question);
  return FALSE;
}

static void offer_column(GError *question, const RsSource *source, RsRole role, int column) {
  const RsColumn *cells = &source->columns[column];
  const RsQuestion *asked = rs_error_get_question(question);
  if (asked && asked->choices->len >= MAX_COLUMN_CHOICES)
    return;
  int roles[RS_N_ROLES];
  memcpy(roles, source->roles, sizeof roles);
  gboolean is_date = role == RS_ROLE_START || role == RS_ROLE_END;
  if (role == RS_ROLE_END && rs_column_holds_times(cells)) {
    /* Named alone, a column of times is taken for one. */
    roles[RS_ROLE_END] = column;
  } else {
    roles[role] = column;
    /* An unnamed time follows its date. */
    if (is_date && roles[role + 1] == RS_NO_COLUMN && !cells->dates_with_times &&
        column + 1 < (int)source->n_columns && rs_column_holds_times(cells + 1) &&
        !cells[1].bare_numbers)
      roles[role + 1] = column + 1;
  }
  g_autofree char *value = rs_roles_format_option(roles, role);
  g_autofree char *name = rs_source_name_column(source, column);
  g_autofree char *example = rs_quote_cell(rs_span_of(cells->example));
  /* Translators: a column's name, and one of its cells. */
  g_autofree char *label = g_strdup_printf(_("%s, such as “%s”"), name, example);
  rs_question_add_choice(question, *example ? label : name, value);
}

static gboolean could_have(const RsSource *source, RsRole role, int index) {
  const RsColumn *column = &source->columns[index];
  gboolean has_moments = column->dates + column->times > column->bare_numbers;
  if (rs_source_get_role(source, index) != RS_N_ROLES)
    return FALSE;
  if (role == RS_ROLE_ROOM)
    return column->filled && !has_moments;
  return rs_column_holds_dates(column) ||
         (role == RS_ROLE_END && has_moments && rs_column_holds_times(column));
}

static gboolean ask_tie(const RsSource *source, RsRole role, GError **error) {
  const GArray *rivals = source->rivals[role];
  g_autofree char *first = rs_source_name_column(source, g_array_index(rivals, int, 0));
  g_autofree char *second = rs_source_name_column(source, g_array_index(rivals, int, 1));
  g_autofree char *text =
      g_strdup_printf(_("Both “%s” and “%s” could be the column for “%s”. Which one is it?"), first,
                      second, rs_role_get_title(role));
  g_autofree char *hint = g_strdup_printf("--%s COLUMN", rs_role_get_option(role));
  GError *question = make_question(source, rs_role_get_option(role), hint, text);
  for (guint i = 0; i < rivals->len; i++)
    offer_column(question, source, role, g_array_index(rivals, int, i));
  return fail_with(question, error);
}

static void offer_parts(GError *question, const RsSource *source, guint parts) {
  int roles[RS_N_ROLES];
  g_autoptr(GString) label = g_string_new(NULL);
  rs_places_fill_roles(&source->places, parts, roles);
  for (RsRole role = 0; role < RS_N_PLACE_ROLES; role++) {
    if (roles[role] == RS_NO_COLUMN)
      continue;
    g_autofree char *name = rs_source_name_column(source, roles[role]);
    g_string_append_printf(label, "%s%s", label->len ? " + " : "", name);
  }
  g_autofree char *value = rs_roles_format_option(roles, RS_ROLE_ROOM);
  rs_question_add_choice(question, label->str, value);
}

gboolean rs_ask_place(const RsSource *source, GError **error) {
  const RsPlaces *places = &source->places;
  GError *question =
      make_question(source, "room", "--room COLUMN[+COLUMN]", _("Which column names the room?"));
  for (guint parts = places->doubted; parts; parts = (parts - 1) & places->doubted)
    offer_parts(question, source, places->sure | parts);
  if (places->sure)
    offer_parts(question, source, places->sure);
  else
    offer_column(question, source, RS_ROLE_ROOM, places->room);
  return fail_with(question, error);
}

/* The command line names all that is missing at once, to save a second try. */
static char *hint_missing(const RsSource *source, RsRole role) {
  GString *hint = g_string_new(NULL);
  if (role == RS_ROLE_ROOM)
    g_string_append(hint, " --room COLUMN|none");
  if (!rs_source_has(source, RS_ROLE_START))
    g_string_append(hint, " --start COLUMN[+COLUMN]");
  if (!rs_source_has_end(source))
    g_string_append(hint, " --end COLUMN[+COLUMN] (--duration COLUMN)");
  return g_string_free(g_string_erase(hint, 0, 1), FALSE);
}

gboolean rs_ask_column(const RsSource *source, RsRole role, GError **error) {
  if (source->rivals[role])
    return ask_tie(source, role, error);
  const char *text = role == RS_ROLE_ROOM ? _("Which column names the room?")
                     : role == RS_ROLE_START
                         ? _("Which column has the date on which a booking starts?")
                         : _("Which column says when a booking ends?");
  g_autofree char *hint = hint_missing(source, role);
  GError *question = make_question(source, rs_role_get_option(role), hint, text);
  for (int column = 0; column < (int)source->n_columns; column++)
    if (could_have(source, role, column))
      offer_column(question, source, role, column);
  gboolean has_likely = rs_error_get_question(question)->choices->len > 0;
  for (int column = 0; !has_likely && column < (int)source->n_columns; column++)
    if (rs_source_get_role(source, column) == RS_N_ROLES)
      offer_column(question, source, role, column);
  if (role == RS_ROLE_ROOM && source->has_company)
    rs_question_add_choice(question, _("None: each file is a room of its own"), RS_OPTION_PER_FILE);
  if (role == RS_ROLE_ROOM)
    rs_question_add_choice(question, _("None: all rows are for one room"), RS_OPTION_NONE);
  if (role == RS_ROLE_END && !rs_source_has(source, RS_ROLE_START_TIME) &&
      !source->columns[source->roles[RS_ROLE_START]].dates_with_times) {
    g_autofree char *start = rs_roles_format_option(source->roles, RS_ROLE_START);
    rs_question_add_choice(question, _("None: each booking takes one day"), start);
  }
  return fail_with(question, error);
}

static char *spell_day(gint32 day) {
  RsDate date = rs_date_from_day(day);
  g_autoptr(GDateTime) time =
      g_date_time_new_utc((int)date.year, (int)date.month, (int)date.day, 0, 0, 0);
  /* Translators: a date such as "3 April 2024", as g_date_time_format() takes it. */
  return g_date_time_format(time, _("%-d %B %Y"));
}

static char *spell_date(const char *cell, RsDateOrder order) {
  RsMoment moment;
  rs_moment_parse_date(rs_span_of(cell), order, &moment);
  if (moment.flags & RS_MOMENT_HAS_DATE)
    return spell_day(moment.day);
  return g_strdup(order == RS_DATE_ORDER_DMY ? _("day first") : _("month first"));
}

gboolean rs_ask_date_order(const RsSource *source, const RsEvidence *evidence, GError **error) {
  g_autofree char *text = NULL, *dmy = NULL, *mdy = NULL;
  if (evidence->signs & RS_SIGN(DAY_FIRST)) {
    g_autofree char *dmy_row =
        g_strdup_printf("%" G_GUINT64_FORMAT, evidence->first[RS_SIGN_DAY_FIRST].row);
    g_autofree char *mdy_row =
        g_strdup_printf("%" G_GUINT64_FORMAT, evidence->first[RS_SIGN_MONTH_FIRST].row);
    text = g_strdup_printf(_("“%s” in row %s has the day first, but “%s” in row %s has the month "
                             "first. Which is right?"),
                           evidence->first[RS_SIGN_DAY_FIRST].cell, dmy_row,
                           evidence->first[RS_SIGN_MONTH_FIRST].cell, mdy_row);
    dmy = g_strdup(_("Day first"));
    mdy = g_strdup(_("Month first"));
  } else {
    const char *cell = evidence->first[RS_SIGN_EITHER_ORDER].cell;
    dmy = spell_date(cell, RS_DATE_ORDER_DMY);
    mdy = spell_date(cell, RS_DATE_ORDER_MDY);
    text = g_strdup_printf(_("Is “%s” on %s or on %s?"), cell, dmy, mdy);
  }
  GError *question = make_question(source, "date-order", "--date-order dmy|mdy", text);
  rs_question_add_choice(question, dmy, "dmy");
  rs_question_add_choice(question, mdy, "mdy");
  return fail_with(question, error);
}

gboolean rs_ask_duration_unit(const RsSource *source, RsSpan cell, GError **error) {
  g_autofree char *number = rs_quote_cell(cell);
  g_autofree char *text =
      g_strdup_printf(_("Is the duration “%s” in minutes, hours or days?"), number);
  GError *question =
      make_question(source, "duration-unit", "--duration-unit minutes|hours|days", text);
  rs_question_add_choice(question, _("Minutes"), "minutes");
  rs_question_add_choice(question, _("Hours"), "hours");
  rs_question_add_choice(question, _("Days or nights"), "days");
  return fail_with(question, error);
}

gboolean rs_ask_weekly(const RsSource *source, int weeks, const char *example, GError **error) {
  g_autofree char *days = rs_source_name_column(source, source->own_days);
  g_autofree char *text = NULL;
  if (weeks == RS_NO_COLUMN) {
    text = g_strdup_printf(_("Does each row meet every week on the day in “%s”?"), days);
  } else {
    g_autofree char *name = rs_source_name_column(source, weeks);
    g_autofree char *cell = rs_quote_cell(rs_span_of(example));
    text = g_strdup_printf(_("The column “%s” says “%s”, so some rows may not meet every week. "
                             "Should they be checked as if they did, on the days in “%s”?"),
                           name, cell, days);
  }
  g_autofree char *value = g_strdup_printf("%d", source->own_days + 1);
  g_autofree char *hint = g_strdup_printf("--days %s|none", value);
  GError *question = make_question(source, "days", hint, text);
  rs_question_add_choice(question, _("Yes, every week"), value);
  rs_question_add_choice(question, _("No, each row is one unbroken booking"), RS_OPTION_NONE);
  return fail_with(question, error);
}

gboolean rs_ask_zone(const RsSource *wall_clock, const RsSource *instant, GError **error) {
  g_autofree char *text = g_strdup_printf(
      _("“%s” says which time zone it is in, but “%s” does not. Which one is it in?"),
      instant->evidence.first[RS_SIGN_INSTANT].cell,
      wall_clock->evidence.first[RS_SIGN_WALL_CLOCK].cell);
  GError *question = rs_question_new(RS_EVERY_FILE, rs_table_get_name(wall_clock->table), "zone",
                                     "--zone NAME", text);
  g_auto(GStrv) zones = rs_zone_list();
  for (GStrv zone = zones; *zone; zone++) {
    g_autofree char *label = g_strdelimit(g_strdup(*zone), "_", ' ');
    rs_question_add_choice(question, label, *zone);
  }
  return fail_with(question, error);
}

gboolean rs_sources_ask_end_date(GPtrArray *sources, const RsBooking *example, GError **error) {
  const RsSource *source = sources->pdata[example->row.file];
  g_autofree char *room = rs_quote_cell(example->room);
  g_autofree char *day = spell_day(rs_when_moment(example->end, example->end_offset, 0).day);
  g_autofree char *text = g_strdup_printf(
      _("A booking of “%s” ends on %s. Is the room still taken on that day?"), room, day);
  GError *question = make_question(source, "end-date", "--end-date inclusive|exclusive", text);
  rs_question_add_choice(question, _("Yes, the last day is taken"), "inclusive");
  rs_question_add_choice(question, _("No, it is free, as after a night’s stay"), "exclusive");
  return fail_with(question, error);
}
