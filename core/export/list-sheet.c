#include "export/list-sheet.h"

#include "table/writing/xlsx/table-writer.h"

static gboolean add_line(RsTableWriter *table, const RsListing *list, const RsListingLine *line,
                         RsJoiner *joiner, GError **error) {
  guint n_cells = 0;
  const RsSpan *cells = rs_joiner_read(joiner, &line->row, NULL, &n_cells);
  if (!rs_table_writer_add_row(table, list->n_columns + n_cells, line->band, error))
    return FALSE;
  for (guint i = 0; i < list->n_columns; i++) {
    if (list->columns[i].type == RS_CELL_TEXT)
      rs_table_writer_put(table, line->cells[i].text, NULL);
    else if (list->columns[i].type == RS_CELL_COUNT)
      rs_table_writer_put_count(table, line->cells[i].count);
    else
      rs_table_writer_put_moment(table, &line->cells[i].moment);
  }
  for (guint i = 0; i < n_cells; i++)
    rs_table_writer_put(table, cells[i], NULL);
  return TRUE;
}

gboolean rs_workbook_add_list(RsWorkbookWriter *workbook, const RsListing *list, guint max_rows,
                              RsProgress *progress, GError **error) {
  guint n_joined = 0;
  const RsSpan *joined = rs_join_get_names(list->join, &n_joined);
  g_autofree RsSpan *names = g_new(RsSpan, list->n_columns + n_joined);
  for (guint i = 0; i < list->n_columns + n_joined; i++)
    names[i] =
        i < list->n_columns ? rs_span_of(list->columns[i].name) : joined[i - list->n_columns];
  const RsTableLayout layout = {list->title, names, list->n_columns + n_joined, RS_ALIGN_LEFT,
                                max_rows};
  g_autoptr(RsTableWriter) table = rs_table_writer_new(workbook, &layout, progress, error);
  g_autoptr(RsJoiner) joiner = rs_joiner_new(list->join);
  gboolean added = table != NULL;
  gpointer cursor = list->open(list);
  for (guint64 i = 0; added && i < list->n_lines; i++) {
    RsListingLine line;
    added = list->read(cursor, i, &line, error) && add_line(table, list, &line, joiner, error);
    rs_progress_advance(progress, 1, 1);
  }
  list->close(cursor);
  return added;
}
