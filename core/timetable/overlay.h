/* What moves do to an occupancy: some bookings are gone from their slots, and others arrive. */
#pragma once

#include "timetable/arrays.h"
#include "timetable/marks.h"

static inline RsPeriod rs_decision_get_slot(const RsDecision *decision,
                                            const RsOccupancy *occupancy) {
  return rs_occupancy_widen(occupancy, decision->room, decision->time,
                            rs_slot_flags_of(decision->flags));
}

typedef struct {
  RsMarks gone;
  RsStore *arrivals; /* of RsSlot, by room and then start */
} RsOverlay;

/* `decisions` are whole RsDecision. Clear it whether this fails or not. */
gboolean rs_overlay_init(RsOverlay *overlay, const RsResult *result, const RsArray *decisions,
                         GError **error);
void rs_overlay_clear(RsOverlay *overlay);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsOverlay, rs_overlay_clear)

/* Makes a new list of arrivals, with `more` of them in any order. */
gboolean rs_overlay_add_arrivals(RsOverlay *overlay, RsResult *result, RsStore *more,
                                 GError **error);
/* A new list with the slots of both, of which `second` may be NULL: by room and then start, or else
 * by position. */
RsStore *rs_sort_slots(RsResult *result, RsStore *first, RsStore *second, gboolean by_room,
                       GError **error);
