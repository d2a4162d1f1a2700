/* Every room as a row of one timeline. */
#pragma once

#include "results/tab.h"
#include "timetable/shown.h"

#define RS_TYPE_PLANNER_TAB (rs_planner_tab_get_type())
G_DECLARE_FINAL_TYPE(RsPlannerTab, rs_planner_tab, RS, PLANNER_TAB, RsTab)

void rs_planner_tab_show_booking(RsPlannerTab *self, const RsShownRow *row);
