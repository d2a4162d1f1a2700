#include "base/queue.h"

#include "base/frame.h"

/* A run is read back a batch at a time. Each batch has a slot of the same size in scratch. */
#define BATCH_ITEMS 128
#define BATCH_BYTES (BATCH_ITEMS * sizeof(RsQueueItem))
#define SLOT_BYTES (BATCH_BYTES + 64)

typedef struct {
  guint64 start, size; /* of what is written to scratch */
  gsize given;
  RsQueueItem batch[BATCH_ITEMS];
} Run;

static RsQueueItem *items_of(const RsHeap *heap) {
  return (gpointer)heap->items.data;
}

static void sift_up(RsQueueItem *items, gsize at, RsQueueItem item) {
  for (; at && item.key < items[(at - 1) / 2].key; at = (at - 1) / 2)
    items[at] = items[(at - 1) / 2];
  items[at] = item;
}

static void heap_push(RsHeap *heap, RsQueueItem item) {
  sift_up(rs_buffer_ensure(&heap->items, (heap->count + 1) * sizeof item), heap->count, item);
  heap->count++;
}

/* The hole sinks to the bottom with no unpredictable branch, and the last item rises from there. */
static RsQueueItem heap_pop(RsHeap *heap) {
  RsQueueItem *items = items_of(heap);
  RsQueueItem top = items[0];
  gsize count = --heap->count;
  gsize at = 0;
  for (gsize child = 1; child < count; at = child, child = 2 * at + 1) {
    child += items[child + 1].key < items[child].key && child + 1 < count;
    items[at] = items[child];
  }
  sift_up(items, at, items[count]);
  return top;
}

static gint64 heap_least(const RsHeap *heap) {
  return heap->count ? items_of(heap)[0].key : G_MAXINT64;
}

void rs_queue_init(RsQueue *queue, RsScratch *scratch, gsize memory) {
  *queue = (RsQueue){.least = G_MAXINT64,
                     .scratch = scratch,
                     .capacity = MAX(memory / BATCH_BYTES, 1) * BATCH_ITEMS,
                     .runs = g_ptr_array_new()};
}

static void drop_run(RsQueue *queue, guint64 index) {
  g_autofree Run *run = g_steal_pointer(&queue->runs->pdata[index]);
  if (run && run->size)
    rs_scratch_release(queue->scratch, run->start, run->size);
}

void rs_queue_clear(RsQueue *queue) {
  for (guint i = 0; i < queue->runs->len; i++)
    drop_run(queue, i);
  rs_buffer_clear(&queue->heap.items);
  rs_buffer_clear(&queue->run_heads.items);
  g_ptr_array_unref(queue->runs);
}

/* Makes the run's next item known to `run_heads`, or frees the run at its end. */
static gboolean advance_run(RsQueue *queue, guint64 index, GError **error) {
  Run *run = queue->runs->pdata[index];
  if (run->given == queue->capacity) {
    drop_run(queue, index);
    return TRUE;
  }
  if (run->given % BATCH_ITEMS == 0) {
    char slot[SLOT_BYTES];
    guint64 offset = run->start + run->given / BATCH_ITEMS * SLOT_BYTES;
    if (!rs_scratch_read(queue->scratch, offset, slot, sizeof slot, error) ||
        !rs_frame_verify(slot, MIN(rs_frame_get_header(slot).size, sizeof slot), error) ||
        !rs_frame_unpack(slot, (char *)run->batch, error))
      return FALSE;
  }
  heap_push(&queue->run_heads, (RsQueueItem){run->batch[run->given % BATCH_ITEMS].key, index});
  return TRUE;
}

static gboolean spill(RsQueue *queue, GError **error) {
  g_assert(rs_frame_bound(BATCH_BYTES, 0) <= SLOT_BYTES);
  Run *run = g_new0(Run, 1);
  g_ptr_array_add(queue->runs, run);
  run->start = rs_scratch_reserve(queue->scratch, queue->capacity / BATCH_ITEMS * SLOT_BYTES);
  for (; queue->heap.count; run->size += SLOT_BYTES) {
    for (gsize i = 0; i < BATCH_ITEMS; i++)
      run->batch[i] = heap_pop(&queue->heap);
    char slot[SLOT_BYTES] = {0};
    rs_frame_pack(slot, (RsSpan){(const char *)run->batch, BATCH_BYTES}, (RsSpan){0}, BATCH_ITEMS,
                  RS_PACK_TIGHT);
    if (!rs_scratch_write(queue->scratch, run->start + run->size, slot, sizeof slot, error))
      return FALSE;
  }
  return advance_run(queue, queue->runs->len - 1, error);
}

gboolean rs_queue_push(RsQueue *queue, RsQueueItem item, GError **error) {
  if (G_UNLIKELY(queue->heap.count == queue->capacity) && !spill(queue, error))
    return FALSE;
  heap_push(&queue->heap, item);
  queue->count++;
  queue->least = MIN(queue->least, item.key);
  return TRUE;
}

static gboolean pop_from_run(RsQueue *queue, RsQueueItem *item, GError **error) {
  guint64 index = heap_pop(&queue->run_heads).first;
  Run *run = queue->runs->pdata[index];
  *item = run->batch[run->given++ % BATCH_ITEMS];
  return advance_run(queue, index, error);
}

gboolean rs_queue_pop(RsQueue *queue, RsQueueItem *item, GError **error) {
  if (G_LIKELY(heap_least(&queue->heap) == queue->least))
    *item = heap_pop(&queue->heap);
  else if (!pop_from_run(queue, item, error))
    return FALSE;
  queue->count--;
  queue->least = MIN(heap_least(&queue->heap), heap_least(&queue->run_heads));
  return TRUE;
}
