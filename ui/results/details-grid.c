#include "results/details-grid.h"

#include "base/line.h"
#include "booking/when.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

/* Each cell is a widget. The rest of a wider row is for Copy and Export. */
#define MAX_LINES 100
#define MAX_CHARACTERS 2000
#define NAME_WIDTH 18
#define CELL_WIDTH 14
/* Two bookings must fit side by side on a small screen. */
#define LEAST_WIDTH 11

enum { HEAD_LINE, WHEN_LINE, FIRST_CELL_LINE };

static GtkWidget *add_cell(GtkGrid *grid, int column, int line, const char *text) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE,
                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", LEAST_WIDTH, "max-width-chars",
                   CELL_WIDTH, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(label, column == 1 ? "chosen" : "other");
  gtk_grid_attach(grid, label, column, line, 1, 1);
  return label;
}

static void add_name(GtkGrid *grid, int line, const char *name) {
  GtkWidget *label = rs_line_label_new(name, "name");
  gtk_label_set_yalign(GTK_LABEL(label), 0);
  gtk_label_set_width_chars(GTK_LABEL(label), (int)MIN(g_utf8_strlen(name, -1), LEAST_WIDTH));
  gtk_label_set_max_width_chars(GTK_LABEL(label), NAME_WIDTH);
  gtk_widget_set_tooltip_text(label, name);
  gtk_grid_attach(grid, label, 0, line, 1, 1);
}

static void add_head(GtkGrid *grid, int column, const RsShownRow *row, const RsShownRow *chosen) {
  GtkWidget *head = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class(head, row == chosen ? "chosen" : "other");
  gtk_widget_add_css_class(head, "head");
  GtkWidget *title = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(title), rs_line_label_new(row->name, "heading"));
  if (row->duplicate)
    gtk_box_append(GTK_BOX(title), rs_line_label_new(_("Duplicate"), "tag"));
  gtk_box_append(GTK_BOX(head), title);
  if (row->change) {
    GtkWidget *change = rs_line_label_new(row->change, "accent");
    gtk_label_set_max_width_chars(GTK_LABEL(change), CELL_WIDTH);
    gtk_box_append(GTK_BOX(head), change);
  }

  g_autofree char *overlap = rs_comparison_describe(&chosen->booking, &row->booking);
  GtkWidget *note = rs_line_label_new(row == chosen ? _("This booking") : overlap,
                                      row == chosen ? "dim-label" : "error");
  g_object_set(note, "ellipsize", PANGO_ELLIPSIZE_NONE, "single-line-mode", FALSE, "wrap", TRUE,
               "max-width-chars", CELL_WIDTH, NULL);
  gtk_box_append(GTK_BOX(head), note);
  gtk_grid_attach(grid, head, column, HEAD_LINE, 1, 1);
}

static const char *get_cell(const RsShownRow *row, guint index) {
  for (guint i = 0; i <= index; i++)
    if (!row->cells[i])
      return "";
  return row->cells[index];
}

static void add_booking(GtkGrid *grid, int column, const RsShownRow *row, const RsShownRow *chosen,
                        const guint *order, guint n_lines) {
  add_head(grid, column, row, chosen);
  g_autofree char *when = rs_when_span(&row->booking);
  add_cell(grid, column, WHEN_LINE, when);
  for (guint i = 0; i < n_lines; i++) {
    g_autofree char *text = rs_line_of(rs_span_of(get_cell(row, order[i])), MAX_CHARACTERS);
    GtkWidget *cell = add_cell(grid, column, FIRST_CELL_LINE + (int)i, text);
    rs_set_css_class(cell, "same",
                     row != chosen &&
                         g_str_equal(get_cell(row, order[i]), get_cell(chosen, order[i])));
  }
}

GtkWidget *rs_details_grid_new(const RsViewReader *reader, const RsComparison *comparison) {
  GtkGrid *grid = GTK_GRID(gtk_grid_new());
  const GPtrArray *others = comparison->others;
  guint n_cells = comparison->cells->len;
  guint n_lines = MIN(n_cells, MAX_LINES);
  const guint *order = (gconstpointer)comparison->cells->data;

  guint n_names = 0;
  const RsSpan *names = rs_view_get_columns(reader, &n_names);
  add_name(grid, WHEN_LINE, _("When"));
  for (guint i = 0; i < n_lines; i++) {
    g_autofree char *name =
        rs_line_of(order[i] < n_names ? names[order[i]] : (RsSpan){0}, RS_MAX_NAME_CHARACTERS);
    add_name(grid, FIRST_CELL_LINE + (int)i, name);
  }
  add_booking(grid, 1, comparison->row, comparison->row, order, n_lines);
  for (guint i = 0; i < others->len; i++)
    add_booking(grid, 2 + (int)i, others->pdata[i], comparison->row, order, n_lines);
  if (n_cells > n_lines)
    gtk_grid_attach(
        grid, rs_line_label_new(_("Copy or export the rows to see their other cells."), "name"), 0,
        FIRST_CELL_LINE + MAX_LINES, 2 + (int)others->len, 1);
  return GTK_WIDGET(grid);
}
