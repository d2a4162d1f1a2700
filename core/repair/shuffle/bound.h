/* Proves how many of a cluster's pawns must move if all are to be placed, so that a search that has
 * come down to that number can stop. */
#pragma once

#include "repair/shuffle/board.h"

typedef struct RsBound RsBound;

/* NULL if it needs more than `memory`. */
RsBound *rs_bound_new(const RsBoard *board, gsize memory);
void rs_bound_free(RsBound *bound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsBound, rs_bound_free)

/* Each cluster comes once. Its list must last until the next call. FALSE if it is too large. */
gboolean rs_bound_begin(RsBound *bound, RsPawnList cluster);
/* Returns the most moves that are proven, once it has done `work` on the cluster in all, or has
 * reached the `n_moves` of an answer in which each pawn has one of `rooms`. */
guint32 rs_bound_raise(RsBound *bound, const guint32 *rooms, guint32 n_moves, guint64 work);
