#include "results/timeline-pane.h"

#include "resolve/fix-panel.h"
#include "results/details.h"
#include "widgets.h"

/* A conflict with more bookings is too much to take in at once. */
#define MAX_FRAMED_BOOKINGS 40
/* How many times as long as its second booking a conflict may be, for that to stay readable. */
#define MAX_FRAMED_RATIO 24

struct _RsTimelinePane {
  GtkBox parent_instance;

  AdwBin *heading_bin;
  GtkWidget *pan_buttons;
  GtkPaned *paned;
  RsTimelineView *view;
  GtkScrollbar *scrollbar;
  RsDetails *details;
  RsFixPanel *fix;

  RsBrowser *browser;
  gboolean is_board;
};

enum { PROP_HEADING = 1 };

G_DEFINE_FINAL_TYPE(RsTimelinePane, rs_timeline_pane, GTK_TYPE_BOX)

static void on_bar_chosen(RsTimelinePane *self) {
  guint64 position = rs_timeline_view_get_chosen(self->view);
  rs_details_show(self->details, position == RS_NONE ? NULL : self->browser, position);
  gtk_widget_set_visible(GTK_WIDGET(self->details), !self->is_board || position != RS_NONE);
  rs_fix_panel_show(self->fix, position == RS_NONE ? NULL : self->browser, position);
  gtk_widget_set_visible(GTK_WIDGET(self->fix), position != RS_NONE);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "timeline.fit", position != RS_NONE);
}

static void on_details_shown(RsTimelinePane *self) {
  rs_timeline_view_reveal(self->view, rs_details_get_comparison(self->details)->row);
}

static void fit(GtkWidget *widget, const char *action, GVariant *parameter) {
  RsTimelinePane *self = RS_TIMELINE_PANE(widget);
  const RsComparison *comparison = rs_details_get_comparison(self->details);
  if (!comparison)
    return;
  const RsBooking *booking = &comparison->row->booking;
  rs_timeline_view_show_period(self->view, rs_period_around(booking->start, booking->end),
                               booking->start_offset);
  on_details_shown(self);
}

static void zoom(GtkWidget *widget, const char *action, GVariant *parameter) {
  rs_timeline_view_zoom(RS_TIMELINE_PANE(widget)->view,
                        g_str_equal(action, "timeline.zoom-in") ? 1 / RS_ZOOM_STEP : RS_ZOOM_STEP);
}

static void pan(GtkWidget *widget, const char *action, GVariant *parameter) {
  rs_timeline_view_pan(RS_TIMELINE_PANE(widget)->view,
                       g_str_equal(action, "timeline.earlier") ? -0.5 : 0.5);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  adw_bin_set_child(RS_TIMELINE_PANE(object)->heading_bin, g_value_get_object(value));
}

static void dispose(GObject *object) {
  rs_browser_set(&RS_TIMELINE_PANE(object)->browser, NULL);
  G_OBJECT_CLASS(rs_timeline_pane_parent_class)->dispose(object);
}

static void rs_timeline_pane_class_init(RsTimelinePaneClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->set_property = set_property;
  object_class->dispose = dispose;
  g_object_class_install_property(object_class, PROP_HEADING,
                                  g_param_spec_object("heading", NULL, NULL, GTK_TYPE_WIDGET,
                                                      G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_install_action(widget_class, "timeline.zoom-in", NULL, zoom);
  gtk_widget_class_install_action(widget_class, "timeline.zoom-out", NULL, zoom);
  gtk_widget_class_install_action(widget_class, "timeline.earlier", NULL, pan);
  gtk_widget_class_install_action(widget_class, "timeline.later", NULL, pan);
  gtk_widget_class_install_action(widget_class, "timeline.fit", NULL, fit);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_0, GDK_CONTROL_MASK, "timeline.fit",
                                      NULL);

  g_type_ensure(RS_TYPE_TIMELINE_VIEW);
  g_type_ensure(RS_TYPE_DETAILS);
  g_type_ensure(RS_TYPE_FIX_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("timeline-pane"));
  gtk_widget_class_bind_template_child(widget_class, RsTimelinePane, heading_bin);
  gtk_widget_class_bind_template_child(widget_class, RsTimelinePane, pan_buttons);
  gtk_widget_class_bind_template_child(widget_class, RsTimelinePane, paned);
  gtk_widget_class_bind_template_child(widget_class, RsTimelinePane, view);
  gtk_widget_class_bind_template_child(widget_class, RsTimelinePane, scrollbar);
  gtk_widget_class_bind_template_child(widget_class, RsTimelinePane, details);
  gtk_widget_class_bind_template_child(widget_class, RsTimelinePane, fix);
  gtk_widget_class_bind_template_callback(widget_class, on_bar_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_details_shown);
}

static void rs_timeline_pane_init(RsTimelinePane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  /* Time runs from left to right in every language, and these point along it. */
  gtk_widget_set_direction(self->pan_buttons, GTK_TEXT_DIR_LTR);
  for (GtkWidget *button = gtk_widget_get_first_child(self->pan_buttons); button;
       button = gtk_widget_get_next_sibling(button))
    gtk_widget_set_direction(gtk_widget_get_first_child(button), GTK_TEXT_DIR_LTR);
}

/* This comes during layout, when nothing may be shown or hidden. */
static void on_rooms_changed(GtkAdjustment *rooms, GtkWidget *scrollbar) {
  gboolean needed = gtk_adjustment_get_upper(rooms) > gtk_adjustment_get_page_size(rooms);
  gtk_widget_set_opacity(scrollbar, needed);
  gtk_widget_set_can_target(scrollbar, needed);
}

void rs_timeline_pane_show_all_rooms(RsTimelinePane *self) {
  self->is_board = TRUE;
  rs_fix_panel_serve_board(self->fix);
  GtkAdjustment *rooms = rs_timeline_view_show_all_rooms(self->view);
  gtk_scrollbar_set_adjustment(self->scrollbar, rooms);
  g_signal_connect_object(rooms, "changed", G_CALLBACK(on_rooms_changed), self->scrollbar, 0);
  gtk_widget_show(GTK_WIDGET(self->scrollbar));
  gtk_paned_set_resize_end_child(self->paned, FALSE);
  gtk_paned_set_resize_start_child(self->paned, TRUE);
}

void rs_timeline_pane_set_browser(RsTimelinePane *self, RsBrowser *browser) {
  rs_browser_set(&self->browser, browser);
  rs_timeline_view_set_browser(self->view, browser);
  on_bar_chosen(self);
}

void rs_timeline_pane_revise(RsTimelinePane *self) {
  rs_timeline_view_revise(self->view);
  on_bar_chosen(self);
}

RsTimelineView *rs_timeline_pane_get_view(RsTimelinePane *self) {
  return self->view;
}

void rs_timeline_pane_choose(RsTimelinePane *self, const RsShownRow *row) {
  rs_timeline_view_show_room(self->view, row->room);
  rs_timeline_view_set_chosen(self->view, row->position);
  on_bar_chosen(self);
}

void rs_timeline_pane_show_group(RsTimelinePane *self, const RsShownGroup *shown) {
  const RsGroup *group = &shown->group;
  const RsBooking *first = &shown->rows[0]->booking;
  const RsBooking *second = &shown->rows[1]->booking;
  RsPeriod period = rs_period_around(group->start, group->end);
  if (group->n_conflicts > MAX_FRAMED_BOOKINGS ||
      (group->n_conflicts == 2 &&
       group->end - group->start > MAX_FRAMED_RATIO * (second->end - second->start)))
    period = rs_period_around(MIN(second->start, first->end - 1), second->end);
  rs_timeline_view_show_period(self->view, period, group->start_offset);
  rs_timeline_pane_choose(self, shown->rows[0]);
}
