#include "whole-window.h"

#include "model/task.h"
#include "results/results-page.h"
#include "window/application.h"

void rs_test_app_init(int *argc, char ***argv) {
  rs_test_ui_init(argc, argv);
  static RsApplication *application;
  application = rs_application_new();
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  /* A slow check ends with a notification, and GLib warns if nobody is there to take it. */
  g_bus_own_name_on_connection(g_application_get_dbus_connection(G_APPLICATION(application)),
                               "org.gtk.Notifications", G_BUS_NAME_OWNER_FLAGS_NONE, NULL, NULL,
                               NULL, NULL);
}

RsWindow *rs_test_open(const char *path, ...) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
  va_list paths;
  va_start(paths, path);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): wrong after the first file of a run
  for (; path; path = va_arg(paths, const char *))
    g_ptr_array_add(files, g_file_new_for_path(path));
  va_end(paths);

  RsWindow *window = rs_window_new(GTK_APPLICATION(g_application_get_default()),
                                   (GFile **)files->pdata, files->len);
  gtk_window_present(GTK_WINDOW(window));
  rs_test_settle();
  return window;
}

RsWindow *rs_test_open_text(const char *name, const char *contents) {
  g_autofree char *path = rs_test_write(name, contents);
  return rs_test_open(path, NULL);
}

void rs_test_close(RsWindow *window) {
  g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
  rs_test_settle();
  /* GTK would keep an open popover, and half a second later look for a tooltip on it. */
  for (GtkPopover *open; (open = rs_test_lookup_type(window, GTK_TYPE_POPOVER)); rs_test_settle())
    gtk_popover_popdown(open);
  gtk_window_close(GTK_WINDOW(window));
  rs_test_wait_until(window == NULL);
  rs_test_settle();
  rs_tasks_finish_queued();
}

RsResult *rs_test_wait_for_result(RsWindow *window) {
  rs_test_wait_until(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export"));
  return rs_results_page_get_result(rs_test_find_type(window, RS_TYPE_RESULTS_PAGE));
}

RsCounts rs_test_find_conflicts(RsWindow *window) {
  rs_test_press(window, "Find Conflicts");
  return rs_result_get_counts(rs_test_wait_for_result(window));
}

char *rs_test_write_big_file(const char *name, guint rows) {
  g_autoptr(GString) text = g_string_new("Room,Start,End,Guest\n");
  for (guint i = 0; i < rows; i++) {
    guint slot = i % (rows / 2);
    guint day = 1 + slot % 28;
    g_string_append_printf(text, "Room %u,2024-01-%02u 09:00,2024-01-%02u 10:00,Guest %u\n",
                           slot / 28, day, day, i);
  }
  return rs_test_write(name, text->str);
}
