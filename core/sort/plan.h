/* Shares out memory between the parts of a sort, and foretells what the job will take. */
#pragma once

#include "base/bytes.h"
#include "base/platform/platform.h"

#define RS_DEFAULT_MEMORY (256 * RS_MIB)
#define RS_MIN_MEMORY (32 * RS_MIB)
#define RS_MIN_FAN_IN 2
/* Of a plan's spare bytes, so many are for buffers whose size is fixed. */
#define RS_FIXED_SPARE_BYTES (8 * RS_MIB)
/* What a block of a run takes when it is decoded, unless one record alone takes more. */
#define RS_BLOCK_BYTES (64 * RS_KIB)

/* What the user asked for. Zero means automatic. */
typedef struct {
  gsize memory;
  gsize memory_taken; /* the part of `memory` that is in use before the job starts */
  guint64 chunk_rows;
  guint fan_in;
  guint threads;
  const char *temp_dir;
  guint64 loose_bytes;    /* of scratch, that may be spent to save the time that packing takes */
  gboolean nothing_spare; /* the caller needs none of `memory` for itself */
} RsTuning;

/* A cap beyond what the machine has could not even be reserved. */
static inline gsize rs_tuning_get_memory(const RsTuning *tuning) {
  return MIN(tuning->memory ? tuning->memory : RS_DEFAULT_MEMORY, rs_memory_get_most());
}

typedef struct {
  guint threads;
  guint chunk_rows;
  guint fan_in;
  gboolean chunk_rows_lowered, fan_in_lowered; /* below what was asked, to keep the cap */

  gsize input_bytes;    /* for each worker's batch of input */
  gsize chunk_bytes;    /* for each worker's records */
  gsize merge_bytes;    /* for a merge, once the two above are given back */
  gsize resident_bytes; /* for runs that never go to scratch */
  gsize spare_bytes;    /* left to the caller: outputs, stores and the like */
  gsize output_bytes;   /* left to the caller too, for each of two outputs */
  guint64 loose_bytes;
  guint number_bytes; /* if not 0, the keys are as rs_radix_sort_named() wants them */

  /* Estimates. */
  guint64 runs;
  guint merge_rounds; /* the final one included */
  gsize memory;
  guint64 scratch_bytes;
} RsPlan;

/* `rows` and `bytes` estimate the input, or are 0. */
RsPlan rs_plan_make(const RsTuning *tuning, guint64 rows, guint64 bytes);

/* A translated warning, or NULL if `free_space` will do for the scratch file. */
char *rs_plan_describe_shortage(const RsPlan *plan, guint64 free_space);

/* The most that any block holds. */
typedef struct {
  gsize bytes, records, key_bytes;
} RsBlockLimits;

static inline void rs_block_limits_raise(RsBlockLimits *limits, RsBlockLimits other) {
  limits->bytes = MAX(limits->bytes, other.bytes);
  limits->records = MAX(limits->records, other.records);
  limits->key_bytes = MAX(limits->key_bytes, other.key_bytes);
}

typedef struct {
  guint workers, fan_in;
  gsize slice_bytes, max_frame_bytes;
} RsMergeShape;

/* Fits a merge of such blocks into the plan's memory. */
RsMergeShape rs_plan_shape_merge(const RsPlan *plan, RsBlockLimits limits);
