/* A new Excel workbook, written row by row in constant memory. A sheet's widths stand before its
 * rows but are known only after them, so until it is saved the rows wait in scratch. One thread
 * writes it, and its first failure sticks. */
#pragma once

#include "base/output.h"
#include "base/progress.h"
#include "base/scratch.h"
#include "table/table.h"
#include "table/writing/xlsx/cell-xml.h"
#include "table/writing/xlsx/styles-writer.h"

typedef enum {
  RS_SHEET_PLAIN,
  RS_SHEET_HIDDEN,
  RS_SHEET_TABLE, /* its first row is frozen, has filters, and is printed on every page */
  RS_SHEET_PAGE,  /* it has no grid */
} RsSheetKind;

typedef struct RsWorkbookWriter RsWorkbookWriter;
/* It belongs to its workbook. */
typedef struct RsSheetWriter RsSheetWriter;

RsWorkbookWriter *rs_workbook_writer_new(RsScratch *scratch);
void rs_workbook_writer_free(RsWorkbookWriter *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsWorkbookWriter, rs_workbook_writer_free)

/* `part` counts from 1 the sheets that share a title. */
RsSheetWriter *rs_workbook_writer_add_sheet(RsWorkbookWriter *workbook, const char *title,
                                            guint part, RsSheetKind kind);
guint rs_workbook_writer_add_style(RsWorkbookWriter *workbook, const RsCellLook *look);

/* In characters. */
void rs_sheet_writer_set_width(RsSheetWriter *sheet, guint column, double width);
/* `height` is in points, or 0 for the usual. */
void rs_sheet_writer_add_row(RsSheetWriter *sheet, guint height);
/* Cells go into the last row, from left to right. Text comes back as it is, whatever it holds; what
 * is too long for a cell says so, and stands in full on a sheet of its own. */
void rs_sheet_writer_put_text(RsSheetWriter *sheet, guint column, RsSpan text, guint style);
void rs_sheet_writer_put_number(RsSheetWriter *sheet, guint column, double number, guint style);
/* Past a few tens of thousands in a workbook, cells stay apart. */
void rs_sheet_writer_merge(RsSheetWriter *sheet, const RsMerge *merge);

gboolean rs_workbook_writer_check(const RsWorkbookWriter *workbook, GError **error);
/* Packs it into `output`, in a phase of its own. Only freeing may follow. */
gboolean rs_workbook_writer_save(RsWorkbookWriter *workbook, RsOutput *output, RsProgress *progress,
                                 GError **error);
