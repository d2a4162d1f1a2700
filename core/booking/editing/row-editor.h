/* What a row becomes when its booking gets another room or time. Where each file is a room, a move
 * takes the row to another file, and so into that file's columns and style. */
#pragma once

#include "booking/booking.h"
#include "booking/room-name.h"
#include "reading/source.h"
#include "table/values/calendar.h"

/* It belongs to one thread, and must not outlive the sources or the rules. It is costly to make and
 * cheap to ask, so keep one for many rows. */
typedef struct RsRowEditor RsRowEditor;

RsRowEditor *rs_row_editor_new(GPtrArray *sources, const RsRules *rules);
void rs_row_editor_free(RsRowEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowEditor, rs_row_editor_free)

/* The one test of whether a corrected copy can put `booking`, with its row's text, in this room at
 * this time. Fails with RS_ERROR_OPTION if the files have no way to say it. */
gboolean rs_row_editor_check(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                             RsPeriod time, GError **error);
/* The source in which a row of `file` belongs once it is in the room that has this key. */
guint rs_row_editor_find_file(RsRowEditor *editor, guint file, RsSpan room_key);
/* `details` are the room's, for rs_source_get_room_detail(). `text` is a row of the source that
 * rs_row_editor_find_file() names. It is padded, and lasts until the next call. */
gboolean rs_row_editor_edit(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                            const RsSpan *details, RsPeriod time, RsSpan *text, GError **error);
