#include "resolve/offers.h"

#include "accessible.h"
#include "base/words.h"
#include "booking/when.h"
#include "table/values/days.h"

#include <glib/gi18n-lib.h>

static GtkWidget *add_button(GtkWidget *box, const char *action, guint index) {
  gboolean wraps = gtk_orientable_get_orientation(GTK_ORIENTABLE(box)) == GTK_ORIENTATION_VERTICAL;
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", wraps, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "max-width-chars", wraps ? 1 : -1, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, NULL);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
  gtk_box_append(GTK_BOX(box), button);
  return button;
}

/* `spoken` holds one %s. */
static void show(GtkWidget *box, const char *action, GPtrArray *texts, const char *spoken) {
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

char *rs_offers_word_time(const RsBooking *booking, const RsBooking *moved, gboolean of_series) {
  gint64 start = moved->start + moved->start_offset;
  gboolean within_day = rs_day_of(start) == rs_day_of(moved->end - 1 + moved->end_offset);
  if (!within_day || booking->flags & RS_BOOKING_WHOLE_DAYS)
    return rs_when_span(moved);
  g_autofree char *times = rs_when_times(moved);
  if (rs_day_of(start) == rs_day_of(booking->start + booking->start_offset))
    return g_steal_pointer(&times);
  g_autofree char *day = of_series ? rs_when_weekdays(1U << rs_day_get_weekday(rs_day_of(start)))
                                   : rs_when_short_day(start);
  /* Translators: a day, and times on it. */
  return g_strdup_printf(C_("day and times", "%1$s, %2$s"), day, times);
}

char *rs_offers_word_seats(guint seats) {
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s seat", "%s seats", seats), seats);
}

/* "Oak (40 seats, Lab)" */
static char *word_room(const RsFreeRoom *room) {
  g_autofree char *seats = rs_offers_word_seats(room->seats);
  if (!room->seats && !room->type)
    return g_strdup(room->name);
  return g_strdup_printf("%s (%s%s%s)", room->name, room->seats ? seats : "",
                         room->seats && room->type ? ", " : "", room->type ? room->type : "");
}

void rs_offers_show_rooms(GtkWidget *box, const char *action, const RsAdvice *advice) {
  const GArray *rooms = advice->suggestions->rooms;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < rooms->len; i++)
    g_ptr_array_add(texts, word_room(&g_array_index(rooms, RsFreeRoom, i)));
  /* Translators: %s is a room. */
  show(box, action, texts, _("Move to %s"));
}

void rs_offers_show_chains(GtkWidget *box, const char *action, const RsAdvice *advice) {
  const GArray *chains = advice->suggestions->chains;
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  for (guint i = 0; i < chains->len; i++)
    g_ptr_array_add(texts, g_array_index(chains, RsChain, i).words);
  show(box, action, texts, "%s");
}

void rs_offers_show_times(GtkWidget *box, const char *action, const RsAdvice *advice) {
  const GArray *times = advice->suggestions->times;
  const RsBooking booking = rs_advice_get_times(advice);
  const gboolean of_series = advice->changed.flags & RS_BOOKING_MEETING && !advice->query.alone;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; rs_decision_can_change(&advice->changed) && i < times->len; i++) {
    const RsBooking moved = rs_result_retime(rs_review_get_result(advice->review), &booking,
                                             g_array_index(times, RsPeriod, i));
    g_ptr_array_add(texts, rs_offers_word_time(&booking, &moved, of_series));
  }
  show(box, action, texts, _("Change the time to %s"));
}
