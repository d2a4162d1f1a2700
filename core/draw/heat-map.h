/* Draws usage by weekday and hour, for the report. */
#pragma once

#include "draw/timeline.h"
#include "view/usage.h"

/* How many lines it has, each of which needs about twice the height of the font. */
guint rs_heat_map_count_lines(const RsUsage *usage);
/* Only the layout and the palette of `pen` are used. */
void rs_heat_map_draw(const RsTimeline *pen, cairo_t *cr, const RsUsage *usage, RsBox box);
