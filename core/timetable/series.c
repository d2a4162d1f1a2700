/* The row is read again, and each of its bookings is looked up by its slot. Only where others have
 * the same slot are rows compared. */
#include "timetable/series.h"

#include "base/buffer.h"
#include "booking/row-parser.h"
#include "timetable/slots.h"

struct RsSiblings {
  RsResult *result;
  RsFinder *finder;
  RsRowParser *parser; /* of `file`, once one is needed */
  guint file;
  RsBuffer text;
  GArray *list;
  RsOverlay no_moves;
  RsSlots *slots; /* once they are needed */
};

RsSiblings *rs_siblings_new(RsResult *result, RsFinder *finder) {
  RsSiblings *siblings = g_new(RsSiblings, 1);
  *siblings = (RsSiblings){result, finder, .list = g_array_new(FALSE, FALSE, sizeof(RsDecision))};
  return siblings;
}

void rs_siblings_free(RsSiblings *siblings) {
  g_clear_pointer(&siblings->parser, rs_row_parser_free);
  g_clear_pointer(&siblings->slots, rs_slots_free);
  rs_overlay_clear(&siblings->no_moves);
  rs_buffer_clear(&siblings->text);
  g_array_unref(siblings->list);
  g_free(siblings);
}

static gboolean parse(RsSiblings *siblings, guint64 position, RsParsedRow *parsed, GError **error) {
  RsRow row = rs_finder_fetch(siblings->finder, position, NULL).row;
  rs_put_span(rs_buffer_ensure(&siblings->text, row.text.length), row.text);
  row.text.data = siblings->text.data;
  if (!siblings->parser || siblings->file != row.file) {
    g_clear_pointer(&siblings->parser, rs_row_parser_free);
    siblings->parser = rs_row_parser_new(rs_result_get_sources(siblings->result)->pdata[row.file],
                                         rs_result_get_rules(siblings->result));
    siblings->file = row.file;
  }
  return rs_row_parser_parse(siblings->parser, &row, parsed, error);
}

/* RS_NONE unless just one booking of the room starts then. */
static guint64 find_lone_slot(RsSiblings *siblings, guint64 room, const RsBooking *booking) {
  const RsOccupancy *occupancy = rs_result_get_occupancy(siblings->result);
  if (!siblings->slots) {
    siblings->no_moves =
        (RsOverlay){rs_marks_new(occupancy->n_bookings), rs_resolve_store_new(siblings->result)};
    siblings->slots = rs_slots_new(occupancy, &siblings->no_moves);
  }
  gint64 from = rs_occupancy_widen(occupancy, (RsPeriod){booking->start, booking->end},
                                   rs_slot_flags_of(booking->flags))
                    .from;
  guint64 found = RS_NONE;
  rs_slots_seek(siblings->slots, room, (RsPeriod){from, from + 1});
  for (const RsSlot *slot; (slot = rs_slots_next(siblings->slots));) {
    if (slot->from == from && found != RS_NONE)
      return RS_NONE;
    found = slot->from == from ? slot->position : found;
  }
  return found;
}

/* Those in `only_room`, unless that is RS_NONE. */
static const GArray *list(RsSiblings *siblings, guint64 position, guint64 only_room,
                          GError **error) {
  RsIdentity identity = {0};
  RsParsedRow parsed;
  if (!parse(siblings, position, &parsed, error))
    return NULL;
  g_array_set_size(siblings->list, 0);
  guint64 room = RS_NONE;
  for (guint i = 0; i < parsed.n_bookings; i++) {
    const RsBooking *booking = &parsed.bookings[i];
    if (!i || !rs_span_equal(booking->room_key, booking[-1].room_key))
      room = rs_finder_find_room(siblings->finder,
                                 rs_room_name_split(booking->room, booking->room_key));
    if (room == RS_NONE || (only_room != RS_NONE && room != only_room))
      continue;
    guint64 found = find_lone_slot(siblings, room, booking);
    if (found == RS_NONE && !identity.copy)
      identity = rs_finder_identify_copy(siblings->finder, position);
    if (found == RS_NONE)
      found = rs_finder_find_copy(siblings->finder, room, booking->start, &identity);
    RsDecision sibling = rs_decision_none(found, room, booking);
    if (found != RS_NONE)
      g_array_append_val(siblings->list, sibling);
  }
  return rs_finder_check(siblings->finder, error) &&
                 (!siblings->slots || rs_slots_check(siblings->slots, error))
             ? siblings->list
             : NULL;
}

const GArray *rs_siblings_list(RsSiblings *siblings, guint64 position, GError **error) {
  return list(siblings, position, RS_NONE, error);
}

const GArray *rs_siblings_list_series(RsSiblings *siblings, guint64 position, GError **error) {
  guint64 home = 0;
  rs_finder_fetch(siblings->finder, position, &home);
  return list(siblings, position, home, error);
}
