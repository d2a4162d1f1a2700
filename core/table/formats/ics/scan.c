#include "table/formats/ics/scan.h"

#include "base/error.h"
#include "table/charset.h"
#include "table/formats/file-kind.h"

#include <glib/gi18n-lib.h>

#define ACCENT_SAMPLE_BYTES (64 * RS_KIB)
#define MAX_ZONE_BYTES RS_MIB
/* Of zones in which events start, so many are tried as the calendar's own. */
#define MAX_HOMES 4

typedef enum { OUTSIDE, IN_CALENDAR, IN_EVENT, IN_ZONE } Place;

typedef struct {
  const RsOpening *opening;
  RsCalendar *calendar;
  RsStore *events;
  RsIcsRelations *relations;
  RsIcsLineReader lines;
  guint64 line_start;

  Place place;
  guint depth; /* of components within it, such as an alarm or a to-do */
  gboolean is_cancellation;
  RsIcsEventHead head;
  GString *text; /* of the event or the zone in hand */
  GString *zone_id, *name, *home, *accents;
  GPtrArray *homes;
} Scan;

static void clear_scan(Scan *scan) {
  rs_ics_line_reader_clear(&scan->lines);
  GString *strings[] = {scan->text, scan->zone_id, scan->name, scan->home, scan->accents};
  for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
    g_string_free(strings[i], TRUE);
  g_ptr_array_unref(scan->homes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scan, clear_scan)

static void begin_event(Scan *scan, RsIcsDamage damage) {
  scan->place = IN_EVENT;
  scan->depth = 0;
  scan->head = (RsIcsEventHead){scan->line_start, .damage = damage, scan->is_cancellation};
  g_string_set_size(scan->text, sizeof scan->head);
}

/* Returns whether it is more than a date. */
static gboolean note_time(Scan *scan, const RsIcsLine *line) {
  RsSpan value = rs_ics_trim(line->value);
  if (value.length <= strlen("20240115Z"))
    return FALSE;
  RsSpan zone = rs_ics_line_get_parameter(line, "TZID");
  gboolean is_utc = g_ascii_toupper(value.data[value.length - 1]) == 'Z';
  if (!zone.length && rs_ics_says(rs_ics_line_get_parameter(line, "VALUE"), "DATE") &&
      rs_span_find(value, rs_span_of("T000000")))
    return FALSE;
  scan->calendar->has_times = TRUE;
  scan->calendar->has_instants |= is_utc || zone.length;
  scan->calendar->has_floating_times |= !is_utc && !zone.length;
  GPtrArray *homes = scan->homes;
  if (zone.length && homes->len < MAX_HOMES &&
      (!homes->len || !rs_span_equal(zone, rs_span_of(homes->pdata[homes->len - 1]))))
    g_ptr_array_add(homes, rs_span_dup(zone));
  return TRUE;
}

static gboolean end_event(Scan *scan, guint64 to, RsIcsDamage damage, GError **error) {
  RsCalendar *calendar = scan->calendar;
  scan->place = IN_CALENDAR;
  scan->depth = 0;
  scan->head.to = to;
  scan->head.damage = damage ? damage : scan->head.damage;
  memcpy(scan->text->str, &scan->head, sizeof scan->head);
  RsIcsEvent event;
  rs_ics_event_load((RsSpan){scan->text->str, scan->text->len}, &event);
  if (!note_time(scan, &event.lines[RS_ICS_DTSTART]))
    note_time(scan, &event.lines[RS_ICS_DTEND]);
  return rs_ics_relations_add(scan->relations, calendar->n_events++, &event, error) &&
         rs_store_append(scan->events, scan->text->str, scan->text->len, error);
}

static void sample_accents(Scan *scan, RsSpan text) {
  if (scan->accents->len < ACCENT_SAMPLE_BYTES && rs_find_accent(text) < text.length)
    g_string_append_c(g_string_append_len(scan->accents, text.data, (gssize)text.length), '\n');
}

static void add_to_event(Scan *scan, const RsIcsLine *line) {
  const gsize before = scan->text->len;
  rs_ics_event_store_line(scan->text, line);
  if (scan->text->len == before)
    return;
  if (scan->lines.is_cut || scan->text->len > RS_ICS_MAX_EVENT_BYTES) {
    g_string_truncate(scan->text, before);
    scan->head.damage = RS_ICS_TOO_LARGE;
    return;
  }
  if (line->property >= RS_ICS_SUMMARY && line->property <= RS_ICS_ATTENDEE)
    sample_accents(scan, line->text);
}

static gboolean is_mark(const RsIcsLine *line, RsIcsProperty property, const char *component) {
  return line->property == property && rs_ics_says(line->value, component);
}

static void add_to_zone(Scan *scan, const RsIcsLine *line) {
  if (line->property == RS_ICS_TZID)
    rs_string_append_span(g_string_truncate(scan->zone_id, 0), line->value);
  if (scan->text->len < MAX_ZONE_BYTES)
    g_string_append_c(g_string_append_len(scan->text, line->text.data, (gssize)line->text.length),
                      '\n');
  if (!is_mark(line, RS_ICS_END, "VTIMEZONE"))
    return;
  scan->place = IN_CALENDAR;
  if (scan->text->len < MAX_ZONE_BYTES)
    rs_ics_zones_define(scan->calendar->zones, (RsSpan){scan->zone_id->str, scan->zone_id->len},
                        (RsSpan){scan->text->str, scan->text->len});
}

static void add_to_calendar(Scan *scan, const RsIcsLine *line) {
  if (is_mark(line, RS_ICS_BEGIN, "VTIMEZONE")) {
    scan->place = IN_ZONE;
    g_string_truncate(scan->text, 0);
    g_string_truncate(scan->zone_id, 0);
    add_to_zone(scan, line);
  } else if (line->property == RS_ICS_METHOD) {
    scan->is_cancellation = rs_ics_says(line->value, "CANCEL");
  } else if (line->property == RS_ICS_CALENDAR_NAME && !scan->name->len) {
    rs_ics_unescape_text(rs_ics_trim(line->value), scan->name);
    sample_accents(scan, line->text);
  } else if (line->property == RS_ICS_CALENDAR_ZONE && !scan->home->len) {
    rs_string_append_span(scan->home, line->value);
  } else if (line->property == RS_ICS_BEGIN) {
    scan->depth++;
  }
}

/* Whatever else is open ends where an event or a calendar begins or ends. */
static gboolean take_mark(Scan *scan, const RsIcsLine *line, gboolean is_event, GError **error) {
  const gboolean begins = line->property == RS_ICS_BEGIN;
  if (is_event && !begins) {
    if (scan->place != IN_EVENT)
      begin_event(scan, RS_ICS_NO_BEGIN);
    /* Within an alarm that never ended, the event's own lines may have been passed over. */
    return end_event(scan, scan->lines.offset, scan->depth ? RS_ICS_NO_END : RS_ICS_SOUND, error);
  }
  if (!is_event && begins && scan->place != OUTSIDE)
    return rs_file_fail_as_cut_off(scan->opening->input, error);
  if (scan->place == IN_EVENT && !end_event(scan, scan->line_start, RS_ICS_NO_END, error))
    return FALSE;
  scan->depth = 0;
  if (is_event) {
    begin_event(scan, RS_ICS_SOUND);
  } else {
    scan->place = begins ? IN_CALENDAR : OUTSIDE;
    scan->is_cancellation = FALSE;
    scan->calendar->end = scan->line_start;
  }
  return TRUE;
}

static gboolean take_line(Scan *scan, const RsIcsLine *line, GError **error) {
  const gboolean is_bound = line->property == RS_ICS_BEGIN || line->property == RS_ICS_END;
  const gboolean is_event = is_bound && rs_ics_says(line->value, "VEVENT");
  if (is_event || (is_bound && rs_ics_says(line->value, "VCALENDAR")))
    return take_mark(scan, line, is_event, error);
  if (scan->place == OUTSIDE)
    return TRUE;
  /* A stretch of zeros is what a disk or a download leaves of the events that it lost. */
  const char *zero = memchr(line->text.data, 0, line->text.length);
  if (zero && rs_span_find(line->text, (RsSpan){"\0\0\0\0", 4}))
    return rs_fail(error, RS_ERROR_INPUT,
                   _("“%s” is damaged: a part of it is no text, so events may be missing. Export "
                     "or download it again."),
                   rs_input_get_name(scan->opening->input));
  if (scan->place == IN_ZONE)
    add_to_zone(scan, line);
  else if (scan->depth || (is_bound && scan->place == IN_EVENT))
    scan->depth += line->property == RS_ICS_BEGIN ? 1 : is_bound && scan->depth ? -1 : 0;
  else if (scan->place == IN_EVENT)
    add_to_event(scan, line);
  else
    add_to_calendar(scan, line);
  return TRUE;
}

static gboolean try_home(RsCalendar *calendar, const char *id) {
  const RsIcsZone *zone = rs_ics_zones_get(calendar->zones, rs_span_of(id));
  if (!calendar->home && rs_ics_zone_has_rules(zone) &&
      zone != rs_ics_zones_get_utc(calendar->zones))
    calendar->home = zone;
  return calendar->home != NULL;
}

static void conclude(const Scan *scan) {
  RsCalendar *calendar = scan->calendar;
  const RsSpan accents = {scan->accents->str, scan->accents->len};
  if (!calendar->charset)
    calendar->charset = accents.length ? rs_charset_detect(accents) : RS_UTF8;
  g_autoptr(GString) name = g_string_new(NULL);
  rs_charset_to_utf8(calendar->charset, (RsSpan){scan->name->str, scan->name->len}, name);
  calendar->name = *g_strstrip(g_strdelimit(name->str, "\n", ' ')) ? g_strdup(name->str) : NULL;

  calendar->states_home = try_home(calendar, scan->home->str);
  for (guint i = 0; i < scan->homes->len && !calendar->home; i++)
    try_home(calendar, scan->homes->pdata[i]);
  if (calendar->states_home && calendar->has_floating_times) {
    calendar->has_instants = TRUE;
    calendar->has_floating_times = FALSE;
  }
}

gboolean rs_ics_scan(const RsOpening *opening, RsTextStream *text, RsCalendar *calendar,
                     RsStore *events, RsIcsRelations *relations, GError **error) {
  g_auto(Scan) scan = {opening,
                       calendar,
                       events,
                       relations,
                       rs_ics_line_reader_new(text, opening->progress),
                       .text = g_string_new(NULL),
                       g_string_new(NULL),
                       g_string_new(NULL),
                       g_string_new(NULL),
                       g_string_new(NULL),
                       g_ptr_array_new_with_free_func(g_free)};
  for (RsIcsLine line; rs_ics_line_reader_next(&scan.lines, &line);
       scan.line_start = scan.lines.offset)
    if (!take_line(&scan, &line, error))
      return FALSE;
  if (!rs_error_pass_on(&scan.lines.error, error))
    return FALSE;
  if (scan.place != OUTSIDE)
    return rs_file_fail_as_cut_off(opening->input, error);
  conclude(&scan);
  return rs_input_check_unchanged(opening->input, error);
}
