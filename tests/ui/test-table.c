/* Sorting any table in the real window. */
#include "table-scene.h"

#include "base/words.h"
#include "model/settings.h"

#define BIG_ROWS 600000

static void test_click_and_sort(void) {
  RsWindow *window = open_table(STOCK);
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(window, "Sort")));
  g_assert_true(gtk_widget_is_focus(rs_test_find(window, "Sort by Item")));
  rs_test_find(window, "1\nItem: Nut 10\nPrice: $1,200.50\nDelivered: 1/15/2024");
  g_assert_true(rs_test_shows(rs_test_find(window, "Sort by Delivered"), "Date"));
  rs_test_click(rs_test_find(window, "Sort by Price"), 20, 10);
  rs_test_wait_for_text(window, "Automatic: Number");
  rs_test_press(window, "Sort by Item");
  rs_test_press(window, "Item: A to Z");
  rs_test_find(window, "Item: Z to A");
  rs_test_assert_controls_are_named(window);

  sort(window, "4 rows sorted");
  g_assert_true(rs_test_shows(window, "“ask” in row 5"));
  rs_test_find(window, "2\nItem: <b>Bolt & co\nPrice: $999.99\nDelivered: 12/31/2023");
  rs_test_keys(window, "Down shift+Down ctrl+c");
  assert_clipboard(window, "Item\tPrice\tDelivered\n<b>Bolt & co\t$999.99\t12/31/2023\n"
                           "Nut 10\t$1,200.50\t1/15/2024\n");
  rs_test_close(window);
}

static void test_change_keys(void) {
  RsWindow *window = open_table(STOCK);
  rs_test_press(window, "Sort by Item");
  sort(window, "4 rows sorted");
  rs_test_find(window, "2\nItem: Nut 9\nPrice: $999.99\nDelivered: 2/1/2024");
  rs_test_choose(window, "Type of Item", "Letter by Letter");
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export"));
  sort(window, "4 rows sorted");
  rs_test_find(window, "3\nItem: Nut 9\nPrice: $999.99\nDelivered: 2/1/2024");

  rs_test_press(window, "Stop sorting by Item");
  rs_test_press(window, "Sort by Price");
  rs_test_press(window, "Sort by Price");
  rs_test_press(window, "Remove duplicates");
  sort(window, "3 rows sorted");
  g_assert_true(rs_test_shows(window, "1 duplicate row was dropped."));
  rs_test_find(window, "3\nItem: Washer\nPrice: ask\nDelivered: 3/1/2024");
  rs_test_press(window, "Sort by Price");
  g_assert_null(rs_test_lookup(window, "Type of Price"));
  rs_test_press(window, "Back");
  rs_test_find(window, "Try the Sample");
  rs_test_close(window);
}

static void test_question(void) {
  RsWindow *window = open_table("Item;Stock\nNut;1.200\nBolt;900\n");
  rs_test_press(window, "Sort by Stock");
  rs_test_press(window, "Sort");
  rs_test_wait_for_text(window, "Is “1.200” a whole number");
  rs_test_screenshot(window, "table-question");
  rs_test_press(window, "A whole number");
  rs_test_find(window, "1\nItem: Bolt\nStock: 900");

  rs_test_press(window, "Reading Options");
  g_assert_false(rs_test_shows(window, "one room"));
  rs_test_screenshot(window, "table-options");
  rs_test_choose(window, "Decimal mark", "Point");
  rs_test_wait_for_text(window, "Press Sort");
  sort(window, "2 rows sorted");
  rs_test_find(window, "1\nItem: Nut\nStock: 1.200");
  rs_test_close(window);
}

static void test_bookings_can_be_sorted_too(void) {
  RsWindow *window = rs_test_open_text("bookings.csv", HEADER BOOKINGS);
  rs_test_press(window, "Just Sort");
  rs_test_press(window, "Sort by Guest");
  sort(window, "12 rows sorted");
  rs_test_press(window, "Check as Bookings");
  g_assert_cmpuint(rs_test_find_conflicts(window).groups, ==, 4);
  rs_test_close(window);
}

static void test_cancel_and_browse(void) {
  g_autoptr(GString) text = g_string_new("Code,Note\n");
  for (guint i = 0; i < BIG_ROWS; i++)
    g_string_append_printf(text, "%u,plain\n", (guint)((guint64)i * 7919 % BIG_ROWS));
  g_object_set(rs_settings_get_default(), "chunk-rows", 1000, "fan-in", 2, NULL);
  RsWindow *window = open_table(text->str);
  g_assert_true(rs_test_shows(window, "10 merge rounds"));
  rs_test_press(window, "Sort by Code");
  g_action_group_activate_action(G_ACTION_GROUP(window), "check", NULL);
  g_assert_true(rs_test_shows(window, "Sorting"));
  g_action_group_activate_action(G_ACTION_GROUP(window), "cancel", NULL);
  g_object_set(rs_settings_get_default(), "chunk-rows", 0, "fan-in", 0, NULL);

  sort(window, "rows sorted");
  g_assert_cmpuint(rs_lazy_list_get_count(get_list(window)), ==, BIG_ROWS);
  rs_test_keys(window, "End");
  g_autofree char *count = rs_words_count(BIG_ROWS);
  g_autofree char *last = g_strdup_printf("%s\nCode: %u\nNote: plain", count, BIG_ROWS - 1);
  rs_test_find(window, last);
  rs_test_keys(window, "ctrl+a ctrl+c");
  rs_test_wait_for_notice("too much to copy");
  rs_test_close(window);
}

static void test_many_columns(void) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint row = 0; row < 3; row++)
    for (guint i = 1; i <= 5000; i++)
      g_string_append_printf(text, "%c%u%c", "czy"[row], i, i < 5000 ? ',' : '\n');
  RsWindow *window = open_table(text->str);
  g_assert_null(rs_test_lookup(window, "Sort by c5000"));
  gtk_adjustment_set_value(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(get_list(window))), 1e9);
  rs_test_press(window, "Sort by c5000");
  rs_test_press(window, "Sort");
  rs_test_press(window, "No row: all are data");
  rs_test_wait_for_text(window, "3 rows sorted");
  rs_test_close(window);
}

static void test_header_question(void) {
  RsWindow *window = open_table("kiwi,50,2\nplum,10,9\nfig,30,5\n");
  rs_test_press(window, "Sort by Column 2");
  rs_test_press(window, "Sort");
  rs_test_wait_for_text(window, "Which row has the names of the columns?");
  rs_test_screenshot(window, "table-header-question");
  rs_test_press(window, "Row 1: kiwi, 50, 2");
  rs_test_wait_for_text(window, "2 rows sorted");
  rs_test_find(window, "1\nkiwi: plum\n50: 10\n2: 9");
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/table/click-and-sort", test_click_and_sort);
  g_test_add_func("/table/change-keys", test_change_keys);
  g_test_add_func("/table/question", test_question);
  g_test_add_func("/table/header-question", test_header_question);
  g_test_add_func("/table/bookings-can-be-sorted-too", test_bookings_can_be_sorted_too);
  g_test_add_func("/table/cancel-and-browse", test_cancel_and_browse);
  g_test_add_func("/table/many-columns", test_many_columns);
  return g_test_run();
}
