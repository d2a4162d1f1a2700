/* A priority queue that may be larger than memory: a heap that, when it is full, goes to scratch as
 * a sorted run. Items leave in order of their keys; equal keys in no set order. */
#pragma once

#include "base/buffer.h"
#include "base/scratch.h"

typedef struct {
  gint64 key;
  guint64 first, second; /* the caller's */
} RsQueueItem;

typedef struct {
  RsBuffer items;
  gsize count;
} RsHeap;

typedef struct {
  guint64 count;
  gint64 least; /* the next key to leave; G_MAXINT64 if the queue is empty */

  RsScratch *scratch;
  gsize capacity;
  RsHeap heap;
  RsHeap run_heads; /* each run's next key, and its index */
  GPtrArray *runs;
} RsQueue;

/* `scratch` must outlive the queue. */
void rs_queue_init(RsQueue *queue, RsScratch *scratch, gsize memory);
void rs_queue_clear(RsQueue *queue);

gboolean rs_queue_push(RsQueue *queue, RsQueueItem item, GError **error);
/* The queue must not be empty. */
gboolean rs_queue_pop(RsQueue *queue, RsQueueItem *item, GError **error);
