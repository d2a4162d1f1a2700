#include "table/column-heads.h"

#include "accessible.h"
#include "results/table-columns.h"
#include "results/widgets.h"

#include <glib/gi18n-lib.h>

#define COLUMN_KEY "rs-column"

struct _RsColumnHeads {
  GtkWidget parent_instance;
  RsLazyList *list;
  RsSortChoice *choice;
  GArray *columns;
};

G_DEFINE_FINAL_TYPE(RsColumnHeads, rs_column_heads, GTK_TYPE_WIDGET)

#define FOR_EACH_HEAD(head, self)                                                                  \
  for (GtkWidget *head = gtk_widget_get_first_child(GTK_WIDGET(self)); head;                       \
       head = gtk_widget_get_next_sibling(head))

static guint get_cell(GtkWidget *head) {
  return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(head), COLUMN_KEY));
}

/* The rows' numbers come first. */
static const RsTableColumn *get_column(RsColumnHeads *self, guint cell) {
  return &g_array_index(self->columns, RsTableColumn, cell + 1);
}

static GtkAdjustment *get_adjustment(RsColumnHeads *self) {
  return gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->list));
}

static gboolean is_rtl(RsColumnHeads *self) {
  return gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;
}

static char *mark_key(const RsOrderKey *key, int place, guint n_keys) {
  const char *arrow = key->descending ? "↓" : "↑";
  return n_keys > 1 ? g_strdup_printf("%s%d", arrow, place + 1) : g_strdup(arrow);
}

static void show_head(RsColumnHeads *self, GtkWidget *head) {
  guint cell = get_cell(head), n_keys = 0;
  const RsOrderKey *keys = rs_sort_choice_get_keys(self->choice, &n_keys);
  int place = rs_sort_choice_find(self->choice, cell);
  RsKeyType type = rs_sort_choice_get_column_type(self->choice, cell);
  g_autofree char *mark = place < 0 ? g_strdup("") : mark_key(&keys[place], place, n_keys);
  GtkGrid *grid = GTK_GRID(gtk_button_get_child(GTK_BUTTON(head)));
  gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(grid, 0, 0)), get_column(self, cell)->title);
  gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(grid, 1, 0)), mark);
  gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(grid, 0, 1)), rs_key_type_get_title(type));
  rs_set_css_class(head, "key", place >= 0);

  g_autofree char *name = g_strdup_printf(_("Sort by %s"), get_column(self, cell)->title);
  rs_set_accessible_name(head, name);
  gtk_widget_set_tooltip_text(head, place < 0                ? name
                                    : keys[place].descending ? _("Stop Sorting by This Column")
                                                             : _("Reverse the Order"));
}

static void show_heads(RsColumnHeads *self) {
  FOR_EACH_HEAD(head, self)
  show_head(self, head);
}

static void on_clicked(RsColumnHeads *self, GtkWidget *head) {
  rs_sort_choice_step(self->choice, get_cell(head));
}

/* Only for the keyboard: under the pointer, a button must not move between press and release. */
static void bring_into_sight(RsColumnHeads *self, GParamSpec *property, GtkWidget *head) {
  if (!gtk_widget_has_focus(head) || gtk_widget_get_state_flags(head) & GTK_STATE_FLAG_PRELIGHT)
    return;
  const RsTableColumn *column = get_column(self, get_cell(head));
  double x = is_rtl(self)
                 ? gtk_adjustment_get_upper(get_adjustment(self)) - column->x - column->width
                 : column->x;
  gtk_adjustment_clamp_page(get_adjustment(self), x, x + column->width);
}

static GtkWidget *make_head(RsColumnHeads *self, guint cell) {
  GtkGrid *grid = GTK_GRID(gtk_grid_new());
  GtkWidget *title = rs_line_label_new("", NULL);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_grid_attach(grid, title, 0, 0, 1, 1);
  gtk_grid_attach(grid, gtk_label_new(NULL), 1, 0, 1, 1);
  gtk_grid_attach(grid, rs_line_label_new("", "type"), 0, 1, 2, 1);
  GtkWidget *head = g_object_new(GTK_TYPE_BUTTON, "child", grid, "has-frame", FALSE, NULL);
  g_object_set_data(G_OBJECT(head), COLUMN_KEY, GUINT_TO_POINTER(cell));
  g_signal_connect_swapped(head, "clicked", G_CALLBACK(on_clicked), self);
  g_signal_connect_swapped(head, "notify::has-focus", G_CALLBACK(bring_into_sight), self);
  show_head(self, head);
  return head;
}

/* With a wide margin, so that Tab finds a next one and a window that grows finds them ready. */
static void make_heads_in_sight(RsColumnHeads *self) {
  enum { MARGIN = 4000 };
  if (!self->columns)
    return;
  double shift = rs_lazy_list_get_shift(self->list);
  double end = shift + gtk_widget_get_width(GTK_WIDGET(self)) + MARGIN;
  GtkWidget *next = gtk_widget_get_first_child(GTK_WIDGET(self));
  for (guint cell = 0; cell + 1 < self->columns->len; cell++) {
    const RsTableColumn *column = get_column(self, cell);
    gboolean is_wanted = column->x > shift - MARGIN && column->x < end;
    if (next && get_cell(next) == cell) {
      GtkWidget *head = next;
      next = gtk_widget_get_next_sibling(next);
      if (!is_wanted && !gtk_widget_is_focus(head))
        gtk_widget_unparent(head);
    } else if (is_wanted) {
      gtk_widget_insert_before(make_head(self, cell), GTK_WIDGET(self), next);
    }
  }
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;
  FOR_EACH_HEAD(head, widget) {
    int height = 0;
    gtk_widget_measure(head, orientation, -1, &height, NULL, NULL, NULL);
    *natural = *minimum = MAX(*minimum, height);
  }
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  RsColumnHeads *self = RS_COLUMN_HEADS(widget);
  FOR_EACH_HEAD(head, self) {
    const RsTableColumn *column = get_column(self, get_cell(head));
    int least = 0, x = column->x - (int)rs_lazy_list_get_shift(self->list);
    gtk_widget_measure(head, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    GtkAllocation place = {is_rtl(self) ? width - x - column->width : x, 0,
                           MAX(column->width, least), height};
    gtk_widget_size_allocate(head, &place, -1);
  }
}

static void drop_heads_from(RsColumnHeads *self, guint cell) {
  for (GtkWidget *last;
       (last = gtk_widget_get_last_child(GTK_WIDGET(self))) && get_cell(last) >= cell;)
    gtk_widget_unparent(last);
}

static void dispose(GObject *object) {
  RsColumnHeads *self = RS_COLUMN_HEADS(object);
  drop_heads_from(self, 0);
  g_clear_object(&self->choice);
  g_clear_object(&self->list);
  g_clear_pointer(&self->columns, g_array_unref);
  G_OBJECT_CLASS(rs_column_heads_parent_class)->dispose(object);
}

static void rs_column_heads_class_init(RsColumnHeadsClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  gtk_widget_class_set_css_name(widget_class, "columnheads");
}

static void rs_column_heads_init(RsColumnHeads *self) {
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
}

RsColumnHeads *rs_column_heads_new(RsLazyList *list) {
  RsColumnHeads *self = g_object_new(RS_TYPE_COLUMN_HEADS, NULL);
  self->list = g_object_ref(list);
  g_signal_connect_object(get_adjustment(self), "value-changed", G_CALLBACK(make_heads_in_sight),
                          self, G_CONNECT_SWAPPED);
  return self;
}

/* Buttons that can stay do, since one of them may just have been pressed. */
void rs_column_heads_show(RsColumnHeads *self, RsSortChoice *choice, GArray *columns) {
  if (self->choice)
    g_signal_handlers_disconnect_by_data(self->choice, self);
  g_set_object(&self->choice, choice);
  g_signal_connect_object(choice, "changed", G_CALLBACK(show_heads), self, G_CONNECT_SWAPPED);
  g_clear_pointer(&self->columns, g_array_unref);
  self->columns = g_array_ref(columns);
  drop_heads_from(self, columns->len - 1);
  show_heads(self);
  make_heads_in_sight(self);
}
