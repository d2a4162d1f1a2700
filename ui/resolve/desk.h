/* The part of a window in which decisions are made. It opens the review of a finished check, and
 * carries out what the widgets inside it ask for, in order and off the main thread.
 *
 * Signals: "changed", when anything below may have; "sought", to have a booking shown. */
#pragma once

#include "model/task.h"
#include "timetable/review/review.h"
#include "timetable/shown.h"

#define RS_RESOLVE_TEMPLATE(name) RS_RESOURCE_PATH "/resolve/" name ".ui"

#define RS_TYPE_DESK (rs_desk_get_type())
G_DECLARE_FINAL_TYPE(RsDesk, rs_desk, RS, DESK, AdwBin)

/* The desk that `widget` is in. */
RsDesk *rs_desk_of(gpointer widget);

/* Of a complete result, or NULL. The browser gets the review once that is open. */
void rs_desk_set_browser(RsDesk *self, RsBrowser *browser);
RsBrowser *rs_desk_get_browser(RsDesk *self);
/* NULL until it is open. */
RsReview *rs_desk_get_review(RsDesk *self);
/* All zero until then. */
RsReviewCounts rs_desk_get_counts(RsDesk *self);
/* Why the decisions cannot be read, or NULL. */
const GError *rs_desk_get_failure(RsDesk *self);
/* Keeps a decisions file that could not be opened under another name, and begins a new one. */
void rs_desk_start_afresh(RsDesk *self);

/* Asks the user first if it would cause a conflict. */
void rs_desk_decide(RsDesk *self, const RsDecision *decision);
void rs_desk_undo(RsDesk *self);
void rs_desk_redo(RsDesk *self);
void rs_desk_withdraw(RsDesk *self, guint64 step);
/* Asks the user, in front of `parent`, and then erases the decisions from the disk. */
void rs_desk_forget(RsDesk *self, GtkWindow *parent);
/* Takes in what has been decided by other means. */
void rs_desk_refresh(RsDesk *self);

/* The column in which a new room must be like the old one, or NULL. It holds for later checks. */
void rs_desk_set_like(RsDesk *self, const char *column);
const char *rs_desk_get_like(RsDesk *self);
/* Whether the review has yet to catch up with it. */
gboolean rs_desk_is_surveying(RsDesk *self);

/* `dialog` is destroyed before the desk lets go of its browser. */
void rs_desk_adopt(RsDesk *self, GtkWindow *dialog);

void rs_desk_seek(RsDesk *self, guint64 position);
/* During "sought". */
const RsShownRow *rs_desk_get_sought(RsDesk *self);
