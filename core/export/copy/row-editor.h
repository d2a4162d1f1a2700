/* Rewrites the cells of a row that hold its room and its time, in the file's own style, and leaves
 * every other byte as it is. Each new row is read back before it is handed out. */
#pragma once

#include "timetable/period.h"
#include "timetable/room-name.h"

/* It belongs to one thread, and must not outlive its result. */
typedef struct RsRowEditor RsRowEditor;

RsRowEditor *rs_row_editor_new(RsResult *result, guint file);
void rs_row_editor_free(RsRowEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowEditor, rs_row_editor_free)

/* `details` are the room's, for rs_source_get_room_detail(); they may be NULL for a trial. `text`
 * is padded, and lasts until the next call. Fails with RS_ERROR_OPTION if the file has no way to
 * say it. */
gboolean rs_row_editor_edit(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                            const RsSpan *details, RsPeriod time, RsSpan *text, GError **error);
