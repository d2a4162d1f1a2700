#include "table/sort-head.h"

#include "accessible.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

#define CELL_KEY "rs-cell"

static char *mark_key(const RsOrderKey *key, int place, guint n_keys) {
  const char *arrow = key->descending ? "↓" : "↑";
  return n_keys > 1 ? g_strdup_printf("%s%d", arrow, place + 1) : g_strdup(arrow);
}

static void bind(gpointer data, GtkWidget *head, const RsTableColumn *column) {
  RsSortChoice *choice = *(RsSortChoice **)data;
  guint cell = column->cell, n_keys = 0;
  g_object_set_data(G_OBJECT(head), CELL_KEY, GUINT_TO_POINTER(cell));
  const RsOrderKey *keys = rs_sort_choice_get_keys(choice, &n_keys);
  int place = rs_sort_choice_find(choice, cell);
  RsKeyType type = rs_sort_choice_get_column_type(choice, cell);
  g_autofree char *mark = place < 0 ? g_strdup("") : mark_key(&keys[place], place, n_keys);
  GtkGrid *grid = GTK_GRID(gtk_button_get_child(GTK_BUTTON(head)));
  gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(grid, 0, 0)), column->title);
  gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(grid, 1, 0)), mark);
  gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(grid, 0, 1)), rs_key_type_get_title(type));
  rs_set_css_class(head, "key", place >= 0);

  g_autofree char *name = g_strdup_printf(_("Sort by %s"), column->title);
  rs_set_accessible_name(head, name);
  gtk_widget_set_tooltip_text(head, place < 0                ? name
                                    : keys[place].descending ? _("Stop Sorting by This Column")
                                                             : _("Reverse the Order"));
}

static void on_clicked(GObject *head, RsSortChoice **choice) {
  rs_sort_choice_step(*choice, GPOINTER_TO_UINT(g_object_get_data(head, CELL_KEY)));
}

static GtkWidget *create(gpointer choice) {
  GtkGrid *grid = GTK_GRID(gtk_grid_new());
  GtkWidget *title = rs_line_label_new("", NULL);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_grid_attach(grid, title, 0, 0, 1, 1);
  gtk_grid_attach(grid, gtk_label_new(NULL), 1, 0, 1, 1);
  gtk_grid_attach(grid, rs_line_label_new("", "type"), 0, 1, 2, 1);
  GtkWidget *head = g_object_new(GTK_TYPE_BUTTON, "child", grid, "has-frame", FALSE, NULL);
  g_signal_connect(head, "clicked", G_CALLBACK(on_clicked), choice);
  return head;
}

const RsHeadFactory rs_sort_heads = {create, bind};
