#include "export/copy/calendar-event.h"

#include "reading/vocabulary.h"
#include "table/charset.h"
#include "table/formats/ics/event.h"
#include "table/values/natural.h"
#include "table/writing/ics-text.h"

#define BIT(name) (1U << RS_ICS_##name)
#define SERIES_LINES (BIT(RRULE) | BIT(RDATE) | BIT(EXDATE) | BIT(RECURRENCE_ID))

typedef struct {
  RsSpan event;
  const RsEventEdit *edit;
  const RsEventStyle *style;
  guint dropped;                             /* a bit for each property whose lines go */
  GString *fresh[RS_ICS_N_EVENT_PROPERTIES]; /* the lines that come in their place */
  GHashTable *new_rooms;                     /* from a key to whether that room attends already */
  GString *kept_places;                      /* of its LOCATION: links and the like */
  gboolean has_place, has_attendees, is_lost;
  guint32 sequence;
} Rewrite;

static void clear_rewrite(Rewrite *rewrite) {
  for (guint i = 0; i < RS_ICS_N_EVENT_PROPERTIES; i++)
    if (rewrite->fresh[i])
      g_string_free(rewrite->fresh[i], TRUE);
  g_hash_table_unref(rewrite->new_rooms);
  g_string_free(rewrite->kept_places, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rewrite, clear_rewrite)

static GString *get_fresh(Rewrite *rewrite, RsIcsProperty property) {
  if (!rewrite->fresh[property])
    rewrite->fresh[property] = g_string_new(NULL);
  return rewrite->fresh[property];
}

static GString *replace(Rewrite *rewrite, RsIcsProperty property) {
  rewrite->dropped |= 1U << property;
  return get_fresh(rewrite, property);
}

static char *dup_utf8(const Rewrite *rewrite, const GString *text) {
  GString *utf8 = g_string_new(NULL);
  rs_charset_to_utf8(rewrite->style->charset, (RsSpan){text->str, text->len}, utf8);
  return g_string_free(utf8, FALSE);
}

static char *dup_attendee_key(const Rewrite *rewrite, const RsIcsLine *line) {
  g_autoptr(GString) name = g_string_new(NULL);
  rs_ics_attendee_append_room(line, name);
  g_autofree char *utf8 = dup_utf8(rewrite, name);
  return rs_natural_key(utf8);
}

static void keep_place(Rewrite *rewrite, RsSpan place) {
  GString *kept = rewrite->kept_places;
  rs_string_append_span(g_string_append(kept, kept->len ? rewrite->style->separator : ""), place);
}

static void study_location(Rewrite *rewrite, const RsIcsLine *line) {
  g_autoptr(GString) text = g_string_new(NULL);
  rs_ics_unescape_text(line->value, text);
  g_autofree char *utf8 = dup_utf8(rewrite, text);
  for (RsSpan places = rs_span_of(utf8); places.length;) {
    RsSpan place = rs_ics_trim(rs_ics_take_item(&places, ';'));
    const char separator = rs_span_find(place, rs_span_of("://")) ? ',' : ';';
    while (place.length) {
      RsSpan item = rs_ics_trim(rs_ics_take_item(&place, separator));
      if (item.length && rs_vocabulary_is_placeholder(item))
        keep_place(rewrite, item);
      else
        rewrite->has_place |= item.length > 0;
    }
  }
}

/* Whether the line of a room stays. One that has declined must go if it is booked after all. */
static gboolean keeps_attendee(const Rewrite *rewrite, const RsIcsLine *line) {
  g_autofree char *key = dup_attendee_key(rewrite, line);
  return g_hash_table_contains(rewrite->new_rooms, key) != rs_ics_attendee_has_declined(line);
}

typedef struct {
  RsIcsLineReader reader;
  RsSpan event;
  RsIcsLine line;
  RsSpan bytes;
  guint depth;
  gboolean is_own; /* a property of the event, not of an alarm */
} Lines;

static void clear_lines(Lines *lines) {
  rs_ics_line_reader_clear(&lines->reader);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, clear_lines)

static gboolean next_line(Lines *lines) {
  const gsize from = (gsize)lines->reader.offset;
  if (!rs_ics_line_reader_next(&lines->reader, &lines->line))
    return FALSE;
  const RsIcsProperty property = lines->line.property;
  lines->bytes = (RsSpan){lines->event.data + from, (gsize)lines->reader.offset - from};
  lines->is_own = lines->depth == 1 && property != RS_ICS_BEGIN && property != RS_ICS_END;
  lines->depth += property == RS_ICS_BEGIN                     ? 1
                  : property == RS_ICS_END && lines->depth > 1 ? -1
                                                               : 0;
  return TRUE;
}

static void study(Rewrite *rewrite) {
  g_auto(Lines) lines = {rs_ics_line_reader_new_for_text(rewrite->event), rewrite->event};
  gboolean has_sequence = FALSE;
  while (next_line(&lines)) {
    const RsIcsLine *line = &lines.line;
    if (!lines.is_own || !line->value.length)
      continue;
    if (line->property == RS_ICS_SEQUENCE && !has_sequence) {
      rewrite->sequence = rs_ics_parse_sequence(line->value);
      has_sequence = TRUE;
    } else if (rewrite->edit->rooms && line->property == RS_ICS_LOCATION) {
      study_location(rewrite, line);
    } else if (rewrite->edit->rooms && line->property == RS_ICS_ATTENDEE &&
               rs_ics_attendee_is_room(line)) {
      rewrite->has_attendees = TRUE;
      if (!rs_ics_attendee_has_declined(line) && keeps_attendee(rewrite, line))
        g_hash_table_insert(rewrite->new_rooms, dup_attendee_key(rewrite, line),
                            GINT_TO_POINTER(TRUE));
    }
  }
}

static void add_line(Rewrite *rewrite, GString *lines, const GString *utf8) {
  g_autoptr(GString) line = g_string_new(NULL);
  rewrite->is_lost |=
      !rs_charset_from_utf8(rewrite->style->charset, (RsSpan){utf8->str, utf8->len}, line);
  rs_ics_append_line(lines, (RsSpan){line->str, line->len});
}

/* A room can be invited only if some event has shown its address. */
static gboolean invite(Rewrite *rewrite, const char *name, const char *key) {
  const GPtrArray *calendars = rewrite->style->calendars;
  const char *address = NULL;
  for (guint i = 0; rewrite->has_attendees && !address && i < calendars->len; i++)
    address = g_hash_table_lookup(((const RsCalendar *)calendars->pdata[i])->addresses, key);
  if (!address)
    return FALSE;
  g_autoptr(GString) line = g_string_new("ATTENDEE;CUTYPE=ROOM;PARTSTAT=NEEDS-ACTION;RSVP=TRUE");
  rs_ics_put_parameter(line, "CN", rs_span_of(name));
  g_string_append(g_string_append_c(line, ':'), address);
  add_line(rewrite, get_fresh(rewrite, RS_ICS_ATTENDEE), line);
  return TRUE;
}

static void write_rooms(Rewrite *rewrite) {
  const GPtrArray *rooms = rewrite->edit->rooms;
  gboolean all_attend = TRUE;
  for (guint i = 0; i < rooms->len; i++) {
    g_autofree char *key = rs_natural_key(rooms->pdata[i]);
    all_attend &=
        g_hash_table_lookup(rewrite->new_rooms, key) || invite(rewrite, rooms->pdata[i], key);
    keep_place(rewrite, rs_span_of(rooms->pdata[i]));
  }
  if (!rewrite->has_place && (all_attend || rewrite->edit->may_omit_room))
    return;
  g_autoptr(GString) line = g_string_new("LOCATION:");
  rs_ics_put_text(line, (RsSpan){rewrite->kept_places->str, rewrite->kept_places->len});
  add_line(rewrite, replace(rewrite, RS_ICS_LOCATION), line);
}

static void add_time(Rewrite *rewrite, GString *lines, const char *name, RsIcsTime time) {
  const gboolean is_utc = time.zone && g_str_equal(time.zone->id, "UTC");
  g_autoptr(GString) line = g_string_append(g_string_new(name), time.is_date ? ";VALUE=DATE" : "");
  if (time.zone && !is_utc)
    rs_ics_put_parameter(line, "TZID", rs_span_of(time.zone->id));
  rs_ics_put_time(g_string_append_c(line, ':'), time.clock,
                  time.is_date ? RS_ICS_DATE
                  : is_utc     ? RS_ICS_UTC
                               : RS_ICS_WALL_CLOCK);
  add_line(rewrite, lines, line);
}

static void add_times(Rewrite *rewrite, GString *lines, const char *name, const GArray *times) {
  for (guint i = 0; i < times->len; i++)
    add_time(rewrite, lines, name, g_array_index(times, RsIcsTime, i));
}

static void write_fresh_lines(Rewrite *rewrite) {
  const RsEventEdit *edit = rewrite->edit;
  rs_ics_append_printf(replace(rewrite, RS_ICS_SEQUENCE), "SEQUENCE:%u", rewrite->sequence + 1);
  if (edit->rooms)
    write_rooms(rewrite);
  if (edit->start) {
    add_time(rewrite, replace(rewrite, RS_ICS_DTSTART), "DTSTART", *edit->start);
    add_time(rewrite, get_fresh(rewrite, RS_ICS_DTSTART), "DTEND", *edit->end);
    rewrite->dropped |= BIT(DTEND) | BIT(DURATION);
  }
  rewrite->dropped |= edit->meeting || edit->stands_alone ? SERIES_LINES : 0;
  if (edit->meeting)
    add_time(rewrite, get_fresh(rewrite, RS_ICS_RECURRENCE_ID), "RECURRENCE-ID", *edit->meeting);
  if (edit->range)
    add_time(rewrite, replace(rewrite, RS_ICS_RECURRENCE_ID), "RECURRENCE-ID;RANGE=THISANDFUTURE",
             *edit->range);
  if (edit->is_cancelled)
    rs_ics_append_printf(replace(rewrite, RS_ICS_STATUS), "STATUS:CANCELLED");
  if (edit->uid)
    rs_ics_append_text(replace(rewrite, RS_ICS_UID), "UID", rs_span_of(edit->uid));
  if (edit->rule)
    rs_ics_append_printf(replace(rewrite, RS_ICS_RRULE), "RRULE:%s", edit->rule);
  if (edit->added)
    add_times(rewrite, replace(rewrite, RS_ICS_RDATE), "RDATE", edit->added);
  if (edit->skipped)
    add_times(rewrite, replace(rewrite, RS_ICS_EXDATE), "EXDATE", edit->skipped);
  if (edit->more_skipped)
    add_times(rewrite, get_fresh(rewrite, RS_ICS_EXDATE), "EXDATE", edit->more_skipped);
}

void rs_event_match_line_ends(GString *text, gsize start, RsSpan model) {
  const char *feed = memchr(model.data, '\n', model.length);
  if (feed && feed > model.data && feed[-1] == '\r')
    return;
  gsize length = start;
  for (gsize i = start; i < text->len; i++)
    if (text->str[i] != (feed ? '\r' : '\n'))
      text->str[length++] = text->str[i];
  g_string_truncate(text, length);
}

static void put_fresh(Rewrite *rewrite, RsIcsProperty property, GString *text) {
  GString *lines = rewrite->fresh[property];
  if (!lines)
    return;
  rs_event_match_line_ends(lines, 0, rewrite->event);
  g_string_append_len(text, lines->str, (gssize)lines->len);
  g_string_truncate(lines, 0);
}

/* These say where the old room is. */
static gboolean describes_place(RsSpan line) {
  static const char *const starts[] = {"GEO:", "X-APPLE-STRUCTURED-LOCATION",
                                       "X-MICROSOFT-LOCATION", "X-MICROSOFT-LATITUDE",
                                       "X-MICROSOFT-LONGITUDE"};
  for (gsize i = 0; i < G_N_ELEMENTS(starts); i++)
    if (rs_ics_says((RsSpan){line.data, MIN(line.length, strlen(starts[i]))}, starts[i]))
      return TRUE;
  return FALSE;
}

static gboolean is_dropped(const Rewrite *rewrite, const RsIcsLine *line) {
  if (rewrite->dropped >> line->property & 1)
    return TRUE;
  if (line->property == RS_ICS_ATTENDEE)
    return rewrite->edit->rooms && rs_ics_attendee_is_room(line) && !keeps_attendee(rewrite, line);
  return rewrite->dropped & BIT(LOCATION) && describes_place(line->text);
}

gboolean rs_event_rewrite(RsSpan event, const RsEventEdit *edit, const RsEventStyle *style,
                          GString *text) {
  g_auto(Rewrite) rewrite = {
      event, edit, style, .new_rooms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      g_string_new(NULL)};
  for (guint i = 0; edit->rooms && i < edit->rooms->len; i++)
    g_hash_table_insert(rewrite.new_rooms, rs_natural_key(edit->rooms->pdata[i]), NULL);
  study(&rewrite);
  write_fresh_lines(&rewrite);
  g_auto(Lines) lines = {rs_ics_line_reader_new_for_text(event), event};
  for (gboolean has_begun = FALSE; next_line(&lines); has_begun = TRUE) {
    /* An event's own lines come before its alarms. */
    const gboolean ends_own =
        lines.line.property == RS_ICS_BEGIN ||
        (lines.line.property == RS_ICS_END && rs_ics_says(lines.line.value, "VEVENT"));
    for (RsIcsProperty each = 0; has_begun && ends_own && each < RS_ICS_N_EVENT_PROPERTIES; each++)
      put_fresh(&rewrite, each, text);
    if (lines.is_own && is_dropped(&rewrite, &lines.line))
      put_fresh(&rewrite, lines.line.property, text);
    else
      rs_string_append_span(text, lines.bytes);
  }
  return !rewrite.is_lost;
}
