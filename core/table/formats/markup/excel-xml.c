/* Excel 2003's XML spreadsheets, which booking systems hand out under the name .xls. */
#include "table/formats/markup/named-formats.h"
#include "table/formats/markup/parsers.h"
#include "table/formats/xlsx/xml.h"
#include "table/values/cell-error.h"

typedef enum { DATA_NONE, DATA_TEXT, DATA_NUMBER, DATA_DATE, DATA_BOOLEAN } DataType;

typedef struct {
  RsBook *book;
  const RsInput *input;
  GHashTable *formats;
  GArray *columns;
  char *style; /* that is being defined */
  GString *text;
  gboolean from_1904, in_sheet, in_row, in_cell, in_comment, is_gathering, has_formula;
  gboolean row_has_format;
  RsNumberFormat row_format, format;
  guint64 n_rows, column, n_columns; /* that the row stands for; the cell's place and span */
  DataType type;
} Parser;

static void clear_parser(Parser *self) {
  g_hash_table_unref(self->formats);
  g_array_unref(self->columns);
  g_free(self->style);
  g_string_free(self->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, clear_parser)

static RsNumberFormat parse_format(const char *code) {
  static const char *const named[][2] = {
      {"General Date", "y h"}, {"Long Date", "y"},   {"Medium Date", "y"},  {"Short Date", "y"},
      {"Long Time", "h"},      {"Medium Time", "h"}, {"Short Time", "h"},   {"Fixed", "0.00"},
      {"Standard", "0.00"},    {"Currency", ""},     {"Euro Currency", ""}, {"Percent", ""},
      {"Scientific", ""},      {"Yes/No", ""},       {"True/False", ""},    {"On/Off", ""}};
  for (gsize i = 0; i < G_N_ELEMENTS(named); i++)
    if (g_str_equal(code, named[i][0]))
      return rs_number_format_parse(named[i][1]);
  return rs_number_format_parse(code);
}

static gboolean define_style(Parser *self, const char *name, const char **attributes) {
  if (g_str_equal(name, "Style")) {
    g_free(self->style);
    self->style = g_strdup(rs_xml_find(attributes, "ID"));
    return rs_named_formats_add(
        self->formats, self->style,
        rs_named_formats_get(self->formats, rs_xml_find(attributes, "Parent")));
  }
  const char *code = g_str_equal(name, "NumberFormat") ? rs_xml_find(attributes, "Format") : NULL;
  return !code || rs_named_formats_add(self->formats, self->style, parse_format(code));
}

/* How many places an element takes: its own, and those that `attribute` adds. */
static guint64 count_span(const char **attributes, const char *attribute) {
  return 1 + rs_xml_find_count(attributes, attribute, 0);
}

/* How many places an element leaves out after the first `n_before`; -1 if it goes back. */
static gint64 count_skipped(const char **attributes, guint64 n_before) {
  return (gint64)(rs_xml_find_count(attributes, "Index", n_before + 1) - 1 - n_before);
}

static RsNumberFormat find_format(const Parser *self, const char **attributes) {
  return rs_named_formats_get(self->formats, rs_xml_find(attributes, "StyleID"));
}

static void add_columns(Parser *self, const char **attributes) {
  gint64 n_skipped = count_skipped(attributes, self->columns->len);
  rs_column_formats_add(self->columns, (RsNumberFormat){0}, (guint64)MAX(n_skipped, 0));
  rs_column_formats_add(self->columns, find_format(self, attributes),
                        count_span(attributes, "Span"));
}

static gboolean start_row(Parser *self, const char **attributes, GError **error) {
  gint64 n_skipped = count_skipped(attributes, rs_book_count_rows(self->book));
  if (n_skipped < 0 || self->in_row)
    return rs_workbook_fail_as_damaged(self->input, error);
  self->in_row = TRUE;
  self->column = 0;
  self->n_rows = count_span(attributes, "Span");
  self->row_has_format = rs_xml_find(attributes, "StyleID") != NULL;
  self->row_format = find_format(self, attributes);
  return rs_book_end_row(self->book, (guint64)n_skipped, error);
}

static gboolean start_cell(Parser *self, const char **attributes, GError **error) {
  gint64 n_skipped = count_skipped(attributes, self->column);
  if (n_skipped < 0 || self->in_cell)
    return rs_workbook_fail_as_damaged(self->input, error);
  self->in_cell = TRUE;
  self->column += (guint64)n_skipped;
  self->n_columns = count_span(attributes, "MergeAcross");
  rs_book_merge(self->book, rs_book_count_rows(self->book), self->column,
                count_span(attributes, "MergeDown"), self->n_columns);
  self->format = rs_xml_find(attributes, "StyleID") ? find_format(self, attributes)
                 : self->row_has_format             ? self->row_format
                                        : rs_column_formats_get(self->columns, self->column);
  self->has_formula = rs_xml_find(attributes, "Formula") != NULL;
  self->type = DATA_NONE;
  return TRUE;
}

static void start_gathering(Parser *self) {
  self->is_gathering = TRUE;
  g_string_truncate(self->text, 0);
}

static void start_data(Parser *self, const char *type) {
  self->type = g_strcmp0(type, "Number") == 0     ? DATA_NUMBER
               : g_strcmp0(type, "DateTime") == 0 ? DATA_DATE
               : g_strcmp0(type, "Boolean") == 0  ? DATA_BOOLEAN
                                                  : DATA_TEXT;
  start_gathering(self);
}

static void end_cell(Parser *self) {
  RsBook *book = self->book;
  if (self->type == DATA_NONE || !self->text->len) {
    if (self->has_formula && self->type != DATA_TEXT)
      rs_book_put_text(book, self->column, rs_span_of(RS_UNCALCULATED));
  } else if (self->type == DATA_TEXT) {
    rs_book_put_text(book, self->column, (RsSpan){self->text->str, self->text->len});
  } else if (self->type == DATA_NUMBER) {
    rs_book_put_number(book, self->column, self->format, self->from_1904,
                       g_strstrip(self->text->str));
  } else if (self->type == DATA_DATE) {
    rs_book_put_date(book, self->column, self->format, g_strstrip(self->text->str));
  } else {
    rs_book_put_boolean(book, self->column, *g_strstrip(self->text->str) == '1');
  }
  self->column += self->n_columns;
  self->in_cell = FALSE;
}

static gboolean on_start(gpointer data, const char *name, const char **attributes, GError **error) {
  Parser *self = data;
  if (g_str_equal(name, "Worksheet")) {
    self->in_sheet = TRUE;
    g_array_set_size(self->columns, 0);
    return self->in_row
               ? rs_workbook_fail_as_damaged(self->input, error)
               : rs_book_start_sheet(self->book, rs_xml_find(attributes, "Name"), FALSE, error);
  }
  if (!self->in_sheet) {
    self->from_1904 |= g_str_equal(name, "Date1904");
    return define_style(self, name, attributes) || rs_workbook_fail_as_damaged(self->input, error);
  }
  if (g_str_equal(name, "Row"))
    return start_row(self, attributes, error);
  if (self->in_row && g_str_equal(name, "Cell"))
    return start_cell(self, attributes, error);
  self->in_comment |= g_str_equal(name, "Comment");
  if (self->in_cell && !self->in_comment && g_str_equal(name, "Data"))
    start_data(self, rs_xml_find(attributes, "Type"));
  else if (!self->in_row && g_str_equal(name, "Column"))
    add_columns(self, attributes);
  else if (!self->in_row && g_str_equal(name, "Visible"))
    start_gathering(self);
  return TRUE;
}

static gboolean on_end(gpointer data, const char *name, GError **error) {
  Parser *self = data;
  if (self->in_row && g_str_equal(name, "Row")) {
    self->in_row = FALSE;
    return rs_book_end_row(self->book, self->n_rows, error);
  }
  if (self->in_cell && g_str_equal(name, "Cell"))
    end_cell(self);
  else if (self->in_sheet && g_str_equal(name, "Visible") && strstr(self->text->str, "Hidden"))
    rs_book_hide_sheet(self->book);
  self->in_comment &= !g_str_equal(name, "Comment");
  self->is_gathering &= !g_str_equal(name, "Data") && !g_str_equal(name, "Visible");
  return TRUE;
}

static void on_text(gpointer data, RsSpan text) {
  Parser *self = data;
  if (self->is_gathering)
    rs_book_gather(self->text, text);
}

gboolean rs_excel_xml_parse(RsBook *book, const RsOpening *opening, RsTextStream *utf8,
                            GError **error) {
  static const RsXmlHandlers handlers = {on_start, on_end, on_text};
  g_auto(Parser) self = {book, opening->input, rs_named_formats_new(),
                         g_array_new(FALSE, FALSE, sizeof(RsNumberFormat)),
                         .text = g_string_new(NULL)};
  return rs_xml_parse_text(opening->input, utf8, &handlers, &self, opening->progress, error);
}
