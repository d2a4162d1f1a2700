/* A heap orders the runs by the last key that has been read from each. Nothing unread can come
 * before the least of those keys, so it is a bound up to which records may be given out, and its
 * run is the one to read next. A worker makes a slice in four steps:
 *
 *   plan    alone     read blocks in that order until there are enough, and note the bound
 *   decode  parallel  unpack those blocks
 *   cut     in order  take from every run its decoded records up to the bound
 *   weave   parallel  put these pieces into key order, with the sort that chunks use
 *
 * So each block is unpacked once, memory is one block for each run and one slice for each worker,
 * and a million equal keys split as well as any others. */
#include "sort/merge.h"

#include "base/platform/platform.h"
#include "sort/radix.h"

typedef struct {
  RsPlace rest;      /* of the run, unread */
  guint32 next_size; /* of its next frame */
  gboolean started;  /* else its last key counts as lower than any */
  RsBuffer last_key; /* of the last block that was read */
  gsize key_length, last_block_bytes;

  RsBlock *first, *last; /* decoded, and not all given out */
  guint given;           /* of the first block's records */
} Cursor;

typedef struct {
  guint run;
  RsPlace place;
  gsize frame_offset; /* in the worker's `frames` */
  RsBlock *block;
} Load;

typedef enum { BOUND_NOTHING, BOUND_KEY, BOUND_EVERYTHING } BoundKind;

typedef struct {
  GArray *loads;
  RsBuffer frames, tails;
  BoundKind bound_kind;
  GString *bound;
  guint bound_run;
  GArray *pieces;
  RsRecord *records;
  RsSlice slice;
} Worker;

typedef struct {
  const RsMerge *merge;
  Cursor *cursors;
  guint *heap;
  guint heap_size;
  Worker *workers;
  guint64 position;
} Merger;

typedef struct {
  Merger *merger;
  const RsSliceStage *stage;
} CallersStage;

static RsSpan last_key(const Cursor *cursor) {
  return (RsSpan){cursor->last_key.data, cursor->key_length};
}

static gboolean reads_sooner(const Merger *merger, guint a, guint b) {
  const Cursor *first = &merger->cursors[a];
  const Cursor *second = &merger->cursors[b];
  int order = first->started != second->started
                  ? first->started - second->started
                  : rs_span_compare(last_key(first), last_key(second));
  return order ? order < 0 : a < b;
}

static void sift_down(Merger *merger) {
  guint *heap = merger->heap;
  guint run = heap[0];
  guint at = 0;
  for (guint child = 1; child < merger->heap_size; at = child, child = 2 * at + 1) {
    if (child + 1 < merger->heap_size && reads_sooner(merger, heap[child + 1], heap[child]))
      child++;
    if (!reads_sooner(merger, heap[child], run))
      break;
    heap[at] = heap[child];
  }
  heap[at] = run;
}

static gboolean read_first_size(const Merger *merger, Cursor *cursor, GError **error) {
  char header[sizeof(RsFrameHeader)];
  if (cursor->rest.memory)
    memcpy(header, cursor->rest.memory + cursor->rest.offset, sizeof header);
  else if (!rs_scratch_read(merger->merge->scratch, cursor->rest.offset, header, sizeof header,
                            error))
    return FALSE;
  cursor->next_size = rs_frame_get_header(header).size;
  return TRUE;
}

/* Each read takes in the header of the frame after it, to learn that frame's size. */
static gboolean read_block(Merger *merger, Worker *worker, guint run, gsize *used, GError **error) {
  Cursor *cursor = &merger->cursors[run];
  if (!cursor->started && !read_first_size(merger, cursor, error))
    return FALSE;
  Load load = {run, {cursor->rest.memory, cursor->rest.offset, cursor->next_size}, *used};
  if (load.place.size > MIN(cursor->rest.size, merger->merge->shape.max_frame_bytes))
    return rs_frame_fail(error);
  cursor->rest.offset += load.place.size;
  cursor->rest.size -= load.place.size;

  gsize ahead = cursor->rest.size ? sizeof(RsFrameHeader) : 0;
  *used += load.place.memory ? 0 : load.place.size;
  char *buffer = (char *)rs_buffer_ensure(&worker->frames, *used + ahead) + load.frame_offset;
  const char *frame = rs_run_fetch_frame(merger->merge->scratch, &load.place, ahead, buffer, error);
  if (!frame)
    return FALSE;
  if (ahead)
    cursor->next_size = rs_frame_get_header(frame + load.place.size).size;

  RsSpan key;
  RsBlockHead head = rs_block_peek(frame, &key);
  rs_put_span(rs_buffer_ensure(&cursor->last_key, key.length), key);
  cursor->key_length = key.length;
  cursor->started = TRUE;
  cursor->last_block_bytes = head.bytes + rs_frame_get_header(frame).count * sizeof(RsRecord);
  g_array_append_val(worker->loads, load);
  return TRUE;
}

static RsTake plan(gpointer data, guint index, GError **error) {
  Merger *merger = data;
  Worker *worker = &merger->workers[index];
  if (!worker->loads) {
    worker->loads = g_array_new(FALSE, FALSE, sizeof(Load));
    worker->pieces = g_array_new(FALSE, FALSE, sizeof(RsPiece));
    worker->bound = g_string_new(NULL);
  }
  gsize used = 0;
  for (gsize bytes = 0; merger->heap_size && bytes < merger->merge->shape.slice_bytes;) {
    const Cursor *cursor = &merger->cursors[merger->heap[0]];
    if (!cursor->rest.size)
      merger->heap[0] = merger->heap[--merger->heap_size];
    else if (!read_block(merger, worker, merger->heap[0], &used, error))
      return RS_TAKE_FAILED;
    bytes += cursor->last_block_bytes;
    sift_down(merger);
  }
  if (!merger->heap_size) {
    worker->bound_kind = BOUND_EVERYTHING;
    return RS_TAKE_LAST;
  }
  worker->bound_run = merger->heap[0];
  const Cursor *least = &merger->cursors[worker->bound_run];
  worker->bound_kind = least->started ? BOUND_KEY : BOUND_NOTHING;
  if (least->started)
    rs_string_append_span(g_string_truncate(worker->bound, 0), last_key(least));
  return RS_TAKE_ITEM;
}

static gboolean has_huge_blocks(const Merger *merger) {
  return merger->merge->shape.max_frame_bytes > RS_MIB;
}

static gboolean decode(gpointer data, guint index, GError **error) {
  Worker *worker = &((Merger *)data)->workers[index];
  for (guint i = 0; i < worker->loads->len; i++) {
    Load *load = &g_array_index(worker->loads, Load, i);
    const char *frame = load->place.memory ? load->place.memory + load->place.offset
                                           : worker->frames.data + load->frame_offset;
    load->block = rs_block_decode(frame, &load->place, &worker->tails, error);
    if (!load->block)
      return FALSE;
  }
  /* The later stages need as much again, which a small cap does not have. */
  if (has_huge_blocks(data)) {
    rs_buffer_clear(&worker->frames);
    rs_buffer_clear(&worker->tails);
    rs_memory_trim();
  }
  return TRUE;
}

/* A later run's equal keys wait, since the bound's run may have more of them. */
static guint count_within_bound(const Worker *worker, guint run, const RsRecord *records,
                                guint count) {
  if (worker->bound_kind != BOUND_KEY)
    return worker->bound_kind == BOUND_EVERYTHING ? count : 0;
  RsSpan bound = {worker->bound->str, worker->bound->len};
  return (guint)rs_records_count_below(records, count, bound, run <= worker->bound_run);
}

static void cut_run(Cursor *cursor, guint run, Worker *worker) {
  while (cursor->first) {
    RsBlock *block = cursor->first;
    RsPiece piece = {block, cursor->given};
    piece.count =
        count_within_bound(worker, run, block->records + piece.from, block->count - piece.from);
    if (piece.count) {
      block->references++;
      g_array_append_val(worker->pieces, piece);
      worker->slice.n_records += piece.count;
      cursor->given += piece.count;
    }
    if (cursor->given < block->count)
      return;
    cursor->first = block->next;
    cursor->given = 0;
    rs_block_unref(block);
  }
}

static gboolean cut(gpointer data, guint index, GError **error) {
  Merger *merger = data;
  Worker *worker = &merger->workers[index];
  for (guint i = 0; i < worker->loads->len; i++) {
    const Load *load = &g_array_index(worker->loads, Load, i);
    Cursor *cursor = &merger->cursors[load->run];
    *(cursor->first ? &cursor->last->next : &cursor->first) = load->block;
    cursor->last = load->block;
  }
  g_array_set_size(worker->loads, 0);
  worker->slice = (RsSlice){.position = merger->position};
  for (guint run = 0; run < merger->merge->n_runs; run++)
    cut_run(&merger->cursors[run], run, worker);
  merger->position += worker->slice.n_records;

  RsSliceIndex *slices = merger->merge->index;
  return !slices || !worker->pieces->len ||
         rs_slice_index_add(slices, worker->slice.position,
                            &g_array_index(worker->pieces, RsPiece, 0), worker->pieces->len, error);
}

static gboolean weave(gpointer data, guint index, GError **error) {
  Worker *worker = &((Merger *)data)->workers[index];
  gsize count = worker->slice.n_records;
  if (!count)
    return TRUE;
  worker->records = g_new(RsRecord, 2 * count);
  RsRecord *to = worker->records + count;
  for (guint i = 0; i < worker->pieces->len; i++) {
    const RsPiece *piece = &g_array_index(worker->pieces, RsPiece, i);
    memcpy(to, piece->block->records + piece->from, piece->count * sizeof *to);
    to += piece->count;
  }
  rs_radix_sort(worker->records + count, count, worker->records);
  worker->slice.records = worker->records;
  return TRUE;
}

static gboolean run_callers_stage(gpointer data, guint index, GError **error) {
  const CallersStage *callers = data;
  const RsSlice *slice = &callers->merger->workers[index].slice;
  return !slice->n_records || callers->stage->run(callers->stage->data, index, slice, error);
}

static void release_slice(Worker *worker) {
  for (guint i = 0; i < worker->pieces->len; i++)
    rs_block_unref(g_array_index(worker->pieces, RsPiece, i).block);
  g_array_set_size(worker->pieces, 0);
  g_clear_pointer(&worker->records, g_free);
}

static gboolean finish_slice(gpointer data, guint index, GError **error) {
  Merger *merger = data;
  Worker *worker = &merger->workers[index];
  rs_progress_advance(merger->merge->progress, worker->slice.n_records, worker->slice.n_records);
  release_slice(worker);
  /* malloc() would keep the huge blocks that have been freed, beyond the cap. */
  if (has_huge_blocks(merger))
    rs_memory_trim();
  return TRUE;
}

static void clear_worker(Worker *worker) {
  if (!worker->loads)
    return;
  for (guint i = 0; i < worker->loads->len; i++)
    g_clear_pointer(&g_array_index(worker->loads, Load, i).block, rs_block_unref);
  release_slice(worker);
  g_array_unref(worker->loads);
  g_array_unref(worker->pieces);
  g_string_free(worker->bound, TRUE);
  rs_buffer_clear(&worker->frames);
  rs_buffer_clear(&worker->tails);
}

static void clear_cursor(Cursor *cursor) {
  while (cursor->first) {
    RsBlock *block = cursor->first;
    cursor->first = block->next;
    rs_block_unref(block);
  }
  rs_buffer_clear(&cursor->last_key);
}

gboolean rs_merge_run(const RsMerge *merge, const RsSliceStage *stages, guint n_stages,
                      GError **error) {
  if (!merge->n_runs)
    return TRUE;
  g_autofree Cursor *cursors = g_new0(Cursor, merge->n_runs);
  g_autofree guint *heap = g_new(guint, merge->n_runs);
  g_autofree Worker *workers = g_new0(Worker, merge->shape.workers);
  Merger merger = {merge, cursors, heap, merge->n_runs, workers};
  for (guint run = 0; run < merge->n_runs; run++) {
    cursors[run].rest = merge->runs[run].place;
    heap[run] = run;
  }

  g_autofree CallersStage *callers = g_new(CallersStage, n_stages);
  g_autofree RsStage *steps = g_new(RsStage, n_stages + 4);
  guint n_steps = 0;
  steps[n_steps++] = (RsStage){decode, &merger, FALSE};
  steps[n_steps++] = (RsStage){cut, &merger, TRUE};
  steps[n_steps++] = (RsStage){weave, &merger, FALSE};
  for (guint i = 0; i < n_stages; i++) {
    callers[i] = (CallersStage){&merger, &stages[i]};
    steps[n_steps++] = (RsStage){run_callers_stage, &callers[i], stages[i].in_order};
  }
  steps[n_steps++] = (RsStage){finish_slice, &merger, FALSE};
  gboolean merged =
      rs_pipeline_run(merge->shape.workers, plan, &merger, steps, n_steps, merge->progress, error);

  for (guint i = 0; i < merge->shape.workers; i++)
    clear_worker(&workers[i]);
  for (guint run = 0; run < merge->n_runs; run++)
    clear_cursor(&cursors[run]);
  return merged;
}
