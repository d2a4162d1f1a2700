/* The dates of a conflict that repeats, as a line of buttons. It is hidden for any other.
 *
 * Signals: "picked", once the meeting has been read. */
#pragma once

#include "model/task.h"
#include "view/shown-fold.h"

#define RS_TYPE_MEETING_STRIP (rs_meeting_strip_get_type())
G_DECLARE_FINAL_TYPE(RsMeetingStrip, rs_meeting_strip, RS, MEETING_STRIP, AdwBin)

/* Of the fold on that line, with the meeting that is at `time` marked. `line` may be RS_NONE. */
void rs_meeting_strip_show(RsMeetingStrip *self, RsBrowser *browser, RsSelection *selection,
                           guint64 line, gint64 time);
/* During the signal. */
const RsShownGroup *rs_meeting_strip_get_picked(RsMeetingStrip *self);
