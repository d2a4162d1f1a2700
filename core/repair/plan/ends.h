/* When running things end: a min-max heap, which gives up either its least or its greatest. Items
 * are ordered by `key`, which is below G_MAXINT64, and then by `first`. All zeros is an empty one.
 */
#pragma once

#include "base/queue.h"

typedef struct {
  RsQueueItem *items; /* the least is the first */
  gsize count, size;
} RsEnds;

void rs_ends_clear(RsEnds *ends);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsEnds, rs_ends_clear)

void rs_ends_push(RsEnds *ends, RsQueueItem item);
/* It must not be empty. */
RsQueueItem rs_ends_pop_greatest(RsEnds *ends);
/* Drops those whose key is not above `key`. */
void rs_ends_drop(RsEnds *ends, gint64 key);
