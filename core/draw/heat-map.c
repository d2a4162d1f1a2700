#include "draw/heat-map.h"

#include "draw/pen.h"

#define SPACE 2
#define DAY_LINES 3 /* the width of the days' names */

guint rs_heat_map_count_lines(const RsUsage *usage) {
  return 1 + (guint)__builtin_popcount(usage->weekdays);
}

/* Takes `text`, and leaves it out if it does not fit. */
static void put_centred(const RsTimeline *pen, cairo_t *cr, char *text, RsBox box,
                        RsColour colour) {
  double line = rs_pen_get_line(pen);
  double width = rs_pen_set_text(pen, text, FALSE, 4 * box.width);
  if (width <= box.width)
    rs_pen_show_text(pen, cr, box.x + (box.width - width) / 2, box.y + (box.height - line) / 2,
                     colour);
  g_free(text);
}

static void draw_day(const RsTimeline *pen, cairo_t *cr, const RsUsage *usage, guint weekday,
                     RsBox cell) {
  for (guint i = 0; i < usage->n_columns; i++) {
    double share = usage->heat[weekday][usage->first_column + i];
    RsColour colour = pen->palette->bar_edge;
    colour.alpha = 0.04 + 0.56 * rs_usage_get_shade(usage, share) / RS_USAGE_SHADES;
    rs_pen_fill(cr, cell, colour);
    if (share > 0)
      put_centred(pen, cr, rs_usage_say_share(share), cell, pen->palette->text);
    cell.x += cell.width + SPACE;
  }
}

void rs_heat_map_draw(const RsTimeline *pen, cairo_t *cr, const RsUsage *usage, RsBox box) {
  double names = DAY_LINES * rs_pen_get_line(pen);
  double step = (box.width - names) / MAX(usage->n_columns, 6);
  RsBox cell = {box.x + names, box.y, step - SPACE,
                box.height / rs_heat_map_count_lines(usage) - SPACE};
  for (guint i = 0; i < usage->n_columns; i++)
    put_centred(pen, cr, rs_usage_name_column(usage, usage->first_column + i),
                (RsBox){cell.x + i * step, cell.y, cell.width, cell.height},
                pen->palette->faint_text);
  for (guint weekday = 0; weekday < 7; weekday++) {
    if (!(usage->weekdays >> weekday & 1))
      continue;
    cell.y += cell.height + SPACE;
    put_centred(pen, cr, rs_usage_name_weekday(usage, weekday),
                (RsBox){box.x, cell.y, names, cell.height}, pen->palette->text);
    draw_day(pen, cr, usage, weekday, cell);
  }
}
