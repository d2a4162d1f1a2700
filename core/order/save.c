#include "order/save.h"

#include "order/record.h"
#include "order/style.h"
#include "sort/unique.h"
#include "table/writing/xlsx/sorted.h"

gboolean rs_ordered_merge(const RsOrdered *ordered, RsOutput *output, RsStore *kept,
                          guint64 *n_written, RsProgress *progress, GError **error) {
  RsSorter *sorter = ordered->sorter;
  RsSliceStage stages[RS_SORTED_FILE_MAX_STAGES];
  guint n_stages = 0;
  g_autoptr(RsSortedFile) file = NULL;
  if (output) {
    file = rs_sorted_file_new(rs_tables_join_anew(ordered->layout->tables), rs_order_record_get_row,
                              rs_sorter_get_plan(sorter), output, error);
    if (!file)
      return FALSE;
    n_stages = rs_sorted_file_get_stages(file, stages);
  }
  *n_written = ordered->counts.rows;
  return ordered->layout->unique
             ? rs_merge_unique(sorter, stages, n_stages, kept, n_written, progress, error)
             : rs_sorter_merge(sorter, stages, n_stages, progress, error);
}

static gboolean is_declared_text(RsKeyType type) {
  return type != RS_KEY_INFERRED && type != RS_KEY_NUMBER && type != RS_KEY_DATE;
}

gboolean rs_ordered_write_workbook(const RsOrdered *ordered, RsOutput *output, RsProgress *progress,
                                   GError **error) {
  const RsLayout *layout = ordered->layout;
  const RsTables *tables = layout->tables;
  g_autoptr(RsColumnTypes) types = rs_column_types_new(tables->join);
  for (const RsOrderFile *file = tables->files; file < tables->files + tables->n_files; file++)
    rs_column_types_add_file(types, rs_style_get_given_mark(file), rs_style_get_given_order(file));
  for (guint i = 0; i < layout->n_keys; i++)
    if (is_declared_text(layout->keys[i].type))
      rs_column_types_keep_text(types, (int)layout->keys[i].column);
  for (guint i = 0; tables->schema && i < tables->schema->n_fields; i++)
    if (is_declared_text(tables->schema->fields[i].type))
      rs_column_types_keep_text(types, (int)i);
  const RsSortedRows rows = {ordered->sorter, rs_order_record_get_row, ordered->layout->unique,
                             tables->join, types};
  return rs_sorted_workbook_write(&rows, ordered->scratch, output, progress, error);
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
  g_autoptr(RsOutput) output = rs_tables_open_output(ordered->layout->tables, path, error);
  return output && write_rows(ordered, output, progress, error) &&
         rs_output_finish(output, progress, error);
}
