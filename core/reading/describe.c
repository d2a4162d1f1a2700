/* How sources were read, in words. */
#include "reading/source-private.h"

#include "table/derived.h"
#include "table/filled.h"
#include "table/formats/ics/calendar.h"

#include <glib/gi18n-lib.h>

static void add_column(GString *text, const RsSource *source, const char *title, int column) {
  if (column == RS_NO_COLUMN)
    return;
  g_autofree char *name = rs_facts_name_column(&source->facts, column);
  g_string_append(text, text->len ? ", " : "");
  /* Translators: a role such as "Start time", and the name of the column that has it. */
  g_string_append_printf(text, _("%s: “%s”"), title, name);
}

static void describe_columns(const RsSource *source, GString *text) {
  const RsReading *reading = source->reading;
  if (reading->rooms.is_one)
    g_string_append(text, _("All rows are one room"));
  for (RsRole role = 0; role < RS_N_ROLES; role++) {
    add_column(text, source, rs_reading_get_title(reading, role), reading->roles.of[role]);
    if (role == RS_ROLE_ROOM)
      add_column(text, source, _("More rooms"), reading->rooms.more);
    if (reading->times.has_fallback && role >= RS_ROLE_START && role <= RS_ROLE_DURATION &&
        reading->times.fallback.of[role] != reading->roles.of[role])
      add_column(text, source, _("If that is empty"), reading->times.fallback.of[role]);
    for (guint i = 1; role == RS_ROLE_STATUS && i < reading->filters.n_statuses; i++)
      add_column(text, source, rs_role_get_title(role), reading->filters.statuses[i].column);
  }
  add_column(text, source, _("Seats"), reading->rooms.details[RS_ROOM_SEATS]);
  add_column(text, source, _("Size"), reading->rooms.size);
  add_column(text, source, _("Needs"), reading->rooms.needs);
  add_column(text, source, _("Last week"), reading->series.last_week_column);
  add_column(text, source, _("Odd or even"), reading->series.parity_column);
  add_column(text, source, _("Number of meetings"), reading->series.count_column);
  add_column(text, source, _("Interval"), reading->series.interval_column);
  for (guint i = 0; i < reading->people.n_columns; i++)
    add_column(text, source, _("Also checked"), reading->people.columns[i].column);
  add_column(text, source, _("Set-up"), reading->times.setup.column);
  add_column(text, source, _("Tear-down"), reading->times.teardown.column);
  add_column(text, source, _("Free or busy"), reading->filters.availability);
  add_column(text, source, _("Reference"), reading->filters.reference);
  g_string_append(text, text->len ? ". " : "");
}

static const char *describe_order(const RsSource *source) {
  const RsReading *reading = source->reading;
  if (reading->times.date_order == RS_DATE_ORDER_DMY)
    return _("Dates have the day first.");
  if (reading->times.date_order == RS_DATE_ORDER_MDY)
    return _("Dates have the month first.");
  if (reading->times.needs_date_order)
    return _("The order of day and month is not yet known.");
  int start = reading->roles.of[RS_ROLE_START];
  const char *date = start == RS_NO_COLUMN ? "" : source->facts.columns[start].example;
  date += strspn(date, " ");
  gsize n_digits = strspn(date, "0123456789");
  if (n_digits == 4 || n_digits == 8)
    return _("Dates have the year first.");
  if (n_digits && n_digits <= 2 && date[n_digits] == '.')
    return _("Dates have the day first.");
  return _("Dates leave no doubt about day and month.");
}

G_GNUC_PRINTF(2, 3) static void add_note(GPtrArray *notes, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *note = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
    g_free(note);
  else
    g_ptr_array_add(notes, note);
}

static void add_series_notes(GPtrArray *notes, const RsReading *reading) {
  const RsSeriesReading *series = &reading->series;
  g_autofree char *horizon = rs_day_format(series->horizon),
                  *first = rs_day_format(series->first_week);
  if (series->dates == RS_DATES_ONE_DAY)
    add_note(notes, "%s",
             series->has_term ? _("Rows with times alone meet on each day of the term.")
                              : _("Rows with times alone are checked as one day."));
  else if (series->dates == RS_DATES_NONE && series->cycle)
    add_note(
        notes, "%s",
        series->cycle == RS_CYCLE_LETTERS
            ? _("With no dates, week 1 stands for week A, and week 2 for B.")
            : _("With no dates, week 1 stands for the odd weeks, and week 2 for the even ones."));
  else if (series->dates == RS_DATES_NONE && !series->has_term)
    add_note(notes, "%s",
             series->all_weeks == 1 ? _("With no dates, it is checked as one typical week.")
                                    : _("With no dates, it is checked week by week."));
  if (series->dates != RS_DATES_OWN && series->has_term && series->plan->has_parts)
    add_note(notes, _("The parts of the term are taken to share its weeks equally."));
  if (rs_reading_dates_weeks(reading) && series->has_iso_weeks)
    add_note(notes, _("Weeks have the calendar’s numbers."));
  else if (rs_reading_dates_weeks(reading))
    add_note(notes, _("Week 1 begins on %s."), first);
  if (series->has_endless && series->notes_days)
    add_note(notes, _("Repeating bookings with no end are checked up to %s."), horizon);
}

static void add_unchecked_sheets(GPtrArray *notes, const RsSheetFacts *sheets) {
  const char *room_list = g_atomic_pointer_get(&sheets->room_list);
  g_autoptr(GPtrArray) left_out = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (char **sheet = sheets->left_out; *sheet; sheet++)
    if (*sheet != room_list)
      g_ptr_array_add(left_out, *sheet);
  if (!left_out->len)
    return;
  g_autofree char *names = rs_quote_names((const char *const *)left_out->pdata);
  add_note(notes, _("Sheets left out: %s."), names);
}

static void add_notes(GPtrArray *notes, const RsSource *source, gboolean names_checked) {
  const RsReading *reading = source->reading;
  const RsSheetFacts *sheets = source->facts.sheets;
  if (rs_calendar_of(source->facts.table))
    add_note(notes, "%s",
             reading->rooms.own_name
                 ? _("Read as the calendar of one room, with a row for each event.")
                 : _("Read as a calendar, with a row for each event."));
  else if (reading->system)
    add_note(notes, _("Read as an export of %s."), reading->system);
  add_series_notes(notes, reading);
  const int filled = rs_table_get_filled_column(source->facts.table);
  if ((guint)filled < source->facts.header.n_columns) {
    g_autofree char *name = rs_facts_name_column(&source->facts, filled);
    add_note(notes, _("Each weekday in “%s” also holds for the empty cells below it."), name);
  }
  if (rs_table_is_derived(source->facts.table))
    add_note(notes, _("“%s” was read as a grid: each entry holds its room, and is never moved."),
             rs_table_get_name(source->facts.table));
  if (names_checked && sheets && (sheets->checked[1] || *sheets->left_out)) {
    g_autofree char *names = rs_quote_names((const char *const *)sheets->checked);
    add_note(notes, _("Sheets checked: %s."), names);
  }
  if (sheets && *sheets->left_out &&
      (names_checked || g_str_equal(*sheets->checked, rs_table_get_sheet(source->facts.table)))) {
    add_unchecked_sheets(notes, sheets);
  }
  if (*rs_table_get_left_out(source->facts.table)) {
    g_autofree char *names = rs_quote_names(rs_table_get_left_out(source->facts.table));
    add_note(notes, _("Files left out: %s."), names);
  }
  g_autoptr(GPtrArray) unused = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (guint i = 0; i < reading->unused->len; i++)
    g_ptr_array_add(unused,
                    rs_facts_name_column(&source->facts, g_array_index(reading->unused, int, i)));
  g_autofree char *names = rs_quote_names((const char *const *)unused->pdata);
  if (unused->len)
    add_note(notes, _("Dates or times that were not used: %s."), names);
}

char *rs_source_describe(const RsSource *source) {
  GString *text = g_string_new(NULL);
  describe_columns(source, text);
  if (!rs_reading_is_undated(source->reading))
    g_string_append_printf(text, "%s ", describe_order(source));
  const char *zone = rs_read_options_get(source->options, "zone"),
             *sheet = rs_table_get_sheet(source->facts.table);
  if (zone) {
    g_string_append_printf(text, _("Time zone: %s."), zone);
    g_string_append_c(text, ' ');
  }
  if (sheet)
    g_string_append_printf(text, _("Sheet: “%s”."), sheet);
  else
    g_string_append_printf(text, _("Character set: %s."),
                           rs_table_get_charset(source->facts.table));
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  add_notes(notes, source, FALSE);
  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf(text, " %s", (const char *)notes->pdata[i]);
  return g_string_free(text, FALSE);
}

GStrv rs_sources_list_notes(GPtrArray *sources) {
  GPtrArray *notes = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < sources->len; i++)
    add_notes(notes, sources->pdata[i], TRUE);
  return (GStrv)g_ptr_array_free(notes, FALSE);
}
