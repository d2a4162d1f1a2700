#include "table/key-chip.h"

#include "accessible.h"
#include "style.h"

#include <glib/gi18n-lib.h>

struct _RsKeyChip {
  GtkFlowBoxChild parent_instance;
  GtkLabel *lead, *name;
  GtkDropDown *type_list;
  GtkStringList *types;
  GtkButton *direction_button, *remove_button;
  RsSortChoice *choice;
  RsOrderKey key;
  gboolean showing; /* the controls are being set, not used */
};

G_DEFINE_FINAL_TYPE(RsKeyChip, rs_key_chip, GTK_TYPE_FLOW_BOX_CHILD)

static guint get_place(RsKeyChip *self) {
  return (guint)gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(self));
}

static void on_type_chosen(RsKeyChip *self) {
  guint type = gtk_drop_down_get_selected(self->type_list);
  if (!self->choice || self->showing || type >= RS_N_KEY_TYPES)
    return;
  self->key.type = type;
  rs_sort_choice_replace(self->choice, get_place(self), self->key);
}

static void reverse(RsKeyChip *self) {
  self->key.descending = !self->key.descending;
  rs_sort_choice_replace(self->choice, get_place(self), self->key);
}

static void remove_key(RsKeyChip *self) {
  g_autoptr(RsSortChoice) choice = g_object_ref(self->choice);
  rs_sort_choice_remove(choice, get_place(self));
}

static void dispose(GObject *object) {
  g_clear_object(&RS_KEY_CHIP(object)->choice);
  G_OBJECT_CLASS(rs_key_chip_parent_class)->dispose(object);
}

static void rs_key_chip_class_init(RsKeyChipClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class, RS_RESOURCE_PATH "/table/key-chip.ui");
  gtk_widget_class_bind_template_child(widget_class, RsKeyChip, lead);
  gtk_widget_class_bind_template_child(widget_class, RsKeyChip, name);
  gtk_widget_class_bind_template_child(widget_class, RsKeyChip, type_list);
  gtk_widget_class_bind_template_child(widget_class, RsKeyChip, types);
  gtk_widget_class_bind_template_child(widget_class, RsKeyChip, direction_button);
  gtk_widget_class_bind_template_child(widget_class, RsKeyChip, remove_button);
  gtk_widget_class_bind_template_callback(widget_class, on_type_chosen);
  gtk_widget_class_bind_template_callback(widget_class, reverse);
  gtk_widget_class_bind_template_callback(widget_class, remove_key);
}

static void rs_key_chip_init(RsKeyChip *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (RsKeyType type = 0; type < RS_N_KEY_TYPES; type++)
    gtk_string_list_append(self->types, rs_key_type_get_title(type));
}

static void show_type(RsKeyChip *self) {
  RsKeyType inferred = rs_sort_choice_infer_type(self->choice, self->key.column);
  /* Translators: the type that was worked out, such as "Number". */
  g_autofree char *automatic = g_strdup_printf(_("Automatic: %s"), rs_key_type_get_title(inferred));
  self->showing = TRUE;
  if (!g_str_equal(gtk_string_list_get_string(self->types, 0), automatic))
    gtk_string_list_splice(self->types, 0, 1, (const char *const[]){automatic, NULL});
  gtk_drop_down_set_selected(self->type_list, self->key.type);
  self->showing = FALSE;
}

static void show_key(RsKeyChip *self, RsSortChoice *choice, RsOrderKey key) {
  g_set_object(&self->choice, choice);
  self->key = key;
  g_autofree char *name = rs_sort_choice_name_column(choice, key.column);
  gtk_label_set_text(self->lead, get_place(self) ? _("then by") : _("Sort by"));
  gtk_label_set_text(self->name, name);
  show_type(self);
  const char *direction =
      rs_key_describe_direction(rs_sort_choice_get_column_type(choice, key.column), key.descending);
  gtk_button_set_label(self->direction_button, direction);

  g_autofree char *type_name = g_strdup_printf(_("Type of %s"), name);
  g_autofree char *direction_name = g_strdup_printf("%s: %s", name, direction);
  g_autofree char *remove_name = g_strdup_printf(_("Stop sorting by %s"), name);
  rs_set_accessible_name(self->type_list, type_name);
  rs_set_accessible_name(self->direction_button, direction_name);
  rs_set_accessible_name(self->remove_button, remove_name);
}

void rs_key_chips_show(GtkFlowBox *box, RsSortChoice *choice) {
  guint n_keys = 0;
  const RsOrderKey *keys = rs_sort_choice_get_keys(choice, &n_keys);
  for (GtkFlowBoxChild *extra; (extra = gtk_flow_box_get_child_at_index(box, (int)n_keys));)
    gtk_flow_box_remove(box, GTK_WIDGET(extra));
  for (int place = 0; place < (int)n_keys; place++) {
    if (!gtk_flow_box_get_child_at_index(box, place))
      gtk_flow_box_append(box, g_object_new(RS_TYPE_KEY_CHIP, NULL));
    show_key(RS_KEY_CHIP(gtk_flow_box_get_child_at_index(box, place)), choice, keys[place]);
  }
}
