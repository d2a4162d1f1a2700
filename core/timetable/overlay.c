#include "timetable/overlay.h"

#include "timetable/common.h"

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
