/* A series changes as a whole if its meetings change alike, or most do up to the last. The others
 * change one by one. */
#include "export/copy/calendar-changes.h"

#include "table/cells.h"
#include "table/formats/ics/rule.h"
#include "table/values/days.h"
#include "table/values/ics-time.h"

#include <xxhash.h>

typedef struct {
  char *key, *name; /* of the new room; NULL if it stays */
  RsPeriod time;
} Outcome;

struct RsChangedEvents {
  const RsCorrections *corrections;
  guint file;
  RsSource *source;
  const RsCalendar *calendar;
  RsRowParser *parser;
  RsCellDecoder *decoder;
  RsZone *given_zone; /* of times that have none; or NULL */
  RsStoreReader *changes, *rows;
  guint64 next;
  RsChangedEvent event;

  /* Of the row in hand. */
  RsIcsRowOrigin origin;
  GString *text;
  RsParsedRow parsed;
  guint n_rooms;
  GArray *outcomes; /* one for each of its bookings */
};

static void clear_outcome(gpointer data) {
  g_free(((Outcome *)data)->key);
  g_free(((Outcome *)data)->name);
}

static void free_place(gpointer data) {
  g_clear_pointer(&((RsPlacement *)data)->rooms, g_ptr_array_unref);
  g_free(data);
}

/* The changes are sorted by file. */
static guint64 find_first_change(RsChangedEvents *events) {
  guint64 low = 0;
  for (guint64 high = rs_store_get_count(events->corrections->changes); low < high;) {
    RsDecidedRow change;
    const guint64 middle = low + (high - low) / 2;
    if (rs_changes_read(events->changes, middle, &change, NULL) &&
        change.booking.row.file < events->file)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

RsChangedEvents *rs_changed_events_new(const RsCorrections *corrections, guint file) {
  RsSource *source = rs_result_get_sources(corrections->result)->pdata[file];
  const RsCalendar *calendar = rs_calendar_of(rs_source_get_table(source));
  RsChangedEvents *events = g_new(RsChangedEvents, 1);
  *events = (RsChangedEvents){
      corrections,
      file,
      source,
      calendar,
      .decoder = rs_cell_decoder_new(),
      .changes = rs_store_reader_new(corrections->changes),
      rs_store_reader_new(calendar->rows),
      .event = {.meetings = g_array_new(FALSE, FALSE, sizeof(RsChangedMeeting)),
                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_place)},
      .text = g_string_new(NULL),
      .outcomes = g_array_new(FALSE, TRUE, sizeof(Outcome))};
  g_array_set_clear_func(events->outcomes, clear_outcome);
  events->next = find_first_change(events);
  return events;
}

static void forget_event(RsChangedEvent *event) {
  g_strfreev(event->cells);
  g_free(event->rule);
  g_hash_table_remove_all(event->places);
  *event = (RsChangedEvent){.meetings = g_array_set_size(event->meetings, 0), event->places};
}

void rs_changed_events_free(RsChangedEvents *events) {
  forget_event(&events->event);
  g_array_unref(events->event.meetings);
  g_hash_table_unref(events->event.places);
  rs_row_parser_free(events->parser);
  rs_cell_decoder_free(events->decoder);
  rs_zone_unref(events->given_zone);
  rs_store_reader_free(events->changes);
  rs_store_reader_free(events->rows);
  g_string_free(events->text, TRUE);
  g_array_unref(events->outcomes);
  g_free(events);
}

/* Sets `is_found` unless the file has no more. */
static gboolean peek(RsChangedEvents *events, RsDecidedRow *change, gboolean *is_found,
                     GError **error) {
  *is_found = FALSE;
  for (; events->next < rs_store_get_count(events->corrections->changes); events->next++) {
    if (!rs_changes_read(events->changes, events->next, change, error))
      return FALSE;
    if (change->booking.row.file != events->file)
      break;
    *is_found =
        change->decision.action != RS_ACTION_ACCEPT && !(change->booking.flags & RS_BOOKING_PERSON);
    if (*is_found)
      break;
  }
  return TRUE;
}

/* Under its own number the row might be ignored, as the twin of another. */
static gboolean parse_row(RsChangedEvents *events, RsSpan text, GError **error) {
  if (!events->parser) {
    const RsTimeReading *times = &rs_source_get_reading(events->source)->times;
    const char *zone = times->zone ? times->zone : times->day_zone;
    events->given_zone = zone ? rs_zone_new(zone) : NULL;
    events->parser =
        rs_row_parser_new(events->source, rs_result_get_rules(events->corrections->result));
  }
  rs_string_append_span(g_string_truncate(events->text, 0), text);
  RsParsedRow *parsed = &events->parsed;
  if (!rs_row_parser_parse(events->parser, &(RsRow){events->file, 0, rs_string_pad(events->text)},
                           parsed, error))
    return FALSE;
  while (parsed->n_bookings && parsed->bookings[parsed->n_bookings - 1].flags & RS_BOOKING_PERSON)
    parsed->n_bookings--;
  for (events->n_rooms = 0; events->n_rooms < parsed->n_bookings &&
                            parsed->bookings[events->n_rooms].start == parsed->bookings->start;)
    events->n_rooms++;
  g_array_set_size(g_array_set_size(events->outcomes, 0), parsed->n_bookings);
  for (guint i = 0; i < parsed->n_bookings; i++)
    g_array_index(events->outcomes, Outcome, i).time =
        (RsPeriod){parsed->bookings[i].start, parsed->bookings[i].end};
  return TRUE;
}

/* A change that was made to the same event in another file may be of a meeting that this one lacks,
 * or has at another time. */
static void take_change(RsChangedEvents *events, const RsDecidedRow *change) {
  const RsBooking *bookings = events->parsed.bookings;
  const gboolean is_single = events->n_rooms && events->parsed.n_bookings == events->n_rooms &&
                             !(change->booking.flags & RS_BOOKING_MEETING);
  const gint64 start = is_single ? bookings->start : change->booking.start;
  guint first = 0;
  for (guint end = events->parsed.n_bookings; first < end;) {
    const guint middle = first + (end - first) / 2;
    if (bookings[middle].start < start)
      first = middle + 1;
    else
      end = middle;
  }
  const gboolean retimes = change->decision.time.from != change->booking.start ||
                           change->decision.time.to != change->booking.end;
  for (guint i = first; i < events->parsed.n_bookings && bookings[i].start == start; i++) {
    Outcome *outcome = &g_array_index(events->outcomes, Outcome, i);
    outcome->time = retimes ? change->decision.time : outcome->time;
    if (!outcome->key && rs_span_equal(bookings[i].room_key, change->booking.room_key) &&
        !rs_span_equal(change->room_key, change->booking.room_key)) {
      outcome->key = rs_span_dup(change->room_key);
      outcome->name = rs_span_dup(change->room_name);
    }
  }
}

/* `first` is the meeting's first booking, or G_MAXUINT for the old rooms. */
static RsPlacement *find_place(RsChangedEvents *events, guint first) {
  const Outcome *outcomes = (const Outcome *)(gpointer)events->outcomes->data;
  g_autoptr(GString) key = g_string_new(NULL);
  for (guint i = 0; first != G_MAXUINT && i < events->n_rooms; i++)
    if (outcomes[first + i].key)
      g_string_append_printf(key, "%u:%s\n", i, outcomes[first + i].key);
  RsPlacement *place = g_hash_table_lookup(events->event.places, key->str);
  if (place)
    return place;
  place = g_new(RsPlacement, 1);
  *place = (RsPlacement){key->len ? g_ptr_array_new_with_free_func(g_free) : NULL, events->file};
  for (guint i = 0; place->rooms && i < events->n_rooms; i++) {
    const Outcome *outcome = &outcomes[first + i];
    g_ptr_array_add(place->rooms, outcome->name
                                      ? g_strdup(outcome->name)
                                      : rs_span_dup(events->parsed.bookings[first + i].room));
    if (outcome->key)
      place->file = rs_row_editor_find_file(events->corrections->editor, events->file,
                                            rs_span_of(outcome->key));
  }
  g_hash_table_insert(events->event.places, g_strdup(key->str), place);
  return place;
}

/* As the event writes its start. A time that the clocks repeat may need UTC. */
static RsIcsTime to_time(const RsChangedEvents *events, gint64 instant, gint32 offset,
                         guint flags) {
  const RsIcsRowOrigin *origin = &events->origin;
  const RsIcsZone *own = origin->start.zone;
  const RsZone *rules = rs_ics_zone_has_rules(own)            ? own->rules
                        : rs_ics_zone_has_rules(origin->zone) ? origin->zone->rules
                                                              : events->given_zone;
  if (rules && flags & RS_BOOKING_ZONED)
    offset = rs_zone_get_offset_at(rules, instant);
  if (origin->start.is_date)
    return (RsIcsTime){rs_floor_to(instant + offset + RS_DAY / 2, RS_DAY), .is_date = TRUE};
  if (rs_ics_zone_has_rules(own) && rs_zone_get_offset(own->rules, instant + offset) != offset)
    return (RsIcsTime){instant, rs_ics_zones_get_utc(events->calendar->zones)};
  return (RsIcsTime){instant + offset, own};
}

static RsChangedMeeting describe_meeting(RsChangedEvents *events, guint first) {
  const RsBooking *booking = &events->parsed.bookings[first];
  const RsPeriod time = g_array_index(events->outcomes, Outcome, first).time;
  RsIcsTime id = events->origin.series_start;
  id.clock = booking->start + booking->start_offset - events->origin.shift;
  return (RsChangedMeeting){id, to_time(events, time.from, booking->start_offset, booking->flags),
                            to_time(events, time.to, booking->end_offset, booking->flags),
                            find_place(events, first)};
}

static gboolean is_retimed(const RsChangedEvents *events, guint first) {
  const RsPeriod time = g_array_index(events->outcomes, Outcome, first).time;
  return time.from != events->parsed.bookings[first].start ||
         time.to != events->parsed.bookings[first].end;
}

static gboolean has_no_end(const RsChangedEvent *event) {
  const RsSpan rule = rs_span_of(event->cells[RS_ICS_COLUMN_RULE]);
  return rule.length && !rs_ics_rule_get_part(rule, "COUNT").length &&
         !rs_ics_rule_get_part(rule, "UNTIL").length;
}

static void append_end(GString *rule, RsSpan old, const RsChangedEvents *events, gint64 shift) {
  const RsSpan count = rs_ics_rule_get_part(old, "COUNT");
  const RsIcsTime start = events->origin.start;
  gint64 until;
  RsIcsTimeForm form;
  if (count.length)
    rs_string_append_span(g_string_append(rule, ";COUNT="), count);
  if (!rs_ics_parse_time(rs_ics_rule_get_part(old, "UNTIL"), &until, &form))
    return;
  if (form == RS_ICS_UTC) {
    const RsIcsTime time = {until, rs_ics_zones_get_utc(events->calendar->zones)};
    until = rs_ics_time_get_instant(
        (RsIcsTime){rs_ics_time_get_clock(time, events->origin.zone) + shift, events->origin.zone});
  } else {
    until += form == RS_ICS_DATE
                 ? rs_floor_to(start.clock + shift, RS_DAY) - rs_floor_to(start.clock, RS_DAY)
                 : shift;
  }
  rs_ics_put_time(g_string_append(rule, ";UNTIL="), until, form);
}

/* Other events name a series' meetings by their starts, so then it cannot shift as a whole. */
static gboolean shift_series(RsChangedEvents *events, const GArray *meetings) {
  RsChangedEvent *event = &events->event;
  const RsChangedMeeting *all = (const RsChangedMeeting *)(gpointer)meetings->data;
  const gint64 shift = all->start.clock - all->id.clock, length = all->end.clock - all->start.clock;
  for (guint i = 0; i < meetings->len; i++)
    if (all[i].start.zone != all->id.zone || all[i].end.zone != all->id.zone ||
        all[i].start.clock - all[i].id.clock != shift ||
        all[i].end.clock - all[i].start.clock != length)
      return FALSE;
  const RsSpan old = rs_span_of(event->cells[RS_ICS_COLUMN_RULE]);
  g_autoptr(GString) rule = g_string_new(NULL);
  if (events->origin.flags & (RS_ICS_ROW_IS_SPLIT | RS_ICS_ROW_HAS_PERIODS) ||
      (shift && events->origin.flags & RS_ICS_ROW_HAS_OVERRIDES) ||
      (old.length && !rs_ics_rule_shift(old, events->origin.start.clock, shift, rule)))
    return FALSE;
  append_end(rule, old, events, shift);
  event->rule = old.length && shift ? g_strdup(rule->str) : NULL;
  event->shift = shift;
  event->start = event->end = events->origin.start;
  event->start.clock += shift;
  event->end.clock += shift + length;
  return TRUE;
}

/* No two events may have one RECURRENCE-ID, so it leaves its own to the meeting that changes. */
static void begin_later(RsChangedEvent *event, const RsChangedMeeting *first) {
  event->begins_later = event->is_retimed = TRUE;
  event->id = first->id;
  event->start = first->start;
  event->end = first->end;
}

static void change_series(RsChangedEvents *events, const GArray *meetings, gboolean is_removed) {
  RsChangedEvent *event = &events->event;
  const RsChangedMeeting *all = (const RsChangedMeeting *)(gpointer)meetings->data;
  const RsPlacement *last = all[meetings->len - 1].place;
  const guint flags = events->origin.flags;
  const gboolean is_apart = flags & (RS_ICS_ROW_IS_PERIOD | RS_ICS_ROW_HAS_PERIODS);
  if (is_removed && !is_apart) {
    event->place = NULL;
    return;
  }
  const gboolean is_all = last->count == meetings->len;
  if (!is_apart &&
      (last->file == events->file
           ? is_all || (last->count > 1 && (has_no_end(event) || 2 * last->count > meetings->len))
           : is_all && !(flags & RS_ICS_ROW_IS_SPLIT)))
    event->place = last;
  gboolean all_retimed = !is_apart;
  for (guint i = 0; i < meetings->len; i++)
    all_retimed &= is_retimed(events, i * events->n_rooms);
  const gboolean is_shifted = all_retimed && shift_series(events, meetings);
  event->is_retimed |= is_shifted;
  for (guint i = 0; i < meetings->len; i++) {
    RsChangedMeeting meeting = all[i];
    meeting.place = is_removed ? NULL : meeting.place;
    meeting.id.clock += event->shift;
    if (meeting.place != event->place || (!is_shifted && is_retimed(events, i * events->n_rooms)))
      g_array_append_val(event->meetings, meeting);
    else if (flags & RS_ICS_ROW_IS_OVERRIDE && i && event->meetings->len == i)
      begin_later(event, &meeting);
  }
}

static void begin_event(RsChangedEvents *events) {
  RsChangedEvent *event = &events->event;
  guint n_cells = 0;
  const RsSpan *cells = rs_cell_decoder_decode(events->decoder, rs_source_get_table(events->source),
                                               rs_string_pad(events->text), &n_cells);
  event->origin = events->origin;
  event->cells = g_new0(char *, RS_ICS_N_COLUMNS + 1);
  for (guint i = 0; i < RS_ICS_N_COLUMNS; i++) {
    event->cells[i] = rs_span_dup(i < n_cells ? cells[i] : (RsSpan){0});
    if (i == RS_ICS_COLUMN_UID || (i > RS_ICS_COLUMN_SUBJECT && i <= RS_ICS_COLUMN_RULE))
      event->digest = XXH3_64bits_withSeed(event->cells[i], strlen(event->cells[i]), event->digest);
  }
  if (!*event->cells[RS_ICS_COLUMN_UID])
    event->digest += event->origin.from;
  event->place = find_place(events, G_MAXUINT);
}

static void conclude_row(RsChangedEvents *events, gboolean is_removed) {
  RsChangedEvent *event = &events->event;
  if (!event->cells)
    begin_event(events);
  g_autoptr(GArray) meetings = g_array_new(FALSE, FALSE, sizeof(RsChangedMeeting));
  for (guint first = 0; first < events->parsed.n_bookings; first += events->n_rooms) {
    RsChangedMeeting meeting = describe_meeting(events, first);
    ((RsPlacement *)meeting.place)->count++;
    g_array_append_val(meetings, meeting);
  }
  if (!meetings->len)
    return;
  if (*event->cells[RS_ICS_COLUMN_RULE] || *event->cells[RS_ICS_COLUMN_ADDED] ||
      events->origin.flags & (RS_ICS_ROW_IS_PERIOD | RS_ICS_ROW_HAS_PERIODS)) {
    change_series(events, meetings, is_removed);
    return;
  }
  const RsChangedMeeting *only = &g_array_index(meetings, RsChangedMeeting, 0);
  event->place = is_removed ? NULL : only->place;
  event->is_retimed = is_retimed(events, 0);
  event->start = only->start;
  event->end = only->end;
}

/* `change` is its first. */
static gboolean read_row(RsChangedEvents *events, RsDecidedRow *change, gboolean *is_found,
                         GError **error) {
  const guint64 number = change->booking.row.number;
  gboolean is_removed = FALSE;
  if (!parse_row(events, change->booking.row.text, error))
    return FALSE;
  while (*is_found && change->booking.row.number == number) {
    is_removed |= change->decision.action == RS_ACTION_REMOVE;
    if (!is_removed)
      take_change(events, change);
    events->next++;
    if (!peek(events, change, is_found, error))
      return FALSE;
  }
  conclude_row(events, is_removed);
  return TRUE;
}

gboolean rs_changed_events_next(RsChangedEvents *events, const RsChangedEvent **event,
                                GError **error) {
  forget_event(&events->event);
  RsDecidedRow change;
  gboolean is_found;
  if (!peek(events, &change, &is_found, error))
    return FALSE;
  while (is_found) {
    if (!rs_calendar_read_row(events->rows, change.booking.row.number, &events->origin, NULL,
                              error))
      return FALSE;
    if (events->event.cells && events->origin.from != events->event.origin.from)
      break;
    if (!read_row(events, &change, &is_found, error))
      return FALSE;
  }
  *event = events->event.cells ? &events->event : NULL;
  return TRUE;
}

GArray *rs_changed_event_list_dates(const RsChangedEvent *event, RsIcsColumn column, gint64 shift) {
  GArray *times = g_array_new(FALSE, FALSE, sizeof(RsIcsTime));
  const RsIcsTime start = event->origin.start;
  for (RsSpan list = rs_span_of(event->cells[column]); list.length;) {
    RsMoment moment;
    if (rs_moment_parse_date(rs_ics_trim(rs_ics_take_item(&list, ';')), RS_DATE_ORDER_UNKNOWN,
                             &moment) != RS_MOMENT_OK)
      continue;
    RsIcsTime time = start;
    time.clock =
        moment.day * RS_DAY + shift +
        (moment.flags & RS_MOMENT_HAS_TIME ? moment.second
                                           : start.clock - rs_floor_to(start.clock, RS_DAY));
    g_array_append_val(times, time);
  }
  return times;
}
