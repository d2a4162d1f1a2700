#include "rules/date-button.h"

#include "accessible.h"
#include "booking/when.h"
#include "lists/day-field.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

struct _RsDateButton {
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkLabel *label;
  RsDayField *field;
  gboolean has_day;
  gint32 day; /* or else the one to suggest */
};

G_DEFINE_FINAL_TYPE(RsDateButton, rs_date_button, ADW_TYPE_BIN)

static void show_day(RsDateButton *self) {
  g_autofree char *text =
      self->has_day ? rs_when_day(self->day * RS_DAY) : g_strdup(_("Choose a date"));
  gtk_label_set_text(self->label, text);
  rs_set_css_class(self->label, "dim-label", !self->has_day);
  gtk_accessible_update_property(
      GTK_ACCESSIBLE(gtk_widget_get_first_child(GTK_WIDGET(self->button))),
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void on_cleared(RsDateButton *self) {
  self->has_day = FALSE;
  show_day(self);
  gtk_menu_button_popdown(self->button);
}

static void on_given(RsDateButton *self) {
  RsDayState state = rs_day_field_read(self->field, &self->day);
  if (state == RS_DAY_EMPTY)
    on_cleared(self);
  if (state != RS_DAY_GIVEN)
    return;
  rs_date_button_set_day(self, self->day);
  gtk_menu_button_popdown(self->button);
  g_signal_emit_by_name(self, "picked");
}

static void on_opened(RsDateButton *self) {
  rs_day_field_set(self->field, self->day, self->has_day);
}

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(RS_DATE_BUTTON(widget)->button));
}

static void rs_date_button_class_init(RsDateButtonClass *class) {
  GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
  rs_add_signal(class, "picked");
}

static GtkWidget *new_button(RsDateButton *self, const char *label, GCallback callback) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "hexpand", TRUE, NULL);
  g_signal_connect_swapped(button, "clicked", callback, self);
  return button;
}

static void rs_date_button_init(RsDateButton *self) {
  self->day = rs_today();
  self->field = g_object_new(RS_TYPE_DAY_FIELD, "title", _("Date"), NULL);
  g_signal_connect_swapped(self->field, "clicked", G_CALLBACK(on_given), self);
  g_signal_connect_swapped(self->field, "entered", G_CALLBACK(on_given), self);
  GtkBox *buttons = g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
  gtk_box_append(buttons, new_button(self, _("No Date"), G_CALLBACK(on_cleared)));
  gtk_box_append(buttons, new_button(self, _("Use This Date"), G_CALLBACK(on_given)));
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
  gtk_box_append(box, GTK_WIDGET(self->field));
  gtk_box_append(box, GTK_WIDGET(buttons));
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
  g_signal_connect_swapped(popover, "show", G_CALLBACK(on_opened), self);

  self->label = g_object_new(GTK_TYPE_LABEL, "width-chars", 16, "xalign", 0.0, NULL);
  self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->label, "popover", popover,
                              "always-show-arrow", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
  show_day(self);
}

RsDateButton *rs_date_button_new(const char *name) {
  RsDateButton *self = g_object_new(RS_TYPE_DATE_BUTTON, NULL);
  rs_set_accessible_name(self->button, name);
  return self;
}

void rs_date_button_set_day(RsDateButton *self, gint32 day) {
  self->has_day = TRUE;
  self->day = day;
  show_day(self);
}

gboolean rs_date_button_get_day(RsDateButton *self, gint32 *day) {
  if (self->has_day)
    *day = self->day;
  return self->has_day;
}

void rs_date_button_suggest_day(RsDateButton *self, gint32 day) {
  if (!self->has_day)
    self->day = day;
}
