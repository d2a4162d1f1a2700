/* An Excel workbook (.xlsx) with one sheet chosen. Once open it may be used from several threads.
 */
#pragma once

#include "table/text-stream.h"

typedef struct RsWorkbook RsWorkbook;

/* With no `sheet`, chooses the first visible one that holds anything. `input` must outlive it. */
RsWorkbook *rs_workbook_open(const RsInput *input, const char *sheet, RsScratch *scratch,
                             RsProgress *progress, GError **error);
void rs_workbook_close(RsWorkbook *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWorkbook, rs_workbook_close)

const char *const *rs_workbook_get_sheets(const RsWorkbook *workbook);
const char *rs_workbook_get_sheet(const RsWorkbook *workbook);
/* The chosen sheet as CSV. */
RsTextStream *rs_workbook_open_text(const RsWorkbook *workbook);
