#include "preview/preview-table.h"

#include "accessible.h"
#include "lists/column-heads.h"
#include "preview/role-head.h"
#include "reading/mapping.h"
#include "widgets.h"

#include <glib/gi18n-lib.h>

/* In characters. */
#define MAX_CELL_WIDTH 22
#define MAX_REASON_WIDTH 44
#define BUTTON_WIDTH 3

enum { NUMBER = -2, MEANING };

struct _RsPreviewTable {
  AdwBin parent_instance;
  RsRowTable *table;
  RsColumnHeads *heads;
  RsDocument *document;
  guint file;
  GArray *order; /* of int: the columns as they are shown */
};

G_DEFINE_FINAL_TYPE(RsPreviewTable, rs_preview_table, ADW_TYPE_BIN)

/* A copy, since the preview may go while the page is out of sight. */
typedef struct {
  guint64 number;
  RsRowKind kind;
  char *meaning;
  GStrv cells;
  int n_cells;
} Row;

static void free_row(gpointer data) {
  Row *row = data;
  g_free(row->meaning);
  g_strfreev(row->cells);
  g_free(row);
}

static GPtrArray *copy_rows(GArray *seen, gboolean understood) {
  GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
  for (guint i = 0; i < seen->len; i++) {
    const RsPreviewRow *from = &g_array_index(seen, RsPreviewRow, i);
    Row row = {from->number, understood ? from->kind : RS_ROW_CHECKED, g_strdup(from->meaning),
               g_strdupv(from->row->cells), (int)g_strv_length(from->row->cells)};
    g_ptr_array_add(rows, g_memdup2(&row, sizeof row));
  }
  return rows;
}

static const char *get_cell(const Row *row, int cell) {
  if (cell == MEANING)
    return row->meaning;
  return cell < row->n_cells ? row->cells[cell] : "";
}

static char *get_text(const RsTableColumn *column, const RsBrowser *unused, gconstpointer row) {
  if (column->cell == NUMBER)
    return g_strdup_printf("%" G_GUINT64_FORMAT, ((const Row *)row)->number);
  return rs_plain_line(get_cell(row, column->cell), RS_LONG_LINE);
}

static RsRowLook get_look(gconstpointer row) {
  RsRowKind kind = ((const Row *)row)->kind;
  if (kind == RS_ROW_CHECKED)
    return RS_LOOK_PLAIN;
  return kind == RS_ROW_PROBLEM ? RS_LOOK_FLAGGED : RS_LOOK_MUTED;
}

static const RsRowsKind ROWS = {
    {NULL, (GBoxedCopyFunc)g_ptr_array_ref, (GDestroyNotify)g_ptr_array_unref}, get_text, get_look};

static int rank_column(const RsSource *source, int column) {
  RsRole role = rs_mapping_get_role(source, column);
  return role <= RS_ROLE_ROOM ? 0 : role < RS_N_ROLES ? 1 : 2;
}

static int compare_columns(gconstpointer a, gconstpointer b, gpointer source) {
  return rank_column(source, *(const int *)a) - rank_column(source, *(const int *)b);
}

/* Laying text out is slow, so the longest stands for all, with some room for wider letters. */
static double measure(RsPreviewTable *self, const RsColumnLayout *layout, GPtrArray *rows,
                      int cell) {
  g_autofree char *longest = g_strdup("");
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = rows->pdata[i];
    guint most = cell != MEANING               ? MAX_CELL_WIDTH
                 : row->kind == RS_ROW_CHECKED ? RS_LONG_LINE
                                               : MAX_REASON_WIDTH;
    g_autofree char *text = rs_plain_line(get_cell(row, cell), most);
    if (g_utf8_strlen(text, -1) > g_utf8_strlen(longest, -1)) {
      g_free(longest);
      longest = g_steal_pointer(&text);
    }
  }
  return rs_column_layout_measure(layout, GTK_WIDGET(self), longest) * 1.06 + 0.5;
}

static GArray *lay_out(RsPreviewTable *self, const RsSource *source, GPtrArray *rows) {
  RsColumnLayout layout = rs_column_layout_begin(GTK_WIDGET(self));
  rs_column_layout_add(&layout, RS_COLUMN_NUMBER, NUMBER, rs_span_of(_("Row")), 0);
  /* Until the question is answered, the meanings would be guesses. */
  if (!rs_document_get_obstacle(self->document))
    rs_column_layout_add(&layout, RS_COLUMN_STATE, MEANING, rs_span_of(_("Understood as")),
                         measure(self, &layout, rows, MEANING));
  for (guint i = 0; i < self->order->len; i++) {
    int cell = g_array_index(self->order, int, i);
    const char *role = rs_role_head_get_title(source, cell);
    double width =
        i < RS_MAX_MEASURED_COLUMNS ? measure(self, &layout, rows, cell) : RS_USUAL_COLUMN_WIDTH;
    rs_column_layout_add(&layout, RS_COLUMN_TEXT, cell,
                         rs_span_of(rs_source_get_column_names(source)[cell]),
                         MAX(width, (double)g_utf8_strlen(role, -1) + BUTTON_WIDTH));
  }
  return layout.columns;
}

/* If not all in use would be in sight, the room and the other columns in use come first. */
static void order_columns(RsPreviewTable *self, RsSource *source, GPtrArray *rows,
                          guint n_columns) {
  g_array_set_size(self->order, 0);
  for (int column = 0; column < (int)n_columns; column++)
    g_array_append_val(self->order, column);
  g_autoptr(GArray) columns = lay_out(self, source, rows);
  int width = 0, height = 0;
  gtk_window_get_default_size(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), &width, &height);
  for (guint i = 0; i < columns->len; i++) {
    const RsTableColumn *column = &g_array_index(columns, RsTableColumn, i);
    if (column->cell >= 0 && column->x + column->width > width &&
        rs_mapping_get_role(source, column->cell) != RS_N_ROLES) {
      g_array_sort_with_data(self->order, compare_columns, source);
      return;
    }
  }
}

static GtkWidget *create_head(gpointer unused) {
  return g_object_new(RS_TYPE_ROLE_HEAD, NULL);
}

static void bind_head(gpointer data, GtkWidget *head, const RsTableColumn *column) {
  RsPreviewTable *self = data;
  if (self->document)
    rs_role_head_show(RS_ROLE_HEAD(head), self->document, self->file, column->cell, column->title);
}

static void dispose(GObject *object) {
  g_clear_weak_pointer(&RS_PREVIEW_TABLE(object)->document);
  g_clear_pointer(&RS_PREVIEW_TABLE(object)->order, g_array_unref);
  G_OBJECT_CLASS(rs_preview_table_parent_class)->dispose(object);
}

static void rs_preview_table_class_init(RsPreviewTableClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
}

static void rs_preview_table_init(RsPreviewTable *self) {
  static const RsHeadFactory heads = {create_head, bind_head};
  self->order = g_array_new(FALSE, FALSE, sizeof(int));
  self->table = g_object_new(RS_TYPE_ROW_TABLE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  self->heads = rs_column_heads_new(self->table, &heads, self);
  gtk_widget_add_css_class(GTK_WIDGET(self->table), "preview-table");
  rs_set_accessible_name(rs_row_table_get_list(self->table), _("First rows of the file"));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->table));
}

/* A correction leaves the order of the columns, the focus and the scrolling as they are. */
void rs_preview_table_show(RsPreviewTable *self, RsDocument *document, guint file) {
  gboolean another = g_set_weak_pointer(&self->document, document) || file != self->file;
  self->file = file;
  const RsPreview *preview = rs_document_get_preview(document);
  RsSource *source = preview->sources->pdata[file];
  guint n_columns = g_strv_length((GStrv)rs_source_get_column_names(source));
  another |= self->order->len != n_columns;
  g_autoptr(GPtrArray) rows =
      copy_rows(preview->rows->pdata[file], !rs_document_get_obstacle(document));
  if (another)
    order_columns(self, source, rows, n_columns);

  GArray *columns = lay_out(self, source, rows);
  RsLazyList *list = rs_row_table_get_list(self->table);
  rs_column_heads_show(self->heads, columns);
  rs_row_table_show(self->table, NULL, &ROWS, rows, columns);
  rs_lazy_list_set_count(list, rows->len);
  rs_lazy_list_fill_ahead(list);
  if (another)
    gtk_adjustment_set_value(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(list)),
                             rs_is_rtl(self) ? G_MAXINT : 0);
}
