/* What a row becomes when its booking gets another room or time. Where each file is a room, a move
 * takes the row to another file, and so into that file's columns and style. */
#pragma once

#include "booking/editing/rewriter.h"

/* It belongs to one thread, and must not outlive the sources or the rules. It is costly to make and
 * cheap to ask, so keep one for many rows. */
typedef struct RsRowEditor RsRowEditor;

RsRowEditor *rs_row_editor_new(GPtrArray *sources, const RsRules *rules);
void rs_row_editor_free(RsRowEditor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsRowEditor, rs_row_editor_free)

const char *rs_row_editor_get_name(const RsRowEditor *editor, guint file);
/* It lasts until the editor is next used. */
RsRewriter *rs_row_editor_get_rewriter(RsRowEditor *editor, guint file);
/* The source in which a row of `file` belongs once it is in the room that has this key. */
guint rs_row_editor_find_file(RsRowEditor *editor, guint file, RsSpan room_key);
/* As rs_rewriter_rewrite(); of a row with several bookings, `booking` is of its first meeting.
 * Fails with RS_ERROR_OPTION if the files have no way to say it. `details` are the room's, for
 * rs_source_get_room_detail(). `text` is a row of the source that rs_row_editor_find_file() names.
 * It is padded, and lasts until the next call. */
gboolean rs_row_editor_edit(RsRowEditor *editor, const RsBooking *booking, RsRoomName room,
                            const RsSpan *details, RsPeriod time, RsSpan *text, GError **error);
