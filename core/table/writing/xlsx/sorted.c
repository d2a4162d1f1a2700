#include "table/writing/xlsx/sorted.h"

#include "sort/unique.h"
#include "table/writing/xlsx/table-writer.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const RsSortedRows *rows;
  RsJoiner *joiner;
  RsTableWriter *table; /* NULL during the survey */
} Pass;

static gboolean add_row(const Pass *pass, guint file, const RsSpan *cells, guint n_cells,
                        GError **error) {
  if (!rs_table_writer_add_row(pass->table, n_cells, 0, error))
    return FALSE;
  for (guint i = 0; i < n_cells; i++) {
    RsValue value;
    gboolean is_value = rs_column_types_read(pass->rows->types, file, i, cells[i], &value);
    rs_table_writer_put(pass->table, cells[i], is_value ? &value : NULL);
  }
  return TRUE;
}

static gboolean visit_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const Pass *pass = data;
  for (const RsRecord *record = slice->records; record < slice->records + slice->n_records;
       record++) {
    RsRow row = {0};
    guint n_cells = 0;
    if (!pass->rows->get_row(record, &row))
      continue;
    const RsSpan *cells = rs_joiner_read(pass->joiner, &row, record, &n_cells);
    if (!pass->table)
      rs_column_types_survey(pass->rows->types, row.file, cells);
    else if (!add_row(pass, row.file, cells, n_cells, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean visit_rows(const RsSortedRows *rows, RsTableWriter *table, RsProgress *progress,
                           GError **error) {
  g_autoptr(RsJoiner) joiner = rs_joiner_new(rows->join);
  const RsSliceStage stage = {visit_slice, &(Pass){rows, joiner, table}, TRUE};
  guint64 n_kept = 0;
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, rs_sorter_get_stats(rows->sorter).records);
  if (rows->merge)
    return rows->merge(rows->data, &stage, progress, error);
  return rows->unique ? rs_merge_unique(rows->sorter, &stage, 1, NULL, &n_kept, progress, error)
                      : rs_sorter_merge(rows->sorter, &stage, 1, progress, error);
}

static gboolean add_table(RsWorkbookWriter *workbook, const RsSortedRows *rows,
                          RsProgress *progress, GError **error) {
  RsTableLayout layout = {_("Sorted"), .value_align = RS_ALIGN_RIGHT, RS_XLSX_MAX_ROWS};
  layout.names = rs_join_get_names(rows->join, &layout.n_names);
  g_autoptr(RsTableWriter) table = rs_table_writer_new(workbook, &layout, progress, error);
  return table && visit_rows(rows, table, progress, error);
}

gboolean rs_sorted_workbook_write(const RsSortedRows *rows, RsScratch *scratch, RsOutput *output,
                                  RsProgress *progress, GError **error) {
  g_autoptr(RsWorkbookWriter) workbook = rs_workbook_writer_new(scratch);
  if (!visit_rows(rows, NULL, progress, error))
    return FALSE;
  rs_column_types_settle(rows->types);
  return add_table(workbook, rows, progress, error) &&
         rs_workbook_writer_save(workbook, output, progress, error);
}
