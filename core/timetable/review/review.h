/* The decisions that are made about a result, and the timetable that they lead to.
 *
 * Any thread may call these. Those under "At once" never wait. All others may wait for the disk
 * and for each other, so a window calls them off its main thread. */
#pragma once

#include "timetable/reader.h"

typedef struct RsReview RsReview;

/* Where the user's decisions are kept. */
char *rs_review_choose_folder(void);
/* Needs a complete result with RS_KEEP_ALL. Each of its files has a decisions file in `folder`,
 * from the first decision on; with NULL nothing is saved. It fails with RS_ERROR_INPUT if one is
 * damaged or from a newer version. */
RsReview *rs_review_open(RsResult *result, const char *folder, RsProgress *progress,
                         GError **error);
/* The same, but such files are given other names, of which `aside` gets the last. */
RsReview *rs_review_open_afresh(RsResult *result, const char *folder, char **aside,
                                RsProgress *progress, GError **error);
RsReview *rs_review_ref(RsReview *review);
void rs_review_unref(RsReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsReview, rs_review_unref)

/* At once */

typedef struct {
  guint64 revision; /* grows whenever anything may have changed */
  /* What a check of the corrected copy would find. Accepted overlaps are among them. */
  guint64 groups, bookings_in_conflict, pairs;
  guint64 accepted;                /* of `groups` */
  guint64 distinct_accepted;       /* those between the same rows count once */
  guint64 caused;                  /* of `groups`: those with a booking that was moved there */
  guint64 moved, retimed, removed; /* rows */
  guint64 decisions;
  guint64 applied, done, out_of_date; /* of `decisions` */
  gboolean can_undo, can_redo;
} RsReviewCounts;

RsResult *rs_review_get_result(const RsReview *review);
RsReviewCounts rs_review_get_counts(RsReview *review);
/* As it stands now. */
RsTimetable *rs_review_ref_timetable(RsReview *review);
/* The decisions file of one of the result's sources, or NULL. */
const char *rs_review_get_path(const RsReview *review, guint source);

/* Deciding. Each call first takes in what other windows have saved, and is on the disk when it
 * returns. One that fails has decided nothing. If a step was saved but could not be taken in, the
 * call succeeds, and the next refresh tries again. */

/* Fails with RS_ERROR_OPTION and the reason if the decision cannot be made. It does not mind
 * causing a conflict: ask rs_review_foresee() first. Of equal rows, the first is never removed: a
 * later one goes in its place. An acceptance covers the whole conflict that the booking is in now,
 * and every other between the same rows. */
gboolean rs_review_decide(RsReview *review, const RsDecision *decision, GError **error);
/* Several moves as one step. No two may be for the same booking. */
gboolean rs_review_decide_together(RsReview *review, const RsDecision *decision, guint n_decisions,
                                   GError **error);
/* These do nothing if there is no such step. They pass over steps that another window has made. */
gboolean rs_review_undo(RsReview *review, GError **error);
gboolean rs_review_redo(RsReview *review, GError **error);
/* Undoes any one step, also one that is out of date. Redo brings it back. */
gboolean rs_review_withdraw(RsReview *review, guint64 step, GError **error);
/* Erases from the disk all that was ever decided about these files, for good; or else about any. */
gboolean rs_review_forget(RsReview *review, gboolean of_all_files, GError **error);
/* Only takes in what other windows have saved. It is cheap if they have saved nothing. */
gboolean rs_review_refresh(RsReview *review, GError **error);

/* How things stand */

gboolean rs_review_get_decision(RsReview *review, guint64 position, RsDecision *decision,
                                GError **error);

/* Of RsShownChange: up to `count` decisions, by their states and then the newest first. */
GPtrArray *rs_review_list_decisions(RsReview *review, guint64 first, guint count, GError **error);
