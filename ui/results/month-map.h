/* A month whose days are buttons, shaded by how many conflicts they have and labelled with the
 * count. They activate "overview.show-day". */
#pragma once

#include "view/overview.h"

#include <gtk/gtk.h>

#define RS_TYPE_MONTH_MAP (rs_month_map_get_type())
G_DECLARE_FINAL_TYPE(RsMonthMap, rs_month_map, RS, MONTH_MAP, GtkBox)

/* Opens on the worst day's month. `overview` must have conflicts, and last until this is called
 * again; or be NULL. With `undated` it shows that timetable's weeks instead. */
void rs_month_map_show(RsMonthMap *self, const RsOverview *overview, const RsTimeShape *undated);
