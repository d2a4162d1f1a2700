/* What the parts of a review share. Their functions expect `lock` to be held. */
#pragma once

#include "base/lock.h"
#include "timetable/clashes.h"
#include "timetable/ledger/decision-table.h"
#include "timetable/review/review.h"

/* Which rooms are like each other. */
typedef struct {
  char *column;   /* NULL if all are */
  GArray *places; /* of int: the column in each source, or RS_NO_COLUMN */
  RsStore *kinds; /* of guint64, one for each room */
} RsLikeness;

struct RsReview {
  RsResult *result;
  const RsOccupancy *occupancy; /* the result's, or else the next */
  RsOccupancy *with_unchecked;  /* NULL if there are no problem rows */

  RsLock lock;
  RsFinder *finder;
  char *folder;
  RsLedger *ledger;
  RsDecisionTable *decided;
  GArray *undo, *redo; /* of guint64: this review's own steps, the next one last */
  RsLikeness likeness;

  /* These change under both locks, so either is enough to read them. */
  RsLock shown_lock;
  RsReviewCounts counts;
  RsTimetable *timetable;
};

void rs_likeness_clear(RsLikeness *likeness);

/* While it lasts, the ledger's files can be read, and the review has taken them in.
 */
typedef RsLedger RsTurn;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTurn, rs_ledger_end)
RsTurn *rs_review_take_turn(RsReview *review, gboolean writing, RsProgress *progress,
                            GError **error);

/* As decided, or else as in the result. Failures wait in the finder. */
RsDecision rs_review_look_up(RsReview *review, guint64 position);
/* The copy that goes if this booking is removed, or RS_NONE if none can. */
guint64 rs_review_choose_copy(RsReview *review, guint64 position);

/* Of RsDecision, as they stand: the bookings of its row that a move or a new time of `own` is for.
 */
GArray *rs_review_list_going_along(RsReview *review, const RsDecision *asked, const RsDecision *own,
                                   GError **error);
/* Of RsDecision: the step that carries out a decision, or several moves. It may be empty. A move
 * and a new time both say the whole new place. */
RsArray *rs_review_prepare(RsReview *review, const RsDecision *decision, guint n_decisions,
                           GError **error);
/* Fails if anything has changed since `revision`. */
gboolean rs_review_check_revision(const RsReview *review, guint64 revision, GError **error);
/* Saves and applies such a step, after that check. */
gboolean rs_review_add_step(RsReview *review, const RsArray *decisions, guint64 revision,
                            RsProgress *progress, GError **error);
