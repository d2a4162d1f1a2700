#pragma once

#include "draw/timeline.h"
#include "timeline/bar-drag.h"
#include "timeline/timeline-view.h"

typedef struct {
  guint64 first_room, end_room;
  RsPeriod period;
} RsSight;

struct _RsTimelineView {
  GtkWidget parent_instance;

  RsBrowser *browser;
  GtkAdjustment *rooms;         /* in rows; NULL if it shows one room */
  guint64 room;                 /* the one shown, or the one that the keys are in */
  guint kind;                   /* of a board's rows */
  guint64 first_room, end_room; /* of those that it can show */
  gboolean must_reveal_room;
  RsTimeline timeline;

  RsTaskSlot fetch;
  RsSight asked;
  GPtrArray *schedules; /* of neighbouring rooms; their period may lag behind the timeline's */

  GArray *names;
  guint naming_timer;
  int width, height; /* as last allocated */

  RsBarDrag drag;
  double pointer_x;
  RsPeriod period_at_press;
  double rooms_at_press;
};

/* NULL if it has not arrived. */
const RsSchedule *rs_timeline_view_get_schedule(RsTimelineView *self, guint64 room);
/* Where a room's bars are drawn. */
RsBox rs_timeline_view_get_box(RsTimelineView *self, guint64 room);
/* RS_NONE above the first row and below the last. */
guint64 rs_timeline_view_get_room_at(RsTimelineView *self, double y);
/* Asks for what is now in sight. */
void rs_timeline_view_refetch(RsTimelineView *self);
/* Pans until `time` is at that share of the width. */
void rs_timeline_view_place(RsTimelineView *self, gint64 time, double share);
/* Keeps the time that is `share` of the way across where it is. */
void rs_timeline_view_zoom_at(RsTimelineView *self, double factor, double share);
/* Translated: who, when, and whether it is in conflict. */
char *rs_timeline_view_describe(const RsBar *bar);

/* The bars have moved, or gone. */
void rs_timeline_view_rename_bars(RsTimelineView *self);
void rs_timeline_view_place_names(RsTimelineView *self);

void rs_timeline_view_draw(GtkWidget *widget, GtkSnapshot *snapshot);
void rs_timeline_view_add_controllers(RsTimelineView *self);
