/* The chunk size and the fan-in, with what they mean for the files that are open. */
#pragma once

#include "sort/plan.h"

#include <gtk/gtk.h>

#define RS_TYPE_TUNING_BAR (rs_tuning_bar_get_type())
G_DECLARE_FINAL_TYPE(RsTuningBar, rs_tuning_bar, RS, TUNING_BAR, GtkBox)

void rs_tuning_bar_show(RsTuningBar *self, const RsPlan *plan, guint64 free_space);
