/* What can be done about the chosen booking: its free rooms and times, and the other decisions. It
 * must be inside a decider. */
#pragma once

#include "model/task.h"

#define RS_TYPE_FIX_PANEL (rs_fix_panel_get_type())
G_DECLARE_FINAL_TYPE(RsFixPanel, rs_fix_panel, RS, FIX_PANEL, GtkBox)

/* Call it again when the decider has changed. A NULL `browser` empties it. */
void rs_fix_panel_show(RsFixPanel *self, RsBrowser *browser, guint64 position);
/* Leaves out the way to the next conflict, where there is no list of them. */
void rs_fix_panel_serve_board(RsFixPanel *self);
/* The booking whose suggestions are shown, or RS_NONE. */
guint64 rs_fix_panel_get_shown(RsFixPanel *self);
