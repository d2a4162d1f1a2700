/* Resolve All: a plan for the conflicts that are still open, kept on disk. It leaves alone what has
 * been decided, and changes nothing until it is applied. Any thread may use it. */
#pragma once

#include "repair/options.h"

typedef struct {
  guint64 moved, removed; /* rows */
  guint64 unresolved;     /* bookings; a series counts once */
  guint64 people;         /* the same, for clashes of people */
  guint64 changes;        /* lines that move or remove: a row of several rooms may have several */
} RsProposalCounts;

typedef struct RsProposal RsProposal;

/* Other calls on the review wait meanwhile. It advances `progress` in a phase of its own, and stops
 * soon after that is cancelled. `options` may be NULL. */
RsProposal *rs_proposal_new(RsReview *review, const RsRepairOptions *options, RsProgress *progress,
                            GError **error);
RsProposal *rs_proposal_ref(RsProposal *proposal);
void rs_proposal_unref(RsProposal *proposal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsProposal, rs_proposal_unref)

RsProposalCounts rs_proposal_get_counts(const RsProposal *proposal);
/* Whether a reshuffle is worth trying: this is none, and leaves a booking that one might place. */
gboolean rs_proposal_may_gain(const RsProposal *proposal);
/* Translated: "26 are left. Moving 47 more bookings clears them." NULL if it gains nothing. */
char *rs_proposal_describe_gain(const RsProposal *plain, const RsProposal *reshuffled);

static inline guint64 rs_proposal_count_lines(RsProposalCounts counts) {
  return counts.changes + counts.unresolved + counts.people;
}

/* Of RsShownChange: up to `count` of its lines. The moves and removals come first, in the order of
 * their rows; then what is unresolved, whose `what` says why; then the clashes of people. */
GPtrArray *rs_proposal_list(RsProposal *proposal, guint64 first, guint count, GError **error);

/* Makes its moves and removals decisions, as one step. It fails if anything has
 * been decided since it was made. */
gboolean rs_proposal_apply(RsProposal *proposal, RsProgress *progress, GError **error);
