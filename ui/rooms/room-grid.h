/* Rooms as a sheet whose cells are edited in place, with a box to tick beside each room.
 *
 * Signals: "ticked"; "typed", when a cell has been given a new text; "opened", for a cell of other
 * names or parts, which are picked and not typed. */
#pragma once

#include "view/room-sheet.h"

#include <adwaita.h>

#define RS_TYPE_ROOM_GRID (rs_room_grid_get_type())
G_DECLARE_FINAL_TYPE(RsRoomGrid, rs_room_grid, RS, ROOM_GRID, GtkBox)

/* Of RsRoomLine; NULL for none. It keeps its place, and the ticks. */
void rs_room_grid_show(RsRoomGrid *self, GPtrArray *lines);
void rs_room_grid_clear_ticks(RsRoomGrid *self);
void rs_room_grid_choose(RsRoomGrid *self, guint index);
/* Heads the first column, such as "Van"; NULL for rooms. */
void rs_room_grid_name_things(RsRoomGrid *self, const char *things);
/* Takes what is being typed, if anything is. */
void rs_room_grid_finish_typing(RsRoomGrid *self);
/* Of RsRoomLine, in the order of ticking. */
GPtrArray *rs_room_grid_get_ticked(RsRoomGrid *self);

typedef struct {
  RsRoomLine *line;
  RsRoomField field;
  const char *text;
  GdkRectangle bounds; /* in the grid */
} RsRoomCell;

/* During "typed" and "opened". */
const RsRoomCell *rs_room_grid_get_cell(RsRoomGrid *self);
