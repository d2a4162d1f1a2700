/* roomsort-cli check, run as a user runs it. */
#include "support/cli.h"
#include "support/jobs.h"
#include "support/system.h"

#define ROW_P "A,2024-01-15,09:00,2024-01-15,11:00,Pia\n"
#define ROW_Q "A,2024-01-15,10:00,2024-01-15,12:00,Quin\n"
#define ROW_FREE "B,2024-01-15,10:00,2024-01-15,12:00,Rae\n"
#define ROW_BAD "B,2024-02-30,10:00,2024-02-30,12:00,Sol\n"
#define CLASH RS_TEST_HEADER ROW_Q ROW_P
#define CLASH_SORTED RS_TEST_HEADER ROW_P ROW_Q

static void given(const char *text) {
  g_free(rs_test_write("in.csv", text));
}

static void test_words(void) {
  given(CLASH ROW_BAD);
  g_auto(RsTestRun) run = rs_test_cli("check in.csv", 0);
  const char *const parts[] = {
      "1 conflict found", "Row 3: ", "Pia",       "1 row could not be checked",
      "2024-02-30",       "UTF-8",   "StartDate", "Done in"};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    rs_test_assert_contains(run.out, parts[i]);
  g_assert_cmpstr(run.err, ==, "");
}

static void test_never_a_plain_no_conflicts_beside_problems(void) {
  given(RS_TEST_HEADER ROW_FREE);
  g_auto(RsTestRun) clean = rs_test_cli("check in.csv --strict", 0);
  g_assert_true(g_str_has_prefix(clean.out, "No conflicts\n"));
  given(RS_TEST_HEADER ROW_FREE ROW_BAD);
  g_auto(RsTestRun) run = rs_test_cli("check in.csv --strict", 3);
  rs_test_assert_contains(run.out, "but 1 row could not be checked");
}

static void test_people(void) {
  const char *text = RS_TEST_HEADER ROW_P "B,2024-01-15,10:00,2024-01-15,12:00,PIA\n";
  given(text);
  rs_test_cli_expect("check in.csv --also GuestName", "groups=0 pairs=0 rooms=2");
  g_auto(RsTestRun) run = rs_test_cli("check in.csv --also GuestName --strict --sorted s.csv", 3);
  rs_test_assert_contains(run.out, "1 conflict found\nRooms: no conflicts. GuestName: 1 conflict.");
  rs_test_assert_contains(run.out, "1. GuestName: Pia\n");
  rs_test_assert_contains(run.out, "10:00–12:00  B\n");
  g_autofree char *sorted = rs_test_read("s.csv");
  g_assert_cmpstr(sorted, ==, text);
}

static void test_questions(void) {
  g_free(rs_test_write("in.csv", "Field name,Start,End\nA,2024-01-15 09:00,2024-01-15 10:00\n"));
  g_free(rs_test_write("odd.csv", "Pitch side,Start,End\nA,2024-01-15 09:00,2024-01-15 10:00\n"));
  rs_test_cli_expect("check in.csv", "checked=1");
  g_auto(RsTestRun) json = rs_test_cli("check odd.csv --json", 1);
  g_assert_cmpstr(json.out, ==,
                  "{\"question\":\"Which column names the room?\",\"answers\":[[\"--room\",\"Pitch "
                  "side\"],[\"--room\",\"none\"]]}\n");
  g_auto(RsTestRun) words = rs_test_cli("check odd.csv", 1);
  g_assert_cmpstr(words.out, ==, "");
  rs_test_assert_contains(words.err,
                          RS_TEST_ON_WINDOWS ? "--room \"Pitch side\"" : "--room 'Pitch side'");
}

static void test_json(void) {
  given(CLASH ROW_FREE ROW_BAD "TBA,2024-01-15,10:00,2024-01-15,12:00,Tam\n");
  rs_test_cli_expect("check in.csv --chunk-rows 1 --fan-in 2",
                     "rows=5 checked=3 ignored=1 problems=1 rooms=2 groups=1 pairs=1 "
                     "bookings_in_conflict=2 runs=5 merge_rounds=3 scratch_bytes>0");
  rs_test_cli_expect("check in.csv", "runs=1 merge_rounds=1 scratch_bytes=0");
}

static void test_more_pairs_than_32_bits_hold(void) {
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER);
  for (int i = 0; i < 120000; i++)
    g_string_append(text, ROW_P);
  given(text->str);
  rs_test_cli_expect("check in.csv --memory 32M", "groups=1 pairs=7199940000");
}

static void test_pipes(void) {
  given(CLASH);
  g_auto(RsTestRun) run = rs_test_shell("cat in.csv | \"$CLI\" check - --sorted - | cat", 0);
  g_assert_cmpstr(run.out, ==, CLASH_SORTED);
  rs_test_assert_contains(run.err, "1 conflict found");
}

static void test_config(void) {
  given(CLASH);
  g_free(
      rs_test_write("settings.json",
                    "\xef\xbb\xbf{\"InputOptions\": {\"inputFilePath\": \"in.csv\", "
                    "\"TempFileSize\": \"1\", \"MergeChunkSize\": 2, \"CreateOutputFile\": true, "
                    "\"OutputFileName\": \"s.csv\", \"OutputFilePath\": \".\"}}"));
  rs_test_cli_expect("check --config settings.json --chunk-rows 9 --sorted mine.csv", "runs=1");
  rs_test_assert_folder("in.csv mine.csv settings.json");
  rs_test_cli_expect("check --config settings.json", "runs=2 fan_in=2");
  rs_test_assert_file("s.csv", CLASH_SORTED);
  g_free(rs_test_write("settings.json", "{\"InputOptions\": {\"MergeChunkSize\": 1}}"));
  rs_test_cli_refuses("check in.csv --config settings.json", 2, "MergeChunkSize");
  rs_test_cli_refuses("check in.csv --config in.csv", 1, "JSON");
}

static void test_lowered_settings_are_reported(void) {
  g_autoptr(GString) text = g_string_new(RS_TEST_HEADER);
  while (text->len < 8 * RS_MIB)
    g_string_append(text, ROW_FREE);
  given(text->str);
  g_auto(RsTestRun) run =
      rs_test_cli("check in.csv --memory 32M --chunk-rows 9000000 --fan-in 90000", 0);
  rs_test_assert_contains(run.out, "chunk size was lowered");
  rs_test_assert_contains(run.out, "fan-in was lowered");
}

static void test_bad_options(void) {
  given(CLASH);
  const char *const options[] = {
      "--fan-in 1",   "--chunk-rows 0", "--threads many", "--memory 31M", "--memory 64X",
      "--timeout -1", "--gap soon",     "--frobnicate",   "--memory nan", "--date-order ymd"};
  for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
    g_autofree char *command = g_strconcat("check in.csv ", options[i], NULL);
    g_autofree char *name = g_strndup(options[i], strcspn(options[i], " "));
    rs_test_cli_refuses(command, 2, name);
  }
  rs_test_cli_refuses("check", 2, "Name a file");
  rs_test_cli_refuses("chekc in.csv", 2, "not a command");
}

static void assert_input_refused(const char *text, const char *cause) {
  given(text);
  g_free(rs_test_write("s.csv", "old"));
  rs_test_cli_refuses("check in.csv --sorted s.csv --conflicts c.csv", 1, cause);
  rs_test_assert_file("s.csv", "old");
  rs_test_assert_folder("in.csv s.csv");
}

static void test_bad_input(void) {
  rs_test_cli_refuses("check gone.csv", 1, "gone.csv");
  assert_input_refused("", "empty");
  assert_input_refused("%PDF-1.7\n\x01\x02\x03", "PDF");
  assert_input_refused(CLASH "A,2024-01-15,09:00,2024-01-15,10:00,\"open\n" ROW_FREE, "row 4");
  assert_input_refused(RS_TEST_HEADER ROW_BAD, "2024-02-30");
  g_autofree char *huge = g_strdup_printf(CLASH "A,%*s\n", 1100000, "x");
  assert_input_refused(huge, "1 MiB");
  g_autoptr(GString) long_room = g_string_new(CLASH);
  for (int i = 0; i < 500000; i++)
    g_string_append(long_room, "a1");
  g_string_append(long_room, ",2024-01-15,09:00,2024-01-15,10:00,Ann\n");
  assert_input_refused(long_room->str, "row 4 is too long to sort");
}

static void test_bad_outputs(void) {
  given(CLASH);
  rs_test_cli_refuses("check in.csv --sorted ./in.csv", 1, "also an input");
  rs_test_cli_refuses("check in.csv --sorted a.csv --problems a.csv", 1, "Two outputs");
  rs_test_cli_refuses("check in.csv --sorted a.csv --conflicts no/c.csv", 1, "folder");
  rs_test_cli_refuses("check in.csv --sorted a.csv --conflicts /dev/full", 1, "disk is full");
  rs_test_cli_refuses("check in.csv --temp-dir nowhere", 1, "scratch folder");
  rs_test_assert_folder("in.csv");
  rs_test_assert_file("in.csv", CLASH);
}

/* The job learns of the two rows of one booking only as it merges, and starts over. */
static void test_a_pipe_gets_each_row_once(void) {
  g_autoptr(GString) rows = g_string_new("Room,Start,End,Confirmation code,Guest\n");
  for (guint i = 0; i <= 60000; i++)
    g_string_append_printf(rows, "R%u,2024-01-15 09:00,2024-01-15 10:00,H%u,g%u\n", MIN(i, 59999),
                           MIN(i, 59999) + 1, i);
  given(rows->str);
  rs_test_cli_expect("check in.csv --room Room --sorted file.csv", "ignored=1 pairs=0");
  g_auto(RsTestRun) run = rs_test_shell("$CLI check in.csv --room Room --sorted - | cat", 0);
  rs_test_assert_file("file.csv", run.out);
}

static void test_text_cannot_steer_the_terminal(void) {
  given(RS_TEST_HEADER ROW_P "A,2024-01-15,10:00,2024-01-15,12:00,\033[2J\n");
  g_auto(RsTestRun) run = rs_test_cli("check in.csv", 0);
  rs_test_assert_contains(run.out, "[2J");
  g_assert_null(strchr(run.out, '\033'));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/check/words", test_words);
  g_test_add_func("/check/never-a-plain-no-conflicts-beside-problems",
                  test_never_a_plain_no_conflicts_beside_problems);
  g_test_add_func("/check/questions", test_questions);
  g_test_add_func("/check/json", test_json);
  g_test_add_func("/check/more-pairs-than-32-bits-hold", test_more_pairs_than_32_bits_hold);
  g_test_add_func("/check/pipes", test_pipes);
  g_test_add_func("/check/a-pipe-gets-each-row-once", test_a_pipe_gets_each_row_once);
  g_test_add_func("/check/config", test_config);
  g_test_add_func("/check/lowered-settings-are-reported", test_lowered_settings_are_reported);
  g_test_add_func("/check/bad-options", test_bad_options);
  g_test_add_func("/check/bad-input", test_bad_input);
  g_test_add_func("/check/bad-outputs", test_bad_outputs);
  g_test_add_func("/check/text-cannot-steer-the-terminal", test_text_cannot_steer_the_terminal);
  g_test_add_func("/check/people", test_people);
  return g_test_run();
}
