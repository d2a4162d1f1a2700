/* Draws a room's bookings as labelled bars in lanes, for the window and for the report. Sizes
 * follow the font, so any unit will do. Time runs from left to right in every language. */
#pragma once

#include "view/schedule.h"

#include <pango/pangocairo.h>

#define RS_NO_BAR RS_NONE

typedef struct {
  double red, green, blue, alpha;
} RsColour;

typedef struct {
  RsColour text, faint_text, grid, weekend;
  RsColour bar, bar_edge, conflict, conflict_edge, overlap, chosen;
  RsColour accepted, accepted_edge;
  RsColour free_time, free_text;
} RsPalette;

/* For a white or a dark background; none is painted. */
const RsPalette *rs_palette_get(gboolean dark);

typedef struct {
  double x, y, width, height;
} RsBox;

typedef struct {
  PangoLayout *layout; /* gives the font; its text, width and attributes are overwritten */
  const RsPalette *palette;
  RsPeriod period; /* from the left edge of a box to its right */
  gint32 offset;   /* of the times on the axis: seconds east of UTC */
  guint64 chosen;  /* the position of a bar to outline, or RS_NO_BAR */
  gboolean marks_free_time;
  gboolean only_days;       /* the axis shows no times of day */
  const RsTimeShape *shape; /* of the result; may be NULL */
} RsTimeline;

/* All that can be shown, on the wall clock: the calendar, or the weeks of a timetable with none. */
RsPeriod rs_timeline_get_bounds(const RsTimeline *timeline);
/* With no dates, or in lessons, the hours that nobody uses are drawn short, so that a week fits. */
gboolean rs_timeline_has_short_nights(const RsTimeline *timeline);
gboolean rs_timeline_is_used_hour(const RsTimeline *timeline, gint64 local);
/* A time's place on the scale that this makes, in seconds, and the time at a place. */
gint64 rs_timeline_squeeze(const RsTimeline *timeline, gint64 time);
gint64 rs_timeline_stretch(const RsTimeline *timeline, gint64 place);
/* The length of its period on that scale. */
gint64 rs_timeline_get_length(const RsTimeline *timeline);

double rs_timeline_get_axis_height(const RsTimeline *timeline);

/* Dates and times along the top of `box`, and their grid lines down the rest of it. */
void rs_timeline_draw_axis(const RsTimeline *timeline, cairo_t *cr, RsBox box);
void rs_timeline_draw_schedule(const RsTimeline *timeline, cairo_t *cr, const RsSchedule *schedule,
                               RsBox box);
/* The axis, with the schedule below it. */
void rs_timeline_draw(const RsTimeline *timeline, cairo_t *cr, const RsSchedule *schedule,
                      RsBox box);

/* Tells where rs_timeline_draw_schedule() puts each bar that it draws. */
typedef void (*RsBarFunc)(gpointer data, const RsBar *bar, RsBox place);
void rs_timeline_visit_bars(const RsTimeline *timeline, const RsSchedule *schedule, RsBox box,
                            RsBarFunc visit, gpointer data);
/* The bar that rs_timeline_draw_schedule() puts at a point, or NULL. */
const RsBar *rs_timeline_pick(const RsTimeline *timeline, const RsSchedule *schedule, RsBox box,
                              double x, double y);
