#pragma once

#include "view/comparison.h"

#include <gtk/gtk.h>

/* A column for each booking and a line for each of the file's columns. Cells that agree with the
 * chosen booking's are dimmed, so that the differences stand out. */
GtkWidget *rs_details_grid_new(const RsViewReader *reader, const RsComparison *comparison);
