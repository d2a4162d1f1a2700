#include "table-files.h"
#include "table/values/cell-error.h"
#include "workbook-files.h"

#include <xlsxwriter.h>

#define ONE_ROW "<row><c><v>1</v></c></row>"
#define FIRST_STRING "<c t='s'><v>0</v></c>"

/* The length of a zip archive's trailer, and places in an entry of its directory. */
enum { TRAILER = 22, DIRECTORY_SIZE_AT = 12 };
enum { TIME_AT = 12, SIZE_AT = 24, EXTRA_LENGTH_AT = 30, OFFSET_AT = 42 };

static void assert_book(Book book, const char *expected) {
  g_autoptr(GString) bytes = make_workbook(book);
  assert_reads_as(span_of(bytes), expected);
}

static void assert_book_refused(Book book, RsError code, const char *pattern) {
  g_autoptr(GString) bytes = make_workbook(book);
  assert_refused(span_of(bytes), code, pattern);
}

static void test_as_a_library_writes_it(void) {
  g_autofree char *path = make_path();
  lxw_workbook *workbook = workbook_new(path);
  lxw_worksheet *sheet = workbook_add_worksheet(workbook, "May");
  lxw_format *format = workbook_add_format(workbook);
  format_set_num_format(format, "dd.mm.yyyy hh:mm");
  worksheet_write_string(sheet, 0, 0, "Café, \"top\"\r\nfloor", NULL);
  worksheet_write_number(sheet, 0, 1, 101, NULL);
  worksheet_write_datetime(sheet, 2, 1, &(lxw_datetime){2024, 2, 29, 9, 10}, format);
  g_assert_cmpint(workbook_close(workbook), ==, LXW_NO_ERROR);

  g_autoptr(RsTable) table = open_path(path, NULL, NULL);
  assert_cells(table, "[Café, \"top\"\r\nfloor|101][][|2024-02-29 09:10]");
}

static void test_strings(void) {
  assert_book((Book){.strings = "<si><r><rPr><b/></rPr><t>Big </t></r> <r><t>hall</t></r>"
                                "<rPh><t>no</t></rPh></si><si/>"
                                "<si><t>a_x000A_b_x005F_x0041__xD83D__xDE00__x0000__xZ</t></si>",
                     .rows = "<row><c t='s'><v>2</v></c><c t='s'><v>1</v></c>" FIRST_STRING
                             "<c t='inlineStr'><is><t> R&amp;D</t></is></c></row>"},
              "[a\nb_x0041_😀\uFFFD_xZ||Big hall| R&D]");
}

static void test_values(void) {
  assert_book((Book){.rows = "<x:row><x:c t='b'><x:v>1</x:v></x:c><c t='e'><v>#N/A</v></c>"
                             "<c t='str'><f>A1&amp;B1</f><v>007</v></c><c><f>1+1</f><v>2</v></c>"
                             "<c><f>NOW()</f></c><c t='d'><v>2024-01-15T09:00:00Z</v></c>"
                             "<c s='99'><v>a,b</v></c></x:row>"},
              "[TRUE|#N/A|007|2|#CALC!|2024-01-15 09:00|a,b]");
}

static void test_two_values_in_a_cell(void) {
  assert_book((Book){.strings = "<si><t>shared</t></si>",
                     .rows =
                         "<row><c t='inlineStr'><v>a</v><is><t>Oak</t></is></c>"
                         "<c t='inlineStr'><is><r><t>E</t></r><r><t>lm</t></r></is><v>b</v></c>"
                         "<c t='s'><is><t>c</t></is><v>0</v></c><c><v>1</v><is><t>1</t></is></c>"
                         "<c t='inlineStr'><v>Ash</v><is/></c><c t='s'><v/><is><t>7</t></is></c>"
                         "</row>"},
              "[Oak|Elm|shared|1|Ash|7]");
}

static void test_uncalculated_formulas(void) {
  Book book = {.rows = "<row><c><f>A9</f><v>0</v></c><c><f>A9</f><v>3</v></c><c><v>0</v></c>"
                       "<c><f>A9</f><v/></c><c t='str'><f>A9</f></c><c t='str'><f>A9</f><v/></c>"
                       "<c><f t='shared' si='0'/></c></row>"};
  assert_book(book, "[0|3|0|#CALC!|#CALC!||#CALC!]");
  book.workbook = "<sheet name='A' r:id='one'/><calcPr fullCalcOnLoad='true'/>";
  assert_book(book, "[0|3|0|#CALC!|#CALC!||#CALC!]");
  book.workbook = "<sheet name='A' r:id='one'/><calcPr fullCalcOnLoad='1'/>";
  assert_book(book, "[#CALC!|3|0|#CALC!|#CALC!||#CALC!]");
}

static void test_error_cells(void) {
  const char *errors[] = {RS_UNCALCULATED, "#N/A",   " #REF! ",  "#NV",      "#BEZUG!",
                          "#DIV/0!",       "#NAME?", "#¡VALOR!", "#ССЫЛКА!", "Err:502"};
  const char *others[] = {"", "#", "#12", "#A", "#A!", "#OAK", "#Wow!", "N/A", "Err:5", "#101!"};
  for (gsize i = 0; i < G_N_ELEMENTS(errors); i++)
    g_assert_true(rs_cell_is_error(rs_span_of(errors[i])));
  for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
    g_assert_false(rs_cell_is_error(rs_span_of(others[i])));
}

static void test_spellings_of_part_names(void) {
  g_autoptr(GString) bytes = make_zip((const char *[]){
      "_rels\\.rels", "<r><Relationship Id='1' Type='/officeDocument' Target='\\xl\\b.xml'/></r>",
      "xl\\_rels\\b.xml.rels",
      "<r><Relationship Id='1' Type='/worksheet' Target='.\\s\\my%20sheet.xml'/></r>", "xl\\b.xml",
      "<w><sheet name='A' id='1'/></w>", "xl/s\\my sheet.xml", ONE_ROW, NULL});
  assert_reads_as(span_of(bytes), "[1]");
}

static void test_other_sheets(void) {
  Book book = {"<sheet name='Chart' r:id='pie'/><sheet name='A' r:id='one'/>"
               "<sheet name='B' r:id='two'/>",
               "<row>" FIRST_STRING "</row>", "<row><c><v>2</v></c>" FIRST_STRING "</row>",
               "<si><t>Oak</t></si>"};
  g_autoptr(GString) bytes = make_workbook(book);
  g_autoptr(RsTable) table = open_bytes(span_of(bytes), NULL);
  g_assert_cmpstrv(rs_table_get_visible_sheets(table), ((const char *[]){"A", "B", NULL}));
  g_autoptr(RsTable) second = rs_table_open_sheet(table, "B", NULL, NULL);
  assert_cells(second, "[2|Oak]");
  g_clear_pointer(&table, rs_table_unref);
  g_autoptr(RsTable) first = rs_table_open_sheet(second, "a", NULL, NULL);
  g_assert_cmpstr(rs_table_get_sheet(first), ==, "A");
  assert_cells(first, "[Oak]");

  book.workbook = "<sheet name='A' r:id='one'/><sheet name='B' state='hidden' r:id='two'/>";
  book.other_rows = NULL;
  g_autoptr(GString) half_empty = make_workbook(book);
  table = open_bytes(span_of(half_empty), NULL);
  g_assert_cmpstrv(rs_table_get_visible_sheets(table), ((const char *[]){"A", NULL}));
  g_autoptr(GError) error = NULL;
  g_assert_null(rs_table_open_sheet(table, "B", NULL, &error));
  g_assert_no_error(error);
  g_assert_null(rs_table_open_sheet(table, "C", NULL, &error));
  assert_says(error, RS_ERROR_INPUT, "*no sheet*");
}

static void test_styles(void) {
  Book book = {.styles = "<numFmts><numFmt numFmtId='164' formatCode='000'/></numFmts>"
                         "<cellStyleXfs><xf numFmtId='22'/></cellStyleXfs>"
                         "<cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs>",
               .rows = "<row><c><v>7</v></c><c s='2'><v>7</v></c><c s='1'><v>45306</v></c>"
                       "<c s='1' t='d'><v>2024-01-15T00:00:00</v></c></row>"};
  assert_book(book, "[7|007|2024-01-15|2024-01-15]");
  book.workbook = "<workbookPr date1904='1'/><x15:workbookPr/><sheet name='A' r:id='one'/>";
  assert_book(book, "[7|007|2028-01-16|2024-01-15]");
}

static void test_sparse_cells(void) {
  assert_book((Book){.rows = "<row r='2'><c r='C2'><v>1</v></c><c r='Z2' s='1'/></row><row r='3'/>"
                             "<row r='5'><c r='A5'><v>2</v></c></row><row r='900'><c/></row>"},
              "[][||1][][][2||]");
}

static void test_choice_of_sheet(void) {
  Book book = {"<sheet name='Chart' r:id='pie'/><sheet name='Lists' state='hidden' r:id='one'/>"
               "<sheet name='März' r:id='two'/>",
               ONE_ROW, "<row><c><v>2</v></c></row>"};
  g_autoptr(GString) bytes = make_workbook(book);
  g_autoptr(RsTable) table = open_bytes(span_of(bytes), NULL);
  g_assert_cmpstrv(rs_table_get_sheets(table), ((const char *[]){"Lists", "März", NULL}));
  g_assert_cmpstr(rs_table_get_sheet(table), ==, "März");
  assert_cells(table, "[2]");

  const char *path = rs_table_get_path(table);
  g_autoptr(RsTable) named = open_path(path, &(RsTableOptions){.sheet = "LISTS"}, NULL);
  assert_cells(named, "[1]");
  g_autoptr(GError) error = NULL;
  g_assert_null(open_path(path, &(RsTableOptions){.sheet = "June"}, &error));
  assert_says(error, RS_ERROR_INPUT, "*June*Lists, März*");

  assert_book((Book){"<sheet name='A' r:id='one'/><sheet name='B' r:id='two'/>", NULL, ONE_ROW},
              "[1]");
  assert_book_refused((Book){0}, RS_ERROR_INPUT, "*empty*");
}

static void append_string(GString *text, guint index) {
  g_string_append_printf(text, "%0*u", (int)(index % 40), index);
}

/* Enough for the strings to go to scratch, and for every thread to start. */
static void test_many_strings_at_random(void) {
  enum { N_STRINGS = 100000, N_ROWS = 30000 };
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  g_autoptr(GString) strings = g_string_new(NULL);
  g_autoptr(GString) rows = g_string_new(NULL);
  g_autoptr(GString) expected = g_string_new(NULL);
  for (guint i = 0; i < N_STRINGS; i++) {
    append_string(g_string_append(strings, "<si><t>"), i);
    g_string_append(strings, "</t></si>");
  }
  for (guint row = 0; row < N_ROWS; row++) {
    guint index = (guint)g_rand_int_range(random, 0, N_STRINGS);
    g_string_append_printf(rows, "<row><c t='s'><v>%u</v></c></row>", index);
    append_string(g_string_append_c(expected, '['), index);
    g_string_append_c(expected, ']');
  }
  assert_book((Book){.rows = rows->str, .strings = strings->str}, expected->str);
}

static void test_other_archives(void) {
  g_autoptr(GString) plain = make_zip((const char *[]){"list.csv", "a,b", NULL});
  g_autoptr(GString) open_document = make_zip((const char *[]){"content.xml", "<a/>", NULL});
  assert_refused(span_of(plain), RS_ERROR_INPUT, "*Unpack*");
  assert_refused(span_of(open_document), RS_ERROR_INPUT, "*another kind*");
  assert_book_refused((Book){"<body/>"}, RS_ERROR_INPUT, "*another kind*");
}

static void test_damaged_xml(void) {
  static const char *const rows[] = {
      "<row><c></row>",
      "<row r='2'/><row r='1'/>",
      "<row r='4000000000'><c><v>1</v></c></row>",
      "<row><c r='B1'><v>1</v></c><c r='A1'><v>1</v></c></row>",
      "<row><c t='s'><v>5</v></c></row>",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
    assert_book_refused((Book){.rows = rows[i]}, RS_ERROR_INPUT, "*list.csv*damaged*");

  g_autoptr(GString) entities =
      make_zip((const char *[]){"_rels/.rels", "<!DOCTYPE r [<!ENTITY e 'x'>]><r>&e;</r>", NULL});
  assert_refused(span_of(entities), RS_ERROR_INPUT, "*damaged*");
  g_autoptr(GString) deep = g_string_new(ONE_ROW);
  append_times(deep, "<a>", 100000);
  append_times(deep, "</a>", 100000);
  assert_book_refused((Book){.rows = deep->str}, RS_ERROR_INPUT, "*damaged*");
}

static void test_damaged_archive(void) {
  g_autoptr(GString) bytes = make_workbook((Book){.rows = ONE_ROW});
  assert_refused((RsSpan){bytes->str, bytes->len - 30}, RS_ERROR_INPUT, "*damaged*");
  char *cell = find_in(bytes, "<v>1");
  cell[3] = '3';
  assert_refused(span_of(bytes), RS_ERROR_INPUT, "*damaged*");
}

static void test_limits(void) {
  assert_book_refused((Book){.rows = "<row r='7'><c r='XFE7'><v>1</v></c></row>"}, RS_ERROR_LIMIT,
                      "*row 7 *16,384*");
  g_autoptr(GString) strings = g_string_new("<si><t>");
  append_times(strings, "x", RS_MAX_ROW_BYTES / 2);
  g_string_append(strings, "</t></si>");
  assert_book_refused(
      (Book){.rows = ONE_ROW "<row>" FIRST_STRING FIRST_STRING "</row>", .strings = strings->str},
      RS_ERROR_LIMIT, "*row 2 *1 MiB*");
}

/* The last entry of the directory, which is the first sheet's. */
static char *find_sheet_entry(GString *zip) {
  char *entry = zip->str + zip->len - TRAILER;
  while (memcmp(entry, "PK\1\2", 4) != 0)
    entry--;
  return entry;
}

static void test_odd_entries(void) {
  g_autoptr(GString) bytes = make_workbook((Book){.rows = ONE_ROW});
  GSF_LE_SET_GUINT32(find_sheet_entry(bytes) + TIME_AT, G_MAXUINT32);
  assert_reads_as(span_of(bytes), "[1]");
  GSF_LE_SET_GUINT32(find_sheet_entry(bytes) + OFFSET_AT, 1000000);
  assert_refused(span_of(bytes), RS_ERROR_INPUT, "*damaged*");
}

/* In the 64-bit form. */
static void declare_sheet_size(GString *zip, guint64 size) {
  char *entry = find_sheet_entry(zip);
  guint8 extra[12] = {1, 0, 8, 0};
  GSF_LE_SET_GUINT64(extra + 4, size);
  GSF_LE_SET_GUINT32(entry + SIZE_AT, G_MAXUINT32);
  entry[EXTRA_LENGTH_AT] += sizeof extra;
  g_string_insert_len(zip, (gssize)zip->len - TRAILER, (const char *)extra, sizeof extra);
  char *directory_size = zip->str + zip->len - TRAILER + DIRECTORY_SIZE_AT;
  GSF_LE_SET_GUINT32(directory_size, GSF_LE_GET_GUINT32(directory_size) + sizeof extra);
}

static void test_declared_sizes(void) {
  static const guint64 sizes[] = {20, 1000000, (guint64)5 << 30};
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(GString) bytes = make_workbook((Book){.rows = ONE_ROW});
    declare_sheet_size(bytes, sizes[i]);
    gboolean is_huge = sizes[i] > G_MAXUINT32;
    assert_refused(span_of(bytes), is_huge ? RS_ERROR_LIMIT : RS_ERROR_INPUT,
                   is_huge ? "*4 GiB*" : "*damaged*");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/workbook/as-a-library-writes-it", test_as_a_library_writes_it);
  g_test_add_func("/workbook/strings", test_strings);
  g_test_add_func("/workbook/values", test_values);
  g_test_add_func("/workbook/two-values-in-a-cell", test_two_values_in_a_cell);
  g_test_add_func("/workbook/uncalculated-formulas", test_uncalculated_formulas);
  g_test_add_func("/workbook/error-cells", test_error_cells);
  g_test_add_func("/workbook/spellings-of-part-names", test_spellings_of_part_names);
  g_test_add_func("/workbook/other-sheets", test_other_sheets);
  g_test_add_func("/workbook/styles", test_styles);
  g_test_add_func("/workbook/sparse-cells", test_sparse_cells);
  g_test_add_func("/workbook/choice-of-sheet", test_choice_of_sheet);
  g_test_add_func("/workbook/many-strings-at-random", test_many_strings_at_random);
  g_test_add_func("/workbook/other-archives", test_other_archives);
  g_test_add_func("/workbook/damaged-xml", test_damaged_xml);
  g_test_add_func("/workbook/damaged-archive", test_damaged_archive);
  g_test_add_func("/workbook/limits", test_limits);
  g_test_add_func("/workbook/odd-entries", test_odd_entries);
  g_test_add_func("/workbook/declared-sizes", test_declared_sizes);
  return g_test_run();
}
