#include "export/export-work.h"

#include "export/export-name.h"

typedef struct {
  RsTimetable *timetable;
  RsExportOptions options;
  RsProgress *progress;
  char *path;
  gboolean replace;
  RsOrdered *ordered;
} Work;

/* The thread frees it, since letting go of a result may wait for the disk too. */
static void work_free(Work *work) {
  g_clear_pointer(&work->options.selection, rs_selection_unref);
  g_clear_pointer(&work->timetable, rs_timetable_unref);
  g_clear_pointer(&work->ordered, rs_ordered_unref);
  rs_progress_unref(work->progress);
  g_free(work->path);
  g_free(work);
}

static Work *work_new(RsTimetable *timetable, const RsExportOptions *options,
                      RsProgress *progress) {
  Work *work = g_new(Work, 1);
  *work =
      (Work){timetable ? rs_timetable_ref(timetable) : NULL, *options, rs_progress_ref(progress)};
  if (options->selection)
    rs_selection_ref(options->selection);
  return work;
}

static void lay_out(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable) {
  Work *work = data;
  GError *error = NULL;
  RsReport *report =
      rs_report_new(work->timetable, work->options.selection, work->progress, &error);
  work_free(work);
  if (report)
    g_task_return_pointer(task, report, (GDestroyNotify)rs_report_unref);
  else
    g_task_return_error(task, error);
}

void rs_export_work_lay_out(gpointer owner, RsTimetable *timetable, RsSelection *selection,
                            GCancellable *cancellable, GAsyncReadyCallback done) {
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, g_object_ref(owner));
  RsExportOptions options = {RS_EXPORT_CONFLICTS, selection};
  g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
  g_task_set_task_data(task, work_new(timetable, &options, progress), NULL);
  g_task_run_in_thread(task, lay_out);
}

RsReport *rs_export_work_lay_out_finish(GAsyncResult *outcome, GError **error) {
  return g_task_propagate_pointer(G_TASK(outcome), error);
}

static void save(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable) {
  Work *work = data;
  GError *error = NULL;
  gboolean saved =
      (work->replace || rs_export_name_check_unused(work->path, &error)) &&
      (work->ordered
           ? rs_ordered_save(work->ordered, work->path, work->progress, &error)
           : rs_export_save(work->timetable, &work->options, work->path, work->progress, &error));
  work_free(work);
  if (saved)
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

void rs_export_work_save(gpointer owner, RsTimetable *timetable, RsOrdered *ordered,
                         const RsExportOptions *options, const char *path, gboolean replace,
                         RsProgress *progress, GAsyncReadyCallback done) {
  Work *work = work_new(timetable, options, progress);
  work->path = g_strdup(path);
  work->replace = replace;
  work->ordered = ordered ? rs_ordered_ref(ordered) : NULL;
  /* Not cancellable itself: if Cancel came too late, the user must be told that the file is there.
   */
  g_autoptr(GTask) task = g_task_new(NULL, NULL, done, g_object_ref(owner));
  g_task_set_task_data(task, work, NULL);
  g_task_run_in_thread(task, save);
}

gboolean rs_export_work_save_finish(GAsyncResult *outcome, GError **error) {
  return g_task_propagate_boolean(G_TASK(outcome), error);
}
