#include "timeline/bar-drag.h"

#include "booking/row-clock.h"
#include "booking/when.h"
#include "draw/pen.h"
#include "resolve/decider.h"
#include "resolve/offers.h"
#include "table/values/days.h"
#include "timeline/timeline-view-private.h"

#include <math.h>

#define EDGE_WIDTH 6
/* A step of time is at least this many pixels wide, so that a hand can hit it. */
#define MIN_STEP_WIDTH 12

typedef struct {
  const RsBar *bar;
  RsBox place;
} Found;

static void find_place(gpointer data, const RsBar *bar, RsBox place) {
  Found *found = data;
  if (bar == found->bar)
    found->place = place;
}

/* Other bars pan the view, so that on a full board nobody moves a booking by mistake. */
static RsBarDrag grab(RsTimelineView *view, double x, double y) {
  guint64 room = rs_timeline_view_get_room_at(view, y);
  const RsSchedule *schedule = rs_timeline_view_get_schedule(view, room);
  RsBox box = rs_timeline_view_get_box(view, room);
  if (!schedule || x < box.x || !rs_browser_get_review(view->browser))
    return (RsBarDrag){0};
  Found found = {rs_timeline_pick(&view->timeline, schedule, box, x, y)};
  if (!found.bar || found.bar->flags & (RS_BOOKING_FIXED | RS_BOOKING_PERSON) ||
      !(found.bar->in_conflict || found.bar->position == view->timeline.chosen))
    return (RsBarDrag){0};
  rs_timeline_visit_bars(&view->timeline, schedule, box, find_place, &found);
  RsBox place = found.place;
  RsBarDrag drag = {RS_GRIP_BODY, FALSE, *found.bar, room, y, place.y, place.height};
  drag.bar.label = NULL;
  if (place.width > 4 * EDGE_WIDTH && x < place.x + EDGE_WIDTH)
    drag.grip = RS_GRIP_START;
  else if (place.width > 4 * EDGE_WIDTH && x > place.x + place.width - EDGE_WIDTH)
    drag.grip = RS_GRIP_END;
  return drag;
}

const char *rs_bar_drag_get_cursor(RsTimelineView *view, double x, double y) {
  RsGrip grip = view->drag.grip ? view->drag.grip : grab(view, x, y).grip;
  if (grip == RS_GRIP_NONE)
    return NULL;
  return grip == RS_GRIP_BODY ? "move" : "ew-resize";
}

void rs_bar_drag_begin(RsTimelineView *view, double x, double y) {
  view->drag = grab(view, x, y);
}

static gint64 choose_step(const RsBar *bar, double seconds_per_pixel) {
  if (bar->flags & RS_BOOKING_PERIODS)
    return RS_LESSON_SECONDS;
  const gint64 steps[] = {5 * RS_MINUTE, 15 * RS_MINUTE, 30 * RS_MINUTE, RS_HOUR};
  for (guint i = 0; i < G_N_ELEMENTS(steps) && !(bar->flags & RS_BOOKING_WHOLE_DAYS); i++)
    if ((double)steps[i] >= MIN_STEP_WIDTH * seconds_per_pixel)
      return steps[i];
  return RS_DAY;
}

static RsPeriod slide(const RsTimeline *timeline, const RsBarDrag *drag, double dx,
                      double seconds_per_pixel) {
  const RsBar *bar = &drag->bar;
  gint64 step = choose_step(bar, seconds_per_pixel);
  gint64 gripped = drag->grip == RS_GRIP_END ? bar->end : bar->start;
  gint64 reached = rs_timeline_stretch(timeline, rs_timeline_squeeze(timeline, gripped) +
                                                     llround(dx * seconds_per_pixel));
  gint64 shift = llround((double)(reached - gripped) / (double)step) * step;
  /* A time of day lands on a round one. */
  gint64 held =
      drag->grip == RS_GRIP_END ? bar->end + bar->end_offset : bar->start + bar->start_offset;
  if (shift != 0 && step < RS_DAY)
    shift = rs_floor_to(held + shift + step / 2, step) - held;
  RsPeriod time = {bar->start + (drag->grip == RS_GRIP_END ? 0 : shift),
                   bar->end + (drag->grip == RS_GRIP_START ? 0 : shift)};
  return time.from < time.to ? time : drag->new_time;
}

gboolean rs_bar_drag_update(RsTimelineView *view, double dx, double dy) {
  RsBarDrag *drag = &view->drag;
  if (drag->grip == RS_GRIP_NONE)
    return drag->moving;
  RsPeriod old = {drag->bar.start, drag->bar.end};
  if (!drag->moving) {
    drag->moving = TRUE;
    drag->new_time = old;
    view->room = drag->room;
    rs_timeline_view_set_chosen(view, drag->bar.position);
    g_signal_emit_by_name(view, "chosen");
  }
  guint64 room = rs_timeline_view_get_room_at(view, drag->y + dy);
  drag->new_room = room == RS_NONE || drag->grip != RS_GRIP_BODY ? drag->room : room;
  double scale =
      (double)rs_timeline_get_length(&view->timeline) / rs_timeline_view_get_box(view, 0).width;
  /* In another room it keeps its time, however the hand wavers. */
  drag->new_time = drag->new_room == drag->room ? slide(&view->timeline, drag, dx, scale) : old;
  gtk_widget_queue_draw(GTK_WIDGET(view));
  return TRUE;
}

gboolean rs_bar_drag_cancel(RsTimelineView *view) {
  gboolean held = view->drag.grip != RS_GRIP_NONE;
  view->drag.grip = RS_GRIP_NONE;
  gtk_widget_queue_draw(GTK_WIDGET(view));
  return held;
}

void rs_bar_drag_end(RsTimelineView *view) {
  RsBarDrag drag = view->drag;
  view->drag = (RsBarDrag){0};
  if (drag.grip == RS_GRIP_NONE || !drag.moving)
    return;
  gtk_widget_queue_draw(GTK_WIDGET(view));
  RsDecision decision = {drag.new_room == drag.room ? RS_ACTION_RETIME : RS_ACTION_MOVE,
                         drag.bar.position,
                         drag.new_room,
                         drag.new_time,
                         .is_alone = TRUE,
                         .is_on_the_clock = TRUE};
  if (drag.new_room != drag.room || decision.time.from != drag.bar.start ||
      decision.time.to != drag.bar.end)
    rs_decider_decide(rs_decider_of(view), &decision);
}

void rs_bar_drag_draw(RsTimelineView *view, cairo_t *cr) {
  const RsBarDrag *drag = &view->drag;
  const RsTimeline *timeline = &view->timeline;
  if (drag->grip == RS_GRIP_NONE || !drag->moving)
    return;
  RsBox row = rs_timeline_view_get_box(view, drag->new_room);
  double line = rs_pen_get_line(timeline);
  double left = rs_pen_get_x(timeline, row, drag->new_time.from);
  double width = MAX(rs_pen_get_x(timeline, row, drag->new_time.to) - left - 1, 2);
  RsBox ghost = view->rooms ? (RsBox){left, row.y + 3, width, row.height - 7}
                            : (RsBox){left, drag->top, width, MAX(drag->height, line + 4)};
  RsBooking booking = rs_bar_get_times(&drag->bar);
  RsBooking moved = rs_booking_retime(booking, NULL, drag->new_time);
  g_autofree char *when = rs_offers_word_time(&booking, &moved, FALSE);
  double pad = round(line / 3);
  double text_left = MAX(left, row.x) + pad;
  double text_top = round(ghost.y + (ghost.height - line) / 2);

  rs_pen_clip(cr, row);
  rs_pen_fill(cr, ghost, timeline->palette->bar);
  cairo_rectangle(cr, ghost.x, ghost.y, ghost.width, ghost.height);
  rs_pen_set_colour(cr, timeline->palette->chosen);
  cairo_set_line_width(cr, 2);
  cairo_set_dash(cr, (const double[]){5, 3}, 2, 0);
  cairo_stroke(cr);
  double text_width = rs_pen_set_text(timeline, when, TRUE, -1);
  rs_pen_fill(cr, (RsBox){text_left - 2, text_top, text_width + 4, line}, timeline->palette->bar);
  rs_pen_show_text(timeline, cr, text_left, text_top, timeline->palette->text);
  cairo_restore(cr);
}
