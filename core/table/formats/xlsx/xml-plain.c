#include "table/formats/xlsx/xml-plain.h"

#include "table/formats/xlsx/xml-tape.h"

#define MAX_DEPTH 8

enum { STARTS_NAME = 1, IN_NAME = 2, IN_VALUE = 4, IN_TEXT = 8 };

#define IS_LETTER(byte) ((((byte) | 0x20) >= 'a' && ((byte) | 0x20) <= 'z') || (byte) == '_')
#define IS_IN_NAME(byte)                                                                           \
  (IS_LETTER(byte) || ((byte) >= '0' && (byte) <= '9') || (byte) == '-' || (byte) == '.')
#define IS_LITERAL(byte) ((byte) >= ' ' && (byte) != '<' && (byte) != '>' && (byte) != '&')
#define KIND(byte)                                                                                 \
  (IS_LETTER(byte) * STARTS_NAME | IS_IN_NAME(byte) * IN_NAME |                                    \
   (IS_LITERAL(byte) && (byte) != '"') * IN_VALUE |                                                \
   (IS_LITERAL(byte) || (byte) == '\n' || (byte) == '\t') * IN_TEXT)
#define KINDS_4(byte) KIND(byte), KIND((byte) + 1), KIND((byte) + 2), KIND((byte) + 3)
#define KINDS_16(byte) KINDS_4(byte), KINDS_4((byte) + 4), KINDS_4((byte) + 8), KINDS_4((byte) + 12)
#define KINDS_64(byte)                                                                             \
  KINDS_16(byte), KINDS_16((byte) + 16), KINDS_16((byte) + 32), KINDS_16((byte) + 48)

static const guint8 kinds[256] = {KINDS_64(0), KINDS_64(64)};

typedef struct {
  const char *at;
  char *to;
} Cursor;

RS_ALWAYS_INLINE gboolean is_kind(const char *at, guint kind) {
  return kinds[(guint8)*at] & kind;
}

RS_ALWAYS_INLINE gboolean put_word(Cursor *cursor, guint kind) {
  char *text = cursor->to + sizeof(guint16);
  gsize length = 0;
  for (; is_kind(cursor->at + length, kind); length++)
    text[length] = cursor->at[length];
  text[length] = '\0';
  memcpy(cursor->to, &(guint16){(guint16)length}, sizeof(guint16));
  *cursor = (Cursor){cursor->at + length, text + length + 1};
  return length <= RS_XML_MAX_WORD;
}

RS_ALWAYS_INLINE gboolean put_name(Cursor *cursor) {
  char *to = cursor->to;
  if (!is_kind(cursor->at, STARTS_NAME) || !put_word(cursor, IN_NAME))
    return FALSE;
  if (G_LIKELY(*cursor->at != ':'))
    return TRUE;
  *cursor = (Cursor){cursor->at + 1, to};
  return put_word(cursor, IN_NAME);
}

/* Names that share a bit may be the same, which XML forbids. */
RS_ALWAYS_INLINE gboolean put_attribute(Cursor *cursor, guint64 *names) {
  const char *name = cursor->at;
  if (!put_name(cursor) || cursor->at[0] != '=' || cursor->at[1] != '"' ||
      (name[0] == 'x' && g_str_has_prefix(name, "xmlns")))
    return FALSE;
  const guint64 bit = (guint64)1 << (name[0] + cursor->at[-1] + 7 * (cursor->at - name)) % 64;
  if (*names & bit)
    return FALSE;
  *names |= bit;
  cursor->at += 2;
  return put_word(cursor, IN_VALUE) && *cursor->at++ == '"';
}

/* Stops at the tag's > or />. */
RS_ALWAYS_INLINE gboolean put_start(Cursor *cursor, RsSpan *name) {
  char *event = cursor->to;
  name->data = cursor->at + 1;
  *cursor = (Cursor){name->data, event + 2};
  if (!put_name(cursor))
    return FALSE;
  name->length = (gsize)(cursor->at - name->data);
  char n_attributes = 0;
  for (guint64 names = 0; *cursor->at == ' ' && is_kind(++cursor->at, STARTS_NAME); n_attributes++)
    if (n_attributes == RS_XML_MAX_ATTRIBUTES || !put_attribute(cursor, &names))
      return FALSE;
  event[0] = RS_XML_START;
  event[1] = n_attributes;
  return TRUE;
}

RS_ALWAYS_INLINE void put_end(Cursor *cursor, RsSpan name) {
  *cursor->to = RS_XML_END;
  Cursor again = {name.data, cursor->to + 1};
  put_name(&again);
  cursor->to = again.to;
}

RS_ALWAYS_INLINE gboolean take_end_tag(Cursor *cursor, RsSpan name) {
  const char *at = cursor->at + 2;
  for (gsize i = 0; i < name.length; i++)
    if (at[i] != name.data[i])
      return FALSE;
  cursor->at = at + name.length + 1;
  return at[name.length] == '>';
}

/* XML has no U+FFFE or U+FFFF. */
G_GNUC_NO_INLINE static const char *skip_other_scripts(const char *at) {
  const char *end = at;
  while ((guint8)*end >= 0x80 ? end[0] != '\xef' || end[1] != '\xbf' : is_kind(end, IN_TEXT))
    end++;
  return g_utf8_validate_len(at, (gsize)(end - at), NULL) ? end : at;
}

RS_ALWAYS_INLINE gboolean put_text(Cursor *cursor) {
  const char *end = cursor->at;
  while (is_kind(end, IN_TEXT))
    end++;
  if (G_UNLIKELY(*end != '<') && *(end = skip_other_scripts(end)) != '<')
    return FALSE;
  const RsSpan text = {cursor->at, (gsize)(end - cursor->at)};
  *cursor->to = RS_XML_TEXT;
  *cursor = (Cursor){end, rs_put_span(rs_put_varint(cursor->to + 1, text.length), text)};
  return TRUE;
}

const char *rs_xml_take_plain(const char *utf8, char **events) {
  RsSpan open[MAX_DEPTH];
  guint depth = 0;
  Cursor cursor = {utf8, *events}, whole = cursor;
  while (*cursor.at == '<' || put_text(&cursor)) {
    if (cursor.at[1] == '/') {
      if (!depth || !take_end_tag(&cursor, open[depth - 1]))
        break;
    } else {
      if (depth == MAX_DEPTH || !put_start(&cursor, &open[depth++]))
        break;
      if (*cursor.at == '>') {
        cursor.at++;
        continue;
      }
      if (cursor.at[0] != '/' || cursor.at[1] != '>')
        break;
      cursor.at += 2;
    }
    put_end(&cursor, open[--depth]);
    if (!depth)
      whole = cursor;
  }
  *events = whole.to;
  return whole.at;
}
