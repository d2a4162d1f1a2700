/* An Excel workbook (.xlsx): what its sheets share. Once open it may be used from several threads.
 */
#pragma once

#include "table/formats/xlsx/sheet.h"

typedef struct RsWorkbook RsWorkbook;

/* `input` must outlive it. */
RsWorkbook *rs_workbook_open(const RsInput *input, RsScratch *scratch, RsProgress *progress,
                             GError **error);
void rs_workbook_close(RsWorkbook *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWorkbook, rs_workbook_close)

const char *const *rs_workbook_get_sheets(const RsWorkbook *workbook);
const char *const *rs_workbook_get_visible_sheets(const RsWorkbook *workbook);
/* With no `name`, finds the first visible one that holds anything. */
gboolean rs_workbook_find_sheet(const RsWorkbook *workbook, const char *name, RsSheet *sheet,
                                RsProgress *progress, GError **error);
