/* The sorter's side of a chunk. */
#pragma once

#include "base/store.h"
#include "sort/chunk.h"
#include "sort/run-space.h"

RsChunk *rs_chunk_new(const RsPlan *plan, RsRunSpace *space);
void rs_chunk_free(RsChunk *chunk);

/* Sorts what the chunk holds into a run, and empties it. */
gboolean rs_chunk_flush(RsChunk *chunk, GError **error);
/* Moves the runs made so far to the end of `runs`, and adds to the sorter's totals. */
gboolean rs_chunk_hand_over(RsChunk *chunk, RsStore *runs, guint64 *records, RsBlockLimits *limits,
                            GError **error);
