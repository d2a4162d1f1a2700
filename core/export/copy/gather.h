/* All that a review has decided and a proposal would add, as timetable/changes.h has them. */
#pragma once

#include "base/store.h"
#include "repair/proposal.h"

/* Starts zeroed. */
typedef struct {
  RsStore *changes; /* the proposal's own, or one of the next */
  RsStore *merged, *with_twins;
} RsGathered;

void rs_gathered_clear(RsGathered *gathered);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsGathered, rs_gathered_clear)

/* `proposal` may be NULL. `with_twins` repeats a change for each further row of its booking. */
gboolean rs_gather_changes(RsGathered *gathered, RsReview *review, RsProposal *proposal,
                           gboolean with_twins, RsProgress *progress, GError **error);
