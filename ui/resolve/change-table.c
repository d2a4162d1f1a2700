#include "resolve/change-table.h"

#include "base/words.h"
#include "resolve/offers.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

enum { WHERE, WHO, ROOM, WHEN, WHAT, N_COLUMNS };

/* Equal shares of the width, so that the columns of all rows line up. */
static const int SHARES[N_COLUMNS] = {5, 5, 4, 10, 13};

static GtkWidget *create_row(gpointer data) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(grid), "change");
  for (int i = 0, left = 0; i < N_COLUMNS; left += SHARES[i++])
    gtk_grid_attach(grid, rs_line_label_new("", NULL), left, 0, SHARES[i], 1);
  return GTK_WIDGET(grid);
}

static void fill_row(GtkWidget *row, const char *const *texts) {
  for (GtkWidget *label = gtk_widget_get_first_child(row); label;
       label = gtk_widget_get_next_sibling(label))
    gtk_label_set_text(GTK_LABEL(label), *texts++);
}

/* "Move to Oak (25 people, 40 seats)" */
static char *word_with_sizes(const RsShownChange *change) {
  g_autofree char *size = rs_words_counted(
      g_dngettext(GETTEXT_PACKAGE, "%s person", "%s people", change->size), change->size);
  g_autofree char *seats = rs_offers_word_seats(change->seats);
  if (change->of_people)
    /* Translators: a teacher, a class or the like. */
    return g_strdup_printf(_("%s is needed in two places at once"), change->room);
  if (change->action != RS_ACTION_MOVE || (!change->size && !change->seats))
    return g_strdup(change->what);
  return g_strdup_printf("%s (%s%s%s)", change->what, change->size ? size : "",
                         change->size && change->seats ? ", " : "", change->seats ? seats : "");
}

static char *word_meetings(const RsShownChange *change) {
  g_autofree char *count = rs_words_count(change->n_meetings);
  if (change->n_meetings <= 1)
    return g_strdup(change->when);
  /* Translators: a number, and the first meeting of a series. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%1$s time from %2$s", "%1$s times from %2$s",
                                     change->n_meetings),
                         count, change->when);
}

static char *bind_row(gpointer data, GtkWidget *row, gconstpointer item) {
  const RsShownChange *change = item;
  gtk_widget_set_opacity(row, change ? 1 : 0);
  if (!change)
    return NULL;
  gboolean out_of_date = change->state == RS_DECISION_OUT_OF_DATE;
  gboolean done = change->state == RS_DECISION_DONE;
  g_autofree char *note = change->note ? rs_plain_line(change->note, RS_LONG_LINE) : NULL;
  /* Translators: a decision, and the user's note on it. */
  g_autofree char *what = note ? g_strdup_printf(C_("decision", "%1$s: %2$s"), change->what, note)
                               : word_with_sizes(change);
  g_autofree char *when = word_meetings(change);
  const char *texts[N_COLUMNS + 1] = {out_of_date ? _("Out of date")
                                      : done      ? C_("a change", "Done")
                                                  : change->where,
                                      change->who, change->of_people ? "" : change->room, when,
                                      what};
  fill_row(row, texts);
  rs_set_css_class(row, "out-of-date", out_of_date);
  rs_set_css_class(row, "done", done);
  rs_set_css_class(row, "unresolved", change->action == RS_ACTION_NONE);
  char *spoken = g_strjoinv("\n", (GStrv)texts);
  gtk_widget_set_tooltip_text(row, spoken);
  return spoken;
}

void rs_change_table_set_up(RsLazyList *list, AdwBin *head) {
  static const RsRowFactory factory = {create_row, bind_row};
  rs_lazy_list_set_factory(list, &factory, NULL);
  GtkWidget *row = create_row(NULL);
  fill_row(row,
           (const char *[]){_("Row"), _("Booking"), C_("a room, a thing or a person", "Booked"),
                            _("When"), C_("what is done to a booking", "Change")});
  gtk_widget_add_css_class(row, "head");
  adw_bin_set_child(head, row);
}
