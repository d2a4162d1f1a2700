#pragma once

#include "resolve/changes.h"
#include "resolve/proposal.h"

struct RsProposal {
  RsReview *review;
  guint64 revision; /* of the review, when it was made */
  RsProposalCounts counts;
  RsStore *changes;    /* as resolve/changes.h has them */
  RsStore *unresolved; /* of guint64: positions, room by room */
};

/* Reads changes, and after them the unresolved bookings. It belongs to one thread. */
typedef struct {
  guint64 n_changes;
  RsStoreReader *changes, *unresolved;
  RsFinder *finder;
} RsChangeReader;

/* `unresolved` may be NULL. */
RsChangeReader *rs_change_reader_new(RsResult *result, RsStore *changes, RsStore *unresolved);
void rs_change_reader_free(RsChangeReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsChangeReader, rs_change_reader_free)

/* The spans last until the next call. */
gboolean rs_change_reader_read(RsChangeReader *reader, guint64 index, RsChange *change,
                               GError **error);

/* Makes the changes, and the list of what is unresolved. The review's lock is held. */
gboolean rs_proposal_work_out(RsProposal *proposal, RsKeepRule keep, RsProgress *progress,
                              GError **error);
