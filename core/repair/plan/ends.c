/* An item on an even level is the least of those below it, and one on an odd level the greatest. */
#include "repair/plan/ends.h"

#include "base/bytes.h"

void rs_ends_clear(RsEnds *ends) {
  g_free(ends->items);
}

static inline gboolean outranks(const RsQueueItem *a, const RsQueueItem *b, gboolean greatest) {
  const RsQueueItem *low = greatest ? b : a, *high = greatest ? a : b;
  /* With no branch, since none could be foreseen. */
  return low->key < high->key + (low->first < high->first);
}

/* `at` has no children. */
static inline void rise(RsQueueItem *items, gsize at, RsQueueItem item) {
  gboolean greatest = rs_bit_width(at + 1) % 2 == 0;
  if (at && outranks(&item, &items[(at - 1) / 2], !greatest)) {
    items[at] = items[(at - 1) / 2];
    at = (at - 1) / 2;
    greatest = !greatest;
  }
  for (; at > 2 && outranks(&item, &items[(at - 3) / 4], greatest); at = (at - 3) / 4)
    items[at] = items[(at - 3) / 4];
  items[at] = item;
}

void rs_ends_push(RsEnds *ends, RsQueueItem item) {
  if (G_UNLIKELY(ends->count == ends->size))
    ends->items = g_renew(RsQueueItem, ends->items, ends->size = 2 * ends->size + 4);
  rise(ends->items, ends->count++, item);
}

RS_ALWAYS_INLINE gsize choose(const RsQueueItem *items, gsize a, gsize b, gboolean greatest) {
  return a + ((b - a) & -(gsize)outranks(&items[b], &items[a], greatest));
}

/* The hole sinks two levels at a time to the bottom, and the last item rises from there. */
RS_ALWAYS_INLINE void take_out(RsEnds *ends, gsize at, gboolean greatest) {
  RsQueueItem *items = ends->items;
  const gsize count = --ends->count;
  while (2 * at + 1 < count) {
    gsize best = 4 * at + 3;
    if (G_LIKELY(best + 3 < count)) {
      best = choose(items, choose(items, best, best + 1, greatest),
                    choose(items, best + 2, best + 3, greatest), greatest);
    } else {
      /* A child with no children of its own may be the best. */
      best = choose(items, 2 * at + 1, MIN(2 * at + 2, count - 1), greatest);
      for (gsize other = 4 * at + 3; other < count; other++)
        best = choose(items, other, best, greatest);
    }
    items[at] = items[best];
    at = best;
  }
  if (at < count)
    rise(items, at, items[count]);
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
