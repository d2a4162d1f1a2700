/* "Go to Room" and "Go to Date".
 *
 * Signals: "room-picked", "day-picked"; "day-wanted", when the calendar is about to open. */
#pragma once

#include "model/task.h"

#define RS_TYPE_JUMP_BUTTONS (rs_jump_buttons_get_type())
G_DECLARE_FINAL_TYPE(RsJumpButtons, rs_jump_buttons, RS, JUMP_BUTTONS, GtkBox)

/* Of a complete result, or NULL. */
void rs_jump_buttons_set_browser(RsJumpButtons *self, RsBrowser *browser);
/* Whose names it offers. */
void rs_jump_buttons_set_kind(RsJumpButtons *self, guint kind);
/* Turns the calendar to where the user is. */
void rs_jump_buttons_suggest_day(RsJumpButtons *self, gint32 day);

/* During the signals. */
guint64 rs_jump_buttons_get_room(RsJumpButtons *self);
gint32 rs_jump_buttons_get_day(RsJumpButtons *self);
