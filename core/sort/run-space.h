/* Where new runs go: into memory while there is room, then into scratch. Workers share it. */
#pragma once

#include "base/lock.h"
#include "sort/run.h"

typedef struct {
  RsScratch *scratch;
  char *memory;
  gsize capacity;
  guint64 loose_bytes;

  RsLock lock;
  gsize used;
  guint64 runs;
  guint64 value_bytes, scratch_bytes; /* of the runs that are complete */
} RsRunSpace;

void rs_run_space_init(RsRunSpace *space, RsScratch *scratch, const RsPlan *plan);
void rs_run_space_drop_memory(RsRunSpace *space);
void rs_run_space_clear(RsRunSpace *space);

/* Writes sorted records as a run whose `records` and `bytes` are filled in already. */
gboolean rs_run_space_write(RsRunSpace *space, RsRunWriter *writer, const RsRecord *records,
                            RsRun *run, GError **error);
