/* A cell is read as every type. A number's key must agree with strtod() where that can tell. */
#include "fuzz.h"
#include "order/keys/field.h"
#include "order/keys/key-bytes.h"
#include "order/keys/number-key.h"

static void assert_order(RsSpan cell) {
  g_autofree char *text = rs_span_dup(cell);
  char *end = NULL;
  double value = g_ascii_strtod(text, &end);
  RsNumber number, pivot;
  if (end != text + cell.length || !rs_number_parse(cell, RS_DECIMAL_POINT, &number) ||
      value == 12.5)
    return;
  g_autoptr(GString) key = g_string_new(NULL), pivot_key = g_string_new(NULL);
  rs_number_parse(rs_span_of("12.5"), RS_DECIMAL_POINT, &pivot);
  rs_number_key_append(key, &number);
  rs_number_key_append(pivot_key, &pivot);
  int order =
      rs_span_compare((RsSpan){key->str, key->len}, (RsSpan){pivot_key->str, pivot_key->len});
  g_assert_true((order < 0) == (value < 12.5));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *padded = g_malloc0(size + RS_PADDING);
  RsSpan bytes = {padded, size};
  rs_put_span(padded, (RsSpan){(const char *)data, size});
  RsFieldCell cell = {bytes, g_utf8_validate_len(padded, size, NULL) ? bytes : (RsSpan){0}, 1};
  g_auto(RsLetters) letters;
  rs_letters_init(&letters);
  for (RsKeyType type = RS_KEY_NATURAL; type < RS_N_KEY_TYPES; type++) {
    g_autoptr(GString) key = g_string_new(NULL);
    RsTally tally = {0};
    RsField field = {0, type, .descending = size % 2, .is_guess = TRUE};
    rs_field_append_key(&field, &cell, key, &tally, &letters);
    g_assert_cmpuint(key->len, >, 0);
    g_assert_true(((guint8)key->str[0] == RS_KEY_UNREADABLE) == (tally.unreadable > 0));
  }
  assert_order(bytes);
  return 0;
}
