/* The decisions that are made about a result, and the timetable that they lead to.
 *
 * Any thread may call these. Those under "At once" never wait. All others may wait for the disk
 * and for each other, so a window calls them off its main thread. */
#pragma once

#include "timetable/reader.h"

typedef struct RsReview RsReview;

/* Where the decisions for files with these columns are kept, whatever the files are called. */
char *rs_review_choose_path(const RsResult *result);
/* Needs a complete result with RS_KEEP_ALL. It fails with RS_ERROR_INPUT if the file at `path` is
 * damaged or from a newer version. That file is made at the first decision. With a NULL `path`
 * nothing is saved. */
RsReview *rs_review_open(RsResult *result, const char *path, RsProgress *progress, GError **error);
/* Gives a file that cannot be read another name, which it returns, so that a new one can begin. */
char *rs_review_set_file_aside(const char *path, GError **error);
RsReview *rs_review_ref(RsReview *review);
void rs_review_unref(RsReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsReview, rs_review_unref)

/* At once */

typedef struct {
  guint64 revision; /* grows whenever anything may have changed */
  /* What a check of the corrected copy would find. Accepted overlaps are among them. */
  guint64 groups, bookings_in_conflict, pairs;
  guint64 accepted;                /* of `groups` */
  guint64 caused;                  /* of `groups`: those with a booking that was moved there */
  guint64 moved, retimed, removed; /* rows */
  guint64 decisions, out_of_date;  /* the second are among the first */
  gboolean can_undo, can_redo;
} RsReviewCounts;

RsResult *rs_review_get_result(const RsReview *review);
RsReviewCounts rs_review_get_counts(RsReview *review);
/* As it stands now. */
RsTimetable *rs_review_ref_timetable(RsReview *review);

/* Deciding. Each call first takes in what other windows have saved, and is on the disk when it
 * returns. One that fails has decided nothing. */

/* Fails with RS_ERROR_OPTION and the reason if the decision cannot be made. It does not mind
 * causing a conflict: ask rs_review_foresee() first. Of equal rows, the first is never removed: a
 * later one goes in its place. An acceptance covers the whole conflict that the booking is in now.
 */
gboolean rs_review_decide(RsReview *review, const RsDecision *decision, GError **error);
/* These do nothing if there is no such step. They pass over steps that another window has made. */
gboolean rs_review_undo(RsReview *review, GError **error);
gboolean rs_review_redo(RsReview *review, GError **error);
/* Undoes any one step, also one that is out of date. Redo brings it back. */
gboolean rs_review_withdraw(RsReview *review, guint64 step, GError **error);
/* Only takes in what other windows have saved. It is cheap if they have saved nothing. */
gboolean rs_review_refresh(RsReview *review, GError **error);

/* How things stand */

gboolean rs_review_get_decision(RsReview *review, guint64 position, RsDecision *decision,
                                GError **error);
/* Whether it is a duplicate: an equal row would be left. */
gboolean rs_review_can_remove(RsReview *review, guint64 position, gboolean *can, GError **error);

/* Of RsShownChange: up to `count` decisions, the newest first and those out of date last. */
GPtrArray *rs_review_list_decisions(RsReview *review, guint64 first, guint count, GError **error);
