/* A sweep by start. Whenever the room is too full, the booking that ends last leaves: no other
 * choice frees more of what is still to come, so no other choice keeps more bookings. */
#include "base/queue.h"
#include "repair/plan/losers.h"

typedef struct {
  const RsContest *contest;
  RsQueue pinned_ends;
  /* The running bookings that may leave, by end. They slide along space for twice as many. */
  RsBuffer space;
  RsSlot *first, *last, *limit;
} Sweep;

static inline void insert(Sweep *sweep, const RsSlot *slot) {
  if (G_UNLIKELY(sweep->last == sweep->limit)) {
    gsize count = (gsize)(sweep->last - sweep->first);
    sweep->first = memmove(sweep->space.data, sweep->first, count * sizeof *slot);
    sweep->last = sweep->first + count;
  }
  RsSlot *place = sweep->last++;
  for (; place > sweep->first && place[-1].to > slot->to; place--)
    *place = place[-1];
  *place = *slot;
}

static inline gboolean add(Sweep *sweep, const RsSlot *slot, guint capacity, GError **error) {
  const RsContest *contest = sweep->contest;
  while (sweep->first < sweep->last && sweep->first->to <= slot->from)
    sweep->first++;
  for (RsQueueItem ended; sweep->pinned_ends.least <= slot->from;)
    if (!rs_queue_pop(&sweep->pinned_ends, &ended, error))
      return FALSE;
  if (!rs_contest_pins(contest, slot))
    insert(sweep, slot);
  else if (!rs_queue_push(&sweep->pinned_ends, (RsQueueItem){slot->to}, error))
    return FALSE;
  if (G_LIKELY(sweep->pinned_ends.count + (gsize)(sweep->last - sweep->first) <= capacity))
    return TRUE;
  gboolean stuck = sweep->first == sweep->last;
  return contest->lose(contest->data, stuck ? slot : --sweep->last, stuck, error);
}

static gboolean sweep_room(Sweep *sweep, guint64 room, GError **error) {
  RsSlots *slots = sweep->contest->slots;
  rs_slots_seek(slots, room, RS_ALL_TIME);
  const guint capacity = slots->capacity;
  if (capacity == RS_SHARED_BY_ANY)
    return TRUE;
  gsize size = 2 * (gsize)capacity + RS_SLOTS_PER_BLOCK;
  sweep->first = sweep->last = rs_buffer_ensure(&sweep->space, size * sizeof(RsSlot));
  sweep->limit = sweep->first + size;
  for (const RsSlot *slot; (slot = rs_slots_next(slots));)
    if (!(slot->flags & RS_SLOT_UNCHECKED) && !add(sweep, slot, capacity, error))
      return FALSE;
  for (RsQueueItem ended; sweep->pinned_ends.count;)
    if (!rs_queue_pop(&sweep->pinned_ends, &ended, error))
      return FALSE;
  return TRUE;
}

gboolean rs_contest_keep_most(const RsContest *contest, GError **error) {
  Sweep sweep = {contest};
  rs_queue_init(&sweep.pinned_ends, contest->scratch, contest->memory);
  gboolean swept = TRUE;
  for (guint64 room = 0; swept && room < contest->slots->occupancy->n_rooms; room++)
    swept =
        rs_check_now_and_then(contest->progress, room, error) && sweep_room(&sweep, room, error);
  rs_queue_clear(&sweep.pinned_ends);
  rs_buffer_clear(&sweep.space);
  return swept && rs_slots_check(contest->slots, error);
}
