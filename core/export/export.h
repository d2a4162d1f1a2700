/* Writes a part of a complete result to a file. */
#pragma once

#include "base/output.h"
#include "booking/result.h"

typedef enum { RS_EXPORT_SORTED, RS_EXPORT_CONFLICTS, RS_EXPORT_PROBLEMS } RsExportPart;

/* The format follows the extension of the output's path. It advances `progress` in a phase of its
 * own, and leaves the commit to the caller. */
gboolean rs_export_write(RsResult *result, RsExportPart part, RsOutput *output,
                         RsProgress *progress, GError **error);
/* Opens `path`, refusing an input, then writes and commits it. */
gboolean rs_export_save(RsResult *result, RsExportPart part, const char *path, RsProgress *progress,
                        GError **error);
