/* The conflicts that a room has now, found by the check's own sweep. */
#pragma once

#include "check/sweep.h"
#include "timetable/slots.h"

/* Any function may be NULL. */
typedef struct {
  /* Called for each booking of a conflict, and then for the conflict. That has no offset, and its
   * bookings are counted from the start of the visit. */
  gboolean (*member)(gpointer data, const RsSlot *slot, GError **error);
  gboolean (*clash)(gpointer data, const RsGroup *clash, GError **error);
  gpointer data;
  /* As in RsSweepListener. */
  gboolean (*count)(gpointer data, guint64 overlaps, GError **error);
} RsClashListener;

typedef struct RsClashes RsClashes;

/* Bookings are where `overlay` has them, and accepted as `decisions` say. All must outlive it. */
RsClashes *rs_clashes_new(RsResult *result, const RsOccupancy *occupancy, const RsOverlay *overlay,
                          const RsArray *decisions, const RsClashListener *listener);
void rs_clashes_free(RsClashes *clashes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsClashes, rs_clashes_free)

/* Looks only at the bookings that run in `period`, so a conflict may be cut off at its ends. */
gboolean rs_clashes_visit(RsClashes *clashes, guint64 room, RsPeriod period, GError **error);
/* Of all visits so far. */
const RsSweepTotals *rs_clashes_get_totals(const RsClashes *clashes);
