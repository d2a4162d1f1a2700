/* From a row's rooms and times to its bookings. */
#include "base/error.h"
#include "booking/rows/parser-private.h"
#include "table/formats/ics/calendar.h"

#include <glib/gi18n-lib.h>

#define BOOKINGS_IN_PART RS_MAX_ROOMS_IN_ROW
/* Each booking may carry its row's text into the sort. */
#define MAX_BYTES_OF_BOOKINGS ((guint64)10000 * RS_MIB)

static void note_times(RsRowParser *parser, const RsTimes *times) {
  for (RsRole role = RS_ROLE_START; role <= RS_ROLE_END; role += RS_ROLE_END - RS_ROLE_START) {
    gboolean has_offset = role == RS_ROLE_START ? times->start_has_offset : times->end_has_offset;
    guint signs = has_offset || parser->zone ? RS_SIGN(INSTANT) : RS_SIGN(WALL_CLOCK);
    signs |= times->flags & RS_BOOKING_OPEN_END ? RS_SIGN(OPEN_END) : 0;
    if (G_UNLIKELY(signs & ~parser->evidence.signs)) {
      RsSpan time = rs_parser_get_cell(parser, role + 1);
      rs_parser_note(parser, signs, time.length ? time : rs_parser_get_cell(parser, role));
    }
  }
}

static gboolean is_at_home(const RsZone *home, const RsBooking *booking) {
  return home && rs_zone_get_offset_at(home, booking->start) == booking->start_offset &&
         rs_zone_get_offset_at(home, booking->end) == booking->end_offset;
}

/* Until the zone is known, a time with no offset borrows that of the row's other time. */
static void place(const RsRowParser *parser, const RsZone *zone, const RsTimes *times,
                  RsPeriod local, RsBooking *booking) {
  gint64 start = local.from, end = local.to;
  gint32 start_offset = times->start_has_offset ? times->start_offset : times->end_offset;
  gint32 end_offset = times->end_has_offset ? times->end_offset : times->start_offset;
  if (zone && !times->start_has_offset)
    start_offset = rs_zone_get_offset(zone, start);
  if (zone && !times->end_has_offset)
    end_offset = rs_zone_get_offset(zone, end);
  /* A start that the clocks skip must not overtake its end. */
  if (zone && !times->start_has_offset && !times->end_has_offset &&
      (end > start) != (end - end_offset > start - start_offset))
    end_offset = start_offset;
  booking->start = start - start_offset - times->before;
  booking->end = end - (times->is_elapsed ? start_offset : end_offset) + times->after;
  if (zone && !times->start_has_offset && times->is_elapsed)
    end_offset = rs_zone_get_offset_at(zone, booking->end);
  booking->start_offset = start_offset;
  booking->end_offset = end_offset;
  booking->flags = times->flags;
  if (zone || times->start_has_offset || times->end_has_offset)
    booking->flags |= RS_BOOKING_ZONED |
                      (is_at_home(parser->reading->times.home, booking) ? RS_BOOKING_AT_HOME : 0);
}

G_GNUC_NO_INLINE static guint32 refuse_row(const RsRowParser *parser, guint n_rooms,
                                           gboolean has_too_many_meetings, GError **error) {
  const char *file = rs_table_get_name(parser->table);
  g_autofree char *row = g_strdup_printf("%" G_GUINT64_FORMAT, parser->row->number);
  if (has_too_many_meetings)
    rs_fail(error, RS_ERROR_LIMIT,
            _("In “%s”, row %s has more than 100,000 meetings, which is the limit. Check its "
              "dates, and how it repeats."),
            file, row);
  else if (n_rooms > RS_MAX_ROOMS_IN_ROW)
    rs_fail(error, RS_ERROR_LIMIT,
            _("In “%s”, row %s names more than 1,000 rooms, which is the limit. Split the "
              "row."),
            file, row);
  else
    rs_fail(error, RS_ERROR_LIMIT,
            _("In “%s”, the rooms and meetings of row %s make more than a million bookings, or 10 "
              "GB of "
              "them, which is the limit. Split the row."),
            file, row);
  return RS_REASON_FAILED;
}

/* A booking for each room at each of the next meetings. */
static void multiply(RsRowParser *parser, RsRowRest *rest, guint most_meetings,
                     RsParsedRow *parsed) {
  const guint n_rooms = rest->rooms->n_rooms,
              n_meetings = MIN(rest->count - rest->next, most_meetings);
  const guint flags = RS_BOOKING_EXTRA | (rest->count > 1 ? RS_BOOKING_MEETING : 0) |
                      (rest->count > 1 || n_rooms > 1 ? RS_BOOKING_PART : 0);
  RsBooking *first = (RsBooking *)g_array_set_size(parser->bookings, n_meetings * n_rooms)->data;
  for (guint room = 0; room < n_rooms; room++) {
    RsBooking booking;
    rs_parser_name_room(parser, rest->rooms, room, &booking);
    for (guint i = 0; i < n_meetings; i++) {
      place(parser, rest->zone, &rest->times, rest->meetings[rest->next + i], &booking);
      booking.flags |= flags;
      first[i * n_rooms + room] = booking;
    }
  }
  if (!rest->next)
    first->flags &= ~(guint)RS_BOOKING_EXTRA;
  rest->next += n_meetings;
  *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, first, n_meetings * n_rooms, rest->next < rest->count};
}

void rs_row_parser_give_parts(RsRowParser *parser) {
  parser->gives_parts = TRUE;
}

void rs_row_parser_take_more(RsRowParser *parser, RsParsedRow *parsed) {
  multiply(parser, &parser->rest, BOOKINGS_IN_PART / parser->rest.rooms->n_rooms, parsed);
}

RsRowClock rs_row_parser_get_clock(const RsRowParser *parser) {
  return parser->clock;
}

static void note_clock(RsRowParser *parser, const RsZone *zone, const RsTimes *times) {
  parser->clock =
      (RsRowClock){times->has_no_zone || times->start_has_offset ? NULL : zone, times->is_elapsed};
}

const RsZone *rs_parser_get_zone(RsRowParser *parser, const char *name) {
  RsZone *zone = g_hash_table_lookup(parser->zones, name);
  if (!zone && *name && (zone = rs_zone_new(name)))
    g_hash_table_insert(parser->zones, g_strdup(name), zone);
  return zone;
}

/* "BST" and "UTC+2" mean what they do after a time. */
static char *name_zone(RsSpan utf8) {
  g_autofree char *time = g_strdup_printf("12:00:00 %.*s", (int)utf8.length, utf8.data);
  RsMoment moment;
  if (rs_moment_parse_time(rs_span_of(time), &moment) != RS_MOMENT_OK ||
      !(moment.flags & RS_MOMENT_HAS_OFFSET))
    return rs_span_dup(utf8);
  int minutes = ABS(moment.offset) / 60;
  return g_strdup_printf("%c%02d:%02d", moment.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

static const RsZone *recall_zone(RsRowParser *parser, RsSpan cell) {
  guint32 hash = rs_memo_hash(cell);
  const RsZone **known = (const RsZone **)rs_memo_find(&parser->zone_cells, cell, hash);
  if (known)
    return *known;
  const RsTimeReading *times = &parser->reading->times;
  RsSpan utf8 = rs_parser_decode(parser, cell, parser->utf8);
  g_autofree char *name =
      !utf8.length && times->day_zone ? g_strdup(times->day_zone) : name_zone(utf8);
  const RsZone *zone = rs_calendar_find_zone(parser->table, utf8);
  zone = zone ? zone : rs_parser_get_zone(parser, name);
  if ((known = (const RsZone **)rs_memo_add(&parser->zone_cells, cell, hash, sizeof(gpointer))))
    *known = zone;
  return zone;
}

/* Returns a reason, or 0. */
static guint32 take_row_zone(RsRowParser *parser) {
  const RsTimeReading *times = &parser->reading->times;
  RsSpan cell = parser->cells[times->zone_column];
  RsSpan name = rs_parser_decode(parser, cell, parser->utf8);
  if (!times->zones_differ) {
    if (name.length && !rs_span_equal(name, times->first_zone))
      rs_parser_note(parser, RS_SIGN(OTHER_ZONE), cell);
    return 0;
  }
  const RsZone *zone = recall_zone(parser, cell);
  parser->zone = zone ? zone : parser->given_zone;
  return parser->zone || !name.length ? 0 : rs_reason_at(RS_REASON_UNREADABLE, times->zone_column);
}

/* A series that is written with an offset keeps to the clock of its zone, if that is known. Returns
 * the zone whose clock it is on, even if that changes nothing of its bookings; or NULL. */
static const RsZone *find_clock(RsRowParser *parser, RsRowRest *rest) {
  RsTimes *times = &rest->times;
  int column = parser->reading->times.zone_column;
  const RsZone *own = column != RS_NO_COLUMN ? recall_zone(parser, parser->cells[column]) : NULL;
  const RsZone *zone = own ? own : parser->given_zone;
  if (!zone || !times->start_has_offset || !times->end_has_offset)
    return zone;
  gint64 start = times->start - times->start_offset, end = times->end - times->end_offset;
  gint32 offset = rs_zone_get_offset_at(zone, start);
  if (!own && (!offset || offset != times->start_offset))
    return NULL;
  times->start = start + offset;
  times->end = end + (times->is_elapsed ? offset : rs_zone_get_offset_at(zone, end));
  times->start_has_offset = times->end_has_offset = FALSE;
  return rest->zone = zone;
}

G_GNUC_NO_INLINE static guint32 make_several(RsRowParser *parser, const RsRoomList *rooms,
                                             const RsTimes *times, gboolean in_parts,
                                             RsParsedRow *parsed, GError **error) {
  RsPeriod once = {times->start, times->end};
  RsRowRest *rest = &parser->rest;
  *rest = (RsRowRest){rooms, *times, times->has_no_zone ? NULL : parser->zone, &once, 0, 1};
  if (times->is_series) {
    const RsZone *clock = times->has_no_zone ? NULL : find_clock(parser, rest);
    guint32 reason =
        rs_parser_list_meetings(parser, &rest->times, clock, &rest->meetings, &rest->count);
    if (reason)
      return reason == RS_REASON_FAILED ? refuse_row(parser, 0, TRUE, error) : reason;
  }
  note_clock(parser, rest->zone, &rest->times);
  guint64 count = (guint64)rest->count * rooms->n_rooms;
  if (rooms->n_rooms > RS_MAX_ROOMS_IN_ROW || count > RS_MAX_BOOKINGS_IN_ROW ||
      count * parser->row->text.length > MAX_BYTES_OF_BOOKINGS)
    return refuse_row(parser, rooms->n_rooms, FALSE, error);
  multiply(parser, rest, in_parts ? BOOKINGS_IN_PART / rooms->n_rooms : rest->count, parsed);
  rest->meetings = times->is_series ? rest->meetings : NULL;
  return 0;
}

guint32 rs_parser_make_bookings(RsRowParser *parser, const RsRoomList *rooms, const RsTimes *times,
                                gboolean in_parts, RsParsedRow *parsed, GError **error) {
  RsBooking *booking = &parser->booking;
  gboolean needs_zone = parser->reading->times.zone_column != RS_NO_COLUMN &&
                        !(times->start_has_offset && times->end_has_offset);
  guint32 reason = needs_zone ? take_row_zone(parser) : 0;
  if (reason)
    return reason;
  place(parser, times->has_no_zone ? NULL : parser->zone, times,
        (RsPeriod){times->start, times->end}, booking);
  gboolean is_forward = booking->end - times->after > booking->start + times->before;
  if (is_forward || times->start_has_offset != times->end_has_offset)
    note_times(parser, times);
  if (!is_forward)
    return rs_reason_at(RS_REASON_END_NOT_AFTER_START, RS_NO_COLUMN);
  if (times->is_series || rooms->n_rooms > 1)
    return make_several(parser, rooms, times, in_parts, parsed, error);
  note_clock(parser, parser->zone, times);
  rs_parser_name_room(parser, rooms, 0, booking);
  *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, booking, 1};
  return 0;
}
