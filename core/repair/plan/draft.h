/* A plan while it is being made. */
#pragma once

#include "repair/permit.h"
#include "repair/proposal.h"
#include "timetable/review/review-private.h"

typedef struct {
  RsReview *review;
  const RsRepairOptions *options;
  RsPermit *permit;
  RsStore *kinds; /* see rs_permit_list_kinds() */
  RsProgress *progress;

  RsOverlay overlay;
  RsMarks movable;  /* without a reshuffle: each stands for its series */
  RsMarks troubled; /* rooms: those that a search might help */
  RsMarks stopgaps; /* those that were asked to leave because others found no room */
  RsMarks unplaced; /* those that have found no room */
} RsPlanDraft;

static inline gboolean rs_plan_draft_is_decided(const RsPlanDraft *draft, guint64 position) {
  return rs_decision_table_find(draft->review->decided, position) != NULL;
}

/* Improves the draft by solving it as puzzles, and advances the progress by about `share`. */
gboolean rs_plan_draft_shuffle(RsPlanDraft *draft, guint64 share, GError **error);

/* Lists each of the RsSlot as unresolved in the proposal, but a series only once. They are by room.
 */
gboolean rs_plan_draft_explain(RsPlanDraft *draft, RsStore *losers, RsProposal *proposal,
                               GError **error);
