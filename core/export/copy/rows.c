/* One worker reads the next batch while the other writes. Runs of untouched rows go out whole. */
#include "export/copy/rows.h"

#include "base/error.h"
#include "table/cells.h"
#include "table/csv-cell.h"
#include "table/derived.h"
#include "table/rows.h"
#include "table/writing/format.h"
#include "table/writing/xlsx/values-sheet.h"

#define N_WORKERS 2
#define BATCH_BYTES (RS_MAX_ROW_BYTES + 4 * RS_KIB)
#define BATCH_ROWS 32768

typedef struct {
  RsTable *table;
  RsOutput *output;
  RsProgress *progress;
  RsRowReader *reader;
  RsRowBatch *batches[N_WORKERS];
  RsEditReader *edits;
  RsRowEdit edit;          /* the next */
  gboolean lacks_line_end; /* after the last row written */

  GString *text;
  RsCellDecoder *decoder; /* NULL if rows stay bytes */
  RsValuesSheet *sheet;   /* NULL unless the copy is a workbook */
  guint64 first_shifted;  /* the first row that may have another number in the copy, or 0 */
} Copy;

static void copy_clear(Copy *copy) {
  g_clear_pointer(&copy->decoder, rs_cell_decoder_free);
  g_string_free(copy->text, TRUE);
  g_clear_pointer(&copy->edits, rs_edit_reader_free);
  for (guint i = 0; i < N_WORKERS; i++)
    g_clear_pointer(&copy->batches[i], rs_row_batch_free);
  g_clear_pointer(&copy->reader, rs_row_reader_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, copy_clear)

static gboolean write_bytes(Copy *copy, RsSpan text, GError **error) {
  if (text.length)
    copy->lacks_line_end = rs_row_without_line_end(text).length == text.length;
  if (!rs_table_is_transcoded(copy->table))
    return rs_output_write(copy->output, text.data, text.length, error);
  rs_table_restore_bytes(copy->table, text, g_string_truncate(copy->text, 0));
  return rs_output_write(copy->output, copy->text->str, copy->text->len, error);
}

static gboolean write_row(Copy *copy, RsSpan row, GError **error) {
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

static gboolean write_rows(Copy *copy, const RsRowBatch *batch, guint first, guint end,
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

static gboolean write_edit(Copy *copy, GError **error) {
  const RsRowEdit edit = copy->edit;
  if ((edit.after.length && !write_row(copy, edit.after, error)) ||
      !rs_edit_reader_next(copy->edits, &copy->edit, error))
    return FALSE;
  if (!copy->first_shifted && (!edit.after.length || copy->edit.number == RS_EDIT_INSERTED))
    copy->first_shifted = edit.number;
  return TRUE;
}

/* All that are next, and have that in place of a number. */
static gboolean write_new(Copy *copy, guint64 number, GError **error) {
  RsSpan line_end = rs_span_of(rs_table_get_line_end(copy->table));
  while (copy->edit.number == number)
    if ((copy->lacks_line_end && !write_bytes(copy, line_end, error)) || !write_edit(copy, error) ||
        !rs_progress_check(copy->progress, error))
      return FALSE;
  return TRUE;
}

static gboolean write_changed(Copy *copy, RsSpan row, GError **error) {
  return rs_span_equal(row, copy->edit.before)
             ? write_edit(copy, error) && write_new(copy, RS_EDIT_INSERTED, error)
             : rs_copy_fail_as_changed(copy->table, error);
}

static gboolean write_added(Copy *copy, GError **error) {
  return write_new(copy, RS_EDIT_ADDED, error) &&
         (copy->edit.number == RS_EDIT_NONE || rs_copy_fail_as_changed(copy->table, error));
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
  for (guint64 index; (index = copy->edit.number - batch->first_number) < batch->n_rows;
       first = (guint)index + 1)
    if (!write_rows(copy, batch, first, (guint)index, error) ||
        !write_changed(copy, rs_row_batch_get(batch, (guint)index), error))
      return FALSE;
  rs_progress_advance(copy->progress, batch->n_rows, batch->ends[batch->n_rows]);
  return write_rows(copy, batch, first, batch->n_rows, error);
}

/* At least so many, which spares writing a million rows before a refusal. */
static guint64 count_rows_kept(const RsCorrections *corrections) {
  RsResult *result = corrections->result;
  guint64 rows = rs_result_get_sources(result)->len == 1 ? rs_result_get_counts(result).rows : 0;
  return rows - MIN(rows, rs_store_get_count(corrections->changes));
}

static gboolean begin(Copy *copy, const RsCorrections *corrections, GError **error) {
  gboolean to_workbook = rs_format_of(rs_output_get_path(copy->output)) == RS_FORMAT_WORKBOOK;
  if (!to_workbook && !rs_table_get_sheet(copy->table)) {
    gboolean is_written = write_bytes(copy, rs_table_get_preamble(copy->table), error);
    copy->lacks_line_end = FALSE;
    return is_written;
  }
  copy->decoder = rs_cell_decoder_new();
  if (!to_workbook)
    return rs_output_write(copy->output, RS_UTF8_MARK, strlen(RS_UTF8_MARK), error);
  if (!rs_values_sheet_check_rows(count_rows_kept(corrections), error))
    return FALSE;
  copy->sheet = rs_values_sheet_new(rs_result_get_scratch(corrections->result));
  return TRUE;
}

static gboolean write_table(Copy *copy, const RsCorrections *corrections, GError **error) {
  copy->reader = rs_row_reader_new(copy->table, 1);
  for (guint i = 0; i < N_WORKERS; i++)
    copy->batches[i] = rs_row_batch_new(BATCH_BYTES, BATCH_ROWS);
  const RsPlan *plan = rs_sorter_get_plan(rs_result_get_sorter(corrections->result));
  rs_progress_begin(copy->progress, RS_PHASE_WRITE, 0, rs_table_estimate_bytes(copy->table));
  return rs_pipeline_run(MIN(N_WORKERS, plan->threads), read_batch, copy,
                         &(RsStage){write_batch, copy, TRUE}, 1, copy->progress, error) &&
         write_added(copy, error);
}

/* Cells that were filled down are written out, since the row above them may change. */
static RsTable *get_table(const RsCorrections *corrections, guint file) {
  RsTable *table = rs_source_get_table(rs_result_get_sources(corrections->result)->pdata[file]);
  return rs_table_is_derived(table) ? rs_table_get_original(table) : table;
}

gboolean rs_copy_rows(const RsCorrections *corrections, guint file, RsOutput *output,
                      RsProgress *progress, GError **error) {
  g_auto(Copy) copy = {get_table(corrections, file), output, progress,
                       .edits = rs_edit_reader_new(corrections, file, TRUE),
                       .text = g_string_new(NULL)};
  gboolean is_begun = begin(&copy, corrections, error);
  g_autoptr(RsValuesSheet) sheet = copy.sheet;
  return is_begun && rs_edit_reader_next(copy.edits, &copy.edit, error) &&
         write_table(&copy, corrections, error) &&
         (!sheet || rs_values_sheet_save(sheet, output, progress, error));
}

static gboolean keep_merge(gpointer data, const RsMerge *merge, GError **error) {
  const Copy *copy = data;
  if (!copy->first_shifted || merge->last_row < copy->first_shifted)
    rs_values_sheet_merge(copy->sheet, merge);
  return TRUE;
}

/* `file` is the sheet's source, or G_MAXUINT if it was not checked. */
static gboolean copy_sheet(const RsCorrections *corrections, guint file, RsTable *table,
                           RsValuesSheet *values, RsProgress *progress, GError **error) {
  g_auto(Copy) copy = {table,
                       .progress = progress,
                       .edits =
                           file == G_MAXUINT ? NULL : rs_edit_reader_new(corrections, file, TRUE),
                       .edit.number = RS_EDIT_NONE,
                       .text = g_string_new(NULL),
                       rs_cell_decoder_new(),
                       values};
  return (!copy.edits || rs_edit_reader_next(copy.edits, &copy.edit, error)) &&
         write_table(&copy, corrections, error) &&
         rs_table_list_merges(table, keep_merge, &copy, progress, error);
}

gboolean rs_copy_values(const RsCorrections *corrections, guint first, guint end, RsOutput *output,
                        RsProgress *progress, GError **error) {
  RsTable *any = get_table(corrections, first);
  g_autoptr(RsValuesSheet) values = rs_values_sheet_new(rs_result_get_scratch(corrections->result));
  for (const char *const *name = rs_table_get_sheets(any); *name; name++) {
    guint file = first;
    while (file < end && !g_str_equal(rs_table_get_sheet(get_table(corrections, file)), *name))
      file++;
    GError *failure = NULL;
    g_autoptr(RsTable) table = file < end ? rs_table_ref(get_table(corrections, file))
                                          : rs_table_open_sheet(any, *name, progress, &failure);
    rs_values_sheet_start(values, *name, !g_strv_contains(rs_table_get_visible_sheets(any), *name));
    if (!rs_error_pass_on(&failure, error) ||
        (table &&
         !copy_sheet(corrections, file < end ? file : G_MAXUINT, table, values, progress, error)))
      return FALSE;
  }
  return rs_values_sheet_save(values, output, progress, error);
}
