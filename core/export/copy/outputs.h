/* The corrected copy and the change list. Each holds the review's decisions and, unless `proposal`
 * is NULL, what that would add. They advance `progress` in phases of their own. */
#pragma once

#include "base/output.h"
#include "repair/proposal.h"

/* The sheets of a workbook are several sources, and make one copy. Below, `file` is the index of a
 * copy's first source. This gives that of the next copy, or the number of sources. */
guint rs_corrected_skip(GPtrArray *sources, guint file);
/* "xlsm", without a dot; NULL unless it is a workbook or a calendar. */
const char *rs_corrected_get_extension(const RsTable *table);
/* Refuses a name whose format cannot hold the copy. */
gboolean rs_corrected_check_path(GPtrArray *sources, guint file, const char *path, GError **error);
/* Translated: what the copies of these sources may lack, or NULL if nothing. */
const char *rs_corrected_get_caveat(GPtrArray *sources);
/* The same for those that are saved as workbooks. */
const char *rs_corrected_get_format_caveat(GPtrArray *sources);

/* These leave the commit to the caller. The first is for sources that make one copy. */
gboolean rs_corrected_write(RsReview *review, RsProposal *proposal, RsOutput *output,
                            RsProgress *progress, GError **error);
gboolean rs_change_list_write(RsReview *review, RsProposal *proposal, RsOutput *output,
                              RsProgress *progress, GError **error);

/* These open their outputs, refusing an input, then write and commit them. `paths` has one for each
 * copy, and ends with NULL. All get their names, or none does. */
gboolean rs_corrected_save(RsReview *review, RsProposal *proposal, const char *const *paths,
                           RsProgress *progress, GError **error);
gboolean rs_change_list_save(RsReview *review, RsProposal *proposal, const char *path,
                             RsProgress *progress, GError **error);
