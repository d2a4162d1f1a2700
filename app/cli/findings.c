#include "findings.h"

#include "base/words.h"
#include "booking/when.h"
#include "table/cells.h"
#include "terminal.h"
#include "view/line.h"

#include <glib/gi18n.h>

#define MAX_CELL_CHARACTERS 60

static char *name_row(RsResult *result, const RsRow *row) {
  GPtrArray *sources = rs_result_get_sources(result);
  if (sources->len == 1)
    return rs_line_of_row_number(row->number);
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row->number);
  /* Translators: a file's name, then a row number. */
  return g_strdup_printf(_("%s, row %s"),
                         rs_table_get_name(rs_source_get_table(sources->pdata[row->file])), number);
}

static char *name_guest(RsResult *result, const RsRow *row) {
  const RsSource *source = rs_result_get_sources(result)->pdata[row->file];
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_cells = 0;
  const RsSpan *cells =
      rs_cell_decoder_decode(decoder, rs_source_get_table(source), row->text, &n_cells);
  int column = rs_source_get_column(source, RS_ROLE_GUEST);
  return rs_line_of(column != RS_NO_COLUMN && (guint)column < n_cells ? cells[column] : (RsSpan){0},
                    MAX_CELL_CHARACTERS);
}

gboolean rs_findings_print_conflicts(FILE *stream, RsResult *result, GError **error) {
  guint64 count = rs_result_get_counts(result).bookings_in_conflict;
  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  for (guint64 i = 0, groups = 0; i < MIN(count, RS_RESULT_SAMPLE); i++) {
    RsConflict conflict;
    if (!rs_result_read_conflict(reader, i, &conflict, error))
      return FALSE;
    if (conflict.group == groups) {
      g_autofree char *room = rs_line_of(conflict.booking.room, MAX_CELL_CHARACTERS);
      rs_terminal_say(stream, "\n%" G_GUINT64_FORMAT ". %s", ++groups, room);
    }
    g_autofree char *row = name_row(result, &conflict.booking.row);
    g_autofree char *when = rs_when_span(&conflict.booking);
    g_autofree char *guest = name_guest(result, &conflict.booking.row);
    rs_terminal_say(stream, "   %s: %s%s%s", row, when, *guest ? "  " : "", guest);
  }
  if (count > RS_RESULT_SAMPLE) {
    guint64 rest = count - RS_RESULT_SAMPLE;
    g_autofree char *more =
        rs_words_counted(ngettext("… and %s more booking; --conflicts FILE lists them all.",
                                  "… and %s more bookings; --conflicts FILE lists them all.", rest),
                         rest);
    rs_terminal_say(stream, "\n%s", more);
  }
  return TRUE;
}

gboolean rs_findings_print_problems(FILE *stream, RsResult *result, GError **error) {
  guint64 count = rs_result_get_counts(result).problems;
  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  if (count)
    rs_terminal_say(stream, "\n%s", _("Not checked:"));
  for (guint64 i = 0; i < MIN(count, RS_RESULT_SAMPLE); i++) {
    RsUnchecked problem;
    if (!rs_result_read_unchecked(reader, RS_ROW_PROBLEM, i, &problem, error))
      return FALSE;
    g_autofree char *row = name_row(result, &problem.row);
    g_autofree char *reason =
        rs_source_explain(rs_result_get_sources(result)->pdata[problem.row.file], &problem);
    rs_terminal_say(stream, "   %s: %s", row, reason);
  }
  if (count > RS_RESULT_SAMPLE) {
    guint64 rest = count - RS_RESULT_SAMPLE;
    g_autofree char *more =
        rs_words_counted(ngettext("… and %s more row; --problems FILE lists them all.",
                                  "… and %s more rows; --problems FILE lists them all.", rest),
                         rest);
    rs_terminal_say(stream, "\n%s", more);
  }
  return TRUE;
}
