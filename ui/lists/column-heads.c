#include "lists/column-heads.h"

#include "widgets.h"

#define COLUMN_KEY "rs-column"

struct _RsColumnHeads {
  GtkWidget parent_instance;
  RsLazyList *list;
  const RsHeadFactory *factory;
  gpointer factory_data;
  GArray *columns;
  guint follower;
};

G_DEFINE_FINAL_TYPE(RsColumnHeads, rs_column_heads, GTK_TYPE_WIDGET)

#define FOR_EACH_HEAD(head, self)                                                                  \
  for (GtkWidget *head = gtk_widget_get_first_child(GTK_WIDGET(self)); head;                       \
       head = gtk_widget_get_next_sibling(head))

static guint get_index(GtkWidget *head) {
  return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(head), COLUMN_KEY));
}

static const RsTableColumn *get_column(RsColumnHeads *self, guint index) {
  return &g_array_index(self->columns, RsTableColumn, index);
}

static GtkAdjustment *get_adjustment(RsColumnHeads *self) {
  return gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->list));
}

static void bind_head(RsColumnHeads *self, GtkWidget *head) {
  const RsTableColumn *column = get_column(self, get_index(head));
  if (column->cell >= 0) {
    self->factory->bind(self->factory_data, head, column);
    return;
  }
  gtk_label_set_text(GTK_LABEL(head), column->title);
  gtk_label_set_xalign(GTK_LABEL(head), column->kind == RS_COLUMN_NUMBER);
}

/* Only for the keyboard: under the pointer, a button must not move between press and release. */
static void bring_into_sight(RsColumnHeads *self, GtkStateFlags before, GtkWidget *head) {
  GtkStateFlags now = gtk_widget_get_state_flags(head);
  if (!(now & ~before & GTK_STATE_FLAG_FOCUS_WITHIN) || now & GTK_STATE_FLAG_PRELIGHT)
    return;
  const RsTableColumn *column = get_column(self, get_index(head));
  double x = rs_is_rtl(self)
                 ? gtk_adjustment_get_upper(get_adjustment(self)) - column->x - column->width
                 : column->x;
  gtk_adjustment_clamp_page(get_adjustment(self), x, x + column->width);
}

static GtkWidget *make_head(RsColumnHeads *self, guint index) {
  GtkWidget *head = get_column(self, index)->cell < 0
                        ? g_object_new(GTK_TYPE_LABEL, "yalign", 1.0, NULL)
                        : self->factory->create(self->factory_data);
  g_object_set_data(G_OBJECT(head), COLUMN_KEY, GUINT_TO_POINTER(index));
  g_signal_connect_swapped(head, "state-flags-changed", G_CALLBACK(bring_into_sight), self);
  bind_head(self, head);
  return head;
}

/* With a wide margin, so that a key finds a next one and a window that grows finds them ready. */
static void make_heads_in_sight(RsColumnHeads *self) {
  enum { MARGIN = 4000 };
  if (!self->columns)
    return;
  double shift = rs_lazy_list_get_shift(self->list);
  double end = shift + gtk_widget_get_width(GTK_WIDGET(self)) + MARGIN;
  GtkWidget *next = gtk_widget_get_first_child(GTK_WIDGET(self));
  for (guint index = 0; index < self->columns->len; index++) {
    const RsTableColumn *column = get_column(self, index);
    gboolean is_wanted = column->x > shift - MARGIN && column->x < end;
    if (next && get_index(next) == index) {
      GtkWidget *head = next;
      next = gtk_widget_get_next_sibling(next);
      if (!is_wanted && head != gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_unparent(head);
    } else if (is_wanted) {
      gtk_widget_insert_before(make_head(self, index), GTK_WIDGET(self), next);
    }
  }
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static gboolean follow_after_layout(gpointer self) {
  RS_COLUMN_HEADS(self)->follower = 0;
  make_heads_in_sight(self);
  return G_SOURCE_REMOVE;
}

/* A list that changes its width may scroll during layout, when no widget may come, go or move. */
static void on_scrolled(RsColumnHeads *self) {
  if (!rs_lazy_list_is_scrolling_itself(self->list))
    make_heads_in_sight(self);
  else if (!self->follower)
    self->follower = g_idle_add_full(G_PRIORITY_DEFAULT, follow_after_layout, self, NULL);
}

/* All are one stop for the Tab key, and the arrow keys go from one to the next. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction) {
  RsColumnHeads *self = RS_COLUMN_HEADS(widget);
  GtkWidget *current = gtk_widget_get_focus_child(widget);
  if (current && (direction == GTK_DIR_LEFT || direction == GTK_DIR_RIGHT))
    return GTK_WIDGET_CLASS(rs_column_heads_parent_class)->focus(widget, direction);
  if (current)
    return gtk_widget_child_focus(current, direction);
  FOR_EACH_HEAD(head, self) {
    if (get_column(self, get_index(head))->x >= rs_lazy_list_get_shift(self->list) &&
        gtk_widget_child_focus(head, GTK_DIR_TAB_FORWARD))
      return TRUE;
  }
  return FALSE;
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
    const RsTableColumn *column = get_column(self, get_index(head));
    int least = 0;
    gtk_widget_measure(head, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    GtkAllocation place = {rs_table_column_get_left(column, self->list, widget), 0,
                           MAX(column->width, least), height};
    gtk_widget_size_allocate(head, &place, -1);
  }
}

static void drop_heads_from(RsColumnHeads *self, guint index) {
  for (GtkWidget *last;
       (last = gtk_widget_get_last_child(GTK_WIDGET(self))) && get_index(last) >= index;)
    gtk_widget_unparent(last);
}

static void dispose(GObject *object) {
  RsColumnHeads *self = RS_COLUMN_HEADS(object);
  g_clear_handle_id(&self->follower, g_source_remove);
  drop_heads_from(self, 0);
  g_clear_object(&self->list);
  g_clear_pointer(&self->columns, g_array_unref);
  G_OBJECT_CLASS(rs_column_heads_parent_class)->dispose(object);
}

static void rs_column_heads_class_init(RsColumnHeadsClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  widget_class->focus = focus;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  gtk_widget_class_set_css_name(widget_class, "columnheads");
}

static void rs_column_heads_init(RsColumnHeads *self) {
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
}

RsColumnHeads *rs_column_heads_new(RsRowTable *table, const RsHeadFactory *factory, gpointer data) {
  RsColumnHeads *self = g_object_new(RS_TYPE_COLUMN_HEADS, NULL);
  self->list = g_object_ref(rs_row_table_get_list(table));
  self->factory = factory;
  self->factory_data = data;
  rs_row_table_replace_header(table, GTK_WIDGET(self));
  g_signal_connect_object(get_adjustment(self), "value-changed", G_CALLBACK(on_scrolled), self,
                          G_CONNECT_SWAPPED);
  return self;
}

void rs_column_heads_refresh(RsColumnHeads *self) {
  FOR_EACH_HEAD(head, self)
  bind_head(self, head);
}

/* Heads that can stay do, since one of them may just have been pressed. */
void rs_column_heads_show(RsColumnHeads *self, GArray *columns) {
  guint n_kept = 0;
  while (self->columns && n_kept < MIN(self->columns->len, columns->len) &&
         (get_column(self, n_kept)->cell < 0) ==
             (g_array_index(columns, RsTableColumn, n_kept).cell < 0))
    n_kept++;
  drop_heads_from(self, n_kept);
  g_clear_pointer(&self->columns, g_array_unref);
  self->columns = g_array_ref(columns);
  rs_column_heads_refresh(self);
  make_heads_in_sight(self);
}
