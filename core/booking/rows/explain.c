#include "booking/rows/explain.h"

#include "reading/mapping.h"
#include "table/cells.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED_CHARACTERS 60

char *rs_quote_cell(RsSpan utf8) {
  GString *text = g_string_new(NULL);
  utf8 = rs_natural_trim(utf8);
  const char *at = utf8.data, *end = at + utf8.length;
  for (guint count = 0; at < end && count < MAX_QUOTED_CHARACTERS; count++) {
    gunichar character = g_utf8_get_char(at);
    g_string_append_unichar(text, g_unichar_iscntrl(character) ? ' ' : character);
    at = g_utf8_next_char(at);
  }
  return g_string_free(at < end ? g_string_append(text, "…") : text, FALSE);
}

char *rs_source_name_column(const RsSource *source, int column) {
  const char *own = source->names[column];
  g_autofree char *name = rs_quote_cell(rs_span_of(own));
  if (!*name)
    return g_strdup_printf(_("Column %u"), (guint)column + 1);
  for (int other = 0; other < (int)source->n_columns; other++)
    if (other != column && g_str_equal(source->names[other], own))
      return g_strdup_printf(_("%s (column %d)"), name, column + 1);
  return g_steal_pointer(&name);
}

typedef struct {
  const RsSource *source;
  const RsSpan *cells;
  guint n_cells;
} Row;

static char *quote(const Row *row, int column) {
  gboolean is_there = column != RS_NO_COLUMN && (guint)column < row->n_cells;
  return is_there ? rs_quote_cell(row->cells[column]) : g_strdup("");
}

/* A date and its time. */
static char *quote_moment(const Row *row, RsRole role) {
  g_autofree char *date = quote(row, row->source->roles[role]);
  g_autofree char *time = quote(row, row->source->roles[role + 1]);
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
  case RS_REASON_NOT_ON_CALENDAR:
    if (role == RS_ROLE_START_TIME || role == RS_ROLE_END_TIME)
      return g_strdup_printf(_("“%s” in “%s” is no time of day."), cell, name);
    return g_strdup_printf(_("“%s” in “%s” is not on the calendar."), cell, name);
  case RS_REASON_NO_MEETING:
    return g_strdup_printf(_("None of the days “%s” in “%s” falls between the start and the end."),
                           cell, name);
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

char *rs_source_explain(const RsSource *source, const RsUnchecked *unchecked) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  Row row = {source};
  row.cells = rs_cell_decoder_decode(decoder, source->table, unchecked->row.text, &row.n_cells);
  RsReason reason = rs_reason_get_kind(unchecked->reason);
  int column = rs_reason_get_column(unchecked->reason);
  if (reason == RS_REASON_END_NOT_AFTER_START)
    return explain_order(&row, column);
  if (column == RS_NO_COLUMN)
    return g_strdup(_("It is not yet known which columns have the room, the start and the end."));
  g_autofree char *name = rs_source_name_column(source, column);
  g_autofree char *cell = quote(&row, column);
  if (reason == RS_REASON_TOO_FEW_CELLS)
    return explain_short_row(&row, name);
  if (!*cell && reason == RS_REASON_NO_ROOM)
    return g_strdup_printf(_("There is no room: “%s” is empty."), name);
  if (!*cell)
    return g_strdup_printf(_("“%s” is empty."), name);
  return explain_cell(reason, rs_source_get_role(source, column), cell, name);
}

static void describe_columns(const RsSource *source, GString *text) {
  if (source->is_one_room)
    g_string_append(text, _("All rows are one room"));
  for (RsRole role = 0; role < RS_N_ROLES; role++) {
    guint count = role == RS_ROLE_STATUS ? source->n_statuses : (guint)rs_source_has(source, role);
    for (guint i = 0; i < count; i++) {
      g_autofree char *name = rs_source_name_column(
          source, role == RS_ROLE_STATUS ? source->statuses[i] : source->roles[role]);
      g_string_append(text, text->len ? ", " : "");
      /* Translators: a role such as "Start time", and the name of the column that has it. */
      g_string_append_printf(text, _("%s: “%s”"), rs_role_get_title(role), name);
    }
  }
  g_string_append(text, text->len ? ". " : "");
}

static const char *describe_order(const RsSource *source) {
  if (source->date_order == RS_DATE_ORDER_DMY)
    return _("Dates have the day first.");
  if (source->date_order == RS_DATE_ORDER_MDY)
    return _("Dates have the month first.");
  if (source->head_evidence.signs)
    return _("The order of day and month is not yet known.");
  const char *date = rs_source_has(source, RS_ROLE_START)
                         ? source->columns[source->roles[RS_ROLE_START]].example
                         : "";
  date += strspn(date, " ");
  gsize n_digits = strspn(date, "0123456789");
  if (n_digits == 4 || n_digits == 8)
    return _("Dates have the year first.");
  if (n_digits && n_digits <= 2 && date[n_digits] == '.')
    return _("Dates have the day first.");
  return _("Dates leave no doubt about day and month.");
}

char *rs_source_describe(const RsSource *source) {
  GString *text = g_string_new(NULL);
  describe_columns(source, text);
  g_string_append_printf(text, "%s ", describe_order(source));
  if (source->zone) {
    g_string_append_printf(text, _("Time zone: %s."), rs_source_get_option(source, "zone"));
    g_string_append_c(text, ' ');
  }
  const char *sheet = rs_table_get_sheet(source->table);
  if (sheet)
    g_string_append_printf(text, _("Sheet: “%s”."), sheet);
  else
    g_string_append_printf(text, _("Character set: %s."), rs_table_get_charset(source->table));
  return g_string_free(text, FALSE);
}
