/* The changes are gone through once for the source's own rows and, if rows can change files at all,
 * once more for those that come to it. */
#include "export/copy/edits.h"

#include "base/error.h"
#include "reading/mapping.h"

#include <glib/gi18n-lib.h>

struct RsEditReader {
  guint file;
  RsRowEditor *editor;
  RsStoreReader *changes, *details[RS_N_ROOM_DETAILS];
  guint64 n_changes, next, end; /* the last two count both passes */
  RsDecidedRow change;
};

static gboolean has_file_for_room(const GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++)
    if (rs_mapping_is_one_room(sources->pdata[i]))
      return TRUE;
  return FALSE;
}

RsEditReader *rs_edit_reader_new(const RsCorrections *corrections, guint file) {
  GPtrArray *sources = rs_result_get_sources(corrections->result);
  RsEditReader *reader = g_new(RsEditReader, 1);
  *reader = (RsEditReader){file, corrections->editor, rs_store_reader_new(corrections->changes),
                           .n_changes = rs_store_get_count(corrections->changes)};
  reader->end = reader->n_changes * (has_file_for_room(sources) ? 2 : 1);
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++)
    if (corrections->details[i])
      reader->details[i] = rs_store_reader_new(corrections->details[i]);
  return reader;
}

void rs_edit_reader_free(RsEditReader *reader) {
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++)
    g_clear_pointer(&reader->details[i], rs_store_reader_free);
  rs_store_reader_free(reader->changes);
  g_free(reader);
}

static gboolean ends_up_here(const RsEditReader *reader) {
  const RsDecidedRow *change = &reader->change;
  return change->decision.action != RS_ACTION_REMOVE &&
         rs_row_editor_find_file(reader->editor, change->booking.row.file, change->room_key) ==
             reader->file;
}

/* Sets `number` as in an edit. A row's move and its new time each say all of its new place, so the
 * first is enough. */
static gboolean find_change(RsEditReader *reader, guint64 *number, GError **error) {
  const RsRow *row = &reader->change.booking.row, last = *row;
  while (reader->next < reader->end) {
    gboolean is_own_pass = reader->next < reader->n_changes;
    if (!rs_changes_read(reader->changes, reader->next++ % reader->n_changes, &reader->change,
                         error))
      return FALSE;
    if (reader->change.decision.action == RS_ACTION_ACCEPT ||
        (row->file == last.file && row->number == last.number))
      continue;
    *number = is_own_pass ? row->number : RS_EDIT_ADDED;
    if (row->file == reader->file ? is_own_pass : !is_own_pass && ends_up_here(reader))
      return TRUE;
  }
  *number = RS_EDIT_NONE;
  return TRUE;
}

gboolean rs_edit_reader_count_added(RsEditReader *reader, guint64 *count, GError **error) {
  guint64 number = 0;
  reader->next = reader->n_changes;
  for (*count = 0; number != RS_EDIT_NONE; *count += number == RS_EDIT_ADDED)
    if (!find_change(reader, &number, error))
      return FALSE;
  reader->next = 0;
  reader->change = (RsDecidedRow){0};
  return TRUE;
}

gboolean rs_edit_reader_next(RsEditReader *reader, RsRowEdit *edit, GError **error) {
  const RsDecidedRow *change = &reader->change;
  *edit = (RsRowEdit){0};
  if (!find_change(reader, &edit->number, error))
    return FALSE;
  if (edit->number < RS_EDIT_ADDED)
    edit->before = change->booking.row.text;
  if (edit->number == RS_EDIT_NONE || !ends_up_here(reader))
    return TRUE;
  RsSpan details[RS_N_ROOM_DETAILS] = {0};
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++)
    if (reader->details[i] &&
        !rs_store_read(reader->details[i], change->decision.room, &details[i], error))
      return FALSE;
  return rs_row_editor_edit(reader->editor, &change->booking,
                            rs_room_name_split(change->room_name, change->room_key), details,
                            change->decision.time, &edit->after, error);
}

gboolean rs_copy_fail_as_changed(const RsTable *table, GError **error) {
  return rs_fail(error, RS_ERROR_INPUT, _("“%s” has changed since it was checked. Check it again."),
                 rs_table_get_name(table));
}
