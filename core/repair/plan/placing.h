/* Finds free rooms for many bookings at once. */
#pragma once

#include "repair/plan/draft.h"

typedef struct RsPlacing RsPlacing;

/* Moves are made in the draft's overlay. If it `checks`, each must pass rs_finder_check_change(),
 * which is slow. */
RsPlacing *rs_placing_new(RsPlanDraft *draft, gboolean checks);
void rs_placing_free(RsPlacing *placing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPlacing, rs_placing_free)

gboolean rs_placing_ask(RsPlacing *placing, const RsSlot *slot, GError **error);
/* Moves each booking that asked to the nearest room that fits and is free, if there is one, and
 * adds their number to `n_moved`. The overlay gets a new list of arrivals. Once for each placing.
 */
gboolean rs_placing_run(RsPlacing *placing, guint64 *n_moved, GError **error);
