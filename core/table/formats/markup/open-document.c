/* OpenDocument spreadsheets (.ods), and the same as one file of XML (.fods). */
#include "table/csv-cell.h"
#include "table/formats/file-kind.h"
#include "table/formats/markup/named-formats.h"
#include "table/formats/markup/open-document-styles.h"
#include "table/formats/markup/parsers.h"
#include "table/formats/xlsx/xml.h"
#include "table/values/cell-error.h"
#include "table/values/moment.h"

#define MANIFEST_BYTES (64 * RS_KIB)

typedef enum { VALUE_NONE, VALUE_TEXT, VALUE_NUMBER, VALUE_DATE, VALUE_TIME, VALUE_BOOLEAN } Value;

typedef struct {
  RsBook *book;
  const RsInput *input;
  RsOpenStyles *styles;
  GArray *columns;
  GString *value, *text;
  gboolean is_spreadsheet;
  /* How many elements are open; and how many were with each of these, or 0 outside it. */
  guint depth, body, sheet, row, cell, paragraph, ignored;
  guint64 n_rows, column, n_columns; /* repeats of the row; the cell's place and repeats */
  char *row_style;
  RsNumberFormat format;
  Value type;
  gboolean has_formula, has_paragraph, is_error;
} Parser;

static Parser new_parser(RsBook *book, const RsInput *input) {
  return (Parser){book,
                  input,
                  rs_open_styles_new(),
                  g_array_new(FALSE, FALSE, sizeof(RsNumberFormat)),
                  g_string_new(NULL),
                  g_string_new(NULL)};
}

static void clear_parser(Parser *self) {
  rs_open_styles_free(self->styles);
  g_array_unref(self->columns);
  g_string_free(self->value, TRUE);
  g_string_free(self->text, TRUE);
  g_free(self->row_style);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, clear_parser)

static guint64 find_times(const char **attributes, const char *name) {
  return MAX(rs_xml_find_count(attributes, name, 1), 1);
}

static void read_value(Parser *self, const char **attributes) {
  static const struct {
    const char *name, *attribute;
    Value type;
  } types[] = {{"string", "string-value", VALUE_TEXT},     {"float", "value", VALUE_NUMBER},
               {"date", "date-value", VALUE_DATE},         {"time", "time-value", VALUE_TIME},
               {"currency", "value", VALUE_NUMBER},        {"percentage", "value", VALUE_NUMBER},
               {"boolean", "boolean-value", VALUE_BOOLEAN}};
  const char *type = rs_xml_find(attributes, "value-type"), *value = NULL;
  self->type = VALUE_NONE;
  for (gsize i = 0; type && !self->type && i < G_N_ELEMENTS(types); i++)
    if (g_str_equal(type, types[i].name)) {
      self->type = types[i].type;
      value = rs_xml_find(attributes, types[i].attribute);
    }
  g_string_assign(self->value, value ? value : "");
  /* LibreOffice adds a second type, in a namespace of its own. */
  self->is_error = FALSE;
  for (; *attributes; attributes += 2)
    self->is_error |= g_str_equal(attributes[1], "error") && g_str_equal(*attributes, "value-type");
}

static void start_cell(Parser *self, const char **attributes) {
  const char *style = rs_xml_find(attributes, "style-name");
  self->cell = self->depth;
  self->n_columns = find_times(attributes, "number-columns-repeated");
  self->format = style || self->row_style
                     ? rs_open_styles_get_format(self->styles, style ? style : self->row_style)
                     : rs_column_formats_get(self->columns, self->column);
  self->has_formula = rs_xml_find(attributes, "formula") != NULL;
  self->has_paragraph = FALSE;
  g_string_truncate(self->text, 0);
  read_value(self, attributes);
  rs_book_merge(self->book, rs_book_count_rows(self->book), self->column,
                find_times(attributes, "number-rows-spanned"),
                find_times(attributes, "number-columns-spanned"));
}

/* "PT09H30M00S", in days. */
static gboolean read_days(const char *text, double *days) {
  static const char units[] = "DHMS";
  static const double seconds[] = {RS_DAY, RS_HOUR, 60, 1};
  double sign = *text == '-' ? -1 : 1, sum = 0;
  text += *text == '-';
  if (*text++ != 'P')
    return FALSE;
  for (char *end; *(text += *text == 'T'); text = end + 1) {
    double count = g_ascii_strtod(text, &end);
    const char *unit = *end ? strchr(units, *end) : NULL;
    if (end == text || !unit)
      return FALSE;
    sum += count * seconds[unit - units];
  }
  *days = sign * sum / RS_DAY;
  return TRUE;
}

static void put_time(Parser *self, double days) {
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  RsNumberFormat format = self->format;
  if (format.shown_as == RS_SHOWN_AS_NUMBER)
    format = (RsNumberFormat){days > 1 ? RS_SHOWN_AS_DURATION : RS_SHOWN_AS_TIME};
  rs_book_put_number(self->book, self->column, format, FALSE,
                     g_ascii_dtostr(number, sizeof number, days));
}

static void put_cell(Parser *self) {
  RsBook *book = self->book;
  const char *value = self->value->str;
  RsSpan text = {self->text->str, self->text->len};
  double days = 0;
  if (self->is_error)
    rs_book_put_text(book, self->column, rs_cell_is_error(text) ? text : rs_span_of("#VALUE!"));
  else if (self->has_formula && !*value && !self->has_paragraph && self->type != VALUE_TEXT)
    rs_book_put_text(book, self->column, rs_span_of(RS_UNCALCULATED));
  else if (*value && self->type == VALUE_NUMBER)
    rs_book_put_number(book, self->column, self->format, FALSE, value);
  else if (*value && self->type == VALUE_DATE)
    rs_book_put_date(book, self->column, self->format, value);
  else if (self->type == VALUE_TIME && read_days(value, &days))
    put_time(self, days);
  else if (*value && self->type == VALUE_BOOLEAN)
    rs_book_put_boolean(book, self->column, *value == 't' || *value == '1');
  else
    rs_book_put_text(book, self->column, text.length ? text : rs_span_of(value));
}

/* Only the cell's own paragraphs are its text: comments and drawings have some too. */
static void start_within_cell(Parser *self, const char *name, const char **attributes) {
  if (!self->paragraph) {
    if (!g_str_equal(name, "p") && !g_str_equal(name, "h")) {
      self->ignored = self->depth;
      return;
    }
    rs_book_gather(self->text, rs_span_of(self->has_paragraph ? "\n" : ""));
    self->paragraph = self->depth;
    self->has_paragraph = TRUE;
  } else if (g_str_equal(name, "s")) {
    guint64 count = find_times(attributes, "c");
    if (self->text->len <= RS_MAX_ROW_BYTES)
      rs_string_append_repeated(self->text, ' ', MIN(count, RS_KIB));
  } else if (g_str_equal(name, "tab") || g_str_equal(name, "line-break")) {
    rs_book_gather(self->text, rs_span_of(*name == 't' ? "\t" : "\n"));
  } else if (g_str_equal(name, "annotation") || g_str_equal(name, "ruby-text")) {
    self->ignored = self->depth;
  }
}

static void start_within_sheet(Parser *self, const char *name, const char **attributes) {
  const char *style = rs_xml_find(attributes, "default-cell-style-name");
  if (g_str_equal(name, "table-row")) {
    self->row = self->depth;
    self->column = 0;
    self->n_rows = find_times(attributes, "number-rows-repeated");
    g_free(self->row_style);
    self->row_style = g_strdup(style);
  } else if (g_str_equal(name, "table-column")) {
    rs_column_formats_add(self->columns, rs_open_styles_get_format(self->styles, style),
                          find_times(attributes, "number-columns-repeated"));
  } else if (!g_str_has_prefix(name, "table-")) {
    self->ignored = self->depth;
  }
}

static gboolean start_sheet(Parser *self, const char **attributes, GError **error) {
  self->sheet = self->depth;
  g_array_set_size(self->columns, 0);
  return rs_book_start_sheet(
      self->book, rs_xml_find(attributes, "name"),
      rs_open_styles_hides_sheet(self->styles, rs_xml_find(attributes, "style-name")), error);
}

static gboolean on_start(gpointer data, const char *name, const char **attributes, GError **error) {
  Parser *self = data;
  self->depth++;
  if (self->ignored)
    return TRUE;
  if (self->cell) {
    start_within_cell(self, name, attributes);
  } else if (self->row && g_str_has_suffix(name, "table-cell")) {
    start_cell(self, attributes);
  } else if (self->sheet && !self->row) {
    start_within_sheet(self, name, attributes);
  } else if (self->body && !self->sheet && g_str_equal(name, "table")) {
    return start_sheet(self, attributes, error);
  } else if (self->body) {
    self->ignored = self->depth;
  } else if (g_str_equal(name, "spreadsheet")) {
    self->body = self->depth;
    self->is_spreadsheet = TRUE;
  } else if (!rs_open_styles_start(self->styles, name, attributes)) {
    return rs_workbook_fail_as_damaged(self->input, error);
  }
  return TRUE;
}

static gboolean closes(const Parser *self, guint *level) {
  if (*level != self->depth + 1)
    return FALSE;
  *level = 0;
  return TRUE;
}

static gboolean on_end(gpointer data, const char *name, GError **error) {
  Parser *self = data;
  self->depth--;
  if (!self->body)
    return rs_open_styles_end(self->styles, name) ||
           rs_workbook_fail_as_damaged(self->input, error);
  if (closes(self, &self->cell)) {
    put_cell(self);
    rs_book_repeat_cell(self->book, self->column, self->n_columns);
    self->column += self->n_columns;
  }
  closes(self, &self->ignored);
  closes(self, &self->paragraph);
  closes(self, &self->sheet);
  closes(self, &self->body);
  return !closes(self, &self->row) || rs_book_end_row(self->book, self->n_rows, error);
}

static void on_text(gpointer data, RsSpan text) {
  Parser *self = data;
  if (self->paragraph && !self->ignored)
    rs_book_gather(self->text, text);
  else if (!self->body)
    rs_open_styles_add_text(self->styles, text);
}

static const RsXmlHandlers handlers = {on_start, on_end, on_text};

static gboolean check_is_spreadsheet(const Parser *self, GError **error) {
  return self->is_spreadsheet ||
         rs_file_kind_refuse(rs_input_get_name(self->input), RS_KIND_OTHER_OFFICE, error);
}

gboolean rs_open_document_parse_flat(RsBook *book, const RsOpening *opening, RsTextStream *utf8,
                                     GError **error) {
  g_auto(Parser) self = new_parser(book, opening->input);
  return rs_xml_parse_text(opening->input, utf8, &handlers, &self, opening->progress, error) &&
         check_is_spreadsheet(&self, error);
}

/* The manifest may have a document type, which the XML parser refuses. */
static gboolean check_has_no_password(RsArchive *archive, GError **error) {
  g_autoptr(RsPart) manifest = NULL;
  if (!rs_part_open(archive, "META-INF/manifest.xml", &manifest, error))
    return FALSE;
  g_autofree char *text = g_malloc0(MANIFEST_BYTES + 1);
  return (!manifest || rs_part_read(manifest, text, MANIFEST_BYTES, error) >= 0) &&
         (!strstr(text, ":encryption-data") ||
          rs_file_kind_refuse(rs_input_get_name(rs_archive_get_input(archive)), RS_KIND_LOCKED,
                              error));
}

static gboolean parse(RsBook *book, const RsOpening *opening, GError **error) {
  g_auto(Parser) self = new_parser(book, opening->input);
  g_autoptr(RsArchive) archive = rs_archive_new(opening->input);
  gboolean has_styles = FALSE;
  return check_has_no_password(archive, error) &&
         rs_archive_has_part(archive, "styles.xml", &has_styles, error) &&
         (!has_styles ||
          rs_xml_parse(archive, "styles.xml", &handlers, &self, opening->progress, error)) &&
         rs_xml_parse(archive, RS_PART_OF_OPEN_DOCUMENT, &handlers, &self, opening->progress,
                      error) &&
         check_is_spreadsheet(&self, error);
}

RsTableText *rs_open_document_open(const RsOpening *opening, GError **error) {
  return rs_book_open(opening, parse, error);
}
