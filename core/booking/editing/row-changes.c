/* Meetings that change alike make a variant. The row is narrowed to each variant's meetings, and
 * each row that comes of that is changed as a whole. In the end all are read back. */
#include "booking/editing/row-changes.h"

#include "base/error.h"
#include "booking/editing/narrowing.h"
#include "booking/editing/rewriter-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const RsBookingChange **changes; /* one for each of the row's rooms; NULL where it stays */
  RsPeriod shift;                  /* on the row's clock */
  GArray *meetings;                /* of RsMeeting */
} Variant;

typedef struct {
  RsRowEditor *editor;
  const RsRow *row;
  GPtrArray *keys;                 /* of its rooms */
  GArray *meetings;                /* of RsMeeting */
  const RsBookingChange **changes; /* by meeting, and then by room */
  GArray *variants;
  guint64 fingerprint; /* of what is wanted */
  GArray *rows;
} Split;

static void clear_edited_row(gpointer row) {
  g_string_free(((RsEditedRow *)row)->text, TRUE);
}

static void clear_variant(gpointer variant) {
  g_array_unref(((Variant *)variant)->meetings);
}

static void clear_split(Split *split) {
  g_clear_pointer(&split->keys, g_ptr_array_unref);
  g_clear_pointer(&split->meetings, g_array_unref);
  g_free((gpointer)split->changes);
  g_clear_pointer(&split->variants, g_array_unref);
  g_clear_pointer(&split->rows, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Split, clear_split)

static GArray *new_rows(void) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(RsEditedRow));
  g_array_set_clear_func(rows, clear_edited_row);
  return rows;
}

/* Changes the row in place. */
static gboolean edit(RsRowEditor *editor, RsEditedRow *row, const RsBooking *booking,
                     RsRoomName room, const RsSpan *details, RsPeriod time, GError **error) {
  RsSpan text;
  if (!rs_row_editor_edit(editor, booking, room, details, time, &text, error))
    return FALSE;
  g_autofree char *key = rs_room_name_get_key(room);
  row->file = rs_row_editor_find_file(editor, row->file, rs_span_of(key));
  rs_string_append_span(g_string_truncate(row->text, 0), text);
  return TRUE;
}

static gboolean refuse(const Split *split, GError **error) {
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, split->row->number);
  return rs_fail(error, RS_ERROR_OPTION,
                 _("Row %s of “%s” has no way to tell some of its meetings or rooms from the "
                   "others. Change all of them, or change the other booking."),
                 number, rs_row_editor_get_name(split->editor, split->row->file));
}

static gboolean refuse_some_meetings(const Split *split, GError **error) {
  const RsReading *reading =
      rs_source_get_reading(rs_row_editor_get_rewriter(split->editor, split->row->file)->source);
  if (!rs_reading_is_undated(reading) || !reading->series.has_term ||
      reading->series.dates == RS_DATES_ONE_DAY || rs_roles_have(&reading->roles, RS_ROLE_WEEKS))
    return refuse(split, error);
  g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, split->row->number);
  /* Translators: Roomsort must know the name of the column, so use your language's word for it. */
  return rs_fail(error, RS_ERROR_OPTION,
                 _("Row %s of “%s” has its dates from the term, and no column that could tell one "
                   "from the others. Change all of them, or add an empty column “Weeks” to the "
                   "file."),
                 number, rs_row_editor_get_name(split->editor, split->row->file));
}

static guint find_key(const GPtrArray *keys, RsSpan key) {
  guint index = 0;
  while (index < keys->len && !rs_span_equal(rs_span_of(keys->pdata[index]), key))
    index++;
  return index;
}

static void read_row(Split *split) {
  RsRewriter *rewriter = rs_row_editor_get_rewriter(split->editor, split->row->file);
  RsParsedRow read = rs_rewriter_read(rewriter, split->row->text);
  split->keys = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < read.n_bookings && read.bookings[i].start == read.bookings->start; i++)
    g_ptr_array_add(split->keys, rs_span_dup(read.bookings[i].room_key));
  split->meetings = rs_meetings_list(&read);
  split->changes = g_new0(const RsBookingChange *, (gsize)split->meetings->len * split->keys->len);
  split->rows = new_rows();
}

/* Only before any row is written, since another file's may take the rewriter's place. */
static RsPeriod measure(const Split *split, RsPeriod old, RsPeriod new) {
  return rs_row_clock_measure(
      rs_rewriter_get_clock(rs_row_editor_get_rewriter(split->editor, split->row->file)), old, new);
}

static void place_change(Split *split, const RsBookingChange *change) {
  guint meeting = 0, room = find_key(split->keys, change->old_key);
  if (room < split->keys->len && rs_meetings_find(split->meetings, change->old_start, &meeting))
    split->changes[(gsize)meeting * split->keys->len + room] = change;
}

static char *dup_new_key(const Split *split, const RsBookingChange **changes, guint room) {
  return changes[room] ? rs_room_name_get_key(changes[room]->room)
                       : g_strdup(split->keys->pdata[room]);
}

static void add_to_variant(Split *split, guint index, GHashTable *known) {
  const RsMeeting *meeting = &g_array_index(split->meetings, RsMeeting, index);
  Variant variant = {split->changes + (gsize)index * split->keys->len};
  g_autoptr(GString) name = g_string_new(NULL);
  gboolean changes = FALSE;
  for (guint room = 0; room < split->keys->len; room++) {
    g_autofree char *key = dup_new_key(split, variant.changes, room);
    RsPeriod time = variant.changes[room] ? variant.changes[room]->time : meeting->time;
    variant.shift = measure(split, meeting->time, time);
    split->fingerprint += rs_booking_fingerprint(rs_span_of(key), time);
    changes |= variant.changes[room] != NULL;
    g_string_append_printf(name, "%s\n%" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", key,
                           variant.shift.from, variant.shift.to);
  }
  variant.meetings = g_hash_table_lookup(known, name->str);
  if (!variant.meetings) {
    variant.meetings = g_array_new(FALSE, FALSE, sizeof(RsMeeting));
    g_hash_table_insert(known, g_strdup(name->str), variant.meetings);
    g_array_insert_val(split->variants, changes ? split->variants->len : 0, variant);
  }
  g_array_append_vals(variant.meetings, meeting, 1);
}

/* With no `change`, the row keeps its rooms. */
static gboolean edit_room(Split *split, RsEditedRow *row, const char *key,
                          const RsBookingChange *change, RsPeriod shift, GError **error) {
  RsRewriter *rewriter = rs_row_editor_get_rewriter(split->editor, row->file);
  RsParsedRow read = rs_rewriter_read(rewriter, rs_string_pad(row->text));
  for (const RsBooking *each = read.bookings; each < read.bookings + read.n_bookings; each++) {
    if (key && !rs_span_equal(each->room_key, rs_span_of(key)))
      continue;
    g_autofree char *own_key = rs_span_dup(each->room_key), *own_name = rs_span_dup(each->room);
    RsBooking booking = *each;
    booking.room = rs_span_of(own_name);
    booking.room_key = rs_span_of(own_key);
    booking.row = (RsRow){row->file, split->row->number, rs_string_pad(row->text)};
    return edit(split->editor, row, &booking,
                change ? change->room : rs_room_name_split(booking.room, booking.room_key),
                change ? change->details : NULL,
                rs_row_clock_shift(rs_rewriter_get_clock(rewriter),
                                   (RsPeriod){booking.start, booking.end}, shift),
                error);
  }
  return refuse(split, error);
}

/* A room that the row leaves and takes again is not touched, so no step names a room twice. */
static gboolean edit_rooms(Split *split, RsEditedRow *row, const Variant *variant, GError **error) {
  const GPtrArray *keys = split->keys;
  g_autoptr(GPtrArray) new_keys = g_ptr_array_new_with_free_func(g_free);
  for (guint room = 0; room < keys->len; room++)
    g_ptr_array_add(new_keys, dup_new_key(split, variant->changes, room));
  for (guint left = 0, taken = 0; left < keys->len; left++) {
    if (find_key(new_keys, rs_span_of(keys->pdata[left])) < keys->len)
      continue;
    while (taken < keys->len && find_key(keys, rs_span_of(new_keys->pdata[taken])) < keys->len)
      taken++;
    if (taken == keys->len)
      return refuse(split, error);
    if (!edit_room(split, row, keys->pdata[left], variant->changes[taken++], (RsPeriod){0}, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean write_meetings(Split *split, const Variant *variant, const RsMeeting *meetings,
                               guint n_meetings, GError **error) {
  g_autoptr(GPtrArray) texts =
      rs_row_narrow(rs_row_editor_get_rewriter(split->editor, split->row->file), split->row->text,
                    meetings, n_meetings);
  if (!texts)
    return refuse_some_meetings(split, error);
  const gboolean shifts = variant->shift.from || variant->shift.to;
  for (guint i = 0; i < texts->len; i++) {
    const GString *text = texts->pdata[i];
    RsEditedRow new = {split->row->file, g_string_new_len(text->str, (gssize)text->len)};
    g_array_append_val(split->rows, new);
    RsEditedRow *row = &g_array_index(split->rows, RsEditedRow, split->rows->len - 1);
    if ((shifts && !edit_room(split, row, NULL, NULL, variant->shift, error)) ||
        !edit_rooms(split, row, variant, error))
      return FALSE;
  }
  return TRUE;
}

/* Meetings that cannot shift together may yet do so one by one. */
static gboolean write_variant(Split *split, const Variant *variant, GError **error) {
  const RsMeeting *meetings = (const RsMeeting *)variant->meetings->data;
  const guint count = variant->meetings->len, n_rows = split->rows->len;
  const gboolean may_part = (variant->shift.from || variant->shift.to) && count > 1 &&
                            count < split->meetings->len && count <= RS_MAX_NARROWED_ROWS;
  if (write_meetings(split, variant, meetings, count, may_part ? NULL : error))
    return TRUE;
  g_array_set_size(split->rows, n_rows);
  for (guint i = 0; may_part && i < count; i++)
    if (!write_meetings(split, variant, meetings + i, 1, error))
      return FALSE;
  return may_part;
}

static gboolean read_back(const Split *split) {
  guint64 sum = 0;
  for (guint i = 0; i < split->rows->len; i++) {
    const RsEditedRow *row = &g_array_index(split->rows, RsEditedRow, i);
    RsParsedRow read = rs_rewriter_read(rs_row_editor_get_rewriter(split->editor, row->file),
                                        rs_string_pad(row->text));
    sum += rs_bookings_fingerprint(&read);
  }
  return split->rows->len && sum == split->fingerprint;
}

static GArray *write_split(Split *split, GError **error) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  split->variants = g_array_new(FALSE, FALSE, sizeof(Variant));
  g_array_set_clear_func(split->variants, clear_variant);
  for (guint i = 0; i < split->meetings->len; i++)
    add_to_variant(split, i, known);
  for (guint i = 0; i < split->variants->len; i++)
    if (!write_variant(split, &g_array_index(split->variants, Variant, i), error))
      return NULL;
  return read_back(split) || refuse(split, error) ? g_steal_pointer(&split->rows) : NULL;
}

static GArray *change_lone_booking(RsRowEditor *editor, const RsBooking *booking,
                                   const RsBookingChange *change, GError **error) {
  g_autoptr(GArray) rows = new_rows();
  RsEditedRow row = {booking->row.file, g_string_new(NULL)};
  g_array_append_val(rows, row);
  return edit(editor, (RsEditedRow *)rows->data, booking, change->room, change->details,
              change->time, error)
             ? g_steal_pointer(&rows)
             : NULL;
}

GArray *rs_row_apply_changes(RsRowEditor *editor, const RsBooking *booking,
                             const RsBookingChange *changes, guint n_changes, GError **error) {
  if (!(booking->flags & RS_BOOKING_PART))
    return change_lone_booking(editor, booking, changes, error);
  g_auto(Split) split = {editor, &booking->row};
  read_row(&split);
  for (guint i = 0; i < n_changes; i++)
    place_change(&split, &changes[i]);
  return write_split(&split, error);
}

GArray *rs_row_change_series(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                             const RsSpan *details, RsPeriod time, GError **error) {
  const RsBookingChange change = {booking->room_key, booking->start, room, details, time};
  if (!(booking->flags & RS_BOOKING_PART))
    return change_lone_booking(editor, booking, &change, error);
  g_auto(Split) split = {editor, &booking->row};
  read_row(&split);
  const guint own = find_key(split.keys, booking->room_key);
  Variant variant = {split.changes,
                     measure(&split, (RsPeriod){booking->start, booking->end}, time)};
  if (own == split.keys->len) {
    refuse(&split, error);
    return NULL;
  }
  split.changes[own] = &change;
  return write_meetings(&split, &variant, (const RsMeeting *)split.meetings->data,
                        split.meetings->len, error)
             ? g_steal_pointer(&split.rows)
             : NULL;
}

struct RsBookingChanges {
  GArray *list;
  GPtrArray *owned;
};

RsBookingChanges *rs_booking_changes_new(void) {
  RsBookingChanges *changes = g_new(RsBookingChanges, 1);
  *changes = (RsBookingChanges){g_array_new(FALSE, FALSE, sizeof(RsBookingChange)),
                                g_ptr_array_new_with_free_func(g_free)};
  return changes;
}

void rs_booking_changes_free(RsBookingChanges *changes) {
  g_array_unref(changes->list);
  g_ptr_array_unref(changes->owned);
  g_free(changes);
}

static RsSpan keep(RsBookingChanges *changes, RsSpan text) {
  char *copy = rs_span_dup(text);
  g_ptr_array_add(changes->owned, copy);
  return (RsSpan){copy, text.length};
}

void rs_booking_changes_add(RsBookingChanges *changes, const RsBookingChange *change) {
  RsSpan *details = change->details ? g_new(RsSpan, RS_N_ROOM_DETAILS) : NULL;
  g_ptr_array_add(changes->owned, details);
  for (guint i = 0; details && i < RS_N_ROOM_DETAILS; i++)
    details[i] = keep(changes, change->details[i]);
  RsBookingChange copy = {keep(changes, change->old_key),
                          change->old_start,
                          {keep(changes, change->room.building), keep(changes, change->room.room)},
                          details,
                          change->time};
  g_array_append_val(changes->list, copy);
}

void rs_booking_changes_forget(RsBookingChanges *changes) {
  g_array_set_size(changes->list, 0);
  g_ptr_array_set_size(changes->owned, 0);
}

GArray *rs_booking_changes_apply(RsBookingChanges *changes, RsRowEditor *editor,
                                 const RsBooking *booking, GError **error) {
  GArray *rows = rs_row_apply_changes(editor, booking, (const RsBookingChange *)changes->list->data,
                                      changes->list->len, error);
  rs_booking_changes_forget(changes);
  return rows;
}
