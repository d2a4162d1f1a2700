#include "watch.h"

#include <gio/gio.h>

#define INTERVAL_MS 100

typedef struct {
  RsJob *job;
  GCancellable *ended;
} Work;

/* Returns the job's error. */
static gpointer work(gpointer data) {
  const Work *self = data;
  GError *error = NULL;
  rs_job_run(self->job, &error);
  g_cancellable_cancel(self->ended);
  return error;
}

static void tell(RsWatcher watcher, RsProgress *progress) {
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  if (!phases->len)
    return;
  const RsPhase *phase = &g_array_index(phases, RsPhase, phases->len - 1);
  g_autofree char *title = rs_phase_get_title(phase);
  watcher.func(&(RoomsortProgress){title, phase->rows, rs_phase_get_fraction(phase)}, watcher.data);
}

gboolean rs_watch_job(RsWatcher watcher, RsJob *job, RsProgress *progress, GError **error) {
  if (!watcher.func)
    return rs_job_run(job, error);
  g_autoptr(GCancellable) ended = g_cancellable_new();
  GPollFD end;
  g_cancellable_make_pollfd(ended, &end);
  Work self = {job, ended};
  GThread *thread = g_thread_new("roomsort-check", work, &self);
  while (g_poll(&end, 1, INTERVAL_MS) <= 0)
    tell(watcher, progress);
  GError *failure = g_thread_join(thread);
  g_cancellable_release_fd(ended);
  if (failure)
    g_propagate_error(error, failure);
  else
    tell(watcher, progress);
  return !failure;
}
