/* The ways in which files reach a window: the file chooser, and dropping. */
#pragma once

#include "window/window.h"

void rs_opening_choose(RsWindow *window);
/* Files may be dropped on `area` whenever the window's "open" action is enabled. */
void rs_opening_accept_drops(RsWindow *window, GtkWidget *area);
/* What is shown meanwhile. It stays blank unless opening takes a while. */
GtkWidget *rs_opening_page_new(void);
