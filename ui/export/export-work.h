/* The parts of an export that wait for the disk, each on a thread. `owner` is the source object of
 * the callback. */
#pragma once

#include "export/export.h"
#include "export/report.h"
#include "order/save.h"

void rs_export_work_lay_out(gpointer owner, RsResult *result, RsSelection *selection,
                            GCancellable *cancellable, GAsyncReadyCallback done);
RsReport *rs_export_work_lay_out_finish(GAsyncResult *outcome, GError **error);

/* Unless the user has agreed to `replace` it, a file that is already at `path` is refused. Returns
 * what to watch. One of `result` and `ordered` is NULL. */
RsProgress *rs_export_work_save(gpointer owner, RsResult *result, RsOrdered *ordered,
                                const RsExportOptions *options, const char *path, gboolean replace,
                                GCancellable *cancellable, GAsyncReadyCallback done);
gboolean rs_export_work_save_finish(GAsyncResult *outcome, GError **error);
