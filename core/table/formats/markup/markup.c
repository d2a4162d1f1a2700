/* A file that starts with a tag: which spreadsheet it is, and in which charset. */
#include "table/charset.h"
#include "table/formats/file-kind.h"
#include "table/formats/markup/parsers.h"

/* In lower case, and without what stands before the first tag. Only its ASCII counts. */
static char *simplify(RsSpan start) {
  const char *wide = rs_charset_detect_wide(start);
  g_autoptr(GString) text = g_string_new(NULL);
  if (wide)
    rs_charset_to_utf8(wide, start, text);
  else
    rs_string_append_span(text, start);
  const char *first = text->str + rs_byte_order_mark_length((RsSpan){text->str, text->len});
  first += strspn(first, " \t\r\n");
  return *first == '<' ? g_ascii_strdown(first, -1) : NULL;
}

static gboolean is_markup(RsSpan start) {
  if (!memchr(start.data, '<', MIN(start.length, RS_KIB)))
    return rs_file_kind_of_signature(start) == RS_KIND_MARKUP;
  g_autofree char *text = simplify(start);
  return text && (rs_file_kind_of_signature(rs_span_of(text)) == RS_KIND_MARKUP ||
                  strstr(text, "<table") || strstr(text, "<html") || strstr(text, "xmlns"));
}

static const char *find_declared_charset(const char *text) {
  const char *at = strstr(text, "charset=");
  if (!at && !(at = strstr(text, "encoding=")))
    return NULL;
  at = strchr(at, '=') + 1;
  at += strspn(at, "\"' ");
  g_autofree char *name = g_strndup(at, strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789-_"));
  const char *charset = *name ? rs_charset_look_up(name) : NULL;
  return charset && !g_str_has_prefix(charset, "UTF-") ? charset : NULL;
}

/* Scripts often declare one charset and write another, so accents that are UTF-8 win. */
static const char *choose_charset(const RsOpening *opening, const char *simple, GError **error) {
  RsTableText text = {.input = opening->input,
                      .charset =
                          rs_text_choose_charset(opening->options->encoding, opening->start)};
  if (text.charset)
    return text.charset;
  g_autofree char *piece = g_malloc(RS_START_BYTES + RS_PADDING);
  for (guint64 at = 0; !text.charset && at < rs_input_get_size(text.input); at += RS_START_BYTES) {
    gssize got = rs_input_read(text.input, at, piece, RS_START_BYTES, error);
    if (got < 0 || !rs_progress_check(opening->progress, error) ||
        !rs_table_text_watch_for_accents(&text, (RsSpan){piece, (gsize)got}, at, opening->progress,
                                         error))
      return NULL;
  }
  if (!text.charset || g_str_equal(text.charset, RS_UTF8))
    return RS_UTF8;
  const char *declared = find_declared_charset(simple);
  return declared ? declared : text.charset;
}

/* Leaves `stream` at its first tag. An XML parser allows nothing before that, but scripts do. */
static gboolean skip_to_tag(RsTextStream *stream, const RsOpening *opening, const char *charset,
                            GError **error) {
  g_autoptr(RsTextStream) scout = rs_text_stream_new_transcoded(opening->input, charset);
  g_autofree char *start = g_malloc(RS_START_BYTES);
  gssize got = rs_text_stream_read_fully(scout, start, RS_START_BYTES, opening->progress, error);
  const char *tag = got > 0 ? memchr(start, '<', (gsize)got) : NULL;
  return got >= 0 && (!tag || rs_text_stream_read_fully(stream, start, (gsize)(tag - start),
                                                        opening->progress, error) >= 0);
}

/* The name of the first element, without its prefix. */
static char *find_root(const char *text) {
  const char *at = text;
  while (at && (at = strchr(at, '<')) && !g_ascii_isalpha(at[1]))
    at = g_str_has_prefix(at, "<!--") ? strstr(at, "-->") : at + 1;
  g_autofree char *name = at ? g_strndup(at + 1, strcspn(at + 1, " \t\r\n/>")) : g_strdup("");
  const char *colon = strchr(name, ':');
  return g_strdup(colon ? colon + 1 : name);
}

static gboolean parse(RsBook *book, const RsOpening *opening, GError **error) {
  g_autofree char *simple = simplify(opening->start);
  if (!simple)
    return rs_file_kind_refuse(rs_input_get_name(opening->input), RS_KIND_MARKUP, error);
  const char *charset = choose_charset(opening, simple, error);
  if (!charset)
    return FALSE;
  g_autoptr(RsTextStream) utf8 = rs_text_stream_new_transcoded(opening->input, charset);
  if (!skip_to_tag(utf8, opening, charset, error))
    return FALSE;
  g_autofree char *root = find_root(simple);
  if (g_str_equal(root, "workbook"))
    return rs_excel_xml_parse(book, opening, g_steal_pointer(&utf8), error);
  if (g_str_equal(root, "document") && strstr(simple, "opendocument"))
    return rs_open_document_parse_flat(book, opening, g_steal_pointer(&utf8), error);
  return rs_web_page_parse(book, opening, g_steal_pointer(&utf8), error);
}

static RsTableText *open_markup(const RsOpening *opening, GError **error) {
  return rs_book_open(opening, parse, error);
}

const RsFileFormat rs_markup_format = {is_markup, open_markup};
