/* The rows of a lazy list. Filling a row changes its labels' sizes, which GTK forbids during
 * layout, so layout only places rows, and whatever changes the list fills them at once. */
#include "lists/lazy-list-private.h"

#include "widgets.h"

#include <math.h>

typedef struct {
  AdwBin *row;
  guint64 index;
  gconstpointer item; /* only compared, to tell whether the row shows it already */
} Slot;

static Slot *get_slot(RsLazyList *self, guint64 index) {
  g_assert(self->slots->len > 0);
  return &g_array_index(self->slots, Slot, index % self->slots->len);
}

guint64 rs_lazy_list_get_top(RsLazyList *self) {
  return (guint64)(gtk_adjustment_get_value(self->vadjustment) / self->row_height);
}

static void clear_slot(gpointer slot) {
  gtk_widget_unparent(GTK_WIDGET(((Slot *)slot)->row));
}

void rs_lazy_list_add_slot(RsLazyList *self) {
  if (!self->slots) {
    self->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    g_array_set_clear_func(self->slots, clear_slot);
  }
  Slot slot = {g_object_new(ADW_TYPE_BIN, "css-name", "row", "accessible-role",
                            GTK_ACCESSIBLE_ROLE_LIST_ITEM, "focusable", TRUE, "child",
                            self->factory->create(self->factory_data), NULL),
               RS_NONE};
  gtk_widget_set_parent(GTK_WIDGET(slot.row), GTK_WIDGET(self));
  gtk_widget_set_child_visible(GTK_WIDGET(slot.row), FALSE);
  g_array_append_val(self->slots, slot);
}

static void unbind_slot(RsLazyList *self, Slot *slot) {
  if (slot->item)
    g_free(self->factory->bind(self->factory_data, adw_bin_get_child(slot->row), NULL));
  *slot = (Slot){slot->row, RS_NONE};
}

void rs_lazy_list_unbind_rows(RsLazyList *self) {
  for (guint i = 0; self->slots && i < self->slots->len; i++)
    unbind_slot(self, get_slot(self, i));
}

static void bind_slot(RsLazyList *self, Slot *slot, guint64 index) {
  GtkWidget *row = GTK_WIDGET(slot->row);
  gtk_widget_set_child_visible(row, index < self->count);
  if (index >= self->count) {
    unbind_slot(self, slot);
    return;
  }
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
  self->is_configuring = TRUE;
  gtk_adjustment_configure(self->vadjustment, round(offset), 0,
                           MAX((double)self->count * self->row_height, height), self->row_height,
                           height * 0.9, height);

  double shift = rs_lazy_list_get_shift(self);
  int upper = MAX(self->content_width, width);
  gtk_adjustment_configure(self->hadjustment, rs_is_rtl(self) ? upper - width - shift : shift, 0,
                           upper, width * 0.1, width * 0.9, width);
  self->is_configuring = FALSE;
}

void rs_lazy_list_fill_rows(RsLazyList *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  if (self->is_configuring || !self->slots || self->height == 0)
    return;
  gboolean has_focus = rs_holds_focus(widget);
  while (self->slots->len < MIN((guint)(self->height / self->row_height + 2), self->count))
    rs_lazy_list_add_slot(self);
  configure_adjustments(self, self->width, self->height);

  guint64 top = rs_lazy_list_get_top(self);
  rs_pager_want(self->pager, top, MIN(top + self->slots->len, self->count), self->count);
  for (guint i = 0; i < self->slots->len; i++)
    bind_slot(self, get_slot(self, top + i), top + i);
  const Slot *current = get_slot(self, self->cursor);
  if (has_focus && current->item && current->index == self->cursor)
    gtk_widget_grab_focus(GTK_WIDGET(current->row));
  gtk_widget_queue_allocate(widget);
}

static gboolean fill_after_layout(gpointer self) {
  RS_LAZY_LIST(self)->filler = 0;
  rs_lazy_list_fill_rows(self);
  return G_SOURCE_REMOVE;
}

static void place_row(RsLazyList *self, const Slot *slot) {
  GtkWidget *row = GTK_WIDGET(slot->row);
  int width = 0;
  int height = 0;
  gtk_widget_measure(row, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure(row, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  double y = (double)slot->index * self->row_height - gtk_adjustment_get_value(self->vadjustment);
  GtkAllocation place = {0, (int)CLAMP(y, -height, self->height), MAX(self->width, width),
                         MAX(self->row_height, height)};
  gtk_widget_size_allocate(row, &place, -1);
}

static void measure_rows(RsLazyList *self) {
  gtk_widget_measure(GTK_WIDGET(get_slot(self, 0)->row), GTK_ORIENTATION_VERTICAL, -1,
                     &self->row_height, NULL, NULL, NULL);
}

void rs_lazy_list_fill_ahead(RsLazyList *self) {
  if (self->height > 0 || self->count == 0)
    return;
  measure_rows(self);
  self->height = self->row_height * (int)self->count;
  rs_lazy_list_fill_rows(self);
}

void rs_lazy_list_place_rows(GtkWidget *widget, int width, int height, int baseline) {
  RsLazyList *self = RS_LAZY_LIST(widget);
  if (self->width == 0)
    measure_rows(self);
  if (height > self->height && !self->filler)
    self->filler = g_idle_add_full(G_PRIORITY_DEFAULT, fill_after_layout, self, NULL);
  self->width = width;
  self->height = height;
  configure_adjustments(self, width, height);
  for (guint i = 0; i < self->slots->len; i++)
    if (gtk_widget_get_child_visible(GTK_WIDGET(get_slot(self, i)->row)))
      place_row(self, get_slot(self, i));
}
