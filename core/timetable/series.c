/* The row is read again, and each of its bookings is looked up by its slot. Only where others have
 * the same slot are rows compared. */
#include "timetable/series.h"

#include "base/buffer.h"
#include "booking/people.h"
#include "reading/twins.h"
#include "timetable/locate.h"
#include "timetable/slots.h"

struct RsSiblings {
  RsResult *result;
  RsFinder *finder;
  RsRowParser *parser; /* of the file of `row`, once one is needed */
  RsRow row;           /* the last that was read */
  RsBuffer text;
  RsRowPeople people;
  gboolean has_people; /* those are of `row` */
  GArray *twins;       /* by their first rows, once they are needed */
  gint64 sought_start;
  RsRowId sought_row;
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
  g_clear_pointer(&siblings->twins, g_array_unref);
  g_array_unref(siblings->list);
  g_free(siblings);
}

static gboolean parse(RsSiblings *siblings, RsRow row, RsParsedRow *parsed, GError **error) {
  rs_put_span(rs_buffer_ensure(&siblings->text, row.text.length), row.text);
  row.text.data = siblings->text.data;
  if (!siblings->parser || siblings->row.file != row.file) {
    g_clear_pointer(&siblings->parser, rs_row_parser_free);
    siblings->parser = rs_row_parser_new(rs_result_get_sources(siblings->result)->pdata[row.file],
                                         rs_result_get_rules(siblings->result));
  }
  siblings->row = row;
  siblings->has_people = FALSE;
  return rs_row_parser_parse(siblings->parser, &siblings->row, parsed, error);
}

typedef struct {
  RsFinder *finder;
  RsRowId row;
} Sought;

static gboolean row_is_before(gpointer data, guint64 position) {
  const Sought *sought = data;
  RsRow row = rs_finder_fetch(sought->finder, position, NULL).row;
  return rs_row_get_id(&row) < sought->row;
}

/* Bookings of a room that start together are in the order of their rows. */
static void add_booking(RsSiblings *siblings, guint64 room, const RsBooking *booking, RsRowId row) {
  const RsOccupancy *occupancy = rs_result_get_occupancy(siblings->result);
  if (!siblings->slots) {
    siblings->no_moves =
        (RsOverlay){rs_marks_new(occupancy->n_bookings), rs_resolve_store_new(siblings->result)};
    siblings->slots = rs_slots_new(occupancy, &siblings->no_moves);
  }
  gint64 from = rs_occupancy_widen(occupancy, room, (RsPeriod){booking->start, booking->end},
                                   rs_slot_flags_of(booking->flags))
                    .from;
  guint64 first = RS_NONE, last = 0;
  rs_slots_seek(siblings->slots, room, (RsPeriod){from, from + 1});
  for (const RsSlot *slot; (slot = rs_slots_next(siblings->slots));) {
    if (slot->from == from &&
        !(slot->flags & RS_SLOT_WHOLE_DAYS) == !(booking->flags & RS_BOOKING_WHOLE_DAYS)) {
      first = MIN(first, slot->position);
      last = MAX(last, slot->position);
    }
  }
  if (first == RS_NONE)
    return;
  RsDecision sibling = rs_decision_none(
      rs_locate(first, last, RS_NONE, row_is_before, &(Sought){siblings->finder, row}), room,
      booking);
  g_array_append_val(siblings->list, sibling);
}

static guint64 find_room(RsSiblings *siblings, const RsBooking *booking) {
  g_autofree char *key = rs_span_dup(booking->room_key);
  return rs_locate_exact_room(rs_finder_get_reader(siblings->finder), key, RS_NONE);
}

static const GArray *finish(RsSiblings *siblings, GError **error) {
  return rs_finder_check(siblings->finder, error) &&
                 (!siblings->slots || rs_slots_check(siblings->slots, error))
             ? siblings->list
             : NULL;
}

/* Those in `only_room`, unless that is RS_NONE. */
static const GArray *list(RsSiblings *siblings, guint64 position, guint64 only_room,
                          GError **error) {
  RsParsedRow parsed;
  if (!parse(siblings, rs_finder_fetch(siblings->finder, position, NULL).row, &parsed, error))
    return NULL;
  g_array_set_size(siblings->list, 0);
  guint64 room = RS_NONE;
  for (guint i = 0; i < parsed.n_bookings; i++) {
    const RsBooking *booking = &parsed.bookings[i];
    if (!i || !rs_span_equal(booking->room_key, booking[-1].room_key))
      room = find_room(siblings, booking);
    if (room != RS_NONE && (only_room == RS_NONE || room == only_room))
      add_booking(siblings, room, booking, rs_row_get_id(&booking->row));
  }
  return finish(siblings, error);
}

const GArray *rs_siblings_list(RsSiblings *siblings, guint64 position, GError **error) {
  return list(siblings, position, RS_NONE, error);
}

const GArray *rs_siblings_list_series(RsSiblings *siblings, guint64 position, GError **error) {
  guint64 home = 0;
  rs_finder_fetch(siblings->finder, position, &home);
  return list(siblings, position, home, error);
}

/* The meetings of a series are asked for one after another, so the row is read only once. */
static gboolean read_people(RsSiblings *siblings, RsRow row, GError **error) {
  RsParsedRow parsed;
  if (siblings->has_people && rs_row_get_id(&row) == rs_row_get_id(&siblings->row))
    return TRUE;
  return siblings->has_people =
             parse(siblings, row, &parsed, error) &&
             rs_row_parser_find_people(siblings->parser, &parsed, &siblings->people, error);
}

static gboolean meeting_is_before(gpointer data, guint64 index) {
  const RsSiblings *siblings = data;
  return siblings->people.meetings[index].start < siblings->sought_start;
}

/* Past the last if none holds its rooms from `start`. */
static guint find_meeting(RsSiblings *siblings, gint64 start) {
  const RsRowPeople *people = &siblings->people;
  siblings->sought_start = start;
  guint index = (guint)rs_locate(0, people->n_meetings, RS_NONE, meeting_is_before, siblings);
  if (index == people->n_meetings || people->meetings[index].start != start)
    for (index = 0; index < people->n_meetings && people->meetings[index].start != start;)
      index++;
  return index;
}

static gboolean add_people(RsSiblings *siblings, RsRow row, gint64 start, GError **error) {
  if (!read_people(siblings, row, error))
    return FALSE;
  guint meeting = find_meeting(siblings, start);
  for (guint i = 0; meeting < siblings->people.n_meetings && i < siblings->people.n_people; i++) {
    RsBooking booking = rs_row_people_book(&siblings->people, meeting, i);
    guint64 person = find_room(siblings, &booking);
    if (person != RS_NONE)
      add_booking(siblings, person, &booking, rs_row_get_id(&row));
  }
  return TRUE;
}

static const GArray *get_twins(const RsSiblings *siblings) {
  return rs_source_get_reading(rs_result_get_sources(siblings->result)->pdata[0])->twins;
}

static int compare_firsts(gconstpointer a, gconstpointer b) {
  return RS_COMPARE((RsRowId)((const RsTwin *)a)->first, (RsRowId)((const RsTwin *)b)->first);
}

static gboolean twin_is_before(gpointer data, guint64 index) {
  const RsSiblings *siblings = data;
  return g_array_index(siblings->twins, RsTwin, index).first < siblings->sought_row;
}

static gboolean ignored_is_before(gpointer data, guint64 index) {
  const Sought *sought = data;
  RsRow row = rs_view_unchecked(rs_finder_get_reader(sought->finder), RS_ROW_IGNORED, index).row;
  return rs_row_get_id(&row) < sought->row;
}

static gboolean add_people_of_twins(RsSiblings *siblings, RsRowId first, gint64 start,
                                    GError **error) {
  if (!siblings->twins) {
    siblings->twins = g_array_copy((GArray *)get_twins(siblings));
    g_array_sort(siblings->twins, compare_firsts);
  }
  siblings->sought_row = first;
  guint64 last_ignored = rs_result_get_counts(siblings->result).ignored - 1;
  for (guint64 i = rs_locate(0, siblings->twins->len, RS_NONE, twin_is_before, siblings);
       i < siblings->twins->len && g_array_index(siblings->twins, RsTwin, i).first == first; i++) {
    Sought twin = {siblings->finder, g_array_index(siblings->twins, RsTwin, i).row};
    guint64 index = rs_locate(0, last_ignored, RS_NONE, ignored_is_before, &twin);
    RsRow row =
        rs_view_unchecked(rs_finder_get_reader(siblings->finder), RS_ROW_IGNORED, index).row;
    if (!add_people(siblings, row, start, error))
      return FALSE;
  }
  return TRUE;
}

const GArray *rs_siblings_list_people(RsSiblings *siblings, guint64 position, GError **error) {
  g_array_set_size(siblings->list, 0);
  if (rs_result_count_kinds(siblings->result) == 1)
    return siblings->list;
  RsBooking booking = rs_finder_fetch(siblings->finder, position, NULL);
  return add_people(siblings, booking.row, booking.start, error) &&
                 (!get_twins(siblings) ||
                  add_people_of_twins(siblings, rs_row_get_id(&booking.row), booking.start, error))
             ? finish(siblings, error)
             : NULL;
}

const GArray *rs_siblings_list_rooms(RsSiblings *siblings, guint64 position, GError **error) {
  RsBooking person = rs_finder_fetch(siblings->finder, position, NULL);
  g_array_set_size(siblings->list, 0);
  if (!read_people(siblings, person.row, error))
    return NULL;
  guint meeting = find_meeting(siblings, person.start - siblings->people.before);
  if (meeting == siblings->people.n_meetings)
    return finish(siblings, error);
  RsBooking booking = siblings->people.meetings[meeting];
  const RsTwin *twin = rs_twins_find(get_twins(siblings), rs_row_get_id(&person.row));
  siblings->has_people = FALSE;
  RsParsedRow rooms = rs_row_parser_list_rooms(siblings->parser, &siblings->row);
  for (guint i = 0; !rooms.reason && i < rooms.n_bookings; i++) {
    guint64 room = find_room(siblings, &rooms.bookings[i]);
    if (room != RS_NONE)
      add_booking(siblings, room, &booking, twin ? twin->first : rs_row_get_id(&person.row));
  }
  return finish(siblings, error);
}
