#include "resolve/offers.h"

#include "accessible.h"
#include "booking/when.h"
#include "table/values/days.h"

#include <glib/gi18n-lib.h>

static GtkWidget *add_button(GtkWidget *box, const char *action, guint index) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
  gtk_box_append(GTK_BOX(box), button);
  return button;
}

void rs_offers_show(GtkWidget *box, const char *action, GPtrArray *texts, const char *spoken) {
  GtkWidget *button = gtk_widget_get_first_child(box);
  for (guint i = 0; i < texts->len; i++, button = gtk_widget_get_next_sibling(button)) {
    if (!button)
      button = add_button(box, action, i);
    g_autoptr(GString) name = g_string_new(spoken);
    g_string_replace(name, "%s", texts->pdata[i], 1);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), texts->pdata[i]);
    rs_set_accessible_name(button, name->str);
    gtk_widget_show(button);
  }
  for (; button; button = gtk_widget_get_next_sibling(button))
    gtk_widget_hide(button);
  gtk_widget_set_visible(box, texts->len > 0);
}

char *rs_offers_word_time(const RsBooking *booking, RsPeriod time) {
  RsBooking moved = *booking;
  moved.start = time.from;
  moved.end = time.to;
  gint64 start = moved.start + moved.start_offset;
  gboolean within_day = rs_day_of(start) == rs_day_of(moved.end - 1 + moved.end_offset);
  if (!within_day || booking->flags & RS_BOOKING_WHOLE_DAYS)
    return rs_when_span(&moved);
  g_autofree char *times = rs_when_times(&moved);
  if (rs_day_of(start) == rs_day_of(booking->start + booking->start_offset))
    return g_steal_pointer(&times);
  g_autofree char *day = rs_when_short_day(start);
  /* Translators: a day, and times on it. */
  return g_strdup_printf(C_("day and times", "%1$s, %2$s"), day, times);
}
