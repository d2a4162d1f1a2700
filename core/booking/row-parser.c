#include "base/error.h"

#include "booking/reading/parser-private.h"
#include "table/cells.h"
#include "table/charset.h"
#include "table/natural.h"

#include <glib/gi18n-lib.h>

static const char padding[RS_PADDING];

static guint count_wanted(const RsRowParser *parser) {
  const RsSource *source = parser->source;
  int last = MAX(0, MAX(source->own_days, source->own_building));
  for (RsRole role = 0; role < RS_ROLE_GUEST; role++)
    last = MAX(last, parser->roles[role]);
  for (guint i = 0; i < parser->filters->len; i++)
    last = MAX(last, g_array_index(parser->filters, RsRowFilter, i).column);
  return (guint)last + 1;
}

RsRowParser *rs_row_parser_new(RsSource *source, const RsRules *rules) {
  RsRowParser *parser = g_new0(RsRowParser, 1);
  parser->source = rs_source_ref(source);
  parser->rules = rules;
  parser->separator = rs_table_get_separator(source->table);
  memcpy(parser->roles, source->roles, sizeof parser->roles);
  parser->date_order = source->date_order;
  parser->is_complete =
      (rs_source_has(source, RS_ROLE_ROOM) || source->is_one_room) &&
      rs_source_has(source, RS_ROLE_START) &&
      (rs_source_has(source, RS_ROLE_END) || rs_source_has(source, RS_ROLE_END_TIME) ||
       rs_source_has(source, RS_ROLE_DURATION));
  parser->filters = rs_row_filters_new(source, rules);
  parser->n_wanted = count_wanted(parser);
  parser->cells = g_new(RsSpan, parser->n_wanted + 1) + 1;
  parser->cells[RS_NO_COLUMN] = (RsSpan){padding, 0};
  parser->utf8 = g_string_new(NULL);
  parser->room_list = g_string_new(NULL);
  parser->room_text = g_string_new(NULL);
  parser->room_cells = g_string_new(NULL);
  parser->listed_rooms = g_array_new(FALSE, FALSE, sizeof(RsListedRoom));
  parser->bookings = g_array_sized_new(FALSE, FALSE, sizeof(RsBooking), 1);
  rs_memo_init(&parser->rooms, 16384, 384 * RS_KIB);
  rs_memo_init(&parser->all_day_cells, 64, RS_KIB);
  rs_memo_init(&parser->duration_cells, 1024, 16 * RS_KIB);
  rs_memo_init(&parser->weekday_cells, 256, 4 * RS_KIB);
  return parser;
}

static void hand_over_evidence(const RsRowParser *parser) {
  RS_LOCKED(&parser->source->lock);
  rs_evidence_merge(&parser->source->evidence, &parser->evidence);
}

void rs_row_parser_free(RsRowParser *parser) {
  if (!parser)
    return;
  hand_over_evidence(parser);
  rs_memo_clear(&parser->rooms);
  rs_memo_clear(&parser->all_day_cells);
  rs_memo_clear(&parser->duration_cells);
  rs_memo_clear(&parser->weekday_cells);
  g_array_unref(parser->bookings);
  g_array_unref(parser->listed_rooms);
  g_array_unref(parser->filters);
  g_string_free(parser->room_cells, TRUE);
  g_string_free(parser->room_text, TRUE);
  g_string_free(parser->room_list, TRUE);
  g_string_free(parser->utf8, TRUE);
  g_free(parser->cells - 1);
  rs_source_unref(parser->source);
  g_free(parser);
}

RsSpan rs_parser_decode(const RsRowParser *parser, RsSpan cell, GString *buffer) {
  const RsTable *table = parser->source->table;
  gboolean has_doubled_quotes = cell.length && cell.data > parser->row->text.data &&
                                cell.data[-1] == '"' && memchr(cell.data, '"', cell.length);
  if (!has_doubled_quotes &&
      (rs_is_plain_ascii(cell) ||
       (rs_table_is_utf8(table) && g_utf8_validate_len(cell.data, cell.length, NULL))))
    return rs_natural_trim(cell);
  rs_table_to_utf8(table, cell, g_string_truncate(buffer, 0));
  if (has_doubled_quotes)
    g_string_replace(buffer, "\"\"", "\"", 0);
  return rs_natural_trim((RsSpan){buffer->str, buffer->len});
}

void rs_parser_note(RsRowParser *parser, guint signs, RsSpan cell) {
  if (signs & ~parser->evidence.signs)
    rs_evidence_add(&parser->evidence, signs, parser->row->number,
                    rs_parser_decode(parser, cell, parser->utf8));
}

static void split(RsRowParser *parser) {
  parser->n_cells =
      rs_row_split(parser->row->text, parser->separator, parser->cells, parser->n_wanted);
  for (guint i = parser->n_cells; i < parser->n_wanted; i++)
    parser->cells[i] = parser->cells[RS_NO_COLUMN];
}

static const RsRoomList *find_rooms(RsRowParser *parser) {
  RsSpan spelling = rs_parser_get_cell(parser, RS_ROLE_ROOM);
  if (parser->roles[RS_ROLE_BUILDING] != RS_NO_COLUMN) {
    RsSpan building = rs_parser_get_cell(parser, RS_ROLE_BUILDING);
    gsize size = RS_VARINT_MAX + building.length + spelling.length + RS_PADDING;
    if (parser->room_cells->len < size)
      g_string_set_size(parser->room_cells, size);
    char *both = parser->room_cells->str;
    char *end = rs_put_span(rs_put_span(rs_put_varint(both, building.length), building), spelling);
    spelling = (RsSpan){both, (gsize)(end - both)};
  } else if (G_UNLIKELY(parser->source->awaits_building)) {
    RsSpan building = parser->cells[parser->source->own_building];
    if (rs_natural_trim(building).length)
      rs_parser_note(parser, RS_SIGN(BUILDING), building);
  }
  guint32 hash = rs_memo_hash(spelling);
  const RsRoomList *rooms = rs_memo_find(&parser->rooms, spelling, hash);
  return G_LIKELY(rooms) ? rooms : rs_parser_list_rooms(parser, spelling, hash);
}

/* Files that were joined end to end may differ in quotes, letter case and byte-order marks. */
static gboolean repeats_header(RsRowParser *parser) {
  const RsHeadRow *header = parser->source->header;
  for (RsRole role = RS_ROLE_START; header && role <= RS_ROLE_DURATION; role++) {
    int column = parser->roles[role];
    RsSpan name = rs_natural_trim(rs_span_of(rs_head_row_get_cell(header, column)));
    RsSpan cell = rs_parser_decode(parser, parser->cells[column], parser->utf8);
    if (column == 0 && cell.length >= 2 && *cell.data == '"' && cell.data[cell.length - 1] == '"')
      cell = (RsSpan){cell.data + 1, cell.length - 2};
    if (cell.length != name.length || g_ascii_strncasecmp(cell.data, name.data, name.length) != 0)
      return FALSE;
  }
  return header != NULL;
}

static gboolean is_no_row(RsRowParser *parser, guint32 reason) {
  if (rs_reason_get_kind(reason) == RS_REASON_UNREADABLE && repeats_header(parser))
    return TRUE;
  return rs_row_is_empty(parser->row->text, parser->separator);
}

/* A row that ends too soon has one fault, however many cells it lacks. */
static guint32 refine(const RsRowParser *parser, guint32 reason) {
  int column = (int)(reason >> 8) - 1;
  gboolean is_problem = rs_reason_get_kind(reason) >= RS_REASON_TOO_FEW_CELLS;
  return is_problem && column >= (int)parser->n_cells
             ? rs_reason_at(RS_REASON_TOO_FEW_CELLS, column)
             : reason;
}

static void note_times(RsRowParser *parser, const RsTimes *times) {
  for (RsRole role = RS_ROLE_START; role <= RS_ROLE_END; role += RS_ROLE_END - RS_ROLE_START) {
    gboolean has_offset = role == RS_ROLE_START ? times->start_has_offset : times->end_has_offset;
    guint signs = has_offset || parser->source->zone ? RS_SIGN(INSTANT) : RS_SIGN(WALL_CLOCK);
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
  const RsZone *zone = parser->source->zone;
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
  booking->start = start - start_offset;
  booking->end = end - end_offset;
  booking->start_offset = start_offset;
  booking->end_offset = end_offset;
  booking->flags = times->flags;
  if (zone || times->start_has_offset || times->end_has_offset)
    booking->flags |= RS_BOOKING_ZONED;
}

static void name_room(const RsRowParser *parser, const RsRoomList *rooms, guint index,
                      RsBooking *booking) {
  const RsListedRoom *room = &rooms->rooms[index];
  const char *list = (const char *)rooms;
  const char *names = room->is_in_cell ? rs_parser_get_cell(parser, RS_ROLE_ROOM).data : list;
  booking->room = (RsSpan){names + room->name_at, room->name_length};
  booking->room_key = (RsSpan){list + room->key_at, room->key_length};
  booking->row = *parser->row;
}

static gboolean check_limits(const RsRowParser *parser, guint n_rooms, guint n_meetings,
                             GError **error) {
  if (n_meetings <= RS_MAX_MEETINGS && n_rooms <= RS_MAX_ROOMS_IN_ROW &&
      n_meetings * n_rooms <= RS_MAX_BOOKINGS_IN_ROW)
    return TRUE;
  const char *file = rs_table_get_name(parser->source->table);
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
      name_room(parser, rooms, i, next);
      next->flags |= (count > 1 ? RS_BOOKING_PART : 0) | (next > first ? RS_BOOKING_EXTRA : 0);
    }
  }
  *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, first, count};
  return 0;
}

static guint32 parse(RsRowParser *parser, RsParsedRow *parsed, GError **error) {
  if (!parser->is_complete)
    return rs_reason_at(RS_REASON_UNREADABLE, RS_NO_COLUMN);
  /* The dates of a row that is not checked still tell the file's order. */
  RsTimes times;
  g_autoptr(GError) question = NULL;
  guint32 fault = rs_parser_read_times(parser, &times, &question);
  if (fault && !question && is_no_row(parser, fault))
    return 0;
  guint32 ignored = parser->filters->len ? rs_parser_filter(parser) : 0;
  if (ignored)
    return ignored;
  const RsRoomList *rooms = find_rooms(parser);
  if (rooms->reason)
    return rooms->reason;
  if (question)
    g_propagate_error(error, g_steal_pointer(&question));
  if (fault)
    return fault;

  RsBooking *booking = (RsBooking *)parser->bookings->data;
  place(parser, &times, 0, booking);
  if (booking->end > booking->start || times.start_has_offset != times.end_has_offset)
    note_times(parser, &times);
  if (booking->end <= booking->start)
    return rs_reason_at(RS_REASON_END_NOT_AFTER_START, RS_NO_COLUMN);
  if (times.weekdays || rooms->n_rooms > 1)
    return multiply(parser, rooms, &times, parsed, error);
  name_room(parser, rooms, 0, booking);
  *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, booking, 1};
  return 0;
}

gboolean rs_row_parser_parse(RsRowParser *parser, const RsRow *row, RsParsedRow *parsed,
                             GError **error) {
  parser->row = row;
  split(parser);
  *parsed = (RsParsedRow){RS_ROW_NONE};
  guint32 reason = parse(parser, parsed, error);
  if (G_LIKELY(!reason) || reason == RS_REASON_FAILED)
    return !reason;
  gboolean is_ignored = rs_reason_get_kind(reason) < RS_REASON_TOO_FEW_CELLS;
  *parsed = (RsParsedRow){is_ignored ? RS_ROW_IGNORED : RS_ROW_PROBLEM, refine(parser, reason)};
  return TRUE;
}
