/* One room's bookings on a timeline, or every room's as the rows of a planner board.
 *
 * Signal: "chosen", when the user picks a bar or lets go of one; "kind-changed", when the
 * board turns to rooms or people of another kind. */
#pragma once

#include "model/task.h"
#include "timetable/shown.h"
#include "view/schedule.h"

#define RS_ZOOM_STEP 2.0
#define RS_PAN_STEP 0.25

#define RS_TYPE_TIMELINE_VIEW (rs_timeline_view_get_type())
G_DECLARE_FINAL_TYPE(RsTimelineView, rs_timeline_view, RS, TIMELINE_VIEW, GtkWidget)

/* Makes it a board, and returns the adjustment that scrolls through the rooms. */
GtkAdjustment *rs_timeline_view_show_all_rooms(RsTimelineView *self);
/* Of a complete result, or NULL. The period and the room stay as they are. */
void rs_timeline_view_set_browser(RsTimelineView *self, RsBrowser *browser);

/* The decisions have changed. */
void rs_timeline_view_revise(RsTimelineView *self);

/* The kind that a board has as its rows. It follows the room or the person that is shown. */
guint rs_timeline_view_get_kind(RsTimelineView *self);

void rs_timeline_view_show_room(RsTimelineView *self, guint64 room);
/* RS_NONE if there is none yet. */
guint64 rs_timeline_view_get_room(RsTimelineView *self);
/* The axis is labelled `offset` seconds east of UTC. */
void rs_timeline_view_show_period(RsTimelineView *self, RsPeriod period, gint32 offset);
/* Keeps the zoom and, if less than a day is shown, the hours. See view/days.h. */
void rs_timeline_view_show_day(RsTimelineView *self, gint32 day);
RsPeriod rs_timeline_view_get_period(RsTimelineView *self);
/* By a share of what is on screen. */
void rs_timeline_view_pan(RsTimelineView *self, double share);
/* A `factor` above 1 shows more time. */
void rs_timeline_view_zoom(RsTimelineView *self, double factor);

/* A position, or RS_NONE. */
guint64 rs_timeline_view_get_chosen(RsTimelineView *self);
void rs_timeline_view_set_chosen(RsTimelineView *self, guint64 position);
/* Brings the chosen booking into sight, and gives it to screen readers. */
void rs_timeline_view_reveal(RsTimelineView *self, const RsShownRow *row);
