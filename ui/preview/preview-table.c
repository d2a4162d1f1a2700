#include "preview/preview-table.h"

#include "booking/mapping.h"
#include "preview/preview-column.h"
#include "style.h"

#include <glib/gi18n-lib.h>

#define COLUMNS_AT_A_TIME 24
#define COLUMNS_IN_SIGHT 10

struct _RsPreviewTable {
  GtkBox parent_instance;
  GtkScrolledWindow *scroller;
  GtkBox *column_box;
  RsPreviewColumn *numbers, *meanings, *columns[COLUMNS_AT_A_TIME];
  GtkWidget *pager, *previous_button, *next_button;
  GtkLabel *pager_label;
  RsDocument *document;
  guint file, first_column;
  GArray *order; /* of int: the columns as they are shown */
};

G_DEFINE_FINAL_TYPE(RsPreviewTable, rs_preview_table, GTK_TYPE_BOX)

static void show_pager(RsPreviewTable *self, guint n_shown, guint n_columns) {
  guint last = self->first_column + n_shown;
  g_autofree char *text =
      g_strdup_printf(_("Columns %u to %u of %u"), self->first_column + 1, last, n_columns);
  gtk_label_set_text(self->pager_label, text);
  gtk_widget_set_visible(self->pager, n_shown < n_columns);
  gtk_widget_set_sensitive(self->previous_button, self->first_column > 0);
  gtk_widget_set_sensitive(self->next_button, last < n_columns);
}

static int rank_column(const RsSource *source, int column) {
  RsRole role = rs_mapping_get_role(source, column);
  return role < RS_N_PLACE_ROLES ? 0 : role < RS_N_ROLES ? 1 : 2;
}

static int compare_columns(gconstpointer a, gconstpointer b, gpointer source) {
  return rank_column(source, *(const int *)a) - rank_column(source, *(const int *)b);
}

/* In a wide file, the room and the other columns in use come first. */
static void order_columns(RsPreviewTable *self, RsSource *source, guint n_columns) {
  g_array_set_size(self->order, 0);
  for (int column = 0; column < (int)n_columns; column++)
    g_array_append_val(self->order, column);
  if (n_columns > COLUMNS_IN_SIGHT)
    g_array_sort_with_data(self->order, compare_columns, source);
}

/* Columns are used again, so that a correction leaves the focus and the scrolling as they are. */
static void show_columns(RsPreviewTable *self) {
  RsSource *source = rs_document_get_glance(self->document)->sources->pdata[self->file];
  guint n_columns = g_strv_length((GStrv)rs_source_get_column_names(source));
  if (self->order->len != n_columns) {
    order_columns(self, source, n_columns);
    self->first_column = 0;
  }
  guint n_shown = MIN(n_columns - self->first_column, COLUMNS_AT_A_TIME);

  for (guint i = 0; i < n_shown; i++) {
    if (!self->columns[i]) {
      self->columns[i] = g_object_new(RS_TYPE_PREVIEW_COLUMN, "hexpand", TRUE, NULL);
      gtk_box_append(self->column_box, GTK_WIDGET(self->columns[i]));
    }
    rs_preview_column_show_cells(self->columns[i], self->document, self->file,
                                 g_array_index(self->order, int, self->first_column + i));
  }
  for (guint i = n_shown; i < COLUMNS_AT_A_TIME && self->columns[i]; i++)
    gtk_box_remove(self->column_box, GTK_WIDGET(g_steal_pointer(&self->columns[i])));
  show_pager(self, n_shown, n_columns);
}

static void go_to_column(RsPreviewTable *self, guint column) {
  self->first_column = column;
  gtk_adjustment_set_value(gtk_scrolled_window_get_hadjustment(self->scroller), 0);
  show_columns(self);
}

static void show_previous(RsPreviewTable *self) {
  go_to_column(self, self->first_column - COLUMNS_AT_A_TIME);
}

static void show_next(RsPreviewTable *self) {
  go_to_column(self, self->first_column + COLUMNS_AT_A_TIME);
}

static void dispose(GObject *object) {
  g_clear_weak_pointer(&RS_PREVIEW_TABLE(object)->document);
  g_clear_pointer(&RS_PREVIEW_TABLE(object)->order, g_array_unref);
  G_OBJECT_CLASS(rs_preview_table_parent_class)->dispose(object);
}

static void rs_preview_table_class_init(RsPreviewTableClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  g_type_ensure(RS_TYPE_PREVIEW_COLUMN);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preview/preview-table.ui");
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, scroller);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, column_box);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, numbers);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, meanings);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, pager);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, pager_label);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, previous_button);
  gtk_widget_class_bind_template_child(widget_class, RsPreviewTable, next_button);
  gtk_widget_class_bind_template_callback(widget_class, show_previous);
  gtk_widget_class_bind_template_callback(widget_class, show_next);
}

static void rs_preview_table_init(RsPreviewTable *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->order = g_array_new(FALSE, FALSE, sizeof(int));
}

void rs_preview_table_show(RsPreviewTable *self, RsDocument *document, guint file) {
  gboolean another = g_set_weak_pointer(&self->document, document) || file != self->file;
  self->file = file;
  const RsGlance *glance = rs_document_get_glance(document);
  GArray *rows = glance->rows->pdata[file];
  rs_preview_column_show_numbers(self->numbers, rows);
  rs_preview_column_show_meanings(self->meanings, rows);
  /* Until the question is answered, the meanings would be guesses. */
  gtk_widget_set_visible(GTK_WIDGET(self->meanings), !rs_document_get_obstacle(document));
  if (another) {
    g_array_set_size(self->order, 0);
    go_to_column(self, 0);
  } else {
    show_columns(self);
  }
}
