#include "base/error.h"
#include "base/output.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/system.h"

#include <string.h>

static RsOutput *start(const char *name, const char *text) {
  g_autofree char *path = rs_test_path(name);
  RsOutput *output = rs_output_open(path, NULL);
  g_assert_nonnull(output);
  g_assert_true(rs_output_write(output, text, strlen(text), NULL));
  return output;
}

static void save(const char *name, const char *text) {
  g_autoptr(RsOutput) output = start(name, text);
  g_assert_true(rs_output_commit(output, NULL));
}

static void test_whole_or_absent(void) {
  g_free(rs_test_write("old.csv", "old"));
  g_autoptr(RsOutput) replacing = start("old.csv", "new");
  g_autoptr(RsOutput) fresh = start("fresh.csv", "new");
  g_assert_true(rs_output_flush(replacing, NULL) && rs_output_flush(fresh, NULL));
  rs_test_assert_folder("old.csv");
  rs_test_assert_file("old.csv", "old");
  g_assert_true(rs_output_commit(replacing, NULL));
  g_clear_pointer(&fresh, rs_output_free);
  rs_test_assert_folder("old.csv");
  rs_test_assert_file("old.csv", "new");
}

static void test_every_length_around_the_buffers(void) {
  const gsize lengths[] = {0, 262143, 262144, 262145, 2097152, 7340033};
  for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (text->len < lengths[i])
      g_string_append_printf(text, "%" G_GSIZE_FORMAT " ", text->len);
    save("out.csv", g_string_truncate(text, lengths[i])->str);
    g_autofree char *found = rs_test_read("out.csv");
    g_assert_true(strcmp(found, text->str) == 0);
  }
}

/* Long enough to go round the ring, and for flushes on the way. */
static void test_widened(void) {
  g_autofree char *path = rs_test_path("out.csv");
  g_autoptr(RsOutput) output = rs_output_open(path, NULL);
  rs_output_widen(output, 13000000);
  g_autoptr(GString) text = g_string_new(NULL);
  while (text->len < 30000000) {
    gsize start = text->len;
    g_string_append_printf(text, "%9999" G_GSIZE_FORMAT, start);
    g_assert_true(rs_output_write(output, text->str + start, text->len - start, NULL));
  }
  g_assert_true(rs_output_commit(output, NULL));
  g_autofree char *found = rs_test_read("out.csv");
  g_assert_true(strcmp(found, text->str) == 0);
}

static void run(const char *command) {
  g_auto(RsTestRun) done = rs_test_shell(command, 0);
}

#define NO_SYMBOLIC_LINKS "Wine makes no symbolic links, and does not tell of those of Linux"

static void test_links_and_permissions_survive(void) {
  if (rs_test_skip_on_windows(NO_SYMBOLIC_LINKS))
    return;
  run("echo old >target.csv && chmod 640 target.csv && ln -s target.csv link.csv");
  save("link.csv", "new");
  rs_test_assert_file("target.csv", "new");
  run("test -L link.csv && test $(stat -c %a target.csv) = 640");
}

static gpointer drain_pipe(gpointer pipe) {
  FILE *stream = rs_test_pipe_accept(pipe, FALSE);
  char *text = g_malloc0(8);
  g_assert_cmpuint(fread(text, 1, 7, stream), ==, 6);
  fclose(stream);
  return text;
}

static void test_pipe_is_written_to(void) {
  g_autoptr(RsTestPipe) pipe = rs_test_pipe_new();
  GThread *reader = g_thread_new("reader", drain_pipe, pipe);
  RsOutput *output = rs_output_open(rs_test_pipe_get_path(pipe), NULL);
  g_assert_true(output && rs_output_write(output, "te\nxt\x1a", 6, NULL) &&
                rs_output_commit(output, NULL));
  rs_output_free(output);
  g_autofree char *found = g_thread_join(reader);
  g_assert_cmpstr(found, ==, "te\nxt\x1a");
}

static void test_full_disk(void) {
  g_autoptr(RsOutput) output = rs_output_open("/dev/full", NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_output_write(output, "text", 4, &error) && rs_output_commit(output, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_OUTPUT);
  rs_test_assert_contains(error->message, "disk is full");
}

static void assert_refused(const char *first, const char *second, const char *cause) {
  g_autofree char *input = rs_test_path("in.csv");
  g_autofree char *a = rs_test_path(first);
  g_autofree char *b = rs_test_path(second);
  g_autoptr(GError) error = NULL;
  g_assert_false(
      rs_output_check_paths((const char *[]){a, b, NULL}, (const char *[]){input, NULL}, &error));
  rs_test_assert_contains(error->message, cause);
}

static void test_collisions(void) {
  g_autofree char *input = rs_test_write("in.csv", "rows");
  g_autofree char *hard = rs_test_path("hard.csv");
  rs_test_link(input, hard);
  assert_refused("new.csv", "./in.csv", "also an input");
  assert_refused("hard.csv", "new.csv", "also an input");
  assert_refused("new.csv", "./new.csv", "Two outputs");
}

static void test_collision_through_a_link(void) {
  if (rs_test_skip_on_windows(NO_SYMBOLIC_LINKS))
    return;
  run("ln -s new.csv dangling.csv");
  assert_refused("new.csv", "dangling.csv", "Two outputs");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/output/whole-or-absent", test_whole_or_absent);
  g_test_add_func("/output/every-length-around-the-buffers", test_every_length_around_the_buffers);
  g_test_add_func("/output/widened", test_widened);
  g_test_add_func("/output/links-and-permissions-survive", test_links_and_permissions_survive);
  g_test_add_func("/output/pipe-is-written-to", test_pipe_is_written_to);
  g_test_add_func("/output/full-disk", test_full_disk);
  g_test_add_func("/output/collisions", test_collisions);
  g_test_add_func("/output/collision-through-a-link", test_collision_through_a_link);
  return g_test_run();
}
