/* Finds free rooms for many bookings at once. */
#pragma once

#include "timetable/finder.h"
#include "timetable/slots.h"

typedef struct RsPlacing RsPlacing;

/* Moves are made in `overlay`. `kinds` is NULL if any room will do. With a `checker`, each move
 * must pass rs_finder_check_change(), which is slow. All must outlive it. */
RsPlacing *rs_placing_new(RsResult *result, const RsOccupancy *occupancy, RsOverlay *overlay,
                          RsStore *kinds, RsFinder *checker, RsProgress *progress);
void rs_placing_free(RsPlacing *placing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPlacing, rs_placing_free)

gboolean rs_placing_ask(RsPlacing *placing, const RsSlot *slot, GError **error);
/* Moves each booking that asked to the nearest room that is free, if there is one, and adds their
 * number to `n_moved`. The overlay gets a new list of arrivals. Once for each placing. */
gboolean rs_placing_run(RsPlacing *placing, guint64 *n_moved, GError **error);
