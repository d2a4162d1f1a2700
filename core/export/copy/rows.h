/* A source's rows once more, in their order, with their edits. */
#pragma once

#include "base/output.h"
#include "export/copy/edits.h"

/* Text stays byte for byte, unless the output is named as a workbook. A sheet becomes CSV. */
gboolean rs_copy_rows(const RsCorrections *corrections, guint file, RsOutput *output,
                      RsProgress *progress, GError **error);
/* A new workbook with the values of every sheet in the file of the sources from `first` to `end`.
 */
gboolean rs_copy_values(const RsCorrections *corrections, guint first, guint end, RsOutput *output,
                        RsProgress *progress, GError **error);
