/* Exporting a sorted table from the real window. */
#include "support/read-back.h"
#include "table-scene.h"

RS_TEST_USES_FILE_CHOOSER

static void export_as(RsWindow *window, const char *format, const char *name) {
  rs_test_press(window, "Export…");
  GtkWindow *dialog = GTK_WINDOW(gtk_widget_get_root(rs_test_find(NULL, format)));
  g_assert_false(rs_test_shows(dialog, "onflict"));
  rs_test_press(dialog, format);
  rs_test_screenshot(dialog, "table-export");
  rs_test_press(dialog, "Export…");
  rs_test_save_as(name, NULL);
  rs_test_find(dialog, "Show in Folder");
  gtk_window_close(dialog);
}

static void test_both_formats(void) {
  RsWindow *window = open_table(STOCK);
  rs_test_press(window, "Sort by Price");
  rs_test_press(window, "Sort by Item");
  rs_test_press(window, "Sort by Item");
  sort(window, "4 rows sorted");
  export_as(window, "CSV file", "stock - sorted.csv");
  rs_test_assert_file("stock - sorted.csv", STOCK_HEADER SMALL_NUT BOLT NUT WASHER);
  export_as(window, "Excel workbook", "stock - sorted.xlsx");
  rs_test_assert_read_back("sheet 'stock - sorted.xlsx' Sorted",
                           "Item|Price|Delivered\n"
                           "Nut 9|#999.99|@2024-02-01 00:00:00\n"
                           "<b>Bolt & co|#999.99|@2023-12-31 00:00:00\n"
                           "Nut 10|#1200.5|@2024-01-15 00:00:00\n"
                           "Washer|ask|@2024-03-01 00:00:00\n");
  rs_test_close(window);
}

static void test_several_files(void) {
  g_autofree char *first = rs_test_write("north.csv", STOCK_HEADER NUT);
  g_autofree char *second = rs_test_write("south.csv", STOCK_HEADER BOLT);
  RsWindow *window = rs_test_open(first, second, NULL);
  rs_test_press(window, "Sort by Price");
  sort(window, "2 rows sorted");
  export_as(window, "CSV file", "north and 1 more - sorted.csv");
  rs_test_assert_file("north and 1 more - sorted.csv", STOCK_HEADER BOLT NUT);
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/table-saving/both-formats", test_both_formats);
  g_test_add_func("/table-saving/several-files", test_several_files);
  return g_test_run();
}
