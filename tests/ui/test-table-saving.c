/* Exporting a sorted table from the real window. */
#include "support/read-back.h"
#include "table-scene.h"

RS_TEST_USES_FILE_CHOOSER

static gboolean is_in_test_folder(GtkFileChooser *chooser) {
  g_autoptr(GFile) folder = gtk_file_chooser_get_current_folder(chooser);
  return folder && g_str_equal(g_file_peek_path(folder), rs_test_folder());
}

static void export_as(RsWindow *window, const char *format) {
  rs_test_press(window, "Export…");
  GtkWindow *dialog = GTK_WINDOW(gtk_widget_get_root(rs_test_find(NULL, format)));
  g_assert_false(rs_test_shows(dialog, "onflict"));
  rs_test_press(dialog, format);
  rs_test_settle();
  rs_test_screenshot(dialog, "table-export");
  rs_test_press(dialog, "Export…");
  GtkFileChooser *chooser = rs_test_find_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG);
  rs_test_wait_until(is_in_test_folder(chooser));
  rs_test_press(chooser, "Save");
  rs_test_find(dialog, "Show in Folder");
  gtk_window_close(dialog);
}

static void test_both_formats(void) {
  RsWindow *window = open_table(STOCK);
  press(window, "Sort by Price");
  press(window, "Sort by Item");
  press(window, "Sort by Item");
  sort(window, "4 rows sorted");
  export_as(window, "CSV file");
  rs_test_assert_file("stock - sorted.csv", STOCK_HEADER SMALL_NUT BOLT NUT WASHER);
  export_as(window, "Excel workbook");
  rs_test_assert_read_back("sheet 'stock - sorted.xlsx' Sorted | cut -d'|' -f1",
                           "Item\nNut 9\n<b>Bolt & co\nNut 10\nWasher\n");
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/table-saving/both-formats", test_both_formats);
  return g_test_run();
}
