/* A workbook once more, with the edits of its sheets as patches to their cells. */
#pragma once

#include "base/output.h"
#include "export/copy/edits.h"

/* The sources from `first` to before `end` are its sheets. */
gboolean rs_copy_workbook(const RsCorrections *corrections, guint first, guint end,
                          RsOutput *output, RsProgress *progress, GError **error);
