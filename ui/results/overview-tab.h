/* The rooms and the days with the most conflicts. They are counted when it is first looked at.
 *
 * Signal: "picked", when the user clicks a room or a day. */
#pragma once

#include "results/tab.h"
#include "view/filter.h"

#define RS_TYPE_OVERVIEW_TAB (rs_overview_tab_get_type())
G_DECLARE_FINAL_TYPE(RsOverviewTab, rs_overview_tab, RS, OVERVIEW_TAB, RsTab)

/* During "picked": the filter that shows what was clicked. */
const RsFilter *rs_overview_tab_get_filter(RsOverviewTab *self);
