/* Keys and values fill the chunk's memory from the front, and their RsRecords from the back, so one
 * budget serves long and short records alike. The gap keeps room for the sorted RsRecords. */
#include "sort/chunk-private.h"

#include "base/error.h"
#include "base/platform/platform.h"
#include "sort/radix.h"

#include <glib/gi18n-lib.h>

struct RsChunk {
  char *memory;
  gsize capacity;
  gsize used, count;
  RsRunSpace *space;
  RsRunWriter writer;
  GArray *runs;
  guint number_bytes;
};

RsChunk *rs_chunk_new(const RsPlan *plan, RsRunSpace *space) {
  /* Aligned, so that two workers' counters never share a cache line. */
  RsChunk *chunk = g_aligned_alloc0(1, 256, 128);
  G_STATIC_ASSERT(sizeof *chunk <= 256);
  chunk->capacity = plan->chunk_bytes - plan->chunk_bytes % sizeof(RsRecord);
  chunk->number_bytes = plan->number_bytes;
  chunk->memory = rs_memory_map(chunk->capacity);
  chunk->space = space;
  chunk->runs = g_array_new(FALSE, FALSE, sizeof(RsRun));
  return chunk;
}

void rs_chunk_free(RsChunk *chunk) {
  rs_memory_unmap(chunk->memory, chunk->capacity);
  rs_run_writer_clear(&chunk->writer);
  g_array_unref(chunk->runs);
  g_aligned_free(chunk);
}

static RsRecord *newest_record(const RsChunk *chunk) {
  return (RsRecord *)(gpointer)(chunk->memory + chunk->capacity) - chunk->count;
}

gboolean rs_chunk_has_room(const RsChunk *chunk, gsize length) {
  return chunk->used + length + (chunk->count + 1) * 2 * sizeof(RsRecord) + RS_PADDING <=
         chunk->capacity;
}

char *rs_chunk_reserve(RsChunk *chunk, gsize length, GError **error) {
  if (G_UNLIKELY(length > RS_MAX_RECORD_BYTES)) {
    rs_fail(error, RS_ERROR_LIMIT,
            _("A row and its sort key together are longer than the limit of 2 MiB."));
    return NULL;
  }
  if (G_UNLIKELY(!rs_chunk_has_room(chunk, length)) && !rs_chunk_flush(chunk, error))
    return NULL;
  return chunk->memory + chunk->used;
}

void rs_chunk_commit(RsChunk *chunk, gsize key_length, gsize value_length) {
  chunk->count++;
  *newest_record(chunk) =
      (RsRecord){chunk->memory + chunk->used, (guint32)key_length, (guint32)value_length};
  chunk->used += key_length + value_length;
}

gboolean rs_chunk_add(RsChunk *chunk, RsSpan key, RsSpan value, GError **error) {
  char *to = rs_chunk_reserve(chunk, key.length + value.length, error);
  if (!to)
    return FALSE;
  rs_put_span(rs_put_span(to, key), value);
  rs_chunk_commit(chunk, key.length, value.length);
  return TRUE;
}

static void reverse(RsRecord *records, gsize count) {
  for (gsize i = 0; i < count / 2; i++) {
    RsRecord held = records[i];
    records[i] = records[count - 1 - i];
    records[count - 1 - i] = held;
  }
}

G_GNUC_NO_INLINE gboolean rs_chunk_flush(RsChunk *chunk, GError **error) {
  RsRun run = {.records = chunk->count, .bytes = chunk->used};
  if (!run.records)
    return TRUE;
  RsRecord *records = newest_record(chunk);
  RsRecord *sorted = records - run.records;
  reverse(records, run.records);
  if (chunk->number_bytes)
    rs_radix_sort_named(records, run.records, chunk->number_bytes, sorted);
  else
    rs_radix_sort(records, run.records, sorted);
  chunk->used = chunk->count = 0;
  if (!rs_run_space_write(chunk->space, &chunk->writer, sorted, &run, error))
    return FALSE;
  g_array_append_val(chunk->runs, run);
  return TRUE;
}

gboolean rs_chunk_hand_over(RsChunk *chunk, RsStore *runs, guint64 *records, RsBlockLimits *limits,
                            GError **error) {
  for (guint i = 0; i < chunk->runs->len; i++) {
    const RsRun *run = &g_array_index(chunk->runs, RsRun, i);
    if (!rs_store_append(runs, run, sizeof *run, error))
      return FALSE;
    *records += run->records;
  }
  g_array_set_size(chunk->runs, 0);
  rs_block_limits_raise(limits, chunk->writer.limits);
  return TRUE;
}
