/* The list of conflicts, with its filters, timeline and details. */
#include "results-scene.h"

#include "view/shown-fold.h"

static const RsShownGroup *get_chosen(RsWindow *window) {
  const RsShownFold *fold;
  rs_test_wait_until((fold = rs_lazy_list_get_current(get_list(window))));
  return fold->first;
}

static void test_stepping(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_wait_for_text(window, "bookings.csv, checked in");
  rs_test_wait_for_text(window, "Conflict 1 of 4");
  rs_test_assert_controls_are_named(window);
  rs_test_keys(window, "F3");
  rs_test_wait_for_text(window, "Overlaps by 30 minutes");
  rs_test_wait_for_text(window, "<b>Ben & Co");
  rs_test_keys(window, "End");
  rs_test_wait_for_text(window, "Conflict 4 of 4");
  rs_test_keys(window, "shift+F3");
  rs_test_wait_for_text(window, "This booking conflicts with 2 others");
  rs_test_press(window, "Previous Conflict");
  rs_test_wait_for_text(window, "Conflict 2 of 4");
  rs_test_close(window);
}

static gint64 get_length(RsWindow *window) {
  RsPeriod period = rs_timeline_view_get_period(get_timeline(window));
  return period.to - period.from;
}

static void test_timeline(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "Down Return");
  GtkWidget *bar = find_bar(window, "Hall\nCleo\nMon, 15 Jan 2024, 12:30–13:00");
  rs_test_click(bar, 5, 5);
  rs_test_wait_for_text(window, "This booking is in no conflict");
  rs_test_keys(window, "Left");
  rs_test_wait_for_text(window, "This booking conflicts with 1 other");

  gint64 length = get_length(window);
  rs_test_keys(window, "minus minus plus");
  g_assert_cmpint(get_length(window), ==, 2 * length);
  gint64 from = rs_timeline_view_get_period(get_timeline(window)).from;
  rs_test_keys(window, "shift+Right");
  g_assert_cmpint(rs_timeline_view_get_period(get_timeline(window)).from, ==, from + length / 2);

  rs_test_hold_key(window, "minus", 30);
  g_assert_cmpint(get_length(window), >, 100 * 365 * 86400LL);
  rs_test_hold_key(window, "plus", 30);
  g_assert_cmpint(get_length(window), ==, 300);
  rs_test_keys(window, "ctrl+0");
  g_assert_cmpint(get_length(window), ==, 12600);
  rs_test_close(window);
}

static void test_search(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "ctrl+f z o e");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  rs_test_wait_for_text(window, "This booking conflicts with 2 others");
  g_assert_cmpstr(get_chosen(window)->rows[0]->guest, ==, "Dan");
  rs_test_keys(window, "Escape");
  rs_test_wait_for_text(window, "Conflict 3 of 4");
  rs_test_fill(window, "Search conflicts", "nobody");
  rs_test_press(window, "Show All Conflicts");
  rs_test_wait_for_text(window, "Conflict 3 of 4");
  rs_test_close(window);
}

static void test_filters(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_press(window, "Filter by Room");
  rs_test_assert_controls_are_named(window);
  rs_test_press(window, "Hall");
  rs_test_wait_for_text(window, "Conflict 1 of 2");
  rs_test_press(window, "Filter by Date");
  rs_test_assert_controls_are_named(window);
  rs_test_fill(window, "First day", "3/4/2024");
  rs_test_press(window, "Show These Days");
  rs_test_wait_for_text(window, "Write it like");
  rs_test_fill(window, "First day", "4 March 2024");
  rs_test_press(window, "Show These Days");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  rs_test_wait_for_text(window, "This booking conflicts with 2 others");
  g_assert_cmpstr(get_chosen(window)->rows[0]->guest, ==, "Dan");

  rs_test_press(window, "Clear Filters");
  rs_test_press(window, "Filter by Date");
  rs_test_press(window, "From Today On");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  g_assert_cmpstr(get_chosen(window)->rows[0]->guest, ==, "Finn");

  rs_test_press(window, "Clear Filters");
  rs_test_choose(window, "Order", "By Date");
  g_assert_cmpstr(get_chosen(window)->rows[0]->guest, ==, "Ada");
  rs_test_choose(window, "Order", "Largest First");
  g_assert_cmpstr(get_chosen(window)->rows[0]->guest, ==, "Dan");
  rs_test_press(window, "Duplicates Only");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  g_assert_true(get_chosen(window)->rows[0]->duplicate);
  rs_test_close(window);
}

static void test_copy(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "End ctrl+c");
  assert_clipboard(window, "Row\tRoom\tStart\tEnd\tGuest\tStatus\n"
                           "10\tStudio\t2024-01-15 14:00\t2024-01-15 16:00\tGus\t\n"
                           "11\tStudio\t2024-01-15 15:00\t2024-01-15 17:00\tHana\t\n");
  rs_test_keys(window, "shift+Up ctrl+c");
  rs_test_wait_for_notice("Copied 5 rows");
  rs_test_close(window);
}

static void test_export_follows_filter(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_press(window, "Duplicates Only");
  rs_test_press(window, "Export…");
  rs_test_wait_for_text(NULL, "Duplicates only");
  rs_test_press(NULL, "Cancel");
  rs_test_close(window);
}

static void test_place_is_kept(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "Down Down");
  g_free(rs_test_write("bookings.csv",
                       HEADER "Barn,2024-01-15 09:00,2024-01-15 11:00,Kim,\n"
                              "Barn,2024-01-15 09:00,2024-01-15 11:00,Lou,\n" BOOKINGS));
  rs_test_press(window, "Check Again");
  rs_test_wait_for_text(window, "Conflict 4 of 5");
  g_assert_cmpstr(get_chosen(window)->rows[0]->guest, ==, "Dan");
  rs_test_close(window);
}

static void test_long_list(void) {
  g_autofree char *path = rs_test_write_big_file("big.csv", 200000);
  RsWindow *window = rs_test_open(path, NULL);
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "Conflict 1 of 100,000");
  rs_test_keys(window, "End");
  rs_test_wait_for_text(window, "Guest 199999");
  /* The place is also kept if the list is shown while it still grows. */
  rs_test_keys(window, "F5");
  rs_test_wait_for_result(window);
  rs_test_wait_for_text(window, "Conflict 100,000 of 100,000");
  rs_test_keys(window, "ctrl+a ctrl+c");
  rs_test_wait_for_notice("too much to copy");
  rs_test_close(window);
}

static void test_no_conflicts(void) {
  RsWindow *window = check_text(HEADER "Hall,2024-01-15 09:00,2024-01-15 11:00,Ada,\n");
  rs_test_wait_for_text(window, "No Double Bookings");
  rs_test_keys(window, "F3 ctrl+c ctrl+f");
  rs_test_press(window, "Show the Planner");
  get_timeline(window);
  rs_test_keys(window, "alt+3");
  rs_test_wait_for_text(window, "No Conflicts to Count");
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/conflicts/stepping", test_stepping);
  g_test_add_func("/conflicts/timeline", test_timeline);
  g_test_add_func("/conflicts/search", test_search);
  g_test_add_func("/conflicts/filters", test_filters);
  g_test_add_func("/conflicts/copy", test_copy);
  g_test_add_func("/conflicts/export-follows-filter", test_export_follows_filter);
  g_test_add_func("/conflicts/place-is-kept", test_place_is_kept);
  g_test_add_func("/conflicts/long-list", test_long_list);
  g_test_add_func("/conflicts/none", test_no_conflicts);
  return g_test_run();
}
