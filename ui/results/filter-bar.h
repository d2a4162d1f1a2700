/* The controls that make up a filter.
 *
 * Signal: "changed". */
#pragma once

#include "model/task.h"
#include "view/filter.h"

#define RS_TYPE_FILTER_BAR (rs_filter_bar_get_type())
G_DECLARE_FINAL_TYPE(RsFilterBar, rs_filter_bar, RS, FILTER_BAR, GtkBox)

/* Of a complete result, or NULL. */
void rs_filter_bar_set_browser(RsFilterBar *self, RsBrowser *browser);
const RsFilter *rs_filter_bar_get_filter(RsFilterBar *self);
void rs_filter_bar_set_filter(RsFilterBar *self, const RsFilter *filter);
/* Where the calendars open while no dates are set. */
void rs_filter_bar_suggest_day(RsFilterBar *self, gint32 day);
void rs_filter_bar_focus_search(RsFilterBar *self);
