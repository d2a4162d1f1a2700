/* Themes drop icons, so each one that the window names must come with GTK, libadwaita or us. */
#include "harness.h"

#define NAME "\\b[a-z][a-z0-9-]*-symbolic\\b|icon-name\">\\K[^<]+"

static guint check_file(GtkIconTheme *theme, const char *path) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_autoptr(GRegex) pattern = g_regex_new(NAME, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  guint count = 0;
  for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 0);
    if (!gtk_icon_theme_has_icon(theme, name))
      g_test_fail_printf("%s names %s; draw it in data/icons/actions", path, name);
    count++;
  }
  return count;
}

static guint check_folder(GtkIconTheme *theme, const char *folder) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  guint count = 0;
  for (const char *name; (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    count +=
        g_file_test(path, G_FILE_TEST_IS_DIR) ? check_folder(theme, path) : check_file(theme, path);
  }
  return count;
}

static void test_need_no_theme(void) {
  GtkIconTheme *desktops = gtk_icon_theme_get_for_display(gdk_display_get_default());
  g_auto(GStrv) resources = gtk_icon_theme_get_resource_path(desktops);
  /* GTK does not free a theme that has been loaded, so it is kept within reach. */
  static GtkIconTheme *volatile theme;
  theme = gtk_icon_theme_new();
  gtk_icon_theme_set_search_path(theme, (const char *const[]){NULL});
  gtk_icon_theme_set_resource_path(theme, (const char *const *)resources);
  g_assert_false(gtk_icon_theme_has_icon(theme, "weather-clear-symbolic"));
  g_assert_cmpuint(check_folder(theme, g_test_get_filename(G_TEST_DIST, "..", "ui", NULL)), >, 20);
}

int main(int argc, char **argv) {
  rs_test_ui_init(&argc, &argv);
  g_test_add_func("/icons/need-no-theme", test_need_no_theme);
  return g_test_run();
}
