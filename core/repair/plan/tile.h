/* Some rooms over some time, as a puzzle. What reaches beyond them stays where it is, so tiles that
 * do not meet can be solved one without the other. */
#pragma once

#include "repair/plan/draft.h"
#include "repair/shuffle/puzzle.h"

typedef struct {
  const guint64 *rooms; /* rising */
  guint n_rooms;
  RsPeriod period;
} RsTile;

typedef struct {
  RsMarks replaced; /* their slots among the overlay's arrivals no longer count */
  RsStore *arrivals;
} RsTileChanges;

typedef struct {
  gboolean too_large; /* for the memory, so nothing was done */
  gint64 length;      /* of a long booking or series of it */
} RsTileOutcome;

/* It sets the draft's marks at once, and leaves its arrivals as they are. */
gboolean rs_tile_solve(RsPlanDraft *draft, RsTile tile, RsPuzzleEffort effort,
                       RsTileChanges *changes, RsTileOutcome *outcome, GError **error);
