/* Hands a saved file to the desktop. If it cannot be shown, GTK says why over `parent`. */
#pragma once

#include <gtk/gtk.h>

void rs_reveal_open(GtkWindow *parent, GFile *file);
/* Opens its folder, with the file selected if the file manager can do that. */
void rs_reveal_in_folder(GtkWindow *parent, GFile *file);
