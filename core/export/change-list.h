/* The change list, as CSV or a workbook. */
#pragma once

#include "base/output.h"
#include "timetable/changes.h"

/* `unresolved` may be NULL. */
gboolean rs_change_list_format(RsResult *result, RsStore *changes, RsStore *unresolved,
                               RsOutput *output, RsProgress *progress, GError **error);
