/* Teachers and things in the window: their switches, their conflicts, and their planner. */
#include "resolve-scene.h"

#define LESSONS                                                                                    \
  "Room,Start,End,Subject,Teacher,Class,Helper\n"                                                  \
  "Lab,2099-01-15 09:00,2099-01-15 10:00,Chemistry,Ada Byron,7a,Kim\n"                             \
  "Hall,2099-01-15 09:30,2099-01-15 10:30,Drama,<b>Ben; Ada Byron,7b,Kim\n"                        \
  "Gym,2099-01-15 11:00,2099-01-15 12:00,Sport,<b>Ben,7a,Lou\n"                                    \
  "Gym,2099-01-15 11:30,2099-01-15 12:30,Dance,Cleo,7b,Max\n"                                      \
  "Online,2099-01-15 14:00,2099-01-15 15:00,Latin,Cleo,7a,\n"                                      \
  "Lab,2099-01-15 14:30,2099-01-15 15:30,Physics,Ada Byron,7a,\n"

static RsCounts check_again(RsWindow *window, const char *text) {
  RsWindow *later = rs_test_open_text("later.csv", text);
  rs_test_close(window);
  RsCounts counts = rs_test_find_conflicts(later);
  rs_test_close(later);
  return counts;
}

static void test_switches(void) {
  const char *text = "Room,Start,End,Guest,Lecturer,Minder\n"
                     "A,2099-01-15 09:00,2099-01-15 10:00,g,p,m\n"
                     "B,2099-01-15 09:00,2099-01-15 10:00,g,p,m\n";
  RsWindow *window = rs_test_open_text("lessons.csv", text);
  GtkSwitch *toggle = GTK_SWITCH(rs_test_find(window, "Also check “Lecturer”"));
  g_assert_true(gtk_switch_get_active(toggle));
  g_assert_null(rs_test_lookup(window, "Also check “Guest”"));
  g_assert_false(rs_test_shows(window, "Your corrections"));
  gtk_switch_set_active(toggle, FALSE);
  rs_test_find(window, "Column “Lecturer”: Not used");
  gtk_widget_activate_action(rs_test_find(window, "Column “Minder”: Not used"), "column.also-check",
                             NULL);
  rs_test_find(window, "Also check “Minder”");
  RsCounts counts = check_again(window, text);
  g_assert_cmpuint(counts.groups, ==, 1);
  g_assert_cmpuint(counts.of_kind[2].resources, ==, 0);
}

static void test_conflicts_and_planner(void) {
  RsWindow *window = rs_test_open_text("lessons.csv", LESSONS);
  rs_test_find(window, "Also check “Class”");
  rs_test_screenshot(window, "people-preview");
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "Rooms: 1 conflict. Teacher: 1 conflict. Class: 1 conflict.");
  rs_test_wait_for_text(window, "Class: 7a");
  rs_test_screenshot(window, "people-all");
  rs_test_choose(window, "Filter by Kind", "Teacher");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  find_bar(window, "Ada Byron\nHall · Drama\nThu, 15 Jan 2099, 09:30–10:30\nConflict");
  rs_test_assert_controls_are_named(window);
  rs_test_screenshot(window, "people-conflict");

  rs_test_press(window, "Planner");
  rs_test_choose(window, "Rows of the Planner", "Teacher");
  find_bar(window, "Cleo\nOnline · Latin\nThu, 15 Jan 2099, 14:00–15:00");
  rs_test_find(window, "Go to Name");
  rs_test_screenshot(window, "people-planner");
  rs_test_close(window);
}

static void test_a_new_time_solves_it(void) {
  RsWindow *window = check_text(LESSONS);
  rs_test_choose(window, "Filter by Kind", "Teacher");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  rs_test_press(window, "Change the time to 08:30–09:30");
  rs_test_wait_for_text(window, "Teacher: no conflicts.");
  rs_test_close(window);
}

static void test_vans(void) {
  RsWindow *window = rs_test_open_text("vans.csv", "Van,Start,End,Customer\n"
                                                   "Blue,2099-01-15 09:00,2099-01-15 11:00,Ada\n"
                                                   "Blue,2099-01-15 10:00,2099-01-15 12:00,Ben\n"
                                                   "Red,2099-01-16 10:00,2099-01-16 12:00,Cleo\n");
  rs_test_find(window, "Column “Van”: What is booked");
  rs_test_screenshot(window, "vans-preview");
  rs_test_find_conflicts(window);
  rs_test_find(window, "Move to Red");
  static const char *const views[] = {"Conflicts", "Planner", "Overview", "Bookings", "Van"};
  for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
    rs_test_press(window, views[i]);
    g_autofree char *name = g_strconcat("vans-", views[i], NULL);
    rs_test_screenshot(window, name);
    g_assert_false(rs_test_shows(window, " room") || rs_test_shows(window, " Room") ||
                   rs_test_shows(window, "Rooms"));
  }
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/people/switches", test_switches);
  g_test_add_func("/people/conflicts-and-planner", test_conflicts_and_planner);
  g_test_add_func("/people/a-new-time-solves-it", test_a_new_time_solves_it);
  g_test_add_func("/people/vans", test_vans);
  return g_test_run();
}
