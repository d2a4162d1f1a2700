#include "table/writing/xlsx/sorted.h"

#include "export/workbook/table.h"
#include "sort/unique.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const RsSortedRows *rows;
  RsJoiner *joiner;
  RsWorkbookTable *table; /* NULL during the survey */
} Pass;

static gboolean visit_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const Pass *pass = data;
  for (const RsRecord *record = slice->records; record < slice->records + slice->n_records;
       record++) {
    RsSheetLine line = {0};
    guint n_cells = 0;
    if (!pass->rows->get_row(record, &line.row))
      continue;
    const RsSpan *cells = rs_joiner_read(pass->joiner, &line.row, record, &n_cells);
    if (!pass->table)
      rs_column_types_survey(pass->rows->types, line.row.file, cells);
    else if (!rs_workbook_table_add(pass->table, &line, cells, n_cells, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean visit_rows(const RsSortedRows *rows, RsWorkbookTable *table, RsProgress *progress,
                           GError **error) {
  g_autoptr(RsJoiner) joiner = rs_joiner_new(rows->join);
  const RsSliceStage stage = {visit_slice, &(Pass){rows, joiner, table}, TRUE};
  guint64 n_kept = 0;
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, rs_sorter_get_stats(rows->sorter).records);
  return rows->unique ? rs_merge_unique(rows->sorter, &stage, 1, NULL, &n_kept, progress, error)
                      : rs_sorter_merge(rows->sorter, &stage, 1, progress, error);
}

static gboolean add_table(RsWorkbook *workbook, const RsSortedRows *rows, RsProgress *progress,
                          GError **error) {
  const RsSheet sheet = {_("Sorted"), .join = rows->join};
  g_autoptr(RsWorkbookTable) table =
      rs_workbook_table_new(workbook, &sheet, rows->types, RS_WORKBOOK_MAX_ROWS, progress, error);
  return table && visit_rows(rows, table, progress, error);
}

gboolean rs_sorted_workbook_write(const RsSortedRows *rows, RsScratch *scratch, RsOutput *output,
                                  RsProgress *progress, GError **error) {
  g_autoptr(RsWorkbook) workbook = rs_workbook_new(scratch, error);
  if (!workbook || !visit_rows(rows, NULL, progress, error))
    return FALSE;
  rs_column_types_settle(rows->types);
  return add_table(workbook, rows, progress, error) &&
         rs_workbook_save(workbook, output, progress, error);
}
