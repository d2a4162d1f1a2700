#include "support/system.h"
#include "table-files.h"

static void test_head(void) {
  g_autoptr(GString) text = g_string_new("\uFEFFsep=;\r\nMay\r\n;;\r\n\r\nRoom;\"Guest\"\r\n");
  append_times(text, "Room 1;Jo\r\n", 100000);
  g_autoptr(RsTable) table = open_bytes(span_of(text), NULL);
  guint n_rows;
  const RsHeadRow *head = rs_table_get_head(table, &n_rows);

  g_assert_cmpuint(n_rows, ==, RS_HEAD_ROWS);
  g_assert_cmpuint(head[1].number, ==, 4);
  g_assert_true(rs_span_equal(head[1].text, BYTES("Room;\"Guest\"\r\n")));
  g_assert_cmpstrv(head[1].cells, ((const char *[]){"Room", "Guest", NULL}));
  g_assert_true(rs_span_equal(rs_table_get_preamble(table), BYTES("\uFEFFsep=;\r\n")));
  g_assert_cmpstr(rs_table_get_line_end(table), ==, "\r\n");
  g_assert_cmpstr(rs_table_get_name(table), ==, "list.csv");
  g_assert_null(rs_table_get_sheets(table));
  g_assert_cmpuint(rs_table_estimate_bytes(table), ==, text->len);
  g_assert_cmpfloat_with_epsilon((double)rs_table_estimate_rows(table), 100000, 2000);
}

static void test_named_separator(void) {
  g_autoptr(RsTable) table = open_bytes(BYTES("a,b;c,d\n"), &(RsTableOptions){.separator = ';'});
  assert_cells(table, "[a,b|c,d]");
  g_autoptr(GError) error = NULL;
  g_assert_null(open_path("list.csv", &(RsTableOptions){.separator = '"'}, &error));
  assert_says(error, RS_ERROR_OPTION, "*cannot separate*");
}

static void assert_path_refused(const char *path, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_assert_null(open_path(path, NULL, &error));
  assert_says(error, RS_ERROR_INPUT, pattern);
}

static void test_no_file(void) {
  g_autofree char *path = make_path();
  assert_path_refused(path, "*list.csv*does not exist*");
  assert_path_refused(g_get_user_cache_dir(), "*is a folder*");
  assert_path_refused(RS_TEST_ON_WINDOWS ? "NUL" : "/dev/zero",
                      RS_TEST_ON_WINDOWS ? "*empty*" : "*binary*");
}

static void test_no_table(void) {
  assert_refused(BYTES(""), RS_ERROR_INPUT, "*list.csv*empty*");
  assert_refused(BYTES("\xff\xfe"), RS_ERROR_INPUT, "*empty*");
  assert_refused(BYTES("\uFEFF\r\n ,,\n"), RS_ERROR_INPUT, "*empty*");
  assert_refused(BYTES("%PDF-1.7\n"), RS_ERROR_INPUT, "*PDF*");
  assert_refused(BYTES("\x89PNG\r\n\x1a\n\0\0\0\r"), RS_ERROR_INPUT, "*picture*");
  assert_refused(BYTES("7z\xbc\xaf\x27\x1c\0\4"), RS_ERROR_INPUT, "*compressed*");
  assert_refused(BYTES("\r\n<HTML><p>Sign in"), RS_ERROR_INPUT, "*web page*no table*");

  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(GString) noise = g_string_new(NULL);
  while (noise->len < 3000)
    g_string_append_c(noise, (char)g_rand_int(random));
  assert_refused(span_of(noise), RS_ERROR_INPUT, "*binary*");
}

#define PIPED_ROWS 200000

static gpointer fill_pipe(gpointer pipe) {
  FILE *stream = rs_test_pipe_accept(pipe, TRUE);
  for (guint i = 0; i < PIPED_ROWS; i++)
    fputs("A,1\n", stream);
  fclose(stream);
  return NULL;
}

static void test_pipe_is_read_twice(void) {
  g_autoptr(RsTestPipe) pipe = rs_test_pipe_new();
  const char *path = rs_test_pipe_get_path(pipe);
  GThread *writer = g_thread_new("writer", fill_pipe, pipe);
  g_autoptr(RsTable) table = open_path(path, NULL, NULL);
  g_thread_join(writer);
  g_autoptr(GString) cells = g_string_new(NULL);
  append_times(cells, "[A|1]", PIPED_ROWS);
  assert_cells(table, cells->str);
  assert_cells(table, cells->str);
}

static void test_silent_pipe_times_out(void) {
  g_autoptr(RsTestPipe) pipe = rs_test_pipe_new();
  const char *path = rs_test_pipe_get_path(pipe);
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsProgress) progress = rs_progress_new(NULL, 0.01);
  g_autoptr(GError) error = NULL;
  g_assert_null(rs_table_open(path, NULL, scratch, progress, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_TIMEOUT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/table/head", test_head);
  g_test_add_func("/table/named-separator", test_named_separator);
  g_test_add_func("/table/no-file", test_no_file);
  g_test_add_func("/table/no-table", test_no_table);
  g_test_add_func("/table/pipe-is-read-twice", test_pipe_is_read_twice);
  g_test_add_func("/table/silent-pipe-times-out", test_silent_pipe_times_out);
  return g_test_run();
}
