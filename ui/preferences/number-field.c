#include "preferences/number-field.h"

#include "model/settings.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *setting;
  int minimum;
  int shown; /* the last value that was written into the field */
} Binding;

static Binding *get_binding(GtkSpinButton *field) {
  return g_object_get_data(G_OBJECT(field), "rs-binding");
}

/* People group thousands with commas, dots or spaces. */
static int read_text(GtkSpinButton *field) {
  double number = 0, maximum = 0;
  gtk_spin_button_get_range(field, NULL, &maximum);
  for (const char *at = gtk_editable_get_text(GTK_EDITABLE(field)); *at; at++)
    if (g_ascii_isdigit(*at))
      number = MIN(number * 10 + g_ascii_digit_value(*at), maximum);
  return (int)number;
}

static void on_text_changed(GtkSpinButton *field) {
  g_object_set(rs_settings_get_default(), get_binding(field)->setting, read_text(field), NULL);
}

static int on_input(GtkSpinButton *field, double *value) {
  int number = read_text(field);
  *value = number ? MAX(number, get_binding(field)->minimum) : 0;
  return TRUE;
}

static gboolean on_output(GtkSpinButton *field) {
  Binding *binding = get_binding(field);
  int value = gtk_spin_button_get_value_as_int(field);
  if (value > 0 && value < binding->minimum) {
    gtk_spin_button_set_value(field, binding->shown == binding->minimum ? 0 : binding->minimum);
    return TRUE;
  }
  binding->shown = value;
  g_autofree char *text = value ? g_strdup_printf("%d", value) : g_strdup("");
  if (g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(field))))
    return TRUE;
  /* Replacing the text empties it on the way. */
  g_signal_handlers_block_by_func(field, on_text_changed, NULL);
  gtk_editable_set_text(GTK_EDITABLE(field), text);
  g_signal_handlers_unblock_by_func(field, on_text_changed, NULL);
  on_text_changed(field);
  return TRUE;
}

static void follow_setting(GtkSpinButton *field) {
  int value = 0;
  g_object_get(rs_settings_get_default(), get_binding(field)->setting, &value, NULL);
  if (value != read_text(field) && (value == 0 || value >= get_binding(field)->minimum))
    gtk_spin_button_set_value(field, value);
}

void rs_number_field_bind(GtkSpinButton *field, const char *setting, int minimum, int step) {
  RsSettings *settings = rs_settings_get_default();
  GParamSpec *property = g_object_class_find_property(G_OBJECT_GET_CLASS(settings), setting);
  g_object_set_data_full(G_OBJECT(field), "rs-binding",
                         g_memdup2(&(Binding){setting, minimum}, sizeof(Binding)), g_free);
  int value = 0;
  g_object_get(settings, setting, &value, NULL);
  gtk_spin_button_set_range(field, 0, G_PARAM_SPEC_INT(property)->maximum);
  gtk_spin_button_set_increments(field, step, 10.0 * step);
  gtk_spin_button_set_value(field, value ? MAX(value, minimum) : 0);
  g_object_set(gtk_editable_get_delegate(GTK_EDITABLE(field)), "placeholder-text", _("Automatic"),
               "width-chars", 10, "max-width-chars", 10, NULL);

  g_signal_connect(field, "input", G_CALLBACK(on_input), NULL);
  g_signal_connect(field, "output", G_CALLBACK(on_output), NULL);
  g_signal_connect(field, "changed", G_CALLBACK(on_text_changed), NULL);
  on_output(field);
  g_autofree char *notify = g_strconcat("notify::", setting, NULL);
  g_signal_connect_object(settings, notify, G_CALLBACK(follow_setting), field, G_CONNECT_SWAPPED);
}
