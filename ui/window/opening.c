#include "window/opening.h"

#include "table/bundle.h"

#include <glib/gi18n-lib.h>

/* GTK holds no reference to a native dialog, so its window does, under this key. */
#define CHOOSER_KEY "rs-chooser"

static void on_chosen(GtkFileChooser *chooser, int response, RsWindow *window) {
  if (response == GTK_RESPONSE_ACCEPT) {
    g_autoptr(GListModel) chosen = gtk_file_chooser_get_files(chooser);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(chosen); i++)
      g_ptr_array_add(files, g_list_model_get_item(chosen, i));
    rs_window_open(window, (GFile **)files->pdata, files->len);
  }
  g_object_set_data(G_OBJECT(window), CHOOSER_KEY, NULL);
}

static void add_filters(GtkFileChooser *chooser) {
  g_autoptr(GtkFileFilter) tables = gtk_file_filter_new();
  gtk_file_filter_set_name(tables, _("Spreadsheets, calendars and archives"));
  for (const char *const *suffix = rs_bundle_list_suffixes(); *suffix; suffix++)
    gtk_file_filter_add_suffix(tables, *suffix);
  gtk_file_chooser_add_filter(chooser, tables);

  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(all, _("All files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, all);
}

void rs_opening_choose(RsWindow *window) {
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
      _("Open Bookings"), GTK_WINDOW(window), GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_object_set_data_full(G_OBJECT(window), CHOOSER_KEY, chooser, g_object_unref);
  gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), TRUE);
  add_filters(GTK_FILE_CHOOSER(chooser));
  g_signal_connect(chooser, "response", G_CALLBACK(on_chosen), window);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static gboolean on_drop(RsWindow *window, const GValue *value) {
  if (!g_action_group_get_action_enabled(G_ACTION_GROUP(window), "open"))
    return FALSE;
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  for (GSList *link = g_value_get_boxed(value); link; link = link->next)
    g_ptr_array_add(files, link->data);
  rs_window_open(window, (GFile **)files->pdata, files->len);
  return TRUE;
}

void rs_opening_accept_drops(RsWindow *window, GtkWidget *area) {
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
  gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(target));
}

static void show_spinner(gpointer data) {
  g_autoptr(AdwBin) page = data;
  if (!gtk_widget_get_mapped(GTK_WIDGET(page)))
    return;
  GtkWidget *spinner = g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, "width-request", 32,
                                    "height-request", 32, "halign", GTK_ALIGN_CENTER, NULL);
  adw_bin_set_child(
      page, g_object_new(ADW_TYPE_STATUS_PAGE, "title", _("Opening…"), "child", spinner, NULL));
}

GtkWidget *rs_opening_page_new(void) {
  enum { A_WHILE_MS = 400 };
  GtkWidget *page = adw_bin_new();
  g_timeout_add_once(A_WHILE_MS, show_spinner, g_object_ref(page));
  return page;
}
