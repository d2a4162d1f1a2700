/* A web page as one sheet, laid out as Excel does: its tables one below the other, and a row for
 * each line of text between them. libxml2 only hands over tags and text, and is given nothing with
 * which to load what a page refers to. */
#include "base/error.h"
#include "base/lock.h"
#include "table/formats/file-kind.h"
#include "table/formats/markup/parsers.h"
#include "table/formats/xlsx/xml.h"

#include <libxml/HTMLparser.h>

/* The parser closes at the end whatever is open. This tag, put after the file's last byte, shows
 * what was. */
#define LAST_TAG "roomsort-end"

/* The parser holds a whole tag or comment, the open tags, and every name that it has met. It goes
 * through the attributes for each new one, and through the open tags for each stray closing one. */
#define MAX_SILENT_BYTES (8 * RS_MIB)
#define MAX_OPEN_TAGS (1 << 20)
#define MAX_NAMES (1 << 14)
#define MAX_ATTRIBUTES 512
#define MAX_SEARCHED_TAGS (1 << 26)

#define MAX_COLUMN_SPAN 1000
#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
  RsBook *book;
  const RsOpening *opening;
  RsTextStream *utf8;
  htmlParserCtxtPtr context;
  RsSpan ending; /* what is left to give of the last tag */
  gsize silent_bytes;
  guint64 n_searched;
  GError *failure;

  guint n_tables, n_inner_tables; /* that are open; and of those, the ones within a cell's text */
  gboolean has_table, is_whole, in_row, in_cell, is_unseen;
  GString *text;
  char gap; /* the space or line break that goes before more text */
  guint64 column, n_columns;
  guint64 *taken_until; /* for each column, the first row that no cell from above covers */
} Parser;

static gboolean is_among(const xmlChar *name, const char *const *names) {
  return g_strv_contains(names, (const char *)name);
}

static gboolean is_named(const xmlChar *name, const char *other) {
  return g_str_equal((const char *)name, other);
}

static void flush_text(Parser *self) {
  rs_book_put_text(self->book, self->column, (RsSpan){self->text->str, self->text->len});
  g_string_truncate(self->text, 0);
}

static void end_cell(Parser *self) {
  if (!self->in_cell)
    return;
  flush_text(self);
  self->column += self->n_columns;
  self->in_cell = FALSE;
}

/* Outside a row, it ends a line of text. */
static void end_row(Parser *self) {
  end_cell(self);
  if (!self->in_row)
    flush_text(self);
  if (!self->failure && (self->in_row || !rs_book_row_is_empty(self->book)))
    rs_book_end_row(self->book, 1, &self->failure);
  self->in_row = FALSE;
  self->column = 0;
}

static guint64 find_span(const xmlChar **attributes, const char *name, guint64 most) {
  for (; attributes && *attributes; attributes += 2)
    if (is_named(*attributes, name))
      return (guint64)CLAMP(rs_xml_to_index((const char *)attributes[1]), 1, (gint64)most);
  return 1;
}

static void start_cell(Parser *self, const xmlChar **attributes) {
  if (self->in_row)
    end_cell(self);
  else
    end_row(self);
  guint64 row = rs_book_count_rows(self->book);
  while (self->column < MAX_COLUMN_SPAN && self->taken_until[self->column] > row)
    self->column++;
  guint64 n_rows = find_span(attributes, "rowspan", G_MAXUINT16);
  self->n_columns = find_span(attributes, "colspan", MAX_COLUMN_SPAN);
  for (guint64 i = self->column; i < MIN(self->column + self->n_columns, MAX_COLUMN_SPAN); i++)
    self->taken_until[i] = row + n_rows;
  rs_book_merge(self->book, row, self->column, n_rows, self->n_columns);
  self->in_row = self->in_cell = TRUE;
}

/* No cell reaches beyond its table, or its table's head. */
static void end_group(Parser *self) {
  end_row(self);
  memset(self->taken_until, 0, MAX_COLUMN_SPAN * sizeof *self->taken_until);
}

/* A table in a row that has cells already is part of a cell. Any other lays the page out. */
static void start_table(Parser *self) {
  self->n_tables++;
  self->has_table = TRUE;
  if (self->n_inner_tables || (self->in_cell && !rs_book_row_is_empty(self->book))) {
    self->n_inner_tables++;
    return;
  }
  self->in_row = self->in_cell = FALSE;
  self->column = rs_book_row_is_empty(self->book) ? 0 : self->column;
  end_group(self);
}

static void break_line(Parser *self, const xmlChar *name) {
  static const char *const blocks[] = {"br", "p",  "div", "li", "h1",    "h2", "h3",      "h4",
                                       "h5", "h6", "hr",  "tr", "table", "dt", "caption", NULL};
  if (!is_among(name, blocks))
    return;
  if (self->in_row)
    self->gap = '\n';
  else
    end_row(self);
}

static gboolean is_cell(const xmlChar *name) {
  return is_named(name, "td") || is_named(name, "th");
}

static gboolean is_unseen(const xmlChar *name) {
  static const char *const names[] = {"script", "style", "title", "xml", "select", NULL};
  return is_among(name, names);
}

static void on_start(void *data, const xmlChar *name, const xmlChar **attributes) {
  Parser *self = data;
  self->silent_bytes = 0;
  /* A tag that hides its text may never be closed. */
  self->is_unseen = is_unseen(name) || (self->is_unseen && !is_cell(name) && *name != 't');
  if (is_named(name, LAST_TAG)) {
    self->is_whole = !self->n_tables;
  } else if (is_named(name, "table")) {
    start_table(self);
  } else if (is_cell(name) && self->n_inner_tables) {
    self->gap = self->gap ? self->gap : ' ';
  } else if (is_cell(name)) {
    start_cell(self, attributes);
  } else if (is_named(name, "tr") && !self->n_inner_tables) {
    end_row(self);
    self->in_row = TRUE;
  } else {
    break_line(self, name);
  }
}

static void on_end(void *data, const xmlChar *name) {
  Parser *self = data;
  gboolean is_table = is_named(name, "table");
  self->n_tables -= is_table;
  self->is_unseen &= !is_unseen(name);
  if (self->n_inner_tables) {
    self->n_inner_tables -= is_table;
    break_line(self, name);
  } else if (is_cell(name)) {
    end_cell(self);
  } else if (is_table || is_named(name, "thead") || is_named(name, "tbody")) {
    end_group(self);
  } else if (is_named(name, "tr")) {
    end_row(self);
  } else {
    break_line(self, name);
  }
}

/* Blanks run together, and none is left at either end. */
static void on_text(void *data, const xmlChar *text, int length) {
  Parser *self = data;
  self->silent_bytes = 0;
  if (self->is_unseen || (self->in_row && !self->in_cell) || self->text->len > RS_MAX_ROW_BYTES)
    return;
  for (const char *at = (const char *)text, *end = at + length; at < end; at++) {
    gboolean is_hard = end - at >= 2 && memcmp(at, NO_BREAK_SPACE, 2) == 0;
    if (is_hard || g_ascii_isspace(*at) || !*at) {
      self->gap = self->gap ? self->gap : ' ';
      at += is_hard;
      continue;
    }
    if (self->gap && self->text->len)
      g_string_append_c(self->text, self->gap);
    self->gap = '\0';
    g_string_append_c(self->text, *at);
  }
}

static void on_comment(void *data, const xmlChar *text) {
  ((Parser *)data)->silent_bytes = 0;
}

static void on_fault(void *data, xmlErrorPtr fault) {
  Parser *self = data;
  if (fault->code == XML_ERR_TAG_NAME_MISMATCH)
    self->n_searched += (guint64)self->context->nameNr;
}

static gboolean is_within_limits(const Parser *self) {
  const htmlParserCtxt *context = self->context;
  return self->silent_bytes <= MAX_SILENT_BYTES && context->nameNr <= MAX_OPEN_TAGS &&
         xmlDictSize(context->dict) <= MAX_NAMES && context->maxatts <= 4 * MAX_ATTRIBUTES &&
         self->n_searched <= MAX_SEARCHED_TAGS;
}

/* After a failure the page ends. */
static int give_text(void *data, char *to, int length) {
  Parser *self = data;
  if (!self->failure && !is_within_limits(self))
    rs_workbook_fail_as_damaged(self->opening->input, &self->failure);
  if (self->failure || !rs_progress_check(self->opening->progress, &self->failure))
    return 0;
  gssize got = rs_text_stream_read_fully(self->utf8, to, (gsize)length, self->opening->progress,
                                         &self->failure);
  if (got < 0)
    return 0;
  /* The parser takes a NUL for the end. */
  for (char *nul = to; (nul = memchr(nul, '\0', (gsize)(to + got - nul)));)
    *nul = ' ';
  gsize more = MIN(self->ending.length, (gsize)(length - got));
  memcpy(to + got, self->ending.data, more);
  self->ending = (RsSpan){self->ending.data + more, self->ending.length - more};
  self->silent_bytes += (gsize)got;
  return (int)((gsize)got + more);
}

static void run_parser(Parser *self) {
  static RsOnce once;
  rs_once(&once, xmlInitParser);
  self->context = htmlNewParserCtxt();
  *self->context->sax = (xmlSAXHandler){.startElement = on_start,
                                        .endElement = on_end,
                                        .characters = on_text,
                                        .ignorableWhitespace = on_text,
                                        .cdataBlock = on_text,
                                        .comment = on_comment,
                                        .serror = on_fault,
                                        .initialized = XML_SAX2_MAGIC};
  self->context->userData = self;
  htmlCtxtReadIO(self->context, give_text, NULL, self, NULL, "UTF-8",
                 HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
  htmlFreeParserCtxt(self->context);
}

gboolean rs_web_page_parse(RsBook *book, const RsOpening *opening, RsTextStream *utf8,
                           GError **error) {
  g_autoptr(RsTextStream) owned = utf8;
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree guint64 *taken_until = g_new0(guint64, MAX_COLUMN_SPAN);
  Parser self = {book,         opening,
                 owned,        .ending = rs_span_of("<" LAST_TAG ">"),
                 .text = text, .taken_until = taken_until};
  if (!rs_book_start_sheet(book, NULL, FALSE, error))
    return FALSE;
  run_parser(&self);
  end_row(&self);
  if (!rs_error_pass_on(&self.failure, error))
    return FALSE;
  if (!self.has_table)
    return rs_file_kind_refuse(rs_input_get_name(opening->input), RS_KIND_MARKUP, error);
  return self.is_whole || rs_file_fail_as_cut_off(opening->input, error);
}
