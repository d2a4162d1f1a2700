#include "booking/rows/explain.h"

#include "reading/twins.h"
#include "reading/unpacking.h"
#include "table/cells.h"
#include "table/values/cell-error.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const RsSource *source;
  const RsSpan *cells;
  guint n_cells;
} Row;

static char *quote(const Row *row, int column) {
  column = rs_facts_get_origin(rs_source_get_facts(row->source), column);
  gboolean is_there = column != RS_NO_COLUMN && (guint)column < row->n_cells;
  return is_there ? rs_quote_cell(row->cells[column]) : g_strdup("");
}

/* A date and its time. */
static char *quote_moment(const Row *row, RsRole role) {
  g_autofree char *date = quote(row, rs_source_get_column(row->source, role));
  g_autofree char *time = quote(row, rs_source_get_column(row->source, role + 1));
  if (g_str_equal(date, time))
    *time = '\0';
  return g_strstrip(g_strconcat(date, " ", time, NULL));
}

static char *explain_order(const Row *row, int column) {
  if (column != RS_NO_COLUMN) {
    g_autofree char *duration = quote(row, column);
    return g_strdup_printf(_("The duration “%s” leaves the booking no time."), duration);
  }
  g_autofree char *start = quote_moment(row, RS_ROLE_START);
  g_autofree char *end = quote_moment(row, RS_ROLE_END);
  return g_strdup_printf(_("The end “%s” is not after the start “%s”."), end, start);
}

static char *explain_short_row(const Row *row, const char *name) {
  guint first = 0;
  while (first + 1 < row->n_cells && !rs_natural_trim(row->cells[first]).length)
    first++;
  g_autofree char *cell = quote(row, (int)first);
  return g_strdup_printf(_("The row that starts with “%s” has too few cells: “%s” is missing."),
                         cell, name);
}

static char *explain_unreadable(RsRole role, const char *cell, const char *name) {
  if (role == RS_ROLE_START || role == RS_ROLE_END)
    return g_strdup_printf(_("“%s” in “%s” cannot be read as a date."), cell, name);
  if (role == RS_ROLE_DURATION)
    return g_strdup_printf(_("“%s” in “%s” cannot be read as a duration."), cell, name);
  if (role == RS_ROLE_DAYS)
    return g_strdup_printf(_("“%s” in “%s” cannot be read as weekdays."), cell, name);
  if (role == RS_ROLE_WEEKS)
    return g_strdup_printf(_("“%s” in “%s” cannot be read as weeks, such as 1-6,8-12 or odd."),
                           cell, name);
  if (role == RS_ROLE_PERIOD || role == RS_ROLE_LAST_PERIOD)
    return g_strdup_printf(_("“%s” in “%s” cannot be read as periods, such as 3 or 1-2."), cell,
                           name);
  if (role == RS_ROLE_SKIPPED || role == RS_ROLE_ADDED)
    return g_strdup_printf(_("“%s” in “%s” cannot be read as a list of dates."), cell, name);
  return g_strdup_printf(_("“%s” in “%s” cannot be read as a time."), cell, name);
}

static char *explain_cell(RsReason reason, RsRole role, const char *cell, const char *name) {
  switch (reason) {
  case RS_REASON_STATUS:
    return g_strdup_printf(_("It says “%s” in “%s”."), cell, name);
  case RS_REASON_PLACEHOLDER:
    return g_strdup_printf(_("“%s” in “%s” is no real room."), cell, name);
  case RS_REASON_RULE:
    return g_strdup_printf(_("A rule ignores rows with “%s” in “%s”."), cell, name);
  case RS_REASON_TOTAL:
    return g_strdup_printf(_("It is a total: it says “%s”."), cell);
  case RS_REASON_NO_STAY:
    return g_strdup_printf(_("It holds no room: it says “%s” in “%s”."), cell, name);
  case RS_REASON_SPREADSHEET_ERROR:
    return g_strdup_printf(
        _("“%s” in “%s” is a spreadsheet’s error, or a formula that was never calculated."), cell,
        name);
  case RS_REASON_NO_TIME_OF_DAY:
    return g_strdup_printf(_("“%s” in “%s” has no time of day."), cell, name);
  case RS_REASON_TWO_TIMES:
    return g_strdup_printf(_("“%s” in “%s” has a different time from the cell beside it."), cell,
                           name);
  case RS_REASON_NOT_ON_CALENDAR:
    if (role == RS_ROLE_START_TIME || role == RS_ROLE_END_TIME)
      return g_strdup_printf(_("“%s” in “%s” is no time of day."), cell, name);
    return g_strdup_printf(_("“%s” in “%s” is not on the calendar."), cell, name);
  case RS_REASON_NO_MEETING:
    if (role != RS_ROLE_DAYS)
      return g_strdup_printf(
          _("With “%s” in “%s”, no meeting falls between the start and the end."), cell, name);
    return g_strdup_printf(_("None of the days “%s” in “%s” falls between the start and the end."),
                           cell, name);
  case RS_REASON_OTHER_TERM:
    return g_strdup_printf(_("It is of another term: it says “%s” in “%s”."), cell, name);
  case RS_REASON_NO_WEEKS:
    return g_strdup_printf(_("“%s” in “%s” does not go with the row’s other weeks."), cell, name);
  case RS_REASON_NO_REPEAT:
    return g_strdup_printf(
        _("“%s” in “%s” cannot be read as a repeat, such as “Weekly” or “Every 2 weeks”."), cell,
        name);
  case RS_REASON_NO_REPEAT_END:
    return g_strdup_printf(_("“%s” in “%s” cannot be read as a last date or a number of meetings."),
                           cell, name);
  case RS_REASON_END_WITHOUT_REPEAT:
    return g_strdup_printf(_("It says “%s” in “%s”, but not how it repeats."), cell, name);
  case RS_REASON_REPEAT_ENDS_EARLY:
    return g_strdup_printf(_("With “%s” in “%s”, it ends before it starts."), cell, name);
  case RS_REASON_NEEDS_TERM:
    return g_strdup_printf(_("“%s” in “%s” cannot be followed without the dates of the term."),
                           cell, name);
  case RS_REASON_NOT_IN_TERM:
    return g_strdup_printf(_("With “%s” in “%s”, no meeting falls within the term."), cell, name);
  case RS_REASON_TOO_MANY_TERMS:
    return g_strdup_printf(
        _("“%s” in “%s” is one more than the 64 terms that can be checked at once."), cell, name);
  case RS_REASON_NO_BELL:
    return g_strdup_printf(_("No bell times are known for “%s” in “%s”."), cell, name);
  case RS_REASON_PERIODS_REVERSED:
    return g_strdup_printf(_("“%s” in “%s” is before the first period."), cell, name);
  case RS_REASON_TOO_MANY_CELLS:
    return g_strdup_printf(_("The row has too many cells, so “%s” may not belong in “%s”."), cell,
                           name);
  case RS_REASON_NO_ROOM:
    return g_strdup_printf(_("“%s” in “%s” names no room."), cell, name);
  case RS_REASON_NO_BUILDING:
    return g_strdup_printf(_("“%s” in “%s” names no building."), cell, name);
  default:
    return explain_unreadable(role, cell, name);
  }
}

static char *explain_twin(const Row *row, const RsTwin *twin) {
  g_autofree char *first =
      g_strdup_printf("%" G_GUINT64_FORMAT, twin ? rs_row_id_get_number(twin->first) : 0);
  if (!twin || twin->is_other_sheet)
    return g_strdup_printf(_("It repeats row %s of another sheet."), first);
  g_autofree char *reference = quote(row, rs_source_get_reading(row->source)->filters.reference);
  return g_strdup_printf(_("It is one booking with row %s, which also has the reference “%s”."),
                         first, reference);
}

static char *explain_same_event(const RsReading *reading, const RsRow *row) {
  const RsTwin *twin = rs_twins_find(reading->events.whole, rs_row_get_id(row));
  g_autofree char *first =
      g_strdup_printf("%" G_GUINT64_FORMAT, twin ? rs_row_id_get_number(twin->first) : 0);
  return g_strdup_printf(twin && rs_row_id_get_file(twin->first) == row->file
                             ? _("It is the same event as row %s.")
                             : _("It is the same event as row %s of another calendar."),
                         first);
}

static RsRole find_role(const RsReading *reading, int column) {
  RsRole role = rs_roles_find(&reading->roles, column);
  if (column == reading->times.setup.column || column == reading->times.teardown.column)
    return RS_ROLE_DURATION;
  return role == RS_N_ROLES && reading->times.has_fallback
             ? rs_roles_find(&reading->times.fallback, column)
             : role;
}

char *rs_source_explain(const RsSource *source, const RsUnchecked *unchecked) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  Row row = {source};
  row.cells = rs_cell_decoder_decode(decoder, rs_source_get_table(source), unchecked->row.text,
                                     &row.n_cells);
  RsReason reason = rs_reason_get_kind(unchecked->reason);
  int column = rs_reason_get_column(unchecked->reason);
  const RsReading *reading = rs_source_get_reading(source);
  if (reason == RS_REASON_TWIN)
    return explain_twin(&row, rs_twins_find(reading->twins, rs_row_get_id(&unchecked->row)));
  if (reason == RS_REASON_SAME_EVENT)
    return explain_same_event(reading, &unchecked->row);
  if (reason == RS_REASON_TOLD && (guint)column < row.n_cells)
    return rs_span_dup(row.cells[column]);
  if (reason == RS_REASON_END_NOT_AFTER_START)
    return explain_order(&row, column);
  if (reason == RS_REASON_ALL_SKIPPED)
    return g_strdup(_("All of its meetings are on days that are skipped."));
  if (reason == RS_REASON_OTHER_TERM && column == RS_NO_COLUMN)
    return g_strdup(_("It is of another term."));
  if (reason == RS_REASON_PAST_UNTIL)
    return g_strdup(_("Its first meeting is after the last day that is checked."));
  if (reason == RS_REASON_NOT_IN_TERM && column == RS_NO_COLUMN)
    return g_strdup(_("None of its meetings falls within the term."));
  if (column == RS_NO_COLUMN)
    return g_strdup(_("It is not yet known which columns have the room, the start and the end."));
  g_autofree char *name = rs_facts_name_column(rs_source_get_facts(source), column);
  g_autofree char *cell = quote(&row, column);
  if (reason == RS_REASON_TOO_FEW_CELLS)
    return explain_short_row(&row, name);
  if (reason == RS_REASON_UNREADABLE && rs_cell_is_error(rs_span_of(cell)))
    reason = RS_REASON_SPREADSHEET_ERROR;
  const gboolean is_thing = reading->people.kinds[RS_KIND_ROOMS] != NULL;
  if (*cell && is_thing &&
      (reason == RS_REASON_NO_ROOM || reason == RS_REASON_PLACEHOLDER ||
       reason == RS_REASON_NO_STAY))
    return g_strdup_printf(_("“%s” in “%s” books nothing."), cell, name);
  if (reason == RS_REASON_PLACEHOLDER && reading->people.n_columns)
    return g_strdup_printf(_("“%s” in “%s” is no real room. Its people are still checked."), cell,
                           name);
  if (!*cell && reason == RS_REASON_NO_ROOM && !is_thing)
    return g_strdup_printf(_("There is no room: “%s” is empty."), name);
  if (!*cell)
    return g_strdup_printf(_("“%s” is empty."), name);
  return explain_cell(reason, find_role(reading, column), cell, name);
}
