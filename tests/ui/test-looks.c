/* Every page fits a small screen and has its controls named, however the desktop is set up. With
 * $RS_SCREENSHOTS set, it leaves pictures to look at; add ADW_DEBUG_HIGH_CONTRAST=1 for that style.
 */
#include "whole-window.h"

#include "model/settings.h"
#include "rules/rules-dialog.h"

enum { WIDTH = 1024, HEIGHT = 600, USUAL_DPI = 96 * 1024 };

typedef struct {
  const char *name;
  AdwColorScheme colours;
  GtkTextDirection direction;
  int dpi;
} Look;

static const Look looks[] = {
    {"dark", ADW_COLOR_SCHEME_FORCE_DARK, GTK_TEXT_DIR_LTR, USUAL_DPI},
    {"large-text", ADW_COLOR_SCHEME_FORCE_LIGHT, GTK_TEXT_DIR_LTR, USUAL_DPI * 5 / 4},
    {"right-to-left", ADW_COLOR_SCHEME_FORCE_LIGHT, GTK_TEXT_DIR_RTL, USUAL_DPI},
};

static void inspect(const Look *look, gpointer window, const char *page) {
  rs_test_assert_controls_are_named(window);
  g_autofree char *name = g_strdup_printf("%s-%s", look->name, page);
  rs_test_screenshot(window, name);
  int width = 0, height = 0;
  gtk_widget_measure(window, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure(window, GTK_ORIENTATION_VERTICAL, MAX(width, WIDTH), &height, NULL, NULL,
                     NULL);
  if (width > WIDTH || height > HEIGHT)
    g_test_fail_printf("%s needs %d by %d pixels", name, width, height);
  GtkWidget *unnamed = rs_test_tab_to_unnamed(window);
  if (unnamed)
    g_test_fail_printf("In %s, Tab stops at a %s with no name", name, G_OBJECT_TYPE_NAME(unnamed));
}

static void inspect_sample(const Look *look) {
  RsWindow *window = rs_test_open(NULL, NULL);
  inspect(look, window, "start");
  rs_test_press(window, "Try the Sample");
  rs_test_press(window, "Reading Options");
  inspect(look, window, "preview");

  rs_test_press(window, "House Rules…");
  gpointer rules = rs_test_find_type(NULL, RS_TYPE_RULES_DIALOG);
  rs_test_press(rules, "Add Rows to Ignore");
  inspect(look, rules, "rules");
  rs_test_press(rules, "Cancel");

  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "Quarterly review");
  static const char *const views[] = {"conflicts", "planner",   "overview",
                                      "bookings",  "unchecked", "rooms"};
  for (guint i = 0; i < G_N_ELEMENTS(views); i++) {
    g_autofree char *keys = g_strdup_printf("alt+%u", i + 1);
    rs_test_keys(window, keys);
    inspect(look, window, views[i]);
  }
  rs_test_close(window);
}

static void inspect_file(const Look *look, const char *page, const char *contents,
                         const char *awaited) {
  RsWindow *window = rs_test_open_text("Bookings.csv", contents);
  rs_test_wait_for_text(window, awaited);
  inspect(look, window, page);
  rs_test_close(window);
}

static void test_look(gconstpointer data) {
  const Look *look = data;
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), look->colours);
  gtk_widget_set_default_direction(look->direction);
  g_object_set(gtk_settings_get_default(), "gtk-xft-dpi", look->dpi, NULL);
  g_object_set(rs_settings_get_default(), "window-width", WIDTH, "window-height", HEIGHT, NULL);

  inspect_sample(look);
  inspect_file(
      look, "question",
      "Start,End,Who it is for,What it is about,Paid with\n"
      "2024-01-15 09:00,2024-01-15 10:00,The whole of the sales team,Next year’s budget,Card\n",
      "One question first.");
  inspect_file(look, "table", "Item,Price\nPen,2\nInk,11\n", "2 rows");
  inspect_file(look, "failure", "", "The File Cannot Be Read");
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autofree char *path = g_strconcat("/looks/", looks[i].name, NULL);
    g_test_add_data_func(path, &looks[i], test_look);
  }
  return g_test_run();
}
