/* A sheet's rows, as the XML that libxlsxwriter makes of them. Left alone it would put them in a
 * temporary file, at full size and with no check of its writes; this keeps them in scratch. */
#pragma once

#include "base/store.h"

#include <xlsxwriter.h>

typedef struct {
  lxw_worksheet *sheet;
  FILE *stream;
  RsStore *pieces;
  guint64 bytes;
  GError *error; /* the first failure, after which rows are dropped */
} RsWorkbookRows;

RsWorkbookRows *rs_workbook_rows_new(lxw_worksheet *sheet, RsScratch *scratch);
void rs_workbook_rows_free(RsWorkbookRows *rows);

gboolean rs_workbook_rows_check(const RsWorkbookRows *rows, GError **error);
/* Takes in the last row, which the sheet still holds. */
gboolean rs_workbook_rows_finish(RsWorkbookRows *rows, GError **error);

/* Numbers in the file need a decimal point, and libxlsxwriter prints them in the thread's locale.
 * Hold one of these around every call that may write a row. */
typedef struct RsPlainNumbers RsPlainNumbers;
RsPlainNumbers *rs_plain_numbers_begin(void);
void rs_plain_numbers_end(RsPlainNumbers *before);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPlainNumbers, rs_plain_numbers_end)
#define RS_PLAIN_NUMBERS G_GNUC_UNUSED g_autoptr(RsPlainNumbers) before = rs_plain_numbers_begin()
