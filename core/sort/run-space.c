#include "sort/run-space.h"

#include "base/platform/platform.h"

#define FLUSH_BYTES (384 * RS_KIB)
/* Of the bytes of all values, scratch may take so much before it is packed tightly. */
#define SCRATCH_PERCENT 50

void rs_run_space_init(RsRunSpace *space, RsScratch *scratch, const RsPlan *plan) {
  *space = (RsRunSpace){rs_scratch_ref(scratch), rs_memory_map(plan->resident_bytes),
                        plan->resident_bytes, plan->loose_bytes};
  rs_lock_init(&space->lock);
}

void rs_run_space_drop_memory(RsRunSpace *space) {
  rs_memory_unmap(g_steal_pointer(&space->memory), space->capacity);
}

void rs_run_space_clear(RsRunSpace *space) {
  rs_run_space_drop_memory(space);
  rs_scratch_unref(space->scratch);
  rs_lock_clear(&space->lock);
}

static gsize varint_bytes(guint32 value) {
  return (rs_bit_width(value) + 6) / 7;
}

/* Close to exact, unlike rs_run_bound(), because memory that is reserved is spent. */
static gsize bound_in_memory(const RsRecord *records, const RsRun *run) {
  gsize bytes = run->bytes;
  gsize longest_key = 0;
  for (gsize i = 0; i < run->records; i++) {
    bytes += varint_bytes(records[i].key_length) + varint_bytes(records[i].value_length);
    longest_key = MAX(longest_key, records[i].key_length);
  }
  /* After the first, any two blocks in a row hold more than one could. */
  gsize blocks = 3 + 2 * (bytes + run->records * 2 * sizeof(RsRecord)) / RS_BLOCK_BYTES;
  return bytes + MIN(run->bytes, blocks * longest_key) +
         blocks * (sizeof(RsFrameHeader) + sizeof(RsBlockHead)) + RS_PADDING;
}

static gboolean reserve_memory(RsRunSpace *space, gsize size, RsPlace *place) {
  RS_LOCKED(&space->lock);
  if (size > space->capacity - space->used)
    return FALSE;
  *place = (RsPlace){space->memory, space->used, 0};
  space->used += size;
  return TRUE;
}

/* First blocks differ in size, so that the runs of a shuffled file do not all need their next
 * block at the same key, which would make one huge slice and many empty ones. */
static double next_first_share(RsRunSpace *space) {
  RS_LOCKED(&space->lock);
  guint32 golden = (guint32)space->runs++ * 2654435769U;
  return 1 - golden / 4294967296.0;
}

/* Packing is the dearest step of writing a run, so it gets only the effort that space calls for. */
static RsPacking choose_packing(RsRunSpace *space) {
  RS_LOCKED(&space->lock);
  guint64 allowed = MAX(space->value_bytes / 100 * SCRATCH_PERCENT, space->loose_bytes);
  return space->scratch_bytes < allowed ? RS_PACK_LOOSE : RS_PACK_TIGHT;
}

static gsize get_free_memory(RsRunSpace *space) {
  RS_LOCKED(&space->lock);
  return space->capacity - space->used;
}

static void count_run(RsRunSpace *space, const RsRecord *records, const RsRun *run) {
  guint64 value_bytes = 0;
  for (gsize i = 0; i < run->records; i++)
    value_bytes += records[i].value_length;
  RS_LOCKED(&space->lock);
  space->value_bytes += value_bytes;
  space->scratch_bytes += run->place.memory ? 0 : run->place.size;
}

gboolean rs_run_space_write(RsRunSpace *space, RsRunWriter *writer, const RsRecord *records,
                            RsRun *run, GError **error) {
  gboolean resident = run->bytes < get_free_memory(space) &&
                      reserve_memory(space, bound_in_memory(records, run), &run->place);
  if (!resident)
    run->place = (RsPlace){NULL, rs_scratch_reserve(space->scratch, rs_run_bound(run)), 0};
  writer->packing = choose_packing(space);
  double share = next_first_share(space);
  for (gsize left = run->records; left;) {
    const RsRecord *next = records + run->records - left;
    left -= resident ? rs_run_writer_copy(writer, next, left, share, space->memory, &run->place)
                     : rs_run_writer_pack(writer, next, left, share);
    share = 1;
    if (writer->used > (left ? FLUSH_BYTES : 0) &&
        !rs_run_writer_flush(writer, space->scratch, &run->place, error))
      return FALSE;
  }
  count_run(space, records, run);
  return TRUE;
}
