/* What the parts of a timeline are drawn with. */
#pragma once

#include "draw/timeline.h"

void rs_pen_set_colour(cairo_t *cr, RsColour colour);
void rs_pen_fill(cairo_t *cr, RsBox box, RsColour colour);
/* Saves the context first; the caller restores it. */
void rs_pen_clip(cairo_t *cr, RsBox box);
/* Slanted lines over the current path, which it uses up. The path lies within `box`. */
void rs_pen_hatch(cairo_t *cr, RsBox box, RsColour colour);

/* The height of a line of text: the unit of all sizes. */
double rs_pen_get_line(const RsTimeline *timeline);
/* Where a time falls; far outside the box, it is drawn closer. */
double rs_pen_get_x(const RsTimeline *timeline, RsBox box, gint64 time);

/* Lays out one line, cut to `max_width`, and returns its width. */
double rs_pen_set_text(const RsTimeline *timeline, const char *text, gboolean bold,
                       double max_width);
void rs_pen_show_text(const RsTimeline *timeline, cairo_t *cr, double x, double y, RsColour colour);
