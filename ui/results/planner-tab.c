#include "results/planner-tab.h"

#include "check/distinct.h"
#include "lists/kind-list.h"
#include "results/jump-buttons.h"
#include "results/timeline-pane.h"
#include "table/values/days.h"
#include "timetable/locate.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

/* A board of nights opens on this many days. */
#define DAYS_OF_NIGHTS 14
/* A step looks at so many meetings for the next conflict. */
#define MAX_PASSED 2000

struct _RsPlannerTab {
  RsTab parent_instance;

  GtkDropDown *kind;
  RsJumpButtons *jump;
  GtkLabel *count_label;
  RsTimelinePane *pane;

  RsTaskSlot opening, stepping;
  gboolean has_place;
};

G_DEFINE_FINAL_TYPE(RsPlannerTab, rs_planner_tab, RS_TYPE_TAB)

static RsTimelineView *get_view(RsPlannerTab *self) {
  return rs_timeline_pane_get_view(self->pane);
}

/* The working day that holds a booking, or two weeks if it lasts for days; of a school's
 * timetable, the week. */
static void show_time_of(RsPlannerTab *self, const RsBooking *booking) {
  gint64 midnight =
      rs_floor_to(booking->start + booking->start_offset, RS_DAY) - booking->start_offset;
  RsPeriod period = {MIN(midnight + 7 * RS_HOUR, booking->start - RS_HOUR),
                     MAX(midnight + 19 * RS_HOUR, booking->end + RS_HOUR)};
  if (booking->end - booking->start > RS_DAY / 2)
    period = (RsPeriod){midnight - RS_DAY, midnight + (DAYS_OF_NIGHTS - 1) * RS_DAY};
  const RsTimeShape *shape =
      rs_result_get_time_shape(rs_browser_get_result(rs_tab_get_browser(self)));
  if (!rs_time_shape_is_plain(shape)) {
    gint32 first = 0, last = 0;
    rs_time_shape_get_week(shape, rs_day_of(booking->start + booking->start_offset), &first, &last);
    period = (RsPeriod){first * RS_DAY - booking->start_offset,
                        (last + 1) * RS_DAY - booking->start_offset};
  }
  rs_timeline_view_show_period(get_view(self), period, booking->start_offset);
  self->has_place = TRUE;
}

/* The board opens on the first conflict, or else on the first booking. */
static gboolean read_opening(gpointer request, RsViewReader *reader, RsProgress *progress,
                             GError **error) {
  RsCounts counts = rs_view_get_counts(reader);
  *(RsBooking *)request =
      counts.groups ? rs_view_conflict(reader, 0).booking : rs_view_booking(reader, 0);
  return TRUE;
}

static void take_opening(gpointer owner, gpointer request) {
  if (!RS_PLANNER_TAB(owner)->has_place)
    show_time_of(owner, request);
}

static const RsTaskKind OPENING = {sizeof(RsBooking), read_opening, take_opening};

typedef struct {
  gboolean forwards;
  guint64 position, room; /* either may be RS_NONE */
  gint64 time;
  RsShownGroup *group;
} Step;

/* Whether it is a further meeting of a conflict in the same room. */
static gboolean repeats_earlier(RsViewReader *reader, guint64 index) {
  RsGroup group = rs_view_group(reader, index);
  for (guint64 back = 1; group.digest != RS_NEVER_REPEATS && back <= MIN(index, MAX_PASSED);
       back++) {
    RsGroup earlier = rs_view_group(reader, index - back);
    if (earlier.room != group.room || earlier.digest == group.digest)
      return earlier.room == group.room;
  }
  return FALSE;
}

/* From the chosen booking or else from what is in sight, and round again at either end. */
static gboolean read_step(gpointer request, RsViewReader *reader, RsProgress *progress,
                          GError **error) {
  Step *step = request;
  RsCounts counts = rs_view_get_counts(reader);
  if (!counts.groups)
    return TRUE;
  g_autoptr(RsShownRoom) room = rs_shown_room(
      reader, step->room < rs_counts_sum_before(&counts, RS_MAX_KINDS).resources ? step->room : 0);
  g_autoptr(RsShownRow) row = NULL;
  if (step->position != RS_NONE) {
    RsBooking booking = rs_view_booking(reader, step->position);
    row = rs_shown_booking(reader, step->position, &booking, NULL);
  }
  guint64 next = row && row->group != RS_NONE
                     ? row->group + (guint64)step->forwards
                     : rs_locate_group(reader, room->key, row ? row->booking.start : step->time);
  next = (next + counts.groups - !step->forwards) % counts.groups;
  for (guint passed = 0; passed < MAX_PASSED && repeats_earlier(reader, next); passed++)
    next = (next + (step->forwards ? 1 : counts.groups - 1)) % counts.groups;
  step->group = rs_shown_group(reader, next);
  return TRUE;
}

static void take_step(gpointer owner, gpointer request) {
  const Step *step = request;
  if (step->group)
    rs_planner_tab_show_booking(owner, step->group->rows[0]);
}

static void clear_step(gpointer request) {
  g_clear_pointer(&((Step *)request)->group, rs_shown_group_free);
}

static void step(GtkWidget *widget, const char *action, GVariant *parameter) {
  static const RsTaskKind kind = {sizeof(Step), read_step, take_step, clear_step};
  RsPlannerTab *self = RS_PLANNER_TAB(widget);
  RsTimelineView *view = get_view(self);
  rs_task_start(&self->stepping, &kind, self, rs_tab_get_browser(self),
                &(Step){g_str_equal(action, "planner.next"), rs_timeline_view_get_chosen(view),
                        rs_timeline_view_get_room(view), rs_timeline_view_get_period(view).from});
}

/* `browser` may be NULL. */
static void offer_steps(RsPlannerTab *self, RsBrowser *browser) {
  guint64 n_groups =
      browser ? rs_timetable_get_counts(rs_browser_get_timetable(browser)).distinct : 0;
  g_autofree char *count = rs_count_conflicts(n_groups);
  gtk_label_set_text(self->count_label, n_groups ? count : "");
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "planner.previous", n_groups > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "planner.next", n_groups > 0);
}

static void go_to_room(RsPlannerTab *self, guint64 room) {
  rs_timeline_view_set_chosen(get_view(self), RS_NONE);
  g_signal_emit_by_name(get_view(self), "chosen");
  rs_timeline_view_show_room(get_view(self), room);
}

static void show_kind(RsPlannerTab *self) {
  gtk_drop_down_set_selected(self->kind, rs_timeline_view_get_kind(get_view(self)));
  rs_jump_buttons_set_kind(self->jump, rs_timeline_view_get_kind(get_view(self)));
}

static void on_kind_chosen(RsPlannerTab *self) {
  RsBrowser *browser = rs_tab_get_complete_browser(self);
  guint kind = gtk_drop_down_get_selected(self->kind);
  if (!browser || kind >= RS_MAX_KINDS || kind == rs_timeline_view_get_kind(get_view(self)))
    return;
  RsCounts counts = rs_result_get_counts(rs_browser_get_result(browser));
  if (counts.of_kind[kind].resources)
    go_to_room(self, rs_counts_sum_before(&counts, kind).resources);
  else
    rs_tell_user(self, _("That column has no names"));
  show_kind(self);
}

static void follow(RsTab *tab, gboolean complete) {
  RsPlannerTab *self = RS_PLANNER_TAB(tab);
  RsBrowser *browser = rs_tab_get_complete_browser(self);
  RsCounts counts = browser ? rs_result_get_counts(rs_browser_get_result(browser)) : (RsCounts){0};
  if (rs_counts_sum_before(&counts, RS_MAX_KINDS).bookings == 0)
    return;
  g_signal_handlers_block_by_func(self->kind, on_kind_chosen, self);
  rs_kind_list_fill(self->kind, rs_browser_get_result(browser), NULL);
  g_signal_handlers_unblock_by_func(self->kind, on_kind_chosen, self);
  offer_steps(self, browser);
  rs_jump_buttons_set_browser(self->jump, browser);
  rs_timeline_pane_set_browser(self->pane, browser);
  show_kind(self);
  rs_task_start(&self->opening, &OPENING, self, browser, &(RsBooking){0});
}

static void release(RsTab *tab) {
  RsPlannerTab *self = RS_PLANNER_TAB(tab);
  rs_task_cancel(&self->opening);
  rs_task_cancel(&self->stepping);
  offer_steps(self, NULL);
  rs_jump_buttons_set_browser(self->jump, NULL);
  rs_timeline_pane_set_browser(self->pane, NULL);
}

static void revise(RsTab *tab) {
  offer_steps(RS_PLANNER_TAB(tab), rs_tab_get_browser(tab));
  rs_timeline_pane_revise(RS_PLANNER_TAB(tab)->pane);
}

static void forget_place(RsTab *tab) {
  RsPlannerTab *self = RS_PLANNER_TAB(tab);
  self->has_place = FALSE;
  rs_timeline_view_show_room(get_view(self), 0);
}

static void on_room_picked(RsPlannerTab *self) {
  go_to_room(self, rs_jump_buttons_get_room(self->jump));
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_day_wanted(RsPlannerTab *self) {
  RsPeriod period = rs_timeline_view_get_period(get_view(self));
  rs_jump_buttons_suggest_day(self->jump, rs_day_of((period.from + period.to) / 2));
}

static void on_day_picked(RsPlannerTab *self) {
  rs_timeline_view_show_day(get_view(self), rs_jump_buttons_get_day(self->jump));
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(get_view(RS_PLANNER_TAB(widget))));
}

static void rs_planner_tab_class_init(RsPlannerTabClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = grab_focus;
  RS_TAB_CLASS(class)->release = release;
  RS_TAB_CLASS(class)->follow = follow;
  RS_TAB_CLASS(class)->forget_place = forget_place;
  RS_TAB_CLASS(class)->revise = revise;
  gtk_widget_class_install_action(widget_class, "planner.previous", NULL, step);
  gtk_widget_class_install_action(widget_class, "planner.next", NULL, step);
  g_type_ensure(RS_TYPE_JUMP_BUTTONS);
  g_type_ensure(RS_TYPE_TIMELINE_PANE);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("planner-tab"));
  gtk_widget_class_bind_template_child(widget_class, RsPlannerTab, jump);
  gtk_widget_class_bind_template_child(widget_class, RsPlannerTab, kind);
  gtk_widget_class_bind_template_callback(widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_child(widget_class, RsPlannerTab, count_label);
  gtk_widget_class_bind_template_child(widget_class, RsPlannerTab, pane);
  gtk_widget_class_bind_template_callback(widget_class, on_room_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_day_wanted);
  gtk_widget_class_bind_template_callback(widget_class, on_day_picked);
}

static void rs_planner_tab_init(RsPlannerTab *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_timeline_pane_show_all_rooms(self->pane);
  rs_name_menus(gtk_widget_get_parent(GTK_WIDGET(self->kind)));
  g_signal_connect_object(get_view(self), "kind-changed", G_CALLBACK(show_kind), self,
                          G_CONNECT_SWAPPED);
  offer_steps(self, 0);
}

void rs_planner_tab_show_booking(RsPlannerTab *self, const RsShownRow *row) {
  show_time_of(self, &row->booking);
  rs_timeline_pane_choose(self->pane, row);
}
