#include "export/copy/workbook.h"

#include "table/cells.h"
#include "table/derived.h"
#include "table/filled.h"
#include "table/rows.h"
#include "table/writing/xlsx/values-sheet.h"
#include "table/writing/xlsx/workbook-copy.h"

#define BATCH_ROWS 4096

typedef struct {
  const RsSource *source;
  RsEditReader *edits;
  RsCellDecoder *before, *after;
  GArray *cells;    /* of RsCellPatch */
  RsRowEdit edit;   /* is read ahead */
  gboolean is_used; /* so the next must be read */
  guint64 last_row; /* that is filled, if rows are added */

  /* Cells that were filled down are written out, since the row above them may change. */
  guint64 next_filled; /* G_MAXUINT64 if there is none */
  RsRowReader *rows;
  RsRowBatch *batch;
} Sheet;

static void clear_sheet(Sheet *sheet) {
  rs_edit_reader_free(sheet->edits);
  rs_cell_decoder_free(sheet->before);
  rs_cell_decoder_free(sheet->after);
  g_array_unref(sheet->cells);
  rs_row_reader_free(sheet->rows);
  rs_row_batch_free(sheet->batch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, clear_sheet)

/* Of a removed row only the start must go even if it is a formula: what still had a room and a time
 * after recalculation would be a booking. */
static RsPatchKind classify(const RsSource *source, RsRowPatchKind change, guint column) {
  for (RsRole role = 0; role <= RS_ROLE_ALL_DAY; role++)
    if (rs_source_get_column(source, role) == (int)column &&
        (change != RS_ROW_PATCH_REMOVE || role == RS_ROLE_START))
      return role < RS_N_PLACE_ROLES ? RS_PATCH_NAME : RS_PATCH_TIME;
  return RS_PATCH_OTHER;
}

static const RsSpan *decode(const Sheet *sheet, RsCellDecoder *decoder, RsSpan row,
                            guint *n_cells) {
  return row.length
             ? rs_cell_decoder_decode(decoder, rs_source_get_table(sheet->source), row, n_cells)
             : NULL;
}

static gboolean give_filled_cell(Sheet *sheet, RsRowPatch *patch, GError **error) {
  RsTable *table = rs_source_get_table(sheet->source);
  const guint64 number = sheet->next_filled;
  const guint column = (guint)rs_table_get_filled_column(table);
  if (!sheet->rows) {
    sheet->rows = rs_row_reader_new(table, number);
    sheet->batch = rs_row_batch_new(2 * RS_MAX_ROW_BYTES, BATCH_ROWS);
  }
  RsRowBatch *batch = sheet->batch;
  while (number >= batch->first_number + batch->n_rows) {
    if (!rs_row_reader_read(sheet->rows, batch, NULL, error))
      return FALSE;
    if (!batch->n_rows)
      return rs_copy_fail_as_changed(table, error);
  }
  guint n_cells = 0;
  const RsSpan *cells =
      decode(sheet, sheet->after, rs_row_batch_get(batch, (guint)(number - batch->first_number)),
             &n_cells);
  g_array_set_size(sheet->cells, 0);
  if (cells && column < n_cells) {
    const RsCellPatch cell = {column, cells[column], .kind = RS_PATCH_OTHER};
    g_array_append_val(sheet->cells, cell);
  }
  *patch =
      (RsRowPatch){number, RS_ROW_PATCH_CHANGE, .cells = (const RsCellPatch *)sheet->cells->data,
                   .n_cells = sheet->cells->len};
  sheet->next_filled = rs_table_find_filled_row(table, number);
  return TRUE;
}

static gboolean give_patch(gpointer data, RsRowPatch *patch, GError **error) {
  Sheet *sheet = data;
  const RsRowEdit *edit = &sheet->edit;
  if (sheet->is_used && !rs_edit_reader_next(sheet->edits, &sheet->edit, error))
    return FALSE;
  sheet->is_used = sheet->next_filled == G_MAXUINT64 || edit->number <= sheet->next_filled;
  if (!sheet->is_used)
    return give_filled_cell(sheet, patch, error);
  const RsTable *table = rs_source_get_table(sheet->source);
  int filled = RS_NO_COLUMN;
  if (sheet->next_filled != G_MAXUINT64 && edit->number == sheet->next_filled) {
    filled = edit->after.length ? rs_table_get_filled_column(table) : RS_NO_COLUMN;
    sheet->next_filled = rs_table_find_filled_row(table, edit->number);
  }
  *patch =
      (RsRowPatch){edit->number, edit->after.length ? RS_ROW_PATCH_CHANGE : RS_ROW_PATCH_REMOVE};
  if (edit->number == RS_EDIT_ADDED)
    *patch = (RsRowPatch){++sheet->last_row, RS_ROW_PATCH_ADD};
  guint n_before = 0, n_after = 0;
  const RsSpan *before = decode(sheet, sheet->before, edit->before, &n_before);
  const RsSpan *after = decode(sheet, sheet->after, edit->after, &n_after);
  g_array_set_size(sheet->cells, 0);
  for (guint i = 0; i < MAX(n_before, n_after); i++) {
    RsCellPatch cell = {i, after && i < n_after ? after[i] : (RsSpan){0}};
    if ((int)i != filled &&
        rs_span_equal(before && i < n_before ? before[i] : (RsSpan){0}, cell.value))
      continue;
    cell.kind = classify(sheet->source, patch->kind, i);
    g_array_append_val(sheet->cells, cell);
  }
  patch->cells = (const RsCellPatch *)sheet->cells->data;
  patch->n_cells = sheet->cells->len;
  return TRUE;
}

static gboolean find_last_row(RsTable *table, guint64 *number, RsProgress *progress,
                              GError **error) {
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, 1);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(2 * RS_MAX_ROW_BYTES, BATCH_ROWS);
  while (rs_row_reader_read(reader, batch, progress, error)) {
    if (!batch->n_rows)
      return TRUE;
    *number = batch->first_number + batch->n_rows - 1;
  }
  return FALSE;
}

static gboolean patch_sheet(RsWorkbookCopy *copy, const RsCorrections *corrections, guint file,
                            RsProgress *progress, GError **error) {
  const RsSource *source = rs_result_get_sources(corrections->result)->pdata[file];
  RsTable *table = rs_source_get_table(source);
  g_auto(Sheet) sheet = {source, rs_edit_reader_new(corrections, file, FALSE),
                         rs_cell_decoder_new(), rs_cell_decoder_new(),
                         g_array_new(FALSE, FALSE, sizeof(RsCellPatch))};
  sheet.next_filled =
      rs_table_is_filled_by_merges(table) ? G_MAXUINT64 : rs_table_find_filled_row(table, 0);
  guint64 n_added = 0;
  if (!rs_edit_reader_count_added(sheet.edits, &n_added, error) ||
      (n_added && !find_last_row(table, &sheet.last_row, progress, error)) ||
      !rs_values_sheet_check_rows(sheet.last_row + n_added, error) ||
      !rs_edit_reader_next(sheet.edits, &sheet.edit, error))
    return FALSE;
  const RsSheetPatches patches = {rs_table_get_sheet(table), rs_source_get_first_row(source),
                                  sheet.last_row + n_added, give_patch, &sheet};
  return sheet.edit.number == RS_EDIT_NONE ||
         rs_workbook_copy_patch(copy, rs_table_get_original(table), &patches, error);
}

gboolean rs_copy_workbook(const RsCorrections *corrections, guint first, guint end,
                          RsOutput *output, RsProgress *progress, GError **error) {
  const RsSource *source = rs_result_get_sources(corrections->result)->pdata[first];
  g_autoptr(RsWorkbookCopy) copy = rs_workbook_copy_new(
      rs_table_get_original(rs_source_get_table(source)), output, progress, error);
  for (guint file = first; copy && file < end; file++)
    if (!patch_sheet(copy, corrections, file, progress, error))
      return FALSE;
  return copy && rs_workbook_copy_finish(copy, error);
}
