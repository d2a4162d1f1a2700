/* Each room's usage as a table. */
#pragma once

#include "table/writing/xlsx/workbook-writer.h"
#include "view/usage.h"

/* A `separator` of 0 is chosen as for any list. */
gboolean rs_usage_write_csv(const RsUsage *usage, char separator, RsOutput *output,
                            RsProgress *progress, GError **error);
/* One sheet for the rooms, and one for the heat map. */
gboolean rs_workbook_add_usage(RsWorkbookWriter *workbook, const RsUsage *usage,
                               RsProgress *progress, GError **error);
