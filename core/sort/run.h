/* A run is a row of frames, each a block of sorted records. Its label holds an RsBlockHead, the
 * last key, the records' lengths, and their deltas (see sort/delta.h). Frames in memory have no
 * deltas and are not compressed. */
#pragma once

#include "base/buffer.h"
#include "base/frame.h"
#include "base/scratch.h"
#include "sort/plan.h"
#include "sort/record.h"

/* Bytes in memory or, if `memory` is NULL, in scratch. */
typedef struct {
  const char *memory;
  guint64 offset, size;
} RsPlace;

typedef struct {
  RsPlace place;
  guint64 records, bytes; /* `bytes` counts keys and values */
} RsRun;

typedef struct {
  guint32 bytes; /* of all keys and values */
  guint32 key_length;
  guint32 steps;
} RsBlockHead;

/* Turns sorted records into frames. It belongs to one worker. */
typedef struct {
  RsBuffer tails, label, frames;
  gsize used;           /* of `frames` */
  RsBlockLimits limits; /* the most that any block has held */
  RsPacking packing;
} RsRunWriter;

void rs_run_writer_clear(RsRunWriter *writer);
/* Adds to `frames` one block of at most `share` of the usual size; returns how many records fit. */
gsize rs_run_writer_pack(RsRunWriter *writer, const RsRecord *records, gsize count, double share);
/* As above, but uncompressed and at the end of `place`, in `memory`. */
gsize rs_run_writer_copy(RsRunWriter *writer, const RsRecord *records, gsize count, double share,
                         char *memory, RsPlace *place);
/* Moves `frames` to the end of `place`, in scratch. */
gboolean rs_run_writer_flush(RsRunWriter *writer, RsScratch *scratch, RsPlace *place,
                             GError **error);

/* The most that a run's frames can take, wherever they are and however they are cut. */
guint64 rs_run_bound(const RsRun *run);
gsize rs_run_bound_frame(RsBlockLimits limits);
/* Gives back the scratch space that it takes. */
void rs_run_release(const RsRun *run, RsScratch *scratch);

/* Returns the frame at `place`: where it is, or read into `buffer` and verified. */
const char *rs_run_fetch_frame(RsScratch *scratch, const RsPlace *place, gsize read_ahead,
                               char *buffer, GError **error);

/* A block's records, decoded. */
typedef struct RsBlock {
  struct RsBlock *next;
  _Atomic guint references;
  RsPlace place;
  guint count;
  RsRecord records[];
} RsBlock;

RsBlockHead rs_block_peek(const char *frame, RsSpan *last_key);
/* `tails` is room to work in. */
RsBlock *rs_block_decode(const char *frame, const RsPlace *place, RsBuffer *tails, GError **error);
void rs_block_unref(RsBlock *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBlock, rs_block_unref)
