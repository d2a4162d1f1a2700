#include "results/filter-bar.h"

#include "check/summary.h"
#include "lists/day-field.h"
#include "lists/kind-list.h"
#include "lists/room-picker.h"
#include "results/week-grid.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsFilterBar {
  GtkBox parent_instance;

  GtkEditable *search;
  GtkWidget *room_button, *days_button, *clear_button;
  GtkLabel *room_label, *days_label;
  RsRoomPicker *room_picker;
  GtkPopover *days_popover;
  RsDayField *first_day, *last_day;
  GtkWidget *dates_box;
  AdwBin *week_bin; /* in its place, if the bookings have no dates */
  GtkButton *any_day_button;
  GtkToggleButton *duplicates;
  GtkDropDown *kind, *order;

  RsFilter filter;
  gint32 suggested_day;
};

G_DEFINE_FINAL_TYPE(RsFilterBar, rs_filter_bar, GTK_TYPE_BOX)

/* `value` is NULL while that part of the filter is off. */
static void show_choice(GtkWidget *button, GtkLabel *label, const char *value, const char *any) {
  gtk_label_set_text(label, value ? value : any);
  rs_set_css_class(button, "filtering", value != NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_first_child(button)),
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, value ? value : any, -1);
}

static void show_days(RsFilterBar *self) {
  g_autofree char *days = rs_filter_describe_days(&self->filter);
  show_choice(self->days_button, self->days_label, days,
              gtk_button_get_label(self->any_day_button));
}

static void show_room(RsFilterBar *self) {
  rs_room_picker_set_kind(self->room_picker,
                          self->filter.kind_name ? self->filter.kind : RS_MAX_KINDS);
  gboolean has_rooms = rs_room_picker_has_rooms(self->room_picker);
  show_choice(self->room_button, self->room_label, self->filter.room_name,
              has_rooms ? _("All Rooms") : _("All Names"));
  gtk_widget_set_tooltip_text(self->room_button,
                              has_rooms ? _("Filter by Room") : _("Filter by Name"));
  rs_set_css_class(self->kind, "filtering", self->filter.kind_name != NULL);
}

static void announce(RsFilterBar *self) {
  show_room(self);
  show_days(self);
  gtk_widget_set_visible(self->clear_button, rs_filter_narrows(&self->filter));
  g_signal_emit_by_name(self, "changed");
}

static void on_control_changed(RsFilterBar *self) {
  RsFilter *filter = &self->filter;
  g_autofree char *text = rs_get_search_text(self->search);
  gboolean duplicates_only = gtk_toggle_button_get_active(self->duplicates);
  RsOrder order = gtk_drop_down_get_selected(self->order);
  if (g_strcmp0(text, filter->text) == 0 && duplicates_only == filter->duplicates_only &&
      order == filter->order)
    return;
  g_free(filter->text);
  filter->text = g_steal_pointer(&text);
  filter->duplicates_only = duplicates_only;
  filter->order = order;
  announce(self);
}

static void on_kind_chosen(RsFilterBar *self) {
  guint selected = gtk_drop_down_get_selected(self->kind);
  RsFilter filter = self->filter;
  filter.kind = selected ? selected - 1 : 0;
  filter.kind_name =
      selected ? (char *)gtk_string_object_get_string(gtk_drop_down_get_selected_item(self->kind))
               : NULL;
  filter.room_key = filter.room_name = NULL;
  rs_filter_bar_set_filter(self, &filter);
}

static void show_kind(RsFilterBar *self) {
  g_signal_handlers_block_by_func(self->kind, on_kind_chosen, self);
  gtk_drop_down_set_selected(self->kind, self->filter.kind_name ? self->filter.kind + 1 : 0);
  g_signal_handlers_unblock_by_func(self->kind, on_kind_chosen, self);
}

/* Another result may have other kinds, or the same in another order. */
static void list_kinds(RsFilterBar *self, const RsResult *result) {
  g_signal_handlers_block_by_func(self->kind, on_kind_chosen, self);
  rs_kind_list_fill(self->kind, result, _("All Kinds"));
  g_signal_handlers_unblock_by_func(self->kind, on_kind_chosen, self);
  GtkStringList *orders = GTK_STRING_LIST(gtk_drop_down_get_model(self->order));
  const char *by_name = rs_summary_is_of_rooms(result) ? _("By Room") : _("By Name");
  if (!g_str_equal(by_name, gtk_string_list_get_string(orders, RS_ORDER_ROOM))) {
    g_signal_handlers_block_by_func(self->order, on_control_changed, self);
    gtk_string_list_splice(orders, RS_ORDER_ROOM, 1, (const char *[]){by_name, NULL});
    gtk_drop_down_set_selected(self->order, self->filter.order);
    g_signal_handlers_unblock_by_func(self->order, on_control_changed, self);
  }
  const char *now = gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(self->kind)),
                                               self->filter.kind + 1);
  if (self->filter.kind_name &&
      (rs_result_count_kinds(result) == 1 || g_strcmp0(now, self->filter.kind_name) != 0))
    on_kind_chosen(self);
  show_kind(self);
  show_room(self);
}

static void on_search_stopped(RsFilterBar *self) {
  gtk_editable_set_text(self->search, "");
}

static void on_room_picked(RsFilterBar *self) {
  const RsShownRoom *room = rs_room_picker_get_room(self->room_picker);
  RsFilter filter = self->filter;
  filter.room_key = room ? room->key : NULL;
  filter.room_name = room ? room->name : NULL;
  rs_filter_bar_set_filter(self, &filter);
}

static void on_days_popover_shown(RsFilterBar *self) {
  const RsFilter *filter = &self->filter;
  gint32 first = filter->has_first_day ? filter->first_day : self->suggested_day;
  rs_day_field_set(self->first_day, first, filter->has_first_day);
  rs_day_field_set(self->last_day, filter->has_last_day ? filter->last_day : first,
                   filter->has_last_day);
}

static void set_days(RsFilterBar *self, const gint32 *first, const gint32 *last) {
  self->filter.has_first_day = first != NULL;
  self->filter.has_last_day = last != NULL;
  self->filter.first_day = first ? *first : 0;
  self->filter.last_day = last ? *last : 0;
  gtk_popover_popdown(self->days_popover);
  announce(self);
}

static void on_any_date(RsFilterBar *self) {
  set_days(self, NULL, NULL);
}

static void show_day(GtkWidget *widget, const char *action, GVariant *parameter) {
  gint32 day = g_variant_get_int32(parameter);
  set_days(RS_FILTER_BAR(widget), &day, &day);
}

static void on_from_today(RsFilterBar *self) {
  set_days(self, &(gint32){rs_today()}, NULL);
}

static void on_days_applied(RsFilterBar *self) {
  gint32 first = 0;
  gint32 last = 0;
  RsDayState from = rs_day_field_read(self->first_day, &first);
  RsDayState to = rs_day_field_read(self->last_day, &last);
  if (from == RS_DAY_GIVEN && to == RS_DAY_GIVEN && first > last)
    set_days(self, &last, &first);
  else if (from != RS_DAY_UNCLEAR && to != RS_DAY_UNCLEAR)
    set_days(self, from == RS_DAY_GIVEN ? &first : NULL, to == RS_DAY_GIVEN ? &last : NULL);
}

static void finalize(GObject *object) {
  rs_filter_clear(&RS_FILTER_BAR(object)->filter);
  G_OBJECT_CLASS(rs_filter_bar_parent_class)->finalize(object);
}

static void rs_filter_bar_class_init(RsFilterBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = finalize;
  rs_add_signal(class, "changed");
  g_type_ensure(RS_TYPE_ROOM_PICKER);
  g_type_ensure(RS_TYPE_DAY_FIELD);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("filter-bar"));
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, search);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, room_button);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, days_button);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, clear_button);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, room_label);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, days_label);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, room_picker);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, days_popover);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, first_day);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, last_day);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, duplicates);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, order);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, kind);
  gtk_widget_class_bind_template_callback(widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, dates_box);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, week_bin);
  gtk_widget_class_bind_template_child(widget_class, RsFilterBar, any_day_button);
  gtk_widget_class_install_action(widget_class, "filter.day", "i", show_day);
  gtk_widget_class_bind_template_callback(widget_class, on_control_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback(widget_class, on_room_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_days_popover_shown);
  gtk_widget_class_bind_template_callback(widget_class, on_any_date);
  gtk_widget_class_bind_template_callback(widget_class, on_from_today);
  gtk_widget_class_bind_template_callback(widget_class, on_days_applied);
}

static void rs_filter_bar_init(RsFilterBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_name_menus(self);
  rs_room_picker_serve_filter(self->room_picker);
  rs_filter_bar_set_browser(self, NULL);
  self->suggested_day = rs_today();
}

void rs_filter_bar_set_browser(RsFilterBar *self, RsBrowser *browser) {
  rs_room_picker_set_browser(self->room_picker, browser);
  gtk_widget_set_sensitive(self->room_button, browser != NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->kind), browser != NULL);
  if (browser)
    list_kinds(self, rs_browser_get_result(browser));
  if (!browser)
    return;
  const RsTimeShape *shape = rs_browser_get_undated_shape(browser);
  gtk_widget_set_visible(self->days_button, !shape || shape->first_day != RS_UNDATED_ONE_DAY);
  gtk_widget_set_visible(self->dates_box, shape == NULL);
  adw_bin_set_child(self->week_bin, shape ? rs_week_picker_new(shape, "filter.day") : NULL);
  gtk_button_set_label(self->any_day_button, shape ? _("Any Day") : _("Any Date"));
  /* A day that was chosen before the term's dates were given, or taken away, is no longer there. */
  RsFilter *filter = &self->filter;
  gint32 chosen = filter->has_first_day ? filter->first_day : filter->last_day;
  if (!filter->has_first_day && !filter->has_last_day)
    show_days(self);
  else if (rs_day_is_undated(chosen) != (shape != NULL))
    set_days(self, NULL, NULL);
}

const RsFilter *rs_filter_bar_get_filter(RsFilterBar *self) {
  return &self->filter;
}

void rs_filter_bar_set_filter(RsFilterBar *self, const RsFilter *filter) {
  rs_filter_copy(&self->filter, filter);
  gpointer controls[] = {self->search, self->duplicates, self->order};
  for (guint i = 0; i < G_N_ELEMENTS(controls); i++)
    g_signal_handlers_block_by_func(controls[i], on_control_changed, self);
  gtk_editable_set_text(self->search, self->filter.text ? self->filter.text : "");
  gtk_toggle_button_set_active(self->duplicates, self->filter.duplicates_only);
  gtk_drop_down_set_selected(self->order, self->filter.order);
  for (guint i = 0; i < G_N_ELEMENTS(controls); i++)
    g_signal_handlers_unblock_by_func(controls[i], on_control_changed, self);
  show_kind(self);
  announce(self);
}

void rs_filter_bar_suggest_day(RsFilterBar *self, gint32 day) {
  self->suggested_day = day;
}

void rs_filter_bar_focus_search(RsFilterBar *self) {
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}
