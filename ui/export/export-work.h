/* The parts of an export that wait for the disk, each on a thread. The callback gets a reference to
 * `owner` as its data: as the task's source object, the widget could be freed on that thread. */
#pragma once

#include "export/export.h"
#include "export/report.h"
#include "order/save.h"

void rs_export_work_lay_out(gpointer owner, RsTimetable *timetable, RsSelection *selection,
                            GCancellable *cancellable, GAsyncReadyCallback done);
RsReport *rs_export_work_lay_out_finish(GAsyncResult *outcome, GError **error);

/* Unless the user has agreed to `replace` it, a file that is already at `path` is refused. One
 * of `timetable` and `ordered` is NULL. */
void rs_export_work_save(gpointer owner, RsTimetable *timetable, RsOrdered *ordered,
                         const RsExportOptions *options, const char *path, gboolean replace,
                         RsProgress *progress, GAsyncReadyCallback done);
gboolean rs_export_work_save_finish(GAsyncResult *outcome, GError **error);
