/* Puts a workbook's file together. libxlsxwriter would do it in one long call that cannot be
 * stopped and overlooks a full disk, so it packs only a frame with no rows, and this packs the
 * rest. */
#pragma once

#include "base/output.h"
#include "base/progress.h"

/* `frame` is the path of the workbook without its rows, in the scratch folder `folder`. `sheets`
 * holds the finished RsWorkbookRows of each sheet. */
gboolean rs_workbook_pack(const char *frame, GPtrArray *sheets, const char *folder,
                          RsOutput *output, RsProgress *progress, GError **error);
/* Sets the error for temporary files that could not be written, and returns FALSE. */
gboolean rs_workbook_fail(const char *folder, GError **error);
