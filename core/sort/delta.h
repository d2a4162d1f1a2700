/* Neighbours in sorted order start alike: the same room, the same month, the same separators in the
 * same places. So the head of a record is kept as the bytes in which it differs from the head
 * before it, which is smaller and far quicker than leaving it to LZ4. Only the tails go to LZ4. */
#pragma once

#include "sort/record.h"

/* A head is a number of steps, the same for all of a block's records that are long enough. */
#define RS_DELTA_STEP 16
#define RS_DELTA_MAX_STEPS 16
/* The most that a record's deltas exceed its head by: a mask for each step, and a last step that
 * reaches past the record's end. */
#define RS_DELTA_OVERHEAD (2 * RS_DELTA_MAX_STEPS + RS_DELTA_STEP)

typedef enum { RS_DELTA_PORTABLE, RS_DELTA_SSSE3 } RsDeltaCoder;

typedef struct {
  RsDeltaCoder coder;
  guint steps;
  char *deltas, *tails; /* both padded; they are moved on as they are written or read */
} RsDeltaStreams;

RsDeltaCoder rs_delta_get_best(void);
/* Judges by a few of the records. */
guint rs_delta_choose_steps(const RsRecord *records, gsize count);
/* `records` has `available` members, and those past `count` are only fetched ahead. */
void rs_delta_encode(RsDeltaStreams *streams, const RsRecord *records, gsize count,
                     gsize available);
/* The records have their lengths, and point, one after another, into a padded buffer to fill. */
void rs_delta_decode(RsDeltaStreams *streams, const RsRecord *records, gsize count);
