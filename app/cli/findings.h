/* The first few conflicts, problem rows and changes, as lines for a person. */
#pragma once

#include "repair/proposal.h"

#include <stdio.h>

/* Those between the same rows are folded if `are_all_kept`. */
gboolean rs_findings_print_conflicts(FILE *stream, RsResult *result, gboolean are_all_kept,
                                     GError **error);
gboolean rs_findings_print_misfits(FILE *stream, RsResult *result, GError **error);
gboolean rs_findings_print_problems(FILE *stream, RsResult *result, GError **error);
/* Of the `count` lines from `first` on. */
gboolean rs_findings_print_changes(FILE *stream, RsProposal *proposal, guint64 first, guint64 count,
                                   GError **error);
