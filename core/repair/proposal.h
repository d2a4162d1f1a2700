/* Resolve All: a plan for the conflicts that are still open, kept on disk. It leaves alone what has
 * been decided, and changes nothing until it is applied. Any thread may use it. */
#pragma once

#include "timetable/review/review.h"

typedef enum { RS_KEEP_MOST, RS_KEEP_FIRST } RsKeepRule;

typedef struct {
  guint64 moved, removed; /* rows */
  guint64 unresolved;     /* bookings */
} RsProposalCounts;

typedef struct RsProposal RsProposal;

/* Other calls on the review wait meanwhile. It advances `progress` in a phase of its own. */
RsProposal *rs_proposal_new(RsReview *review, RsKeepRule keep, RsProgress *progress,
                            GError **error);
RsProposal *rs_proposal_ref(RsProposal *proposal);
void rs_proposal_unref(RsProposal *proposal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsProposal, rs_proposal_unref)

RsProposalCounts rs_proposal_get_counts(const RsProposal *proposal);
/* Of RsShownChange: up to `count` of its lines. The moves and removals come first, in the order of
 * their rows, and then what is unresolved. */
GPtrArray *rs_proposal_list(RsProposal *proposal, guint64 first, guint count, GError **error);

/* Fails with RS_ERROR_LIMIT if it has more changes than decisions fit in memory.
 * export/copy/outputs.h can write such a proposal without applying it. */
gboolean rs_proposal_check_size(RsProposal *proposal, GError **error);
/* Makes its moves and removals decisions, as one step, after that check. It fails if anything has
 * been decided since it was made. */
gboolean rs_proposal_apply(RsProposal *proposal, RsProgress *progress, GError **error);
