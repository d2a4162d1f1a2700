#include "accessible.h"

#include <adwaita.h>

void rs_set_accessible_name(gpointer widget, const char *name) {
  gtk_accessible_reset_relation(widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  /* It is the button inside that takes the focus. */
  if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget))
    rs_set_accessible_name(gtk_widget_get_first_child(widget), name);
}

/* A row labels its check button, whose name GTK 4.8 would then read twice. */
static void name_after_row(gpointer row) {
  GtkWidget *control = ADW_IS_ACTION_ROW(row) ? adw_action_row_get_activatable_widget(row) : NULL;
  if (GTK_IS_CHECK_BUTTON(control))
    rs_set_accessible_name(control, adw_preferences_row_get_title(row));
}

static void name_after_label(gpointer label) {
  if (!GTK_IS_LABEL(label) || !gtk_label_get_use_underline(label))
    return;
  GtkWidget *button = gtk_widget_get_parent(label);
  /* Later versions name a plain button well, and would keep this name when its label changes. */
  if (GTK_IS_CHECK_BUTTON(button) || (GTK_IS_BUTTON(button) && gtk_get_minor_version() < 12))
    rs_set_accessible_name(button, gtk_label_get_text(label));
}

static gboolean on_any_map(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                           gpointer unused) {
  gpointer widget = g_value_get_object(&values[0]);
  name_after_row(widget);
  name_after_label(widget);
  return TRUE;
}

void rs_mend_accessible_names(void) {
  g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_map, NULL, NULL);
}
