/* The long way through a row, which knows every kind. */
#include "booking/rows/find-rooms.h"
#include "reading/twins.h"
#include "table/cells.h"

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
  gsize size = 0;
  for (const RsListedRoom *room = rooms->rooms; room < rooms->rooms + rooms->n_rooms; room++)
    size = MAX(size, MAX(room->key_at + room->key_length,
                         room->is_in_cell ? 0 : room->name_at + room->name_length));
  if ((const char *)rooms != parser->room_list->str)
    g_string_append_len(g_string_truncate(parser->room_list, 0), (const char *)rooms, (gssize)size);
  RsRoomList *kept = (RsRoomList *)rs_string_pad(parser->room_list).data;
  guint n_kept = 0;
  for (const RsListedRoom *room = kept->rooms; room < kept->rooms + kept->n_rooms; room++)
    if (!rs_shared_events_leave_out(&parser->reading->events, rs_row_get_id(parser->row),
                                    (RsSpan){(const char *)kept + room->key_at, room->key_length}))
      kept->rooms[n_kept++] = *room;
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
