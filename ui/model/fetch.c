#include "model/fetch.h"

#include "base/lock.h"
#include "model/errand.h"
#include "widgets.h"

struct RsShelf {
  RsViewReader *reader;
  RsTimetable *timetable;
  RsReview *review;
  RsLock lock;
};

typedef struct RsFetchJob {
  RsFetch *fetch; /* NULL once nobody waits for it */
  const RsFetchKind *kind;
  gpointer owner;
  RsShelf *shelf;
  gpointer request;
  GCancellable *cancellable;
  RsTimetable *timetable;
} Job;

static guint n_jobs, n_quick_jobs;

RsShelf *rs_shelf_new(RsResult *result) {
  RsShelf *shelf = g_rc_box_new0(RsShelf);
  shelf->timetable = result ? rs_timetable_new(result) : NULL;
  shelf->reader = result ? rs_view_reader_new_decided(shelf->timetable) : NULL;
  rs_lock_init(&shelf->lock);
  return shelf;
}

RsShelf *rs_shelf_ref(RsShelf *shelf) {
  return g_rc_box_acquire(shelf);
}

static void clear_shelf(gpointer data) {
  RsShelf *shelf = data;
  rs_lock_clear(&shelf->lock);
  g_clear_pointer(&shelf->timetable, rs_timetable_unref);
  /* Letting go of a result closes a large scratch file, which takes a while. */
  rs_errand_run((GDestroyNotify)rs_view_reader_free, shelf->reader);
  rs_errand_run((GDestroyNotify)rs_review_unref, shelf->review);
}

void rs_shelf_unref(RsShelf *shelf) {
  g_rc_box_release_full(shelf, clear_shelf);
}

void rs_shelf_set(RsShelf **place, RsShelf *shelf) {
  RsShelf *old = *place;
  *place = shelf ? rs_shelf_ref(shelf) : NULL;
  if (old)
    rs_shelf_unref(old);
}

RsResult *rs_shelf_get_result(const RsShelf *shelf) {
  return rs_view_reader_get_result(shelf->reader);
}

RsTimetable *rs_shelf_get_timetable(RsShelf *shelf) {
  g_autoptr(RsTimetable) other = shelf->review ? rs_review_ref_timetable(shelf->review) : NULL;
  /* Views need not follow from one that is as in the file to another. */
  if (other &&
      (rs_timetable_has_decisions(other) || rs_timetable_has_decisions(shelf->timetable))) {
    rs_timetable_unref(shelf->timetable);
    shelf->timetable = g_steal_pointer(&other);
  }
  return shelf->timetable;
}

const RsViewReader *rs_shelf_get_reader(const RsShelf *shelf) {
  return shelf->reader;
}

RsReview *rs_shelf_get_review(const RsShelf *shelf) {
  return shelf->review;
}

void rs_shelf_take_review(RsShelf *shelf, RsReview *review) {
  g_assert(!shelf->review);
  shelf->review = review;
}

static void free_job(Job *job) {
  n_quick_jobs -= !job->kind->lengthy;
  if (job->kind->clear)
    job->kind->clear(job->request);
  g_free(job->request);
  g_object_unref(job->cancellable);
  g_clear_pointer(&job->timetable, rs_timetable_unref);
  rs_shelf_unref(job->shelf);
  g_free(job);
  n_jobs--;
}

static gboolean answer(const Job *job, RsViewReader *reader, GError **error) {
  g_autoptr(RsProgress) progress = rs_progress_new(job->cancellable, 0);
  gboolean answered =
      rs_progress_check(progress, error) && job->kind->run(job->request, reader, progress, error);
  return (!reader || rs_view_reader_check(reader, answered ? error : NULL)) && answered;
}

static gboolean answer_alone(const Job *job, GError **error) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(job->timetable);
  return answer(job, reader, error);
}

static gboolean answer_in_turn(const Job *job, GError **error) {
  RS_LOCKED(&job->shelf->lock);
  if (job->timetable)
    rs_view_reader_set_timetable(job->shelf->reader, job->timetable);
  return answer(job, job->shelf->reader, error);
}

static void run_job(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  const Job *job = data;
  GError *error = NULL;
  if ((job->kind->lengthy && job->shelf->reader ? answer_alone : answer_in_turn)(job, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void launch(Job *job);

static void on_job_finished(GObject *source, GAsyncResult *task, gpointer data) {
  Job *job = data;
  g_autoptr(GError) error = NULL;
  gboolean answered = g_task_propagate_boolean(G_TASK(task), &error);
  RsFetch *fetch = job->fetch;
  if (fetch) {
    fetch->running = NULL;
    if (fetch->waiting)
      launch(g_steal_pointer(&fetch->waiting));
    if (answered)
      job->kind->done(job->owner, job->request);
    else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      rs_tell_user(job->owner, error->message);
  }
  free_job(job);
}

static void launch(Job *job) {
  job->fetch->running = job;
  g_autoptr(GTask) task = g_task_new(NULL, job->cancellable, on_job_finished, job);
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, run_job);
}

void rs_fetch_start(RsFetch *fetch, const RsFetchKind *kind, gpointer owner, RsShelf *shelf,
                    gconstpointer request) {
  Job *job = g_new(Job, 1);
  *job = (Job){
      fetch, kind, owner, rs_shelf_ref(shelf), g_memdup2(request, kind->size), g_cancellable_new()};
  if (shelf->reader)
    job->timetable = rs_timetable_ref(rs_shelf_get_timetable(shelf));
  n_jobs++;
  n_quick_jobs += !kind->lengthy;
  if (!fetch->running) {
    launch(job);
    return;
  }
  if (kind->lengthy)
    g_cancellable_cancel(fetch->running->cancellable);
  g_clear_pointer(&fetch->waiting, free_job);
  fetch->waiting = job;
}

void rs_fetch_cancel(RsFetch *fetch) {
  g_clear_pointer(&fetch->waiting, free_job);
  Job *running = g_steal_pointer(&fetch->running);
  if (running) {
    running->fetch = NULL;
    g_cancellable_cancel(running->cancellable);
  }
}

gboolean rs_fetches_are_done(void) {
  return n_jobs == 0;
}

gboolean rs_quick_fetches_are_done(void) {
  return n_quick_jobs == 0;
}
