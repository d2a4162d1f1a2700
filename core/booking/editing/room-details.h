/* Writes the cells that describe a row's room, in the row that a rewriter has in hand, once the
 * cells that name the room are set. An empty cell stays so, and one that cannot say what is true
 * says nothing. */
#pragma once

#include "booking/editing/rewriter-private.h"

typedef struct {
  RsSpan name;           /* of the new room, without its building */
  const RsSpan *details; /* its, for rs_source_get_room_detail() */
  const GPtrArray *keys; /* of the row's rooms as they were, if it has several; or NULL */
  guint index;           /* among those, of the one that is left */
} RsRoomMove;

void rs_rewriter_describe_room(RsRewriter *rewriter, const RsRoomMove *move);
