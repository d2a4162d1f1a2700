/* A booking that is running is either waiting or admitted. It waits while the room is within its
 * capacity, so no more than that many ever wait. When one more starts, all that wait are admitted:
 * they are in conflict. An admitted booking overlaps those that were running when it was admitted,
 * and those admitted before it ends, so both counts come from counters and no pair is ever seen.
 *
 * A changeover gap lengthens each booking that has times. A booking of whole days starts later by
 * the same gap, which cancels that for it alone. */
#include "check/sweep.h"

#include "base/queue.h"
#include "reading/rules.h"
#include "sort/record-store.h"

#define STALE_SLACK 16

typedef struct {
  RsSweepItem item;
  RsBuffer own; /* the record's bytes, once they are kept */
} Waiting;

struct RsSweep {
  RsSweepListener listener;
  RsScratch *scratch;
  gint64 gap;
  guint capacity;
  RsSweepTotals totals;

  /* In order of arrival; some may have ended since. */
  Waiting *waiting;
  gsize n_waiting, waiting_size;
  RsQueue waiting_ends; /* unused for a room of one, where only the last can still be running */

  RsQueue running;  /* by end: its number among the admitted, and its overlaps when it was */
  RsQueue finished; /* by number: its overlaps, until those before it have theirs */
  guint64 n_counted;

  /* Bookings of whole days that have been added, but that start only after the gap. */
  RsStore *delayed;
  RsStoreReader *delayed_reader;
  guint64 n_started;
};

static void forget_delayed(RsSweep *sweep) {
  g_clear_pointer(&sweep->delayed_reader, rs_store_reader_free);
  g_clear_pointer(&sweep->delayed, rs_store_free);
  sweep->n_started = 0;
}

RsSweep *rs_sweep_new(const RsSweepListener *listener, gint64 gap, RsScratch *scratch,
                      gsize memory) {
  RsSweep *sweep = g_new0(RsSweep, 1);
  if (listener)
    sweep->listener = *listener;
  sweep->scratch = rs_scratch_ref(scratch);
  sweep->gap = gap;
  rs_queue_init(&sweep->waiting_ends, scratch, memory / 2);
  rs_queue_init(&sweep->running, scratch, memory / 2);
  rs_queue_init(&sweep->finished, scratch, memory / 2);
  return sweep;
}

void rs_sweep_free(RsSweep *sweep) {
  for (gsize i = 0; i < sweep->waiting_size; i++)
    rs_buffer_clear(&sweep->waiting[i].own);
  g_free(sweep->waiting);
  rs_queue_clear(&sweep->waiting_ends);
  rs_queue_clear(&sweep->running);
  rs_queue_clear(&sweep->finished);
  forget_delayed(sweep);
  rs_scratch_unref(sweep->scratch);
  g_free(sweep);
}

const RsSweepTotals *rs_sweep_get_totals(const RsSweep *sweep) {
  return &sweep->totals;
}

void rs_sweep_begin_room(RsSweep *sweep, guint capacity) {
  sweep->capacity = capacity;
}

void rs_sweep_set_gap(RsSweep *sweep, gint64 gap) {
  sweep->gap = gap;
}

static gboolean report_in_order(RsSweep *sweep, guint64 number, guint64 overlaps, GError **error) {
  if (number != sweep->n_counted)
    return rs_queue_push(&sweep->finished, (RsQueueItem){(gint64)number, overlaps}, error);
  for (RsQueueItem next = {.first = overlaps};;) {
    if (!sweep->listener.count(sweep->listener.data, next.first, error))
      return FALSE;
    if (sweep->finished.least != (gint64)++sweep->n_counted)
      return TRUE;
    if (!rs_queue_pop(&sweep->finished, &next, error))
      return FALSE;
  }
}

static inline gboolean end_all_by(RsSweep *sweep, gint64 now, GError **error) {
  RsQueueItem ended;
  while (sweep->running.least <= now) {
    if (!rs_queue_pop(&sweep->running, &ended, error))
      return FALSE;
    guint64 admitted_since = sweep->totals.bookings - ended.first - 1;
    if (sweep->listener.count &&
        !report_in_order(sweep, ended.first, ended.second + admitted_since, error))
      return FALSE;
  }
  while (sweep->waiting_ends.least <= now)
    if (!rs_queue_pop(&sweep->waiting_ends, &ended, error))
      return FALSE;
  return TRUE;
}

static gint64 end_with_gap(const RsSweep *sweep, const RsSweepItem *item) {
  return item->end + (item->whole_days ? 0 : sweep->gap);
}

static gboolean admit(RsSweep *sweep, const RsSweepItem *item, GError **error) {
  guint64 running = sweep->running.count;
  if (sweep->listener.admit && !sweep->listener.admit(sweep->listener.data, item, !running, error))
    return FALSE;
  sweep->totals.groups += !running;
  sweep->totals.pairs += running;
  RsQueueItem admitted = {end_with_gap(sweep, item), sweep->totals.bookings++, running};
  return rs_queue_push(&sweep->running, admitted, error);
}

static gboolean admit_waiting(RsSweep *sweep, gint64 now, GError **error) {
  for (gsize i = 0; i < sweep->n_waiting; i++) {
    const RsSweepItem *item = &sweep->waiting[i].item;
    if (end_with_gap(sweep, item) > now && !admit(sweep, item, error))
      return FALSE;
  }
  sweep->n_waiting = 0;
  for (RsQueueItem dropped; sweep->waiting_ends.count;)
    if (!rs_queue_pop(&sweep->waiting_ends, &dropped, error))
      return FALSE;
  return TRUE;
}

static void make_room_to_wait(RsSweep *sweep, gint64 now) {
  gsize kept = 0;
  for (gsize i = 0; i < sweep->n_waiting; i++) {
    if (end_with_gap(sweep, &sweep->waiting[i].item) > now) {
      Waiting ended = sweep->waiting[kept];
      sweep->waiting[kept++] = sweep->waiting[i];
      sweep->waiting[i] = ended;
    }
  }
  sweep->n_waiting = kept;
  gsize size = 2 * kept + STALE_SLACK;
  if (size <= sweep->waiting_size)
    return;
  sweep->waiting = g_renew(Waiting, sweep->waiting, size);
  memset(sweep->waiting + sweep->waiting_size, 0, (size - sweep->waiting_size) * sizeof(Waiting));
  sweep->waiting_size = size;
}

static inline guint64 count_waiting(RsSweep *sweep, gint64 now) {
  if (sweep->capacity > 1)
    return sweep->waiting_ends.count;
  if (sweep->n_waiting && end_with_gap(sweep, &sweep->waiting[0].item) <= now)
    sweep->n_waiting = 0;
  return sweep->n_waiting;
}

static inline gboolean start(RsSweep *sweep, const RsSweepItem *item, gint64 now, GError **error) {
  if (!end_all_by(sweep, now, error))
    return FALSE;
  if (sweep->running.count + count_waiting(sweep, now) >= sweep->capacity)
    return admit_waiting(sweep, now, error) && admit(sweep, item, error);
  if (sweep->n_waiting == sweep->waiting_size)
    make_room_to_wait(sweep, now);
  sweep->waiting[sweep->n_waiting++].item = *item;
  return sweep->capacity == 1 ||
         rs_queue_push(&sweep->waiting_ends, (RsQueueItem){end_with_gap(sweep, item)}, error);
}

void rs_sweep_keep_records(RsSweep *sweep) {
  for (gsize i = 0; i < sweep->n_waiting; i++)
    rs_record_keep(&sweep->waiting[i].item.record, &sweep->waiting[i].own);
}

/* Starts the delayed bookings that are due by `now`. */
static gboolean start_delayed(RsSweep *sweep, gint64 now, GError **error) {
  for (; sweep->n_started < rs_store_get_count(sweep->delayed); sweep->n_started++) {
    RsSweepItem item = {.whole_days = TRUE};
    guint64 numbers[3];
    if (!rs_record_load(sweep->delayed_reader, sweep->n_started, &item.record, numbers, 3, error))
      return FALSE;
    item.start = (gint64)numbers[0];
    item.end = (gint64)numbers[1];
    item.position = numbers[2];
    if (item.start + sweep->gap > now)
      return TRUE;
    if (!start(sweep, &item, item.start + sweep->gap, error))
      return FALSE;
    if (sweep->n_waiting) {
      Waiting *newest = &sweep->waiting[sweep->n_waiting - 1];
      rs_record_keep(&newest->item.record, &newest->own);
    }
  }
  forget_delayed(sweep);
  return TRUE;
}

static gboolean delay(RsSweep *sweep, const RsSweepItem *item, GError **error) {
  if (!sweep->delayed) {
    sweep->delayed = rs_store_new(sweep->scratch, 256 * RS_KIB);
    sweep->delayed_reader = rs_store_reader_new(sweep->delayed);
  }
  const guint64 numbers[] = {(guint64)item->start, (guint64)item->end, item->position};
  return rs_record_store(sweep->delayed, &item->record, numbers, 3, error);
}

static gboolean ends_any_by(RsSweep *sweep, gint64 now, gint64 later) {
  gint64 least = MIN(sweep->running.least, sweep->waiting_ends.least);
  if (sweep->capacity == 1 && count_waiting(sweep, now))
    least = MIN(least, end_with_gap(sweep, &sweep->waiting[0].item));
  return least <= later;
}

G_GNUC_NO_INLINE static gboolean add_any(RsSweep *sweep, const RsSweepItem *item, GError **error) {
  if (sweep->capacity == RS_SHARED_BY_ANY)
    return TRUE;
  if (G_UNLIKELY(sweep->delayed) && !start_delayed(sweep, item->start, error))
    return FALSE;
  if (G_UNLIKELY(sweep->gap) && item->whole_days) {
    if (!end_all_by(sweep, item->start, error))
      return FALSE;
    /* If nothing ends within the gap, starting now is the same, and keeps the sorted order. */
    if (sweep->delayed || ends_any_by(sweep, item->start, item->start + sweep->gap))
      return delay(sweep, item, error);
  }
  return start(sweep, item, item->start, error);
}

gboolean rs_sweep_add(RsSweep *sweep, const RsSweepItem *item, GError **error) {
  /* Mostly a room for one is free again, and the booking just takes the last one's place. */
  if (G_LIKELY(sweep->capacity == 1 && sweep->n_waiting && !sweep->running.count &&
               !sweep->delayed && end_with_gap(sweep, &sweep->waiting->item) <= item->start)) {
    sweep->waiting->item = *item;
    return TRUE;
  }
  RsSweepItem copy = *item; /* so that the caller's can stay in registers */
  return add_any(sweep, &copy, error);
}

gboolean rs_sweep_end_room(RsSweep *sweep, GError **error) {
  const gint64 end_of_time = G_MAXINT64 - 1;
  if (sweep->delayed && !start_delayed(sweep, end_of_time, error))
    return FALSE;
  sweep->n_waiting = 0;
  return end_all_by(sweep, end_of_time, error);
}
