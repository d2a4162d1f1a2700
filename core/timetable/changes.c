#include "timetable/changes.h"

#include "base/line.h"
#include "booking/when.h"

#include <glib/gi18n-lib.h>

#define N_SPANS 5
#define N_NUMBERS 12

RsDecidedRow rs_decided_row_fetch(RsFinder *finder, RsAction action, guint64 position,
                                  guint64 room) {
  guint64 home = 0;
  RsBooking booking = rs_finder_fetch(finder, position, &home);
  RsDecidedRow change = {rs_decision_none(position, home, &booking), booking, booking.room,
                         booking.room_key};
  change.decision.action = action;
  if (action == RS_ACTION_MOVE) {
    RsRoom found = rs_finder_get_room(finder, room);
    change.decision.room = room;
    change.room_name = found.name;
    change.room_key = found.key;
  }
  return change;
}

static void list_spans(RsDecidedRow *change, RsSpan *spans[N_SPANS]) {
  RsSpan *all[N_SPANS] = {&change->booking.room, &change->booking.room_key, &change->room_name,
                          &change->room_key, &change->booking.row.text};
  memcpy(spans, all, sizeof all);
}

gboolean rs_changes_push(RsSortStream *sort, const RsDecidedRow *change, GError **error) {
  const RsBooking *booking = &change->booking;
  char key[3 * sizeof(guint64)];
  rs_store_be64(key, booking->row.file);
  rs_store_be64(key + 8, booking->row.number << 8 | change->decision.action);
  rs_store_be64(key + 16,
                change->decision.action == RS_ACTION_REMOVE ? 0 : change->decision.position);

  const gint64 numbers[N_NUMBERS] = {change->decision.action,
                                     (gint64)change->decision.position,
                                     booking->start,
                                     booking->end,
                                     booking->start_offset,
                                     booking->end_offset,
                                     booking->flags,
                                     booking->row.file,
                                     (gint64)booking->row.number,
                                     (gint64)change->decision.room,
                                     change->decision.time.from,
                                     change->decision.time.to};
  RsDecidedRow copy = *change;
  RsSpan *spans[N_SPANS];
  list_spans(&copy, spans);
  const char *note = change->decision.note ? change->decision.note : "";
  gsize size = (gsize)(N_NUMBERS + N_SPANS) * RS_VARINT_MAX + strlen(note) + 1;
  for (guint i = 0; i < N_SPANS; i++)
    size += spans[i]->length;
  g_autofree char *value = g_malloc(size);
  char *to = value;
  for (guint i = 0; i < N_NUMBERS; i++)
    to = rs_put_signed_varint(to, numbers[i]);
  for (guint i = 0; i < N_SPANS; i++)
    to = rs_put_span(rs_put_varint(to, spans[i]->length), *spans[i]);
  to = g_stpcpy(to, note) + 1;
  return rs_sort_stream_push(sort, (RsSpan){key, sizeof key}, (RsSpan){value, (gsize)(to - value)},
                             error);
}

gboolean rs_changes_push_all(RsSortStream *sort, RsStore *changes, GError **error) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(changes);
  RsDecidedRow change;
  for (guint64 i = 0; i < rs_store_get_count(changes); i++)
    if (!rs_changes_read(reader, i, &change, error) || !rs_changes_push(sort, &change, error))
      return FALSE;
  return TRUE;
}

gboolean rs_changes_finish(RsSortStream *sort, RsStore *store, guint64 *counts, GError **error) {
  char last_key[3 * sizeof(guint64)] = {0};
  if (!rs_sort_stream_finish(sort, error))
    return FALSE;
  for (const RsRecord *record; rs_sort_stream_pull(sort, &record, error);) {
    if (!record)
      return TRUE;
    if (memcmp(record->key, last_key, sizeof last_key) == 0)
      continue;
    memcpy(last_key, record->key, sizeof last_key);
    if (counts)
      counts[(guint8)record->key[15]]++;
    if (!rs_store_append(store, rs_record_value(record).data, record->value_length, error))
      break;
  }
  return FALSE;
}

gboolean rs_changes_read(RsStoreReader *reader, guint64 index, RsDecidedRow *change,
                         GError **error) {
  RsSpan item;
  if (!rs_store_read(reader, index, &item, error))
    return FALSE;
  gint64 numbers[N_NUMBERS];
  for (guint i = 0; i < N_NUMBERS; i++)
    numbers[i] = rs_take_signed_varint(&item.data);
  *change = (RsDecidedRow){
      {(RsAction)numbers[0], (guint64)numbers[1], (guint64)numbers[9], {numbers[10], numbers[11]}},
      {.start = numbers[2],
       .end = numbers[3],
       .start_offset = (gint32)numbers[4],
       .end_offset = (gint32)numbers[5],
       .flags = (guint)numbers[6],
       .row = {(guint)numbers[7], (guint64)numbers[8]}}};
  RsSpan *spans[N_SPANS];
  list_spans(change, spans);
  for (guint i = 0; i < N_SPANS; i++) {
    spans[i]->length = rs_take_varint(&item.data);
    spans[i]->data = item.data;
    item.data += spans[i]->length;
  }
  change->decision.note = item.data;
  return TRUE;
}

RsChangeReader *rs_change_reader_new(RsResult *result, RsStore *changes, RsStore *unresolved) {
  RsChangeReader *reader = g_new(RsChangeReader, 1);
  *reader =
      (RsChangeReader){rs_store_get_count(changes), rs_store_reader_new(changes),
                       unresolved ? rs_store_reader_new(unresolved) : NULL, rs_finder_new(result)};
  return reader;
}

void rs_change_reader_free(RsChangeReader *reader) {
  rs_store_reader_free(reader->changes);
  g_clear_pointer(&reader->unresolved, rs_store_reader_free);
  rs_finder_free(reader->finder);
  g_free(reader);
}

gboolean rs_change_reader_read(RsChangeReader *reader, guint64 index, RsDecidedRow *change,
                               GError **error) {
  if (index < reader->n_changes)
    return rs_changes_read(reader->changes, index, change, error);
  RsUnresolved left;
  if (!rs_store_read_into(reader->unresolved, index - reader->n_changes, &left, sizeof left, error))
    return FALSE;
  *change = rs_decided_row_fetch(reader->finder, RS_ACTION_NONE, left.position, RS_NONE);
  change->unresolved = left;
  return rs_finder_check(reader->finder, error);
}

char *rs_change_describe(RsAction action, RsSpan new_name, const RsBooking *new_times) {
  if (action == RS_ACTION_MOVE) {
    g_autofree char *name = rs_line_of(new_name, RS_MAX_NAME_CHARACTERS);
    /* Translators: %s is a room. */
    return g_strdup_printf(_("Move to %s"), name);
  }
  if (action == RS_ACTION_RETIME) {
    g_autofree char *when = rs_when_span(new_times);
    return g_strdup_printf(_("Change the time to %s"), when);
  }
  return g_strdup(action == RS_ACTION_REMOVE ? _("Remove the duplicate") : _("Accept the overlap"));
}

void rs_shown_change_free(RsShownChange *change) {
  g_free(change->who);
  g_free(change->where);
  g_free(change->room);
  g_free(change->when);
  g_free(change->what);
  g_free(change->note);
  g_free(change);
}
