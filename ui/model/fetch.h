/* How a view asks the result for something without waiting: the question is answered on a thread,
 * and the answer comes back on the main one. */
#pragma once

#include "timetable/review/review.h"

#include <adwaita.h>

/* A result with the one reader that quick fetches take turns at, so that however many views there
 * are, only one slice of the table is in memory. */
typedef struct RsShelf RsShelf;

/* With no `result`, fetches get no reader, and only take turns. */
RsShelf *rs_shelf_new(RsResult *result);
RsShelf *rs_shelf_ref(RsShelf *shelf);
void rs_shelf_unref(RsShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsShelf, rs_shelf_unref)
/* As g_set_object(). */
void rs_shelf_set(RsShelf **place, RsShelf *shelf);

RsResult *rs_shelf_get_result(const RsShelf *shelf);
/* As decided by now. Borrowed, until the next call. */
RsTimetable *rs_shelf_get_timetable(RsShelf *shelf);
/* Only for what never changes in it. */
const RsViewReader *rs_shelf_get_reader(const RsShelf *shelf);

/* NULL until it is open. From then on it lasts as long as the shelf, so a request may borrow it. */
RsReview *rs_shelf_get_review(const RsShelf *shelf);
void rs_shelf_take_review(RsShelf *shelf, RsReview *review);

typedef struct {
  gsize size; /* of a request, which also holds its answer */
  /* Off the main thread. The reader has the timetable as it was at the start of the fetch, and a
   * failure that is left in it counts too. */
  gboolean (*run)(gpointer request, RsViewReader *reader, RsProgress *progress, GError **error);
  void (*done)(gpointer owner, gpointer request);
  GDestroyNotify clear; /* may be NULL */
  gboolean lengthy;     /* has a reader of its own, and is cancelled by the next request */
} RsFetchKind;

/* Starts zeroed. One request runs at a time, and only the latest waits behind it. */
typedef struct {
  struct RsFetchJob *running, *waiting;
} RsFetch;

/* Copies `request` and takes over what it holds. A failure is told to the user through `owner`,
 * a widget that must cancel its fetches when it is disposed. */
void rs_fetch_start(RsFetch *fetch, const RsFetchKind *kind, gpointer owner, RsShelf *shelf,
                    gconstpointer request);
void rs_fetch_cancel(RsFetch *fetch);

static inline gboolean rs_fetch_is_busy(const RsFetch *fetch) {
  return fetch->running != NULL;
}

/* Whether no view is waiting for anything. */
gboolean rs_fetches_are_done(void);
/* The same, but for the lengthy ones. */
gboolean rs_quick_fetches_are_done(void);
