/* A row whose cells hold several patterns is read once for each. It is checked only if all of them
 * can be read, but one that is held online is just left out. */
#include "base/error.h"
#include "booking/rows/series-private.h"
#include "table/derived.h"

#include <glib/gi18n-lib.h>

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
