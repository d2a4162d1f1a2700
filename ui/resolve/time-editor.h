/* A popover in which a booking's time is typed.
 *
 * Signal: "entered". */
#pragma once

#include "timetable/period.h"

#include <gtk/gtk.h>

#define RS_TYPE_TIME_EDITOR (rs_time_editor_get_type())
G_DECLARE_FINAL_TYPE(RsTimeEditor, rs_time_editor, RS, TIME_EDITOR, GtkPopover)

/* What it opens with. Only times, offsets and flags are read. */
void rs_time_editor_set_booking(RsTimeEditor *self, const RsBooking *booking);
/* During "entered". */
RsPeriod rs_time_editor_get_time(RsTimeEditor *self);
