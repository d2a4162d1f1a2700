#include "table/formats/ics/lines.h"

#include "table/charset.h"

#define BUFFER_BYTES (128 * RS_KIB)

#define NAME(text)                                                                                 \
  { text, sizeof(text) - 1 }

static const RsSpan names[] = {
    [RS_ICS_BEGIN] = NAME("BEGIN"),
    [RS_ICS_END] = NAME("END"),
    [RS_ICS_UID] = NAME("UID"),
    [RS_ICS_DTSTART] = NAME("DTSTART"),
    [RS_ICS_DTEND] = NAME("DTEND"),
    [RS_ICS_DURATION] = NAME("DURATION"),
    [RS_ICS_RRULE] = NAME("RRULE"),
    [RS_ICS_RECURRENCE_ID] = NAME("RECURRENCE-ID"),
    [RS_ICS_SEQUENCE] = NAME("SEQUENCE"),
    [RS_ICS_SUMMARY] = NAME("SUMMARY"),
    [RS_ICS_STATUS] = NAME("STATUS"),
    [RS_ICS_TRANSP] = NAME("TRANSP"),
    [RS_ICS_ORGANIZER] = NAME("ORGANIZER"),
    [RS_ICS_EXRULE] = NAME("EXRULE"),
    [RS_ICS_LOCATION] = NAME("LOCATION"),
    [RS_ICS_ATTENDEE] = NAME("ATTENDEE"),
    [RS_ICS_RDATE] = NAME("RDATE"),
    [RS_ICS_EXDATE] = NAME("EXDATE"),
    [RS_ICS_TZID] = NAME("TZID"),
    [RS_ICS_TZOFFSETFROM] = NAME("TZOFFSETFROM"),
    [RS_ICS_TZOFFSETTO] = NAME("TZOFFSETTO"),
    [RS_ICS_METHOD] = NAME("METHOD"),
    [RS_ICS_CALENDAR_NAME] = NAME("X-WR-CALNAME"),
    [RS_ICS_CALENDAR_ZONE] = NAME("X-WR-TIMEZONE"),
};

static gboolean is_blank(char byte) {
  return byte == ' ' || byte == '\t';
}

RsSpan rs_ics_trim(RsSpan value) {
  while (value.length && is_blank(*value.data))
    value = (RsSpan){value.data + 1, value.length - 1};
  while (value.length && is_blank(value.data[value.length - 1]))
    value.length--;
  return value;
}

static gboolean is_word(RsSpan text, RsSpan capitals) {
  return text.length == capitals.length && (*text.data & ~0x20) == (*capitals.data & ~0x20) &&
         (memcmp(text.data, capitals.data, text.length) == 0 ||
          g_ascii_strncasecmp(text.data, capitals.data, text.length) == 0);
}

gboolean rs_ics_says(RsSpan value, const char *word) {
  return is_word(rs_ics_trim(value), rs_span_of(word));
}

/* A quote that is never closed is a character like any other. */
static const char *find_unquoted(const char *at, const char *end, char wanted) {
  for (; at < end && *at != wanted; at++) {
    const char *closing = *at == '"' ? memchr(at + 1, '"', (gsize)(end - at - 1)) : NULL;
    at = closing ? closing : at;
  }
  return at;
}

RsIcsLine rs_ics_line_split(RsSpan text) {
  const char *at = text.data, *end = at + text.length;
  while (at < end && *at != ':' && *at != ';' && *at != ' ')
    at++;
  const RsSpan name = {text.data, (gsize)(at - text.data)};
  RsIcsLine line = {text, G_N_ELEMENTS(names) - 1};
  while (line.property && !is_word(name, names[line.property]))
    line.property--;
  const char *colon = line.property ? find_unquoted(at, end, ':') : end;
  if (colon < end) {
    line.parameters = rs_ics_trim((RsSpan){at, (gsize)(colon - at)});
    line.value = (RsSpan){colon + 1, (gsize)(end - colon - 1)};
  }
  /* Prose that has strayed from a description: "Location of the keys: ask". */
  if (line.parameters.length && *line.parameters.data != ';')
    return (RsIcsLine){text};
  return line;
}

RsSpan rs_ics_take_item(RsSpan *list, char separator) {
  const char *found = list->length ? memchr(list->data, separator, list->length) : NULL;
  RsSpan item = {list->data, found ? (gsize)(found - list->data) : list->length};
  *list = found ? (RsSpan){found + 1, list->length - item.length - 1} : (RsSpan){"", 0};
  return item;
}

RsSpan rs_ics_take_parameter(RsSpan *parameters, RsSpan *name, RsSpan *value) {
  const char *end = parameters->data + parameters->length;
  const char *stop = find_unquoted(parameters->data + 1, end, ';');
  RsSpan whole = {parameters->data, (gsize)(stop - parameters->data)};
  *parameters = (RsSpan){stop, (gsize)(end - stop)};
  *value = (RsSpan){whole.data + 1, whole.length - 1};
  *name = rs_ics_take_item(value, '=');
  if (value->length >= 2 && *value->data == '"' && value->data[value->length - 1] == '"')
    *value = (RsSpan){value->data + 1, value->length - 2};
  return whole;
}

RsSpan rs_ics_line_get_parameter(const RsIcsLine *line, const char *name) {
  for (RsSpan rest = line->parameters, own, value; rest.length;) {
    rs_ics_take_parameter(&rest, &own, &value);
    if (rs_ics_says(own, name))
      return value;
  }
  return (RsSpan){0};
}

/* After `escape`, each of `codes` stands for its counterpart in `specials`. */
static void unescape(RsSpan value, char escape, const char *codes, const char *specials,
                     GString *text) {
  while (value.length) {
    const char *end = value.data + value.length;
    RsSpan plain = rs_ics_take_item(&value, escape);
    rs_string_append_span(text, plain);
    const char *code = value.length && *value.data ? strchr(codes, *value.data) : NULL;
    if (code)
      value = (RsSpan){value.data + 1, value.length - 1};
    if (plain.data + plain.length < end)
      g_string_append_c(text, code ? specials[code - codes] : escape);
  }
}

void rs_ics_unescape_text(RsSpan value, GString *text) {
  unescape(value, '\\', "\\;,:\"nN", "\\;,:\"\n\n", text);
}

void rs_ics_unescape_parameter(RsSpan value, GString *text) {
  unescape(value, '^', "^'n", "^\"\n", text);
}

RsIcsLineReader rs_ics_line_reader_new(RsTextStream *stream, RsProgress *progress) {
  return (RsIcsLineReader){stream, progress, .buffer = g_malloc(BUFFER_BYTES), g_string_new(NULL)};
}

RsIcsLineReader rs_ics_line_reader_new_for_text(RsSpan text) {
  return (RsIcsLineReader){.unread = text, .line = g_string_new(NULL)};
}

void rs_ics_line_reader_clear(RsIcsLineReader *reader) {
  rs_text_stream_free(reader->stream);
  g_free(reader->buffer);
  g_string_free(reader->line, TRUE);
  g_clear_error(&reader->error);
}

static gboolean has_more(RsIcsLineReader *reader) {
  if (G_LIKELY(reader->unread.length) || !reader->stream || reader->error)
    return reader->unread.length > 0;
  gssize got = rs_progress_check(reader->progress, &reader->error)
                   ? rs_text_stream_read_fully(reader->stream, reader->buffer, BUFFER_BYTES,
                                               reader->progress, &reader->error)
                   : -1;
  reader->unread = (RsSpan){reader->buffer, (gsize)MAX(got, 0)};
  return got > 0;
}

static void skip(RsIcsLineReader *reader, gsize length) {
  reader->unread = (RsSpan){reader->unread.data + length, reader->unread.length - length};
  reader->offset += length;
}

/* Up to its line end, or as far as the buffer goes. Returns whether it found the end. */
static gboolean take_piece(RsIcsLineReader *reader) {
  GString *line = reader->line;
  RsSpan unread = reader->unread;
  const char *found = memchr(unread.data, reader->line_end, unread.length);
  gsize length = found ? (gsize)(found - unread.data) : unread.length;
  gsize kept = MIN(length, RS_ICS_MAX_LINE_BYTES - line->len);
  reader->is_cut |= kept < length;
  g_string_append_len(line, unread.data, (gssize)kept);
  skip(reader, length);
  while (found && line->len && line->str[line->len - 1] == '\r')
    line->len--;
  return found != NULL;
}

gboolean rs_ics_line_reader_next(RsIcsLineReader *reader, RsIcsLine *line) {
  if (!has_more(reader))
    return FALSE;
  if (G_UNLIKELY(!reader->line_end))
    reader->line_end = memchr(reader->unread.data, '\n', reader->unread.length) ||
                               !memchr(reader->unread.data, '\r', reader->unread.length)
                           ? '\n'
                           : '\r';
  reader->line->len = 0;
  reader->is_cut = FALSE;
  while (has_more(reader)) {
    if (!take_piece(reader))
      continue;
    while (has_more(reader) && (*reader->unread.data == '\n' || *reader->unread.data == '\r'))
      skip(reader, 1);
    if (!reader->unread.length || !is_blank(*reader->unread.data))
      break;
    skip(reader, 1);
  }
  /* Files that were joined have a mark before each calendar. */
  RsSpan text = {reader->line->str, reader->line->len};
  gsize mark = rs_byte_order_mark_length(text);
  text = (RsSpan){text.data + mark, text.length - mark};
  while (text.length && is_blank(*text.data))
    text = (RsSpan){text.data + 1, text.length - 1};
  while (text.length && text.data[text.length - 1] == '\r')
    text.length--;
  *line = rs_ics_line_split(text);
  return !reader->error;
}
