#include "export/list-sheet.h"
#include "export/lists.h"
#include "support/cli.h"
#include "support/jobs.h"
#include "support/read-back.h"

#define HEAD "Room,Start,End,Guest\n"
#define TIMES ",2024-01-15 09:00,2024-01-15 11:00,"
#define THREE_GROUPS                                                                               \
  HEAD "A" TIMES "p\nA" TIMES "q\nB" TIMES "a rather long name for a guest\nB" TIMES "\nC" TIMES   \
       "r\nC" TIMES "s\n"

static void test_summary(void) {
  g_free(rs_test_write("in.csv", THREE_GROUPS "TBA" TIMES "t\n" TIMES "u\n"));
  rs_test_cli_expect("check in.csv --gap 15 --conflicts c.xlsx", "groups=3");
  rs_test_assert_read_back("sheets c.xlsx", "Summary|Conflicts|Problems|Usage|Busy Times\n");
  g_autofree char *summary = rs_test_read_back("sheet c.xlsx Summary");
  rs_test_assert_contains(summary, "Listed here|Every conflict\nFile|in.csv\n");
  rs_test_assert_contains(summary, "15 minutes");
  rs_test_assert_contains(summary, "Rows|#8\nChecked|#6\nIgnored|#1\nCould not be checked|#1\n"
                                   "Rooms|#3\nConflicts|#3\nBookings in conflict|#6\n"
                                   "Overlapping pairs|#3\n");
}

static void test_layout(void) {
  g_free(rs_test_write("in.csv", THREE_GROUPS));
  rs_test_cli_expect("check in.csv --conflicts c.xlsx", "groups=3");
  g_autofree char *layout = rs_test_read_back("layout c.xlsx Conflicts");
  rs_test_assert_contains(layout, "frozen|A2\nfilter|A1:K7\nshaded|0|0|11|11|0|0\n");
  rs_test_assert_contains(layout, "too narrow\n");
}

static void test_dates(void) {
  g_free(rs_test_write("in.csv", HEAD "A,1899-12-31T09:00Z,2024-10-27T02:15:30+01:00,p\n"
                                      "A,2024-10-26T20:00-04:30,9999-12-31T23:59Z,q\n"));
  rs_test_cli_expect("check in.csv --conflicts c.xlsx", "pairs=1");
  g_autofree char *sheet = rs_test_read_back("sheet c.xlsx Conflicts");
  rs_test_assert_contains(sheet, "#1|A|1899-12-31 09:00");
  rs_test_assert_contains(sheet, "|@2024-10-27 02:15:30|");
  rs_test_assert_contains(sheet, "|@2024-10-26 20:00:00|@9999-12-31 23:59:00|");
  g_autofree char *layout = rs_test_read_back("layout c.xlsx Conflicts");
  rs_test_assert_contains(layout,
                          "dates|yyyy-mm-dd hh:mm:ss\"+01:00\"|yyyy-mm-dd hh:mm\"-04:30\"|");
}

static void test_decimal_comma(void) {
  g_free(rs_test_write("in.csv", THREE_GROUPS));
  g_auto(RsTestRun) run = rs_test_shell(
      "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 && export LOCPATH=$PWD LC_ALL=de_DE.UTF-8 && "
      "test $(locale decimal_point) = , && \"$CLI\" check in.csv --conflicts c.xlsx",
      0);
  g_autofree char *sheet = rs_test_read_back("sheet c.xlsx Conflicts");
  rs_test_assert_contains(sheet, "|@2024-01-15 09:00:00|@2024-01-15 11:00:00|");
}

static void test_long_cells(void) {
  g_autofree char *longest = g_strnfill(32767, 'x');
  /* The face is two characters to Excel, and does not fit beside these. */
  const char *start = longest + 1;
  g_autofree char *input = g_strdup_printf(HEAD "A" TIMES "%s\nA" TIMES "%s😀end\n", longest, start);
  g_free(rs_test_write("in.csv", input));
  rs_test_cli_expect("check in.csv --conflicts c.xlsx", "pairs=1");
  g_autofree char *sheet = rs_test_read_back("sheet c.xlsx Conflicts");
  rs_test_assert_contains(sheet, longest);
  rs_test_assert_contains(sheet,
                          "|[Too long for one cell. All of it is on the sheet “Long cells”.]");
  g_autofree char *parts =
      g_strdup_printf("Sheet|Cell|Part|Text\nConflicts|K3|#1|%s\nConflicts|K3|#2|😀end\n", start);
  rs_test_assert_read_back("sheet c.xlsx 'Long cells'", parts);
}

static void test_too_many_columns(void) {
  g_autofree char *commas = g_strnfill(16374, ',');
  g_autofree char *input = g_strdup_printf(HEAD "A" TIMES "p\nA" TIMES "q%slast\n", commas);
  g_free(rs_test_write("in.csv", input));
  rs_test_cli_refuses("check in.csv --conflicts c.xlsx", 1, "16,384 columns");
  rs_test_assert_folder("in.csv");
}

static void test_further_sheets(void) {
  g_autoptr(RsResult) result = rs_test_check(THREE_GROUPS, NULL);
  g_autoptr(RsExportList) list = rs_export_list_new_conflicts(rs_test_timetable(result), NULL);
  g_autoptr(RsWorkbookWriter) workbook = rs_workbook_writer_new(rs_result_get_scratch(result));
  g_autofree char *path = rs_test_path("c.xlsx");
  g_autoptr(RsOutput) output = rs_output_open(path, NULL);
  g_assert_true(rs_workbook_add_list(workbook, &list->listing, 4, NULL, NULL));
  rs_test_assert_folder("in.csv");
  g_assert_true(rs_workbook_writer_save(workbook, output, NULL, NULL));
  g_assert_true(rs_output_commit(output, NULL));

  rs_test_assert_read_back("sheets c.xlsx", "Conflicts|Conflicts 2\n");
  rs_test_assert_read_back("sheet c.xlsx Conflicts | cut -d'|' -f7", "Row\n#2\n#3\n#4\n");
  rs_test_assert_read_back("sheet c.xlsx 'Conflicts 2' | cut -d'|' -f7", "Row\n#5\n#6\n#7\n");
}

static void test_into_a_pipe(void) {
  g_free(rs_test_write("in.csv", THREE_GROUPS));
  g_auto(RsTestRun) run = rs_test_shell("mkfifo pipe.xlsx && { cat pipe.xlsx > c.xlsx & "
                                        "\"$CLI\" check in.csv --conflicts pipe.xlsx; wait; }",
                                        0);
  rs_test_assert_read_back("sheets c.xlsx", "Summary|Conflicts|Problems|Usage|Busy Times\n");
}

static void test_numbers_read_back(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 100000; i++) {
    double number = g_rand_double(random) * 1e16;
    for (guint shift = i % 20; shift > 0; shift--)
      number /= 10;
    /* Some lie just beside a whole number. */
    if (i % 7 == 0)
      number = (double)(guint64)number * (i % 2 ? 1 + DBL_EPSILON : 1 - DBL_EPSILON / 2);
    char text[RS_XLSX_WORD_MAX];
    *rs_xlsx_put_number(text, number) = '\0';
    g_assert_cmpfloat(g_ascii_strtod(text, NULL), ==, number);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/workbook/summary", test_summary);
  g_test_add_func("/workbook/layout", test_layout);
  g_test_add_func("/workbook/dates", test_dates);
  g_test_add_func("/workbook/decimal-comma", test_decimal_comma);
  g_test_add_func("/workbook/long-cells", test_long_cells);
  g_test_add_func("/workbook/too-many-columns", test_too_many_columns);
  g_test_add_func("/workbook/further-sheets", test_further_sheets);
  g_test_add_func("/workbook/into-a-pipe", test_into_a_pipe);
  g_test_add_func("/workbook/numbers-read-back", test_numbers_read_back);
  return g_test_run();
}
