/* The input is the content of a workbook's parts, with a NUL after each: rows, strings, styles,
 * the list of sheets. What follows those is changes to the archive's bytes. */
#include "../table/workbook-files.h"
#include "fuzz-table.h"
#include "fuzz.h"

static const char *take_part(const char **at, const char *end) {
  const char *part = *at;
  *at = MIN(part + strlen(part) + 1, end);
  return *part ? part : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GString) input = g_string_new_len((const char *)data, (gssize)size);
  const char *at = input->str, *end = at + size;
  Book book = {.rows = take_part(&at, end)};
  book.strings = take_part(&at, end);
  book.styles = take_part(&at, end);
  book.workbook = take_part(&at, end);

  g_autoptr(GString) zip = make_workbook(book);
  for (; end - at >= 3; at += 3)
    zip->str[GSF_LE_GET_GUINT16(at) % zip->len] = at[2];
  read_any_file(span_of(zip), 1000);
  return 0;
}
