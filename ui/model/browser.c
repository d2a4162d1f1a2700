#include "model/browser.h"

#include "base/lock.h"
#include "model/task.h"

struct RsBrowser {
  RsViewReader *reader;
  RsTimetable *timetable;
  RsReview *review;
  RsLock lock;
};

RsBrowser *rs_browser_new(RsResult *result) {
  RsBrowser *browser = g_rc_box_new0(RsBrowser);
  browser->timetable = result ? rs_timetable_new(result) : NULL;
  browser->reader = result ? rs_view_reader_new_decided(browser->timetable) : NULL;
  rs_lock_init(&browser->lock);
  return browser;
}

RsBrowser *rs_browser_ref(RsBrowser *browser) {
  return g_rc_box_acquire(browser);
}

static void clear_browser(gpointer data) {
  RsBrowser *browser = data;
  rs_lock_clear(&browser->lock);
  g_clear_pointer(&browser->timetable, rs_timetable_unref);
  /* Letting go of a result closes a large scratch file, which takes a while. */
  rs_task_let_go((GDestroyNotify)rs_view_reader_free, browser->reader);
  rs_task_let_go((GDestroyNotify)rs_review_unref, browser->review);
}

void rs_browser_unref(RsBrowser *browser) {
  g_rc_box_release_full(browser, clear_browser);
}

void rs_browser_set(RsBrowser **place, RsBrowser *browser) {
  RsBrowser *old = *place;
  *place = browser ? rs_browser_ref(browser) : NULL;
  if (old)
    rs_browser_unref(old);
}

RsResult *rs_browser_get_result(const RsBrowser *browser) {
  return rs_view_reader_get_result(browser->reader);
}

RsTimetable *rs_browser_get_timetable(RsBrowser *browser) {
  g_autoptr(RsTimetable) other = browser->review ? rs_review_ref_timetable(browser->review) : NULL;
  /* Views need not follow from one that is as in the file to another. */
  if (other &&
      (rs_timetable_has_decisions(other) || rs_timetable_has_decisions(browser->timetable))) {
    rs_timetable_unref(browser->timetable);
    browser->timetable = g_steal_pointer(&other);
  }
  return browser->timetable;
}

const RsViewReader *rs_browser_get_reader(const RsBrowser *browser) {
  return browser->reader;
}

RsReview *rs_browser_get_review(const RsBrowser *browser) {
  return browser->review;
}

void rs_browser_take_review(RsBrowser *browser, RsReview *review) {
  g_assert(!browser->review);
  browser->review = review;
}

gboolean rs_browser_lend_reader(RsBrowser *browser, RsTimetable *timetable,
                                gboolean (*use)(gpointer data, RsViewReader *reader),
                                gpointer data) {
  RS_LOCKED(&browser->lock);
  if (timetable)
    rs_view_reader_set_timetable(browser->reader, timetable);
  return use(data, browser->reader);
}
