/* A popover in which rooms are ticked, as the other names or as the parts of one.
 *
 * Signal: "done". */
#pragma once

#include "view/room-sheet.h"

#include <adwaita.h>

#define RS_TYPE_ROOM_CHECKLIST (rs_room_checklist_get_type())
G_DECLARE_FINAL_TYPE(RsRoomChecklist, rs_room_checklist, RS, ROOM_CHECKLIST, GtkPopover)

/* Lists the names in that cell of `line`, ticked, and then all other `lines`. */
void rs_room_checklist_show(RsRoomChecklist *self, RsRoomLine *line, RsRoomField field,
                            const GPtrArray *lines);

/* These are for "done". */
RsRoomLine *rs_room_checklist_get_line(RsRoomChecklist *self);
RsRoomField rs_room_checklist_get_field(RsRoomChecklist *self);
/* Returns the names that the cell had and keeps, each followed by a semicolon, and adds the lines
 * that have been ticked to `added`. */
char *rs_room_checklist_collect(RsRoomChecklist *self, GPtrArray *added);
