/* From a row's rooms and times to its bookings. */
#include "base/error.h"
#include "booking/rows/parser-private.h"

#include <glib/gi18n-lib.h>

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

/* Until the zone is known, a time with no offset borrows that of the row's other time. */
static void place(const RsRowParser *parser, const RsTimes *times, gint64 shift,
                  RsBooking *booking) {
  const RsZone *zone = parser->zone;
  gint64 start = times->start + shift, end = times->end + shift;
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
    booking->flags |= RS_BOOKING_ZONED;
}

static gboolean check_limits(const RsRowParser *parser, guint n_rooms, guint n_meetings,
                             GError **error) {
  if (n_meetings <= RS_MAX_MEETINGS && n_rooms <= RS_MAX_ROOMS_IN_ROW &&
      n_meetings * n_rooms <= RS_MAX_BOOKINGS_IN_ROW)
    return TRUE;
  const char *file = rs_table_get_name(parser->table);
  g_autofree char *row = g_strdup_printf("%" G_GUINT64_FORMAT, parser->row->number);
  if (n_meetings > RS_MAX_MEETINGS)
    return rs_fail(error, RS_ERROR_LIMIT,
                   _("In “%s”, row %s has more than 1,000 meetings, which is the limit. Check its "
                     "dates."),
                   file, row);
  if (n_rooms > RS_MAX_ROOMS_IN_ROW)
    return rs_fail(error, RS_ERROR_LIMIT,
                   _("In “%s”, row %s names more than 1,000 rooms, which is the limit. Split the "
                     "row."),
                   file, row);
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("In “%s”, the rooms and meetings of row %s make more than 10,000 bookings, "
                   "which is the limit. Split the row."),
                 file, row);
}

static guint count_meetings(const RsTimes *times) {
  guint n_days = (guint)(times->last_day - times->first_day) + 1;
  guint count = n_days / 7 * (guint)__builtin_popcount(times->weekdays);
  for (guint i = 0; i < n_days % 7; i++)
    count += times->weekdays >> rs_day_get_weekday(times->first_day + (gint32)i) & 1;
  return count;
}

/* A booking for each room at each meeting. */
static guint32 multiply(RsRowParser *parser, const RsRoomList *rooms, const RsTimes *times,
                        RsParsedRow *parsed, GError **error) {
  guint n_meetings = times->weekdays ? count_meetings(times) : 1;
  if (!n_meetings)
    return rs_reason_at(RS_REASON_NO_MEETING, parser->roles[RS_ROLE_DAYS]);
  if (!check_limits(parser, rooms->n_rooms, n_meetings, error))
    return RS_REASON_FAILED;
  guint count = n_meetings * rooms->n_rooms;
  RsBooking *first = (RsBooking *)g_array_set_size(parser->bookings, count)->data, *next = first;
  for (gint32 day = 0; next < first + count; day++) {
    if (times->weekdays && !(times->weekdays >> rs_day_get_weekday(times->first_day + day) & 1))
      continue;
    for (guint i = 0; i < rooms->n_rooms; i++, next++) {
      place(parser, times, day * RS_DAY, next);
      rs_parser_name_room(parser, rooms, i, next);
      next->flags |= (count > 1 ? RS_BOOKING_PART : 0) | (next > first ? RS_BOOKING_EXTRA : 0);
      next->flags |= n_meetings > 1 ? RS_BOOKING_MEETING : 0;
    }
  }
  *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, first, count};
  return 0;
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
  g_autofree char *name = name_zone(rs_parser_decode(parser, cell, parser->utf8));
  const RsZone *zone = rs_parser_get_zone(parser, name);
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

guint32 rs_parser_make_bookings(RsRowParser *parser, const RsRoomList *rooms, const RsTimes *times,
                                RsParsedRow *parsed, GError **error) {
  RsBooking *booking = &parser->booking;
  gboolean needs_zone = parser->reading->times.zone_column != RS_NO_COLUMN &&
                        !(times->start_has_offset && times->end_has_offset);
  guint32 reason = needs_zone ? take_row_zone(parser) : 0;
  if (reason)
    return reason;
  place(parser, times, 0, booking);
  gboolean is_forward = booking->end - times->after > booking->start + times->before;
  if (is_forward || times->start_has_offset != times->end_has_offset)
    note_times(parser, times);
  if (!is_forward)
    return rs_reason_at(RS_REASON_END_NOT_AFTER_START, RS_NO_COLUMN);
  if (times->weekdays || rooms->n_rooms > 1)
    return multiply(parser, rooms, times, parsed, error);
  rs_parser_name_room(parser, rooms, 0, booking);
  *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, booking, 1};
  return 0;
}
