#include "order/save.h"

#include "export/export.h"
#include "export/workbook/table.h"
#include "order/record.h"
#include "order/unique.h"

#include <glib/gi18n-lib.h>

typedef struct {
  RsSheet sheet;
  const RsOrdered *ordered;
} Sheet;

gboolean rs_ordered_merge(const RsOrdered *ordered, RsOutput *output, RsStore *kept,
                          guint64 *n_written, RsProgress *progress, GError **error) {
  RsSorter *sorter = ordered->sorter;
  RsSliceStage stages[RS_SORTED_FILE_MAX_STAGES];
  guint n_stages = 0;
  g_autoptr(RsSortedFile) file = NULL;
  if (output) {
    file = rs_sorted_file_new_for_join(rs_tables_join_anew(ordered->layout->tables),
                                       rs_order_record_get_row, rs_sorter_get_plan(sorter), output,
                                       error);
    if (!file)
      return FALSE;
    n_stages = rs_sorted_file_get_stages(file, stages);
  }
  *n_written = ordered->counts.rows;
  return ordered->unique
             ? rs_merge_unique(sorter, stages, n_stages, kept, n_written, progress, error)
             : rs_sorter_merge(sorter, stages, n_stages, progress, error);
}

static gpointer open_cursor(const RsSheet *sheet) {
  return rs_ordered_reader_new(((const Sheet *)sheet)->ordered);
}

static gboolean read_line(gpointer cursor, guint64 index, RsSheetLine *line, GError **error) {
  line->band = 0;
  return rs_ordered_read(cursor, index, &line->row, error);
}

static void close_cursor(gpointer cursor) {
  rs_ordered_reader_free(cursor);
}

gboolean rs_ordered_write_workbook(const RsOrdered *ordered, RsOutput *output, RsProgress *progress,
                                   GError **error) {
  const Sheet rows = {{_("Sorted"), .join = ordered->layout->tables->join,
                       .n_lines = ordered->counts.written, .open = open_cursor, .read = read_line,
                       .close = close_cursor},
                      ordered};
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, rows.sheet.n_lines);
  g_autoptr(RsWorkbook) workbook = rs_workbook_new(ordered->scratch, error);
  return workbook &&
         rs_workbook_add_list(workbook, &rows.sheet, RS_WORKBOOK_MAX_ROWS, progress, error) &&
         rs_workbook_save(workbook, output, progress, error);
}

static gboolean write_rows(const RsOrdered *ordered, RsOutput *output, RsProgress *progress,
                           GError **error) {
  if (!rs_sorted_file_takes(rs_output_get_path(output)))
    return rs_ordered_write_workbook(ordered, output, progress, error);
  guint64 n_written = 0;
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, ordered->counts.rows);
  return rs_ordered_merge(ordered, output, NULL, &n_written, progress, error);
}

gboolean rs_ordered_save(const RsOrdered *ordered, const char *path, RsProgress *progress,
                         GError **error) {
  if (!rs_tables_check_output(ordered->layout->tables, path, error))
    return FALSE;
  g_autoptr(RsOutput) output = rs_output_open(path, error);
  return output && write_rows(ordered, output, progress, error) &&
         rs_export_commit(output, progress, error);
}
