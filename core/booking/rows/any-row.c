/* The long way through a row, which knows every kind. */
#include "base/error.h"
#include "booking/rows/find-rooms.h"
#include "booking/rows/series-private.h"
#include "reading/twins.h"
#include "table/cells.h"
#include "table/derived.h"

#include <glib/gi18n-lib.h>

void rs_parser_note(RsRowParser *parser, guint signs, RsSpan cell) {
  if (signs & ~parser->evidence.signs)
    rs_evidence_add(&parser->evidence, signs, parser->row->number,
                    rs_parser_decode(parser, cell, parser->utf8));
}

/* Such as "-----", or the "```" around text that was pasted from Markdown. */
static gboolean is_ruled_line(RsSpan row, char separator) {
  gboolean has_rule = FALSE;
  for (const char *at = row.data; at < row.data + row.length; at++) {
    gboolean is_stroke = *at && strchr("-=_~`", *at);
    if (!is_stroke && *at != separator && !strchr("|+:\" \t\r\n", *at))
      return FALSE;
    has_rule |= is_stroke && at >= row.data + 2 && at[-1] == *at && at[-2] == *at;
  }
  return has_rule;
}

static gboolean is_no_row(const RsRowParser *parser, guint32 reason) {
  const RsTableHeader *header = &rs_source_get_facts(parser->source)->header;
  if ((rs_reason_get_kind(reason) == RS_REASON_UNREADABLE || parser->series) &&
      rs_header_is_repeated(header, parser->table, parser->row->text))
    return TRUE;
  return rs_row_is_empty(parser->row->text, parser->separator) ||
         is_ruled_line(parser->row->text, parser->separator) ||
         rs_title_is_repeated(header, parser->table, parser->row->text);
}

/* A row that ends too soon has one fault, however many cells it lacks. */
static guint32 refine(const RsRowParser *parser, guint32 reason) {
  int column =
      rs_facts_get_origin(rs_source_get_facts(parser->source), rs_reason_get_column(reason));
  gboolean is_problem = rs_reason_get_kind(reason) >= RS_REASON_TOO_FEW_CELLS;
  return is_problem && column >= (int)parser->n_cells
             ? rs_reason_at(RS_REASON_TOO_FEW_CELLS, column)
             : reason;
}

/* Those that another calendar books for the same event. */
static G_GNUC_NO_INLINE const RsRoomList *leave_out_repeated(RsRowParser *parser,
                                                             const RsRoomList *rooms) {
  const GArray *repeats = parser->reading->events.rooms;
  gsize size = 0;
  for (const RsListedRoom *room = rooms->rooms; room < rooms->rooms + rooms->n_rooms; room++)
    size = MAX(size, MAX(room->key_at + room->key_length,
                         room->is_in_cell ? 0 : room->name_at + room->name_length));
  if ((const char *)rooms != parser->room_list->str)
    g_string_append_len(g_string_truncate(parser->room_list, 0), (const char *)rooms, (gssize)size);
  RsRoomList *kept = (RsRoomList *)rs_string_pad(parser->room_list).data;
  guint n_kept = 0;
  for (const RsListedRoom *room = kept->rooms; room < kept->rooms + kept->n_rooms; room++) {
    guint64 repeat = rs_repeat_of(rs_row_get_id(parser->row),
                                  (RsSpan){(const char *)kept + room->key_at, room->key_length});
    if (!bsearch(&repeat, repeats->data, repeats->len, sizeof repeat, rs_repeat_compare))
      kept->rooms[n_kept++] = *room;
  }
  kept->n_rooms = MAX(n_kept, 1);
  return kept;
}

static guint32 parse(RsRowParser *parser, RsParsedRow *parsed, GError **error) {
  if (!rs_reading_is_complete(parser->reading))
    return rs_reason_at(RS_REASON_UNREADABLE, RS_NO_COLUMN);
  /* The dates of a row that is not checked still tell the file's order. */
  RsTimes times;
  g_autoptr(GError) question = NULL;
  guint32 fault = rs_parser_read_times(parser, &times, &question);
  if (fault && !question && is_no_row(parser, fault))
    return 0;
  guint32 ignored = parser->filters->len ? rs_parser_filter(parser) : 0;
  if (ignored || (fault && (ignored = rs_parser_find_no_booking(parser))))
    return ignored;
  if (rs_twins_find(parser->reading->twins, rs_row_get_id(parser->row)))
    return rs_reason_at(RS_REASON_TWIN, RS_NO_COLUMN);
  if (rs_twins_find(parser->reading->events.whole, rs_row_get_id(parser->row)))
    return rs_reason_at(RS_REASON_SAME_EVENT, RS_NO_COLUMN);
  if (parser->n_cells > parser->max_cells)
    return rs_reason_at(RS_REASON_TOO_MANY_CELLS, parser->roles[RS_ROLE_ROOM]);
  const RsRoomList *rooms = rs_parser_find_rooms(parser);
  if (rooms->reason)
    return rooms->reason;
  if (rs_twins_find(parser->reading->events.in_part, rs_row_get_id(parser->row))) {
    rooms = leave_out_repeated(parser, rooms);
    times.flags |= RS_BOOKING_PART;
  }
  if (question)
    g_propagate_error(error, g_steal_pointer(&question));
  return fault ? fault
               : rs_parser_make_bookings(parser, rooms, &times, parser->gives_parts, parsed, error);
}

gboolean rs_parser_read_any_row(RsRowParser *parser, RsParsedRow *parsed, GError **error) {
  *parsed = (RsParsedRow){RS_ROW_NONE};
  guint32 reason = parse(parser, parsed, error);
  if (G_LIKELY(!reason) || reason == RS_REASON_FAILED)
    return !reason;
  gboolean is_ignored = rs_reason_get_kind(reason) < RS_REASON_TOO_FEW_CELLS;
  *parsed = (RsParsedRow){is_ignored ? RS_ROW_IGNORED : RS_ROW_PROBLEM, refine(parser, reason)};
  return TRUE;
}

/* A row whose cells hold several patterns is read once for each. It is checked only if all of them
 * can be read, but one that is held online is just left out. */

#define MAX_BOOKINGS_OF_PATTERNS 10000

void rs_parser_init_unpacking(RsRowParser *parser) {
  const RsFacts *facts = rs_source_get_facts(parser->source);
  parser->own_flags = rs_table_is_derived(parser->table) ? RS_BOOKING_FIXED : 0;
  if (!facts->unpacking && !parser->own_flags)
    return;
  parser->has_usual_columns = FALSE;
  parser->gathered = g_array_new(FALSE, FALSE, sizeof(RsBooking));
  parser->gathered_names = g_string_chunk_new(RS_KIB);
  if (!facts->unpacking)
    return;
  parser->unpacker = rs_unpacker_new(facts, parser->date_order);
  parser->n_wanted = MAX(parser->n_wanted, facts->header.n_columns);
}

void rs_parser_clear_unpacking(RsRowParser *parser) {
  g_clear_pointer(&parser->unpacker, rs_unpacker_free);
  g_clear_pointer(&parser->gathered, g_array_unref);
  g_clear_pointer(&parser->gathered_names, g_string_chunk_free);
}

static RsSpan keep(const RsRowParser *parser, RsSpan name) {
  GString *padded =
      g_string_append_len(g_string_truncate(parser->utf8, 0), name.data, (gssize)name.length);
  g_string_set_size(padded, name.length + RS_PADDING);
  memset(padded->str + name.length, 0, RS_PADDING);
  return (RsSpan){
      g_string_chunk_insert_len(parser->gathered_names, padded->str, (gssize)padded->len),
      name.length};
}

static gboolean is_gathered(const RsRowParser *parser, guint n_earlier, const RsBooking *booking) {
  for (guint i = 0; i < n_earlier; i++) {
    const RsBooking *other = &g_array_index(parser->gathered, RsBooking, i);
    if (other->start == booking->start && other->end == booking->end &&
        rs_span_equal(other->room_key, booking->room_key))
      return TRUE;
  }
  return FALSE;
}

/* The next pattern takes the place of this one's names. What an earlier one has booked already,
 * such as the teacher of two rooms, is not booked again. */
static void gather(const RsRowParser *parser, const RsParsedRow *parsed, guint n_earlier,
                   gboolean has_several) {
  RsBooking kept = {0};
  for (const RsBooking *next = parsed->bookings; next < parsed->bookings + parsed->n_bookings;
       next++) {
    RsBooking booking = *next;
    booking.flags |= parser->own_flags;
    if (has_several && is_gathered(parser, n_earlier, next))
      continue;
    if (has_several) {
      gboolean is_same = kept.room.data && rs_span_equal(kept.room, next->room) &&
                         rs_span_equal(kept.room_key, next->room_key);
      kept.room = booking.room = is_same ? kept.room : keep(parser, next->room);
      kept.room_key = booking.room_key = is_same ? kept.room_key : keep(parser, next->room_key);
      booking.flags |= RS_BOOKING_PART | RS_BOOKING_MEETING | (n_earlier ? RS_BOOKING_EXTRA : 0);
    }
    g_array_append_val(parser->gathered, booking);
  }
}

static gboolean fail_as_too_many(const RsRowParser *parser, GError **error) {
  g_autofree char *row = g_strdup_printf("%" G_GUINT64_FORMAT, parser->row->number);
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("In “%s”, the patterns of row %s make more than 10,000 bookings, which is the "
                   "limit. Split the row."),
                 rs_table_get_name(parser->table), row);
}

gboolean rs_parser_read_unpacked_row(RsRowParser *parser, RsParsedRow *parsed, GError **error) {
  guint n_patterns =
      parser->unpacker ? rs_unpacker_begin(parser->unpacker, parser->row->text, parser->cells) : 1;
  g_array_set_size(parser->gathered, 0);
  g_string_chunk_clear(parser->gathered_names);
  for (guint pattern = 0; pattern < n_patterns; pattern++) {
    if (parser->unpacker)
      rs_unpacker_fill(parser->unpacker, pattern, parser->cells);
    if (!rs_parser_read_any_row(parser, parsed, error))
      return FALSE;
    if (parsed->kind == RS_ROW_PROBLEM || (n_patterns == 1 && !parser->own_flags))
      return TRUE;
    for (guint n_earlier = parser->gathered->len;; rs_row_parser_take_more(parser, parsed)) {
      if (n_patterns > 1 && parser->gathered->len + parsed->n_bookings > MAX_BOOKINGS_OF_PATTERNS)
        return fail_as_too_many(parser, error);
      gather(parser, parsed, n_earlier, n_patterns > 1);
      if (!parsed->has_more)
        break;
    }
  }
  /* The row is more than the series that was read last. */
  if (n_patterns > 1 && parser->series)
    parser->series->is_series = FALSE;
  if (parser->gathered->len)
    *parsed = (RsParsedRow){RS_ROW_CHECKED, 0, (const RsBooking *)parser->gathered->data,
                            parser->gathered->len};
  return TRUE;
}
