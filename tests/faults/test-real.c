/* Jobs under limits that the system itself sets. */
#include "support/cli.h"
#include "support/jobs.h"
#include "support/system.h"
#include "view/row-list.h"
#include "view/selection.h"

#define ROWS 20000
#define TWENTY_FILES "$(yes in.csv | head -n 20)"
#define JOB "\"$CLI\" check in.csv --sorted out.csv --temp-dir . --fan-in 2 --chunk-rows "

static void write_input(void) {
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER);
  for (int row = 0; row < ROWS; row++)
    g_string_append_printf(text, "R%d,2024-03-01,09:00,2024-03-01,10:00,Guest %d\n",
                           row * 7919 % 10000, row);
  g_free(rs_test_write("in.csv", text->str));
  g_free(rs_test_write("out.csv", "old\n"));
}

#define NO_LIMIT_ON_FILES "Windows sets no limit on open files"

static void test_few_open_files(void) {
  if (rs_test_skip_on_windows(NO_LIMIT_ON_FILES))
    return;
  write_input();
  g_auto(RsTestRun) run = rs_test_shell(
      "ulimit -n 16 && " JOB "50 --conflicts list.xlsx --problems problems.csv --json", 0);
  rs_test_assert_contains(run.out, "\"runs\":400,");
  rs_test_assert_contains(run.out, "\"bookings_in_conflict\":20000,");
}

static void test_more_files_than_can_be_open(void) {
  if (rs_test_skip_on_windows(NO_LIMIT_ON_FILES))
    return;
  g_free(rs_test_write("in.csv", RS_TEST_HEADER "A,2024-03-01,09:00,2024-03-01,10:00,Ann\n"));
  g_auto(RsTestRun) raised =
      rs_test_shell("ulimit -Sn 16 && \"$CLI\" check " TWENTY_FILES " --json", 0);
  rs_test_assert_contains(raised.out, "\"pairs\":190,");
  g_auto(RsTestRun) refused = rs_test_shell("ulimit -n 16 && \"$CLI\" check " TWENTY_FILES, 1);
  rs_test_assert_contains(refused.err, "Choose fewer files");
}

static void test_more_files_than_memory_holds(void) {
  write_input();
  rs_test_cli_refuses("check $(yes in.csv | head -n 900) --memory 32M", 1, "--memory");
}

static void test_more_memory_than_there_is(void) {
  write_input();
  RsPlan plan = rs_plan_make(&(RsTuning){.memory = G_MAXSIZE}, ROWS, ROWS * (guint64)100);
  g_assert_cmpuint(plan.resident_bytes, <, rs_test_get_installed_memory());
  rs_test_cli_expect("check in.csv --memory 16T", "rows=20000");
}

static void assert_stopped_by_size_limit(const char *command, const char *cause) {
  if (rs_test_skip_on_windows("Windows sets no limit on the size of files"))
    return;
  write_input();
  g_auto(RsTestRun) run = rs_test_shell(command, 1);
  rs_test_assert_contains(run.err, cause);
  rs_test_assert_file("out.csv", "old\n");
  rs_test_assert_folder("in.csv out.csv");
}

/* ThreadSanitizer crashes if a file of its own in TMPDIR is cut short, but can do without it. */
#define SIZE_LIMIT "ulimit -f 64 && TMPDIR=/nowhere "

static void test_scratch_cannot_grow(void) {
  assert_stopped_by_size_limit(SIZE_LIMIT JOB "1000", "scratch folder");
}

static void test_output_cannot_grow(void) {
  assert_stopped_by_size_limit(SIZE_LIMIT JOB "20000", "“out.csv” cannot be saved");
}

static void test_full_device(void) {
  write_input();
  rs_test_cli_refuses("check in.csv --sorted out.csv --conflicts /dev/full", 1, "disk is full");
  rs_test_assert_file("out.csv", "old\n");
}

static void search_and_reorder(RsResult *result) {
  g_autoptr(RsSelection) selection =
      rs_selection_new(rs_test_timetable(result), &(RsFilter){.order = RS_ORDER_DATE});
  g_autoptr(RsRowList) list = rs_row_list_new(rs_test_timetable(result), RS_ROW_CHECKED, "Guest");
  g_assert_true(rs_selection_fill(selection, NULL, NULL) && rs_row_list_fill(list, NULL, NULL));
}

/* A window stays open all day. */
static void test_searches_give_scratch_back(void) {
  if (rs_test_skip_on_windows(RS_TEST_NO_HOLES))
    return;
  write_input();
  g_autoptr(RsResult) result = rs_test_run_job((const char *[]){"in.csv", NULL},
                                               (RsJobOptions){.keep = RS_KEEP_ALL}, NULL, NULL);
  search_and_reorder(result);
  guint64 first = rs_scratch_get_peak(rs_result_get_scratch(result));
  g_assert_cmpuint(first, >, 0);
  for (guint i = 0; i < 4; i++)
    search_and_reorder(result);
  g_assert_cmpuint(rs_scratch_get_peak(rs_result_get_scratch(result)), <, 2 * first);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/real/few-open-files", test_few_open_files);
  g_test_add_func("/real/more-files-than-can-be-open", test_more_files_than_can_be_open);
  g_test_add_func("/real/more-files-than-memory-holds", test_more_files_than_memory_holds);
  g_test_add_func("/real/more-memory-than-there-is", test_more_memory_than_there_is);
  g_test_add_func("/real/searches-give-scratch-back", test_searches_give_scratch_back);
  g_test_add_func("/real/scratch-cannot-grow", test_scratch_cannot_grow);
  g_test_add_func("/real/output-cannot-grow", test_output_cannot_grow);
  g_test_add_func("/real/full-device", test_full_device);
  return g_test_run();
}
