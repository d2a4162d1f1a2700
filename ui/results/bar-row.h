#pragma once

#include <gtk/gtk.h>

/* A row of a chart: a name with its figure, above a bar. `note` may be NULL. */
GtkWidget *rs_bar_row_new(const char *name, const char *note, const char *figure, double fraction);
