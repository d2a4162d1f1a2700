/* Hands a link or a file to the desktop. If it cannot be shown, the user is told over `parent`. */
#pragma once

#include <gtk/gtk.h>

void rs_reveal_link(GtkWindow *parent, const char *uri);
void rs_reveal_open(GtkWindow *parent, GFile *file);
/* Opens its folder, with the file selected if the file manager can do that. */
void rs_reveal_in_folder(GtkWindow *parent, GFile *file);
