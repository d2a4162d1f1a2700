/* A hotel's channels sell its rooms, but may call them anything. So the summary names those that
 * only one channel books or, if no file is a known export, those of a system that shares none. */
#pragma once

#include "reading/source.h"

typedef struct RsLoneRooms RsLoneRooms;

/* NULL unless stays come from several booking systems, and there is no room list to go by. */
RsLoneRooms *rs_lone_rooms_new(GPtrArray *sources, const RsRules *rules);
void rs_lone_rooms_free(RsLoneRooms *lone);

/* Takes each booking of a room, and then the room's name. */
void rs_lone_rooms_add_booking(RsLoneRooms *lone, guint file);
void rs_lone_rooms_close_room(RsLoneRooms *lone, RsSpan name);

/* Translated; NULL if there are none. */
char *rs_lone_rooms_describe(const RsLoneRooms *lone);
