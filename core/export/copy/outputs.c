#include "export/copy/outputs.h"

#include "base/error.h"
#include "booking/source-join.h"
#include "export/change-list.h"
#include "export/copy/calendar.h"
#include "export/copy/gather.h"
#include "export/copy/rows.h"
#include "export/copy/workbook.h"
#include "export/export.h"
#include "reading/mapping.h"
#include "repair/proposal-private.h"
#include "table/formats/ics/calendar.h"
#include "table/writing/format.h"
#include "timetable/review/review-private.h"

#include <glib/gi18n-lib.h>

static const RsTable *get_table(GPtrArray *sources, guint file) {
  return rs_source_get_table(sources->pdata[file]);
}

guint rs_corrected_skip(GPtrArray *sources, guint file) {
  const RsTable *first = get_table(sources, file);
  /* A sheet that comes again belongs to the same file, opened twice. */
  while (++file < sources->len &&
         g_str_equal(rs_table_get_place(get_table(sources, file)), rs_table_get_place(first)) &&
         g_strcmp0(rs_table_get_sheet(get_table(sources, file)), rs_table_get_sheet(first)) != 0)
    continue;
  return file;
}

const char *rs_corrected_get_caveat(GPtrArray *sources) {
  g_autoptr(RsJoin) join = rs_source_join_new(sources);
  guint n_columns = 0;
  rs_join_get_names(join, &n_columns);
  for (guint i = 0; i < sources->len; i++)
    if (rs_mapping_is_one_room(sources->pdata[i]) &&
        g_strv_length((GStrv)rs_source_get_column_names(sources->pdata[i])) < n_columns)
      return _("The files have different columns. A row that moves keeps those that its new file "
               "has; the change list has them all.");
  return NULL;
}

const char *rs_corrected_get_format_caveat(GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++)
    if (rs_table_has_values_only(get_table(sources, i)))
      return _("The copy of an .xls, an .ods or a web page is an Excel workbook (.xlsx). It has "
               "the values of all sheets, but no formulas, colours or pictures.");
  return NULL;
}

/* Excel opens a workbook only under the extension of its kind. */
static const char *find_workbook_extension(const char *path) {
  static const char *const extensions[] = {"xlsx", "xlsm", "xltx", "xltm"};
  const char *dot = strrchr(path, '.');
  for (gsize i = 0; dot && i < G_N_ELEMENTS(extensions); i++)
    if (g_ascii_strcasecmp(dot + 1, extensions[i]) == 0)
      return extensions[i];
  return NULL;
}

static const char *find_own_extension(const RsTable *table) {
  return rs_table_has_values_only(table) ? NULL
                                         : find_workbook_extension(rs_table_get_place(table));
}

const char *rs_corrected_get_extension(const RsTable *table) {
  const char *own = find_own_extension(table);
  if (!rs_table_get_sheet(table))
    return rs_calendar_of(table) ? "ics" : NULL;
  return own ? own : "xlsx";
}

static gboolean stays_workbook(const RsTable *table, const char *path) {
  return rs_table_has_values_only(table)
             ? rs_format_of(path) == RS_FORMAT_WORKBOOK
             : rs_table_get_sheet(table) && find_workbook_extension(path);
}

static gboolean may_name_calendar(const char *path) {
  g_autofree char *name = g_ascii_strdown(path, -1);
  return g_str_has_suffix(name, ".ics") ||
         (rs_format_of(path) == RS_FORMAT_CSV && !g_str_has_suffix(name, ".csv"));
}

gboolean rs_corrected_check_path(GPtrArray *sources, guint file, const char *path, GError **error) {
  const RsTable *table = get_table(sources, file);
  const char *own = find_own_extension(table);
  if (rs_calendar_of(table))
    return may_name_calendar(path) ||
           rs_fail(error, RS_ERROR_OUTPUT,
                   _("The copy of “%s” is a calendar, and would not open under that name. End the "
                     "name in .ics."),
                   rs_table_get_name(table));
  if (stays_workbook(table, path))
    return !own || own == find_workbook_extension(path) ||
           rs_fail(error, RS_ERROR_OUTPUT,
                   _("The copy of “%s” is the same kind of workbook, and would not open under "
                     "that name. End the name in .%s."),
                   rs_table_get_name(table), own);
  if (rs_corrected_skip(sources, file) > file + 1)
    return rs_fail(error, RS_ERROR_OUTPUT,
                   _("Several sheets of “%s” were checked, and only a workbook can hold them. End "
                     "the name in .%s, or check one sheet."),
                   rs_table_get_name(table), rs_corrected_get_extension(table));
  return rs_format_check_table(path, error);
}

static gboolean write_copy(const RsCorrections *corrections, guint file, RsOutput *output,
                           RsProgress *progress, GError **error) {
  GPtrArray *sources = rs_result_get_sources(corrections->result);
  const char *path = rs_output_get_path(output);
  if (!rs_corrected_check_path(sources, file, path, error))
    return FALSE;
  if (rs_calendar_of(get_table(sources, file)))
    return rs_copy_calendar(corrections, file, output, progress, error);
  if (!stays_workbook(get_table(sources, file), path))
    return rs_copy_rows(corrections, file, output, progress, error);
  return (rs_table_has_values_only(get_table(sources, file)) ? rs_copy_values : rs_copy_workbook)(
      corrections, file, rs_corrected_skip(sources, file), output, progress, error);
}

static gboolean write_copies(RsReview *review, RsProposal *proposal, GPtrArray *outputs,
                             const char *const *paths, RsProgress *progress, GError **error) {
  GPtrArray *sources = rs_result_get_sources(review->result);
  g_auto(RsGathered) gathered = {0};
  if (!rs_gather_changes(&gathered, review, proposal, TRUE, progress, error))
    return FALSE;
  g_autoptr(RsRowEditor) editor = rs_row_editor_new(sources, rs_result_get_rules(review->result));
  RsCorrections corrections = {review->result, editor, gathered.changes};
  for (guint file = 0, i = 0; file < sources->len; file = rs_corrected_skip(sources, file), i++) {
    /* One at a time, since each has its buffers until it is flushed. */
    g_assert(paths ? paths[i] != NULL : i == 0);
    if (paths)
      g_ptr_array_add(outputs, rs_export_open(review->result, paths[i], error));
    RsOutput *output = outputs->pdata[i];
    if (!output || !write_copy(&corrections, file, output, progress, error) ||
        !rs_output_flush(output, error))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_corrected_write(RsReview *review, RsProposal *proposal, RsOutput *output,
                            RsProgress *progress, GError **error) {
  g_autoptr(GPtrArray) outputs = g_ptr_array_new();
  g_ptr_array_add(outputs, output);
  return write_copies(review, proposal, outputs, NULL, progress, error);
}

gboolean rs_change_list_write(RsReview *review, RsProposal *proposal, RsOutput *output,
                              RsProgress *progress, GError **error) {
  g_auto(RsGathered) gathered = {0};
  return rs_format_check_table(rs_output_get_path(output), error) &&
         rs_gather_changes(&gathered, review, proposal, FALSE, progress, error) &&
         rs_change_list_format(review->result, gathered.changes,
                               proposal ? proposal->unresolved : NULL, output, progress, error);
}

static void free_output(gpointer output) {
  if (output)
    rs_output_free(output);
}

gboolean rs_corrected_save(RsReview *review, RsProposal *proposal, const char *const *paths,
                           RsProgress *progress, GError **error) {
  g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(free_output);
  return rs_output_check_paths(paths, (const char *const[]){NULL}, error) &&
         write_copies(review, proposal, outputs, paths, progress, error) &&
         rs_progress_check(progress, error) &&
         rs_output_commit_all((RsOutput *const *)outputs->pdata, outputs->len, error);
}

gboolean rs_change_list_save(RsReview *review, RsProposal *proposal, const char *path,
                             RsProgress *progress, GError **error) {
  g_autoptr(RsOutput) output = rs_export_open(review->result, path, error);
  return output && rs_change_list_write(review, proposal, output, progress, error) &&
         rs_export_commit(output, progress, error);
}
