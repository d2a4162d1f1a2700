/* The corrected copies of several files go into a new folder. There they can keep their names,
 * which may be those of rooms, and they replace nothing. */
#pragma once

#include "repair/proposal.h"

/* The path of each copy. */
GStrv rs_corrected_name_in_folder(GPtrArray *sources, const char *folder);
/* Makes the folder in `parent`, and returns its path. After a failure there is none. */
char *rs_corrected_save_in_folder(RsReview *review, RsProposal *proposal, const char *parent,
                                  RsProgress *progress, GError **error);
