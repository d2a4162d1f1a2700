/* The bookings in a grid's cells. */
#pragma once

#include "reading/grid/shape.h"

typedef struct {
  const char *building, *room, *text; /* the first two may be NULL */
  const char *unread;                 /* in place of `when`: a label that says no day or time */
  RsLabel when;                       /* of its first cell, but with the last one's end */
  RsDate last_date;
  guint row, column, last_row, last_column;
} RsGridEntry;

#define RS_MAX_GRID_ENTRIES 500000

/* Of RsGridEntry, by row and column. It stops at one past the limit. */
GArray *rs_grid_list_entries(const RsGridCells *cells, const RsGridShape *shape,
                             const RsGridClues *clues);
