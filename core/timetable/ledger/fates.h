/* What the active steps together make of each booking that they are about. It never changes: after
 * a step there is a new one. */
#pragma once

#include "timetable/ledger/ledger.h"
#include "timetable/rooms/slots.h"

typedef struct {
  guint64 position, home, room;
  RsPeriod time;
  guint64 step;        /* the last that is about it */
  guint64 accepted_in; /* a step, or RS_NONE */
  guint flags;         /* RsBookingFlags */
  guint moved : 1, retimed : 1, removed : 1;
} RsFate;

static inline RsPeriod rs_fate_get_slot(const RsFate *fate, const RsOccupancy *occupancy) {
  return rs_occupancy_widen(occupancy, fate->time, rs_slot_flags_of(fate->flags));
}

typedef struct {
  GArray *list; /* of RsFate, by position */
  RsOverlay overlay;
  guint64 moved, retimed, removed; /* rows */
} RsFates;

RsFates *rs_fates_new(const RsLedger *ledger, const RsOccupancy *occupancy, GError **error);
void rs_fates_free(RsFates *fates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsFates, rs_fates_free)

/* NULL if nothing was decided about it. */
const RsFate *rs_fates_find(const RsFates *fates, guint64 position);
/* Of guint64, rising: the rooms in which the two differ. */
GArray *rs_fates_list_changed_rooms(const RsFates *before, const RsFates *after);
