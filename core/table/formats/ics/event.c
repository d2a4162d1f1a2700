/* A stored line is its property, the lengths of its parts, and its text. */
#include "table/formats/ics/event.h"

#include "table/values/natural.h"

/* Past so many, a LOCATION is not searched for their names. */
#define MAX_ROOMS 1000

typedef struct {
  guint32 property, length, parameters_at, parameters_length, value_at; /* the last is 0 if none */
} StoredLine;

void rs_ics_event_store_line(GString *stored, const RsIcsLine *line) {
  if (line->property < RS_ICS_UID || line->property >= RS_ICS_N_EVENT_PROPERTIES ||
      (line->value.data && !rs_ics_trim(line->value).length) ||
      (line->property == RS_ICS_ATTENDEE && !rs_ics_attendee_is_room(line)))
    return;
  StoredLine head = {line->property, (guint32)line->text.length};
  if (line->value.data) {
    head.parameters_at = (guint32)(line->parameters.data - line->text.data);
    head.parameters_length = (guint32)line->parameters.length;
    head.value_at = (guint32)(line->value.data - line->text.data);
  }
  rs_string_append_span(g_string_append_len(stored, (const char *)&head, sizeof head), line->text);
}

static RsIcsLine take_line(RsSpan *list) {
  StoredLine head;
  memcpy(&head, list->data, sizeof head);
  const char *text = list->data + sizeof head;
  *list = (RsSpan){text + head.length, list->length - sizeof head - head.length};
  return (RsIcsLine){{text, head.length},
                     head.property,
                     {text + head.parameters_at, head.parameters_length},
                     head.value_at ? (RsSpan){text + head.value_at, head.length - head.value_at}
                                   : (RsSpan){0}};
}

gboolean rs_ics_event_take_line(RsSpan *list, RsIcsProperty property, RsIcsLine *line) {
  while (list->length)
    if ((*line = take_line(list)).property == property && line->value.data)
      return TRUE;
  return FALSE;
}

static gboolean tells_time(RsIcsProperty property) {
  return (property >= RS_ICS_DTSTART && property <= RS_ICS_RECURRENCE_ID) ||
         property >= RS_ICS_RDATE;
}

void rs_ics_event_load(RsSpan stored, RsIcsEvent *event) {
  *event =
      (RsIcsEvent){.list = {stored.data + sizeof event->head, stored.length - sizeof event->head}};
  memcpy(&event->head, stored.data, sizeof event->head);
  for (RsSpan rest = event->list; rest.length;) {
    RsIcsLine line = take_line(&rest), *first = &event->lines[line.property];
    if (line.value.data && !first->value.data)
      *first = line;
    else if (tells_time(line.property) && !event->bad_line.length &&
             (!line.value.data ||
              (line.property < RS_ICS_RDATE && !rs_span_equal(line.text, first->text))))
      event->bad_line = line.text;
  }
}

guint32 rs_ics_parse_sequence(RsSpan value) {
  guint64 number = 0;
  value = rs_ics_trim(value);
  for (gsize i = 0; i < value.length && g_ascii_isdigit(value.data[i]); i++)
    number = MIN(number * 10 + (guint)(value.data[i] - '0'), G_MAXUINT32 - 1);
  return (guint32)number;
}

gboolean rs_ics_line_has_range(const RsIcsLine *line) {
  return rs_ics_says(rs_ics_line_get_parameter(line, "RANGE"), "THISANDFUTURE");
}

gboolean rs_ics_attendee_is_room(const RsIcsLine *line) {
  RsSpan type = rs_ics_line_get_parameter(line, "CUTYPE");
  return rs_ics_says(type, "ROOM") || rs_ics_says(type, "RESOURCE");
}

gboolean rs_ics_attendee_has_declined(const RsIcsLine *line) {
  return rs_ics_says(rs_ics_line_get_parameter(line, "PARTSTAT"), "DECLINED");
}

RsSpan rs_ics_line_get_address(const RsIcsLine *line) {
  RsSpan value = rs_ics_trim(line->value), address = value;
  return rs_ics_says(rs_ics_take_item(&address, ':'), "MAILTO") ? address : value;
}

void rs_ics_line_append_name(const RsIcsLine *line, GString *name) {
  RsSpan common = rs_ics_trim(rs_ics_line_get_parameter(line, "CN"));
  if (!common.length) {
    rs_string_append_span(name, rs_ics_line_get_address(line));
    return;
  }
  /* Many programs escape a name as they do a text. */
  g_autoptr(GString) text = g_string_new(NULL);
  rs_ics_unescape_parameter(common, text);
  rs_ics_unescape_text((RsSpan){text->str, text->len}, name);
}

void rs_ics_attendee_append_room(const RsIcsLine *line, GString *name) {
  const gsize start = name->len;
  rs_ics_line_append_name(line, name);
  g_strdelimit(name->str + start, ";\n", ',');
}

static void append_room(GString *rooms, gsize start, RsSpan name) {
  name = rs_ics_trim(name);
  if (name.length)
    rs_string_append_span(g_string_append(rooms, rooms->len > start ? "; " : ""), name);
}

/* The rooms among the attendees, by the keys of their names. */
typedef struct {
  GHashTable *declined; /* whether it has */
  guint most_commas;    /* in one name */
} Attendees;

static char *dup_key(RsSpan name) {
  g_autofree char *valid = g_utf8_make_valid(name.data, (gssize)name.length);
  return rs_natural_key(valid);
}

static void add_attendee(Attendees *attendees, const RsIcsLine *line, GString *rooms, gsize start) {
  g_autoptr(GString) name = g_string_new(NULL);
  rs_ics_attendee_append_room(line, name);
  gboolean has_declined = rs_ics_attendee_has_declined(line);
  if (!has_declined)
    append_room(rooms, start, (RsSpan){name->str, name->len});
  guint n_commas = 0;
  for (gsize i = 0; i < name->len; i++)
    n_commas += name->str[i] == ',';
  attendees->most_commas = CLAMP(n_commas, attendees->most_commas, 8);
  if (g_hash_table_size(attendees->declined) < MAX_ROOMS)
    g_hash_table_insert(attendees->declined, dup_key((RsSpan){name->str, name->len}),
                        GINT_TO_POINTER(has_declined));
}

/* Takes the longest name of an attendee that `list` starts with, if there is one. */
static gboolean take_attendee(const Attendees *attendees, RsSpan *list, gboolean *has_declined) {
  const char *start = list->data;
  gpointer declined = NULL;
  gboolean is_found = FALSE;
  RsSpan rest = *list;
  for (guint i = 0; i <= attendees->most_commas && rest.length; i++) {
    RsSpan last = rs_ics_take_item(&rest, ',');
    g_autofree char *key = dup_key((RsSpan){start, (gsize)(last.data + last.length - start)});
    if (g_hash_table_lookup_extended(attendees->declined, key, NULL, &declined)) {
      is_found = TRUE;
      *list = rest;
    }
  }
  *has_declined |= GPOINTER_TO_INT(declined);
  return is_found;
}

/* Google lists its rooms with commas, among whatever else was typed. But "Oak, 2nd floor" is one
 * place, so it is taken apart only to leave out a room that has declined. */
static void add_place(const Attendees *attendees, RsSpan place, GString *rooms, gsize start) {
  g_autoptr(GString) others = g_string_new(NULL);
  gboolean has_declined = FALSE;
  guint n_attendees = 0;
  for (RsSpan rest = place; rest.length;) {
    if (take_attendee(attendees, &rest, &has_declined)) {
      n_attendees++;
      continue;
    }
    RsSpan item = rs_ics_take_item(&rest, ',');
    if (!rs_span_find(item, rs_span_of("://")))
      rs_string_append_span(g_string_append(others, others->len ? "," : ""), item);
  }
  RsSpan left = rs_ics_trim((RsSpan){others->str, others->len});
  append_room(rooms, start, has_declined || n_attendees > 1 || !left.length ? left : place);
}

gboolean rs_ics_event_list_rooms(const RsIcsEvent *event, GString *rooms) {
  const gsize start = rooms->len;
  const gboolean has_attendees = rs_ics_event_has(event, RS_ICS_ATTENDEE);
  g_autoptr(GHashTable) declined =
      has_attendees ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL;
  Attendees attendees = {declined};
  RsIcsLine line;
  for (RsSpan rest = event->list;
       has_attendees && rs_ics_event_take_line(&rest, RS_ICS_ATTENDEE, &line);)
    add_attendee(&attendees, &line, rooms, start);
  for (RsSpan rest = event->list; rs_ics_event_take_line(&rest, RS_ICS_LOCATION, &line);) {
    const gsize before = rooms->len;
    g_string_append(rooms, before > start ? "; " : "");
    const gsize at = rooms->len;
    rs_ics_unescape_text(rs_ics_trim(line.value), rooms);
    /* Apple puts the address on further lines. */
    if (memchr(rooms->str + at, '\n', rooms->len - at))
      g_string_replace(rooms, "\n", ", ", 0);
    if (!has_attendees)
      continue;
    g_autofree char *location = g_strdup(rooms->str + at);
    g_string_truncate(rooms, before);
    for (RsSpan places = rs_span_of(location); places.length;)
      add_place(&attendees, rs_ics_take_item(&places, ';'), rooms, start);
  }
  return has_attendees || rooms->len > start;
}
