/* Jobs under limits that the system itself sets. */
#include "support/cli.h"
#include "support/jobs.h"

#define ROWS 20000
#define JOB "\"$CLI\" check in.csv --sorted out.csv --temp-dir . --fan-in 2 --chunk-rows "

static void write_input(void) {
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER);
  for (int row = 0; row < ROWS; row++)
    g_string_append_printf(text, "R%d,2024-03-01,09:00,2024-03-01,10:00,Guest %d\n",
                           row * 7919 % 10000, row);
  g_free(rs_test_write("in.csv", text->str));
  g_free(rs_test_write("out.csv", "old\n"));
}

static void test_few_open_files(void) {
  write_input();
  g_auto(RsTestRun) run = rs_test_shell(
      "ulimit -n 16 && " JOB "50 --conflicts list.xlsx --problems problems.csv --json", 0);
  rs_test_assert_contains(run.out, "\"runs\":400,");
  rs_test_assert_contains(run.out, "\"bookings_in_conflict\":20000,");
}

static void assert_stopped_by_size_limit(const char *command, const char *cause) {
  write_input();
  g_auto(RsTestRun) run = rs_test_shell(command, 1);
  rs_test_assert_contains(run.err, cause);
  rs_test_assert_file("out.csv", "old\n");
  rs_test_assert_folder("in.csv out.csv");
}

static void test_scratch_cannot_grow(void) {
  assert_stopped_by_size_limit("ulimit -f 64 && " JOB "1000", "scratch folder");
}

static void test_output_cannot_grow(void) {
  assert_stopped_by_size_limit("ulimit -f 64 && " JOB "20000", "“out.csv” cannot be saved");
}

static void test_full_device(void) {
  write_input();
  rs_test_cli_refuses("check in.csv --sorted out.csv --conflicts /dev/full", 1, "disk is full");
  rs_test_assert_file("out.csv", "old\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/real/few-open-files", test_few_open_files);
  g_test_add_func("/real/scratch-cannot-grow", test_scratch_cannot_grow);
  g_test_add_func("/real/output-cannot-grow", test_output_cannot_grow);
  g_test_add_func("/real/full-device", test_full_device);
  return g_test_run();
}
