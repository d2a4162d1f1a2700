/* The corrected copy of a calendar file. */
#pragma once

#include "base/output.h"
#include "export/copy/edits.h"

gboolean rs_copy_calendar(const RsCorrections *corrections, guint file, RsOutput *output,
                          RsProgress *progress, GError **error);
