/* Screen readers know only widgets, so an empty one with a name lies over each bar. They are moved
 * once the picture has come to rest, which keeps them out of the way of panning. */
#include "timeline/timeline-view-private.h"

#include "accessible.h"

#define REST_MS 150
/* The arrow keys reach, and name, any others. */
#define MAX_NAMED 250

typedef struct {
  GtkWidget *widget;
  GtkAllocation place;
} Name;

typedef struct {
  RsTimelineView *view;
  const RsSchedule *schedule;
  GtkAllocation frame;
  guint count;
} Naming;

static void name_bar(gpointer data, const RsBar *bar, RsBox box) {
  Naming *naming = data;
  GArray *names = naming->view->names;
  GtkAllocation place = {(int)box.x, (int)box.y, (int)box.width, (int)box.height};
  if (naming->count == MAX_NAMED || !gdk_rectangle_intersect(&place, &naming->frame, &place))
    return;
  if (naming->count == names->len) {
    Name added = {g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_LIST_ITEM,
                               "can-target", FALSE, NULL)};
    gtk_widget_set_parent(added.widget, GTK_WIDGET(naming->view));
    g_array_append_val(names, added);
  }
  Name *name = &g_array_index(names, Name, naming->count++);
  name->place = place;
  g_autofree char *description = rs_timeline_view_describe(bar);
  g_autofree char *text = g_strjoin("\n", naming->schedule->name, description, NULL);
  rs_set_accessible_name(name->widget, text);
}

static void keep_names(RsTimelineView *self, guint count) {
  for (guint i = count; i < self->names->len; i++)
    gtk_widget_unparent(g_array_index(self->names, Name, i).widget);
  g_array_set_size(self->names, count);
}

static void name_bars(gpointer data) {
  RsTimelineView *self = data;
  self->naming_timer = 0;
  RsBox box = rs_timeline_view_get_box(self, 0);
  int top = (int)rs_timeline_get_axis_height(&self->timeline);
  Naming naming = {self,
                   .frame = {(int)box.x, top, (int)box.width, gtk_widget_get_height(data) - top}};
  for (guint i = 0; i < self->schedules->len; i++) {
    naming.schedule = self->schedules->pdata[i];
    rs_timeline_visit_bars(&self->timeline, naming.schedule,
                           rs_timeline_view_get_box(self, naming.schedule->room), name_bar,
                           &naming);
  }
  keep_names(self, naming.count);
  gtk_widget_queue_allocate(data);
}

void rs_timeline_view_rename_bars(RsTimelineView *self) {
  g_clear_handle_id(&self->naming_timer, g_source_remove);
  if (!self->names)
    self->names = g_array_new(FALSE, FALSE, sizeof(Name));
  if (self->schedules)
    self->naming_timer = g_timeout_add_once(REST_MS, name_bars, self);
  else
    keep_names(self, 0);
}

void rs_timeline_view_place_names(RsTimelineView *self) {
  for (guint i = 0; self->names && i < self->names->len; i++) {
    const Name *name = &g_array_index(self->names, Name, i);
    gtk_widget_measure(name->widget, GTK_ORIENTATION_HORIZONTAL, -1, &(int){0}, NULL, NULL, NULL);
    gtk_widget_size_allocate(name->widget, &name->place, -1);
  }
}
