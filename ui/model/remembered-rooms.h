/* A room list as a group of a key file; docs/settings.md describes it. */
#pragma once

#include "reading/room-table.h"

#define RS_ROOMS_GROUP "Rooms"

/* `list` may be NULL. */
GKeyFile *rs_room_table_to_key_file(const RsRoomTable *list);
/* NULL if the file has no rooms. */
RsRoomTable *rs_room_table_from_key_file(GKeyFile *file);
