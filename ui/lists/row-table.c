#include "lists/row-table.h"

#include "lists/copying.h"
#include "widgets.h"

#define LINE_PADDING 5
#define MAX_SPOKEN_COLUMNS 24

struct _RsRowTable {
  GtkBox parent_instance;

  RsLazyList *list;
  GtkWidget *header;
  RsBrowser *browser;
  const RsRowsKind *kind;
  gpointer source; /* the list's */
  RsTaskSlot copying;
  GArray *columns;
};

G_DEFINE_FINAL_TYPE(RsRowTable, rs_row_table, GTK_TYPE_BOX)

#define RS_TYPE_TABLE_LINE (rs_table_line_get_type())
G_DECLARE_FINAL_TYPE(RsTableLine, rs_table_line, RS, TABLE_LINE, GtkWidget)

/* The header, or one row. */
struct _RsTableLine {
  GtkWidget parent_instance;

  RsRowTable *table;
  gconstpointer row; /* the list binds the line again before it lets go of this */
};

G_DEFINE_FINAL_TYPE(RsTableLine, rs_table_line, GTK_TYPE_WIDGET)

static char *get_text(RsTableLine *line, const RsTableColumn *column) {
  if (GTK_WIDGET(line) == line->table->header)
    return g_strdup(column->title);
  return line->table->kind->get_text(column, line->table->browser, line->row);
}

static guint count_columns(RsTableLine *line) {
  gboolean has_text = line->row || GTK_WIDGET(line) == line->table->header;
  return has_text && line->table->columns ? line->table->columns->len : 0;
}

static int get_left(RsTableLine *line, const RsTableColumn *column) {
  return rs_table_column_get_left(column, line->table->list, GTK_WIDGET(line));
}

static void draw_cell(RsTableLine *line, GtkSnapshot *snapshot, PangoLayout *layout,
                      const RsTableColumn *column) {
  g_autofree char *text = get_text(line, column);
  int width = column->width - 2 * RS_CELL_PADDING;
  pango_layout_set_width(layout, width * PANGO_SCALE);
  pango_layout_set_text(layout, text, -1);
  PangoRectangle extents;
  pango_layout_get_pixel_extents(layout, NULL, &extents);
  gboolean against_right =
      rs_is_rtl(line) != (column->kind == RS_COLUMN_NUMBER || column->kind == RS_COLUMN_AMOUNT);
  int x = get_left(line, column) + RS_CELL_PADDING + (against_right ? width - extents.width : 0);

  GtkStyleContext *style = gtk_widget_get_style_context(GTK_WIDGET(line));
  GdkRGBA colour;
  gtk_style_context_get_color(style, &colour);
  if (column->kind == RS_COLUMN_STATE && gtk_widget_has_css_class(GTK_WIDGET(line), "flagged"))
    gtk_style_context_lookup_color(style, "error_color", &colour);
  else if (line->row && column->kind == RS_COLUMN_NUMBER)
    colour.alpha *= 0.7F;
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(
      snapshot,
      &GRAPHENE_POINT_INIT(x - extents.x,
                           (gtk_widget_get_height(GTK_WIDGET(line)) - extents.height) >> 1));
  gtk_snapshot_append_layout(snapshot, layout, &colour);
  gtk_snapshot_restore(snapshot);
}

static void snapshot_line(GtkWidget *widget, GtkSnapshot *snapshot) {
  RsTableLine *line = RS_TABLE_LINE(widget);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  for (guint i = 0; i < count_columns(line); i++) {
    const RsTableColumn *column = &g_array_index(line->table->columns, RsTableColumn, i);
    int left = get_left(line, column);
    if (left + column->width > 0 && left < gtk_widget_get_width(widget))
      draw_cell(line, snapshot, layout, column);
  }
}

static void measure_line(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline) {
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, "0");
  pango_layout_get_pixel_size(layout, NULL, minimum);
  *natural = *minimum += 2 * LINE_PADDING;
}

/* For a cell that is cut short. */
static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip) {
  RsTableLine *line = RS_TABLE_LINE(widget);
  for (guint i = 0; i < count_columns(line); i++) {
    const RsTableColumn *column = &g_array_index(line->table->columns, RsTableColumn, i);
    int left = get_left(line, column);
    if (x < left || x >= left + column->width)
      continue;
    g_autofree char *text = get_text(line, column);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    gtk_tooltip_set_text(tooltip, text);
    return width > column->width - 2 * RS_CELL_PADDING;
  }
  return FALSE;
}

static void rs_table_line_class_init(RsTableLineClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->snapshot = snapshot_line;
  widget_class->measure = measure_line;
  widget_class->query_tooltip = query_tooltip;
  gtk_widget_class_set_css_name(widget_class, "tableline");
}

static void rs_table_line_init(RsTableLine *line) {
  gtk_widget_set_has_tooltip(GTK_WIDGET(line), TRUE);
  gtk_widget_set_overflow(GTK_WIDGET(line), GTK_OVERFLOW_HIDDEN);
}

static GtkWidget *create_line(gpointer data) {
  RsTableLine *line = g_object_new(RS_TYPE_TABLE_LINE, NULL);
  line->table = data;
  g_signal_connect_object(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(line->table->list)),
                          "value-changed", G_CALLBACK(gtk_widget_queue_draw), line,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(line);
}

static char *bind_line(gpointer data, GtkWidget *widget, gconstpointer item) {
  RsTableLine *line = RS_TABLE_LINE(widget);
  const RsRowsKind *kind = line->table->kind;
  line->row = item;
  RsRowLook look = item && kind->get_look ? kind->get_look(item) : RS_LOOK_PLAIN;
  rs_set_css_class(widget, "flagged", look == RS_LOOK_FLAGGED);
  rs_set_css_class(widget, "muted", look == RS_LOOK_MUTED);
  gtk_widget_queue_draw(widget);

  GString *spoken = g_string_new(NULL);
  for (guint i = 0; i < MIN(count_columns(line), MAX_SPOKEN_COLUMNS); i++) {
    const RsTableColumn *column = &g_array_index(line->table->columns, RsTableColumn, i);
    g_autofree char *text = get_text(line, column);
    if ((column->kind == RS_COLUMN_STATE || !*column->title) && *text)
      g_string_append_printf(spoken, "%s\n", text);
    else if (*text)
      g_string_append_printf(spoken, "%s: %s\n", column->title, text);
  }
  return g_strchomp(g_string_free(spoken, FALSE));
}

static const RsRowFactory LINES = {create_line, bind_line};

static void dispose(GObject *object) {
  RsRowTable *self = RS_ROW_TABLE(object);
  rs_task_cancel(&self->copying);
  g_clear_pointer(&self->columns, g_array_unref);
  rs_browser_set(&self->browser, NULL);
  G_OBJECT_CLASS(rs_row_table_parent_class)->dispose(object);
}

static void rs_row_table_class_init(RsRowTableClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
}

static void rs_row_table_init(RsRowTable *self) {
  self->list = g_object_new(RS_TYPE_LAZY_LIST, NULL);
  /* Only a scroll bar tells that there are more columns. Right to left, GTK 4.8 would hide the
   * upright one behind the rows. */
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "overlay-scrolling",
                                     rs_is_rtl(self), "child", self->list, NULL);
  self->header = create_line(self);
  gtk_widget_add_css_class(self->header, "header");
  rs_lazy_list_set_factory(self->list, &LINES, self);

  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "row-table");
  gtk_widget_add_css_class(GTK_WIDGET(self), "view");
  gtk_box_append(GTK_BOX(self), self->header);
  gtk_box_append(GTK_BOX(self), scroller);
}

void rs_row_table_set_columns(RsRowTable *self, GArray *columns) {
  g_clear_pointer(&self->columns, g_array_unref);
  self->columns = columns;
  gtk_widget_queue_draw(self->header);
  if (!columns)
    return;
  const RsTableColumn *last = &g_array_index(columns, RsTableColumn, columns->len - 1);
  rs_lazy_list_set_content_width(self->list, last->x + last->width);
}

void rs_row_table_show(RsRowTable *self, RsBrowser *browser, const RsRowsKind *kind,
                       gpointer source, GArray *columns) {
  rs_lazy_list_set_source(self->list, browser, &kind->source, source);
  rs_browser_set(&self->browser, browser);
  rs_task_cancel(&self->copying);
  self->kind = kind;
  self->source = source;
  rs_row_table_set_columns(self, columns);
}

void rs_row_table_replace_source(RsRowTable *self, gpointer source, guint64 count) {
  self->source = source;
  rs_lazy_list_replace_source(self->list, source, count, rs_lazy_list_get_cursor(self->list));
}

void rs_row_table_copy(RsRowTable *self) {
  if (self->source)
    rs_copy_selected(&self->copying, self->list, self->browser, &self->kind->source, self->source);
}

void rs_row_table_replace_header(RsRowTable *self, GtkWidget *header) {
  gtk_box_remove(GTK_BOX(self), self->header);
  gtk_box_prepend(GTK_BOX(self), header);
  self->header = header;
}

RsLazyList *rs_row_table_get_list(RsRowTable *self) {
  return self->list;
}
