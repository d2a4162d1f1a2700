/* What only Windows asks of files: programs that hold them, letter case, devices and shares. */
#include "base/platform/windows-private.h"

#include "base/error.h"
#include "base/output.h"
#include "support/cli.h"
#include "support/intercept-windows.h"
#include "support/jobs.h"

#define ROWS RS_TEST_HEADER "A,2024-03-01,09:00,2024-03-01,10:00,Ann\n"
#define AS_EXCEL FILE_SHARE_READ

static HANDLE hold(const char *path, DWORD sharing) {
  g_autofree WCHAR *name = rs_windows_to_path(path);
  HANDLE handle =
      CreateFileW(name, GENERIC_READ | GENERIC_WRITE, sharing, NULL, OPEN_EXISTING, 0, NULL);
  g_assert_true(handle != INVALID_HANDLE_VALUE);
  return handle;
}

static void test_reading_what_excel_holds(void) {
  g_autofree char *path = rs_test_write("in.csv", ROWS);
  HANDLE excel = hold(path, AS_EXCEL);
  rs_test_cli_expect("check in.csv --sorted out.csv", "rows=1");
  CloseHandle(excel);
  rs_test_assert_file("out.csv", ROWS);

  HANDLE selfish = hold(path, 0);
  rs_test_cli_refuses("check in.csv", 1, "Another program has “in.csv” open");
  CloseHandle(selfish);
}

static void test_excel_opens_what_is_being_read(void) {
  g_autoptr(RsResult) result = rs_test_check(ROWS, NULL);
  g_autofree char *path = rs_test_path("in.csv");
  g_assert_true(CloseHandle(hold(path, AS_EXCEL)));
}

static void test_saving_over_what_excel_holds(void) {
  g_free(rs_test_write("in.csv", ROWS));
  g_autofree char *path = rs_test_write("out.csv", "old");
  HANDLE excel = hold(path, AS_EXCEL);
  rs_test_cli_refuses("check in.csv --sorted out.csv", 1, "Close it in Excel first");
  CloseHandle(excel);
  rs_test_assert_file("out.csv", "old");
  rs_test_assert_folder("in.csv out.csv");
}

static RsOutput *start(const char *path) {
  RsOutput *output = rs_output_open(path, NULL);
  g_assert_true(output && rs_output_write(output, "new", 3, NULL));
  return output;
}

static void test_excel_comes_while_saving(void) {
  g_autofree char *first = rs_test_write("a.csv", "old"), *fresh = rs_test_path("b.csv");
  g_autofree char *held = rs_test_write("c.csv", "old");
  RsOutput *outputs[] = {start(first), start(fresh), start(held)};
  HANDLE excel = hold(held, AS_EXCEL);
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_output_commit_all(outputs, G_N_ELEMENTS(outputs), &error));
  rs_test_assert_contains(error->message, "Close it in Excel first");
  CloseHandle(excel);
  for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++)
    rs_output_free(outputs[i]);
  rs_test_assert_folder("a.csv c.csv");
  rs_test_assert_file("a.csv", "old");
  rs_test_assert_file("c.csv", "old");
}

static HANDLE scanner;
static __typeof__(&Sleep) real_Sleep;

static void WINAPI wrapped_Sleep(DWORD milliseconds) {
  g_clear_pointer(&scanner, CloseHandle);
  real_Sleep(milliseconds);
}

static void test_a_scanner_is_waited_for(void) {
  g_autofree char *path = rs_test_write("out.csv", "old");
  g_autoptr(RsOutput) output = start(path);
  scanner = hold(path, FILE_SHARE_READ);
  RS_TEST_INTERCEPT(Sleep);
  g_assert_true(rs_output_commit(output, NULL));
  rs_test_assert_file("out.csv", "new");
}

static void test_excel_opens_what_is_saved(void) {
  g_autofree char *path = rs_test_path("out.csv");
  g_autoptr(RsOutput) output = start(path);
  g_assert_true(rs_output_commit(output, NULL));
  g_assert_true(CloseHandle(hold(path, AS_EXCEL)));
}

static void test_letter_case(void) {
  g_free(rs_test_write("in.csv", ROWS));
  rs_test_cli_refuses("check in.csv --sorted IN.CSV", 1, "also an input");
  rs_test_cli_refuses("check in.csv --sorted é.csv --conflicts É.CSV", 1, "Two outputs");
  rs_test_assert_folder("in.csv");
}

static void test_wildcards(void) {
  const char *const names[] = {"b.csv", "Ä.CSV", "a.csv", "a.csvx", "~$a.csv", ".a.csv"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_free(rs_test_write(names[i], "k\n1\n"));
  g_free(rs_test_write("b.csv", "k\n1\n2\n"));
  rs_test_cli_expect("sort '*.csv' -o NUL", "rows=4");
  rs_test_cli_expect("sort '.\\ä.c?v' b.csv -o NUL", "rows=3");
  rs_test_cli_refuses("sort '*.ics' -o NUL", 1, "“*.ics”");
}

static void test_names_that_are_no_files(void) {
  g_free(rs_test_write("in.csv", ROWS));
  rs_test_cli_expect("check in.csv --sorted NUL --conflicts nul", "rows=1");
  rs_test_cli_refuses("check in.csv --sorted 'what?.csv'", 1, "cannot be saved");
  rs_test_assert_folder("in.csv");
}

/* Wine looks for shares in a folder of its own, so no network is used. */
static void test_shares(void) {
  g_free(rs_test_write("in.csv", ROWS));
  g_free(rs_test_write("out.csv", "old"));
  g_auto(RsTestRun) run = rs_test_shell(
      "host=${WINEPREFIX:-$HOME/.wine}/dosdevices/unc/office; mkdir -p \"$host\" &&"
      "ln -sfn \"$PWD\" \"$host/bücher\" && \"$CLI\" check '\\\\office\\bücher\\in.csv' "
      "--sorted '\\\\office\\bücher\\out.csv' --conflicts //office/bücher/list.csv "
      "--temp-dir '\\\\office\\bücher'; status=$?; rm -r \"$host\"; exit $status",
      0);
  rs_test_assert_file("out.csv", ROWS);
  rs_test_assert_folder("in.csv list.csv out.csv");
}

/* Wine has no limit on paths, so only their form can show that Windows would take them. */
static void test_forms_of_paths(void) {
  static const WCHAR *const forms[][2] = {
      {L"C:/a/../b.csv", L"\\\\?\\C:\\b.csv"},
      {L"\\\\host\\share\\b.csv", L"\\\\?\\UNC\\host\\share\\b.csv"},
      {L"\\\\?\\C:\\b.csv", L"\\\\?\\C:\\b.csv"},
      {L"NUL", L"\\\\.\\NUL"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_autofree char *given = rs_windows_to_utf8(forms[i][0]);
    g_autofree WCHAR *found = rs_windows_to_path(given);
    g_assert_cmpint(wcscmp(found, forms[i][1]), ==, 0);
  }
  g_autofree char *name = g_strnfill(250, 'x'), *path = g_strconcat("C:\\", name, NULL);
  g_autofree char *usable = rs_path_for_glib(path);
  g_assert_true(g_str_has_prefix(usable, "\\\\?\\C:\\x"));
}

static void test_scratch_is_not_with_the_browsers_files(void) {
  g_autofree char *folder = rs_system_choose_cache_folder();
  g_assert_true(g_str_has_prefix(folder, g_get_user_data_dir()));
}

static void test_quoting(void) {
  g_autofree char *quoted = rs_process_quote_argument("5\" a\\b \\\"c\\");
  g_assert_cmpstr(quoted, ==, "\"5\"\" a\\b \\\\\"\"c\\\\\"");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/windows/reading-what-excel-holds", test_reading_what_excel_holds);
  g_test_add_func("/windows/excel-opens-what-is-being-read", test_excel_opens_what_is_being_read);
  g_test_add_func("/windows/saving-over-what-excel-holds", test_saving_over_what_excel_holds);
  g_test_add_func("/windows/excel-comes-while-saving", test_excel_comes_while_saving);
  g_test_add_func("/windows/a-scanner-is-waited-for", test_a_scanner_is_waited_for);
  g_test_add_func("/windows/excel-opens-what-is-saved", test_excel_opens_what_is_saved);
  g_test_add_func("/windows/letter-case", test_letter_case);
  g_test_add_func("/windows/wildcards", test_wildcards);
  g_test_add_func("/windows/names-that-are-no-files", test_names_that_are_no_files);
  g_test_add_func("/windows/shares", test_shares);
  g_test_add_func("/windows/forms-of-paths", test_forms_of_paths);
  g_test_add_func("/windows/scratch-folder", test_scratch_is_not_with_the_browsers_files);
  g_test_add_func("/windows/quoting", test_quoting);
  return g_test_run();
}
