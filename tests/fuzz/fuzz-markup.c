/* The input is a web page, Excel's XML, or the XML of an OpenDocument file, which is then zipped
 * if that is what its first element asks for. */
#include "fuzz-sheets.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
  g_autoptr(GString) zip = g_str_has_prefix(text->str, "<document-content")
                               ? make_zip((const char *[]){"content.xml", text->str, NULL})
                               : NULL;
  read_any_bundle(span_of(zip ? zip : text));
  return 0;
}
