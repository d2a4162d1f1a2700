#include "harness.h"

#include "clock.h"
#include "style.h"

#include <gdk/x11/gdkx.h>
#include <stdio.h>

/* Whatever the pointer rests on would light up, and show its tooltip. */
#define POINT_AWAY "mousemove 9999 9999"

static char *last_notice;

/* A search would wait for more keys, and a notice would go, by the clock. */
static gboolean on_any_map(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                           gpointer unused) {
  gpointer widget = g_value_get_object(&values[0]);
  if (GTK_IS_SEARCH_ENTRY(widget))
    gtk_search_entry_set_search_delay(widget, 0);
  GType toast = g_type_from_name("AdwToastWidget");
  if (GTK_IS_LABEL(widget) && toast && gtk_widget_get_ancestor(widget, toast)) {
    g_free(last_notice);
    last_notice = g_strdup(gtk_label_get_text(widget));
  }
  return TRUE;
}

void rs_test_wait_for_notice(const char *text) {
  rs_test_wait_until(last_notice && strstr(last_notice, text));
  g_clear_pointer(&last_notice, g_free);
}

gint64 rs_test_now = 1799053200; /* 2027-01-04 09:00, before the sample's month */

gint64 rs_now(void) {
  return rs_test_now;
}

/* libadwaita 1.7 measures a message's large heading at a width where it shows a smaller one. GTK
 * warns, and carries on with the right width. */
static gboolean is_about_a_heading(const GLogField *field) {
  gpointer label = NULL;
  return g_str_equal(field->key, "MESSAGE") &&
         sscanf(field->value, "Trying to measure GtkLabel %p", &label) == 1 &&
         ADW_IS_MESSAGE_DIALOG(gtk_widget_get_root(label)) &&
         gtk_widget_has_css_class(label, "title-2");
}

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize n_fields,
                                  gpointer unused) {
  for (gsize i = 0; i < n_fields; i++)
    if (is_about_a_heading(&fields[i]))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default(level, fields, n_fields, NULL);
}

void rs_test_ui_init(int *argc, char ***argv) {
  g_log_set_writer_func(write_log, NULL, NULL);
  g_setenv("GTK_A11Y", "test", TRUE);
  g_test_init(argc, argv, NULL);
  adw_init();
  g_assert_true(g_spawn_command_line_sync("xdotool " POINT_AWAY, NULL, NULL, NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, "gtk-font-name", "Cantarell 11", "gtk-double-click-time", 0, NULL);
  g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_map, NULL, NULL);
  rs_style_load();
}

GtkWindow *rs_test_show(GtkWidget *content, int width, int height) {
  GtkWindow *window = g_object_new(ADW_TYPE_WINDOW, "content", content, "default-width", width,
                                   "default-height", height, NULL);
  gtk_window_present(window);
  rs_test_settle();
  return window;
}

static void run_xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);
static void run_xdotool(const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *arguments = g_strdup_vprintf(format, values);
  va_end(values);
  g_autofree char *command = g_strconcat("xdotool ", arguments, NULL);
  g_autoptr(GError) error = NULL;
  int status = 0;
  g_spawn_command_line_sync(command, NULL, NULL, &status, &error);
  g_assert_no_error(error);
  g_assert_cmpint(status, ==, 0);
  rs_test_settle();
}

static gulong get_xid(gpointer widget) {
  return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

void rs_test_keys(gpointer widget, const char *keys) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  rs_test_settle();
  if (!gtk_window_is_active(window))
    run_xdotool("windowfocus --sync %lu", get_xid(window));
  g_auto(GStrv) strokes = g_strsplit(keys, " ", -1);
  for (guint i = 0; strokes[i]; i++)
    run_xdotool("key %s", strokes[i]);
}

void rs_test_hold_key(gpointer widget, const char *key, guint repeats) {
  rs_test_keys(widget, key);
  run_xdotool("key --repeat %u %s", repeats, key);
}

static void point_at(gpointer widget, double x, double y, const char *then) {
  rs_test_settle();
  GtkNative *native = gtk_widget_get_native(widget);
  double left = 0, top = 0;
  gtk_native_get_surface_transform(native, &left, &top);
  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y));
  run_xdotool("mousemove --window %lu %d %d %s", get_xid(widget), (int)(left + x), (int)(top + y),
              then);
}

void rs_test_click(gpointer widget, double x, double y) {
  point_at(widget, x, y, "click 1 " POINT_AWAY);
}

void rs_test_drag(gpointer widget, double x, double y, double dx, double dy) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_native(widget));
  g_assert_true(gtk_widget_translate_coordinates(widget, window, x, y, &x, &y));
  point_at(window, x, y, "mousedown 1");
  point_at(window, x + dx / 2, y + dy / 2, "");
  point_at(window, x + dx, y + dy, "");
}

void rs_test_drop(void) {
  run_xdotool("mouseup 1 " POINT_AWAY);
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

static gboolean is_in_test_folder(GtkFileChooser *chooser) {
  g_autoptr(GFile) folder = gtk_file_chooser_get_current_folder(chooser);
  return folder && g_str_equal(g_file_peek_path(folder), rs_test_folder());
}

void rs_test_save_as(const char *suggested, const char *typed) {
  GtkFileChooser *chooser = rs_test_find_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG);
  rs_test_wait_until(is_in_test_folder(chooser));
  g_autofree char *name = suggested ? gtk_file_chooser_get_current_name(chooser) : NULL;
  g_assert_cmpstr(name, ==, suggested);
  if (typed)
    gtk_file_chooser_set_current_name(chooser, typed);
  rs_test_press(chooser, "Save");
  /* It shows its button pressed for a while before it answers. */
  rs_test_wait_until(!rs_test_lookup_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG));
  rs_test_settle();
}
