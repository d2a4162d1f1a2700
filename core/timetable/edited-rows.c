#include "timetable/edited-rows.h"

#include "booking/editing/row-changes.h"
#include "check/room-reader.h"
#include "timetable/reader.h"
#include "timetable/timetable-private.h"

/* Beyond the row in hand. A pass over a timetable meets a series again and again. */
#define MAX_KEPT_BYTES (4 * RS_MIB)
#define PLACED_FLAGS (RS_BOOKING_PART | RS_BOOKING_EXTRA | RS_BOOKING_MEETING | RS_BOOKING_AT_HOME)

/* One booking of the rows that a row becomes. */
typedef struct {
  guint64 fingerprint;
  guint row, flags;
  gint32 start_offset, end_offset;
} Placed;

typedef struct {
  RsRowId id;
  GArray *rows;   /* of RsEditedRow */
  GArray *placed; /* by fingerprint */
} Edited;

struct RsEditedRows {
  RsResult *result;
  RsViewReader *reader;
  RsRoomReader *rooms;
  RsRowEditor *editor;
  RsBookingChanges *changes;
  GHashTable *kept; /* of Edited */
  gsize kept_bytes;
};

static void free_edited(gpointer data) {
  Edited *edited = data;
  g_array_unref(edited->rows);
  g_array_unref(edited->placed);
  g_free(edited);
}

RsEditedRows *rs_edited_rows_new(RsResult *result) {
  RsEditedRows *rows = g_new(RsEditedRows, 1);
  *rows =
      (RsEditedRows){result,
                     rs_view_reader_new(result),
                     rs_room_reader_new(result),
                     rs_row_editor_new(rs_result_get_sources(result), rs_result_get_rules(result)),
                     rs_booking_changes_new(),
                     .kept = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_edited, NULL)};
  return rows;
}

void rs_edited_rows_free(RsEditedRows *rows) {
  g_hash_table_unref(rows->kept);
  rs_booking_changes_free(rows->changes);
  rs_row_editor_free(rows->editor);
  rs_room_reader_free(rows->rooms);
  rs_view_reader_free(rows->reader);
  g_free(rows);
}

void rs_edited_rows_forget(RsEditedRows *rows) {
  g_hash_table_remove_all(rows->kept);
  rows->kept_bytes = 0;
}

/* A row that would go to another file is shown in the columns of its own, which name no room. */
static guint64 choose_room(RsEditedRows *rows, const RsDecision *arrival) {
  const guint file = rs_row_id_get_file(arrival->row);
  RsSpan key = rs_view_room(rows->reader, arrival->room).key;
  return rs_row_editor_find_file(rows->editor, file, key) == file ? arrival->room : arrival->home;
}

static gboolean add_change(RsEditedRows *rows, const RsDecision *arrival, GError **error) {
  RsRoomFacts room;
  if (!rs_room_reader_read(rows->rooms, choose_room(rows, arrival), &room, error))
    return FALSE;
  rs_booking_changes_add(
      rows->changes,
      &(RsBookingChange){rs_view_room(rows->reader, arrival->home).key, arrival->booked.from,
                         rs_room_name_split(room.name, room.key), room.cells, arrival->time});
  return TRUE;
}

static int compare_fingerprints(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const Placed *)a)->fingerprint, ((const Placed *)b)->fingerprint);
}

static void place_bookings(RsEditedRows *rows, Edited *edited) {
  for (guint index = 0; index < edited->rows->len; index++) {
    const RsEditedRow *row = &g_array_index(edited->rows, RsEditedRow, index);
    RsParsedRow read = rs_rewriter_read(rs_row_editor_get_rewriter(rows->editor, row->file),
                                        rs_string_pad(row->text));
    for (guint i = 0; i < read.n_bookings; i++) {
      const RsBooking *each = &read.bookings[i];
      Placed placed = {rs_booking_fingerprint(each->room_key, (RsPeriod){each->start, each->end}),
                       index, each->flags & PLACED_FLAGS, each->start_offset, each->end_offset};
      g_array_append_val(edited->placed, placed);
    }
  }
  g_array_sort(edited->placed, compare_fingerprints);
}

static const Edited *edit(RsEditedRows *rows, const RsDecision *arrivals, guint n_arrivals,
                          const RsBooking *booking, GError **error) {
  gboolean is_added = TRUE;
  for (guint i = 0; is_added && i < n_arrivals; i++)
    is_added = add_change(rows, &arrivals[i], error);
  GArray *new_rows = is_added && rs_view_reader_check(rows->reader, error)
                         ? rs_booking_changes_apply(rows->changes, rows->editor, booking, error)
                         : NULL;
  rs_booking_changes_forget(rows->changes);
  if (!new_rows)
    return NULL;
  Edited *edited = g_new(Edited, 1);
  *edited =
      (Edited){rs_row_get_id(&booking->row), new_rows, g_array_new(FALSE, FALSE, sizeof(Placed))};
  if (booking->flags & (RS_BOOKING_PART | RS_BOOKING_ZONED))
    place_bookings(rows, edited);
  if (rows->kept_bytes > MAX_KEPT_BYTES)
    rs_edited_rows_forget(rows);
  rows->kept_bytes += edited->placed->len * sizeof(Placed) +
                      new_rows->len * (2 * booking->row.text.length + RS_KIB / 2);
  g_hash_table_add(rows->kept, edited);
  return edited;
}

gboolean rs_edited_rows_follow(RsEditedRows *rows, const RsTimetable *timetable,
                               const RsDecision *arrival, RsBooking *booking, GError **error) {
  const RsRowId id = rs_row_get_id(&booking->row);
  guint n_arrivals = arrival != NULL;
  const RsDecision *arrivals = booking->flags & RS_BOOKING_PART
                                   ? rs_timetable_find_parts(timetable, id, &n_arrivals)
                                   : arrival;
  if (!n_arrivals)
    return TRUE;
  const Edited *edited = g_hash_table_lookup(rows->kept, &id);
  if (!edited && !(edited = edit(rows, arrivals, n_arrivals, booking, error)))
    return FALSE;
  Placed placed = {
      .flags = booking->flags & PLACED_FLAGS, booking->start_offset, booking->end_offset};
  guint index = 0;
  if (edited->placed->len) {
    placed.fingerprint =
        arrival
            ? rs_booking_fingerprint(rs_view_room(rows->reader, choose_room(rows, arrival)).key,
                                     arrival->time)
            : rs_booking_fingerprint(booking->room_key, (RsPeriod){booking->start, booking->end});
    if (g_array_binary_search(edited->placed, &placed, compare_fingerprints, &index))
      placed = g_array_index(edited->placed, Placed, index);
  }
  booking->flags = (booking->flags & ~(guint)PLACED_FLAGS) | placed.flags;
  booking->start_offset = placed.start_offset;
  booking->end_offset = placed.end_offset;
  booking->row.text = rs_string_pad(g_array_index(edited->rows, RsEditedRow, placed.row).text);
  return rs_view_reader_check(rows->reader, error);
}
