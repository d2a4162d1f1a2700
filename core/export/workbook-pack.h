/* Turns a workbook's rows into the finished file. libxlsxwriter does that in one call, which can
 * take long, cannot be stopped, and overlooks a full disk; this makes up for all three. */
#pragma once

#include "base/output.h"
#include "base/progress.h"

#include <xlsxwriter.h>

/* Numbers in the file need a decimal point, and libxlsxwriter prints them in the thread's locale.
 * Hold one of these around every call that may write a row. */
typedef struct RsPlainNumbers RsPlainNumbers;
RsPlainNumbers *rs_plain_numbers_begin(void);
void rs_plain_numbers_end(RsPlainNumbers *before);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPlainNumbers, rs_plain_numbers_end)
#define RS_PLAIN_NUMBERS G_GNUC_UNUSED g_autoptr(RsPlainNumbers) before = rs_plain_numbers_begin()

/* Takes `book`, and `staged`, which is the file that it was created with. `folder` holds both. */
gboolean rs_workbook_pack(lxw_workbook *book, RsOutput *staged, const char *folder,
                          RsOutput *output, RsProgress *progress, GError **error);
/* Sets the error for temporary files that could not be written, and returns FALSE. */
gboolean rs_workbook_fail(const char *folder, GError **error);
