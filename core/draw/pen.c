#include "draw/pen.h"

#include <math.h>

#define HATCH_SPACING 7
#define HATCH_WIDTH 1.5
/* Cairo's coordinates are fixed-point, and wrap round if they get large. */
#define MAX_OVERHANG 100

void rs_pen_set_colour(cairo_t *cr, RsColour colour) {
  cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}

void rs_pen_fill(cairo_t *cr, RsBox box, RsColour colour) {
  rs_pen_set_colour(cr, colour);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_fill(cr);
}

void rs_pen_clip(cairo_t *cr, RsBox box) {
  cairo_save(cr);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_clip(cr);
}

void rs_pen_hatch(cairo_t *cr, RsBox box, RsColour colour) {
  cairo_surface_t *tile = cairo_surface_create_similar(
      cairo_get_target(cr), CAIRO_CONTENT_COLOR_ALPHA, HATCH_SPACING, HATCH_SPACING);
  cairo_t *lines = cairo_create(tile);
  rs_pen_set_colour(lines, colour);
  cairo_set_line_width(lines, HATCH_WIDTH);
  for (int shift = -HATCH_SPACING; shift <= HATCH_SPACING; shift += HATCH_SPACING) {
    cairo_move_to(lines, shift - 1, HATCH_SPACING + 1);
    cairo_rel_line_to(lines, HATCH_SPACING + 2, -HATCH_SPACING - 2);
  }
  cairo_stroke(lines);
  cairo_destroy(lines);

  cairo_set_source_surface(cr, tile, round(box.x), round(box.y));
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
  cairo_fill(cr);
  cairo_surface_destroy(tile);
}

double rs_pen_get_line(const RsTimeline *timeline) {
  int height = 0;
  rs_pen_set_text(timeline, "0", FALSE, -1);
  pango_layout_get_pixel_size(timeline->layout, NULL, &height);
  return height;
}

double rs_pen_get_x(const RsTimeline *timeline, RsBox box, gint64 time) {
  gint64 place =
      rs_timeline_squeeze(timeline, time) - rs_timeline_squeeze(timeline, timeline->period.from);
  double x = box.width * (double)place / (double)rs_timeline_get_length(timeline);
  return round(box.x + CLAMP(x, -MAX_OVERHANG, box.width + MAX_OVERHANG));
}

double rs_pen_set_text(const RsTimeline *timeline, const char *text, gboolean bold,
                       double max_width) {
  PangoLayout *layout = timeline->layout;
  g_autoptr(PangoAttrList) attributes = bold ? pango_attr_list_new() : NULL;
  if (bold)
    pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_height(layout, -1);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width(layout, max_width < 0 ? -1 : pango_units_from_double(max_width));
  pango_layout_set_text(layout, text, -1);
  int width = 0;
  pango_layout_get_pixel_size(layout, &width, NULL);
  return width;
}

void rs_pen_show_text(const RsTimeline *timeline, cairo_t *cr, double x, double y,
                      RsColour colour) {
  /* Right-to-left text is laid out against the far edge of its width. */
  PangoRectangle extents;
  pango_layout_get_pixel_extents(timeline->layout, NULL, &extents);
  rs_pen_set_colour(cr, colour);
  cairo_move_to(cr, x - extents.x, y);
  pango_cairo_show_layout(cr, timeline->layout);
  cairo_new_path(cr);
}
