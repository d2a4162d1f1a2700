/* The picture: core/draw paints each room, and this adds what only the window shows. */
#include "timeline/timeline-view-private.h"

#include "draw/pen.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void draw_name(RsTimelineView *self, cairo_t *cr, const RsSchedule *schedule, RsBox box) {
  const RsTimeline *timeline = &self->timeline;
  double line = rs_pen_get_line(timeline);
  double pad = round(line * 0.6);
  double top = round(box.y + box.height / 2 - (schedule->n_groups ? line : line / 2));
  if (schedule->room == self->room)
    rs_pen_fill(cr, (RsBox){0, box.y, 3, box.height}, timeline->palette->bar_edge);
  rs_pen_fill(cr, (RsBox){0, box.y + box.height - 1, box.x + box.width, 1},
              timeline->palette->grid);
  rs_pen_set_text(timeline, schedule->name, TRUE, box.x - 1.5 * pad);
  rs_pen_show_text(timeline, cr, pad, top, timeline->palette->text);
  if (schedule->n_groups == 0)
    return;
  g_autofree char *conflicts = rs_count_conflicts(schedule->n_groups);
  rs_pen_set_text(timeline, conflicts, FALSE, box.x - 1.5 * pad);
  rs_pen_show_text(timeline, cr, pad, top + line, timeline->palette->conflict_edge);
}

void rs_timeline_view_draw(GtkWidget *widget, GtkSnapshot *snapshot) {
  RsTimelineView *self = RS_TIMELINE_VIEW(widget);
  if (!self->schedules)
    return;
  double width = gtk_widget_get_width(widget);
  double height = gtk_widget_get_height(widget);
  double axis = rs_timeline_get_axis_height(&self->timeline);
  double left = rs_timeline_view_get_box(self, 0).x;
  self->timeline.palette =
      rs_palette_get(adw_style_manager_get_dark(adw_style_manager_get_default()));

  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));
  rs_timeline_draw_axis(&self->timeline, cr,
                        (RsBox){left, 0, rs_timeline_view_get_box(self, 0).width, height});
  if (self->rooms) {
    rs_pen_fill(cr, (RsBox){left - 1, 0, 1, height}, self->timeline.palette->grid);
    rs_pen_fill(cr, (RsBox){0, axis - 1, left, 1}, self->timeline.palette->grid);
  }
  rs_pen_clip(cr, (RsBox){0, axis, width, height - axis});
  for (guint i = 0; i < self->schedules->len; i++) {
    const RsSchedule *schedule = self->schedules->pdata[i];
    RsBox box = rs_timeline_view_get_box(self, schedule->room);
    if (box.y >= height || box.y + box.height <= axis)
      continue;
    rs_timeline_draw_schedule(&self->timeline, cr, schedule, box);
    if (self->rooms)
      draw_name(self, cr, schedule, box);
  }
  rs_bar_drag_draw(self, cr);
  cairo_restore(cr);
  cairo_destroy(cr);
}
