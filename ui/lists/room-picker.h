/* A popover that finds a room by typing; there may be millions, so it lists only the first few.
 *
 * Signal: "picked". */
#pragma once

#include "model/task.h"
#include "timetable/shown.h"

#define RS_TYPE_ROOM_PICKER (rs_room_picker_get_type())
G_DECLARE_FINAL_TYPE(RsRoomPicker, rs_room_picker, RS, ROOM_PICKER, GtkPopover)

/* Makes it list only rooms with conflicts, below "All Rooms". */
void rs_room_picker_serve_filter(RsRoomPicker *self);
/* It lists rooms, until it is given another kind, or RS_MAX_KINDS for all. */
void rs_room_picker_set_kind(RsRoomPicker *self, guint kind);
/* Whether what it lists may be called rooms. */
gboolean rs_room_picker_has_rooms(RsRoomPicker *self);
/* Of a complete result, or NULL. */
void rs_room_picker_set_browser(RsRoomPicker *self, RsBrowser *browser);
/* During "picked"; NULL for all rooms. */
const RsShownRoom *rs_room_picker_get_room(RsRoomPicker *self);
