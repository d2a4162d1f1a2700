/* What can be done about the chosen line of a plan: a move is refused, a booking is pinned, or one
 * that is left gets a free time. */
#pragma once

#include "resolve/decider.h"

#define RS_TYPE_LINE_BAR (rs_line_bar_get_type())
G_DECLARE_FINAL_TYPE(RsLineBar, rs_line_bar, RS, LINE_BAR, GtkBox)

/* `line` is NULL while none is chosen. */
void rs_line_bar_show(RsLineBar *self, RsDecider *decider, const RsShownChange *line);
