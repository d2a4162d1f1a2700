/* Arrays with an item for each decision, of which there may be any number. */
#pragma once

#include "base/array.h"
#include "check/result.h"
#include "timetable/decision.h"

RsArray *rs_resolve_array_new(const RsResult *result, gsize item_size);

typedef struct {
  guint64 numbers[3]; /* the first counts most */
} RsItemKey;

static inline guint64 rs_item_key_of_time(gint64 time) {
  return (guint64)time ^ (guint64)G_MININT64;
}

static inline int rs_item_key_compare(RsItemKey a, RsItemKey b) {
  for (guint i = 0; i < G_N_ELEMENTS(a.numbers); i++)
    if (a.numbers[i] != b.numbers[i])
      return RS_COMPARE(a.numbers[i], b.numbers[i]);
  return 0;
}

/* Items with equal keys keep their order. */
gboolean rs_resolve_array_sort(const RsResult *result, RsArray *array,
                               RsItemKey (*get_key)(gconstpointer item), GError **error);

/* For RsDecision. */
RsItemKey rs_decision_key_by_position(gconstpointer decision);
/* Among RsDecision by position; NULL if none is about that booking. */
const RsDecision *rs_decisions_find(const RsArray *decisions, guint64 position);
