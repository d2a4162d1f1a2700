/* When a room is free. A room that takes several bookings has a gap for each that it could still
 * take, one inside the other. While a problem row might hold it, it has none. */
#pragma once

#include "base/queue.h"
#include "timetable/slots.h"

/* The `outermost` gaps are the times at which the room takes at least one more booking. */
typedef gboolean (*RsGapFunc)(gpointer data, RsPeriod gap, gboolean outermost, GError **error);

typedef struct {
  RsSlots *slots;
  gboolean ignore_unchecked; /* the caller's */
  RsQueue ends;
  GArray *open; /* when each gap began, the outermost first */
} RsGaps;

/* `slots` and `scratch` must outlive it. */
RsGaps *rs_gaps_new(RsSlots *slots, RsScratch *scratch);
void rs_gaps_free(RsGaps *gaps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGaps, rs_gaps_free)

/* Visits the gaps, cut to `period`, in order of their ends. */
gboolean rs_gaps_visit(RsGaps *gaps, guint64 room, RsPeriod period, RsGapFunc visit, gpointer data,
                       GError **error);
gboolean rs_gaps_test(RsGaps *gaps, guint64 room, RsPeriod period, gboolean *is_free,
                      GError **error);
