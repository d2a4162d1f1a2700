/* An Excel workbook, written row by row in constant memory. Until it is saved it lives in
 * scratch. One thread writes it, and its first failure sticks. */
#pragma once

#include "base/bytes.h"
#include "base/output.h"
#include "base/progress.h"
#include "base/scratch.h"

#include <xlsxwriter.h>

typedef struct RsWorkbook RsWorkbook;

RsWorkbook *rs_workbook_new(RsScratch *scratch, GError **error);
void rs_workbook_free(RsWorkbook *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWorkbook, rs_workbook_free)

/* NULL after a failure. `part` counts from 1 the sheets that share a title. */
lxw_worksheet *rs_workbook_add_sheet(RsWorkbook *workbook, const char *title, guint part);
lxw_format *rs_workbook_add_format(RsWorkbook *workbook);

/* Cells go in row by row. Text comes back as it is, whatever it holds; what is too long for a cell
 * says so, and stands in full on a sheet of its own. */
void rs_workbook_put_text(RsWorkbook *workbook, lxw_worksheet *sheet, guint row, guint column,
                          RsSpan text, lxw_format *format);
void rs_workbook_put_number(RsWorkbook *workbook, lxw_worksheet *sheet, guint row, guint column,
                            double number, lxw_format *format);

gboolean rs_workbook_check(RsWorkbook *workbook, GError **error);
/* Packs it into `output`, in a phase of its own. Only freeing may follow. */
gboolean rs_workbook_save(RsWorkbook *workbook, RsOutput *output, RsProgress *progress,
                          GError **error);
