/* For each block of neighbouring bookings, when the first starts and the last ends. It lets a view
 * find a long booking that began far earlier, and count bookings over years, without reading them.
 * Blocks grow with the table, so the index never takes more than a megabyte. */
#pragma once

#include <glib.h>

typedef struct {
  gint64 first_start;
  gint64 latest_end;
} RsTimeBlock;

typedef struct {
  guint shift; /* a booking's block is its position >> shift */
  RsTimeBlock *blocks;
} RsTimeIndex;

RsTimeIndex *rs_time_index_new(guint64 max_bookings);
void rs_time_index_free(RsTimeIndex *index);

/* Bookings come in order of position. */
static inline void rs_time_index_add(RsTimeIndex *index, guint64 position, gint64 start,
                                     gint64 end) {
  RsTimeBlock *block = &index->blocks[position >> index->shift];
  if ((position & ((G_GUINT64_CONSTANT(1) << index->shift) - 1)) == 0)
    *block = (RsTimeBlock){start, end};
  else
    block->latest_end = MAX(block->latest_end, end);
}
