#include "table/formats/ics/event-rows.h"

#include "table/charset.h"
#include "table/csv-cell.h"
#include "table/formats/ics/meetings.h"
#include "table/values/days.h"
#include "table/values/moment.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

/* So much of a title or a name is shown. */
#define MAX_TEXT_BYTES 2000
#define MAX_ADDRESSES 5000
#define MAX_ADDRESS_BYTES 320
#define MAX_ROOMS_BYTES (64 * RS_KIB)

static const char header[] = "Subject,Room,Start,End,All day,Time zone,Repeat,Dates skipped,"
                             "Further dates,Status,Show as,Organiser,Organiser email,UID,Replaced,"
                             "Problem\n";

typedef struct {
  RsCalendar *calendar;
  RsStoreReader *events, *series;
  GArray *notes;
  RsIcsMeetings meetings;
  RsIcsEvent event;
  RsIcsRowOrigin origin;
  GHashTable *attendees; /* the names of the rooms whose address is known, as they are written */
  GString *row, *cell, *utf8, *rooms;
  gboolean names_rooms;
} Maker;

static void clear_maker(Maker *maker) {
  rs_store_reader_free(maker->events);
  rs_store_reader_free(maker->series);
  g_array_unref(maker->notes);
  rs_ics_meetings_clear(&maker->meetings);
  g_hash_table_unref(maker->attendees);
  GString *strings[] = {maker->row, maker->cell, maker->utf8, maker->rooms};
  for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
    g_string_free(strings[i], TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Maker, clear_maker)

static RsSpan to_utf8(const Maker *maker, RsSpan text) {
  if (rs_is_plain_ascii(text))
    return text;
  rs_charset_to_utf8(maker->calendar->charset, text, g_string_truncate(maker->utf8, 0));
  return (RsSpan){maker->utf8->str, maker->utf8->len};
}

static void add_utf8(const Maker *maker, RsSpan utf8) {
  if (utf8.length)
    rs_csv_append_cell(maker->row, utf8, ',', RS_CSV_AS_IT_IS);
  g_string_append_c(maker->row, ',');
}

static void add_word(const Maker *maker, const char *word) {
  g_string_append_c(g_string_append(maker->row, word), ',');
}

static void add_text(const Maker *maker, RsSpan text) {
  RsSpan utf8 = to_utf8(maker, text);
  if (utf8.length > MAX_TEXT_BYTES)
    utf8.length = (gsize)(g_utf8_find_prev_char(utf8.data, utf8.data + MAX_TEXT_BYTES) - utf8.data);
  add_utf8(maker, utf8);
}

static void add_value(const Maker *maker, RsIcsProperty property) {
  rs_ics_unescape_text(rs_ics_trim(maker->event.lines[property].value),
                       g_string_truncate(maker->cell, 0));
  add_text(maker, (RsSpan){maker->cell->str, maker->cell->len});
}

/* A time that the clocks repeat needs its offset, and so does one beside a zone with no rules. */
static void put_time(GString *row, RsIcsTime time, const RsIcsZone *zone, guint flags) {
  const gint64 clock = rs_ics_time_get_clock(time, zone);
  RsMoment moment = {rs_day_of(clock), (gint32)(clock - rs_floor_to(clock, RS_DAY)),
                     .flags = flags | RS_MOMENT_HAS_DATE | (time.is_date ? 0 : RS_MOMENT_HAS_TIME)};
  if (time.zone != zone && rs_ics_zone_has_rules(time.zone)) {
    moment.offset = (gint32)(clock - rs_ics_time_get_instant(time));
    if (!rs_ics_zone_has_rules(zone) || rs_zone_get_offset(zone->rules, clock) != moment.offset)
      moment.flags |= RS_MOMENT_HAS_OFFSET;
  }
  char text[RS_MOMENT_TEXT_MAX];
  g_string_append_len(row, text, rs_moment_format(&moment, text) - text);
}

static int compare_times(gconstpointer a, gconstpointer b) {
  const RsIcsTime *one = a, *other = b;
  return RS_COMPARE(one->clock, other->clock);
}

static void add_times(const Maker *maker, GArray *times, const RsIcsZone *zone) {
  if (times->len > 1)
    g_array_sort(times, compare_times);
  const RsIcsTime *all = (const RsIcsTime *)(gpointer)times->data;
  for (guint i = 0; i < times->len; i++)
    if (!i || all[i].clock != all[i - 1].clock || all[i].is_date != all[i - 1].is_date)
      put_time(g_string_append(maker->row, i ? "; " : ""), all[i], zone, 0);
  g_string_append_c(maker->row, ',');
}

/* A single time in UTC is shown on the calendar's own clock. A series repeats on the one that it
 * was written in. */
static const RsIcsZone *choose_zone(const RsCalendar *calendar, RsIcsTime start, gboolean repeats) {
  if (start.is_date)
    return calendar->has_instants ? calendar->home : NULL;
  if (!start.zone)
    return calendar->states_home ? calendar->home : NULL;
  return calendar->home && !repeats && start.zone == rs_ics_zones_get_utc(calendar->zones)
             ? calendar->home
             : start.zone;
}

static const char *get_status(const Maker *maker) {
  RsSpan status = maker->event.lines[RS_ICS_STATUS].value;
  if (maker->event.head.is_withdrawn || rs_ics_says(status, "CANCELLED") ||
      rs_ics_says(status, "CANCELED"))
    return "Cancelled";
  if (maker->names_rooms && !maker->rooms->len)
    return "Declined";
  return rs_ics_says(status, "TENTATIVE")   ? "Tentative"
         : rs_ics_says(status, "CONFIRMED") ? "Confirmed"
                                            : "";
}

static void add_when(const Maker *maker, const RsIcsPeriod *period, const RsIcsZone *zone,
                     gboolean repeats) {
  const RsIcsMeetings *meetings = &maker->meetings;
  if (!meetings->has_start) {
    add_word(maker, ",,,,,,");
    return;
  }
  put_time(maker->row, period->start, zone, 0);
  /* Among times, days end at a midnight. Alone they are nights, up to a day of departure. */
  put_time(g_string_append_c(maker->row, ','), period->end, zone,
           maker->calendar->has_times ? RS_MOMENT_HAS_TIME : 0);
  add_word(maker, period->start.is_date ? ",Yes" : ",No");
  add_utf8(maker, rs_span_of(zone ? zone->label : ""));
  if (!repeats) {
    add_word(maker, ",,");
    return;
  }
  add_utf8(maker, to_utf8(maker, (RsSpan){meetings->rule->str, meetings->rule->len}));
  add_times(maker, meetings->skipped, zone);
  add_times(maker, meetings->added, zone);
}

static gboolean is_left_out(const RsIcsMeetings *meetings) {
  for (guint i = 0; i < meetings->skipped->len; i++) {
    const RsIcsTime *time = &g_array_index(meetings->skipped, RsIcsTime, i);
    if (time->clock ==
        (time->is_date ? rs_floor_to(meetings->start.clock, RS_DAY) : meetings->start.clock))
      return TRUE;
  }
  return FALSE;
}

/* `period` is NULL for the event's own row. */
static void write_row(const Maker *maker, const RsIcsPeriod *period) {
  const RsIcsMeetings *meetings = &maker->meetings;
  const RsIcsEvent *event = &maker->event;
  const RsIcsLine *organiser = &event->lines[RS_ICS_ORGANIZER];
  const RsIcsPeriod time = period ? *period : (RsIcsPeriod){meetings->start, meetings->end};
  const gboolean repeats = !period && rs_ics_meetings_repeat(meetings);
  RsIcsRowOrigin origin = maker->origin;
  origin.zone =
      choose_zone(maker->calendar, time.start,
                  repeats || meetings->periods->len || origin.flags & RS_ICS_ROW_IS_SPLIT);
  origin.flags |= period ? RS_ICS_ROW_IS_PERIOD : 0;
  g_string_append_len(g_string_truncate(maker->row, 0), (const char *)&origin, sizeof origin);
  add_value(maker, RS_ICS_SUMMARY);
  add_utf8(maker, (RsSpan){maker->rooms->str, maker->rooms->len});
  add_when(maker, &time, origin.zone, repeats);
  add_word(maker, get_status(maker));
  add_word(maker, rs_ics_says(event->lines[RS_ICS_TRANSP].value, "TRANSPARENT") ? "Free" : "Busy");
  g_string_truncate(maker->cell, 0);
  if (organiser->value.length)
    rs_ics_line_append_name(organiser, maker->cell);
  add_text(maker, (RsSpan){maker->cell->str, maker->cell->len});
  add_text(maker, rs_ics_line_get_address(organiser));
  add_value(maker, RS_ICS_UID);
  add_word(maker, meetings->is_replaced                          ? "By a later version"
                  : !period && !repeats && is_left_out(meetings) ? "Skipped"
                                                                 : "");
  add_utf8(maker, rs_span_of(meetings->fault ? meetings->fault : ""));
  maker->row->str[maker->row->len - 1] = '\n';
}

static gboolean add_row(Maker *maker, const RsIcsPeriod *period, GError **error) {
  RsIcsMeetings *meetings = &maker->meetings;
  write_row(maker, period);
  if (maker->row->len > RS_MAX_ROW_BYTES) {
    g_free(meetings->fault);
    meetings->fault = g_strdup(_("The event has too many dates to skip or to add."));
    meetings->rule->len = meetings->added->len = meetings->skipped->len = 0;
    write_row(maker, period);
  }
  return rs_store_append(maker->calendar->rows, maker->row->str, maker->row->len, error);
}

static void find_rooms(Maker *maker) {
  GPtrArray *places = maker->calendar->places;
  maker->names_rooms = rs_ics_event_list_rooms(&maker->event, g_string_truncate(maker->cell, 0));
  if (maker->cell->len > MAX_ROOMS_BYTES && !maker->meetings.fault)
    maker->meetings.fault = g_strdup(_("The names of the event’s rooms are too long."));
  RsSpan rooms = to_utf8(maker, (RsSpan){maker->cell->str, MIN(maker->cell->len, MAX_ROOMS_BYTES)});
  rs_string_append_span(g_string_truncate(maker->rooms, 0), rooms);
  maker->calendar->n_with_rooms += (guint)maker->names_rooms;
  if (maker->names_rooms && places->len < RS_ICS_MAX_PLACES &&
      (!strstr(maker->rooms->str, "://") || strchr(maker->rooms->str, ' ')) &&
      !g_ptr_array_find_with_equal_func(places, maker->rooms->str, g_str_equal, NULL))
    g_ptr_array_add(places, g_strndup(maker->rooms->str, MAX_TEXT_BYTES));
}

static void learn_addresses(const Maker *maker) {
  RsIcsLine line;
  for (RsSpan rest = maker->event.list; g_hash_table_size(maker->attendees) < MAX_ADDRESSES &&
                                        rs_ics_event_take_line(&rest, RS_ICS_ATTENDEE, &line);) {
    const RsSpan address = rs_ics_trim(line.value);
    rs_ics_attendee_append_room(&line, g_string_truncate(maker->cell, 0));
    if (g_hash_table_contains(maker->attendees, maker->cell->str) ||
        MAX(address.length, maker->cell->len) > MAX_ADDRESS_BYTES || !rs_is_plain_ascii(address) ||
        memchr(address.data, '\r', address.length))
      continue;
    g_hash_table_add(maker->attendees, g_strdup(maker->cell->str));
    g_autofree char *name = rs_span_dup(to_utf8(maker, rs_span_of(maker->cell->str)));
    g_hash_table_insert(maker->calendar->addresses, rs_natural_key(name), rs_span_dup(address));
  }
}

static guint find_flags(const Maker *maker) {
  static const guint flags[] = {
      [RS_ICS_NOTE_REPLACES] = RS_ICS_ROW_MUST_STAY,
      [RS_ICS_NOTE_SHARES_UID] = RS_ICS_ROW_SHARES_UID,
      [RS_ICS_NOTE_CONTINUES] = RS_ICS_ROW_IS_SPLIT | RS_ICS_ROW_MUST_STAY,
      [RS_ICS_NOTE_ENDS_BEFORE] = RS_ICS_ROW_IS_SPLIT | RS_ICS_ROW_MUST_STAY,
      [RS_ICS_NOTE_SKIPS] = RS_ICS_ROW_HAS_OVERRIDES};
  guint found =
      (rs_ics_event_has(&maker->event, RS_ICS_RECURRENCE_ID) ? RS_ICS_ROW_IS_OVERRIDE : 0) |
      (maker->meetings.periods->len ? RS_ICS_ROW_HAS_PERIODS : 0);
  for (guint i = 0; i < maker->notes->len; i++)
    found |= flags[g_array_index(maker->notes, RsIcsNote, i).kind];
  return found;
}

static gboolean load(RsStoreReader *reader, guint64 number, RsIcsEvent *event, GError **error) {
  RsSpan stored;
  if (!rs_store_read(reader, number, &stored, error))
    return FALSE;
  rs_ics_event_load(stored, event);
  return TRUE;
}

static gboolean add_event(Maker *maker, guint64 number, GError **error) {
  const RsIcsMeetings *meetings = &maker->meetings;
  const RsIcsNote *of_series = NULL;
  for (guint i = 0; i < maker->notes->len; i++) {
    const RsIcsNote *note = &g_array_index(maker->notes, RsIcsNote, i);
    if (note->kind == RS_ICS_NOTE_CONTINUES || note->kind == RS_ICS_NOTE_CHANGES)
      of_series = note;
  }
  RsIcsEvent series;
  if (!load(maker->events, number, &maker->event, error) ||
      (of_series && !load(maker->series, of_series->other, &series, error)))
    return FALSE;
  const gboolean continues = of_series && of_series->kind == RS_ICS_NOTE_CONTINUES;
  rs_ics_meetings_find(&maker->meetings, &maker->event, maker->notes, continues ? &series : NULL,
                       maker->calendar->zones, maker->calendar->home);
  maker->origin = (RsIcsRowOrigin){maker->event.head.from,
                                   maker->event.head.to,
                                   .start = meetings->start,
                                   meetings->series_start,
                                   meetings->shift,
                                   .meeting = meetings->id,
                                   rs_ics_parse_sequence(maker->event.lines[RS_ICS_SEQUENCE].value),
                                   find_flags(maker)};
  maker->calendar->shares_uids |= (maker->origin.flags & RS_ICS_ROW_SHARES_UID) != 0;
  if (of_series && !continues && !series.head.damage) {
    maker->origin.series_from = series.head.from;
    maker->origin.series_to = series.head.to;
    maker->origin.series_start = of_series->time;
  }
  find_rooms(maker);
  if (rs_ics_event_has(&maker->event, RS_ICS_ATTENDEE))
    learn_addresses(maker);
  const GArray *periods = maker->meetings.periods;
  for (guint i = 0; i <= periods->len; i++)
    if (!add_row(maker, i ? &g_array_index(periods, RsIcsPeriod, i - 1) : NULL, error))
      return FALSE;
  return TRUE;
}

gboolean rs_ics_make_rows(RsCalendar *calendar, RsStore *events, RsIcsRelations *relations,
                          RsProgress *progress, GError **error) {
  g_auto(Maker) maker = {calendar,
                         rs_store_reader_new(events),
                         rs_store_reader_new(events),
                         g_array_new(FALSE, FALSE, sizeof(RsIcsNote)),
                         rs_ics_meetings_new(),
                         .attendees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_string_new(NULL),
                         g_string_new(NULL),
                         g_string_new(NULL),
                         g_string_new(NULL)};
  g_string_append_len(maker.row, (const char *)&(RsIcsRowOrigin){0}, sizeof(RsIcsRowOrigin));
  g_string_append(maker.row, header);
  if (!rs_store_append(calendar->rows, maker.row->str, maker.row->len, error))
    return FALSE;
  for (guint64 number = 0; number < calendar->n_events; number++)
    if (!rs_ics_relations_take(relations, number, maker.notes, error) ||
        ((maker.notes->len || number % 256 == 0) && !rs_progress_check(progress, error)) ||
        !add_event(&maker, number, error))
      return FALSE;
  return TRUE;
}
