/* The first rows of a table, and what they suggest of the rest. */
#include "table/cells.h"
#include "table/rows.h"
#include "table/table-private.h"

#define BYTES_PER_CELL 40

static void clear_row(gpointer data) {
  RsHeadRow *row = data;
  g_free((char *)row->text.data);
  g_strfreev(row->cells);
}

GArray *rs_head_rows_new(void) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(RsHeadRow));
  g_array_set_clear_func(rows, clear_row);
  return rows;
}

gsize rs_head_row_weigh(RsSpan text, guint n_cells) {
  return 2 * text.length + (gsize)n_cells * BYTES_PER_CELL;
}

gsize rs_head_rows_add(GArray *rows, const RsTable *table, RsCellDecoder *decoder, guint64 number,
                       RsSpan text) {
  char *copy = g_malloc0(text.length + RS_PADDING);
  rs_put_span(copy, text);
  RsHeadRow row = {number, {copy, text.length}};
  const RsSpan *cells = rs_cell_decoder_decode(decoder, table, row.text, &row.n_cells);
  row.cells = g_new0(char *, row.n_cells + 1);
  for (guint i = 0; i < row.n_cells; i++)
    row.cells[i] = rs_span_dup(cells[i]);
  g_array_append_val(rows, row);
  return rs_head_row_weigh(text, row.n_cells);
}

static const char *get_line_end(RsSpan row) {
  const char *last = row.data + row.length - 1;
  if (*last == '\r')
    return "\r";
  return *last == '\n' && row.length > 1 && last[-1] == '\r' ? "\r\n" : "\n";
}

static gboolean is_full(const RsHead *head, gsize max_memory) {
  return head->rows->len == RS_HEAD_ROWS || (head->memory > max_memory && head->rows->len > 1);
}

gboolean rs_head_read(RsHead *head, RsTable *table, gsize max_memory, RsProgress *progress,
                      GError **error) {
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, 1);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(RS_MAX_ROW_BYTES + 2, RS_HEAD_ROWS);
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  head->rows = rs_head_rows_new();

  guint64 n_bytes = rs_table_get_preamble(table).length, n_rows = 0;
  do {
    if (!rs_row_reader_read(reader, batch, progress, error))
      return FALSE;
    if (!n_rows && batch->n_rows)
      head->line_end = get_line_end(rs_row_batch_get(batch, 0));
    for (guint i = 0; i < batch->n_rows && !is_full(head, max_memory); i++) {
      RsSpan row = rs_row_batch_get(batch, i);
      if (!rs_row_is_empty(row, rs_table_get_separator(table)))
        head->memory += rs_head_rows_add(head->rows, table, decoder, batch->first_number + i, row);
    }
    n_bytes += batch->ends[batch->n_rows];
    n_rows += batch->n_rows;
  } while (!batch->last && !is_full(head, max_memory));

  head->is_whole = !is_full(head, max_memory);
  double fraction = MAX(rs_row_reader_get_fraction(reader), 1e-12);
  head->estimated_bytes = (guint64)((double)n_bytes / fraction + 0.5);
  head->estimated_rows = (guint64)((double)n_rows / fraction + 0.5);
  return TRUE;
}

void rs_head_clear(RsHead *head) {
  g_clear_pointer(&head->rows, g_array_unref);
}
