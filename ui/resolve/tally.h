/* What the decisions add up to, in translated words. */
#pragma once

#include "repair/proposal.h"

/* "2 bookings moved. 1 duplicate removed."; "" if there is nothing to tell. */
char *rs_tally_decisions(const RsReviewCounts *counts);
/* "Moves 2 bookings. Removes 1 duplicate." */
char *rs_tally_proposal(const RsProposalCounts *counts);
