#include "table/workbook/xml.h"

#include "table/workbook/unpacker.h"

#include <expat.h>

/* expat holds a whole tag, every open element and every name that it has met. */
#define MAX_PARSER_BYTES (4 * RS_MIB)

struct RsXml {
  const RsInput *input;
  RsUnpacker *unpacker;
  guint64 size;
  XML_Parser parser;
  gsize parser_bytes;
  RsXmlHandlers handlers;
  gpointer data;
  GError *failure;
};

typedef union {
  struct {
    RsXml *owner;
    gsize size;
  };
  max_align_t alignment;
} Allocation;

/* expat gives its allocator no context. */
static _Thread_local RsXml *running;

static void *reallocate(void *memory, size_t size) {
  Allocation *old = memory ? (Allocation *)memory - 1 : NULL;
  RsXml *owner = old ? old->owner : running;
  gsize others = owner->parser_bytes - (old ? old->size : 0);
  if (size > MAX_PARSER_BYTES - others)
    return NULL;
  Allocation *allocation = g_realloc(old, sizeof *allocation + size);
  allocation->owner = owner;
  allocation->size = size;
  owner->parser_bytes = others + size;
  return allocation + 1;
}

static void *allocate(size_t size) {
  return reallocate(NULL, size);
}

static void release(void *memory) {
  if (!memory)
    return;
  Allocation *allocation = (Allocation *)memory - 1;
  allocation->owner->parser_bytes -= allocation->size;
  g_free(allocation);
}

static const char *without_prefix(const char *name) {
  for (const char *at = name; *at; at++)
    if (*at == ':')
      return at + 1;
  return name;
}

static void on_start(void *data, const char *name, const char **attributes) {
  RsXml *xml = data;
  if (!xml->failure &&
      !xml->handlers.start(xml->data, without_prefix(name), attributes, &xml->failure))
    XML_StopParser(xml->parser, XML_FALSE);
}

static void on_end(void *data, const char *name) {
  RsXml *xml = data;
  if (!xml->failure && !xml->handlers.end(xml->data, without_prefix(name), &xml->failure))
    XML_StopParser(xml->parser, XML_FALSE);
}

static void on_text(void *data, const char *text, int length) {
  RsXml *xml = data;
  xml->handlers.text(xml->data, (RsSpan){text, (gsize)length});
}

static void on_doctype(void *data, const char *name, const char *system_id, const char *public_id,
                       int has_subset) {
  XML_StopParser(((RsXml *)data)->parser, XML_FALSE);
}

RsXml *rs_xml_open(const RsInput *input, const char *path, const RsXmlHandlers *handlers,
                   gpointer data, GError **error) {
  static const XML_Memory_Handling_Suite capped = {allocate, reallocate, release};
  RsPart *part = NULL;
  if (!rs_part_open(input, path, &part, error))
    return NULL;
  if (!part) {
    rs_workbook_fail_as_damaged(input, error);
    return NULL;
  }
  RsXml *xml = g_new(RsXml, 1);
  *xml = (RsXml){input, rs_unpacker_new(part), rs_part_get_size(part), .handlers = *handlers,
                 .data = data};
  RsXml *outer = running;
  running = xml;
  xml->parser = XML_ParserCreate_MM(NULL, &capped, NULL);
  running = outer;
  XML_SetUserData(xml->parser, xml);
  XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
  XML_SetElementHandler(xml->parser, on_start, handlers->end ? on_end : NULL);
  XML_SetCharacterDataHandler(xml->parser, handlers->text ? on_text : NULL);
  return xml;
}

void rs_xml_free(RsXml *xml) {
  if (!xml)
    return;
  XML_ParserFree(xml->parser);
  rs_unpacker_free(xml->unpacker);
  g_clear_error(&xml->failure);
  g_free(xml);
}

static enum XML_Parsing get_state(const RsXml *xml) {
  XML_ParsingStatus status;
  XML_GetParsingStatus(xml->parser, &status);
  return status.parsing;
}

gboolean rs_xml_advance(RsXml *xml, RsProgress *progress, GError **error) {
  gboolean is_paused = get_state(xml) == XML_SUSPENDED;
  RsSpan piece = {0};
  if (!rs_progress_check(progress, error) ||
      (!is_paused && !rs_unpacker_next(xml->unpacker, &piece, error)))
    return FALSE;

  RsXml *outer = running; /* a handler of one part may advance another */
  running = xml;
  enum XML_Status status =
      is_paused ? XML_ResumeParser(xml->parser)
                : XML_Parse(xml->parser, piece.data, (int)piece.length, piece.length == 0);
  running = outer;
  if (!xml->failure)
    return status != XML_STATUS_ERROR || rs_workbook_fail_as_damaged(xml->input, error);
  g_propagate_error(error, g_error_copy(xml->failure));
  return FALSE;
}

void rs_xml_pause(RsXml *xml) {
  if (get_state(xml) == XML_PARSING)
    XML_StopParser(xml->parser, XML_TRUE);
}

gboolean rs_xml_has_ended(const RsXml *xml) {
  return get_state(xml) == XML_FINISHED;
}

double rs_xml_get_fraction(const RsXml *xml) {
  return (double)MAX(XML_GetCurrentByteIndex(xml->parser), 0) / (double)MAX(xml->size, 1);
}

gboolean rs_xml_parse(const RsInput *input, const char *path, const RsXmlHandlers *handlers,
                      gpointer data, RsProgress *progress, GError **error) {
  g_autoptr(RsXml) xml = rs_xml_open(input, path, handlers, data, error);
  while (xml && !rs_xml_has_ended(xml))
    if (!rs_xml_advance(xml, progress, error))
      return FALSE;
  return xml != NULL;
}

const char *rs_xml_find(const char **attributes, const char *name) {
  for (; *attributes; attributes += 2)
    if (g_str_equal(without_prefix(attributes[0]), name))
      return attributes[1];
  return NULL;
}

gint64 rs_xml_to_index(const char *text) {
  if (!text || !*text)
    return -1;
  gint64 index = 0;
  for (const char *at = text; *at; at++) {
    if (!g_ascii_isdigit(*at) || at - text == 18)
      return -1;
    index = index * 10 + (*at - '0');
  }
  return index;
}
