#include "table/formats/xlsx/xml.h"

#include "table/charset.h"
#include "table/formats/xlsx/xml-tape.h"

struct RsXml {
  RsXmlTape *tape;
  RsXmlHandlers handlers;
  gpointer data;
  const char *next, *end; /* the events that are still to be played */
  gboolean is_paused, has_ended;
  double fraction;
};

static RsXml *new_xml(RsXmlTape *tape, const RsXmlHandlers *handlers, gpointer data) {
  RsXml *xml = g_new(RsXml, 1);
  *xml = (RsXml){tape, *handlers, data};
  return xml;
}

RsXml *rs_xml_open(RsArchive *archive, const char *path, const RsXmlHandlers *handlers,
                   gpointer data, GError **error) {
  const RsInput *input = rs_archive_get_input(archive);
  RsPart *part = NULL;
  if (!rs_part_open(archive, path, &part, error))
    return NULL;
  if (!part) {
    rs_workbook_fail_as_damaged(input, error);
    return NULL;
  }
  return new_xml(rs_xml_tape_new(input, rs_part_into_stream(part), NULL), handlers, data);
}

void rs_xml_free(RsXml *xml) {
  if (!xml)
    return;
  rs_xml_tape_free(xml->tape);
  g_free(xml);
}

static inline guint8 take_byte(const char **at) {
  return (guint8)(*at)++[0];
}

static inline const char *take_word(const char **at) {
  guint16 length;
  memcpy(&length, *at, sizeof length);
  const char *word = *at + sizeof length;
  *at = word + length + 1;
  return word;
}

static inline gboolean play_start(const RsXml *xml, const char **at, GError **error) {
  const char *attributes[2 * RS_XML_MAX_ATTRIBUTES + 1];
  guint n_words = 2 * take_byte(at);
  const char *name = take_word(at);
  for (guint i = 0; i < n_words; i++)
    attributes[i] = take_word(at);
  attributes[n_words] = NULL;
  return xml->handlers.start(xml->data, name, attributes, error);
}

static inline gboolean play_event(RsXml *xml, const char **at, GError **error) {
  RsXmlEvent event = take_byte(at);
  if (event == RS_XML_START)
    return play_start(xml, at, error);
  if (event == RS_XML_END) {
    const char *name = take_word(at);
    return !xml->handlers.end || xml->handlers.end(xml->data, name, error);
  }
  if (event == RS_XML_TEXT) {
    gsize length = rs_take_varint(at);
    if (xml->handlers.text)
      xml->handlers.text(xml->data, (RsSpan){*at, length});
    *at += length;
  } else {
    memcpy(&xml->fraction, *at, sizeof xml->fraction);
    *at += sizeof xml->fraction;
  }
  return TRUE;
}

gboolean rs_xml_advance(RsXml *xml, RsProgress *progress, GError **error) {
  if (!rs_progress_check(progress, error))
    return FALSE;
  if (xml->next == xml->end) {
    RsSpan events;
    if (!rs_xml_tape_next(xml->tape, &events, error))
      return FALSE;
    xml->has_ended = events.length == 0;
    if (xml->has_ended)
      return TRUE;
    xml->next = events.data;
    xml->end = events.data + events.length;
  }
  const char *at = xml->next;
  for (xml->is_paused = FALSE; at < xml->end && !xml->is_paused;)
    if (!play_event(xml, &at, error))
      return FALSE;
  xml->next = at;
  return TRUE;
}

void rs_xml_pause(RsXml *xml) {
  xml->is_paused = TRUE;
}

gboolean rs_xml_has_ended(const RsXml *xml) {
  return xml->has_ended;
}

double rs_xml_get_fraction(const RsXml *xml) {
  return xml->fraction;
}

static gboolean play_all(RsXml *xml, RsProgress *progress, GError **error) {
  while (!rs_xml_has_ended(xml))
    if (!rs_xml_advance(xml, progress, error))
      return FALSE;
  return TRUE;
}

gboolean rs_xml_parse(RsArchive *archive, const char *path, const RsXmlHandlers *handlers,
                      gpointer data, RsProgress *progress, GError **error) {
  g_autoptr(RsXml) xml = rs_xml_open(archive, path, handlers, data, error);
  return xml && play_all(xml, progress, error);
}

gboolean rs_xml_parse_text(const RsInput *input, RsTextStream *utf8, const RsXmlHandlers *handlers,
                           gpointer data, RsProgress *progress, GError **error) {
  g_autoptr(RsXml) xml = new_xml(rs_xml_tape_new(input, utf8, RS_UTF8), handlers, data);
  return play_all(xml, progress, error);
}

const char *rs_xml_find(const char **attributes, const char *name) {
  for (; *attributes; attributes += 2)
    if (g_str_equal(attributes[0], name))
      return attributes[1];
  return NULL;
}

guint64 rs_xml_find_count(const char **attributes, const char *name, guint64 otherwise) {
  gint64 count = rs_xml_to_index(rs_xml_find(attributes, name));
  return count < 0 ? otherwise : MIN((guint64)count, G_MAXUINT32);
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
