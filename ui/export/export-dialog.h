/* Asks what to export and where, then saves or prints it in the background. */
#pragma once

#include "order/ordered.h"
#include "view/selection.h"

#include <gtk/gtk.h>

/* `shown` is what the list of conflicts shows, and complete. Its timetable is what is exported. */
void rs_export_dialog_present(GtkWindow *parent, RsSelection *shown);
void rs_export_dialog_present_table(GtkWindow *parent, RsOrdered *ordered);
