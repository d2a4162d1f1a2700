/* The one way that the window has work done without waiting for it: a request is carried out on a
 * thread, and its answer comes back on the main one. Call all of these from the main thread. */
#pragma once

#include "model/browser.h"

#include <adwaita.h>

typedef struct {
  gsize size; /* of a request, which also holds its answer */
  /* Off the main thread. The reader is NULL with no result. It has the timetable as it was when the
   * task was started, and a failure that is left in it counts too. */
  gboolean (*run)(gpointer request, RsViewReader *reader, RsProgress *progress, GError **error);
  void (*done)(gpointer owner, gpointer request);
  GDestroyNotify clear; /* may be NULL */
  gboolean lengthy;     /* has a reader of its own, and is given up for the next request */
  /* In place of `done`. If NULL, the user is told through the owner, which is then a widget. */
  void (*failed)(gpointer owner, const GError *error);
} RsTaskKind;

/* Starts zeroed. One task runs in it at a time, and only the latest waits behind that. */
typedef struct {
  struct RsTask *running, *waiting;
} RsTaskSlot;

/* Copies `request` and takes over what it holds. `browser` may be NULL. The owner must cancel the
 * slot before it goes. */
void rs_task_start(RsTaskSlot *slot, const RsTaskKind *kind, gpointer owner, RsBrowser *browser,
                   gconstpointer request);
/* The owner hears nothing more. */
void rs_task_cancel(RsTaskSlot *slot);
/* Asks the running task to stop. The owner still hears how it ended, which may be well. */
void rs_task_interrupt(RsTaskSlot *slot);
/* Of the running task. */
RsProgress *rs_task_get_progress(const RsTaskSlot *slot);

static inline gboolean rs_task_is_busy(const RsTaskSlot *slot) {
  return slot->running != NULL;
}

/* For work that must be neither dropped nor overtaken: one thread does all of it, in order. Once
 * `cancellable` is cancelled, the owner hears nothing. */
void rs_task_queue(const RsTaskKind *kind, gpointer owner, GCancellable *cancellable,
                   gconstpointer request);
/* Queues a call that needs no answer, such as one that closes a file. NULL `data` is passed over.
 */
void rs_task_let_go(GDestroyNotify func, gpointer data);
/* Waits until the queue is empty. */
void rs_tasks_finish_queued(void);

/* Whether no view of a result is waiting for anything. */
gboolean rs_tasks_are_done(void);
/* The same, but for the lengthy ones. */
gboolean rs_quick_tasks_are_done(void);
