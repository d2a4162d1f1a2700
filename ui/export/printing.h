#pragma once

#include "export/report.h"

#include <gtk/gtk.h>

/* An operation, not run yet, that draws the report's pages on a thread. If a page cannot be drawn,
 * it cancels itself, and rs_printing_get_error() says why. */
GtkPrintOperation *rs_printing_new(RsReport *report);
/* NULL if nothing has failed. */
const GError *rs_printing_get_error(GtkPrintOperation *operation);
