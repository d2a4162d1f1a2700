#include "widgets.h"

#include "accessible.h"
#include "base/words.h"
#include "clock.h"
#include "table/values/calendar.h"
#include "table/values/days.h"

#include <glib/gi18n-lib.h>

#define NOTICE_KEY "rs-notice"

void rs_add_signal(gpointer class, const char *name) {
  g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

void rs_name_menus(gpointer box) {
  for (GtkWidget *child = gtk_widget_get_first_child(box); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (!GTK_IS_MENU_BUTTON(child) && !GTK_IS_DROP_DOWN(child))
      continue;
    const char *name = gtk_widget_get_tooltip_text(child);
    rs_set_accessible_name(child, name ? name : gtk_menu_button_get_label(GTK_MENU_BUTTON(child)));
  }
}

gboolean rs_holds_focus(gpointer widget) {
  return (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
}

gboolean rs_is_rtl(gpointer widget) {
  return gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
}

void rs_set_css_class(gpointer widget, const char *name, gboolean present) {
  if (present)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}

GtkWidget *rs_line_label_new(const char *text, const char *css_class) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
  if (css_class)
    gtk_widget_add_css_class(label, css_class);
  return label;
}

char *rs_count_conflicts(guint64 count) {
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s conflict", "%s conflicts", count),
                          count);
}

char *rs_count_rows(guint64 count) {
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", count), count);
}

char *rs_get_search_text(gpointer entry) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
  return *text ? g_steal_pointer(&text) : NULL;
}

void rs_list_box_empty(GtkListBox *list) {
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
    gtk_list_box_remove(list, GTK_WIDGET(row));
}

gint32 rs_day_of_date_time(GDateTime *date) {
  return rs_date_to_day((RsDate){(guint)g_date_time_get_year(date),
                                 (guint)g_date_time_get_month(date),
                                 (guint)g_date_time_get_day_of_month(date)});
}

gint32 rs_today(void) {
  return rs_day_of(rs_now());
}

static void forget_notice(GObject *overlay) {
  g_object_set_data(overlay, NOTICE_KEY, NULL);
}

void rs_tell_user(gpointer widget, const char *message) {
  GtkWidget *overlay = gtk_widget_get_ancestor(widget, ADW_TYPE_TOAST_OVERLAY);
  if (!overlay)
    return;
  /* A message must not wait in line behind the one before, which would pass for the answer. */
  AdwToast *before = g_object_get_data(G_OBJECT(overlay), NOTICE_KEY);
  if (before)
    adw_toast_dismiss(before);
  g_autofree char *markup = g_markup_escape_text(message, -1);
  AdwToast *notice = adw_toast_new(markup);
  g_object_set_data(G_OBJECT(overlay), NOTICE_KEY, notice);
  g_signal_connect_object(notice, "dismissed", G_CALLBACK(forget_notice), overlay,
                          G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), notice);
}

void rs_set_button_label(gpointer button, const char *label) {
  gtk_button_set_label(button, label);
  rs_set_accessible_name(button, gtk_label_get_text(GTK_LABEL(gtk_button_get_child(button))));
}
