/* The changes are gone through once for the source's own rows and, if need be, once more for
 * those that are added at its end. */
#include "export/copy/edits.h"

#include "base/error.h"
#include "check/room-reader.h"
#include "reading/mapping.h"

#include <glib/gi18n-lib.h>

struct RsEditReader {
  guint file;
  gboolean can_insert, has_file_for_room;
  RsRowEditor *editor;
  RsStoreReader *changes;
  guint64 n_changes, next; /* the second counts both passes */

  RsBookingChanges *gathered;
  RsBooking booking; /* any of the row in hand */
  GString *key, *before;
  GArray *rows; /* of RsEditedRow: what it becomes */
  guint next_row;
  RsRoomReader *rooms;
};

static gboolean has_file_for_room(const GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++)
    if (rs_mapping_is_one_room(sources->pdata[i]))
      return TRUE;
  return FALSE;
}

RsEditReader *rs_edit_reader_new(const RsCorrections *corrections, guint file,
                                 gboolean can_insert) {
  GPtrArray *sources = rs_result_get_sources(corrections->result);
  RsEditReader *reader = g_new(RsEditReader, 1);
  *reader = (RsEditReader){file,
                           can_insert,
                           has_file_for_room(sources),
                           corrections->editor,
                           rs_store_reader_new(corrections->changes),
                           .n_changes = rs_store_get_count(corrections->changes),
                           .gathered = rs_booking_changes_new(),
                           .key = g_string_new(NULL),
                           g_string_new(NULL)};
  reader->rooms = rs_room_reader_new(corrections->result);
  return reader;
}

void rs_edit_reader_free(RsEditReader *reader) {
  rs_room_reader_free(reader->rooms);
  rs_store_reader_free(reader->changes);
  rs_booking_changes_free(reader->gathered);
  g_string_free(reader->key, TRUE);
  g_string_free(reader->before, TRUE);
  g_clear_pointer(&reader->rows, g_array_unref);
  g_free(reader);
}

static gboolean gather(RsEditReader *reader, const RsDecidedRow *change, GError **error) {
  RsRoomFacts room;
  if (!rs_room_reader_read(reader->rooms, change->decision.room, &room, error))
    return FALSE;
  rs_booking_changes_add(reader->gathered,
                         &(RsBookingChange){change->booking.room_key, change->booking.start,
                                            rs_room_name_split(change->room_name, change->room_key),
                                            room.cells, change->decision.time});
  return TRUE;
}

static void take_in_hand(RsEditReader *reader, const RsBooking *booking) {
  reader->booking = *booking;
  rs_string_append_span(g_string_truncate(reader->key, 0), booking->room_key);
  rs_string_append_span(g_string_truncate(reader->before, 0), booking->row.text);
  reader->booking.room = (RsSpan){0};
  reader->booking.room_key = rs_string_pad(reader->key);
  reader->booking.row.text = rs_string_pad(reader->before);
}

static gboolean bears_on_file(const RsEditReader *reader, const RsDecidedRow *change,
                              gboolean is_own_pass) {
  const RsBooking *booking = &change->booking;
  if (change->decision.action == RS_ACTION_ACCEPT || booking->flags & RS_BOOKING_PERSON)
    return FALSE;
  if (booking->row.file == reader->file)
    return is_own_pass || (booking->flags & RS_BOOKING_PART && !reader->can_insert);
  return !is_own_pass && reader->has_file_for_room &&
         (booking->flags & RS_BOOKING_PART ||
          rs_row_editor_find_file(reader->editor, booking->row.file, change->room_key) ==
              reader->file);
}

/* Takes the changes of the next row that has some, up to `end`, and sets `is_found`. */
static gboolean read_row(RsEditReader *reader, guint64 end, gboolean *is_found, GError **error) {
  const gboolean is_own_pass = end == reader->n_changes;
  gboolean is_removed = FALSE;
  g_clear_pointer(&reader->rows, g_array_unref);
  for (*is_found = FALSE; reader->next < end; reader->next++) {
    RsDecidedRow change;
    if (!rs_changes_read(reader->changes, reader->next % reader->n_changes, &change, error))
      return FALSE;
    if (*is_found && rs_row_get_id(&change.booking.row) != rs_row_get_id(&reader->booking.row))
      break;
    if (!bears_on_file(reader, &change, is_own_pass))
      continue;
    if (!*is_found)
      take_in_hand(reader, &change.booking);
    *is_found = TRUE;
    is_removed |= change.decision.action == RS_ACTION_REMOVE;
    if (!is_removed && !gather(reader, &change, error))
      return FALSE;
  }
  reader->next_row = 0;
  if (is_removed)
    rs_booking_changes_forget(reader->gathered);
  return !*is_found || is_removed ||
         (reader->rows =
              rs_booking_changes_apply(reader->gathered, reader->editor, &reader->booking, error));
}

/* Empty if the row in hand leaves no more in this file. */
static RsSpan take_row(RsEditReader *reader) {
  while (reader->rows && reader->next_row < reader->rows->len) {
    const RsEditedRow *row = &g_array_index(reader->rows, RsEditedRow, reader->next_row++);
    if (row->file == reader->file)
      return rs_string_pad(row->text);
  }
  return (RsSpan){0};
}

static gboolean read_added(RsEditReader *reader, RsRowEdit *edit, GError **error) {
  const guint64 end = reader->has_file_for_room || !reader->can_insert ? 2 * reader->n_changes : 0;
  for (gboolean is_found = TRUE; is_found;) {
    *edit = (RsRowEdit){RS_EDIT_ADDED, .after = take_row(reader)};
    if (edit->after.length)
      return TRUE;
    if (!read_row(reader, end, &is_found, error))
      return FALSE;
    if (reader->booking.row.file == reader->file)
      take_row(reader);
  }
  edit->number = RS_EDIT_NONE;
  return TRUE;
}

gboolean rs_edit_reader_count_added(RsEditReader *reader, guint64 *count, GError **error) {
  RsRowEdit edit = {0};
  reader->next = reader->n_changes;
  for (*count = 0; edit.number != RS_EDIT_NONE; *count += edit.number == RS_EDIT_ADDED)
    if (!read_added(reader, &edit, error))
      return FALSE;
  reader->next = 0;
  return TRUE;
}

gboolean rs_edit_reader_next(RsEditReader *reader, RsRowEdit *edit, GError **error) {
  if (reader->next > reader->n_changes)
    return read_added(reader, edit, error);
  *edit =
      (RsRowEdit){RS_EDIT_INSERTED, .after = reader->can_insert ? take_row(reader) : (RsSpan){0}};
  gboolean is_found = FALSE;
  if (edit->after.length)
    return TRUE;
  if (!read_row(reader, reader->n_changes, &is_found, error))
    return FALSE;
  if (!is_found)
    return read_added(reader, edit, error);
  *edit = (RsRowEdit){reader->booking.row.number, reader->booking.row.text, take_row(reader)};
  return TRUE;
}

gboolean rs_copy_fail_as_changed(const RsTable *table, GError **error) {
  return rs_fail(error, RS_ERROR_INPUT, _("“%s” has changed since it was checked. Check it again."),
                 rs_table_get_name(table));
}
