/* An item on an even level is the least of those below it, and one on an odd level the greatest. */
#include "repair/plan/ends.h"

#include "base/bytes.h"

void rs_ends_clear(RsEnds *ends) {
  g_free(ends->items);
}

static inline gboolean outranks(const RsQueueItem *a, const RsQueueItem *b, gboolean greatest) {
  const RsQueueItem *low = greatest ? b : a, *high = greatest ? a : b;
  return low->key != high->key ? low->key < high->key : low->first < high->first;
}

static inline gboolean swap_if_outranks(RsQueueItem *a, RsQueueItem *b, gboolean greatest) {
  if (!outranks(a, b, greatest))
    return FALSE;
  RsQueueItem old = *a;
  *a = *b;
  *b = old;
  return TRUE;
}

void rs_ends_push(RsEnds *ends, RsQueueItem item) {
  if (G_UNLIKELY(ends->count == ends->size))
    ends->items = g_renew(RsQueueItem, ends->items, ends->size = 2 * ends->size + 4);
  RsQueueItem *items = ends->items;
  gsize at = ends->count++;
  gboolean greatest = rs_bit_width(at + 1) % 2 == 0;
  items[at] = item;
  if (at && swap_if_outranks(&items[at], &items[(at - 1) / 2], !greatest)) {
    at = (at - 1) / 2;
    greatest = !greatest;
  }
  while (at > 2 && swap_if_outranks(&items[at], &items[(at - 3) / 4], greatest))
    at = (at - 3) / 4;
}

static inline void take_out(RsEnds *ends, gsize at, gboolean greatest) {
  RsQueueItem *items = ends->items;
  items[at] = items[--ends->count];
  while (2 * at + 1 < ends->count) {
    gsize best = 2 * at + 1;
    if (best + 1 < ends->count && outranks(&items[best + 1], &items[best], greatest))
      best++;
    for (gsize other = 4 * at + 3; other < MIN(4 * at + 7, ends->count); other++)
      best = outranks(&items[other], &items[best], greatest) ? other : best;
    if (!swap_if_outranks(&items[best], &items[at], greatest) || best <= 2 * at + 2)
      return;
    swap_if_outranks(&items[best], &items[(best - 1) / 2], !greatest);
    at = best;
  }
}

RsQueueItem rs_ends_pop_greatest(RsEnds *ends) {
  gsize at = MIN(ends->count - 1, 2);
  at -= at == 2 && outranks(&ends->items[1], &ends->items[2], TRUE);
  const RsQueueItem greatest = ends->items[at];
  take_out(ends, at, TRUE);
  return greatest;
}

void rs_ends_drop(RsEnds *ends, gint64 key) {
  while (ends->count && ends->items->key <= key)
    take_out(ends, 0, FALSE);
}
