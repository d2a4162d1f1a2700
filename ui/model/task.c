#include "model/task.h"

#include "widgets.h"

typedef struct RsTask {
  const RsTaskKind *kind; /* NULL for a mere call */
  gpointer request;
  GDestroyNotify call;

  gpointer owner;
  RsTaskSlot *slot; /* NULL if it was queued, and once nobody waits for it */
  gboolean is_queued, is_given_up;
  RsBrowser *browser;
  RsTimetable *timetable;
  GCancellable *cancellable;
  RsProgress *progress;
  gboolean answered;
  GError *error;
} Task;

static GThreadPool *side_by_side, *in_order;
static guint n_browsing, n_browsing_quickly;

static void count(const Task *task, int change) {
  n_browsing += task->browser ? change : 0;
  n_browsing_quickly += task->browser && !task->kind->lengthy ? change : 0;
}

static Task *new_task(const RsTaskKind *kind, gpointer owner, GCancellable *cancellable,
                      gconstpointer request) {
  Task *task = g_new(Task, 1);
  *task =
      (Task){kind, g_memdup2(request, kind->size), .owner = owner,
             .cancellable = g_object_ref(cancellable), .progress = rs_progress_new(cancellable, 0)};
  return task;
}

static void free_task(Task *task) {
  if (task->kind->clear)
    task->kind->clear(task->request);
  count(task, -1);
  g_free(task->request);
  g_clear_error(&task->error);
  rs_progress_unref(task->progress);
  g_object_unref(task->cancellable);
  g_clear_pointer(&task->timetable, rs_timetable_unref);
  rs_browser_set(&task->browser, NULL);
  g_free(task);
}

static gboolean answer(gpointer data, RsViewReader *reader) {
  Task *task = data;
  gboolean answered = !g_atomic_int_get(&task->is_given_up) &&
                      task->kind->run(task->request, reader, task->progress, &task->error);
  return (!reader || rs_view_reader_check(reader, answered ? &task->error : NULL)) && answered;
}

static gboolean answer_alone(Task *task) {
  g_autoptr(RsViewReader) reader =
      task->timetable ? rs_view_reader_new_decided(task->timetable) : NULL;
  return answer(task, reader);
}

static void tell_owner(const Task *task) {
  if (task->answered)
    task->kind->done(task->owner, task->request);
  else if (task->kind->failed)
    task->kind->failed(task->owner, task->error);
  else if (!g_error_matches(task->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rs_tell_user(task->owner, task->error->message);
}

static void launch(Task *task);

static gboolean finish(gpointer data) {
  Task *task = data;
  RsTaskSlot *slot = task->slot;
  if (slot) {
    slot->running = NULL;
    if (slot->waiting)
      launch(g_steal_pointer(&slot->waiting));
  }
  if (task->is_queued ? !g_cancellable_is_cancelled(task->cancellable) : !task->is_given_up)
    tell_owner(task);
  free_task(task);
  return G_SOURCE_REMOVE;
}

static void run(gpointer data, gpointer unused) {
  Task *task = data;
  if (!task->kind) {
    task->call(task->request);
    g_free(task);
    return;
  }
  gboolean takes_turns = task->browser && !(task->kind->lengthy && task->timetable);
  task->answered = takes_turns
                       ? rs_browser_lend_reader(task->browser, task->timetable, answer, task)
                       : answer_alone(task);
  g_idle_add_full(G_PRIORITY_DEFAULT, finish, task, NULL);
}

static void push(GThreadPool **pool, Task *task) {
  if (!*pool)
    *pool = g_thread_pool_new(run, NULL, pool == &in_order ? 1 : -1, FALSE, NULL);
  g_thread_pool_push(*pool, task, NULL);
}

static void launch(Task *task) {
  task->slot->running = task;
  push(&side_by_side, task);
}

static void give_up(Task *task) {
  g_atomic_int_set(&task->is_given_up, TRUE);
  g_cancellable_cancel(task->cancellable);
}

void rs_task_start(RsTaskSlot *slot, const RsTaskKind *kind, gpointer owner, RsBrowser *browser,
                   gconstpointer request) {
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  Task *task = new_task(kind, owner, cancellable, request);
  RsTimetable *timetable = browser ? rs_browser_get_timetable(browser) : NULL;
  task->slot = slot;
  task->timetable = timetable ? rs_timetable_ref(timetable) : NULL;
  rs_browser_set(&task->browser, browser);
  count(task, 1);
  if (!slot->running) {
    launch(task);
    return;
  }
  if (kind->lengthy)
    give_up(slot->running);
  g_clear_pointer(&slot->waiting, free_task);
  slot->waiting = task;
}

void rs_task_cancel(RsTaskSlot *slot) {
  g_clear_pointer(&slot->waiting, free_task);
  Task *running = g_steal_pointer(&slot->running);
  if (running) {
    running->slot = NULL;
    give_up(running);
  }
}

void rs_task_interrupt(RsTaskSlot *slot) {
  if (slot->running)
    g_cancellable_cancel(slot->running->cancellable);
}

RsProgress *rs_task_get_progress(const RsTaskSlot *slot) {
  return slot->running->progress;
}

void rs_task_queue(const RsTaskKind *kind, gpointer owner, GCancellable *cancellable,
                   gconstpointer request) {
  Task *task = new_task(kind, owner, cancellable, request);
  task->is_queued = TRUE;
  push(&in_order, task);
}

void rs_task_let_go(GDestroyNotify func, gpointer data) {
  if (data)
    push(&in_order, g_memdup2(&(Task){.request = data, .call = func}, sizeof(Task)));
}

void rs_tasks_finish_queued(void) {
  if (in_order)
    g_thread_pool_free(g_steal_pointer(&in_order), FALSE, TRUE);
}

gboolean rs_tasks_are_done(void) {
  return n_browsing == 0;
}

gboolean rs_quick_tasks_are_done(void) {
  return n_browsing_quickly == 0;
}
