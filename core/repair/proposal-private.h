#pragma once

#include "repair/proposal.h"
#include "timetable/changes.h"

struct RsProposal {
  RsReview *review;
  guint64 revision; /* of the review, when it was made */
  RsProposalCounts counts;
  gboolean may_gain;
  RsStore *changes;    /* as timetable/changes.h has them */
  RsStore *lines;      /* of guint64: each line's first change, and then the end */
  RsStore *unresolved; /* of RsUnresolved, room by room */
};

/* Makes the changes, and lists and counts what is unresolved. The review's lock is held. */
gboolean rs_proposal_work_out(RsProposal *proposal, const RsRepairOptions *options,
                              RsProgress *progress, GError **error);
