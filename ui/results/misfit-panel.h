/* The bookings that their room cannot take, in a list that folds away. It shows itself only while
 * there are any.
 *
 * Signal: "activated", when the user opens one. */
#pragma once

#include "model/browser.h"
#include "timetable/shown.h"

#include <adwaita.h>

#define RS_TYPE_MISFIT_PANEL (rs_misfit_panel_get_type())
G_DECLARE_FINAL_TYPE(RsMisfitPanel, rs_misfit_panel, RS, MISFIT_PANEL, GtkBox)

/* Of a complete result, and again after each decision; or NULL. */
void rs_misfit_panel_follow(RsMisfitPanel *self, RsBrowser *browser);
/* The row at the cursor. */
const RsShownRow *rs_misfit_panel_get_row(RsMisfitPanel *self);
