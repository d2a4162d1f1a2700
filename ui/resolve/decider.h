/* The part of a window in which decisions are made. It opens the review of a finished check, and
 * carries out what the widgets inside it ask for, in order and off the main thread.
 *
 * Signals: "changed", when anything below may have; "sought", to have a booking shown. */
#pragma once

#include "model/task.h"
#include "repair/options.h"
#include "timetable/shown.h"

#define RS_RESOLVE_TEMPLATE(name) RS_RESOURCE_PATH "/resolve/" name ".ui"

#define RS_TYPE_DECIDER (rs_decider_get_type())
G_DECLARE_FINAL_TYPE(RsDecider, rs_decider, RS, DECIDER, AdwBin)

/* The decider that `widget` is in. */
RsDecider *rs_decider_of(gpointer widget);

/* Of a complete result, or NULL. The browser gets the review once that is open. */
void rs_decider_set_browser(RsDecider *self, RsBrowser *browser);
RsBrowser *rs_decider_get_browser(RsDecider *self);
/* NULL until it is open. */
RsReview *rs_decider_get_review(RsDecider *self);
/* All zero until then. */
RsReviewCounts rs_decider_get_counts(RsDecider *self);
/* Why the decisions cannot be read, or NULL. */
const GError *rs_decider_get_failure(RsDecider *self);
/* Keeps a decisions file that could not be opened under another name, and begins a new one. */
void rs_decider_start_afresh(RsDecider *self);

/* Asks the user first if it would cause a conflict. */
void rs_decider_decide(RsDecider *self, const RsDecision *decision);
/* `moves` is of RsDecision, and makes one step. */
void rs_decider_decide_together(RsDecider *self, GArray *moves);
void rs_decider_undo(RsDecider *self);
void rs_decider_redo(RsDecider *self);
void rs_decider_withdraw(RsDecider *self, guint64 step);
/* Asks the user, in front of `parent`, and then erases the decisions from the disk. */
void rs_decider_forget(RsDecider *self, GtkWindow *parent);
/* Takes in what has been decided by other means. */
void rs_decider_refresh(RsDecider *self);

/* What suggestions and plans may touch, until the next check. Whoever changes it announces that. */
RsRepairOptions *rs_decider_get_options(RsDecider *self);
void rs_decider_announce(RsDecider *self);

/* The column in which a new room must be like the old one, or NULL. It holds for later checks. */
void rs_decider_set_like(RsDecider *self, const char *column);
const char *rs_decider_get_like(RsDecider *self);
/* Whether the review has yet to catch up with it. */
gboolean rs_decider_is_surveying(RsDecider *self);

/* `dialog` is destroyed before the decider lets go of its browser. */
void rs_decider_adopt(RsDecider *self, GtkWindow *dialog);

void rs_decider_seek(RsDecider *self, guint64 position);
/* During "sought". */
const RsShownRow *rs_decider_get_sought(RsDecider *self);
