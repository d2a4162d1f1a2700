/* The keys and clicks of a lazy list: those of a spreadsheet's rows. */
#include "lists/lazy-list-private.h"

static void step(RsLazyList *self, gint64 rows, gboolean extend) {
  gint64 target = self->cursor == RS_NONE ? 0 : (gint64)self->cursor + rows;
  rs_lazy_list_move_cursor(self, (guint64)MAX(target, 0), extend);
}

static gboolean scroll_sideways(RsLazyList *self, int direction) {
  GtkAdjustment *across = self->hadjustment;
  gtk_adjustment_set_value(across, gtk_adjustment_get_value(across) +
                                       direction * gtk_adjustment_get_step_increment(across));
  return self->content_width > 0;
}

static gboolean on_key_pressed(RsLazyList *self, guint key, guint code, GdkModifierType state) {
  gboolean extend = (state & GDK_SHIFT_MASK) != 0;
  gint64 page = MAX(gtk_widget_get_height(GTK_WIDGET(self)) / self->row_height - 1, 1);
  switch (key) {
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    step(self, key == GDK_KEY_Up ? -1 : 1, extend);
    return TRUE;
  case GDK_KEY_Page_Up:
  case GDK_KEY_Page_Down:
    step(self, key == GDK_KEY_Page_Up ? -page : page, extend);
    return TRUE;
  case GDK_KEY_Home:
  case GDK_KEY_End:
    rs_lazy_list_move_cursor(self, key == GDK_KEY_Home ? 0 : RS_NONE, extend);
    return TRUE;
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    return scroll_sideways(self, key == GDK_KEY_Left ? -1 : 1);
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    g_signal_emit_by_name(self, "activated");
    return TRUE;
  default:
    return FALSE;
  }
}

static gboolean select_all(GtkWidget *widget, GVariant *arguments, gpointer data) {
  RsLazyList *self = RS_LAZY_LIST(widget);
  rs_lazy_list_choose(self, 0);
  if (self->count > 0)
    self->anchor = self->count - 1;
  rs_lazy_list_fill_rows(self);
  return TRUE;
}

static void on_pressed(RsLazyList *self, int n_presses, double x, double y, GtkGesture *gesture) {
  guint64 index = (guint64)((gtk_adjustment_get_value(self->vadjustment) + y) / self->row_height);
  if (index >= self->count)
    return;
  GdkModifierType state =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  rs_lazy_list_move_cursor(self, index, (state & GDK_SHIFT_MASK) != 0);
  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (n_presses == 2)
    g_signal_emit_by_name(self, "activated");
}

void rs_lazy_list_add_controllers(RsLazyList *self) {
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);

  GtkEventController *shortcuts = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(shortcuts),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_a, GDK_CONTROL_MASK),
                       gtk_callback_action_new(select_all, NULL, NULL)));
  gtk_widget_add_controller(GTK_WIDGET(self), shortcuts);

  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
}
