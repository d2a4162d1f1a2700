/* The corrected copy and the change list. Each holds the review's decisions and, unless `proposal`
 * is NULL, what that would add. They advance `progress` in phases of their own. */
#pragma once

#include "base/output.h"
#include "repair/proposal.h"

/* Translated: what a corrected copy of this source will lack, or NULL if nothing. */
const char *rs_corrected_get_caveat(const RsSource *source);

/* These leave the commit to the caller. `file` is an index among the result's sources. */
gboolean rs_corrected_write(RsReview *review, RsProposal *proposal, guint file, RsOutput *output,
                            RsProgress *progress, GError **error);
gboolean rs_change_list_write(RsReview *review, RsProposal *proposal, RsOutput *output,
                              RsProgress *progress, GError **error);

/* These open `path`, refusing an input, then write and commit it. */
gboolean rs_corrected_save(RsReview *review, RsProposal *proposal, guint file, const char *path,
                           RsProgress *progress, GError **error);
gboolean rs_change_list_save(RsReview *review, RsProposal *proposal, const char *path,
                             RsProgress *progress, GError **error);
