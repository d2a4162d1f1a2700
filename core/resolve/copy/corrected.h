/* A source's rows once more, in their order, with changes carried out. */
#pragma once

#include "base/output.h"
#include "resolve/changes.h"

gboolean rs_corrected_copy(RsResult *result, guint file, RsStore *changes, RsOutput *output,
                           RsProgress *progress, GError **error);
