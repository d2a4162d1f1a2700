#include "lists/lazy-list-private.h"

#include "widgets.h"

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

G_DEFINE_FINAL_TYPE_WITH_CODE(RsLazyList, rs_lazy_list, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

static void announce_cursor(RsLazyList *self) {
  if (!self->must_announce || !rs_pager_get(self->pager, self->cursor) ||
      rs_pager_has_old_items(self->pager))
    return;
  self->must_announce = FALSE;
  g_signal_emit_by_name(self, "chosen");
}

static void on_items_arrived(GtkWidget *widget) {
  rs_lazy_list_unbind_rows(RS_LAZY_LIST(widget));
  rs_lazy_list_fill_rows(RS_LAZY_LIST(widget));
  announce_cursor(RS_LAZY_LIST(widget));
}

/* The whole list is one stop for the Tab key. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction) {
  if (rs_holds_focus(widget))
    return FALSE;
  return gtk_widget_grab_focus(widget);
}

static gboolean grab_focus(GtkWidget *widget) {
  RsLazyList *self = RS_LAZY_LIST(widget);
  if (self->cursor == RS_NONE && self->count > 0)
    rs_lazy_list_choose(self, rs_lazy_list_get_top(self));
  gboolean grabbed = GTK_WIDGET_CLASS(rs_lazy_list_parent_class)->grab_focus(widget);
  rs_lazy_list_fill_rows(self);
  return grabbed;
}

static void set_adjustment(RsLazyList *self, GtkAdjustment **place, GtkAdjustment *adjustment) {
  if (*place)
    g_signal_handlers_disconnect_by_data(*place, self);
  g_clear_object(place);
  *place = g_object_ref_sink(adjustment ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
  g_signal_connect_object(*place, "value-changed", G_CALLBACK(rs_lazy_list_fill_rows), self,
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
  g_clear_handle_id(&self->filler, g_source_remove);
  g_clear_pointer(&self->slots, g_array_unref);
  g_clear_pointer(&self->pager, rs_pager_free);
  G_OBJECT_CLASS(rs_lazy_list_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  RsLazyList *self = RS_LAZY_LIST(object);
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
  widget_class->size_allocate = rs_lazy_list_place_rows;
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
  self->row_height = 1;
  self->cursor = self->anchor = RS_NONE;
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  rs_lazy_list_add_controllers(self);
}

void rs_lazy_list_set_factory(RsLazyList *self, const RsRowFactory *factory, gpointer data) {
  self->factory = factory;
  self->factory_data = data;
  rs_lazy_list_add_slot(self);
}

void rs_lazy_list_set_source(RsLazyList *self, RsBrowser *browser, const RsSourceKind *kind,
                             gpointer source) {
  rs_lazy_list_unbind_rows(self);
  rs_pager_set_source(self->pager, browser, kind, source);
  self->count = 0;
  self->cursor = self->anchor = RS_NONE;
  self->must_announce = self->must_reveal = FALSE;
  gtk_adjustment_set_value(self->vadjustment, 0);
  rs_lazy_list_fill_rows(self);
}

void rs_lazy_list_replace_source(RsLazyList *self, gpointer source, guint64 count, guint64 cursor) {
  rs_pager_replace_source(self->pager, source);
  self->count = count;
  self->cursor = self->anchor = cursor < count ? cursor : RS_NONE;
  self->must_announce = self->must_reveal = FALSE;
  rs_lazy_list_fill_rows(self);
}

void rs_lazy_list_set_count(RsLazyList *self, guint64 count) {
  if (count == self->count)
    return;
  self->count = count;
  rs_lazy_list_fill_rows(self);
}

guint64 rs_lazy_list_get_count(RsLazyList *self) {
  return self->count;
}

void rs_lazy_list_set_content_width(RsLazyList *self, int width) {
  self->content_width = width;
  rs_lazy_list_fill_rows(self);
}

double rs_lazy_list_get_shift(RsLazyList *self) {
  GtkAdjustment *across = self->hadjustment;
  double value = gtk_adjustment_get_value(across);
  double last = gtk_adjustment_get_upper(across) - gtk_adjustment_get_page_size(across);
  return rs_is_rtl(self) ? last - value : value;
}

gboolean rs_lazy_list_is_scrolling_itself(RsLazyList *self) {
  return self->is_configuring;
}

void rs_lazy_list_move_cursor(RsLazyList *self, guint64 index, gboolean extend) {
  if (self->count == 0)
    return;
  self->cursor = MIN(index, self->count - 1);
  if (!extend || self->anchor == RS_NONE)
    self->anchor = self->cursor;
  self->must_announce = self->must_reveal = TRUE;
  rs_lazy_list_fill_rows(self);
  /* The list may be out of sight, with no rows to ask for the item. */
  if (self->height == 0)
    rs_pager_want(self->pager, self->cursor, self->cursor + 1, self->count);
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
  return item ? item : rs_pager_get(self->pager, rs_lazy_list_get_top(self));
}

guint64 rs_lazy_list_get_selected(RsLazyList *self, guint64 *first) {
  *first = MIN(self->cursor, self->anchor);
  return self->cursor == RS_NONE ? 0 : MAX(self->cursor, self->anchor) - *first + 1;
}
