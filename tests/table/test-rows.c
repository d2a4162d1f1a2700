#include "support/files.h"
#include "table-files.h"

#include <csv.h>

static void test_quoting(void) {
  assert_reads_as(BYTES("a,b\n\"x, y\",\"say \"\"hi\"\"\"\n"), "[a|b][x, y|say \"hi\"]");
  assert_reads_as(BYTES("a,b\r\n\"one\r\ntwo\",\"\"\r\n1,"), "[a|b][one\r\ntwo|][1|]");
  assert_reads_as(BYTES("a,b\r 5\" screen ,\"Big\" hall\n\n\"x\" ,a\"\"b"),
                  "[a|b][ 5\" screen |\"Big\" hall][][x|a\"\"b]");
  assert_reads_as(BYTES("id,json\n1,\"{\"\"at\"\": [1, 2]}\"\n"), "[id|json][1|{\"at\": [1, 2]}]");
}

static void test_space_before_quote(void) {
  assert_reads_as(BYTES("a, b, c\n1, \"x, y\", say \"hi\"\n"), "[a| b| c][1|x, y| say \"hi\"]");
}

/* What RFC 4180 allows, each with both line ends and with none after the last row. */
static void test_standard_forms(void) {
  static const char *const forms[][2] = {
      {"room,seats~12,40", "[room|seats][12|40]"},
      {"room,where~Lab,\"Floor 2, east\"", "[room|where][Lab|Floor 2, east]"},
      {"room,who,note~7,\"\",\"\"~8,Bo,", "[room|who|note][7||][8|Bo|]"},
      {"room,note~7,\"the \"\"big\"\" one\"", "[room|note][7|the \"big\" one]"},
      {"room,note~\"Upper ~hall\",tidy~8,x", "[room|note][Upper ~hall|tidy][8|x]"},
      {"room,note~7,\"a ~\"\"b\"\" ~c\"", "[room|note][7|a ~\"b\" ~c]"},
      {"room,note~7,ʤ€😀", "[room|note][7|ʤ€😀]"},
  };
  for (guint i = 0; i < 4 * G_N_ELEMENTS(forms); i++) {
    g_autoptr(GString) text = g_string_append(g_string_new(forms[i / 4][0]), i & 1 ? "~" : "");
    g_autoptr(GString) cells = g_string_new(forms[i / 4][1]);
    g_string_replace(text, "~", i & 2 ? "\r\n" : "\n", 0);
    g_string_replace(cells, "~", i & 2 ? "\r\n" : "\n", 0);
    assert_reads_as(span_of(text), cells->str);
  }
}

static void test_stray_quotes(void) {
  assert_refused(BYTES("a,b\n\"1\n1\",2\n3,\"4\n5,6\n"), RS_ERROR_INPUT, "*list.csv*quote*row 3 *");
  assert_refused(BYTES("a,b\n1,\"2\n3,4\n5,\"six\"\n"), RS_ERROR_INPUT, "*quote*row 2 *");

  g_autoptr(GString) text = g_string_new(NULL);
  append_times(text, "1,2\n", 5000);
  g_string_append(text, "3,\"4\n");
  append_times(text, "5,6\n", RS_MIB);
  assert_refused(span_of(text), RS_ERROR_INPUT, "*quote*row 5001 *");
}

static GString *make_long_row(const char *piece, gsize times) {
  GString *text = g_string_new("a,b\r\n");
  append_times(text, piece, times);
  return g_string_append(text, "\r\n1,2\r\n");
}

static void test_limits(void) {
  g_autoptr(GString) longest = make_long_row("x", RS_MAX_ROW_BYTES);
  g_autoptr(GString) widest = make_long_row(",", RS_MAX_CELLS - 1);
  g_autoptr(RsTable) long_table = open_bytes(span_of(longest), NULL);
  g_autofree char *cells = read_cells(long_table, 10, NULL);
  g_assert_cmpuint(strlen(cells), ==, RS_MAX_ROW_BYTES + strlen("[a|b][][1|2]"));
  rs_table_unref(open_bytes(span_of(widest), NULL));

  g_autoptr(GString) too_long = make_long_row("x", RS_MAX_ROW_BYTES + 1);
  g_autoptr(GString) too_wide = make_long_row(",", RS_MAX_CELLS);
  assert_refused(span_of(too_long), RS_ERROR_LIMIT, "*row 2 *1 MiB*");
  assert_refused(span_of(too_wide), RS_ERROR_LIMIT, "*row 2 *16,384*");
}

/* Cells of every kind, some long, as libcsv writes them. */
static void make_table(GRand *random, GString *text, GString *expected) {
  static const char *const pieces[] = {"room", " ", "ü", ",", "\"", "\r\n", "\n"};
  static const char *const line_ends[] = {"\n", "\r\n", "\r"};
  while (text->len < 3 * RS_MIB / 2) {
    for (guint column = 0; column < 3; column++) {
      g_autoptr(GString) cell = g_string_new(NULL);
      int most = g_rand_int_range(random, 0, 2000) ? 12 : 100000;
      for (int n = g_rand_int_range(random, 0, most); n > 0; n--)
        g_string_append(cell, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
      gsize start = text->len, length = csv_write(NULL, 0, cell->str, cell->len);
      csv_write(g_string_set_size(text, start + length)->str + start, length, cell->str, cell->len);
      g_string_append(text, column < 2 ? "," : line_ends[g_rand_int_range(random, 0, 3)]);
      g_string_append(g_string_append_c(expected, column ? '|' : '['), cell->str);
    }
    g_string_append_c(expected, ']');
  }
}

static void test_batches_of_any_size(void) {
  static const guint sizes[] = {1, 2, 50, 4000, 1000000};
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GString) expected = g_string_new(NULL);
  make_table(random, text, expected);
  g_autoptr(RsTable) table = open_bytes(span_of(text), NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autofree char *cells = read_cells(table, sizes[i], NULL);
    g_assert_true(g_strcmp0(cells, expected->str) == 0);
  }
}

static void test_numbers_and_last(void) {
  g_autoptr(RsTable) table = open_bytes(BYTES("sep=,\n1\n\n\"3\n\"\n4\r\n5\n6\n"), NULL);
  g_autoptr(RsRowReader) reader = rs_row_reader_new(table, 3);
  g_autoptr(RsRowBatch) batch = rs_row_batch_new(2 * RS_MIB, 2);

  g_assert_true(rs_row_reader_read(reader, batch, NULL, NULL));
  g_assert_cmpuint(batch->first_number, ==, 3);
  g_assert_cmpuint(batch->n_rows, ==, 2);
  g_assert_true(rs_span_equal(rs_row_batch_get(batch, 1), BYTES("4\r\n")));
  g_assert_false(batch->last);
  g_assert_cmpfloat_with_epsilon(rs_row_reader_get_fraction(reader), 17.0 / 21, 1e-9);

  g_assert_true(rs_row_reader_read(reader, batch, NULL, NULL));
  g_assert_cmpuint(batch->first_number, ==, 5);
  g_assert_true(batch->last);
  g_assert_true(rs_row_reader_read(reader, batch, NULL, NULL));
  g_assert_cmpuint(batch->n_rows, ==, 0);
}

static void assert_change_is_noticed(gsize length) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_times(text, "1,2\n", 1000);
  g_autofree char *path = write_file(span_of(text));
  rs_test_make_old(path);
  g_autoptr(RsTable) table = open_path(path, NULL, NULL);

  append_times(text, "3,4\n", 1000);
  g_free(write_file((RsSpan){text->str + text->len - length, length}));
  g_autoptr(GError) error = NULL;
  g_assert_null(read_cells(table, 100, &error));
  assert_says(error, RS_ERROR_INPUT, "*list.csv*was changed*");
}

static void test_changed_file(void) {
  assert_change_is_noticed(2000);
  assert_change_is_noticed(4000);
  assert_change_is_noticed(8000);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/rows/quoting", test_quoting);
  g_test_add_func("/rows/space-before-quote", test_space_before_quote);
  g_test_add_func("/rows/standard-forms", test_standard_forms);
  g_test_add_func("/rows/stray-quotes", test_stray_quotes);
  g_test_add_func("/rows/limits", test_limits);
  g_test_add_func("/rows/batches-of-any-size", test_batches_of_any_size);
  g_test_add_func("/rows/numbers-and-last", test_numbers_and_last);
  g_test_add_func("/rows/changed-file", test_changed_file);
  return g_test_run();
}
