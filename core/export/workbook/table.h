/* A table in a workbook: a frozen header with filters, widths that fit, and banded groups. Past the
 * row limit it goes on in further sheets. */
#pragma once

#include "export/sheet.h"
#include "export/sorted-file.h"
#include "export/workbook/workbook.h"
#include "sort/sorter.h"

/* Of a sheet, with its header. */
#define RS_WORKBOOK_MAX_ROWS LXW_ROW_MAX

/* Both advance `progress` by lines, in a phase that the caller began. */
gboolean rs_workbook_add_list(RsWorkbook *workbook, const RsSheet *list, guint max_rows,
                              RsProgress *progress, GError **error);
/* Merges the sorter's rows once more. Every cell is text. */
gboolean rs_workbook_add_sorted(RsWorkbook *workbook, const RsJoin *join, RsSorter *sorter,
                                RsGetRowFunc get_row, RsProgress *progress, GError **error);
