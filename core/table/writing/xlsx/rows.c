#include "table/writing/xlsx/rows.h"

#include <locale.h>
#include <pthread.h>
#include <stdio_ext.h>

static locale_t plain_locale;

static void make_plain_locale(void) {
  plain_locale = newlocale(LC_ALL_MASK, "C", NULL);
}

RsPlainNumbers *rs_plain_numbers_begin(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_plain_locale);
  return (RsPlainNumbers *)uselocale(plain_locale);
}

void rs_plain_numbers_end(RsPlainNumbers *before) {
  uselocale((locale_t)before);
}

static ssize_t keep_piece(void *data, const char *piece, size_t length) {
  RsWorkbookRows *rows = data;
  /* A failure is put into words in the user's language. */
  locale_t before = uselocale(LC_GLOBAL_LOCALE);
  if (!rows->error && rs_store_append(rows->pieces, piece, length, &rows->error))
    rows->bytes += length;
  uselocale(before);
  return (ssize_t)length;
}

RsWorkbookRows *rs_workbook_rows_new(lxw_worksheet *sheet, RsScratch *scratch) {
  RsWorkbookRows *rows = g_new0(RsWorkbookRows, 1);
  rows->sheet = sheet;
  rows->pieces = rs_store_new(scratch, 0);
  sheet->file = rows->stream = fopencookie(rows, "w", (cookie_io_functions_t){.write = keep_piece});
  __fsetlocking(rows->stream, FSETLOCKING_BYCALLER);
  return rows;
}

void rs_workbook_rows_free(RsWorkbookRows *rows) {
  fclose(rows->stream);
  rs_store_discard(rows->pieces);
  g_clear_error(&rows->error);
  g_free(rows);
}

gboolean rs_workbook_rows_check(const RsWorkbookRows *rows, GError **error) {
  if (rows->error)
    g_propagate_error(error, g_error_copy(rows->error));
  return !rows->error;
}

gboolean rs_workbook_rows_finish(RsWorkbookRows *rows, GError **error) {
  RS_PLAIN_NUMBERS;
  lxw_worksheet_write_single_row(rows->sheet);
  fflush(rows->stream);
  return rs_workbook_rows_check(rows, error);
}
