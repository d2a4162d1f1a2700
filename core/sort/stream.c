/* A background thread drives the sorter. While records are pushed, a worker lends its chunk to the
 * caller and waits to have it back full; while they are pulled, it lends its slice. Loans queue up,
 * so that the caller goes from one slice to the next without waiting for a thread to wake. */
#include "sort/stream.h"

#include "base/lock.h"

#define FIRST_CHUNK_ROWS 40000

struct RsSortStream {
  RsSorter *sorter;
  RsProgress *progress;
  GThread *thread;

  /* The caller's alone. */
  RsChunk *chunk;
  guint pushed, limit; /* of that chunk */
  guint64 total;       /* of those before */
  const RsSlice *slice;
  gsize pulled;
  GError *failure;

  RsLock lock;
  GQueue lent; /* chunks or slices, until the caller gives them back */
  gboolean finishing, abandoned, ended;
  GError *thread_error;
};

static void lend(RsSortStream *stream, gpointer item) {
  RS_LOCKED(&stream->lock);
  g_queue_push_tail(&stream->lent, item);
  rs_lock_wake(&stream->lock);
}

static gboolean await_return(RsSortStream *stream, gconstpointer item, GError **error) {
  RS_LOCKED(&stream->lock);
  while (g_queue_find(&stream->lent, item) && !stream->abandoned)
    rs_lock_wait(&stream->lock);
  if (stream->abandoned)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "The sorter was freed");
  return !stream->abandoned;
}

static RsTake lend_chunk(gpointer data, guint worker, GError **error) {
  RsSortStream *stream = data;
  RsChunk *chunk = rs_sorter_get_chunk(stream->sorter, worker);
  lend(stream, chunk);
  if (!await_return(stream, chunk, error))
    return RS_TAKE_FAILED;
  return stream->finishing ? RS_TAKE_LAST : RS_TAKE_ITEM;
}

static gboolean lend_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  lend(data, (gpointer)slice);
  return TRUE;
}

static gboolean await_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  return await_return(data, slice, error);
}

static gpointer report_end(RsSortStream *stream, GError *error) {
  RS_LOCKED(&stream->lock);
  stream->thread_error = error;
  stream->ended = TRUE;
  rs_lock_wake(&stream->lock);
  return NULL;
}

static gpointer fill(gpointer data) {
  RsSortStream *stream = data;
  GError *error = NULL;
  rs_sorter_fill(stream->sorter, lend_chunk, NULL, stream, stream->progress, &error);
  return report_end(stream, error);
}

static gpointer merge(gpointer data) {
  RsSortStream *stream = data;
  const RsSliceStage stages[] = {{lend_slice, stream, TRUE}, {await_slice, stream, FALSE}};
  GError *error = NULL;
  rs_sorter_merge(stream->sorter, stages, G_N_ELEMENTS(stages), stream->progress, &error);
  return report_end(stream, error);
}

RsSortStream *rs_sort_stream_new(const RsPlan *plan, RsScratch *scratch, RsProgress *progress) {
  RsSortStream *stream = g_new0(RsSortStream, 1);
  stream->sorter = rs_sorter_new(plan, scratch);
  stream->progress = progress ? rs_progress_ref(progress) : NULL;
  rs_lock_init(&stream->lock);
  stream->thread = g_thread_new("roomsort-sort", fill, stream);
  return stream;
}

void rs_sort_stream_free(RsSortStream *stream) {
  rs_lock(&stream->lock);
  stream->abandoned = TRUE;
  rs_lock_wake(&stream->lock);
  rs_unlock(&stream->lock);
  g_clear_pointer(&stream->thread, g_thread_join);
  rs_sorter_discard(stream->sorter);
  g_clear_pointer(&stream->progress, rs_progress_unref);
  g_clear_error(&stream->failure);
  g_clear_error(&stream->thread_error);
  g_queue_clear(&stream->lent);
  rs_lock_clear(&stream->lock);
  g_free(stream);
}

/* Gives back what the caller holds, and waits for the next loan; NULL if the thread has ended. */
static gpointer exchange(RsSortStream *stream, gconstpointer held, gboolean finishing) {
  RS_LOCKED(&stream->lock);
  if (held) {
    g_queue_pop_head(&stream->lent);
    stream->finishing = finishing;
    rs_lock_wake(&stream->lock);
  }
  while (!stream->lent.length && !stream->ended)
    rs_lock_wait(&stream->lock);
  if (stream->thread_error && !stream->failure)
    stream->failure = g_error_copy(stream->thread_error);
  return g_queue_peek_head(&stream->lent);
}

static gboolean is_sound(const RsSortStream *stream, GError **error) {
  if (stream->failure)
    g_propagate_error(error, g_error_copy(stream->failure));
  return !stream->failure;
}

/* The caller waits for the last chunk to be sorted, and any may be the last. So chunks stay a small
 * share of what came before, until they have the planned size. */
static G_GNUC_NO_INLINE void take_chunk(RsSortStream *stream) {
  stream->chunk = exchange(stream, stream->chunk, FALSE);
  stream->total += stream->pushed;
  stream->pushed = 0;
  stream->limit = (guint)MIN(MAX(stream->total / 16, FIRST_CHUNK_ROWS),
                             rs_sorter_get_plan(stream->sorter)->chunk_rows);
}

gboolean rs_sort_stream_push(RsSortStream *stream, RsSpan key, RsSpan value, GError **error) {
  if (!stream->failure &&
      (stream->pushed == stream->limit ||
       (stream->pushed && !rs_chunk_has_room(stream->chunk, key.length + value.length))))
    take_chunk(stream);
  if (G_UNLIKELY(stream->failure || !rs_chunk_add(stream->chunk, key, value, &stream->failure)))
    return is_sound(stream, error);
  stream->pushed++;
  return TRUE;
}

gboolean rs_sort_stream_finish(RsSortStream *stream, GError **error) {
  if (!stream->failure && !stream->chunk)
    stream->chunk = exchange(stream, NULL, FALSE);
  if (!stream->failure)
    stream->chunk = exchange(stream, stream->chunk, TRUE);
  if (!stream->failure && rs_sorter_finish(stream->sorter, stream->progress, &stream->failure)) {
    g_thread_join(stream->thread);
    stream->ended = FALSE;
    stream->thread = g_thread_new("roomsort-merge", merge, stream);
  }
  return is_sound(stream, error);
}

gboolean rs_sort_stream_pull(RsSortStream *stream, const RsRecord **record, GError **error) {
  if (!stream->failure && (!stream->slice || stream->pulled == stream->slice->n_records)) {
    stream->slice = exchange(stream, stream->slice, FALSE);
    stream->pulled = 0;
  }
  *record = NULL;
  if (stream->slice && !stream->failure) {
    rs_records_prefetch(stream->slice->records, stream->slice->n_records, stream->pulled);
    *record = &stream->slice->records[stream->pulled++];
  }
  return is_sound(stream, error);
}
