/* Dragging a booking on a timeline: along it to another time, by an end to another length, or to
 * another room's row. The timeline must be inside a decider. */
#pragma once

#include "timeline/timeline-view.h"

typedef enum { RS_GRIP_NONE, RS_GRIP_BODY, RS_GRIP_START, RS_GRIP_END } RsGrip;

typedef struct {
  RsGrip grip;
  gboolean moving; /* the pointer has left the place where it was pressed */
  RsBar bar;       /* without its label */
  guint64 room;
  double y, top, height; /* of the press, and of the bar */
  guint64 new_room;
  RsPeriod new_time;
} RsBarDrag;

/* The cursor for the pointer at this place, or NULL. */
const char *rs_bar_drag_get_cursor(RsTimelineView *view, double x, double y);
void rs_bar_drag_begin(RsTimelineView *view, double x, double y);
/* FALSE if the press was on no booking that can be dragged. */
gboolean rs_bar_drag_update(RsTimelineView *view, double dx, double dy);
void rs_bar_drag_end(RsTimelineView *view);
/* Leaves the booking where it was. FALSE if none was being dragged. */
gboolean rs_bar_drag_cancel(RsTimelineView *view);
/* Shows where it would land. */
void rs_bar_drag_draw(RsTimelineView *view, cairo_t *cr);
