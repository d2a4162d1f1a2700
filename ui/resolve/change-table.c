#include "resolve/change-table.h"

#include "timetable/decision.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

enum { WHERE, WHO, ROOM, WHEN, WHAT, N_COLUMNS };

/* Equal shares of the width, so that the columns of all rows line up. */
static const int SHARES[N_COLUMNS] = {3, 5, 4, 10, 10};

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
                               : g_strdup(change->what);
  const char *texts[N_COLUMNS + 1] = {out_of_date ? _("Out of date")
                                      : done      ? C_("a change", "Done")
                                                  : change->where,
                                      change->who, change->room, change->when, what};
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
  fill_row(row, (const char *[]){_("Row"), _("Booking"), _("Room"), _("When"),
                                 C_("what is done to a booking", "Change")});
  gtk_widget_add_css_class(row, "head");
  adw_bin_set_child(head, row);
}
