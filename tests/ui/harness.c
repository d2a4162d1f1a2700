#include "harness.h"

#include "style.h"

#include <gdk/x11/gdkx.h>

#define PATIENCE_US (60 * G_TIME_SPAN_SECOND)
#define STEP_MS 5
#define SETTLE_STEPS 16

void rs_test_ui_init(int *argc, char ***argv) {
  g_setenv("GTK_A11Y", "test", TRUE);
  g_test_init(argc, argv, NULL);
  adw_init();
  /* Whatever the pointer rests on would light up, and show its tooltip. */
  g_assert_true(g_spawn_command_line_sync("xdotool mousemove 9999 9999", NULL, NULL, NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, "gtk-font-name", "Cantarell 11", NULL);
  rs_style_load();
  gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                   RS_RESOURCE_PATH "/icons");
}

static void raise_flag(gpointer flag) {
  *(gboolean *)flag = TRUE;
}

static void run_one_step(void) {
  gboolean over = FALSE;
  g_timeout_add_once(STEP_MS, raise_flag, &over);
  while (!over)
    g_main_context_iteration(NULL, TRUE);
}

void rs_test_keep_waiting(gint64 since, const char *what) {
  if (g_get_monotonic_time() - since > PATIENCE_US)
    g_error("Waited in vain for %s", what);
  run_one_step();
}

void rs_test_settle(void) {
  for (guint i = 0; i < SETTLE_STEPS; i++)
    run_one_step();
}

GtkWindow *rs_test_show(GtkWidget *content, int width, int height) {
  GtkWindow *window = g_object_new(ADW_TYPE_WINDOW, "content", content, "default-width", width,
                                   "default-height", height, NULL);
  gtk_window_present(window);
  rs_test_wait_until(gtk_widget_get_width(content) > 0);
  return window;
}

static void run_xdotool(gpointer widget, const char *arguments) {
  GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(widget));
  g_autofree char *id = g_strdup_printf("%lu", gdk_x11_surface_get_xid(surface));
  g_autoptr(GString) command = g_string_new("xdotool ");
  g_string_append(command, arguments);
  g_string_replace(command, "WINDOW", id, 0);

  g_autoptr(GError) error = NULL;
  int status = 0;
  g_spawn_command_line_sync(command->str, NULL, NULL, &status, &error);
  g_assert_no_error(error);
  g_assert_cmpint(status, ==, 0);
  rs_test_settle();
}

void rs_test_keys(gpointer widget, const char *keys) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  rs_test_settle();
  if (!gtk_window_is_active(window))
    run_xdotool(window, "windowfocus --sync WINDOW");
  g_autofree char *arguments = g_strconcat("key ", keys, NULL);
  run_xdotool(window, arguments);
}

static void point_at(gpointer widget, double x, double y, const char *then) {
  rs_test_settle();
  GtkNative *native = gtk_widget_get_native(widget);
  double left = 0, top = 0;
  gtk_native_get_surface_transform(native, &left, &top);
  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y));
  g_autofree char *arguments =
      g_strdup_printf("mousemove --window WINDOW %d %d %s", (int)(left + x), (int)(top + y), then);
  run_xdotool(widget, arguments);
}

void rs_test_click(gpointer widget, double x, double y) {
  point_at(widget, x, y, "click 1");
}

void rs_test_drag(gpointer widget, double x, double y, double dx, double dy) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_native(widget));
  g_assert_true(gtk_widget_translate_coordinates(widget, window, x, y, &x, &y));
  point_at(window, x, y, "mousedown 1");
  point_at(window, x + dx / 2, y + dy / 2, "");
  point_at(window, x + dx, y + dy, "");
}

void rs_test_drop(gpointer widget) {
  run_xdotool(widget, "mouseup 1");
}

static GskRenderNode *draw(GtkWidget *widget) {
  g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(widget);
  GtkSnapshot *snapshot = gtk_snapshot_new();
  gdk_paintable_snapshot(picture, snapshot, gdk_paintable_get_intrinsic_width(picture),
                         gdk_paintable_get_intrinsic_height(picture));
  return gtk_snapshot_free_to_node(snapshot);
}

void rs_test_screenshot(gpointer widget, const char *name) {
  const char *folder = g_getenv("RS_SCREENSHOTS");
  if (!folder)
    return;
  rs_test_settle();
  g_autoptr(GskRenderNode) node = NULL;
  rs_test_wait_until((node = draw(widget)));
  g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(
      gtk_native_get_renderer(gtk_widget_get_native(widget)), node, NULL);
  g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
  g_assert_true(gdk_texture_save_to_png(texture, path));
}

char *rs_test_ui_write_file(const char *name, const char *contents) {
  g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "test-files", NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents(path, contents, -1, NULL));
  return path;
}
