#include "timeline/timeline-view-private.h"

#include "accessible.h"
#include "booking/when.h"
#include "draw/pen.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_BARS_IN_ROOM 1000
#define MAX_BARS_ON_BOARD 400

/* In lines of text. */
#define ROW_HEIGHT 3.4
#define NAMES_WIDTH 9

G_DEFINE_FINAL_TYPE(RsTimelineView, rs_timeline_view, GTK_TYPE_WIDGET)

static void choose_rows(RsTimelineView *self) {
  RsCounts counts =
      self->browser ? rs_result_get_counts(rs_browser_get_result(self->browser)) : (RsCounts){0};
  guint kind = rs_counts_find_kind(&counts, self->room == RS_NONE ? 0 : self->room);
  self->first_room = self->rooms ? rs_counts_sum_before(&counts, kind).resources : 0;
  self->end_room = rs_counts_sum_before(&counts, self->rooms ? kind + 1 : RS_MAX_KINDS).resources;
  if (!self->rooms || kind == self->kind)
    return;
  self->kind = kind;
  g_clear_pointer(&self->schedules, g_ptr_array_unref);
  rs_timeline_view_rename_bars(self);
  gtk_adjustment_set_value(self->rooms, 0);
  g_signal_emit_by_name(self, "kind-changed");
}

guint rs_timeline_view_get_kind(RsTimelineView *self) {
  return self->kind;
}

RsBox rs_timeline_view_get_box(RsTimelineView *self, guint64 room) {
  double axis = rs_timeline_get_axis_height(&self->timeline);
  RsBox box = {0, axis, gtk_widget_get_width(GTK_WIDGET(self)),
               gtk_widget_get_height(GTK_WIDGET(self)) - axis};
  if (!self->rooms)
    return box;
  double line = rs_pen_get_line(&self->timeline);
  double height = round(ROW_HEIGHT * line);
  double y = round(
      ((double)room - (double)self->first_room - gtk_adjustment_get_value(self->rooms)) * height);
  /* A week ends at the edge, where the scroll bar would cover Friday's last lesson. */
  double margin = rs_time_shape_is_plain(self->timeline.shape) ? 0 : line;
  return (RsBox){NAMES_WIDTH * line, axis + y, MAX(box.width - NAMES_WIDTH * line - margin, 1),
                 height};
}

guint64 rs_timeline_view_get_room_at(RsTimelineView *self, double y) {
  if (y < rs_timeline_get_axis_height(&self->timeline))
    return RS_NONE;
  if (!self->rooms)
    return self->room;
  RsBox first = rs_timeline_view_get_box(self, self->first_room);
  guint64 room = self->first_room + (guint64)((y - first.y) / first.height);
  return room < self->end_room ? room : RS_NONE;
}

const RsSchedule *rs_timeline_view_get_schedule(RsTimelineView *self, guint64 room) {
  for (guint i = 0; self->schedules && i < self->schedules->len; i++) {
    const RsSchedule *schedule = self->schedules->pdata[i];
    if (schedule->room == room)
      return schedule;
  }
  return NULL;
}

typedef struct {
  RsSight sight;
  guint max_bars;
  GPtrArray *schedules;
} Request;

static gboolean read_schedules(gpointer data, RsViewReader *reader, RsProgress *progress,
                               GError **error) {
  Request *request = data;
  request->schedules = g_ptr_array_new_with_free_func((GDestroyNotify)rs_schedule_free);
  for (guint64 room = request->sight.first_room; room < request->sight.end_room; room++) {
    RsSchedule *schedule =
        rs_schedule_fetch(reader, room, request->sight.period, request->max_bars, error);
    if (!schedule)
      return FALSE;
    g_ptr_array_add(request->schedules, schedule);
  }
  return TRUE;
}

static void take_schedules(gpointer owner, gpointer data) {
  RsTimelineView *self = owner;
  if (!self->rooms && ((Request *)data)->sight.first_room != self->room)
    return;
  g_clear_pointer(&self->schedules, g_ptr_array_unref);
  self->schedules = g_steal_pointer(&((Request *)data)->schedules);
  rs_timeline_view_rename_bars(self);
  gtk_widget_queue_draw(owner);
}

static void clear_request(gpointer data) {
  g_clear_pointer(&((Request *)data)->schedules, g_ptr_array_unref);
}

static const RsTaskKind SCHEDULES = {sizeof(Request), read_schedules, take_schedules,
                                     clear_request};

static RsSight get_sight(RsTimelineView *self) {
  RsSight sight = {self->room, self->room + 1, self->timeline.period};
  if (self->rooms) {
    /* One more room on each side, for the arrow keys to step into. */
    double top = gtk_adjustment_get_value(self->rooms);
    sight.first_room = self->first_room + (guint64)MAX(top - 1, 0);
    sight.end_room =
        self->first_room + (guint64)(top + gtk_adjustment_get_page_size(self->rooms)) + 2;
  }
  sight.end_room = MIN(sight.end_room, self->end_room);
  return sight;
}

/* What is drawn changes when the answer comes; drawing it twice would only hold that up. */
void rs_timeline_view_refetch(RsTimelineView *self) {
  RsSight sight = get_sight(self);
  if (sight.first_room >= sight.end_room || !gtk_widget_get_mapped(GTK_WIDGET(self)) ||
      memcmp(&sight, &self->asked, sizeof sight) == 0)
    return;
  self->asked = sight;
  rs_task_start(&self->fetch, &SCHEDULES, self, self->browser,
                &(Request){sight, self->rooms ? MAX_BARS_ON_BOARD : MAX_BARS_IN_ROOM});
}

static void on_scrolled(RsTimelineView *self) {
  rs_timeline_view_refetch(self);
  rs_timeline_view_rename_bars(self);
  if (!rs_task_is_busy(&self->fetch))
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  RsTimelineView *self = RS_TIMELINE_VIEW(widget);
  rs_timeline_view_place_names(self);
  if (width != self->width || height != self->height)
    rs_timeline_view_rename_bars(self);
  self->width = width;
  self->height = height;
  if (!self->rooms || !self->browser)
    return;
  double axis = rs_timeline_get_axis_height(&self->timeline);
  double page = MAX((height - axis) / rs_timeline_view_get_box(self, 0).height, 1);
  double top = gtk_adjustment_get_value(self->rooms);
  double room = (double)(self->room - self->first_room);
  if (self->must_reveal_room)
    top = fabs(room - top) > page + 1 ? room : CLAMP(top, room + 1 - page, room);
  self->must_reveal_room = FALSE;
  gtk_adjustment_configure(self->rooms, top, 0,
                           MAX((double)(self->end_room - self->first_room), page), 1, page, page);
  rs_timeline_view_refetch(self);
}

static void map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(rs_timeline_view_parent_class)->map(widget);
  rs_timeline_view_refetch(RS_TIMELINE_VIEW(widget));
}

static void dispose(GObject *object) {
  RsTimelineView *self = RS_TIMELINE_VIEW(object);
  rs_timeline_view_set_browser(self, NULL);
  g_clear_pointer(&self->names, g_array_unref);
  g_clear_object(&self->rooms);
  g_clear_object(&self->timeline.layout);
  G_OBJECT_CLASS(rs_timeline_view_parent_class)->dispose(object);
}

static void rs_timeline_view_class_init(RsTimelineViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  widget_class->snapshot = rs_timeline_view_draw;
  widget_class->size_allocate = size_allocate;
  widget_class->map = map;
  rs_add_signal(class, "chosen");
  rs_add_signal(class, "kind-changed");
  gtk_widget_class_set_css_name(widget_class, "timeline");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void rs_timeline_view_init(RsTimelineView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  /* Time runs to the right, and so must a bar's “10:00–12:00”. */
  gtk_widget_set_direction(widget, GTK_TEXT_DIR_LTR);
  self->room = RS_NONE;
  self->timeline = (RsTimeline){gtk_widget_create_pango_layout(widget, NULL), .period = {0, RS_DAY},
                                .chosen = RS_NONE, .marks_free_time = TRUE};
  gtk_widget_set_focusable(widget, TRUE);
  rs_set_accessible_name(self, _("Timeline"));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 _("The arrow keys choose a booking. Plus and minus zoom."), -1);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  rs_timeline_view_add_controllers(self);
}

GtkAdjustment *rs_timeline_view_show_all_rooms(RsTimelineView *self) {
  self->rooms = g_object_ref_sink(gtk_adjustment_new(0, 0, 0, 1, 0, 0));
  self->timeline.marks_free_time = FALSE;
  g_signal_connect_object(self->rooms, "value-changed", G_CALLBACK(on_scrolled), self,
                          G_CONNECT_SWAPPED);
  return self->rooms;
}

void rs_timeline_view_set_browser(RsTimelineView *self, RsBrowser *browser) {
  rs_task_cancel(&self->fetch);
  g_clear_pointer(&self->schedules, g_ptr_array_unref);
  self->asked = (RsSight){0};
  self->drag = (RsBarDrag){0};
  rs_timeline_view_rename_bars(self);
  rs_browser_set(&self->browser, browser);
  self->timeline.shape = browser ? rs_result_get_time_shape(rs_browser_get_result(browser)) : NULL;
  self->timeline.chosen = RS_NONE;
  if (!self->rooms)
    self->room = RS_NONE;
  choose_rows(self);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rs_timeline_view_revise(RsTimelineView *self) {
  self->asked = (RsSight){0};
  rs_timeline_view_refetch(self);
}

void rs_timeline_view_show_room(RsTimelineView *self, guint64 room) {
  gboolean changed = room != self->room;
  self->room = room;
  self->must_reveal_room = TRUE;
  choose_rows(self);
  if (self->rooms)
    gtk_widget_queue_allocate(GTK_WIDGET(self));
  else if (changed)
    rs_timeline_view_refetch(self);
}

guint64 rs_timeline_view_get_room(RsTimelineView *self) {
  return self->room;
}

guint64 rs_timeline_view_get_chosen(RsTimelineView *self) {
  return self->timeline.chosen;
}

void rs_timeline_view_set_chosen(RsTimelineView *self, guint64 position) {
  self->timeline.chosen = position;
  if (position == RS_NONE)
    rs_set_accessible_name(self, _("Timeline"));
  if (!rs_task_is_busy(&self->fetch))
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

char *rs_timeline_view_describe(const RsBar *bar) {
  RsBooking times = rs_bar_get_times(bar);
  g_autofree char *when = rs_when_span(&times);
  const char *state = bar->accepted    ? _("Accepted overlap")
                      : bar->duplicate ? _("Duplicate")
                                       : _("Conflict");
  return g_strjoin("\n", bar->label, when, bar->in_conflict ? state : NULL, NULL);
}

void rs_timeline_view_reveal(RsTimelineView *self, const RsShownRow *row) {
  const RsBooking *booking = &row->booking;
  RsPeriod period = self->timeline.period;
  if (booking->end <= period.from || booking->start >= period.to)
    rs_timeline_view_place(self, booking->start, 1.0 / 3);
  /* One room stays in sight, also if the booking has been moved out of it. */
  if (self->rooms)
    rs_timeline_view_show_room(self, row->room);

  RsBar bar = {row->position,         booking->start,      booking->end,
               booking->start_offset, booking->end_offset, booking->flags,
               row->overlaps > 0,     row->duplicate,      row->guest ? row->guest : row->name};
  bar.accepted = row->accepted;
  g_autofree char *description = rs_timeline_view_describe(&bar);
  g_autofree char *name = g_strjoin("\n", _("Timeline"), row->room_name, description, NULL);
  rs_set_accessible_name(self, name);
}
