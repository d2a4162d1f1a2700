#include "table/writing/xlsx/workbook-writer.h"

#include "base/store.h"
#include "table/writing/xlsx/packer.h"
#include "table/writing/xlsx/zip.h"

#include <glib/gi18n-lib.h>

#define LONG_CELL_START 1000
#define MAX_NAME_LENGTH 31
#define MAX_MERGES 65536
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define RELATIONSHIPS SCHEMAS "officeDocument/2006/relationships"
#define RELATIONSHIPS_START                                                                        \
  RS_XML_DECLARATION "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">"
#define CONTENT_TYPE "application/vnd.openxmlformats-officedocument.spreadsheetml."
#define LITERAL(text) ((RsSpan){text, sizeof(text) - 1})

struct RsSheetWriter {
  RsWorkbookWriter *workbook;
  char *name;
  RsSheetKind kind;
  GArray *widths; /* of double */
  guint n_rows;
  RsStore *pieces; /* of the rows' XML, packed */
  GString *xml;    /* what follows them */
  guint64 bytes;
  GString *merges;
};

struct RsWorkbookWriter {
  RsScratch *scratch;
  GPtrArray *sheets;
  RsStylesWriter *styles;
  RsPacker *packer;
  RsSheetWriter *long_cells;
  GError *failure;
  guint n_merges;
};

static void free_sheet(gpointer data) {
  RsSheetWriter *sheet = data;
  g_free(sheet->name);
  g_array_unref(sheet->widths);
  rs_store_discard(sheet->pieces);
  g_string_free(sheet->xml, TRUE);
  g_string_free(sheet->merges, TRUE);
  g_free(sheet);
}

RsWorkbookWriter *rs_workbook_writer_new(RsScratch *scratch) {
  RsWorkbookWriter *workbook = g_new(RsWorkbookWriter, 1);
  *workbook =
      (RsWorkbookWriter){rs_scratch_ref(scratch), g_ptr_array_new_with_free_func(free_sheet),
                         rs_styles_writer_new(), rs_packer_new()};
  return workbook;
}

void rs_workbook_writer_free(RsWorkbookWriter *workbook) {
  rs_packer_free(workbook->packer);
  g_ptr_array_unref(workbook->sheets);
  rs_styles_writer_free(workbook->styles);
  rs_scratch_unref(workbook->scratch);
  g_clear_error(&workbook->failure);
  g_free(workbook);
}

/* Whatever a translation says, it must be a name that Excel takes. */
static char *name_sheet(const char *title, guint part) {
  g_autofree char *number = part > 1 ? g_strdup_printf(" %u", part) : g_strdup("");
  RsSpan rest = rs_span_of(title);
  g_autofree char *start = rs_span_dup(rs_xlsx_take_text(&rest, MAX_NAME_LENGTH - strlen(number)));
  return g_strdelimit(g_strconcat(start, number, NULL), "[]:*?/\\'", ' ');
}

static gboolean has_sheet(const RsWorkbookWriter *workbook, const char *name) {
  for (guint i = 0; i < workbook->sheets->len; i++)
    if (g_ascii_strcasecmp(((const RsSheetWriter *)workbook->sheets->pdata[i])->name, name) == 0)
      return TRUE;
  return FALSE;
}

/* Long titles may be cut to the same name. */
static char *name_new_sheet(const RsWorkbookWriter *workbook, const char *title, guint part) {
  char *name = name_sheet(title, part);
  for (part = workbook->sheets->len + 1; has_sheet(workbook, name); part++) {
    g_free(name);
    name = name_sheet(title, part);
  }
  return name;
}

RsSheetWriter *rs_workbook_writer_add_sheet(RsWorkbookWriter *workbook, const char *title,
                                            guint part, RsSheetKind kind) {
  RsSheetWriter *sheet = g_new(RsSheetWriter, 1);
  *sheet = (RsSheetWriter){workbook,
                           name_new_sheet(workbook, title, part),
                           kind,
                           g_array_new(FALSE, TRUE, sizeof(double)),
                           .pieces = rs_store_new(workbook->scratch, 0),
                           g_string_new(NULL),
                           .merges = g_string_new(NULL)};
  g_ptr_array_add(workbook->sheets, sheet);
  return sheet;
}

guint rs_workbook_writer_add_style(RsWorkbookWriter *workbook, const RsCellLook *look) {
  return rs_styles_writer_add(workbook->styles, look);
}

void rs_sheet_writer_set_width(RsSheetWriter *sheet, guint column, double width) {
  g_array_set_size(sheet->widths, MAX(sheet->widths->len, column + 1));
  g_array_index(sheet->widths, double, column) = width;
}

static gboolean keep_piece(gpointer pieces, RsSpan packed, GError **error) {
  return rs_store_append(pieces, packed.data, packed.length, error);
}

void rs_sheet_writer_add_row(RsSheetWriter *sheet, guint height) {
  GError **failure = &sheet->workbook->failure;
  if (sheet->xml->len >= RS_ZIP_PIECE_BYTES) {
    sheet->bytes += sheet->xml->len;
    if (!*failure)
      rs_packer_add(sheet->workbook->packer, sheet->xml, keep_piece, sheet->pieces, failure);
    g_string_truncate(sheet->xml, 0);
  }
  char tag[2 * RS_XLSX_WORD_MAX];
  char *to = g_stpcpy(tag, sheet->n_rows ? "</row><row r=\"" : "<row r=\"");
  g_string_append_len(sheet->xml, tag, rs_xlsx_put_count(to, ++sheet->n_rows) - tag);
  if (height)
    g_string_append_printf(sheet->xml, "\" ht=\"%u\" customHeight=\"1", height);
  g_string_append(sheet->xml, "\">");
}

/* Leaves the last attribute's value open. */
static char *begin_cell(char *to, const RsSheetWriter *sheet, guint column, guint style) {
  to = rs_xlsx_put_column(rs_put_span(to, LITERAL("<c r=\"")), column);
  to = rs_put_span(rs_xlsx_put_count(to, sheet->n_rows), LITERAL("\" s=\""));
  return rs_xlsx_put_count(to, style);
}

void rs_sheet_writer_put_number(RsSheetWriter *sheet, guint column, double number, guint style) {
  char cell[5 * RS_XLSX_WORD_MAX];
  char *to = rs_put_span(begin_cell(cell, sheet, column, style), LITERAL("\"><v>"));
  to = rs_put_span(rs_xlsx_put_number(to, number), LITERAL("</v></c>"));
  g_string_append_len(sheet->xml, cell, to - cell);
}

static void put_string(RsSheetWriter *sheet, guint column, RsSpan text, guint style) {
  char start[5 * RS_XLSX_WORD_MAX];
  char *to = begin_cell(start, sheet, column, style);
  if (!text.length)
    to = rs_put_span(to, LITERAL("\"/>"));
  else if (g_ascii_isspace(text.data[0]) || g_ascii_isspace(text.data[text.length - 1]))
    to = rs_put_span(to, LITERAL("\" t=\"inlineStr\"><is><t xml:space=\"preserve\">"));
  else
    to = rs_put_span(to, LITERAL("\" t=\"inlineStr\"><is><t>"));
  g_string_append_len(sheet->xml, start, to - start);
  if (!text.length)
    return;
  rs_xlsx_append_text(sheet->xml, text);
  rs_string_append_span(sheet->xml, LITERAL("</t></is></c>"));
}

static RsSheetWriter *add_long_cells(RsWorkbookWriter *workbook) {
  RsSheetWriter *sheet = rs_workbook_writer_add_sheet(workbook, _("Long cells"), 1, RS_SHEET_PLAIN);
  guint bold = rs_workbook_writer_add_style(workbook, &(RsCellLook){.is_bold = TRUE});
  const char *names[] = {_("Sheet"), _("Cell"), _("Part"), _("Text")};
  rs_sheet_writer_add_row(sheet, 0);
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    put_string(sheet, i, rs_span_of(names[i]), bold);
  rs_sheet_writer_set_width(sheet, 0, 16);
  rs_sheet_writer_set_width(sheet, 3, 100);
  return sheet;
}

static void put_long_text(RsSheetWriter *sheet, guint column, RsSpan text, guint style) {
  if (!sheet->workbook->long_cells)
    sheet->workbook->long_cells = add_long_cells(sheet->workbook);
  RsSheetWriter *long_cells = sheet->workbook->long_cells;
  RsSpan rest = text;
  g_autofree char *start = rs_span_dup(rs_xlsx_take_text(&rest, LONG_CELL_START));
  g_autofree char *notice =
      /* Translators: the name of a sheet, then the start of a cell's text. */
      g_strdup_printf(_("[Too long for one cell. All of it is on the sheet “%1$s”.] %2$s…"),
                      long_cells->name, start);
  put_string(sheet, column, rs_span_of(notice), style);

  g_autoptr(GString) reference = g_string_new(NULL);
  rs_xlsx_append_reference(reference, sheet->n_rows - 1, column);
  for (guint part = 1; text.length; part++) {
    rs_sheet_writer_add_row(long_cells, 0);
    put_string(long_cells, 0, rs_span_of(sheet->name), 0);
    put_string(long_cells, 1, rs_span_of(reference->str), 0);
    rs_sheet_writer_put_number(long_cells, 2, part, 0);
    put_string(long_cells, 3, rs_xlsx_take_text(&text, RS_XLSX_MAX_CELL_LENGTH), 0);
  }
}

void rs_sheet_writer_put_text(RsSheetWriter *sheet, guint column, RsSpan text, guint style) {
  RsSpan rest = text;
  rs_xlsx_take_text(&rest, RS_XLSX_MAX_CELL_LENGTH);
  if (rest.length)
    put_long_text(sheet, column, text, style);
  else
    put_string(sheet, column, text, style);
}

void rs_sheet_writer_merge(RsSheetWriter *sheet, const RsMerge *merge) {
  if (merge->last_row > RS_XLSX_MAX_ROWS || sheet->workbook->n_merges == MAX_MERGES)
    return;
  sheet->workbook->n_merges++;
  rs_xlsx_append_reference(g_string_append(sheet->merges, "<mergeCell ref=\""),
                           (guint)merge->first_row - 1, merge->first_column);
  rs_xlsx_append_reference(g_string_append_c(sheet->merges, ':'), (guint)merge->last_row - 1,
                           merge->last_column);
  g_string_append(sheet->merges, "\"/>");
}

gboolean rs_workbook_writer_check(const RsWorkbookWriter *workbook, GError **error) {
  if (workbook->failure)
    g_propagate_error(error, g_error_copy(workbook->failure));
  return !workbook->failure;
}

/* "A1:K7", with `dollar` before each part. */
static char *name_range(const RsSheetWriter *sheet, const char *dollar) {
  char column[RS_XLSX_WORD_MAX];
  *rs_xlsx_put_column(column, MAX(sheet->widths->len, 1) - 1) = '\0';
  return g_strdup_printf("%sA%s1:%s%s%s%u", dollar, dollar, dollar, column, dollar,
                         MAX(sheet->n_rows, 1));
}

/* The first that is not hidden. */
static guint find_open_sheet(const RsWorkbookWriter *workbook) {
  for (guint i = 0; i < workbook->sheets->len; i++)
    if (((const RsSheetWriter *)workbook->sheets->pdata[i])->kind != RS_SHEET_HIDDEN)
      return i;
  return 0;
}

static void append_head(GString *xml, const RsSheetWriter *sheet) {
  g_autofree char *range = name_range(sheet, "");
  g_string_append_printf(
      xml,
      RS_XML_DECLARATION
      "<worksheet xmlns=\"" RS_XLSX_NAMESPACE "\"><sheetPr><pageSetUpPr "
      "fitToPage=\"%d\"/></sheetPr><dimension ref=\"%s\"/><sheetViews><sheetView "
      "showGridLines=\"%d\" tabSelected=\"%d\" workbookViewId=\"0\">%s"
      "</sheetView></sheetViews><sheetFormatPr defaultRowHeight=\"15\"/>",
      sheet->kind >= RS_SHEET_TABLE, range, sheet->kind != RS_SHEET_PAGE,
      sheet == sheet->workbook->sheets->pdata[find_open_sheet(sheet->workbook)],
      sheet->kind == RS_SHEET_TABLE
          ? "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>"
            "<selection pane=\"bottomLeft\"/>"
          : "");
  g_string_append(xml, sheet->widths->len ? "<cols>" : "");
  for (guint i = 0; i < sheet->widths->len; i++) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double width = g_array_index(sheet->widths, double, i);
    /* A cell's margins count too. */
    if (width > 0)
      g_string_append_printf(xml, "<col min=\"%u\" max=\"%u\" width=\"%s\" customWidth=\"1\"/>",
                             i + 1, i + 1,
                             g_ascii_formatd(text, sizeof text, "%.2f", width + 0.71));
  }
  g_string_append(xml, sheet->widths->len ? "</cols><sheetData>" : "<sheetData>");
}

static void append_tail(GString *xml, const RsSheetWriter *sheet) {
  g_autofree char *range = name_range(sheet, "");
  g_string_append(xml, sheet->n_rows ? "</row></sheetData>" : "</sheetData>");
  if (sheet->merges->len)
    g_string_append_printf(xml, "<mergeCells>%s</mergeCells>", sheet->merges->str);
  if (sheet->kind == RS_SHEET_TABLE)
    g_string_append_printf(xml,
                           "<autoFilter ref=\"%s\"/><pageSetup fitToHeight=\"0\" "
                           "orientation=\"landscape\"/><ignoredErrors><ignoredError "
                           "sqref=\"A1:XFD1048576\" numberStoredAsText=\"1\"/></ignoredErrors>",
                           range);
  else if (sheet->kind == RS_SHEET_PAGE)
    g_string_append(xml, "<pageSetup fitToHeight=\"0\"/>");
  g_string_append(xml, "</worksheet>");
}

static gboolean add_sheet_part(const RsSheetWriter *sheet, RsZipWriter *zip, const char *name,
                               RsProgress *progress, GError **error) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(sheet->pieces);
  g_autoptr(GString) xml = g_string_new(NULL);
  append_head(xml, sheet);
  if (!rs_zip_writer_begin(zip, name, sheet->bytes + sheet->xml->len, error) ||
      !rs_zip_writer_put(zip, xml, error))
    return FALSE;
  for (guint64 i = 0; i < rs_store_get_count(sheet->pieces); i++) {
    RsSpan packed;
    if (!rs_store_read(reader, i, &packed, error) || !rs_zip_writer_put_packed(zip, packed, error))
      return FALSE;
    rs_progress_advance(progress, 0, 1);
  }
  append_tail(g_string_append_len(xml, sheet->xml->str, (gssize)sheet->xml->len), sheet);
  rs_progress_advance(progress, 0, 1);
  return rs_zip_writer_put(zip, xml, error) && rs_zip_writer_end(zip, error);
}

/* The parts that say what the others are. */
static gboolean add_contents(const RsWorkbookWriter *workbook, RsZipWriter *zip, GError **error) {
  g_autoptr(GString) types = g_string_new(
      RS_XML_DECLARATION
      "<Types xmlns=\"" SCHEMAS "package/2006/content-types\"><Default Extension=\"rels\" "
      "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
      "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
      "<Override PartName=\"/xl/workbook.xml\" ContentType=\"" CONTENT_TYPE "sheet.main+xml\"/>"
      "<Override PartName=\"/xl/styles.xml\" ContentType=\"" CONTENT_TYPE "styles+xml\"/>");
  g_autoptr(GString) links =
      g_string_new(RELATIONSHIPS_START "<Relationship Id=\"rId0\" Type=\"" RELATIONSHIPS
                                       "/styles\" Target=\"styles.xml\"/>");
  g_autoptr(GString) book =
      g_string_new(RS_XML_DECLARATION "<workbook xmlns=\"" RS_XLSX_NAMESPACE
                                      "\" xmlns:r=\"" RELATIONSHIPS "\"><bookViews>");
  guint open_sheet = find_open_sheet(workbook);
  g_string_append_printf(book, "<workbookView activeTab=\"%u\"/></bookViews><sheets>", open_sheet);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < workbook->sheets->len; i++) {
    const RsSheetWriter *sheet = workbook->sheets->pdata[i];
    g_autofree char *name = g_markup_escape_text(sheet->name, -1);
    g_autofree char *range = name_range(sheet, "$");
    g_string_append_printf(types,
                           "<Override PartName=\"/xl/worksheets/sheet%u.xml\" "
                           "ContentType=\"" CONTENT_TYPE "worksheet+xml\"/>",
                           i + 1);
    g_string_append_printf(links,
                           "<Relationship Id=\"rId%u\" Type=\"" RELATIONSHIPS
                           "/worksheet\" Target=\"worksheets/sheet%u.xml\"/>",
                           i + 1, i + 1);
    g_string_append_printf(
        book, "<sheet name=\"%s\" sheetId=\"%u\"%s r:id=\"rId%u\"/>", name, i + 1,
        sheet->kind == RS_SHEET_HIDDEN && i != open_sheet ? " state=\"hidden\"" : "", i + 1);
    if (sheet->kind == RS_SHEET_TABLE)
      g_string_append_printf(names,
                             "<definedName name=\"_xlnm._FilterDatabase\" localSheetId=\"%u\" "
                             "hidden=\"1\">'%s'!%s</definedName><definedName "
                             "name=\"_xlnm.Print_Titles\" localSheetId=\"%u\">'%s'!$1:$1"
                             "</definedName>",
                             i, name, range, i, name);
  }
  g_string_append(book, "</sheets>");
  if (names->len)
    g_string_append_printf(book, "<definedNames>%s</definedNames>", names->str);
  g_autofree char *styles = rs_styles_writer_to_xml(workbook->styles);
  const char *const parts[][2] = {
      {"[Content_Types].xml", g_string_append(types, "</Types>")->str},
      {"_rels/.rels", RELATIONSHIPS_START "<Relationship Id=\"rId1\" Type=\"" RELATIONSHIPS
                                          "/officeDocument\" Target=\"xl/workbook.xml\"/>"
                                          "</Relationships>"},
      {"xl/workbook.xml", g_string_append(book, "</workbook>")->str},
      {"xl/_rels/workbook.xml.rels", g_string_append(links, "</Relationships>")->str},
      {"xl/styles.xml", styles},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (!rs_zip_writer_add_text(zip, parts[i][0], parts[i][1], error))
      return FALSE;
  return TRUE;
}

gboolean rs_workbook_writer_save(RsWorkbookWriter *workbook, RsOutput *output, RsProgress *progress,
                                 GError **error) {
  if (!rs_workbook_writer_check(workbook, error) || !rs_packer_flush(workbook->packer, error))
    return FALSE;
  guint64 n_pieces = 0;
  for (guint i = 0; i < workbook->sheets->len; i++)
    n_pieces += rs_store_get_count(((RsSheetWriter *)workbook->sheets->pdata[i])->pieces) + 1;
  rs_progress_begin(progress, RS_PHASE_WRITE, 0, n_pieces);
  g_autoptr(RsZipWriter) zip = rs_zip_writer_new(output, progress);
  if (!add_contents(workbook, zip, error))
    return FALSE;
  for (guint i = 0; i < workbook->sheets->len; i++) {
    g_autofree char *name = g_strdup_printf("xl/worksheets/sheet%u.xml", i + 1);
    if (!add_sheet_part(workbook->sheets->pdata[i], zip, name, progress, error))
      return FALSE;
  }
  return rs_zip_writer_finish(zip, error);
}
