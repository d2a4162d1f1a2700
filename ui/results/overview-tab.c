#include "results/overview-tab.h"

#include "accessible.h"
#include "base/words.h"
#include "booking/when.h"
#include "check/summary.h"
#include "results/bar-row.h"
#include "results/month-map.h"
#include "results/usage-panel.h"
#include "results/week-grid.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsOverviewTab {
  RsTab parent_instance;

  GtkStack *stack;
  GtkListBox *rooms, *days;
  GtkLabel *rooms_title, *rooms_note, *days_note;
  RsMonthMap *month;
  RsUsagePanel *usage;

  RsTaskSlot counting;
  RsOverview *overview;
  gboolean must_focus; /* once there are charts */
  RsFilter picked;     /* borrows its texts */
};

G_DEFINE_FINAL_TYPE(RsOverviewTab, rs_overview_tab, RS_TYPE_TAB)

static void add_bar(GtkListBox *list, const char *name, guint64 count, guint64 most,
                    const char *action, gint32 target) {
  g_autofree char *number = rs_words_count(count);
  GtkWidget *row = rs_bar_row_new(name, NULL, number, (double)count / (double)most);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "i", target);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), action);
  g_autofree char *conflicts = rs_count_conflicts(count);
  g_autofree char *spoken = g_strjoin(": ", name, conflicts, NULL);
  rs_set_accessible_name(row, spoken);
  gtk_list_box_append(list, row);
}

static void set_note(GtkLabel *label, const char *format, guint64 count) {
  g_autofree char *text = rs_words_counted(format, count);
  gtk_label_set_text(label, text);
}

static void show_rooms(RsOverviewTab *self) {
  const GPtrArray *top = rs_overview_get_top_rooms(self->overview);
  const RsShownRoom *worst = top->pdata[0];
  for (guint i = 0; i < top->len; i++) {
    const RsShownRoom *room = top->pdata[i];
    add_bar(self->rooms, room->name, room->n_groups, worst->n_groups, "overview.show-room",
            (gint32)i);
  }
  guint64 count = rs_overview_count_rooms(self->overview);
  gboolean has_rooms = rs_summary_is_of_rooms(rs_browser_get_result(rs_tab_get_browser(self)));
  const char *title = has_rooms ? _("Rooms with Most Conflicts") : _("Names with Most Conflicts");
  gtk_label_set_text(self->rooms_title, title);
  rs_set_accessible_name(self->rooms, title);
  set_note(
      self->rooms_note,
      !has_rooms
          ? g_dngettext(GETTEXT_PACKAGE, "%s name has conflicts", "%s names have conflicts", count)
          : g_dngettext(GETTEXT_PACKAGE, "%s room has conflicts", "%s rooms have conflicts", count),
      count);
}

static void show_days(RsOverviewTab *self) {
  const GArray *top = rs_overview_get_top_days(self->overview);
  for (guint i = 0; i < top->len; i++) {
    const RsDayCount *day = &g_array_index(top, RsDayCount, i);
    g_autofree char *name =
        rs_time_shape_add_term(rs_browser_get_undated_shape(rs_tab_get_browser(self)), day->day,
                               rs_when_day(day->day * RS_DAY));
    add_bar(self->days, name, day->n_groups, g_array_index(top, RsDayCount, 0).n_groups,
            "overview.show-day", day->day);
  }
  guint64 count = rs_overview_count_days(self->overview);
  set_note(self->days_note,
           g_dngettext(GETTEXT_PACKAGE, "%s day has conflicts", "%s days have conflicts", count),
           count);
}

typedef struct {
  RsOverview *overview;
} Counting;

static gboolean count(gpointer request, RsViewReader *reader, RsProgress *progress,
                      GError **error) {
  Counting *counting = request;
  counting->overview = rs_overview_count(reader, progress, error);
  return counting->overview != NULL;
}

static gboolean grab_focus(GtkWidget *widget) {
  RsOverviewTab *self = RS_OVERVIEW_TAB(widget);
  GtkListBoxRow *first = gtk_list_box_get_row_at_index(self->rooms, 0);
  self->must_focus = !self->overview;
  return first && gtk_widget_grab_focus(GTK_WIDGET(first));
}

static void on_counted(gpointer owner, gpointer request) {
  RsOverviewTab *self = owner;
  self->overview = g_steal_pointer(&((Counting *)request)->overview);
  gboolean any = rs_overview_count_rooms(self->overview) > 0;
  gtk_stack_set_visible_child_name(self->stack, any ? "charts" : "empty");
  if (!any)
    return;
  show_rooms(self);
  show_days(self);
  const RsTimeShape *undated = rs_browser_get_undated_shape(rs_tab_get_browser(self));
  gboolean has_days = !undated || undated->first_day != RS_UNDATED_ONE_DAY;
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->days)), has_days);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->month)), has_days);
  rs_month_map_show(self->month, self->overview, undated);
  if (self->must_focus && gtk_widget_get_mapped(owner))
    grab_focus(owner);
  self->must_focus = FALSE;
}

static void clear_counting(gpointer request) {
  g_clear_pointer(&((Counting *)request)->overview, rs_overview_free);
}

static const RsTaskKind COUNTING = {sizeof(Counting), count, on_counted, clear_counting,
                                    .lengthy = TRUE};

static void count_if_wanted(RsOverviewTab *self) {
  RsBrowser *browser = rs_tab_get_complete_browser(self);
  if (!browser || self->overview || rs_task_is_busy(&self->counting) ||
      !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  rs_task_start(&self->counting, &COUNTING, self, browser, &(Counting){0});
  rs_usage_panel_show(self->usage, browser);
}

static void follow(RsTab *tab, gboolean complete) {
  count_if_wanted(RS_OVERVIEW_TAB(tab));
}

static void release(RsTab *tab) {
  RsOverviewTab *self = RS_OVERVIEW_TAB(tab);
  rs_task_cancel(&self->counting);
  rs_usage_panel_show(self->usage, NULL);
  gtk_stack_set_visible_child_name(self->stack, "counting");
  rs_list_box_empty(self->rooms);
  rs_list_box_empty(self->days);
  rs_month_map_show(self->month, NULL, NULL);
  g_clear_pointer(&self->overview, rs_overview_free);
}

static void revise(RsTab *tab) {
  RS_OVERVIEW_TAB(tab)->must_focus |= rs_holds_focus(tab);
  release(tab);
  count_if_wanted(RS_OVERVIEW_TAB(tab));
}

static void pick(RsOverviewTab *self, RsFilter filter) {
  self->picked = filter;
  g_signal_emit_by_name(self, "picked");
}

static void show_room(GtkWidget *widget, const char *action, GVariant *rank) {
  RsOverviewTab *self = RS_OVERVIEW_TAB(widget);
  const RsShownRoom *room =
      rs_overview_get_top_rooms(self->overview)->pdata[g_variant_get_int32(rank)];
  pick(self, (RsFilter){.room_key = room->key, .room_name = room->name});
}

static void show_day(GtkWidget *widget, const char *action, GVariant *parameter) {
  gint32 day = g_variant_get_int32(parameter);
  pick(RS_OVERVIEW_TAB(widget),
       (RsFilter){.has_first_day = TRUE, .has_last_day = TRUE, .first_day = day, .last_day = day});
}

static void rs_overview_tab_class_init(RsOverviewTabClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = grab_focus;
  RS_TAB_CLASS(class)->release = release;
  RS_TAB_CLASS(class)->follow = follow;
  RS_TAB_CLASS(class)->revise = revise;
  rs_add_signal(class, "picked");
  gtk_widget_class_install_action(widget_class, "overview.show-room", "i", show_room);
  gtk_widget_class_install_action(widget_class, "overview.show-day", "i", show_day);
  g_type_ensure(RS_TYPE_MONTH_MAP);
  g_type_ensure(RS_TYPE_USAGE_PANEL);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("overview-tab"));
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, stack);
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, rooms);
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, days);
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, rooms_title);
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, rooms_note);
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, days_note);
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, month);
  gtk_widget_class_bind_template_child(widget_class, RsOverviewTab, usage);
}

static void rs_overview_tab_init(RsOverviewTab *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(self, "map", G_CALLBACK(count_if_wanted), NULL);
}

const RsFilter *rs_overview_tab_get_filter(RsOverviewTab *self) {
  return &self->picked;
}
