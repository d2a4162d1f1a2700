/* The planner, the overview and the two tables. */
#include "results-scene.h"

#include "table/values/days.h"

static const RsShownRow *get_row(RsWindow *window) {
  return rs_lazy_list_get_current(get_list(window));
}

static void go_to(RsWindow *window, const char *button, const char *field, const char *text) {
  rs_test_press(window, button);
  rs_test_assert_controls_are_named(window);
  rs_test_fill(window, field, text);
  GtkWidget *entry = rs_test_find(window, field);
  g_signal_emit_by_name(entry, "activate");
  rs_test_settle();
}

static void test_planner(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "alt+2");
  rs_test_assert_controls_are_named(window);
  go_to(window, "Go to Date", "Date", "2024-01-15");
  g_assert_cmpint(rs_day_of(rs_timeline_view_get_period(get_timeline(window)).from), ==, 19737);
  go_to(window, "Go to Room", "Room name", "hall");
  rs_test_keys(window, "Right");
  rs_test_wait_for_text(window, "Ada");
  rs_test_keys(window, "Down");
  rs_test_wait_for_text(window, "Overlaps by 1 hour");
  rs_test_keys(window, "Escape");
  g_assert_false(rs_test_shows(window, "Overlaps by"));
  rs_test_close(window);
}

static void test_planner_steps_through_conflicts(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "alt+2");
  const char *const steps[][2] = {
      {"F3", "Finn"}, {"F3", "Ada"}, {"shift+F3", "Finn"}, {"shift+F3", "Gus"}};
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
    rs_test_keys(window, steps[i][0]);
    rs_test_wait_for_text(window, steps[i][1]);
  }
  rs_test_close(window);
}

static void test_overview(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "alt+3");
  rs_test_wait_for_text(window, "3 rooms have conflicts");
  g_assert_true(gtk_widget_is_focus(rs_test_find(window, "Hall: 2 conflicts")));
  rs_test_assert_controls_are_named(window);
  rs_test_click(rs_test_find(window, "Hall: 2 conflicts"), 20, 10);
  rs_test_wait_for_text(window, "Conflict 1 of 2");

  rs_test_keys(window, "alt+3");
  rs_test_press(window, "Later Month with Conflicts");
  rs_test_wait_for_text(window, "March 2024");
  rs_test_press(window, "Mon, 4 Mar 2024: 1 conflict");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  rs_test_wait_for_text(window, "Zoë");
  rs_test_close(window);
}

static void test_bookings(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "alt+4");
  rs_test_assert_controls_are_named(window);
  g_assert_cmpuint(rs_lazy_list_get_count(get_list(window)), ==, 10);
  rs_test_find(window, "Duplicate\nRow: 8\nRoom: Attic\nStart: 2099-05-01 09:00\n"
                       "End: 2099-05-01 10:00\nGuest: Finn");
  go_to(window, "Go to Room", "Room name", "Hall");
  g_assert_cmpstr(get_row(window)->guest, ==, "Ada");
  go_to(window, "Go to Date", "Date", "2024-02-01");
  g_assert_cmpstr(get_row(window)->guest, ==, "Dan");

  rs_test_fill(window, "Search rows", "CLEO");
  rs_test_wait_until(rs_lazy_list_get_count(get_list(window)) == 1);
  rs_test_click(get_list(window), 30, 10);
  rs_test_keys(window, "ctrl+c");
  assert_clipboard(window, "Row\tRoom\tStart\tEnd\tGuest\tStatus\n"
                           "4\tHall\t2024-01-15 12:30\t2024-01-15 13:00\tCleo\t\n");
  rs_test_keys(window, "Return");
  rs_test_wait_for_text(window, "This booking is in no conflict");
  rs_test_close(window);
}

static void test_rows_not_checked(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_press(window, "Show Problems");
  g_assert_cmpstr(get_row(window)->guest, ==, "Ivo");
  g_assert_nonnull(strstr(get_row(window)->reason, "not after the start"));
  rs_test_assert_controls_are_named(window);
  rs_test_press(window, "Ignored (1)");
  g_assert_cmpstr(get_row(window)->guest, ==, "Jun");
  g_assert_nonnull(strstr(get_row(window)->reason, "Cancelled"));
  rs_test_close(window);
}

static void test_place_is_kept(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  rs_test_keys(window, "alt+4");
  rs_test_keys(window, "Down Down Down Down");
  g_assert_cmpstr(get_row(window)->guest, ==, "Cleo");
  g_free(rs_test_write("bookings.csv",
                       HEADER "Barn,2024-01-15 09:00,2024-01-15 11:00,Kim,\n" BOOKINGS));
  rs_test_press(window, "Check Again");
  rs_test_wait_for_text(window, "11 bookings");
  g_assert_cmpstr(get_row(window)->guest, ==, "Cleo");
  rs_test_close(window);
}

static void visit_everything(RsWindow *window) {
  rs_test_keys(window, "End Return");
  rs_test_hold_key(window, "minus", 30);
  rs_test_keys(window, "shift+Right shift+Right Left ctrl+0");
  rs_test_keys(window, "alt+2 F3 F3 End Home");
  rs_test_keys(window, "alt+3");
  rs_test_wait_for_text(window, "Day by Day");
  rs_test_keys(window, "alt+5");
  rs_test_keys(window, "alt+4 End Right ctrl+c");
  rs_test_wait_for_notice("Copied 1 row");
}

static void test_unusual_rows(void) {
  g_autofree char *essay = g_strnfill(200000, 'x');
  g_autofree char *commas = g_strnfill(300, ',');
  g_autofree char *text =
      g_strconcat(HEADER "<i>&,0001-01-01 00:00,9999-12-31 23:59,\"two\nlines\",\n"
                         "<i>&,9999-12-31 23:00,9999-12-31 23:30,",
                  essay,
                  ",\n"
                  "قاعة,1969-12-31 23:00,1970-01-01 01:00,,",
                  commas,
                  "\n"
                  "قاعة,1969-12-31 23:59:59,1970-01-01 00:00:01,محمد,\n",
                  NULL);
  RsWindow *window = check_text(text);
  rs_test_wait_for_text(window, "2 conflicts found");
  visit_everything(window);
  rs_test_close(window);
}

static void test_several_files(void) {
  g_autofree char *first = rs_test_write(
      "first.csv", HEADER "Hall,2024-01-15T09:00+01:00,2024-01-15T11:00+01:00,Ada,\n");
  g_autofree char *second = rs_test_write(
      "second.csv",
      "Phone;Guest;End;Start;Room\n555;Ben;2024-01-15T12:00Z;2024-01-15T09:15Z;hall\n");
  RsWindow *window = rs_test_open(first, second, NULL);
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "Overlaps by 45 minutes");
  rs_test_wait_for_text(window, "Row 2 in second.csv");
  rs_test_wait_for_text(window, "555");
  visit_everything(window);
  rs_test_close(window);
}

/* A small screen is enough for every view. */
static void test_fits_small_window(void) {
  RsWindow *window = check_text(HEADER BOOKINGS);
  for (char tab[] = "alt+1"; tab[4] <= '5'; tab[4]++) {
    rs_test_keys(window, tab);
    GtkRequisition least;
    gtk_widget_get_preferred_size(GTK_WIDGET(window), &least, NULL);
    g_assert_cmpint(least.width, <=, 1024);
    int height = 0;
    gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL,
                       NULL);
    g_assert_cmpint(height, <=, 600);
  }
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/views/planner", test_planner);
  g_test_add_func("/views/planner-steps", test_planner_steps_through_conflicts);
  g_test_add_func("/views/overview", test_overview);
  g_test_add_func("/views/bookings", test_bookings);
  g_test_add_func("/views/rows-not-checked", test_rows_not_checked);
  g_test_add_func("/views/place-is-kept", test_place_is_kept);
  g_test_add_func("/views/unusual-rows", test_unusual_rows);
  g_test_add_func("/views/several-files", test_several_files);
  g_test_add_func("/views/fits-small-window", test_fits_small_window);
  return g_test_run();
}
