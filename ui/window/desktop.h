/* What a window owes the desktop and its user. */
#pragma once

#include "model/running-job.h"

#include <adwaita.h>

/* Keeps the computer awake until the check ends, and then sends a notification if it was long and
 * the window is out of sight. */
void rs_desktop_attend(GtkWindow *window, RsRunningJob *check);
/* Calls `stop` with the window if the user wants that. The question goes when the check ends. */
void rs_desktop_ask_before_closing(GtkWindow *window, RsRunningJob *check, GCallback stop);

void rs_desktop_restore_size(GtkWindow *window);
void rs_desktop_remember_size(GtkWindow *window);
