/* What each room has in one column: the cell of its earliest booking that fills the column in. */
#pragma once

#include "check/result.h"

/* Returns a store of trimmed UTF-8, with an item for each room. `columns` has the column in each of
 * the result's sources, or RS_NO_COLUMN. Unless the check has found that the column describes the
 * room, it merges the result once. */
RsStore *rs_room_cells_collect(RsResult *result, const int *columns, RsProgress *progress,
                               GError **error);
