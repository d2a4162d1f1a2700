#include "timetables.h"

#include "export/handouts/handouts.h"
#include "job/job.h"
#include "table/header.h"
#include "terminal.h"

#include <glib/gi18n.h>

RsOutput *rs_timetables_open(const RsOptions *options, const char *path, const char *const *others,
                             guint n_others, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, path);
  for (guint i = 0; i < n_others; i++)
    if (others[i])
      g_strv_builder_add(builder, others[i]);
  g_auto(GStrv) outputs = g_strv_builder_end(builder);
  const char *const *inputs = (const char *const *)options->files;
  return rs_handouts_check_path(path, error) &&
                 rs_output_check_paths((const char *const *)outputs, inputs, error)
             ? rs_output_open_derived(path, inputs, error)
             : NULL;
}

static gboolean has_column(GPtrArray *sources, const char *name) {
  for (guint i = 0; i < sources->len; i++)
    if (rs_header_find_column(rs_source_get_column_names(sources->pdata[i]), name) >= 0)
      return TRUE;
  return FALSE;
}

/* A run of its own, so that asking for timetables changes nothing that the check reports. */
static RsResult *sort_by_column(RsOptions *options, RsResult *checked, const char *column,
                                GError **error) {
  GPtrArray *old = rs_result_get_sources(checked);
  if (!has_column(old, column)) {
    rs_fail(error, RS_ERROR_OPTION, _("--per cannot be “%s”, because no column has that name."),
            column);
    return NULL;
  }
  g_autoptr(GPtrArray) sources = rs_sources_new();
  for (guint i = 0; i < old->len; i++) {
    g_autoptr(RsReadOptions) reading = rs_read_options_copy(rs_source_get_options(old->pdata[i]));
    if (!rs_read_options_set(reading, "also", column, error))
      return NULL;
    g_ptr_array_add(sources, rs_source_reopen(old->pdata[i], reading));
  }
  g_autoptr(RsJob) job = rs_job_new(&(RsJobOptions){sources, options->rules, options->scratch,
                                                    rs_options_get_tuning(options), RS_KEEP_ALL},
                                    options->progress);
  return rs_job_run(job, error) ? rs_result_ref(rs_job_get_result(job)) : NULL;
}

gboolean rs_timetables_save(RsOptions *options, RsResult *result, const char *per, RsOutput *output,
                            GError **error) {
  G_GNUC_UNUSED g_autoptr(RsProgressLine) line = rs_progress_line_new(options->progress);
  guint kind = RS_KIND_ROOMS;
  g_autoptr(RsResult) own = NULL;
  if (per && !rs_handouts_find_kind(result, per, &kind)) {
    if (!(own = sort_by_column(options, result, per, error)))
      return FALSE;
    rs_handouts_find_kind(own, per, &kind);
  }
  g_autoptr(RsTimetable) timetable = rs_timetable_new(own ? own : result);
  gboolean is_saved = rs_handouts_write(timetable, kind, output, options->progress, error) &&
                      rs_output_finish(output, options->progress, error);
  rs_progress_end(options->progress);
  return is_saved;
}
