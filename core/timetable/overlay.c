#include "timetable/overlay.h"

#include "timetable/common.h"

static RsItemKey key_slot(gconstpointer item) {
  const RsSlot *slot = item;
  return (RsItemKey){{slot->room, rs_item_key_of_time(slot->from)}};
}

gboolean rs_overlay_init(RsOverlay *overlay, const RsResult *result, const RsArray *decisions,
                         GError **error) {
  const RsOccupancy *occupancy = rs_result_get_occupancy(result);
  *overlay =
      (RsOverlay){rs_marks_new(occupancy->n_bookings),
                  rs_store_new(rs_result_get_scratch(result), rs_resolve_get_memory(result) / 16)};
  g_autoptr(RsArray) arrivals = rs_resolve_array_new(result, sizeof(RsSlot));
  for (guint i = 0; i < decisions->len; i++) {
    const RsDecision *decision = RS_ARRAY_AT(decisions, RsDecision, i);
    if (!decision->moved && !decision->retimed && !decision->removed)
      continue;
    rs_marks_set(&overlay->gone, decision->position);
    if (decision->removed)
      continue;
    guint flags = rs_slot_flags_of(decision->flags) | RS_SLOT_ARRIVED;
    RsPeriod period = rs_decision_get_slot(decision, occupancy);
    RsSlot slot = {period.from, period.to, decision->position, decision->room, flags};
    if (!rs_array_append(arrivals, &slot, error))
      return FALSE;
  }
  if (!rs_resolve_array_sort(result, arrivals, key_slot, error))
    return FALSE;
  for (guint i = 0; i < arrivals->len; i++)
    if (!rs_store_append(overlay->arrivals, RS_ARRAY_AT(arrivals, RsSlot, i), sizeof(RsSlot),
                         error))
      return FALSE;
  return TRUE;
}

void rs_overlay_clear(RsOverlay *overlay) {
  rs_marks_clear(&overlay->gone);
  g_clear_pointer(&overlay->arrivals, rs_store_discard);
}

static gboolean push_all(RsSortStream *sort, RsStore *list, gboolean by_room, GError **error) {
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(list);
  for (guint64 i = 0; i < rs_store_get_count(list); i++) {
    RsSlot slot;
    char key[2 * sizeof(guint64)];
    if (!rs_store_read_into(reader, i, &slot, sizeof slot, error))
      return FALSE;
    rs_store_be64(key, by_room ? slot.room : slot.position);
    rs_store_be64(key + sizeof(guint64), (guint64)(slot.from + RS_FOREVER));
    if (!rs_sort_stream_push(sort, (RsSpan){key, sizeof key},
                             (RsSpan){(const char *)&slot, sizeof slot}, error))
      return FALSE;
  }
  return TRUE;
}

RsStore *rs_sort_slots(RsResult *result, RsStore *first, RsStore *second, gboolean by_room,
                       GError **error) {
  g_autoptr(RsPassingStore) sorted = rs_resolve_store_new(result);
  guint64 count = rs_store_get_count(first) + (second ? rs_store_get_count(second) : 0);
  if (!count)
    return g_steal_pointer(&sorted);
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(result, count, sizeof(RsSlot));
  if (!push_all(sort, first, by_room, error) ||
      (second && !push_all(sort, second, by_room, error)) || !rs_sort_stream_finish(sort, error))
    return NULL;
  for (const RsRecord *record; count; count--)
    if (!rs_sort_stream_pull(sort, &record, error) ||
        !rs_store_append(sorted, rs_record_value(record).data, sizeof(RsSlot), error))
      return NULL;
  return g_steal_pointer(&sorted);
}

gboolean rs_overlay_add_arrivals(RsOverlay *overlay, RsResult *result, RsStore *more,
                                 GError **error) {
  RsStore *all = rs_sort_slots(result, more, overlay->arrivals, TRUE, error);
  if (!all)
    return FALSE;
  g_clear_pointer(&overlay->arrivals, rs_store_discard);
  overlay->arrivals = all;
  return TRUE;
}
