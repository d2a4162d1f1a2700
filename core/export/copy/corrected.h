/* A source's rows once more, in their order, with changes carried out. */
#pragma once

#include "base/output.h"
#include "timetable/changes.h"

/* `details` has RS_N_ROOM_DETAILS stores of timetable/room-cells.h, of which any may be NULL. */
gboolean rs_corrected_copy(RsResult *result, guint file, RsStore *changes, RsStore *const *details,
                           RsOutput *output, RsProgress *progress, GError **error);
