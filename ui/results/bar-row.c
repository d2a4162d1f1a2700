#include "results/bar-row.h"

#include "widgets.h"

GtkWidget *rs_bar_row_new(const char *name, const char *note, const char *figure, double fraction) {
  GtkWidget *label = rs_line_label_new(name, NULL);
  gtk_widget_set_hexpand(label, TRUE);
  gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, NULL);
  gtk_grid_attach(grid, label, 0, 0, 1, 1);
  if (note)
    gtk_grid_attach(grid, rs_line_label_new(note, "note"), 1, 0, 1, 1);
  gtk_grid_attach(grid, rs_line_label_new(figure, "heading"), 2, 0, 1, 1);
  gtk_grid_attach(grid,
                  g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", fraction, "accessible-role",
                               GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                  0, 1, 3, 1);
  return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL);
}
