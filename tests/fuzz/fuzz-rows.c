/* Any bytes as delimited text. */
#include "../table/naive-csv.h"
#include "fuzz-table.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  RsSpan bytes = {(const char *)data, size};
  assert_all_agree(bytes, ',', 1 + size % 97);
  read_any_file(bytes, 1 + size % 5);
  return 0;
}
