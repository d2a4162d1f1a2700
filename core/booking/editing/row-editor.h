/* Rewrites the cells of a row that hold its room and its time, in the file's own style, and leaves
 * every other byte as it is. Each new row is read back before it is handed out. */
#pragma once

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
/* `details` are the room's, for rs_source_get_room_detail(). `text` is padded, and lasts until the
 * next call. */
gboolean rs_row_editor_edit(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                            const RsSpan *details, RsPeriod time, RsSpan *text, GError **error);
