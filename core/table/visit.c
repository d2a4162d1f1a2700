#include "table/visit.h"

#include "table/rows.h"

#define BATCH_ROWS 4096

gboolean rs_table_visit(RsTable *table, guint64 first_number, RsVisitFunc func, gpointer data,
                        RsProgress *progress, GError **error) {
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, first_number);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(RS_MAX_ROW_BYTES + 2, BATCH_ROWS);
  rs_progress_begin(progress, RS_PHASE_READ, 0, rs_table_estimate_bytes(table));
  do {
    if (!rs_row_reader_read(reader, batch, progress, error))
      return FALSE;
    for (guint i = 0; i < batch->n_rows; i++)
      if (!func(data, batch->first_number + i, rs_row_batch_get(batch, i)))
        return TRUE;
    rs_progress_advance(progress, batch->n_rows, batch->ends[batch->n_rows]);
  } while (!batch->last);
  return TRUE;
}
