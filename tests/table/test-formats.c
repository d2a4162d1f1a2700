/* The formats besides text and .xlsx, and archives and folders. */
#include "sheet-files.h"
#include "table/bundle.h"

static gboolean show_merge(gpointer shown, const RsMerge *merge, GError **error) {
  g_string_append_printf(shown, "%c%d:%c%d ", 'A' + merge->first_column, (int)merge->first_row,
                         'A' + merge->last_column, (int)merge->last_row);
  return TRUE;
}

static void assert_merges(RsTable *table, const char *expected) {
  g_autoptr(GString) shown = g_string_new(NULL);
  g_assert_true(rs_table_list_merges(table, show_merge, shown, NULL, NULL));
  g_assert_cmpstr(g_strchomp(shown->str), ==, expected);
}

static void put_cell(GString *records, guint type, guint row, guint column, guint style,
                     RsSpan value) {
  g_autoptr(GString) data = g_string_new(NULL);
  put_number(data, row, 2);
  put_number(data, column, 2);
  put_number(data, style, 2);
  rs_string_append_span(data, value);
  put_record(records, type, span_of(data));
}

static void put_double(GString *records, guint row, guint column, guint style, double number) {
  guint8 bytes[sizeof number];
  GSF_LE_SET_DOUBLE(bytes, number);
  put_cell(records, 0x203, row, column, style, (RsSpan){(const char *)bytes, sizeof bytes});
}

static GString *make_xls(const GString *globals, const GString *sheet) {
  const RsSpan sheets[] = {span_of(sheet), BYTES("\x7e\2\x0a\0\0\0\0\0\0\0\x0a\0\0\0")};
  g_autoptr(GString) records = make_records(8, span_of(globals), sheets, 2);
  return make_compound("Workbook", span_of(records));
}

static void test_xls_values(void) {
  enum { GENERAL, DATE, DURATION, ROOM };
  g_autoptr(GString) globals = g_string_new(NULL);
  put_record(globals, 0x41e, BYTES("\xa4\0\6\0\0\"A\"000"));
  static const guint formats[] = {[DATE] = 14, [DURATION] = 46, [ROOM] = 0xa4};
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
    put_record(globals, 0xe0, (RsSpan){(const char[]){0, 0, (char)formats[i], 0}, 4});
  g_autoptr(GString) sheet = g_string_new(NULL);
  put_double(sheet, 0, 0, DATE, 45306.375);
  put_double(sheet, 0, 1, DURATION, 1.0625);
  put_double(sheet, 0, 2, GENERAL, 0.1 + 0.2);
  put_cell(sheet, 0xbd, 1, 0, ROOM,
           BYTES("\x1e\0\0\0"
                 "\0\0\xfb\xff\xff\xff"
                 "\0\0\0\0\xf8\x3f"
                 "\2\0"));
  put_cell(sheet, 0x205, 3, 0, GENERAL, BYTES("\1\0"));
  put_cell(sheet, 0x205, 3, 1, GENERAL, BYTES("\x17\1"));
  put_cell(sheet, 0x006, 4, 0, GENERAL, BYTES("\0\0\0\0\0\0\xff\xff\0\0"));
  put_record(sheet, 0x207, BYTES("\3\0\0a,b"));
  put_cell(sheet, 0x006, 4, 1, GENERAL, BYTES("\0\0\0\0\0\0\0\0\2\0"));
  put_cell(sheet, 0x006, 4, 2, GENERAL, BYTES("\0\0\0\0\0\0\0\0\3\0"));
  put_record(sheet, 0xe5, BYTES("\1\0\3\0\4\0\1\0\2\0"));
  /* A chart's numbers are no cells. */
  put_record(sheet, 0x809, BYTES("\0\6\x20\0"));
  put_double(sheet, 0, 0, GENERAL, 9);
  put_record(sheet, 0x0a, BYTES(""));

  g_autoptr(GString) file = make_xls(globals, sheet);
  g_autoptr(RsTable) table = open_bytes(span_of(file), NULL);
  assert_cells(table, "[2024-01-15 09:00|25:30|0.3][A007|-0.02|1.5][][TRUE|#REF!|][a,b|0|#CALC!]");
  assert_merges(table, "B4:C5");
  g_assert_cmpstrv(rs_table_get_sheets(table), ((const char *[]){"A", "B", NULL}));
  g_assert_cmpstrv(rs_table_get_visible_sheets(table), ((const char *[]){"A", NULL}));
  g_autoptr(RsTable) hidden = rs_table_open_sheet(table, "b", NULL, NULL);
  assert_cells(hidden, "[2]");

  put_record(globals, 0x22, BYTES("\1\0"));
  put_double(g_string_truncate(sheet, 0), 0, 0, DATE, 43844);
  g_autoptr(GString) from_1904 = make_xls(globals, sheet);
  assert_reads_as(span_of(from_1904), "[2024-01-15]");
}

/* A text goes on in the next record, in the other width. Wide letters may have no high bit. */
static void test_xls_strings(void) {
  g_autoptr(GString) globals = g_string_new(NULL);
  put_record(globals, 0xfc,
             BYTES("\0\0\0\0\3\0\0\0"
                   "\1\0\1\x1f\x66"
                   "\4\0\x08\1\0\xe9t"));
  put_record(globals, 0x3c,
             BYTES("\1\x3d\xd8\0\xde"
                   "runs"
                   "\1\0\0z"));
  g_autoptr(GString) sheet = g_string_new(NULL);
  for (char i = 0; i < 3; i++)
    put_cell(sheet, 0xfd, 0, (guint)i, 0, (RsSpan){(const char[]){i, 0, 0, 0}, 4});
  g_autoptr(GString) file = make_xls(globals, sheet);
  assert_reads_as(span_of(file), "[星|ét😀|z]");

  put_cell(sheet, 0xfd, 1, 0, 0, BYTES("\3\0\0\0"));
  g_autoptr(GString) damaged = make_xls(globals, sheet);
  assert_refused(span_of(damaged), RS_ERROR_INPUT, "*damaged*");
}

static void test_xls_from_scripts(void) {
  g_autoptr(GString) bare = g_string_new(NULL);
  put_record(bare, 0x809, BYTES("\0\0\x10\0\0\0\0\0"));
  put_cell(bare, 0x204, 1, 1, 0, BYTES("\2\0\xc3\xa9"));
  put_cell(bare, 0x204, 0, 0, 0, BYTES("\3\0old"));
  put_double(bare, 1, 0, 0, 7);
  put_cell(bare, 0x204, 0, 0, 0, BYTES("\1\0\xe9"));
  put_record(bare, 0x0a, BYTES(""));
  assert_reads_as(span_of(bare), "[é|][7|é]");
  assert_refused((RsSpan){bare->str, bare->len - 4}, RS_ERROR_INPUT, "*cut off*");

  RsSpan sheet = BYTES("\4\2\x09\0\0\0\0\0\0\0\1\0\xb3");
  g_autoptr(GString) polish = make_records(5, BYTES("\x42\0\2\0\xe2\4"), &sheet, 1);
  g_autoptr(GString) file = make_compound("Book", span_of(polish));
  assert_reads_as(span_of(file), "[ł]");
}

static void test_xls_refused(void) {
  g_autoptr(GString) none = g_string_new(NULL);
  g_autoptr(GString) sheet = g_string_new(NULL);
  g_autoptr(GString) cells = g_string_new(NULL);
  for (guint row = 0; row < 500; row++) {
    put_double(sheet, row, 0, 0, row);
    g_string_append_printf(cells, "[%u]", row);
  }
  g_autoptr(GString) file = make_xls(none, sheet);
  assert_reads_as(span_of(file), cells->str);
  for (gsize length = 8; length < file->len - 512; length += 701)
    assert_refused((RsSpan){file->str, length}, RS_ERROR_INPUT, "*list.csv*cut off*");

  put_record(none, 0x2f, BYTES("\1\0"));
  g_autoptr(GString) locked = make_xls(none, sheet);
  assert_refused(span_of(locked), RS_ERROR_INPUT, "*password*");
  g_autoptr(GString) locked_xlsx = make_compound("EncryptedPackage", BYTES("x"));
  assert_refused(span_of(locked_xlsx), RS_ERROR_INPUT, "*password*");
  g_autoptr(GString) letter = make_compound("WordDocument", BYTES("x"));
  assert_refused(span_of(letter), RS_ERROR_INPUT, "*another kind*");
}

#define ROW(cells) "<t:table-row>" cells "</t:table-row>"
#define CELL(attributes) "<t:table-cell " attributes "/>"
#define TEXT(attributes, text) "<t:table-cell " attributes ">" text "</t:table-cell>"
#define STYLE(name) "<style name='" name "' family='table-cell' data-style-name='" name "'/>"

static void test_ods_values(void) {
  g_autoptr(GString) file = make_open_document(
      "<number-style name='room'><text>A</text><number min-integer-digits='3'/></number-style>"
      "<number-style name='floor'><number min-integer-digits='4'><embedded-text "
      "position='3'>/</embedded-text><embedded-text position='2'>-"
      "</embedded-text></number></number-style>"
      "<time-style name='long' truncate-on-overflow='false'><hours/></time-style>"
      "<date-style name='day'><year/></date-style>" STYLE("room") STYLE("floor") STYLE("long")
          STYLE("day") "<style name='shy'><table-properties display='false'/></style>",
      "<table name='Old' style-name='shy'>" ROW(TEXT(
          "",
          "<p>old</p>")) "</table>"
                         "<table name='May'><table-column default-cell-style-name='room'/>" ROW(
                             CELL("value-type='float' value='7'")
                                 CELL("style-name='floor' value-type='float' value='101'") TEXT(
                                     "value-type='currency' value='1200.5'", "<p>€1,200.50</p>"))
                             ROW(CELL("style-name='day' value-type='date' "
                                      "date-value='2024-01-15T08:59:59.99'") CELL("style-name='"
                                                                                  "long' "
                                                                                  "value-type='"
                                                                                  "time' "
                                                                                  "time-value='"
                                                                                  "PT25H30M00S"
                                                                                  "'")
                                     CELL(
                                         "va"
                                         "lu"
                                         "e-"
                                         "ty"
                                         "pe"
                                         "='"
                                         "ti"
                                         "me"
                                         "' "
                                         "ti"
                                         "me"
                                         "-v"
                                         "al"
                                         "ue"
                                         "='"
                                         "PT"
                                         "09"
                                         "H0"
                                         "5M"
                                         "00"
                                         "S"
                                         "'")) "<table-row number-rows-repeated='2'>" CELL("number-"
                                                                                           "columns"
                                                                                           "-repeat"
                                                                                           "ed='2' "
                                                                                           "value-"
                                                                                           "type='"
                                                                                           "boolean"
                                                                                           "' "
                                                                                           "boolean"
                                                                                           "-value="
                                                                                           "'true'")
                                 CELL("number-columns-repeated='16000'") "</table-row>" ROW(
                                     TEXT("number-rows-spanned='2'",
                                          "<annotation><p>note</p></annotation><p>a<s "
                                          "c='2'/>b</p><p>c</p>") CELL("formula='of:=1'")
                                         TEXT("o:value-type='string' o:string-value='' "
                                              "c:value-type='error'",
                                              "<p>#N/A</p>")) "<table-row "
                                                              "number-rows-repeated='1048570'"
                                                              ">" CELL("number-columns-repeated="
                                                                       "'16384'") "</"
                                                                                  "table-row></"
                                                                                  "table>");
  g_autoptr(RsTable) table = open_bytes(span_of(file), NULL);
  assert_cells(table, "[A007|0/1-01|1200.5][2024-01-15 09:00|25:30|09:05][TRUE|TRUE|][TRUE|TRUE|]"
                      "[a  b\nc|#CALC!|#N/A]");
  assert_merges(table, "A5:A6");
  g_assert_cmpstrv(rs_table_get_visible_sheets(table), ((const char *[]){"May", NULL}));
}

static void assert_ods_refused(const char *rows, RsError code, const char *pattern) {
  g_autofree char *table = wrap("table", rows);
  g_autoptr(GString) file = make_open_document("", table);
  assert_refused(span_of(file), code, pattern);
}

static void test_ods_refused(void) {
  assert_ods_refused("<table-row>", RS_ERROR_INPUT, "*damaged*");
  assert_ods_refused(ROW(TEXT("number-columns-repeated='99999999999'", "<p>x</p>")), RS_ERROR_LIMIT,
                     "*row 1 *16,384*");
  assert_ods_refused("<table-row number-rows-repeated='1000000'>" TEXT(
                         "number-columns-repeated='9999'", "<p>x</p>") "</table-row>",
                     RS_ERROR_LIMIT, "*unpacks to more than 256*MiB*");
  g_autoptr(GString) locked = make_zip((const char *[]){"content.xml", "?", "META-INF/manifest.xml",
                                                        "<manifest:encryption-data/>", NULL});
  assert_refused(span_of(locked), RS_ERROR_INPUT, "*password*");
}

static void test_excel_xml(void) {
  RsSpan text = BYTES(
      "\r\n<?xml version='1.0' encoding='windows-1250'?><Workbook><Styles><Style ss:ID='t'>"
      "<NumberFormat ss:Format='Short Time'/></Style></Styles><Worksheet ss:Name='Old'><Table/>"
      "<Visible>SheetHidden</Visible></Worksheet><Worksheet ss:Name='May'><Table><Row><Cell "
      "ss:MergeAcross='1'><Data ss:Type='String'>\xb3<B>!</B></Data><Comment><Data>note</Data>"
      "</Comment></Cell><Cell><Data ss:Type='Number'>1.50</Data></Cell></Row><Row ss:Index='3'>"
      "<Cell><Data ss:Type='DateTime'>2024-01-15T00:00:00.000</Data></Cell><Cell ss:Index='3' "
      "ss:StyleID='t'><Data ss:Type='DateTime'>1899-12-31T09:30:00.000</Data></Cell></Row></Table>"
      "</Worksheet></Workbook>");
  g_autoptr(RsTable) table = open_bytes(text, NULL);
  assert_cells(table, "[ł!||1.5][][2024-01-15||09:30]");
  assert_merges(table, "A1:B1");
  g_assert_cmpstrv(rs_table_get_visible_sheets(table), ((const char *[]){"May", NULL}));
  assert_refused((RsSpan){text.data, text.length - 40}, RS_ERROR_INPUT, "*cut off*");
}

static void test_web_page(void) {
  g_autoptr(RsTable) table = open_bytes(
      BYTES("<meta charset=iso-8859-1><title>x</title><style>td{}</style><h1>May</h1>"
            "<table><tr><td><table><tr><th rowspan=2> Caf\xc3\xa9&nbsp;\n1 <th colspan=2>a &amp; b"
            "<tr><td><b>1<br>2<td><table><tr><td>x<td>y</table></table></table><script>z</script>"),
      NULL);
  assert_cells(table, "[May||][Café 1|a & b|][|1\n2|x y]");
  assert_merges(table, "A2:A3 B2:C2");
  assert_reads_as(BYTES("<html><meta charset='windows-1250'><table><td>\xb3</html>\n"), "[ł]");
  assert_reads_as(BYTES("\xff\xfe<\0t\0a\0b\0l\0e\0>\0<\0t\0d\0>\0\x42\1<\0/\0t\0a\0b\0l\0e\0>\0"),
                  "[ł]");
  assert_reads_as(BYTES("<none>,b\n"), "[<none>|b]");
  assert_refused(BYTES("<table><tr><td>a</td></tr>"), RS_ERROR_INPUT, "*cut off*");
  assert_refused(BYTES("<table><tr><td>a<td cla"), RS_ERROR_INPUT, "*cut off*");
}

/* Tags that are never closed pile up in the parser, and its buffer ends within all kinds of text.
 */
static void test_long_web_page(void) {
  g_autoptr(GString) page = g_string_new("<table>");
  g_autoptr(GString) cells = g_string_new(NULL);
  for (guint i = 0; i < 5000; i++) {
    g_string_append_printf(page, "<tr><td class='x'><b>Café&nbsp;%u<!-- -->\n<td><b>é &amp; 星", i);
    g_string_append_printf(cells, "[Café %u|é & 星]", i);
  }
  assert_reads_as(span_of(g_string_append(page, "</table>")), cells->str);
}

static void test_gzip(void) {
  g_autoptr(GString) file = make_gzip(BYTES("a,b\n"));
  g_autoptr(GString) second = make_gzip(BYTES("c,d\n"));
  assert_refused((RsSpan){file->str, file->len - 3}, RS_ERROR_INPUT, "*cut off*");
  rs_string_append_span(file, span_of(second));
  assert_reads_as(span_of(g_string_append_len(file, "\0\0", 2)), "[a|b][c|d]");
  second->str[second->len - 6] ^= 1;
  assert_refused(span_of(second), RS_ERROR_INPUT, "*damaged*");

  g_autoptr(GString) workbook = make_workbook((Book){.rows = "<row><c><v>1</v></c></row>"});
  g_autoptr(GString) packed = make_gzip(span_of(workbook));
  assert_reads_as(span_of(packed), "[1]");
}

/* A file is read in pieces, and each byte of a header or a trailer gets to be the last of one. */
static void test_gzip_in_pieces(void) {
  enum { PIECE = 64 * RS_KIB, FLAGS_AT = 3, HEADER = 10, HAS_EXTRA_AND_NAME = 0x0c };
  g_autoptr(GString) first = make_gzip(BYTES("a,b\n"));
  g_autoptr(GString) second = make_gzip(BYTES("c,d\n"));
  second->str[FLAGS_AT] |= HAS_EXTRA_AND_NAME;
  g_string_insert_len(second, HEADER, "\2\0xyname", sizeof "\2\0xyname");
  for (gsize before = 0; before <= second->len; before++) {
    g_autoptr(GString) file = g_string_new_len(first->str, (gssize)first->len);
    while (file->len < PIECE - before)
      g_string_append_c(file, '\0');
    rs_string_append_span(file, span_of(second));
    assert_reads_as(span_of(file), "[a|b][c|d]");
  }
}

static char *show_bundle(const char *path, GError **error) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(GPtrArray) tables = rs_bundle_open(path, NULL, scratch, NULL, error);
  if (!tables)
    return NULL;
  GString *shown = g_string_new(NULL);
  for (guint i = 0; i < tables->len; i++) {
    g_autofree char *cells = read_cells(tables->pdata[i], 10, NULL);
    g_assert_true(rs_table_came_with(tables->pdata[0], tables->pdata[i]));
    g_string_append_printf(shown, "%s%s ", rs_table_get_place(tables->pdata[i]) + strlen(path),
                           cells);
  }
  for (const char *const *name = rs_table_get_left_out(tables->pdata[0]); *name; name++)
    g_string_append_printf(shown, "-%s ", *name);
  return g_strdelimit(g_strchomp(g_string_free(shown, FALSE)), G_DIR_SEPARATOR_S, '/');
}

static void assert_archive_refused(const GString *zip, RsError code, const char *pattern) {
  g_autofree char *path = write_file(span_of(zip));
  g_autoptr(GError) error = NULL;
  g_assert_null(show_bundle(path, &error));
  assert_says(error, code, pattern);
}

static void test_archive(void) {
  g_autoptr(GString) zip =
      make_zip((const char *[]){"x/Oak.csv", "1", "elm.xls", "<table><td>2</table>", "README.txt",
                                "Hello", "none.csv", "", "__MACOSX/._elm.xls", "?", NULL});
  g_autofree char *path = write_file(span_of(zip));
  g_autofree char *shown = show_bundle(path, NULL);
  g_assert_cmpstr(shown, ==, "/elm.xls[2] /x/Oak.csv[1] -README.txt -none.csv");

  g_autoptr(GString) one = make_zip((const char *[]){"a.txt", "Oak", NULL});
  char *entry = find_in(one, "PK\1\2"), *cell = find_in(one, "Oak");
  g_assert_true(entry && cell);
  *cell = 'o';
  assert_archive_refused(one, RS_ERROR_INPUT, "*damaged*");
  GSF_LE_SET_GUINT32(entry + 24, 300 * RS_MIB);
  assert_archive_refused(one, RS_ERROR_LIMIT, "*unpacks to more than*");
  GSF_LE_SET_GUINT32(entry + 24, 3);
  entry[8] |= 1;
  assert_archive_refused(one, RS_ERROR_INPUT, "*password*");
  assert_archive_refused(g_string_truncate(zip, zip->len / 2), RS_ERROR_INPUT, "*incomplete*");
  g_autoptr(GString) photos = make_zip((const char *[]){"a.jpg", "?", NULL});
  assert_archive_refused(photos, RS_ERROR_INPUT, "*no table or calendar*");
}

static void test_folder(void) {
  g_autoptr(GString) packed = make_gzip(BYTES("2"));
  const struct {
    const char *name;
    RsSpan content;
  } files[] = {{"a.CSV", BYTES("1")},
               {"B.csv.gz", span_of(packed)},
               {"~$c.xlsx", BYTES("?")},
               {"old/d.csv", BYTES("3")},
               {"e.pdf", BYTES("?")}};
  const char *folder = g_get_user_data_dir();
  g_autofree char *inner = g_build_filename(folder, "old", NULL);
  g_assert_no_errno(g_mkdir_with_parents(inner, 0700));
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
    g_assert_true(
        g_file_set_contents(path, files[i].content.data, (gssize)files[i].content.length, NULL));
  }
  g_autofree char *shown = show_bundle(folder, NULL);
  g_assert_cmpstr(shown, ==, "/a.CSV[1] /B.csv.gz/B.csv[2] -e.pdf -old");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/formats/xls-values", test_xls_values);
  g_test_add_func("/formats/xls-strings", test_xls_strings);
  g_test_add_func("/formats/xls-from-scripts", test_xls_from_scripts);
  g_test_add_func("/formats/xls-refused", test_xls_refused);
  g_test_add_func("/formats/ods-values", test_ods_values);
  g_test_add_func("/formats/ods-refused", test_ods_refused);
  g_test_add_func("/formats/excel-xml", test_excel_xml);
  g_test_add_func("/formats/web-page", test_web_page);
  g_test_add_func("/formats/long-web-page", test_long_web_page);
  g_test_add_func("/formats/gzip", test_gzip);
  g_test_add_func("/formats/gzip-in-pieces", test_gzip_in_pieces);
  g_test_add_func("/formats/archive", test_archive);
  g_test_add_func("/formats/folder", test_folder);
  return g_test_run();
}
