#include "resolve/dialog.h"

typedef struct {
  RsDesk *desk;
} RsDeskDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(RsDeskDialog, rs_desk_dialog, ADW_TYPE_WINDOW)

static void rs_desk_dialog_class_init(RsDeskDialogClass *class) {
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close",
                                      NULL);
}

static void rs_desk_dialog_init(RsDeskDialog *self) {
  gtk_window_set_modal(GTK_WINDOW(self), TRUE);
  gtk_widget_add_css_class(GTK_WIDGET(self), "results");
}

gpointer rs_desk_dialog_new(GType type, RsDesk *desk) {
  RsDeskDialog *self =
      g_object_new(type, "transient-for", gtk_widget_get_root(GTK_WIDGET(desk)), NULL);
  RsDeskDialogPrivate *state = rs_desk_dialog_get_instance_private(self);
  state->desk = desk;
  rs_desk_adopt(desk, GTK_WINDOW(self));
  return self;
}

RsDesk *rs_desk_dialog_get_desk(gpointer self) {
  const RsDeskDialogPrivate *state = rs_desk_dialog_get_instance_private(self);
  return state->desk;
}

RsBrowser *rs_desk_dialog_get_browser(gpointer self) {
  return rs_desk_get_browser(rs_desk_dialog_get_desk(self));
}
