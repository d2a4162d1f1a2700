#include "export/early-list.h"

#include "export/csv-list.h"
#include "export/lists.h"
#include "table/writing/sorted-file.h"

struct RsEarlyList {
  RsResult *result;
  gboolean forget;
  RsExportList *lines;
  RsCsvList *csv;
};

gboolean rs_early_list_takes(const char *path, const RsPlan *plan) {
  return rs_sorted_file_takes(path) && plan->spare_bytes >= 3 * RS_FIXED_SPARE_BYTES;
}

RsEarlyList *rs_early_list_new(RsResult *result, gboolean forget, RsOutput *output,
                               GError **error) {
  g_autoptr(RsEarlyList) list = g_new(RsEarlyList, 1);
  g_autoptr(RsTimetable) timetable = rs_timetable_new(result);
  *list = (RsEarlyList){result, forget, rs_export_list_new_conflicts(timetable, NULL)};
  const RsPlan *plan = rs_sorter_get_plan(rs_result_get_sorter(result));
  list->csv = rs_csv_list_new(&list->lines->listing, 0, plan, output, error);
  return list->csv ? g_steal_pointer(&list) : NULL;
}

void rs_early_list_free(RsEarlyList *list) {
  g_clear_pointer(&list->csv, rs_csv_list_free);
  rs_export_list_free(list->lines);
  g_free(list);
}

static gboolean take_lines(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const RsEarlyList *list = data;
  rs_csv_list_take(list->csv, worker, rs_result_count_settled(list->result));
  return TRUE;
}

static gboolean format_lines(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const RsEarlyList *list = data;
  return rs_csv_list_format(list->csv, worker, error);
}

static gboolean write_lines(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  const RsEarlyList *list = data;
  if (!rs_csv_list_put(list->csv, worker, error))
    return FALSE;
  if (list->forget)
    rs_result_forget_conflicts(list->result, rs_csv_list_count_written(list->csv));
  return TRUE;
}

void rs_early_list_get_stages(RsEarlyList *list, RsSliceStage *stages) {
  stages[0] = (RsSliceStage){take_lines, list, TRUE};
  stages[1] = (RsSliceStage){format_lines, list, FALSE};
  stages[2] = (RsSliceStage){write_lines, list, TRUE};
}

gboolean rs_early_list_finish(RsEarlyList *list, RsProgress *progress, GError **error) {
  return rs_csv_list_finish(list->csv, rs_result_count_settled(list->result), progress, error);
}
