/* A result as a window browses it: with its review, and with the one reader that quick tasks take
 * turns at, so that however many views there are, only one slice of the table is in memory. */
#pragma once

#include "timetable/review/review.h"

typedef struct RsBrowser RsBrowser;

/* With no `result`, tasks get no reader, and only take turns. */
RsBrowser *rs_browser_new(RsResult *result);
RsBrowser *rs_browser_ref(RsBrowser *browser);
void rs_browser_unref(RsBrowser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBrowser, rs_browser_unref)
/* As g_set_object(). */
void rs_browser_set(RsBrowser **place, RsBrowser *browser);

RsResult *rs_browser_get_result(const RsBrowser *browser);
/* As decided by now; NULL with no result. Borrowed, until the next call. */
RsTimetable *rs_browser_get_timetable(RsBrowser *browser);
/* Only for what never changes in it. */
const RsViewReader *rs_browser_get_reader(const RsBrowser *browser);

/* NULL until it is open. From then on it lasts as long as the browser, so a task may borrow it. */
RsReview *rs_browser_get_review(const RsBrowser *browser);
void rs_browser_take_review(RsBrowser *browser, RsReview *review);

/* Off the main thread: waits for its turn at the reader, and calls `use` with it on `timetable`. */
gboolean rs_browser_lend_reader(RsBrowser *browser, RsTimetable *timetable,
                                gboolean (*use)(gpointer data, RsViewReader *reader),
                                gpointer data);
