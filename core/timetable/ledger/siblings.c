/* The row is read again, and each of its bookings is looked up as the same copy of that row. */
#include "timetable/ledger/siblings.h"

#include "base/buffer.h"
#include "booking/row-parser.h"

struct RsSiblings {
  RsResult *result;
  RsFinder *finder;
  RsRowParser *parser; /* of `file`, once one is needed */
  guint file;
  RsBuffer text;
  GArray *list;
};

RsSiblings *rs_siblings_new(RsResult *result, RsFinder *finder) {
  RsSiblings *siblings = g_new(RsSiblings, 1);
  *siblings = (RsSiblings){result, finder, .list = g_array_new(FALSE, FALSE, sizeof(RsDecision))};
  return siblings;
}

void rs_siblings_free(RsSiblings *siblings) {
  g_clear_pointer(&siblings->parser, rs_row_parser_free);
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

const GArray *rs_siblings_list(RsSiblings *siblings, guint64 position, GError **error) {
  RsIdentity identity = rs_finder_identify_copy(siblings->finder, position);
  RsParsedRow parsed;
  if (!parse(siblings, position, &parsed, error))
    return NULL;
  g_array_set_size(siblings->list, 0);
  for (guint i = 0; i < parsed.n_bookings; i++) {
    const RsBooking *booking = &parsed.bookings[i];
    guint64 room =
        rs_finder_find_room(siblings->finder, rs_room_name_split(booking->room, booking->room_key));
    guint64 found = room == RS_NONE
                        ? RS_NONE
                        : rs_finder_find_copy(siblings->finder, room, booking->start, &identity);
    RsDecision sibling = rs_decision_none(found, room, booking);
    if (found != RS_NONE)
      g_array_append_val(siblings->list, sibling);
  }
  return rs_finder_check(siblings->finder, error) ? siblings->list : NULL;
}
