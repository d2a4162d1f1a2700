/* A sweep by start. Whenever the room is too full, the booking that ends last leaves: no other
 * choice frees more of what is still to come, so no other choice keeps more bookings. */
#include "repair/plan/ends.h"
#include "repair/plan/losers.h"

typedef struct {
  const RsContest *contest;
  RsQueue pinned_ends;
  RsEnds running; /* the bookings that may leave */
} Sweep;

static inline RsQueueItem pack(const RsSlot *slot) {
  return (RsQueueItem){slot->to, slot->position,
                       (guint64)(slot->to - slot->from) << RS_SLOT_FLAG_BITS | slot->flags};
}

static inline RsSlot unpack(RsQueueItem item, guint64 room) {
  return (RsSlot){item.key - (gint64)(item.second >> RS_SLOT_FLAG_BITS), item.key, item.first, room,
                  (guint)item.second % (1U << RS_SLOT_FLAG_BITS)};
}

static inline gboolean add(Sweep *sweep, const RsSlot *slot, guint capacity, GError **error) {
  const RsContest *contest = sweep->contest;
  rs_ends_drop(&sweep->running, slot->from);
  for (RsQueueItem ended; sweep->pinned_ends.least <= slot->from;)
    if (!rs_queue_pop(&sweep->pinned_ends, &ended, error))
      return FALSE;
  if (!rs_contest_pins(contest, slot))
    rs_ends_push(&sweep->running, pack(slot));
  else if (!rs_queue_push(&sweep->pinned_ends, (RsQueueItem){slot->to}, error))
    return FALSE;
  if (G_LIKELY(sweep->pinned_ends.count + sweep->running.count <= capacity))
    return TRUE;
  gboolean stuck = !sweep->running.count;
  const RsSlot loser = stuck ? *slot : unpack(rs_ends_pop_greatest(&sweep->running), slot->room);
  return contest->lose(contest->data, &loser, stuck, error);
}

static gboolean sweep_room(Sweep *sweep, guint64 room, GError **error) {
  RsSlots *slots = sweep->contest->slots;
  rs_slots_seek(slots, room, RS_ALL_TIME);
  const guint capacity = slots->capacity;
  if (capacity == RS_SHARED_BY_ANY)
    return TRUE;
  sweep->running.count = 0;
  for (const RsSlot *slot; (slot = rs_slots_next(slots));)
    if (rs_contest_includes(sweep->contest, slot) && !add(sweep, slot, capacity, error))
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
  for (guint64 room = 0; swept && room < contest->n_rooms; room++)
    swept =
        rs_check_now_and_then(contest->progress, room, error) && sweep_room(&sweep, room, error);
  rs_queue_clear(&sweep.pinned_ends);
  rs_ends_clear(&sweep.running);
  return swept && rs_slots_check(contest->slots, error);
}
