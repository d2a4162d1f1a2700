#include "export/reveal.h"

#define FILE_MANAGER "org.freedesktop.FileManager1"
#define TIMEOUT_MS 5000

typedef struct {
  GtkWindow *parent;
  GFile *file;
} Request;

void rs_reveal_link(GtkWindow *parent, const char *uri) {
  gtk_show_uri(parent, uri, GDK_CURRENT_TIME);
}

void rs_reveal_open(GtkWindow *parent, GFile *file) {
  g_autofree char *uri = g_file_get_uri(file);
  rs_reveal_link(parent, uri);
}

static void finish(Request *request, gboolean shown) {
  g_autoptr(GFile) folder = g_file_get_parent(request->file);
  if (!shown)
    rs_reveal_open(gtk_widget_get_mapped(GTK_WIDGET(request->parent)) ? request->parent : NULL,
                   folder);
  g_object_unref(request->parent);
  g_object_unref(request->file);
  g_free(request);
}

static void on_answer(GObject *bus, GAsyncResult *outcome, gpointer request) {
  g_autoptr(GVariant) answer = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), outcome, NULL);
  finish(request, answer != NULL);
}

static void on_bus(GObject *source, GAsyncResult *outcome, gpointer data) {
  Request *request = data;
  g_autoptr(GDBusConnection) bus = g_bus_get_finish(outcome, NULL);
  if (!bus) {
    finish(request, FALSE);
    return;
  }
  g_autofree char *uri = g_file_get_uri(request->file);
  g_dbus_connection_call(bus, FILE_MANAGER, "/org/freedesktop/FileManager1", FILE_MANAGER,
                         "ShowItems", g_variant_new_parsed("([%s], '')", uri), NULL,
                         G_DBUS_CALL_FLAGS_NONE, TIMEOUT_MS, NULL, on_answer, request);
}

void rs_reveal_in_folder(GtkWindow *parent, GFile *file) {
  Request *request = g_new(Request, 1);
  *request = (Request){g_object_ref(parent), g_object_ref(file)};
  g_bus_get(G_BUS_TYPE_SESSION, NULL, on_bus, request);
}
