#include "export/export.h"

#include "booking/entry.h"
#include "booking/source-join.h"
#include "export/csv-list.h"
#include "export/handouts/handouts.h"
#include "export/list-sheet.h"
#include "export/lists.h"
#include "export/report.h"
#include "export/summary-sheet.h"
#include "export/usage-table.h"
#include "reading/mapping.h"
#include "table/writing/format.h"
#include "table/writing/sorted-file.h"
#include "table/writing/xlsx/sorted.h"

gboolean rs_export_check_path(RsExportPart part, const char *path, GError **error) {
  if (part == RS_EXPORT_TIMETABLES)
    return rs_handouts_check_path(path, error);
  return (part == RS_EXPORT_CONFLICTS && rs_format_of(path) == RS_FORMAT_PDF) ||
         rs_format_check_table(path, error);
}

RsKeep rs_export_get_needs(RsExportPart part, const char *path) {
  if (part == RS_EXPORT_TIMETABLES || part == RS_EXPORT_USAGE)
    return RS_KEEP_ALL;
  if (part == RS_EXPORT_MISFITS)
    return RS_KEEP_MISFITS;
  if (part != RS_EXPORT_CONFLICTS)
    return part == RS_EXPORT_PROBLEMS ? RS_KEEP_PROBLEMS : 0;
  RsFormat format = rs_format_of(path);
  return format == RS_FORMAT_PDF || format == RS_FORMAT_WORKBOOK ? RS_KEEP_ALL : RS_KEEP_CONFLICTS;
}

static const RsPlan *get_plan(const RsResult *result) {
  return rs_sorter_get_plan(rs_result_get_sorter(result));
}

static gboolean write_sorted_file(RsTimetable *timetable, RsOutput *output, RsProgress *progress,
                                  GError **error) {
  const RsResult *result = rs_timetable_get_result(timetable);
  g_autoptr(RsSortedFile) file =
      rs_sorted_file_new(rs_source_join_new_in_one_style(rs_result_get_sources(result)),
                         rs_entry_get_row, get_plan(result), output, error);
  if (!file)
    return FALSE;
  RsSliceStage stages[RS_SORTED_FILE_MAX_STAGES];
  guint n_stages = rs_sorted_file_get_stages(file, stages);
  rs_progress_begin(progress, RS_PHASE_WRITE, 0,
                    rs_sorter_get_stats(rs_result_get_sorter(result)).records);
  return rs_timetable_merge(timetable, stages, n_stages, progress, error);
}

static gboolean write_csv(RsTimetable *timetable, const RsExportOptions *options, RsOutput *output,
                          RsProgress *progress, GError **error) {
  if (options->part == RS_EXPORT_SORTED)
    return write_sorted_file(timetable, output, progress, error);
  if (options->part == RS_EXPORT_USAGE) {
    g_autoptr(RsUsage) usage = rs_usage_count(timetable, progress, error);
    return usage && rs_usage_write_csv(usage, options->separator, output, progress, error);
  }
  g_autoptr(RsExportList) list = options->part == RS_EXPORT_CONFLICTS
                                     ? rs_export_list_new_conflicts(timetable, options->selection)
                                 : options->part == RS_EXPORT_MISFITS
                                     ? rs_export_list_new_misfits(timetable, progress, error)
                                     : rs_export_list_new_problems(timetable);
  return list &&
         rs_csv_list_write(&list->listing, options->separator,
                           get_plan(rs_timetable_get_result(timetable)), output, progress, error);
}

static gboolean merge_timetable(gpointer timetable, const RsSliceStage *stage, RsProgress *progress,
                                GError **error) {
  return rs_timetable_merge(timetable, stage, 1, progress, error);
}

static gboolean write_sorted_workbook(RsTimetable *timetable, RsOutput *output,
                                      RsProgress *progress, GError **error) {
  GPtrArray *sources = rs_result_get_sources(rs_timetable_get_result(timetable));
  g_autoptr(RsJoin) join = rs_source_join_new_in_one_style(sources);
  g_autoptr(RsColumnTypes) types = rs_column_types_new(join);
  for (guint i = 0; i < sources->len; i++)
    rs_column_types_add_file(types, RS_DECIMAL_UNKNOWN,
                             rs_mapping_get_date_order(sources->pdata[i]));
  rs_column_types_keep_text(types, rs_join_get_role(join, RS_ROLE_ROOM));
  rs_column_types_keep_text(types, rs_join_get_role(join, RS_ROLE_BUILDING));
  const RsSortedRows rows = {rs_result_get_sorter(rs_timetable_get_result(timetable)),
                             rs_entry_get_row,
                             FALSE,
                             join,
                             types,
                             merge_timetable,
                             timetable};
  return rs_sorted_workbook_write(&rows, rs_result_get_scratch(rs_timetable_get_result(timetable)),
                                  output, progress, error);
}

/* The conflicts come with a summary and with the problems, so that the workbook stands alone. */
static gboolean add_lists(RsWorkbookWriter *workbook, RsTimetable *timetable,
                          const RsExportOptions *options, RsProgress *progress, GError **error) {
  g_autoptr(RsExportList) problems = rs_export_list_new_problems(timetable);
  g_autoptr(RsExportList) conflicts = rs_export_list_new_conflicts(timetable, options->selection);
  gboolean with_conflicts = options->part == RS_EXPORT_CONFLICTS;
  g_autoptr(RsExportList) misfits = rs_export_list_new_misfits(timetable, progress, error);
  if (!misfits)
    return FALSE;
  guint64 n_misfits = misfits->listing.n_lines;
  if (options->part == RS_EXPORT_MISFITS) {
    rs_progress_begin(progress, RS_PHASE_WRITE, 0, n_misfits);
    return rs_workbook_add_list(workbook, &misfits->listing, RS_XLSX_MAX_ROWS, progress, error);
  }
  rs_progress_begin(progress, RS_PHASE_WRITE, 0,
                    problems->listing.n_lines +
                        (with_conflicts ? conflicts->listing.n_lines + n_misfits : 0));
  if (with_conflicts) {
    rs_workbook_add_summary(workbook, timetable, options->selection);
    if (!rs_workbook_add_list(workbook, &conflicts->listing, RS_XLSX_MAX_ROWS, progress, error) ||
        (n_misfits &&
         !rs_workbook_add_list(workbook, &misfits->listing, RS_XLSX_MAX_ROWS, progress, error)))
      return FALSE;
  }
  return rs_workbook_add_list(workbook, &problems->listing, RS_XLSX_MAX_ROWS, progress, error);
}

static gboolean add_usage(RsWorkbookWriter *workbook, RsTimetable *timetable, RsProgress *progress,
                          GError **error) {
  g_autoptr(RsUsage) usage = rs_usage_count(timetable, progress, error);
  return usage && rs_workbook_add_usage(workbook, usage, progress, error);
}

static gboolean write_workbook(RsTimetable *timetable, const RsExportOptions *options,
                               RsOutput *output, RsProgress *progress, GError **error) {
  if (options->part == RS_EXPORT_SORTED)
    return write_sorted_workbook(timetable, output, progress, error);
  g_autoptr(RsWorkbookWriter) workbook =
      rs_workbook_writer_new(rs_result_get_scratch(rs_timetable_get_result(timetable)));
  gboolean is_usage = options->part == RS_EXPORT_USAGE;
  gboolean has_usage = is_usage || (options->part == RS_EXPORT_CONFLICTS &&
                                    rs_timetable_get_counts(timetable).rooms);
  return (is_usage || add_lists(workbook, timetable, options, progress, error)) &&
         (!has_usage || add_usage(workbook, timetable, progress, error)) &&
         rs_workbook_writer_save(workbook, output, progress, error);
}

static gboolean write_report(RsTimetable *timetable, const RsExportOptions *options,
                             RsOutput *output, RsProgress *progress, GError **error) {
  g_autoptr(RsReport) report = rs_report_new(timetable, options->selection, progress, error);
  return report && rs_report_write_pdf(report, output, progress, error);
}

gboolean rs_export_write(RsTimetable *timetable, const RsExportOptions *options, RsOutput *output,
                         RsProgress *progress, GError **error) {
  const char *path = rs_output_get_path(output);
  if (!rs_export_check_path(options->part, path, error))
    return FALSE;
  if (options->part == RS_EXPORT_TIMETABLES)
    return rs_handouts_write(timetable, options->kind, output, progress, error);
  switch (rs_format_of(path)) {
  case RS_FORMAT_WORKBOOK:
    return write_workbook(timetable, options, output, progress, error);
  case RS_FORMAT_PDF:
    return write_report(timetable, options, output, progress, error);
  default:
    return write_csv(timetable, options, output, progress, error);
  }
}

RsOutput *rs_export_open(const RsResult *result, const char *path, GError **error) {
  GPtrArray *sources = rs_result_get_sources(result);
  g_autofree const char **inputs = g_new0(const char *, sources->len + 2);
  inputs[sources->len] = rs_rules_get_list_path(rs_result_get_rules(result));
  for (guint i = 0; i < sources->len; i++)
    inputs[i] = rs_table_get_path(rs_source_get_table(sources->pdata[i]));
  return rs_output_open_derived(path, inputs, error);
}

gboolean rs_export_commit(RsOutput *output, RsProgress *progress, GError **error) {
  return rs_output_flush(output, error) && rs_progress_check(progress, error) &&
         rs_output_commit(output, error);
}

gboolean rs_export_save(RsTimetable *timetable, const RsExportOptions *options, const char *path,
                        RsProgress *progress, GError **error) {
  g_autoptr(RsOutput) output = rs_export_open(rs_timetable_get_result(timetable), path, error);
  return output && rs_export_write(timetable, options, output, progress, error) &&
         rs_export_commit(output, progress, error);
}
