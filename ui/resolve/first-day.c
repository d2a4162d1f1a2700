#include "resolve/first-day.h"

#include "accessible.h"
#include "booking/when.h"
#include "lists/day-field.h"
#include "table/values/undated.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define DECIDER_KEY "roomsort-decider"

static void show_day(GtkMenuButton *button, RsDayField *field, const RsRepairOptions *options) {
  g_autofree char *day = rs_when_day(options->first_day * RS_DAY);
  /* Translators: a day. Bookings that start before it are not moved. */
  g_autofree char *label = options->has_first_day ? g_strdup_printf(_("Only from %s on"), day)
                                                  : g_strdup(_("On any day"));
  gtk_menu_button_set_label(button, label);
  rs_set_accessible_name(button, label);
  rs_day_field_set(field, options->has_first_day ? options->first_day : rs_today(),
                   options->has_first_day);
}

static void on_given(RsDayField *field, GtkMenuButton *button) {
  RsDecider *decider = g_object_get_data(G_OBJECT(button), DECIDER_KEY);
  RsRepairOptions *options = rs_decider_get_options(decider);
  gint32 day = 0;
  RsDayState state = rs_day_field_read(field, &day);
  if (state == RS_DAY_UNCLEAR)
    return;
  options->has_first_day = state == RS_DAY_GIVEN;
  options->first_day = day;
  gtk_menu_button_popdown(button);
  show_day(button, field, options);
  rs_decider_announce(decider);
}

static void on_any_day(RsDayField *field) {
  rs_day_field_set(field, rs_today(), FALSE);
  g_signal_emit_by_name(field, "entered");
}

void rs_first_day_follow(GtkMenuButton *button, RsDecider *decider) {
  RsDayField *field = g_object_new(RS_TYPE_DAY_FIELD, "title", _("Leave what starts before"), NULL);
  GtkWidget *any_day = gtk_button_new_with_label(_("On Any Day"));
  gtk_box_append(GTK_BOX(field), any_day);
  rs_set_css_class(field, "padded", TRUE);
  gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", field, NULL));
  g_object_set_data(G_OBJECT(button), DECIDER_KEY, decider);
  g_signal_connect(field, "clicked", G_CALLBACK(on_given), button);
  g_signal_connect(field, "entered", G_CALLBACK(on_given), button);
  g_signal_connect_swapped(any_day, "clicked", G_CALLBACK(on_any_day), field);
  show_day(button, field, rs_decider_get_options(decider));
  RsResult *result = rs_review_get_result(rs_decider_get_review(decider));
  gtk_widget_set_visible(GTK_WIDGET(button),
                         !rs_time_is_undated(rs_result_get_occupancy(result)->span.to));
}
