/* A timeline with its buttons above it, and the chosen booking's details below.
 *
 * Properties: "heading", a widget for the rest of the buttons' row. */
#pragma once

#include "timeline/timeline-view.h"

#define RS_TYPE_TIMELINE_PANE (rs_timeline_pane_get_type())
G_DECLARE_FINAL_TYPE(RsTimelinePane, rs_timeline_pane, RS, TIMELINE_PANE, GtkBox)

/* Makes it a planner board, whose details show only while a booking is chosen. */
void rs_timeline_pane_show_all_rooms(RsTimelinePane *self);
/* Of a complete result, or NULL. */
void rs_timeline_pane_set_browser(RsTimelinePane *self, RsBrowser *browser);
/* The decisions have changed. */
void rs_timeline_pane_revise(RsTimelinePane *self);
RsTimelineView *rs_timeline_pane_get_view(RsTimelinePane *self);
/* Shows the booking's room and details, leaving the zoom as it is. */
void rs_timeline_pane_choose(RsTimelinePane *self, const RsShownRow *row);
/* Chooses the first booking of a conflict, and zooms so that the conflict is clear. */
void rs_timeline_pane_show_group(RsTimelinePane *self, const RsShownGroup *shown);
