/* A room as a row would have to spell it. */
#pragma once

#include "base/bytes.h"

typedef struct {
  RsSpan building; /* empty if the files have none */
  RsSpan room;
} RsRoomName;

/* Takes apart a name as a result shows it. The parts point into `name`. */
RsRoomName rs_room_name_split(RsSpan name, RsSpan key);
char *rs_room_name_join(RsRoomName name);
/* As in RsBooking. */
char *rs_room_name_get_key(RsRoomName name);
