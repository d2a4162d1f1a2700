#include "check/time-index.h"

#define MIN_SHIFT 4
#define MAX_BLOCKS 65536

RsTimeIndex *rs_time_index_new(guint64 max_bookings) {
  RsTimeIndex *index = g_new(RsTimeIndex, 1);
  index->shift = MIN_SHIFT;
  while (max_bookings >> index->shift >= MAX_BLOCKS)
    index->shift++;
  index->blocks = g_new0(RsTimeBlock, (max_bookings >> index->shift) + 1);
  return index;
}

void rs_time_index_free(RsTimeIndex *index) {
  g_free(index->blocks);
  g_free(index);
}
