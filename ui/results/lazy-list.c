#include "results/lazy-list-private.h"

#include "results/widgets.h"

#include <math.h>

typedef struct {
  AdwBin *row;
  guint64 index;
  gconstpointer item; /* only compared, to tell whether the row shows it already */
} Slot;

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

G_DEFINE_FINAL_TYPE_WITH_CODE(RsLazyList, rs_lazy_list, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

static Slot *get_slot(RsLazyList *self, guint64 index) {
  return &g_array_index(self->slots, Slot, index % self->slots->len);
}

static guint64 get_top(RsLazyList *self) {
  return (guint64)(gtk_adjustment_get_value(self->vadjustment) / self->row_height);
}

static void add_slot(RsLazyList *self) {
  Slot slot = {g_object_new(ADW_TYPE_BIN, "css-name", "row", "accessible-role",
                            GTK_ACCESSIBLE_ROLE_LIST_ITEM, "focusable", TRUE, "child",
                            self->factory->create(self->factory_data), NULL),
               RS_NONE};
  gtk_widget_set_parent(GTK_WIDGET(slot.row), GTK_WIDGET(self));
  g_array_append_val(self->slots, slot);
}

static void bind_slot(RsLazyList *self, Slot *slot, guint64 index) {
  GtkWidget *row = GTK_WIDGET(slot->row);
  gconstpointer item = rs_pager_get(self->pager, index);
  if (slot->index != index || slot->item != item) {
    g_autofree char *name =
        self->factory->bind(self->factory_data, adw_bin_get_child(slot->row), item);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   name ? name : "", -1);
    *slot = (Slot){slot->row, index, item};
  }
  guint64 first = 0;
  guint64 n_selected = rs_lazy_list_get_selected(self, &first);
  gboolean selected = index - first < n_selected;
  if (selected == ((gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED) != 0))
    return;
  if (selected)
    gtk_widget_set_state_flags(row, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags(row, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

/* Rows may keep the items that they show, so none must be left with one that the pager drops. */
static void unbind_rows(RsLazyList *self) {
  for (guint i = 0; i < self->slots->len; i++) {
    Slot *slot = &g_array_index(self->slots, Slot, i);
    if (slot->item)
      g_free(self->factory->bind(self->factory_data, adw_bin_get_child(slot->row), NULL));
    *slot = (Slot){slot->row, RS_NONE};
  }
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void announce_cursor(RsLazyList *self) {
  if (!self->must_announce || !rs_pager_get(self->pager, self->cursor))
    return;
  self->must_announce = FALSE;
  g_signal_emit_by_name(self, "chosen");
}

static void on_items_arrived(GtkWidget *widget) {
  unbind_rows(RS_LAZY_LIST(widget));
  announce_cursor(RS_LAZY_LIST(widget));
}

static gboolean is_rtl(RsLazyList *self) {
  return gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;
}

/* A row next to the screen slides in; one further away goes to the middle. */
static double reveal_cursor(RsLazyList *self, double offset, int height) {
  double top = (double)self->cursor * self->row_height;
  double bottom = top + self->row_height;
  if (top < offset - height || bottom > offset + 2 * height)
    return top - (height - self->row_height) / 2.0;
  return MIN(MAX(offset, bottom - height), top);
}

static void configure_adjustments(RsLazyList *self, int width, int height) {
  double offset = gtk_adjustment_get_value(self->vadjustment);
  if (self->must_reveal)
    offset = reveal_cursor(self, offset, height);
  self->must_reveal = FALSE;
  gtk_adjustment_configure(self->vadjustment, round(offset), 0,
                           MAX((double)self->count * self->row_height, height), self->row_height,
                           height * 0.9, height);

  double shift = rs_lazy_list_get_shift(self);
  int upper = MAX(self->content_width, width);
  gtk_adjustment_configure(self->hadjustment, is_rtl(self) ? upper - width - shift : shift, 0,
                           upper, width * 0.1, width * 0.9, width);
}

static void place_row(RsLazyList *self, guint64 index, int width) {
  Slot *slot = get_slot(self, index);
  GtkWidget *row = GTK_WIDGET(slot->row);
  gtk_widget_set_child_visible(row, index < self->count);
  if (index >= self->count)
    return;
  bind_slot(self, slot, index);
  int min_width = 0;
  int min_height = 0;
  gtk_widget_measure(row, GTK_ORIENTATION_HORIZONTAL, -1, &min_width, NULL, NULL, NULL);
  gtk_widget_measure(row, GTK_ORIENTATION_VERTICAL, -1, &min_height, NULL, NULL, NULL);
  double y = (double)index * self->row_height - gtk_adjustment_get_value(self->vadjustment);
  gtk_widget_size_allocate(
      row, &(GtkAllocation){0, (int)y, MAX(width, min_width), MAX(self->row_height, min_height)},
      -1);
}

static void focus_cursor(RsLazyList *self) {
  Slot *slot = get_slot(self, self->cursor);
  if (self->cursor != RS_NONE && slot->index == self->cursor && slot->item)
    gtk_widget_grab_focus(GTK_WIDGET(slot->row));
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  RsLazyList *self = RS_LAZY_LIST(widget);
  gboolean has_focus = (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
  if (self->count == 0 || self->row_height == 1)
    gtk_widget_measure(GTK_WIDGET(get_slot(self, 0)->row), GTK_ORIENTATION_VERTICAL, -1,
                       &self->row_height, NULL, NULL, NULL);
  while (self->slots->len < (guint)(height / self->row_height + 2))
    add_slot(self);
  configure_adjustments(self, width, height);

  guint64 top = get_top(self);
  rs_pager_want(self->pager, top, MIN(top + self->slots->len, self->count), self->count);
  for (guint i = 0; i < self->slots->len; i++)
    place_row(self, top + i, width);
  if (has_focus)
    focus_cursor(self);
}

/* The whole list is one stop for the Tab key. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction) {
  if (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_FOCUS_WITHIN)
    return FALSE;
  return gtk_widget_grab_focus(widget);
}

static gboolean grab_focus(GtkWidget *widget) {
  RsLazyList *self = RS_LAZY_LIST(widget);
  if (self->cursor == RS_NONE && self->count > 0)
    rs_lazy_list_choose(self, get_top(self));
  gtk_widget_queue_allocate(widget);
  return GTK_WIDGET_CLASS(rs_lazy_list_parent_class)->grab_focus(widget);
}

static void on_scrolled(RsLazyList *self) {
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void set_adjustment(RsLazyList *self, GtkAdjustment **place, GtkAdjustment *adjustment) {
  if (*place)
    g_signal_handlers_disconnect_by_data(*place, self);
  g_clear_object(place);
  *place = g_object_ref_sink(adjustment ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
  g_signal_connect_object(*place, "value-changed", G_CALLBACK(on_scrolled), self,
                          G_CONNECT_SWAPPED);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  RsLazyList *self = RS_LAZY_LIST(object);
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment(self, id == PROP_HADJUSTMENT ? &self->hadjustment : &self->vadjustment,
                   g_value_get_object(value));
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  RsLazyList *self = RS_LAZY_LIST(object);
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object(value, id == PROP_HADJUSTMENT ? self->hadjustment : self->vadjustment);
  else
    g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void dispose(GObject *object) {
  RsLazyList *self = RS_LAZY_LIST(object);
  for (guint i = 0; i < self->slots->len; i++)
    gtk_widget_unparent(GTK_WIDGET(g_array_index(self->slots, Slot, i).row));
  g_array_set_size(self->slots, 0);
  g_clear_pointer(&self->pager, rs_pager_free);
  G_OBJECT_CLASS(rs_lazy_list_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  RsLazyList *self = RS_LAZY_LIST(object);
  g_array_unref(self->slots);
  g_clear_object(&self->hadjustment);
  g_clear_object(&self->vadjustment);
  G_OBJECT_CLASS(rs_lazy_list_parent_class)->finalize(object);
}

static void rs_lazy_list_class_init(RsLazyListClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  widget_class->size_allocate = size_allocate;
  widget_class->focus = focus;
  widget_class->grab_focus = grab_focus;

  g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  rs_add_signal(class, "chosen");
  rs_add_signal(class, "activated");
  gtk_widget_class_set_css_name(widget_class, "lazylist");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void rs_lazy_list_init(RsLazyList *self) {
  self->pager = rs_pager_new(GTK_WIDGET(self), on_items_arrived);
  self->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
  self->row_height = 1;
  self->cursor = self->anchor = RS_NONE;
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  rs_lazy_list_add_controllers(self);
}

void rs_lazy_list_set_factory(RsLazyList *self, const RsRowFactory *factory, gpointer data) {
  self->factory = factory;
  self->factory_data = data;
  add_slot(self);
}

void rs_lazy_list_set_source(RsLazyList *self, RsShelf *shelf, const RsSourceKind *kind,
                             gpointer source) {
  unbind_rows(self);
  rs_pager_set_source(self->pager, shelf, kind, source);
  self->count = 0;
  self->cursor = self->anchor = RS_NONE;
  self->must_announce = self->must_reveal = FALSE;
  gtk_adjustment_set_value(self->vadjustment, 0);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

void rs_lazy_list_set_count(RsLazyList *self, guint64 count) {
  if (count == self->count)
    return;
  self->count = count;
  /* A scroll bar may come or go, which only the scrolled window's own layout can allow for. */
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

guint64 rs_lazy_list_get_count(RsLazyList *self) {
  return self->count;
}

void rs_lazy_list_set_content_width(RsLazyList *self, int width) {
  self->content_width = width;
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

double rs_lazy_list_get_shift(RsLazyList *self) {
  GtkAdjustment *across = self->hadjustment;
  double value = gtk_adjustment_get_value(across);
  double last = gtk_adjustment_get_upper(across) - gtk_adjustment_get_page_size(across);
  return is_rtl(self) ? last - value : value;
}

void rs_lazy_list_move_cursor(RsLazyList *self, guint64 index, gboolean extend) {
  if (self->count == 0)
    return;
  self->cursor = MIN(index, self->count - 1);
  if (!extend || self->anchor == RS_NONE)
    self->anchor = self->cursor;
  self->must_announce = self->must_reveal = TRUE;
  /* Asking now, and not when the rows are laid out, saves waiting a frame. */
  guint64 first = self->cursor - MIN(self->cursor, self->slots->len);
  if (!rs_pager_get(self->pager, self->cursor))
    rs_pager_want(self->pager, first, MIN(self->cursor + self->slots->len, self->count),
                  self->count);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  announce_cursor(self);
}

void rs_lazy_list_choose(RsLazyList *self, guint64 index) {
  rs_lazy_list_move_cursor(self, index, FALSE);
}

guint64 rs_lazy_list_get_cursor(RsLazyList *self) {
  return self->cursor;
}

gconstpointer rs_lazy_list_get_current(RsLazyList *self) {
  gconstpointer item = rs_pager_get(self->pager, self->cursor);
  return item ? item : rs_pager_get(self->pager, get_top(self));
}

guint64 rs_lazy_list_get_selected(RsLazyList *self, guint64 *first) {
  *first = MIN(self->cursor, self->anchor);
  return self->cursor == RS_NONE ? 0 : MAX(self->cursor, self->anchor) - *first + 1;
}
