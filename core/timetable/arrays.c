#include "timetable/arrays.h"

#include "timetable/common.h"

RsArray *rs_resolve_array_new(const RsResult *result, gsize item_size) {
  return rs_array_new(rs_result_get_array_pool(result), item_size,
                      rs_resolve_get_memory(result) / 3 * 2);
}

typedef struct {
  RsItemKey (*get_key)(gconstpointer item);
} Order;

static int compare_items(gconstpointer a, gconstpointer b, gpointer data) {
  const Order *order = data;
  return rs_item_key_compare(order->get_key(a), order->get_key(b));
}

static gboolean is_sorted(const RsArray *array, Order order) {
  for (guint i = 1; i < array->len; i++)
    if (compare_items(rs_array_get(array, i - 1, 1), rs_array_get(array, i, 1), &order) > 0)
      return FALSE;
  return TRUE;
}

static gboolean push_item(RsSortStream *sort, const RsArray *array, guint index, Order order,
                          GError **error) {
  const char *item = rs_array_get(array, index, 1);
  const RsItemKey key = order.get_key(item);
  char bytes[sizeof key + sizeof(guint64)];
  for (gsize i = 0; i < G_N_ELEMENTS(key.numbers); i++)
    rs_store_be64(bytes + i * sizeof(guint64), key.numbers[i]);
  rs_store_be64(bytes + sizeof key, index);
  return rs_sort_stream_push(sort, (RsSpan){bytes, sizeof bytes}, (RsSpan){item, array->item_size},
                             error);
}

gboolean rs_resolve_array_sort(const RsResult *result, RsArray *array,
                               RsItemKey (*get_key)(gconstpointer item), GError **error) {
  Order order = {get_key};
  if (is_sorted(array, order))
    return TRUE;
  if (!array->file) {
    g_qsort_with_data(array->data, (int)array->len, array->item_size, compare_items, &order);
    return TRUE;
  }
  g_autoptr(RsSortStream) sort = rs_resolve_sort_new(result, array->len, array->item_size);
  for (guint i = 0; i < array->len; i++)
    if (!push_item(sort, array, i, order, error))
      return FALSE;
  if (!rs_sort_stream_finish(sort, error))
    return FALSE;
  for (guint i = 0; i < array->len; i++) {
    const RsRecord *record = NULL;
    if (!rs_sort_stream_pull(sort, &record, error))
      return FALSE;
    memcpy(rs_array_get(array, i, 1), rs_record_value(record).data, array->item_size);
  }
  return TRUE;
}

RsItemKey rs_decision_key_by_position(gconstpointer decision) {
  const RsDecision *own = decision;
  return (RsItemKey){{own->position, own->step}};
}

const RsDecision *rs_decisions_find(const RsArray *decisions, guint64 position) {
  for (guint low = 0, high = decisions->len; low < high;) {
    const guint middle = low + (high - low) / 2;
    const RsDecision *decision = RS_ARRAY_AT(decisions, RsDecision, middle);
    if (decision->position == position)
      return decision;
    if (decision->position < position)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}
