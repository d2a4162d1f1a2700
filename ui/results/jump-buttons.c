#include "results/jump-buttons.h"

#include "lists/day-field.h"
#include "lists/room-picker.h"
#include "results/week-grid.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsJumpButtons {
  GtkBox parent_instance;

  GtkMenuButton *room_button;
  RsRoomPicker *room_picker;
  GtkWidget *date_button, *week_button;
  GtkPopover *day_popover, *week_popover;
  RsDayField *day_field;

  gint32 day;
};

G_DEFINE_FINAL_TYPE(RsJumpButtons, rs_jump_buttons, GTK_TYPE_BOX)

static void on_room_picked(RsJumpButtons *self) {
  g_signal_emit_by_name(self, "room-picked");
}

static void on_day_popover_shown(RsJumpButtons *self) {
  g_signal_emit_by_name(self, "day-wanted");
}

static void announce_day(RsJumpButtons *self) {
  gtk_popover_popdown(self->day_popover);
  gtk_popover_popdown(self->week_popover);
  g_signal_emit_by_name(self, "day-picked");
}

static void on_day_given(RsJumpButtons *self) {
  if (rs_day_field_read(self->day_field, &self->day) == RS_DAY_GIVEN)
    announce_day(self);
}

static void on_today(RsJumpButtons *self) {
  self->day = rs_today();
  announce_day(self);
}

static void go_to_day(GtkWidget *widget, const char *action, GVariant *day) {
  RS_JUMP_BUTTONS(widget)->day = g_variant_get_int32(day);
  announce_day(RS_JUMP_BUTTONS(widget));
}

static void rs_jump_buttons_class_init(RsJumpButtonsClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  rs_add_signal(class, "room-picked");
  rs_add_signal(class, "day-picked");
  rs_add_signal(class, "day-wanted");
  gtk_widget_class_install_action(widget_class, "jump.day", "i", go_to_day);
  g_type_ensure(RS_TYPE_ROOM_PICKER);
  g_type_ensure(RS_TYPE_DAY_FIELD);
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESULTS_TEMPLATE("jump-buttons"));
  gtk_widget_class_bind_template_child(widget_class, RsJumpButtons, room_button);
  gtk_widget_class_bind_template_child(widget_class, RsJumpButtons, room_picker);
  gtk_widget_class_bind_template_child(widget_class, RsJumpButtons, day_popover);
  gtk_widget_class_bind_template_child(widget_class, RsJumpButtons, day_field);
  gtk_widget_class_bind_template_child(widget_class, RsJumpButtons, date_button);
  gtk_widget_class_bind_template_child(widget_class, RsJumpButtons, week_button);
  gtk_widget_class_bind_template_child(widget_class, RsJumpButtons, week_popover);
  gtk_widget_class_bind_template_callback(widget_class, on_room_picked);
  gtk_widget_class_bind_template_callback(widget_class, on_day_popover_shown);
  gtk_widget_class_bind_template_callback(widget_class, on_day_given);
  gtk_widget_class_bind_template_callback(widget_class, on_today);
}

static void rs_jump_buttons_init(RsJumpButtons *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_name_menus(self);
}

void rs_jump_buttons_set_browser(RsJumpButtons *self, RsBrowser *browser) {
  rs_room_picker_set_browser(self->room_picker, browser);
  rs_jump_buttons_set_kind(self, RS_KIND_ROOMS);
  gtk_widget_set_sensitive(GTK_WIDGET(self), browser != NULL);
  const RsTimeShape *shape = rs_browser_get_undated_shape(browser);
  gtk_widget_set_visible(self->date_button, shape == NULL);
  gtk_widget_set_visible(self->week_button, shape && shape->first_day != RS_UNDATED_ONE_DAY);
  gtk_popover_set_child(self->week_popover, shape ? rs_week_picker_new(shape, "jump.day") : NULL);
}

void rs_jump_buttons_set_kind(RsJumpButtons *self, guint kind) {
  rs_room_picker_set_kind(self->room_picker, kind);
  gtk_menu_button_set_label(self->room_button, rs_room_picker_has_rooms(self->room_picker)
                                                   ? _("Go to Room")
                                                   : _("Go to Name"));
  rs_name_menus(self);
}

void rs_jump_buttons_suggest_day(RsJumpButtons *self, gint32 day) {
  rs_day_field_set(self->day_field, day, FALSE);
}

guint64 rs_jump_buttons_get_room(RsJumpButtons *self) {
  return rs_room_picker_get_room(self->room_picker)->index;
}

gint32 rs_jump_buttons_get_day(RsJumpButtons *self) {
  return self->day;
}
