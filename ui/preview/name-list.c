#include "preview/name-list.h"

#include "accessible.h"
#include "widgets.h"

#define MAX_NAME_CHARS 32

struct _RsNameList {
  AdwBin parent_instance;
  GtkDropDown *list;
  gulong handler;
};

G_DEFINE_FINAL_TYPE(RsNameList, rs_name_list, ADW_TYPE_BIN)

static void on_selected(RsNameList *self) {
  if (gtk_drop_down_get_selected(self->list) != GTK_INVALID_LIST_POSITION)
    g_signal_emit_by_name(self, "chosen");
}

static void rs_name_list_class_init(RsNameListClass *class) {
  rs_add_signal(class, "chosen");
}

static void rs_name_list_init(RsNameList *self) {
  g_object_set(self, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);
}

void rs_name_list_show(RsNameList *self, const char *title, const char *const *names,
                       guint chosen) {
  gboolean several = names && names[0] && names[1];
  gtk_widget_set_visible(GTK_WIDGET(self), several);
  if (!several)
    return;
  if (!self->list) {
    self->list = GTK_DROP_DOWN(gtk_drop_down_new(NULL, NULL));
    self->handler =
        g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(on_selected), self);
    rs_set_accessible_name(self->list, title);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
  }
  g_autoptr(GtkStringList) lines = gtk_string_list_new(NULL);
  for (guint i = 0; names[i]; i++)
    gtk_string_list_take(lines, rs_plain_line(names[i], MAX_NAME_CHARS));
  g_signal_handler_block(self->list, self->handler);
  gtk_drop_down_set_model(self->list, G_LIST_MODEL(lines));
  gtk_drop_down_set_selected(self->list, chosen);
  g_signal_handler_unblock(self->list, self->handler);
}

guint rs_name_list_get_chosen(RsNameList *self) {
  return gtk_drop_down_get_selected(self->list);
}
