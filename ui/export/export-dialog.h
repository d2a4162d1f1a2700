/* Asks what to export and where, then saves or prints it in the background. */
#pragma once

#include "order/ordered.h"
#include "view/selection.h"

#include <gtk/gtk.h>

/* `result` is complete. `filtered_or_null` is what the list of conflicts shows, and complete too.
 */
void rs_export_dialog_present(GtkWindow *parent, RsResult *result, RsSelection *filtered_or_null);
void rs_export_dialog_present_table(GtkWindow *parent, RsOrdered *ordered);
