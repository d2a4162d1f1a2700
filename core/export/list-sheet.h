/* A list as a table in a workbook. */
#pragma once

#include "export/sheet.h"
#include "table/writing/xlsx/workbook-writer.h"

/* `max_rows` is that of a sheet, with its header. Advances `progress` by lines, in a phase that the
 * caller began. */
gboolean rs_workbook_add_list(RsWorkbookWriter *workbook, const RsSheet *list, guint max_rows,
                              RsProgress *progress, GError **error);
