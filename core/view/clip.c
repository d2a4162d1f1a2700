#include "view/clip.h"

#include "base/error.h"
#include "table/csv-cell.h"

#include <glib/gi18n-lib.h>

#define ROWS_AT_A_TIME 64

static gboolean refuse(GError **error) {
  return rs_fail(error, RS_ERROR_LIMIT, _("That is too much to copy. Use Export instead."));
}

static void add_cell(GString *text, RsSpan cell, gboolean last) {
  rs_csv_append_cell(text, cell, '\t', RS_CSV_KEEP_TEXT);
  g_string_append_c(text, last ? '\n' : '\t');
}

static GString *start_with_header(const RsViewReader *reader, gboolean with_reasons) {
  GString *text = g_string_new(NULL);
  if (rs_view_get_file_label(reader, 0))
    add_cell(text, rs_span_of(_("File")), FALSE);
  add_cell(text, rs_span_of(_("Row")), FALSE);
  if (with_reasons)
    add_cell(text, rs_span_of(_("Reason")), FALSE);
  guint n_columns = 0;
  const RsSpan *names = rs_view_get_columns(reader, &n_columns);
  for (guint i = 0; i < n_columns; i++)
    add_cell(text, names[i], i + 1 == n_columns);
  return text;
}

static gboolean add_row(GString *text, const RsViewReader *reader, const RsShownRow *row,
                        GError **error) {
  const char *file = rs_view_get_file_label(reader, row->booking.row.file);
  if (file)
    add_cell(text, rs_span_of(file), FALSE);
  g_string_append_printf(text, "%" G_GUINT64_FORMAT "\t",
                         rs_view_get_row_number(reader, &row->booking.row));
  if (row->reason)
    add_cell(text, rs_span_of(row->reason), FALSE);
  for (guint i = 0; row->cells[i]; i++)
    add_cell(text, rs_span_of(row->cells[i]), !row->cells[i + 1]);
  return text->len <= RS_CLIP_MAX_BYTES || refuse(error);
}

gboolean rs_clip_rows(RsViewReader *reader, RsRowList *list, guint64 first, guint64 count,
                      RsClip *clip, GError **error) {
  if (count > RS_CLIP_MAX_ROWS)
    return refuse(error);
  g_autoptr(GString) text = start_with_header(reader, rs_row_list_get_kind(list) != RS_ROW_CHECKED);
  for (guint64 done = 0; done < count; done += ROWS_AT_A_TIME) {
    guint n_rows = (guint)MIN(count - done, ROWS_AT_A_TIME);
    g_autoptr(GPtrArray) rows = rs_row_list_read(list, reader, first + done, n_rows, error);
    if (!rows)
      return FALSE;
    for (guint i = 0; i < n_rows; i++)
      if (!add_row(text, reader, rows->pdata[i], error))
        return FALSE;
  }
  *clip = (RsClip){g_string_free(g_steal_pointer(&text), FALSE), count};
  return TRUE;
}

gboolean rs_clip_groups(RsViewReader *reader, RsSelection *selection, guint64 first, guint64 count,
                        RsClip *clip, GError **error) {
  /* A group has at least two rows. */
  if (count > RS_CLIP_MAX_ROWS / 2)
    return refuse(error);
  rs_view_reader_set_timetable(reader, rs_selection_get_timetable(selection));
  g_autoptr(RsSelectionReader) shown = rs_selection_reader_new(selection);
  g_autoptr(GString) text = start_with_header(reader, FALSE);
  guint64 n_rows = 0;
  for (guint64 nth = first; nth < first + count; nth++) {
    RsFold fold;
    if (!rs_selection_read_fold(shown, nth, &fold, error))
      return FALSE;
    RsGroup group = rs_view_group(reader, fold.group);
    n_rows += group.n_conflicts;
    if (n_rows > RS_CLIP_MAX_ROWS)
      return refuse(error);
    for (guint64 i = 0; i < group.n_conflicts; i++) {
      g_autoptr(RsShownRow) row = rs_shown_conflict(reader, group.first_conflict + i);
      if (!add_row(text, reader, row, error))
        return FALSE;
    }
  }
  if (!rs_view_reader_check(reader, error))
    return FALSE;
  *clip = (RsClip){g_string_free(g_steal_pointer(&text), FALSE), n_rows};
  return TRUE;
}

gboolean rs_clip_add_line(GString *text, const RsSpan *cells, guint n_cells, guint64 n_rows,
                          GError **error) {
  for (guint i = 0; i < n_cells; i++)
    add_cell(text, cells[i], i + 1 == n_cells);
  return (n_rows <= RS_CLIP_MAX_ROWS && text->len <= RS_CLIP_MAX_BYTES) || refuse(error);
}
