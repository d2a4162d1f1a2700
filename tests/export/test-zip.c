/* The zip writer against Python's reader. */
#include "base/error.h"
#include "support/cli.h"
#include "support/reviews.h"
#include "table/writing/xlsx/zip.h"

#define N_PIECES 5

static gboolean fill(gpointer data, GString *piece, GError **error) {
  guint *count = data;
  for (guint i = 0; *count < N_PIECES && i < 1000; i++)
    g_string_append_printf(piece, "%u", *count);
  ++*count;
  return TRUE;
}

static void assert_python_prints(const char *name, const char *expression, const char *expected) {
  g_autofree char *command = g_strdup_printf(
      "python3 -c \"import zipfile; z = zipfile.ZipFile('%s'); assert not z.testzip(); print(%s)\"",
      name, expression);
  g_auto(RsTestRun) run = rs_test_shell(command, 0);
  g_assert_cmpstr(run.out, ==, expected);
}

static RsOutput *open_output(const char *name) {
  g_autofree char *path = rs_test_path(name);
  return rs_output_open(path, NULL);
}

static RsInput *open_input(const char *name) {
  g_autofree char *path = rs_test_path(name);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  return rs_input_open(path, scratch, NULL);
}

/* Its second part has the 64-bit sizes of one that was thought to be huge. */
static void write_archive(const char *name, guint n_more) {
  g_autoptr(RsOutput) output = open_output(name);
  g_autoptr(RsZipWriter) zip = rs_zip_writer_new(output, NULL);
  guint count = 0;
  MUST(rs_zip_writer_add_text(zip, "empty", "", error));
  MUST(rs_zip_writer_add(zip, "a/wide", G_MAXUINT64, fill, &count, error));
  for (guint i = 0; i < n_more; i++)
    MUST(rs_zip_writer_add_text(zip, "more", "", error));
  MUST(rs_zip_writer_finish(zip, error) && rs_output_commit(output, error));
}

static void test_copy(void) {
  write_archive("a.zip", 0);
  RsInput *input = open_input("a.zip");
  g_autoptr(GArray) entries = rs_zip_list(input, NULL);
  g_autoptr(RsOutput) output = open_output("b.zip");
  g_autoptr(RsZipWriter) zip = rs_zip_writer_new(output, NULL);
  for (guint i = entries->len; i-- > 0;)
    MUST(rs_zip_writer_copy(zip, input, &g_array_index(entries, RsZipEntry, i), error));
  MUST(rs_zip_writer_finish(zip, error) && rs_output_commit(output, error));
  rs_input_free(input);
  assert_python_prints("a.zip", "z.read('a/wide')[::500]", "b'0011223344'\n");
  assert_python_prints("b.zip", "*z.namelist(), z.read('a/wide')[::500]",
                       "a/wide empty b'0011223344'\n");
}

static gboolean fill_at_random(gpointer whole, GString *piece, GError **error) {
  static const gint32 letters[] = {1, 256, 4, 256, 1, 30};
  const gsize length =
      ((GString *)whole)->len < 4 * RS_MIB ? (gsize)1 << g_test_rand_int_range(0, 20) : 0;
  const gint32 n_letters = letters[g_test_rand_int_range(0, G_N_ELEMENTS(letters))];
  while (piece->len < length)
    g_string_append_c(piece, (char)g_test_rand_int_range(0, n_letters));
  g_string_append_len(whole, piece->str, (gssize)piece->len);
  return TRUE;
}

/* Zeros and noise are each packed in a way of their own. */
static void test_pieces_of_all_kinds(void) {
  g_autoptr(GString) whole = g_string_new(NULL);
  g_autoptr(RsOutput) output = open_output("a.zip");
  g_autoptr(RsZipWriter) zip = rs_zip_writer_new(output, NULL);
  MUST(rs_zip_writer_add(zip, "a", 0, fill_at_random, whole, error));
  MUST(rs_zip_writer_finish(zip, error) && rs_output_commit(output, error));
  g_autofree char *digest =
      g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)whole->str, whole->len);
  g_autofree char *line = g_strconcat(digest, "\n", NULL);
  assert_python_prints("a.zip", "__import__('hashlib').sha256(z.read('a')).hexdigest()", line);
}

static void test_wide_directory(void) {
  write_archive("a.zip", G_MAXUINT16);
  assert_python_prints("a.zip", "len(z.namelist())", "65537\n");
}

/* Whichever byte of the directory is spoilt, it is listed or refused. */
static void test_damaged_directory(void) {
  write_archive("a.zip", 0);
  g_autofree char *path = rs_test_path("a.zip"), *bytes = NULL;
  gsize length = 0;
  guint n_refused = 0;
  g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
  for (gsize i = length - 160; i < length; i++) {
    bytes[i] = (char)~bytes[i];
    g_assert_true(g_file_set_contents_full(path, bytes, (gssize)length, 0, 0600, NULL));
    bytes[i] = (char)~bytes[i];
    RsInput *input = open_input("a.zip");
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) entries = rs_zip_list(input, &error);
    g_assert_true(entries ? entries->len == 2 : g_error_matches(error, RS_ERROR, RS_ERROR_INPUT));
    n_refused += !entries;
    rs_input_free(input);
  }
  g_assert_cmpuint(n_refused, >, 20);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/zip/copy", test_copy);
  g_test_add_func("/zip/pieces-of-all-kinds", test_pieces_of_all_kinds);
  g_test_add_func("/zip/wide-directory", test_wide_directory);
  g_test_add_func("/zip/damaged-directory", test_damaged_directory);
  return g_test_run();
}
