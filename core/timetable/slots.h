/* Reads a room's slots in order of their starts, as they stand once some bookings have left and
 * others have arrived. It belongs to one thread. After a failure it finds no more slots. */
#pragma once

#include "timetable/overlay.h"

typedef struct {
  const RsOccupancy *occupancy;
  guint capacity;   /* of the room that was sought */
  guint64 left_out; /* the caller's: a booking to pass over, or RS_NONE */

  const RsOverlay *overlay;
  RsStoreReader *blocks, *arrivals;
  guint64 room, next_block, next_arrival;
  RsPeriod period;
  RsSlot arrival; /* the next; it starts at G_MAXINT64 if there is none */
  RsSlot arrived; /* the last that was handed out */
  RsSlot ready[RS_SLOTS_PER_BLOCK];
  guint n_ready, next_ready;
  gboolean more_blocks;
  GError *error;
} RsSlots;

/* Both must outlive it, and the overlay must keep its list of arrivals. */
RsSlots *rs_slots_new(const RsOccupancy *occupancy, const RsOverlay *overlay);
void rs_slots_free(RsSlots *slots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSlots, rs_slots_free)

/* Turns to the slots that run at some time in `period`. It is quickest near the last room. */
void rs_slots_seek(RsSlots *slots, guint64 room, RsPeriod period);
/* Reports, and forgets, the first failure. */
gboolean rs_slots_check(RsSlots *slots, GError **error);

const RsSlot *rs_slots_next_slowly(RsSlots *slots);

/* NULL at the end. The slot lasts until the next call. */
static inline const RsSlot *rs_slots_next(RsSlots *slots) {
  if (G_LIKELY(slots->next_ready < slots->n_ready &&
               slots->ready[slots->next_ready].from <= slots->arrival.from))
    return &slots->ready[slots->next_ready++];
  return rs_slots_next_slowly(slots);
}
