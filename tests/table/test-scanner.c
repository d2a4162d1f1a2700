#include "naive-csv.h"

/* Mostly sound cells, so that a stray quote does not end every text early. */
static void append_cell(GString *text, GRand *random) {
  static const char *const pieces[] = {"a", "Room 12", " ", "é", ",", "\"\"", "\n", "\r\n", "\r"};
  static const char *const odd_cells[] = {"5\" screen", "\"a\"b",   "\"a,\" ",   "a\"\"",
                                          "\"a\" \"b",  " \"a,b\"", "say \"hi\""};
  int kind = g_rand_int_range(random, 0, 20);
  if (kind == 0) {
    g_string_append(text, odd_cells[g_rand_int_range(random, 0, G_N_ELEMENTS(odd_cells))]);
    return;
  }
  gboolean quoted = kind < 8;
  g_string_append(text, quoted ? "\"" : "");
  for (int n = g_rand_int_range(random, 0, kind % 7 ? 5 : 60); n > 0; n--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, quoted ? G_N_ELEMENTS(pieces) : 4)]);
  g_string_append(text, quoted ? "\"" : "");
}

static void test_tables(void) {
  static const char *const after_cell[] = {",", ",", ",", ",", "\n", "\r\n", "\r"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint round = 0; round < 1500; round++) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int n = g_rand_int_range(random, 1, 80); n > 0; n--) {
      append_cell(text, random);
      g_string_append(text, after_cell[g_rand_int_range(random, 0, G_N_ELEMENTS(after_cell))]);
    }
    if (round % 4 == 0)
      g_string_insert_c(text, g_rand_int_range(random, 0, (int)text->len), '"');
    assert_all_agree((RsSpan){text->str, text->len - round % 2}, ',',
                     (gsize)g_rand_int_range(random, 1, 600));
  }
}

static void test_every_short_text_across_a_block_edge(void) {
  static const char alphabet[] = "\";\r\n a";
  enum { LETTERS = sizeof alphabet - 1, LENGTH = 5, LEAD = RS_BLOCK - 3 };
  char text[LEAD + LENGTH];
  memset(text, ';', LEAD);
  for (guint number = 0; number < LETTERS * LETTERS * LETTERS * LETTERS * LETTERS; number++) {
    for (guint i = 0, rest = number; i < LENGTH; i++, rest /= LETTERS)
      text[LEAD + i] = alphabet[rest % LETTERS];
    assert_all_agree((RsSpan){text, sizeof text}, ';', RS_BLOCK - 1 + number % 4);
    assert_all_agree((RsSpan){text + LEAD, LENGTH}, ';', 1);
  }
}

static gboolean is_empty(const char *row) {
  char padded[2 * RS_PADDING] = "";
  g_strlcpy(padded, row, RS_PADDING);
  return rs_row_is_empty(rs_span_of(padded), ',');
}

static void test_empty_rows(void) {
  g_assert_true(is_empty(""));
  g_assert_true(is_empty(",, ,\t\r\n"));
  g_assert_true(is_empty("\"\",\" \",\"\n\"\n"));
  g_assert_false(is_empty(",,x\n"));
  g_assert_false(is_empty("\",\"\n"));
  g_assert_false(is_empty("\"\"\"\"\n"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scanner/tables", test_tables);
  g_test_add_func("/scanner/block-edge", test_every_short_text_across_a_block_edge);
  g_test_add_func("/scanner/empty-rows", test_empty_rows);
  return g_test_run();
}
