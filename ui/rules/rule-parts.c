#include "rules/rule-parts.h"

#include "accessible.h"

RsRules *rs_rules_copy_without(const RsRules *rules, gboolean (*is_edited)(const char *option)) {
  RsRules *copy = rs_rules_new();
  rs_rules_set_room_list(copy, rs_inventory_get_list(rs_rules_get_inventory(rules)), NULL);
  const char *option = NULL;
  for (guint i = 0; (option = rs_rules_get_option(i)); i++)
    for (const char *const *value = rs_rules_list(rules, option); *value && !is_edited(option);
         value++)
      rs_rules_add(copy, option, *value, NULL);
  return copy;
}

GtkWidget *rs_remove_button_new(const char *name) {
  GtkWidget *button = g_object_new(
      GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "tooltip-text", name, "has-frame", FALSE,
      "valign", GTK_ALIGN_CENTER, "halign", GTK_ALIGN_END, "hexpand", TRUE, NULL);
  rs_set_accessible_name(button, name);
  return button;
}
