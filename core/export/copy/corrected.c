/* One worker reads the next batch while the other writes. Runs of untouched rows go out whole. */
#include "export/copy/corrected.h"

#include "base/error.h"
#include "booking/editing/row-editor.h"
#include "table/cells.h"
#include "table/csv-cell.h"
#include "table/rows.h"
#include "table/writing/format.h"
#include "table/writing/xlsx/values-sheet.h"

#include <glib/gi18n-lib.h>

#define N_WORKERS 2
#define BATCH_BYTES (RS_MAX_ROW_BYTES + 4 * RS_KIB)
#define BATCH_ROWS 32768

typedef struct {
  guint file;
  RsTable *table;
  RsOutput *output;
  RsProgress *progress;
  RsRowReader *reader;
  RsRowBatch *batches[N_WORKERS];
  RsRowEditor *editor;
  RsStoreReader *details[RS_N_ROOM_DETAILS];

  RsStoreReader *changes;
  guint64 next_change, n_changes;
  RsDecidedRow change; /* the next; its row is G_MAXUINT64 after the file's last */

  GString *text;
  RsCellDecoder *decoder; /* NULL if rows stay bytes */
  RsValuesSheet *sheet;   /* NULL unless the copy is a workbook */
} Copy;

static void copy_clear(Copy *copy) {
  g_clear_pointer(&copy->sheet, rs_values_sheet_free);
  g_clear_pointer(&copy->decoder, rs_cell_decoder_free);
  g_string_free(copy->text, TRUE);
  rs_store_reader_free(copy->changes);
  rs_row_editor_free(copy->editor);
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++)
    g_clear_pointer(&copy->details[i], rs_store_reader_free);
  for (guint i = 0; i < N_WORKERS; i++)
    rs_row_batch_free(copy->batches[i]);
  rs_row_reader_free(copy->reader);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, copy_clear)

static gboolean fetch_change(Copy *copy, GError **error) {
  const RsDecidedRow *change = &copy->change;
  while (copy->next_change < copy->n_changes) {
    if (!rs_changes_read(copy->changes, copy->next_change++, &copy->change, error))
      return FALSE;
    if (change->booking.row.file == copy->file && change->decision.action != RS_ACTION_ACCEPT)
      return TRUE;
  }
  copy->change.booking.row.number = G_MAXUINT64;
  return TRUE;
}

static gboolean write_bytes(const Copy *copy, RsSpan text, GError **error) {
  if (!rs_table_is_transcoded(copy->table))
    return rs_output_write(copy->output, text.data, text.length, error);
  rs_table_restore_bytes(copy->table, text, g_string_truncate(copy->text, 0));
  return rs_output_write(copy->output, copy->text->str, copy->text->len, error);
}

static gboolean write_row(const Copy *copy, RsSpan row, GError **error) {
  if (!copy->decoder)
    return write_bytes(copy, row, error);
  guint n_cells = 0;
  const RsSpan *cells = rs_cell_decoder_decode(copy->decoder, copy->table, row, &n_cells);
  if (copy->sheet)
    return rs_values_sheet_add_row(copy->sheet, cells, n_cells, error);
  char separator = rs_format_of(rs_output_get_path(copy->output)) == RS_FORMAT_TSV ? '\t' : ',';
  rs_csv_append_cells(g_string_truncate(copy->text, 0), cells, n_cells, separator,
                      RS_CSV_KEEP_TEXT);
  g_string_append(copy->text, "\r\n");
  return rs_output_write(copy->output, copy->text->str, copy->text->len, error);
}

static gboolean write_rows(const Copy *copy, const RsRowBatch *batch, guint first, guint end,
                           GError **error) {
  if (!copy->decoder)
    return write_bytes(
        copy, (RsSpan){batch->text + batch->ends[first], batch->ends[end] - batch->ends[first]},
        error);
  for (guint i = first; i < end; i++)
    if (!write_row(copy, rs_row_batch_get(batch, i), error))
      return FALSE;
  return TRUE;
}

static gboolean fail_changed(const Copy *copy, GError **error) {
  return rs_fail(error, RS_ERROR_INPUT, _("“%s” has changed since it was checked. Check it again."),
                 rs_table_get_name(copy->table));
}

static gboolean write_edited(const Copy *copy, GError **error) {
  const RsDecidedRow *change = &copy->change;
  RsSpan details[RS_N_ROOM_DETAILS] = {0};
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++)
    if (copy->details[i] &&
        !rs_store_read(copy->details[i], change->decision.room, &details[i], error))
      return FALSE;
  RsSpan row;
  return rs_row_editor_edit(copy->editor, &change->booking,
                            rs_room_name_split(change->room_name, change->room_key), details,
                            change->decision.time, &row, error) &&
         write_row(copy, row, error);
}

/* A row's move and its new time each say all of its new place, so the first is enough. */
static gboolean write_changed(Copy *copy, RsSpan row, GError **error) {
  const RsDecidedRow *change = &copy->change;
  const guint64 number = change->booking.row.number;
  if (!rs_span_equal(row, change->booking.row.text))
    return fail_changed(copy, error);
  if (change->decision.action != RS_ACTION_REMOVE && !write_edited(copy, error))
    return FALSE;
  while (change->booking.row.number == number)
    if (!fetch_change(copy, error))
      return FALSE;
  return TRUE;
}

static RsTake read_batch(gpointer data, guint worker, GError **error) {
  const Copy *copy = data;
  RsRowBatch *batch = copy->batches[worker];
  if (!rs_row_reader_read(copy->reader, batch, copy->progress, error))
    return RS_TAKE_FAILED;
  if (!batch->n_rows)
    return RS_TAKE_NOTHING;
  return batch->last ? RS_TAKE_LAST : RS_TAKE_ITEM;
}

static gboolean write_batch(gpointer data, guint worker, GError **error) {
  Copy *copy = data;
  const RsRowBatch *batch = copy->batches[worker];
  guint first = 0;
  for (guint64 index;
       (index = copy->change.booking.row.number - batch->first_number) < batch->n_rows;
       first = (guint)index + 1)
    if (!write_rows(copy, batch, first, (guint)index, error) ||
        !write_changed(copy, rs_row_batch_get(batch, (guint)index), error))
      return FALSE;
  rs_progress_advance(copy->progress, batch->n_rows, batch->ends[batch->n_rows]);
  return write_rows(copy, batch, first, batch->n_rows, error);
}

/* At least so many, which spares writing a million rows before a refusal. */
static guint64 count_rows_kept(const Copy *copy, RsResult *result) {
  guint64 rows = rs_result_get_sources(result)->len == 1 ? rs_result_get_counts(result).rows : 0;
  return rows - MIN(rows, copy->n_changes);
}

static gboolean begin(Copy *copy, RsResult *result, GError **error) {
  gboolean to_workbook = rs_format_of(rs_output_get_path(copy->output)) == RS_FORMAT_WORKBOOK;
  if (!to_workbook && !rs_table_get_sheets(copy->table))
    return write_bytes(copy, rs_table_get_preamble(copy->table), error);
  copy->decoder = rs_cell_decoder_new();
  if (!to_workbook)
    return rs_output_write(copy->output, RS_UTF8_MARK, strlen(RS_UTF8_MARK), error);
  if (!rs_values_sheet_check_rows(count_rows_kept(copy, result), error))
    return FALSE;
  copy->sheet = rs_values_sheet_new(rs_result_get_scratch(result));
  return TRUE;
}

gboolean rs_corrected_copy(RsResult *result, guint file, RsStore *changes, RsStore *const *details,
                           RsOutput *output, RsProgress *progress, GError **error) {
  RsTable *table = rs_source_get_table(rs_result_get_sources(result)->pdata[file]);
  g_auto(Copy) copy = {
      file,
      table,
      output,
      progress,
      rs_row_reader_new(table, 1),
      .editor = rs_row_editor_new(rs_result_get_sources(result), rs_result_get_rules(result)),
      .changes = rs_store_reader_new(changes),
      .n_changes = rs_store_get_count(changes),
      .text = g_string_new(NULL)};
  for (guint i = 0; i < N_WORKERS; i++)
    copy.batches[i] = rs_row_batch_new(BATCH_BYTES, BATCH_ROWS);
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++)
    copy.details[i] = details[i] ? rs_store_reader_new(details[i]) : NULL;
  guint workers = MIN(N_WORKERS, rs_sorter_get_plan(rs_result_get_sorter(result))->threads);
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, rs_table_estimate_bytes(table));
  return begin(&copy, result, error) && fetch_change(&copy, error) &&
         rs_pipeline_run(workers, read_batch, &copy, &(RsStage){write_batch, &copy, TRUE}, 1,
                         progress, error) &&
         (copy.change.booking.row.number == G_MAXUINT64 || fail_changed(&copy, error)) &&
         (!copy.sheet || rs_values_sheet_save(copy.sheet, output, progress, error));
}
