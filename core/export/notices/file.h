/* All notices in one file: as plain text, or as a PDF with a page for each. */
#pragma once

#include "base/output.h"
#include "export/notices/notices.h"

#define RS_MAX_PRINTED_CHANGES 10000

/* Refuses a name that stands for a table. */
gboolean rs_notices_check_path(const char *path, GError **error);
/* Leaves the commit to the caller. */
gboolean rs_notices_write(RsNotices *notices, RsOutput *output, RsProgress *progress,
                          GError **error);
/* Opens `path`, refusing an input, then writes and commits it. */
gboolean rs_notices_save(RsNotices *notices, const char *path, RsProgress *progress,
                         GError **error);
