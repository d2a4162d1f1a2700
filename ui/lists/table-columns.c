#include "lists/table-columns.h"

#include "widgets.h"

#define MIN_WIDTH 4

static void clear_column(gpointer data) {
  g_free(((RsTableColumn *)data)->title);
}

RsColumnLayout rs_column_layout_begin(GtkWidget *widget) {
  PangoFontMetrics *metrics =
      pango_context_get_metrics(gtk_widget_get_pango_context(widget), NULL, NULL);
  RsColumnLayout layout = {
      g_array_new(FALSE, FALSE, sizeof(RsTableColumn)),
      pango_units_to_double(pango_font_metrics_get_approximate_digit_width(metrics))};
  pango_font_metrics_unref(metrics);
  g_array_set_clear_func(layout.columns, clear_column);
  return layout;
}

void rs_column_layout_add(RsColumnLayout *layout, RsColumnKind kind, int cell, RsSpan title,
                          double width) {
  RsTableColumn column = {kind, cell, rs_line_of(title, RS_MAX_NAME_CHARACTERS), layout->x};
  /* Titles are bold. */
  double title_width = (double)MIN(g_utf8_strlen(column.title, -1) + 1, RS_MAX_COLUMN_WIDTH);
  width = MAX(width, title_width);
  column.width = (int)(MAX(width, MIN_WIDTH) * layout->character) + 2 * RS_CELL_PADDING;
  layout->x += column.width;
  g_array_append_val(layout->columns, column);
}

double rs_column_layout_measure(const RsColumnLayout *layout, GtkWidget *widget, const char *text) {
  g_autoptr(PangoLayout) line = gtk_widget_create_pango_layout(widget, text);
  g_autoptr(PangoAttrList) as_in_cells = pango_attr_list_new();
  pango_attr_list_insert(as_in_cells, pango_attr_font_features_new("tnum"));
  pango_layout_set_attributes(line, as_in_cells);
  int width = 0;
  pango_layout_get_pixel_size(line, &width, NULL);
  return width / layout->character;
}

int rs_table_column_get_left(const RsTableColumn *column, RsLazyList *list, GtkWidget *line) {
  int x = column->x - (int)rs_lazy_list_get_shift(list);
  return rs_is_rtl(line) ? gtk_widget_get_width(line) - x - column->width : x;
}
