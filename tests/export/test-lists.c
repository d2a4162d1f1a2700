/* Every cell of the lists, as CSV and as a workbook. */
#include "booking/source-join.h"
#include "export/export.h"
#include "support/cli.h"
#include "support/jobs.h"
#include "support/read-back.h"
#include "table/read-options.h"

#define HEAD "Room,Start,End,Guest\n"
#define TIMES "2024-01-15 09:00,2024-01-15 11:00"
#define SHOWN_TIMES "2024-01-15 09:00|2024-01-15 11:00"
#define SHOWN_HEAD "Group|Room|Start|End|Overlaps|File|Row|Room|Start|End|Guest\n"

static const struct {
  const char *typed, *read;
  gboolean is_formula;
} CELLS[] = {
    {"007", "007"},
    {"22E1", "22E1"},
    {"-5", "-5"},
    {"  spaced ", "  spaced "},
    {"=1+1", "=1+1", TRUE},
    {"@SUM(A1)", "@SUM(A1)", TRUE},
    {"\"+cmd|' /C calc'!A0\"", "+cmd%7C' /C calc'!A0", TRUE},
    {"\"say \"\"hi\"\", twice\"", "say \"hi\", twice"},
    {"5\" screen", "5\" screen"},
    {"\"one\ntwo\r\nthree\rfour\"", "one%0Atwo%0D%0Athree%0Dfour"},
    {"<b>&amp;</b>]]>", "<b>&amp;</b>]]>"},
    {"<r><t>rich</t></r>", "<r><t>rich</t></r>"},
    {"bell\a tab\t escape\x1B", "bell%07 tab%09 escape%1B"},
    {"_x0041_ _x0042\a", "_x0041_ _x0042%07"},
    {"not\xEF\xBF\xBF", "not\xEF\xBF\xBF"},
    {"会議室 غرفة חדר कमरा 😀", "会議室 غرفة חדר कमरा 😀"},
    {"%s%n", "%25s%25n"},
};

static void test_awkward_cells(void) {
  g_autoptr(GString) input = g_string_new(HEAD);
  g_autoptr(GString) csv = g_string_new(SHOWN_HEAD);
  g_autoptr(GString) sheet = g_string_new(SHOWN_HEAD);
  guint n = G_N_ELEMENTS(CELLS);
  for (guint i = 0; i < n; i++) {
    g_string_append_printf(input, "=A," TIMES ",%s\n", CELLS[i].typed);
    g_string_append_printf(csv, "1|'=A|" SHOWN_TIMES "|%u|in.csv|%u|'=A|" SHOWN_TIMES "|%s%s\n",
                           n - 1, i + 2, CELLS[i].is_formula ? "'" : "", CELLS[i].read);
    g_string_append_printf(
        sheet,
        "#1|=A|@2024-01-15 09:00:00|@2024-01-15 11:00:00|#%u|in.csv|#%u|=A|" SHOWN_TIMES "|%s\n",
        n - 1, i + 2, CELLS[i].read);
  }
  g_free(rs_test_write("in.csv", input->str));
  rs_test_cli_expect("check in.csv --conflicts c.csv", "groups=1");
  rs_test_assert_read_back("csv c.csv ,", csv->str);
  rs_test_cli_expect("check in.csv --conflicts c.tsv", "groups=1");
  rs_test_assert_read_back("csv c.tsv '\t'", csv->str);
  rs_test_cli_expect("check in.csv --conflicts c.XLSX", "groups=1");
  rs_test_assert_read_back("sheet c.XLSX Conflicts", sheet->str);
}

static void test_semicolons(void) {
  g_free(rs_test_write("in.csv",
                       "Raum;Beginn;Ende;Gast\n"
                       "Gro\xDF"
                       "er Saal;15.01.2024 09:00:30;15.01.2024 11:00;M\xFCller, J\xFCrgen\n"
                       "GRO\xDF"
                       "ER SAAL;15.01.2024 10:00;15.01.2024 12:00\n"));
  rs_test_cli_expect("check in.csv --conflicts c.csv", "pairs=1");
  rs_test_assert_file("c.csv", "\xEF\xBB\xBF"
                               "Group;Room;Start;End;Overlaps;File;Row;Raum;Beginn;Ende;Gast\r\n"
                               "1;Großer Saal;2024-01-15 09:00:30;2024-01-15 11:00;1;in.csv;2;"
                               "Großer Saal;15.01.2024 09:00:30;15.01.2024 11:00;Müller, Jürgen\r\n"
                               "1;Großer Saal;2024-01-15 10:00;2024-01-15 12:00;1;in.csv;3;"
                               "GROßER SAAL;15.01.2024 10:00;15.01.2024 12:00;\r\n");
}

static void test_files_of_one_name(void) {
  g_auto(RsTestRun) run = rs_test_shell("mkdir -p all/north all/south", 0);
  g_free(rs_test_write("all/north/in.csv", HEAD "A," TIMES ",p,beyond\n"));
  g_free(rs_test_write("all/south/in.csv", "Floor," HEAD "2,A," TIMES ",q\n"));
  g_free(rs_test_write("all/other.csv", HEAD "A," TIMES ",r\n"));
  rs_test_cli_expect("check all/north/in.csv all/south/in.csv all/other.csv --conflicts c.csv",
                     "pairs=3");
  rs_test_assert_read_back(
      "csv c.csv ,", "Group|Room|Start|End|Overlaps|File|Row|Room|Start|End|Guest|Column 5|Floor\n"
                     "1|A|" SHOWN_TIMES "|2|north/in.csv|2|A|" SHOWN_TIMES "|p|beyond\n"
                     "1|A|" SHOWN_TIMES "|2|south/in.csv|2|A|" SHOWN_TIMES "|q||2\n"
                     "1|A|" SHOWN_TIMES "|2|other.csv|2|A|" SHOWN_TIMES "|r\n");
}

static void save(RsResult *result, RsExportOptions options, const char *name) {
  g_autofree char *path = rs_test_path(name);
  g_autoptr(GError) error = NULL;
  rs_export_save(rs_test_timetable(result), &options, path, NULL, &error);
  g_assert_no_error(error);
}

static void test_problems(void) {
  g_autoptr(RsResult) result = rs_test_check(HEAD "A," TIMES ",p\nB,=soon,later,q\n", NULL);
  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  RsUnchecked problem;
  g_assert_true(rs_result_read_unchecked(reader, RS_ROW_PROBLEM, 0, &problem, NULL));
  g_autofree char *reason = rs_source_explain(rs_result_get_sources(result)->pdata[0], &problem);
  const char *head = "File|Row|Reason|Room|Start|End|Guest";
  g_autofree char *csv = g_strdup_printf("%s\nin.csv|3|%s|B|'=soon|later|q\n", head, reason);
  g_autofree char *sheet = g_strdup_printf("%s\nin.csv|#3|%s|B|=soon|later|q\n", head, reason);

  save(result, (RsExportOptions){RS_EXPORT_PROBLEMS, .separator = ';'}, "p.csv");
  rs_test_assert_read_back("csv p.csv ';'", csv);
  save(result, (RsExportOptions){RS_EXPORT_PROBLEMS}, "p.xlsx");
  rs_test_assert_read_back("sheets p.xlsx", "Problems\n");
  rs_test_assert_read_back("sheet p.xlsx Problems", sheet);
  rs_test_cli_expect("check in.csv --conflicts c.xlsx", "problems=1");
  rs_test_assert_read_back("sheet c.xlsx Problems", sheet);
}

static void assert_labels(GStrv (*make)(GPtrArray *), GPtrArray *sources, const char *expected) {
  g_auto(GStrv) labels = make(sources);
  g_autofree char *all = g_strjoinv("|", labels);
  g_assert_cmpstr(all, ==, expected);
}

static void test_sheets_of_one_workbook(void) {
  g_autoptr(RsResult) result =
      rs_test_check(HEAD "A," TIMES ",p\nA," TIMES ",q\nB,soon,later,r\n", NULL);
  save(result, (RsExportOptions){RS_EXPORT_CONFLICTS}, "c.xlsx");
  g_autofree char *path = rs_test_path("c.xlsx");
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  const char *const sheets[] = {"Conflicts", "Problems"};
  for (guint i = 0; i < G_N_ELEMENTS(sheets); i++) {
    g_autoptr(RsReadOptions) options = rs_read_options_new();
    g_assert_true(rs_read_options_set(options, "sheet", sheets[i], NULL));
    g_ptr_array_add(sources,
                    rs_source_open(path, options, rs_result_get_scratch(result), NULL, NULL));
    g_assert_nonnull(sources->pdata[i]);
    if (i == 0)
      assert_labels(rs_source_labels_new, sources, "c.xlsx");
  }
  assert_labels(rs_source_labels_new, sources, "c.xlsx: Conflicts|c.xlsx: Problems");
  assert_labels(rs_source_short_labels_new, sources, "Conflicts|Problems");
  g_ptr_array_add(sources, rs_source_ref(rs_result_get_sources(result)->pdata[0]));
  assert_labels(rs_source_short_labels_new, sources, "c.xlsx: Conflicts|c.xlsx: Problems|in.csv");
  g_assert_cmpuint(rs_sources_count_files(sources), ==, 2);
}

static void test_filtered(void) {
  g_autoptr(RsResult) result =
      rs_test_check(HEAD "A," TIMES ",p\nA," TIMES ",q\nB," TIMES ",r\nB," TIMES ",wanted\n", NULL);
  g_autoptr(RsSelection) selection =
      rs_selection_new(rs_test_timetable(result), &(RsFilter){(char *)"wanted"});
  g_assert_true(rs_selection_fill(selection, NULL, NULL));
  save(result, (RsExportOptions){RS_EXPORT_CONFLICTS, selection}, "c.csv");
  rs_test_assert_read_back("csv c.csv ,",
                           SHOWN_HEAD "2|B|" SHOWN_TIMES "|1|in.csv|4|B|" SHOWN_TIMES "|r\n"
                                      "2|B|" SHOWN_TIMES "|1|in.csv|5|B|" SHOWN_TIMES "|wanted\n");
  save(result, (RsExportOptions){RS_EXPORT_CONFLICTS, selection}, "c.xlsx");
  g_autofree char *summary = rs_test_read_back("sheet c.xlsx Summary");
  rs_test_assert_contains(summary, "Only the 1 conflict that the filter shows");
  rs_test_assert_contains(summary, "wanted");
}

/* Many batches on several threads, some with rows far longer than the head foretold. */
static void test_long_list(void) {
  g_autoptr(GString) input = g_string_new(HEAD);
  g_autoptr(GString) expected = g_string_new(SHOWN_HEAD);
  g_autofree char *padding = g_strnfill(100000, 'x');
  for (guint i = 0; i < 40000; i++) {
    const char *extra = i / 40 == 700 ? padding : "";
    g_string_append_printf(input, i % 7 ? "R%u," TIMES ",g%u%s\n" : "R%u," TIMES ",\"g%u%s\"\n",
                           i / 2, i, extra);
    g_string_append_printf(expected,
                           "%u|R%u|" SHOWN_TIMES "|1|in.csv|%u|R%u|" SHOWN_TIMES "|g%u%s\n",
                           i / 2 + 1, i / 2, i + 2, i / 2, i, extra);
  }
  g_free(rs_test_write("in.csv", input->str));
  rs_test_cli_expect("check in.csv --conflicts c.csv --threads 3", "groups=20000");
  rs_test_assert_read_back("csv c.csv ,", expected->str);
}

/* With little memory the list is written after the merge; else during it, room by room. The middle
 * room is too large to be held until then, and its last booking names it. */
static void test_early_list(void) {
  g_autoptr(GString) input = g_string_new(HEAD "M,2024-01-15 10:00,2024-01-15 12:00,first\n");
  for (guint i = 0; i < 90000; i++)
    g_string_append_printf(input, "A%u," TIMES ",a%u\nm," TIMES ",m%u\nZ%u," TIMES ",z%u\n", i / 3,
                           i, i, i / 900, i);
  g_free(rs_test_write("in.csv", input->str));
  rs_test_cli_expect("check in.csv --conflicts late.csv --memory 32M", "groups=30101");
  rs_test_cli_expect("check in.csv --conflicts early.csv --threads 3", "groups=30101");
  g_auto(RsTestRun) run =
      rs_test_shell("cmp late.csv early.csv && grep -c '^30001,M,' early.csv", 0);
  g_assert_cmpstr(run.out, ==, "90001\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/lists/awkward-cells", test_awkward_cells);
  g_test_add_func("/lists/semicolons", test_semicolons);
  g_test_add_func("/lists/files-of-one-name", test_files_of_one_name);
  g_test_add_func("/lists/sheets-of-one-workbook", test_sheets_of_one_workbook);
  g_test_add_func("/lists/problems", test_problems);
  g_test_add_func("/lists/filtered", test_filtered);
  g_test_add_func("/lists/long-list", test_long_list);
  g_test_add_func("/lists/early-list", test_early_list);
  return g_test_run();
}
