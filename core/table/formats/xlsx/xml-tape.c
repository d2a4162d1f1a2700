#include "table/formats/xlsx/xml-tape.h"

#include "table/charset.h"
#include "table/formats/file-kind.h"
#include "table/formats/xlsx/relay.h"
#include "table/formats/xlsx/xml-plain.h"

#include <expat.h>

#define PIECE (32 * RS_KIB)
/* expat holds a whole tag, every open element and every name that it has met. */
#define MAX_PARSER_BYTES (2 * RS_MIB)
#define MAX_TAG_BYTES (2 + (1 + 2 * RS_XML_MAX_ATTRIBUTES) * (RS_XML_MAX_WORD + 3))

struct RsXmlTape {
  const RsInput *input;
  RsTextStream *text;
  RsRelay *unpacking, *parsing;

  /* The rest belongs to whichever thread parses. */
  XML_Parser parser;
  gsize parser_bytes;
  RsBuffer *events;
  gsize length;
  gboolean is_utf8;
  guint depth;
  guint32 n_fed, tag_end; /* in the bytes that expat has had; they wrap around as its own do */
};

typedef union {
  gsize size;
  max_align_t alignment;
} Allocation;

/* expat gives its allocator no context. */
static _Thread_local RsXmlTape *running;

static void *reallocate(void *memory, size_t size) {
  Allocation *old = memory ? (Allocation *)memory - 1 : NULL;
  gsize others = running->parser_bytes - (old ? old->size : 0);
  if (size > MAX_PARSER_BYTES - others)
    return NULL;
  Allocation *allocation = g_realloc(old, sizeof *allocation + size);
  allocation->size = size;
  running->parser_bytes = others + size;
  return allocation + 1;
}

static void *allocate(size_t size) {
  return reallocate(NULL, size);
}

static void release(void *memory) {
  if (!memory)
    return;
  Allocation *allocation = (Allocation *)memory - 1;
  running->parser_bytes -= allocation->size;
  g_free(allocation);
}

static inline char *begin_event(RsXmlTape *tape, RsXmlEvent event, gsize room) {
  char *to = (char *)rs_buffer_ensure(tape->events, tape->length + 1 + room) + tape->length;
  *to = (char)event;
  return to + 1;
}

static inline void end_event(RsXmlTape *tape, const char *end) {
  tape->length = (gsize)(end - tape->events->data);
}

/* Words are a few letters long, too short for strlen() and memcpy() to pay. */
static inline char *put_word(char *to, const char *word, gboolean is_name) {
  guint16 length = 0;
  char *text = to + sizeof length;
  for (; *word && length < RS_XML_MAX_WORD; word++) {
    text[length++] = *word;
    if (is_name && G_UNLIKELY(*word == ':'))
      length = 0;
  }
  text[length] = '\0';
  memcpy(to, &length, sizeof length);
  return text + length + 1;
}

static void note_tag(RsXmlTape *tape, int step) {
  tape->depth += (guint)step;
  /* Their successors have 64 bits, which are not needed, and Expat 2.5 lacks them. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  tape->tag_end = (guint32)XML_GetCurrentByteIndex(tape->parser) +
                  (guint32)XML_GetCurrentByteCount(tape->parser);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

static void on_start(void *tape, const char *name, const char **attributes) {
  note_tag(tape, 1);
  char *count = begin_event(tape, RS_XML_START, MAX_TAG_BYTES);
  char *to = put_word(count + 1, name, TRUE);
  char n_attributes = 0;
  for (; *attributes && n_attributes < RS_XML_MAX_ATTRIBUTES; attributes += 2) {
    /* Without its prefix, xmlns:r would pass for the attribute r. */
    if (attributes[0][0] == 'x' && g_str_has_prefix(attributes[0], "xmlns"))
      continue;
    to = put_word(put_word(to, attributes[0], TRUE), attributes[1], FALSE);
    n_attributes++;
  }
  *count = n_attributes;
  end_event(tape, to);
}

static void on_end(void *tape, const char *name) {
  note_tag(tape, -1);
  end_event(tape, put_word(begin_event(tape, RS_XML_END, MAX_TAG_BYTES), name, TRUE));
}

static void on_text(void *tape, const char *text, int length) {
  char *to = begin_event(tape, RS_XML_TEXT, RS_VARINT_MAX + (gsize)length);
  end_event(tape, rs_put_span(rs_put_varint(to, (guint64)length), (RsSpan){text, (gsize)length}));
}

static void on_doctype(void *tape, const char *name, const char *system_id, const char *public_id,
                       int has_subset) {
  XML_StopParser(((RsXmlTape *)tape)->parser, XML_FALSE);
}

static void on_declaration(void *tape, const char *version, const char *charset, int standalone) {
  ((RsXmlTape *)tape)->is_utf8 &= !charset || g_ascii_strcasecmp(charset, "UTF-8") == 0;
}

/* A piece starts with the fraction of the text up to its end, and a NUL follows it. */
static gssize unpack_piece(gpointer data, RsBuffer *buffer, GError **error) {
  RsTextStream *text = data;
  char *to = rs_buffer_ensure(buffer, sizeof text->fraction + PIECE + 1);
  gssize got = text->read(text, to + sizeof text->fraction, PIECE, NULL, error);
  memcpy(to, &text->fraction, sizeof text->fraction);
  to[sizeof text->fraction + (gsize)MAX(got, 0)] = '\0';
  return got > 0 ? got + (gssize)sizeof text->fraction : got;
}

/* Whole elements can be kept from expat just after a tag. */
static const char *take_plain(RsXmlTape *tape, const char *at, const char *end) {
  if (!tape->is_utf8 || !tape->depth || tape->tag_end != tape->n_fed)
    return at;
  const gsize room = RS_XML_PLAIN_BOUND((gsize)(end - at));
  char *to = (char *)rs_buffer_ensure(tape->events, tape->length + room) + tape->length;
  at = rs_xml_take_plain(at, &to);
  end_event(tape, to);
  return at;
}

/* expat has a tag at a time, or ever more while nothing is plain. */
static gboolean parse(RsXmlTape *tape, RsSpan xml) {
  if (!xml.length)
    return XML_Parse(tape->parser, "", 0, TRUE) == XML_STATUS_OK;
  const char *end = xml.data + xml.length;
  gsize stride = 0;
  /* UTF-16 need not declare itself. */
  tape->is_utf8 &= tape->n_fed || !memchr(xml.data, '\0', xml.length);
  for (const char *at = xml.data; at < end;) {
    const char *rest = take_plain(tape, at, end);
    stride = rest > at ? 0 : MIN(2 * stride + 1, (gsize)(end - rest));
    const char *tag_end = memchr(rest + stride, '>', (gsize)(end - rest) - stride);
    at = tag_end ? tag_end + 1 : end;
    tape->n_fed += (guint32)(at - rest);
    if (XML_Parse(tape->parser, rest, (int)(at - rest), FALSE) != XML_STATUS_OK)
      return FALSE;
  }
  return TRUE;
}

static gssize parse_piece(gpointer data, RsBuffer *events, GError **error) {
  RsXmlTape *tape = data;
  XML_ParsingStatus status;
  XML_GetParsingStatus(tape->parser, &status);
  if (status.parsing == XML_FINISHED)
    return 0;
  RsSpan piece;
  if (!rs_relay_next(tape->unpacking, &piece, error))
    return -1;

  running = tape;
  tape->events = events;
  tape->length = 0;
  static const double all = 1;
  RsSpan place = {piece.length ? piece.data : (const char *)&all, sizeof all};
  if (piece.length)
    piece = (RsSpan){piece.data + place.length, piece.length - place.length};
  end_event(tape, rs_put_span(begin_event(tape, RS_XML_PLACE, place.length), place));

  if (!parse(tape, piece)) {
    if (piece.length)
      rs_workbook_fail_as_damaged(tape->input, error);
    else
      rs_file_fail_as_cut_off(tape->input, error);
    return -1;
  }
  return (gssize)tape->length;
}

RsXmlTape *rs_xml_tape_new(const RsInput *input, RsTextStream *text, const char *charset) {
  static const XML_Memory_Handling_Suite capped = {allocate, reallocate, release};
  RsXmlTape *tape = g_new(RsXmlTape, 1);
  *tape =
      (RsXmlTape){input, text, rs_relay_new(unpack_piece, text), rs_relay_new(parse_piece, tape)};
  tape->is_utf8 = !charset || g_str_equal(charset, RS_UTF8);
  running = tape;
  tape->parser = XML_ParserCreate_MM(charset, &capped, NULL);
  XML_SetUserData(tape->parser, tape);
  if (!charset)
    XML_SetXmlDeclHandler(tape->parser, on_declaration);
  XML_SetStartDoctypeDeclHandler(tape->parser, on_doctype);
  XML_SetElementHandler(tape->parser, on_start, on_end);
  XML_SetCharacterDataHandler(tape->parser, on_text);
  return tape;
}

void rs_xml_tape_free(RsXmlTape *tape) {
  rs_relay_free(tape->parsing);
  rs_relay_free(tape->unpacking);
  running = tape;
  XML_ParserFree(tape->parser);
  rs_text_stream_free(tape->text);
  g_free(tape);
}

gboolean rs_xml_tape_next(RsXmlTape *tape, RsSpan *events, GError **error) {
  return rs_relay_next(tape->parsing, events, error);
}
