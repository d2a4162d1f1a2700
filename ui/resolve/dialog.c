#include "resolve/dialog.h"

typedef struct {
  RsDecider *decider;
} RsDeciderDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(RsDeciderDialog, rs_decider_dialog, ADW_TYPE_WINDOW)

static void rs_decider_dialog_class_init(RsDeciderDialogClass *class) {
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close",
                                      NULL);
}

static void rs_decider_dialog_init(RsDeciderDialog *self) {
  gtk_window_set_modal(GTK_WINDOW(self), TRUE);
  gtk_widget_add_css_class(GTK_WIDGET(self), "results");
}

gpointer rs_decider_dialog_new(GType type, RsDecider *decider) {
  RsDeciderDialog *self =
      g_object_new(type, "transient-for", gtk_widget_get_root(GTK_WIDGET(decider)), NULL);
  RsDeciderDialogPrivate *state = rs_decider_dialog_get_instance_private(self);
  state->decider = decider;
  rs_decider_adopt(decider, GTK_WINDOW(self));
  return self;
}

RsDecider *rs_decider_dialog_get_decider(gpointer self) {
  const RsDeciderDialogPrivate *state = rs_decider_dialog_get_instance_private(self);
  return state->decider;
}

RsBrowser *rs_decider_dialog_get_browser(gpointer self) {
  return rs_decider_get_browser(rs_decider_dialog_get_decider(self));
}
