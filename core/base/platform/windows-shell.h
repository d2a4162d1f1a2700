/* What the window asks of Windows' shell. On Linux, GTK and D-Bus do this. If something cannot be
 * opened, Windows itself says why. For the window's thread, in which GTK has started COM. */
#pragma once

/* A path or a URI, with the user's program for it. */
void rs_shell_open(const char *target);
/* Opens its folder, with the file selected if that can be done. */
void rs_shell_reveal(const char *path);
