/* Whole jobs against a stable sort in memory. */
#include "order/job.h"
#include "order/save.h"
#include "support/files.h"

#define N_COLUMNS 3
#define HEADER "word,amount,day,line\n"

/* Each cell has a rank: a value's, then that of an empty cell, then those of unreadable ones. */
enum { N_VALUES = 40, EMPTY = N_VALUES, N_RANKS = EMPTY + 3 };

typedef struct {
  int ranks[N_COLUMNS];
  char *text;
} Row;

static void clear_row(gpointer row) {
  g_free(((Row *)row)->text);
}

static void put_cell(GString *text, guint column, int rank) {
  if (rank >= EMPTY)
    g_string_append(text, ((const char *[]){"", "Unclear", "unclear"}[rank - EMPTY]));
  else if (column == 0)
    g_string_append_printf(text, g_test_rand_bit() ? "ü \"%02d" : "\"ü \"\"%02d\"", rank);
  else if (column == 1)
    g_string_append_printf(text, g_test_rand_bit() ? "%d.5" : "%d.50", rank - 20);
  else
    g_string_append_printf(text, g_test_rand_bit() ? "%d-01-31" : "1/31/%d", 1990 + rank);
  g_string_append_c(text, ',');
}

static GArray *make_rows(guint n_rows, GString *file) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
  g_array_set_clear_func(rows, clear_row);
  for (guint i = 0; i < n_rows; i++) {
    Row row;
    GString *text = g_string_new(NULL);
    for (guint column = 0; column < N_COLUMNS; column++) {
      row.ranks[column] = g_test_rand_int_range(0, column ? N_RANKS : EMPTY + 1);
      put_cell(text, column, row.ranks[column]);
    }
    g_string_append_printf(text, i % 5 ? "%u\n" : "\"%u\nmore\"\r\n", i);
    g_string_append(file, text->str);
    row.text = g_string_free(text, FALSE);
    g_array_append_val(rows, row);
  }
  return rows;
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data) {
  const RsOrderOptions *options = data;
  for (const RsOrderKey *key = options->keys; key < options->keys + options->n_keys; key++) {
    int first = ((const Row *)a)->ranks[key->column], second = ((const Row *)b)->ranks[key->column];
    if (first != second)
      return key->descending && MAX(first, second) < EMPTY ? second - first : first - second;
  }
  return 0;
}

static gboolean has_key(const Row *row, const RsOrderOptions *options) {
  for (guint i = 0; i < options->n_keys; i++)
    if (row->ranks[options->keys[i].column] != EMPTY)
      return TRUE;
  return FALSE;
}

static void assert_rows(RsOrdered *ordered, GArray *rows, RsOrderOptions *options) {
  g_array_sort_with_data(rows, compare_rows, options);
  g_autoptr(GString) expected = g_string_new(HEADER);
  g_autoptr(RsOrderedReader) reader = options->path ? NULL : rs_ordered_reader_new(ordered);
  guint64 n_written = 0;
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index(rows, Row, i);
    if (options->unique && i && !compare_rows(row - 1, row, options) && has_key(row, options))
      continue;
    g_string_append(expected, row->text);
    RsRow read;
    g_assert_true(!reader || (rs_ordered_read(reader, n_written, &read, NULL) &&
                              rs_span_equal(read.text, rs_span_of(row->text))));
    n_written++;
  }
  g_assert_cmpuint(ordered->counts.written, ==, n_written);
  g_assert_cmpuint(ordered->counts.dropped, ==, rows->len - n_written);
  g_autofree char *written = rs_test_read("out.csv");
  g_assert_true(g_str_equal(written, expected->str));
}

static void assert_promises_no_check(RsProgress *progress) {
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  g_autofree char *title = rs_phase_get_title(&g_array_index(phases, RsPhase, phases->len - 1));
  g_assert_cmpstr(title, ==, "Final merge");
}

static void sort_at_random(guint n_rows, guint variant) {
  g_autoptr(GString) file = g_string_new(HEADER);
  g_autoptr(GArray) rows = make_rows(n_rows, file);
  g_autofree char *input = rs_test_write("in.csv", file->str), *output = rs_test_path("out.csv");
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsTable) table = rs_table_open(input, NULL, scratch, NULL, NULL);
  g_autoptr(RsTables) tables = rs_tables_new(NULL);
  /* Random rows may look like a header too. */
  g_autoptr(RsReadOptions) reading = rs_read_options_new();
  g_assert_true(rs_read_options_set(reading, "header", "1", NULL));
  rs_tables_add(tables, table, reading, NULL);

  RsOrderKey keys[N_COLUMNS];
  const RsKeyType types[] = {(RsKeyType[]){RS_KEY_NATURAL, RS_KEY_TEXT, RS_KEY_BYTES}[variant % 3],
                             RS_KEY_NUMBER, RS_KEY_DATE};
  for (guint i = 0; i < N_COLUMNS; i++) {
    guint column = (guint)g_test_rand_int_range(0, N_COLUMNS);
    gboolean is_inferred = n_rows > 50 && g_test_rand_bit();
    keys[i] =
        (RsOrderKey){column, is_inferred ? RS_KEY_INFERRED : types[column], g_test_rand_bit()};
  }
  RsOrderOptions options = {tables,
                            keys,
                            (guint)g_test_rand_int_range(1, N_COLUMNS + 1),
                            variant & 1,
                            scratch,
                            {RS_MIN_MEMORY, .chunk_rows = n_rows / 7, .fan_in = 3, .threads = 3},
                            variant & 2 ? output : NULL};
  g_autoptr(GError) error = NULL;
  g_autoptr(RsProgress) progress = rs_progress_new(NULL, 0);
  g_autoptr(RsOrdered) ordered = rs_order_run(&options, progress, &error);
  g_assert_no_error(error);
  assert_promises_no_check(progress);
  g_assert_true(options.path || rs_ordered_save(ordered, output, NULL, NULL));
  assert_rows(ordered, rows, &options);
}

static void test_small_tables(void) {
  for (guint i = 0; i < 48; i++)
    sort_at_random(i < 4 ? 0 : (guint)g_test_rand_int_range(1, 400), i);
}

/* Equal keys then lie on both sides of the cuts between slices. */
static void test_many_slices(void) {
  for (guint i = 0; i < 4; i++)
    sort_at_random(120000, i);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/job/small-tables", test_small_tables);
  g_test_add_func("/job/many-slices", test_many_slices);
  return g_test_run();
}
