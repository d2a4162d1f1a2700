/* The Overview's part on usage: each room's share of its open time, and the heat map. */
#pragma once

#include "model/browser.h"

#include <gtk/gtk.h>

#define RS_TYPE_USAGE_PANEL (rs_usage_panel_get_type())
G_DECLARE_FINAL_TYPE(RsUsagePanel, rs_usage_panel, RS, USAGE_PANEL, GtkBox)

/* Counts the timetable of a complete result as it now stands. NULL lets go of it. */
void rs_usage_panel_show(RsUsagePanel *self, RsBrowser *browser);
