/* Draws a week's grid on a sheet: the days across, and the hours or periods down. */
#pragma once

#include "draw/timeline.h"
#include "export/handouts/week.h"

typedef struct {
  PangoLayout *layout;
  double width, height; /* in 96ths of an inch */
  const RsTimeShape *shape;
  const char *title, *subtitle;
} RsWeekPage;

void rs_week_page_draw(const RsWeekPage *page, cairo_t *cr, const RsWeek *week);
