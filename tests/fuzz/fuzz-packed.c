/* Old workbooks, gzip and zip archives. The input's first byte says which, and its second how many
 * changes to the file's bytes follow. The rest is content: for a workbook, records that have one
 * byte for their length. A first byte above those makes the whole input the file. */
#include "fuzz-sheets.h"
#include "fuzz.h"

enum { RECORDS_8, RECORDS_5, COMPOUND, LARGE_COMPOUND, GZIP, ZIP, N_KINDS };

static GString *make_old_workbook(guint kind, RsSpan content) {
  g_autoptr(GString) globals = g_string_new(NULL);
  g_autoptr(GString) sheet = g_string_new(NULL);
  GString *part = globals;
  for (const char *at = content.data, *end = at + content.length; end - at >= 3;) {
    RsSpan data = {at + 3, MIN((guint8)at[2], (gsize)(end - at - 3))};
    if (GSF_LE_GET_GUINT16(at))
      put_record(part, GSF_LE_GET_GUINT16(at), data);
    else
      part = sheet;
    at = data.data + data.length;
  }
  while (kind == LARGE_COMPOUND && sheet->len < 5000)
    put_record(sheet, 0x208, BYTES("0123456789abcdef"));
  const RsSpan sheets[] = {span_of(sheet), span_of(sheet)};
  g_autoptr(GString) records = make_records(kind == RECORDS_5 ? 5 : 8, span_of(globals), sheets, 2);
  return kind < COMPOUND ? g_steal_pointer(&records) : make_compound("Workbook", span_of(records));
}

static GString *make_file(guint kind, RsSpan content) {
  if (kind == GZIP)
    return make_gzip(content);
  g_autofree char *text = rs_span_dup(content);
  return kind == ZIP ? make_zip((const char *[]){"a.csv", text, "b.xls", "<table><td>1</table>",
                                                 "c.txt", "", NULL})
                     : make_old_workbook(kind, content);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  gsize start = size < 2 ? 2 : 2 + 3 * (gsize)(data[1] % 8);
  if (size < start || data[0] >= N_KINDS) {
    read_any_bundle((RsSpan){(const char *)data, size});
    return 0;
  }
  g_autoptr(GString) file = make_file(data[0], (RsSpan){(const char *)data + start, size - start});
  for (const uint8_t *at = data + 2; at < data + start; at += 3)
    file->str[GSF_LE_GET_GUINT16(at) % file->len] = (char)at[2];
  read_any_bundle(span_of(file));
  return 0;
}
