/* Names in any script and of any length, and bytes that pass through unchanged. */
#include "support/cli.h"
#include "support/jobs.h"

#define ROWS                                                                                       \
  RS_TEST_HEADER "会議室,2024-03-01,09:00,2024-03-01,10:00,Åsa\n"                              \
                 "会議室,2024-03-01,09:30,2024-03-01,11:00,Борис\n"

static void test_any_script(void) {
  g_free(rs_test_write("Бронь 予約 🏨.csv", ROWS));
  g_auto(RsTestRun) run = rs_test_cli("check 'Бронь 予約 🏨.csv' --sorted 'מיון.csv'", 0);
  rs_test_assert_contains(run.out, "会議室");
  g_assert_null(strchr(run.out, '\r'));
  rs_test_assert_file("מיון.csv", ROWS);
  rs_test_cli_expect("check מיון.csv --ignore GuestName=Борис", "pairs=0");
  rs_test_cli_refuses("check Ωμέγα.csv", 1, "“Ωμέγα.csv” does not exist");
}

/* Wine makes a console of the terminal, which starts in a code page of DOS. */
static void test_terminal(void) {
  g_free(rs_test_write("in.csv", ROWS));
  g_auto(RsTestRun) run = rs_test_shell(
      "SHELL=/bin/sh script -qc '\"$CLI\" check in.csv; \"$CLI\" check Ωμέγα.csv' /dev/null", 0);
  rs_test_assert_contains(run.out, "会議室");
  rs_test_assert_contains(run.out, "“Ωμέγα.csv”");
}

static void test_long_paths(void) {
  g_free(rs_test_write("in.csv", ROWS));
  g_auto(RsTestRun) run = rs_test_shell(
      "part=Ü$(printf %099d 0); far=$part/$part/$part/$part; mkdir -p $far/all && cp in.csv "
      "$far/all"
      "&& echo '{\"InputOptions\": {}}' >$far/config.json && echo old >$far/out.csv &&"
      "\"$CLI\" check $far/all --config $far/config.json --temp-dir $far --sorted $far/out.csv &&"
      "cmp in.csv $far/out.csv && test $(ls -A $far | wc -l) = 3; status=$?; rm -r $part; exit "
      "$status",
      0);
  rs_test_assert_contains(run.out, "1 conflict");
}

/* Windows' C library would change line ends, and stop at a Control-Z. */
static void test_pipes_change_nothing(void) {
  g_free(rs_test_write("in.csv", "k,v\r\nb,\"x\ny\"\r\na,\x1a\xe9\r\n"));
  g_auto(RsTestRun) piped = rs_test_shell("cat in.csv | \"$CLI\" sort - -k k -o - | cat", 0);
  g_assert_cmpstr(piped.out, ==, "k,v\r\na,\x1a\xe9\r\nb,\"x\ny\"\r\n");
  g_auto(RsTestRun) redirected = rs_test_cli("sort - -k k -o - <in.csv >out.csv", 0);
  rs_test_assert_file("out.csv", piped.out);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/names/any-script", test_any_script);
  g_test_add_func("/names/terminal", test_terminal);
  g_test_add_func("/names/long-paths", test_long_paths);
  g_test_add_func("/names/pipes-change-nothing", test_pipes_change_nothing);
  return g_test_run();
}
