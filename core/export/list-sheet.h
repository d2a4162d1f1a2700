/* A list as a table in a workbook. */
#pragma once

#include "export/listing.h"
#include "table/writing/xlsx/workbook-writer.h"

/* `max_rows` is that of a sheet, with its header. Advances `progress` by lines, in a phase that the
 * caller began. */
gboolean rs_workbook_add_list(RsWorkbookWriter *workbook, const RsListing *list, guint max_rows,
                              RsProgress *progress, GError **error);
