/* Saves a room list as a table that reading/room-file.h reads back. */
#pragma once

#include "base/output.h"
#include "base/scratch.h"
#include "reading/room-table.h"

/* As a workbook or as CSV, by the output's extension. It leaves the commit to the caller. */
gboolean rs_room_list_write(const RsRoomTable *list, RsScratch *scratch, RsOutput *output,
                            RsProgress *progress, GError **error);
