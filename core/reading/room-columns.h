/* Which columns describe a room, in a room list or beside its bookings, and which say what a
 * booking asks of its room. */
#pragma once

#include "reading/draft.h"

/* The field that a column's name speaks for, or RS_N_ROOM_FIELDS. In a room list, every name is
 * about the room. Elsewhere a name such as "Type" must say that it is. */
RsRoomField rs_room_field_of_name(const char *name, gboolean is_in_list);

/* Once the parts of the room's name have their roles. Fails if the user names a column that is not
 * there. */
void rs_choose_room_details(const RsDraft *draft, RsReading *reading, GError **error);
