/* The mouse and the keys on a timeline. */
#include "timeline/timeline-view-private.h"

#include "accessible.h"
#include "widgets.h"

#include <math.h>

#define DRAG_THRESHOLD 4
#define WHEEL_PAN 0.08
#define WHEEL_ZOOM 1.4
/* A touchpad scrolls in pixels, a wheel in notches. */
#define PIXELS_PER_NOTCH 30

static void choose(RsTimelineView *self, guint64 position) {
  rs_timeline_view_set_chosen(self, position);
  g_signal_emit_by_name(self, "chosen");
}

static const RsSchedule *get_schedule_at(RsTimelineView *self, double y) {
  return rs_timeline_view_get_schedule(self, rs_timeline_view_get_room_at(self, y));
}

static const RsBar *pick(RsTimelineView *self, const RsSchedule *schedule, double x, double y) {
  RsBox box = rs_timeline_view_get_box(self, schedule->room);
  return x >= box.x ? rs_timeline_pick(&self->timeline, schedule, box, x, y) : NULL;
}

static double get_share(RsTimelineView *self, double x) {
  RsBox box = rs_timeline_view_get_box(self, 0);
  return CLAMP((x - box.x) / box.width, 0, 1);
}

static void on_released(RsTimelineView *self, int n_presses, double x, double y) {
  const RsSchedule *schedule = get_schedule_at(self, y);
  if (!schedule)
    return;
  const RsBar *bar = pick(self, schedule, x, y);
  if (bar || self->rooms) {
    self->room = schedule->room;
    choose(self, bar ? bar->position : RS_NONE);
  }
  if (!bar && n_presses == 2)
    rs_timeline_view_zoom_at(self, 1 / (RS_ZOOM_STEP * RS_ZOOM_STEP), get_share(self, x));
}

static void on_drag_begin(RsTimelineView *self, double x, double y) {
  rs_bar_drag_begin(self, x, y);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->period_at_press = self->timeline.period;
  self->rooms_at_press = self->rooms ? gtk_adjustment_get_value(self->rooms) : 0;
}

static void on_drag_update(RsTimelineView *self, double dx, double dy, GtkGesture *gesture) {
  if (hypot(dx, dy) < DRAG_THRESHOLD && !self->drag.moving)
    return;
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (rs_bar_drag_update(self, dx, dy))
    return;
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
  RsBox box = rs_timeline_view_get_box(self, 0);
  self->timeline.period = self->period_at_press;
  rs_timeline_view_pan(self, -dx / box.width);
  if (self->rooms)
    gtk_adjustment_set_value(self->rooms, self->rooms_at_press - dy / box.height);
}

static void on_drag_end(RsTimelineView *self) {
  rs_bar_drag_end(self);
  gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
}

static void on_motion(RsTimelineView *self, double x, double y, GtkEventController *motion) {
  self->pointer_x = x;
  if (!(gtk_event_controller_get_current_event_state(motion) & GDK_BUTTON1_MASK))
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), rs_bar_drag_get_cursor(self, x, y));
}

static gboolean on_scroll(RsTimelineView *self, double dx, double dy,
                          GtkEventControllerScroll *scroll) {
  GdkModifierType state =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  double unit =
      gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? 1 : PIXELS_PER_NOTCH;
  if (state & GDK_CONTROL_MASK)
    rs_timeline_view_zoom_at(self, pow(WHEEL_ZOOM, dy / unit), get_share(self, self->pointer_x));
  else if (self->rooms && !(state & GDK_SHIFT_MASK) && fabs(dy) > fabs(dx))
    gtk_adjustment_set_value(self->rooms, gtk_adjustment_get_value(self->rooms) + dy / unit);
  else
    rs_timeline_view_pan(self, WHEEL_PAN * (dx + dy) / unit);
  return TRUE;
}

/* To the booking before or after the chosen one, in sight or not. */
static void step_booking(RsTimelineView *self, int step) {
  const RsSchedule *schedule = rs_timeline_view_get_schedule(self, self->room);
  if (!schedule)
    return;
  const RsTimetable *timetable = rs_browser_get_timetable(self->browser);
  guint64 chosen = self->timeline.chosen;
  guint64 rank = chosen == RS_NONE ? RS_NONE : rs_timetable_get_rank(timetable, chosen);
  if (rank - schedule->first_rank < schedule->n_bookings)
    rank += (guint64)step;
  else
    rank = schedule->first_starting - (step < 0 && schedule->n_starting == 0);
  RsCounts counts = rs_timetable_get_counts(timetable);
  if (rank - schedule->first_rank < schedule->n_bookings &&
      rank < rs_counts_sum_before(&counts, RS_MAX_KINDS).bookings)
    choose(self, rs_timetable_get_position(timetable, rank));
  else
    gtk_widget_error_bell(GTK_WIDGET(self));
}

static const RsBar *find_nearest(const RsSchedule *schedule, gint64 time) {
  const RsBar *nearest = NULL;
  for (guint i = 0; schedule && i < schedule->bars->len; i++) {
    const RsBar *bar = &g_array_index(schedule->bars, RsBar, i);
    if (!nearest || ABS(bar->start - time) < ABS(nearest->start - time))
      nearest = bar;
  }
  return nearest;
}

static void step_room(RsTimelineView *self, gint64 step) {
  gint64 target = self->room == RS_NONE ? 0 : (gint64)self->room + step;
  guint64 room = (guint64)CLAMP(target, (gint64)self->first_room, (gint64)self->end_room - 1);
  const RsSchedule *here = rs_timeline_view_get_schedule(self, self->room);
  const RsBar *chosen = here ? rs_schedule_find_bar(here, self->timeline.chosen) : NULL;
  const RsSchedule *there = rs_timeline_view_get_schedule(self, room);
  const RsBar *bar = find_nearest(there, chosen ? chosen->start : self->timeline.period.from);
  rs_timeline_view_show_room(self, room);
  choose(self, bar ? bar->position : RS_NONE);
  if (there && !bar)
    rs_set_accessible_name(self, there->name);
}

static gboolean on_board_key(RsTimelineView *self, guint key) {
  gint64 page = MAX((gint64)gtk_adjustment_get_page_size(self->rooms), 1);
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    step_room(self, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    step_room(self, key == GDK_KEY_Page_Up ? -page : page);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    step_room(self, key == GDK_KEY_Home ? G_MININT64 / 2 : G_MAXINT64 / 2);
  else if (key == GDK_KEY_Escape)
    choose(self, RS_NONE);
  else
    return FALSE;
  return TRUE;
}

static gboolean on_key_pressed(RsTimelineView *self, guint key, guint code, GdkModifierType state) {
  if (!self->schedules || (state & GDK_ALT_MASK))
    return FALSE;
  if (key == GDK_KEY_Escape && rs_bar_drag_cancel(self))
    return TRUE;
  int step = key == GDK_KEY_Left ? -1 : 1;
  gboolean sideways = key == GDK_KEY_Left || key == GDK_KEY_Right;
  if (sideways && (state & GDK_SHIFT_MASK))
    rs_timeline_view_pan(self, step * RS_PAN_STEP);
  else if (sideways)
    step_booking(self, step);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    rs_timeline_view_zoom(self, 1 / RS_ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    rs_timeline_view_zoom(self, RS_ZOOM_STEP);
  else
    return self->rooms && on_board_key(self, key);
  return TRUE;
}

static gboolean on_query_tooltip(RsTimelineView *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip) {
  const RsSchedule *schedule = by_keyboard ? NULL : get_schedule_at(self, y);
  if (!schedule)
    return FALSE;
  if (x < rs_timeline_view_get_box(self, schedule->room).x) {
    gtk_tooltip_set_text(tooltip, schedule->name);
    return TRUE;
  }
  const RsBar *bar = pick(self, schedule, x, y);
  g_autofree char *text = bar ? rs_timeline_view_describe(bar) : NULL;
  gtk_tooltip_set_text(tooltip, text);
  return text != NULL;
}

static gpointer add(RsTimelineView *self, gpointer controller, const char *signal,
                    GCallback callback) {
  g_signal_connect_swapped(controller, signal, callback, self);
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  return controller;
}

void rs_timeline_view_add_controllers(RsTimelineView *self) {
  add(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_released));
  add(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
  add(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key_pressed));
  add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
      G_CALLBACK(on_scroll));
  GtkGesture *drag = add(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(rs_bar_drag_cancel), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);

  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
}
