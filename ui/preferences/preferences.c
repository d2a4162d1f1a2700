#include "preferences/preferences.h"

#include "model/settings.h"
#include "preferences/number-field.h"
#include "style.h"

#include <glib/gi18n-lib.h>

struct _RsPreferences {
  AdwPreferencesWindow parent_instance;
  GtkSpinButton *memory_field, *threads_field;
  AdwActionRow *folder_row;
  GtkWidget *reset_button;
  GtkFileChooserNative *chooser;
};

G_DEFINE_FINAL_TYPE(RsPreferences, rs_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void show_folder(RsPreferences *self) {
  const char *folder = rs_settings_get_tuning(rs_settings_get_default()).temp_dir;
  g_autofree char *name =
      folder ? g_filename_display_name(folder) : g_strdup(_("Automatic: your cache folder"));
  g_autofree char *markup = g_markup_escape_text(name, -1);
  adw_action_row_set_subtitle(self->folder_row, markup);
  gtk_widget_set_visible(self->reset_button, folder != NULL);
}

static void reset_folder(RsPreferences *self) {
  g_object_set(rs_settings_get_default(), "scratch-folder", NULL, NULL);
}

static void on_folder_chosen(RsPreferences *self, int response) {
  g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
  if (response != GTK_RESPONSE_ACCEPT)
    return;
  g_autoptr(GFile) folder = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
  g_autofree char *uri = g_file_get_uri(folder);
  g_object_set(rs_settings_get_default(), "scratch-folder", uri, NULL);
}

static void choose_folder(RsPreferences *self) {
  g_clear_object(&self->chooser);
  self->chooser = gtk_file_chooser_native_new(_("Choose a Scratch Folder"), GTK_WINDOW(self),
                                              GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL);
  g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_folder_chosen), self);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(self->chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void dispose(GObject *object) {
  g_clear_object(&RS_PREFERENCES(object)->chooser);
  G_OBJECT_CLASS(rs_preferences_parent_class)->dispose(object);
}

static void rs_preferences_class_init(RsPreferencesClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              RS_RESOURCE_PATH "/preferences/preferences.ui");
  gtk_widget_class_bind_template_child(widget_class, RsPreferences, memory_field);
  gtk_widget_class_bind_template_child(widget_class, RsPreferences, threads_field);
  gtk_widget_class_bind_template_child(widget_class, RsPreferences, folder_row);
  gtk_widget_class_bind_template_child(widget_class, RsPreferences, reset_button);
  gtk_widget_class_bind_template_callback(widget_class, choose_folder);
  gtk_widget_class_bind_template_callback(widget_class, reset_folder);
}

static void rs_preferences_init(RsPreferences *self) {
  enum { MINIMUM_MIB = RS_MIN_MEMORY / RS_MIB };
  gtk_widget_init_template(GTK_WIDGET(self));
  rs_number_field_bind(self->memory_field, "memory-mib", MINIMUM_MIB, MINIMUM_MIB);
  rs_number_field_bind(self->threads_field, "threads", 1, 1);
  g_signal_connect_object(rs_settings_get_default(), "notify::scratch-folder",
                          G_CALLBACK(show_folder), self, G_CONNECT_SWAPPED);
  show_folder(self);
}

void rs_preferences_present(GtkWindow *parent) {
  gtk_window_present(g_object_new(RS_TYPE_PREFERENCES, "transient-for", parent, NULL));
}
