/* The corrected copy of a workbook is that workbook. */
#include "support/cli.h"
#include "support/read-back.h"
#include "support/reviews.h"
#include "support/system.h"
#include "table/writing/xlsx/shared-formulas.h"

#define RESOLVE "resolve in.xlsx --corrected out.xlsx --keep first"
#define CHANGES "changes in.xlsx out.xlsx"
#define OFFICE_CHANGES                                                                             \
  "xl/worksheets/sheet1.xml\nStays!A3|#102\nStays!A5\nStays!B5\nStays!C5\nStays!D5\nStays!E5\n"

#define NAMESPACE "\"http://schemas.openxmlformats.org/spreadsheetml/2006/main\""
#define TEXT(text) "<c t=\"inlineStr\"><is><t>" text "</t></is></c>"
#define NUMBER(style, number) "<c s=\"" style "\"><v>" number "</v></c>"
#define FORMULA(formula, value) "<c t=\"str\">" formula "<v>" value "</v></c>"
#define MORNING NUMBER("1", "45306.375") NUMBER("1", "45306.5")
#define EVENING NUMBER("1", "45306.75") NUMBER("1", "45306.875")
#define NEXT_DAY NUMBER("1", "45307.375") NUMBER("1", "45307.5")
#define ROW(cells) "<row>" cells "</row>"
#define HEADER(more) ROW(TEXT("Room") TEXT("Start") TEXT("End") TEXT("Guest") more)

static void given_sheet(const char *xml) {
  g_free(rs_test_write("sheet.xml", xml));
  rs_test_make_workbook("xml in.xlsx sheet.xml");
}

static void given_rows(const char *rows) {
  g_autofree char *xml = g_strconcat("<worksheet xmlns=" NAMESPACE "><sheetData>", rows,
                                     "</sheetData></worksheet>", NULL);
  given_sheet(xml);
}

static void assert_part_has(const char *name, const char *expected) {
  g_autofree char *arguments = g_strdup_printf("part out.xlsx '%s'", name);
  g_autofree char *xml = rs_test_read_back(arguments);
  rs_test_assert_contains(xml, expected);
}

static void retime(guint64 row, gint64 from, gint64 to) {
  g_autoptr(RsResult) result = check_file("in.xlsx", NULL);
  g_autoptr(RsReview) review = review_result(result, NULL);
  decide(review, (RsDecision){RS_ACTION_RETIME, find_row(review, row), .time = {from, to}});
  g_autofree char *path = rs_test_path("out.xlsx");
  MUST(rs_corrected_save(review, NULL, (const char *[]){path, NULL}, NULL, error));
}

static void test_only_changed_cells_differ(void) {
  rs_test_make_workbook("office in.xlsx");
  rs_test_cli_expect(RESOLVE, "moved=1 removed=1");
  rs_test_assert_read_back(CHANGES, OFFICE_CHANGES);
  assert_part_has("xl/worksheets/sheet1.xml", "<autoFilter ref=\"A1:E5\"");
  assert_part_has("xl/worksheets/sheet1.xml", "width=\"33\"");
  assert_part_has("xl/workbook.xml", "fullCalcOnLoad=\"1\"");
  rs_test_cli_expect("check out.xlsx", "rows=3 checked=3 groups=0");

  rs_test_cli_expect("resolve out.xlsx --corrected again.xlsx", "moved=0");
  rs_test_assert_read_back("changes out.xlsx again.xlsx", "\n");
}

static void test_macros(void) {
  rs_test_make_workbook("office in.xlsm");
  rs_test_cli_refuses("resolve in.xlsm --corrected out.xlsx", 1, "End the name in .xlsm");
  rs_test_cli_expect("resolve in.xlsm --corrected out.xlsm --keep first", "moved=1");
  rs_test_assert_read_back("changes in.xlsm out.xlsm", OFFICE_CHANGES);
}

static void test_date_systems(gconstpointer system) {
  g_autofree char *arguments = g_strconcat("office in.xlsx ", system, NULL);
  rs_test_make_workbook(arguments);
  retime(3, AT(35, 10), AT(48, 0));
  rs_test_assert_read_back(CHANGES " | tail -n +2",
                           "Stays!B3|@2024-01-16 11:10:00\nStays!C3|@2024-01-17 00:00:00\n");
}

static void test_rooms_keep_their_type(void) {
  static const struct {
    const char *taken, *vacant, *expected;
  } cases[] = {
      {NUMBER("2", "101"), NUMBER("2", "7"), "S!A3|#7\n"},
      {NUMBER("2", "101"), TEXT("B102"), "S!A3|B102\n"},
      {NUMBER("0", "101"), TEXT("007"), "S!A3|007\n"},
      {NUMBER("3", "1.2"), TEXT("1.1"), "S!A3|1.1\n"},
      {TEXT("Suite"), NUMBER("0", "102"), "S!A3|#102\n"},
      {TEXT("101"), TEXT("102"), "S!A3|102\n"},
      {TEXT("Oak"), TEXT("=B &amp; &lt;b> _x005F_x0041_"), "S!A3|=B & <b> _x0041_\n"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *rows =
        g_strdup_printf(HEADER("") ROW("%s" MORNING TEXT("p")) ROW("%s" MORNING TEXT("q"))
                            ROW("%s" EVENING TEXT("r")),
                        cases[i].taken, cases[i].taken, cases[i].vacant);
    given_rows(rows);
    rs_test_cli_expect(RESOLVE, "moved=1");
    rs_test_assert_read_back(CHANGES " | tail -n +2", cases[i].expected);
    rs_test_cli_expect("check out.xlsx", "rooms=2 groups=0");
  }
}

static void test_lengths_stay_numbers(void) {
  given_rows(ROW(TEXT("Room") TEXT("Start") TEXT("Hours"))
                 ROW(TEXT("A") NUMBER("1", "45306.375") NUMBER("3", "2"))
                     ROW(TEXT("B") NUMBER("1", "45306.375") NUMBER("4", "0.125")));
  retime(2, AT(9, 0), AT(10, 30));
  assert_part_has("xl/sheet.xml", NUMBER("3", "1.5"));
  retime(3, AT(9, 0), AT(45, 0));
  assert_part_has("xl/sheet.xml", NUMBER("4", "1.5"));
}

static void test_removed_row_is_no_row(void) {
#define STAY(number) ROW(TEXT("A") MORNING TEXT("p") FORMULA("<f>D" number "&amp;1</f>", "p1"))
  given_rows(HEADER(TEXT("Label")) STAY("2") STAY("3")
             /* One that is all formulas is a booking as any other. */
             ROW(FORMULA("<f>T!A1</f>", "B") FORMULA("<f>T!B1</f>", "2024-01-15 09:00")
                     FORMULA("<f>T!C1</f>", "2024-01-15 10:00")));
  rs_test_cli_expect(RESOLVE, "removed=1");
  rs_test_assert_read_back(CHANGES, "xl/sheet.xml|xl/workbook.xml\nS!A3\nS!B3\nS!C3\nS!D3\n");
  assert_part_has("xl/sheet.xml", "<f>D3&amp;1</f><v>p1</v>");
  assert_part_has("xl/workbook.xml", "<definedNames/><calcPr fullCalcOnLoad=\"true\"/><extLst/>");
  rs_test_cli_expect("check out.xlsx", "rows=2 checked=2 groups=0");

  /* A program that keeps the mark cannot hide what is typed there later. */
  g_autofree char *xml = rs_test_read_back("part out.xlsx xl/sheet.xml");
  g_autoptr(GString) typed = g_string_new(xml);
  g_assert_cmpuint(g_string_replace(typed, "<c/><c s=\"1\"/><c s=\"1\"/>", TEXT("A") MORNING, 0),
                   ==, 1);
  given_sheet(typed->str);
  rs_test_cli_expect("check in.xlsx", "rows=3 groups=1");
}

static void test_removed_row_of_formulas(void) {
#define LINKED                                                                                     \
  ROW(FORMULA("<f>T!A1</f>", "B") FORMULA("<f>T!B1</f>", "2024-01-15 09:00")                       \
          FORMULA("<f>T!C1</f>", "2024-01-15 10:00") FORMULA("<f>T!D1</f>", "p"))
  given_rows(HEADER("") LINKED LINKED);
  rs_test_cli_expect(RESOLVE, "removed=1");
  rs_test_assert_read_back(CHANGES " | tail -n +2", "S!B3\n");
  rs_test_cli_expect("check out.xlsx", "rows=1 checked=1");
}

static void test_changed_cell_shared_its_formula(void) {
#define SHARING(row, formula, value)                                                               \
  "<c r=\"A" row "\" t=\"str\"><f t=\"shared\" si=\"0\"" formula "<v>" value "</v></c>"
  given_rows(HEADER("") ROW(TEXT("A") MORNING TEXT("p"))
                 ROW(SHARING("3", " ref=\"A3:A5\">IF(D3&lt;\"A1\",F3,$F$1)</f>", "A")
                         MORNING TEXT("q")) ROW(SHARING("4", "/>", "B") EVENING TEXT("r"))
                     ROW(SHARING("5", "></f>", "B") NEXT_DAY TEXT("s")));
  rs_test_cli_expect(RESOLVE, "moved=1");
  rs_test_assert_read_back(CHANGES,
                           "[Content_Types].xml|xl/_rels/workbook.xml.rels|xl/calcChain.xml|"
                           "xl/sheet.xml|xl/workbook.xml\nS!A3|B\n");
  assert_part_has("xl/sheet.xml", "<f>IF(D5&lt;&quot;A1&quot;,F5,$F$1)</f><v>B</v>");
  assert_part_has("[Content_Types].xml", "styles+xml\"/></Types>");
  assert_part_has("xl/_rels/workbook.xml.rels", "styles.xml\"/></Relationships>");
}

static void test_formulas_are_shifted(void) {
  static const char *const cases[][2] = {
      {"A1+$A1+A$1+$A$1+Z9", "B3+$A3+B$1+$A$1+AA11"},
      {"SUM(A:C,$A:B,1:3,$1:2,A1:B2)", "SUM(B:D,$A:C,3:5,$1:4,B3:C4)"},
      {"LOG10(A1)&amp;\"A1\"\"B2\"", "LOG10(B3)&\"A1\"\"B2\""},
      {"'Q1 A1''s'!A1+Jan:Mar!A1+Q1!A1", "'Q1 A1''s'!B3+Jan:Mar!B3+Q1!B3"},
      {"T1[[#This Row],[A1']]]+[1]S!A1", "T1[[#This Row],[A1']]]+[1]S!B3"},
      {"Tax_A1+A1_Tax+ZZZ1+ÄA1+1E5+1.5", "Tax_A1+A1_Tax+ZZZ1+ÄA1+1E5+1.5"},
      {"XFD1048576", "A2"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    RsSharedFormulas *formulas = rs_shared_formulas_new();
    g_autofree char *element = g_strdup_printf("<f>%s</f>", cases[i][0]);
    g_assert_true(rs_shared_formulas_keep(formulas, 7, rs_span_of(element), 4, 4, 6));
    g_assert_true(rs_shared_formulas_reach(formulas, 6));
    g_autofree char *shifted = rs_shared_formulas_spell(formulas, 7, 6, 5);
    g_assert_cmpstr(shifted, ==, cases[i][1]);
    g_assert_false(rs_shared_formulas_reach(formulas, 7));
    rs_shared_formulas_free(formulas);
  }
}

static void test_formula_of_a_floor_stays(void) {
  given_rows(HEADER(TEXT("Floor")) ROW(TEXT("A") MORNING TEXT("p")
                                           FORMULA("<f>VLOOKUP(A2,F:G,2)</f>", "low"))
                 ROW(TEXT("A") MORNING TEXT("q") FORMULA("<f>VLOOKUP(A3,F:G,2)</f>", "low"))
                     ROW(TEXT("B") EVENING TEXT("r") FORMULA("<f>VLOOKUP(A4,F:G,2)</f>", "high")));
  rs_test_cli_expect(RESOLVE, "moved=1");
  rs_test_assert_read_back(CHANGES, "xl/sheet.xml|xl/workbook.xml\nS!A3|B\n");
}

static void test_array_formula_is_refused(void) {
  given_rows(HEADER("") ROW(FORMULA("<f t=\"array\" ref=\"A2:A4\">F2:F4</f>", "A") MORNING TEXT(
      "p")) ROW(FORMULA("", "A") MORNING TEXT("q")) ROW(FORMULA("", "B") EVENING TEXT("r")));
  rs_test_cli_refuses(RESOLVE, 1, "The cell A3 on the sheet");
  rs_test_assert_folder("in.xlsx sheet.xml");
  rs_test_cli_expect("resolve in.xlsx --corrected out.csv", "moved=1");
}

/* All but the one cell stays byte for byte, also where a tag is cut by the end of a piece. */
static void test_odd_xml(void) {
  g_autoptr(GString) xml = g_string_new(
      "<?xml version='1.0' encoding='utf-8'?>\n<worksheet xmlns=" NAMESPACE
      ">\n <sheetData>" HEADER("") ROW(TEXT("A") MORNING TEXT("p")) "<!-- <row r='9'> -->");
  for (int i = 0; i < 3000; i++)
    g_string_append_printf(xml, ROW(TEXT("Z%d") MORNING TEXT("<![CDATA[</row><row>]]>")) "\n", i);
  g_string_append(
      xml,
      "<row r='3005' note='a>b'><c\nr = 'A3005' t='inlineStr'><is><t>A</t></is></c>" MORNING TEXT(
          "q") "</row>" ROW(TEXT("B") EVENING TEXT("r")) "</sheetData></worksheet>");
  g_string_replace(xml, "xmlns=", "xmlns:x=", 1);
  g_autoptr(GRegex) tags = g_regex_new("<(/?)(?=[a-z])", G_REGEX_RAW, 0, NULL);
  g_autofree char *prefixed = g_regex_replace(tags, xml->str, -1, 0, "<\\1x:", 0, NULL);
  given_sheet(prefixed);
  rs_test_cli_expect(RESOLVE, "moved=1");
  g_assert_cmpuint(
      g_string_replace(g_string_assign(xml, prefixed), "\nr = 'A3005' t='inlineStr'><x:is><x:t>A",
                       " r = 'A3005' t=\"inlineStr\"><x:is><x:t xml:space=\"preserve\">B", 0),
      ==, 1);
  rs_test_assert_read_back("part out.xlsx xl/sheet.xml", xml->str);
}

static void test_other_charset_is_refused(void) {
  given_sheet("<?xml version='1.0' encoding='ISO-8859-1'?><worksheet xmlns=" NAMESPACE
              "><sheetData>" HEADER("") ROW(TEXT("A") MORNING TEXT("p"))
                  ROW(TEXT("A") MORNING TEXT("q"))
                      ROW(TEXT("\xe9") EVENING TEXT("r")) "</sheetData></worksheet>");
  rs_test_cli_refuses(RESOLVE, 1, "can read but not change");
}

static void test_copies_are_as_private(void) {
  rs_test_make_workbook("office in.xlsx");
  g_auto(RsTestRun) run = rs_test_shell("umask 022 && chmod 600 in.xlsx && \"$CLI\" " RESOLVE
                                        " --changes list.csv >&2 && stat -c %a out.xlsx list.csv",
                                        0);
  /* That is how Wine writes down "the user alone". */
  g_assert_cmpstr(run.out, ==, RS_TEST_ON_WINDOWS ? "750\n750\n" : "600\n600\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/workbook-copy/only-changed-cells-differ", test_only_changed_cells_differ);
  g_test_add_func("/workbook-copy/macros", test_macros);
  g_test_add_data_func("/workbook-copy/dates-from-1900", "1900", test_date_systems);
  g_test_add_data_func("/workbook-copy/dates-from-1904", "1904", test_date_systems);
  g_test_add_func("/workbook-copy/rooms-keep-their-type", test_rooms_keep_their_type);
  g_test_add_func("/workbook-copy/lengths-stay-numbers", test_lengths_stay_numbers);
  g_test_add_func("/workbook-copy/removed-row-is-no-row", test_removed_row_is_no_row);
  g_test_add_func("/workbook-copy/removed-row-of-formulas", test_removed_row_of_formulas);
  g_test_add_func("/workbook-copy/shared-formula", test_changed_cell_shared_its_formula);
  g_test_add_func("/workbook-copy/formulas-are-shifted", test_formulas_are_shifted);
  g_test_add_func("/workbook-copy/formula-of-a-floor-stays", test_formula_of_a_floor_stays);
  g_test_add_func("/workbook-copy/array-formula-is-refused", test_array_formula_is_refused);
  g_test_add_func("/workbook-copy/odd-xml", test_odd_xml);
  g_test_add_func("/workbook-copy/other-charset-is-refused", test_other_charset_is_refused);
  g_test_add_func("/workbook-copy/copies-are-as-private", test_copies_are_as_private);
  return g_test_run();
}
