/* Resolve All, the list of decisions, and their file. */
#include "resolve-scene.h"

#include "export/export-form.h"

#include "model/settings.h"

static void apply_plan(RsWindow *window) {
  rs_test_press(window, "Resolve All…");
  rs_test_press(find_dialog("Resolve All"), "Apply the Plan");
  rs_test_wait_until(!lookup_dialog("Resolve All"));
}

static void test_plan(void) {
  RsWindow *window = check_rows("plan.csv", ADA OTHERS);
  rs_test_keys(window, "ctrl+shift+r");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_wait_for_text(dialog,
                        "Moves 1 booking. Removes 1 duplicate. Leaves 1 booking unresolved.");
  rs_test_wait_for_text(dialog, "Move to Loft");
  rs_test_wait_for_text(dialog, "Unresolved. ");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "resolving-plan");
  rs_test_choose(dialog, "Rooms to offer", "Same View");
  rs_test_wait_for_text(dialog, "Move to Studio");
  rs_test_press(dialog, "Cancel");
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).decisions, ==, 0);

  apply_plan(window);
  rs_test_wait_for_text(window, "1 conflict left");
  rs_test_wait_until(!rs_test_shows(get_list(window), "Ada"));
  rs_test_wait_for_text(get_list(window), "Gus");
  rs_test_press(window, "Undo");
  rs_test_wait_for_text(window, "3 conflicts found");
  rs_test_close(window);
}

static void test_keep_rules(void) {
  RsWindow *window = check_rows("keep.csv", "A,2024-01-15 09:00,2024-01-15 17:00,Long,,\n"
                                            "A,2024-01-15 10:00,2024-01-15 11:00,Early,,\n"
                                            "A,2024-01-15 12:00,2024-01-15 13:00,Late,,\n"
                                            "B,2024-01-16 12:00,2024-01-16 13:00,Other,,\n");
  rs_test_press(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_wait_for_text(dialog, "Moves 1 booking.");
  rs_test_wait_for_text(dialog, "Long");
  rs_test_choose(dialog, "Which bookings stay", "The booking in the earlier row");
  rs_test_wait_for_text(dialog, "Moves 2 bookings.");

  rs_test_press(dialog, "Apply the Plan");
  rs_test_wait_for_text(window, "All conflicts solved");
  rs_test_close(window);
}

static void choose_line(GtkWindow *dialog, guint64 index) {
  rs_lazy_list_choose(rs_test_find_type(dialog, RS_TYPE_LAZY_LIST), index);
  rs_test_settle();
}

static void test_objections(void) {
  RsWindow *window = check_table("seats.csv", "Room,Seats,Start,End,Guest,Attendees\n"
                                              "A,30,2024-01-15 09:00,2024-01-15 11:00,Ada,20\n"
                                              "A,30,2024-01-15 10:00,2024-01-15 12:00,Ben,25\n"
                                              "B,40,2024-01-16 10:00,2024-01-16 12:00,Cleo,5\n"
                                              "C,28,2024-01-16 10:00,2024-01-16 12:00,Dan,5\n");
  rs_test_press(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_wait_for_text(dialog, "Move to B (25 people, 40 seats)");
  choose_line(dialog, 0);
  rs_test_screenshot(dialog, "resolving-objections");
  rs_test_press(dialog, "Not That One");
  rs_test_wait_for_text(dialog, "Move to C (25 people, 28 seats)");
  choose_line(dialog, 0);
  rs_test_press(dialog, "Pin Where It Is");
  rs_test_wait_for_text(dialog, "Move to B (20 people, 40 seats)");
  rs_test_press(dialog, "Forget My Objections");
  rs_test_wait_for_text(dialog, "Move to B (25 people, 40 seats)");

  rs_test_press(dialog, "Only from Mon, 1 Jan 2024 on");
  rs_test_fill(dialog, "Leave what starts before", "2024-01-16");
  rs_test_keys(dialog, "Return");
  rs_test_wait_for_text(dialog, "Leaves 1 booking unresolved.");
  rs_test_close(window);
}

static void test_reshuffle(void) {
  RsWindow *window = check_table("tight.csv", "Room,Arrival,Departure,Guest\n"
                                              "1,2031-03-01,2031-03-05,Ada\n"
                                              "1,2031-03-04,2031-03-08,Ben\n"
                                              "2,2031-03-01,2031-03-03,Cleo\n"
                                              "2,2031-03-06,2031-03-09,Dan\n");
  rs_test_press(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_wait_for_text(dialog, "Moving 2 more bookings clears it.");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "resolving-reshuffle");
  rs_test_press(dialog, "Reshuffle");
  rs_test_wait_for_text(dialog, "Moves 2 bookings.");
  rs_test_press(dialog, "Do Not Reshuffle");
  rs_test_press(dialog, "Reshuffle");
  rs_test_press(dialog, "Apply the Plan");
  rs_test_wait_for_text(window, "All conflicts solved");
  rs_test_close(window);
}

static void test_people_get_times(void) {
  RsWindow *window = check_table("taught.csv", "Room,Day,Start,End,Weeks,Course,Teacher\n"
                                               "A,Mon,9:00,11:00,1-6,Algebra,Kim\n"
                                               "B,Mon,10:00,12:00,1-6,Botany,Kim\n");
  rs_test_screenshot(window, "resolving-teacher");
  rs_test_press(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_wait_for_text(dialog, "1 booking needs another time.");
  choose_line(dialog, 0);
  rs_test_find(dialog, "Change the time to 11:00–13:00");
  rs_test_screenshot(dialog, "resolving-people");
  rs_test_press(dialog, "Change the time to 11:00–13:00");
  rs_test_wait_for_text(dialog, "There is nothing to resolve.");
  rs_test_close(window);
}

static void test_long_plan(void) {
  g_autofree char *path = rs_test_write_big_file("long.csv", 40000);
  RsWindow *window = check_file(path);
  rs_test_press(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_wait_for_text(dialog, "unresolved.");
  RsLazyList *list = rs_test_find_type(dialog, RS_TYPE_LAZY_LIST);
  g_assert_cmpuint(rs_lazy_list_get_count(list), ==, 20000);
  rs_test_press(dialog, "Show Unresolved");
  rs_test_wait_for_text(list, "Unresolved. ");
  /* Closing the window takes its dialogs along. */
  rs_test_close(window);
  g_assert_null(lookup_dialog("Resolve All"));
}

static void test_plan_larger_than_memory(void) {
  g_autoptr(GString) rows = g_string_new("B,2024-01-15 09:00,2024-01-15 10:00,Early,,\n");
  for (guint i = 0; i < 35000; i++)
    g_string_append_printf(rows, "A,%u-01-15 09:00,%u-01-15 10:00,Guest %u,,\n", 2025 + i % 5000,
                           2025 + i % 5000, i);
  for (guint i = 0; i < 12; i++)
    g_string_append_printf(rows, "C%u,2024-01-15 09:00,2024-01-15 10:00,Early,,\n", i);
  g_object_set(rs_settings_get_default(), "memory-mib", 32, NULL);
  RsWindow *window = check_rows("large.csv", rows->str);
  g_object_set(rs_settings_get_default(), "memory-mib", 256, NULL);
  rs_test_press(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_wait_for_text(dialog, "Moves 30,000 bookings.");
  rs_test_press(dialog, "Apply the Plan");
  rs_test_wait_for_text(window, "All conflicts solved");
  rs_test_close(window);
}

static void test_export(void) {
  RsWindow *window = check_rows("export.csv", ADA OTHERS);
  rs_test_press(window, "Move to Loft");
  rs_test_wait_for_text(window, "2 conflicts left");
  rs_test_press(window, "Export…");
  GtkWindow *dialog = find_dialog("Export");
  rs_test_wait_for_text(dialog, "2 conflicts · With your decisions");
  rs_test_wait_for_text(dialog, "3 conflicts · Without your decisions");
  rs_test_screenshot(dialog, "resolving-export");
  RsExportForm *form = rs_test_find_type(dialog, RS_TYPE_EXPORT_FORM);
  g_assert_cmpuint(rs_timetable_get_counts(rs_export_form_get_timetable(form)).groups, ==, 2);
  rs_test_press(dialog, "Conflicts in the file itself");
  g_assert_cmpuint(rs_timetable_get_counts(rs_export_form_get_timetable(form)).groups, ==, 3);
  gtk_window_close(dialog);
  rs_test_close(window);
}

static void test_next_week(void) {
  RsWindow *window = check_rows("week 1.csv", ADA OTHERS);
  rs_test_press(window, "Move to Loft");
  rs_test_keys(window, "End");
  rs_test_press(window, "Accept the Overlap");
  rs_test_fill(window, "Note", "They share");
  rs_test_press(window, "Accept");
  rs_test_wait_for_text(window, "2 conflicts left, 1 of them accepted");
  rs_test_close(window);

  /* The rows are in another order, and Ada now stays longer. */
  window = check_rows("week 2.csv", OTHERS "Hall,2024-01-15 09:00,2024-01-15 11:30,Ada,East,\n");
  rs_test_wait_for_text(window, "3 conflicts left, 1 of them accepted");
  rs_test_wait_for_text(window, "1 decision is out of date.");
  rs_test_keys(window, "ctrl+d");
  GtkWindow *dialog = find_dialog("Decisions");
  rs_test_wait_for_text(dialog, "Accept the overlap: They share");
  rs_test_press(dialog, "Show Out of Date");
  rs_test_wait_for_text(dialog, "Decided in “week 1.csv”");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "resolving-decisions");
  rs_test_press(dialog, "Take Back");
  rs_test_wait_until(!rs_test_shows(dialog, "Move to Loft"));
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).out_of_date, ==, 0);
  rs_test_press(dialog, "Show in Planner");
  rs_test_wait_for_text(window, "Overlap accepted: They share");
  rs_test_close(window);
}

static void test_done_and_forgotten(void) {
  RsWindow *window = check_rows("week 1.csv", ADA OTHERS);
  rs_test_press(window, "Move to Loft");
  rs_test_wait_for_text(window, "2 conflicts left");
  rs_test_close(window);

  window = check_rows("week 2.csv", OTHERS "Loft,2024-01-15 09:00,2024-01-15 11:00,Ada,West,\n");
  rs_test_wait_for_text(window, "1 change is already done in this file.");
  g_autofree char *path =
      g_strdup(rs_review_get_path(rs_decider_get_review(get_decider(window)), 0));
  g_autofree char *saved = read_file(path);
  rs_test_assert_contains(saved, "Ada");
  rs_test_keys(window, "ctrl+d");
  GtkWindow *dialog = find_dialog("Decisions");
  rs_test_wait_for_text(dialog, "This file has the change already.");
  rs_test_screenshot(dialog, "resolving-done");
  rs_test_press(dialog, "Forget Decisions…");
  gpointer question = rs_test_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG);
  rs_test_screenshot(question, "resolving-forget");
  rs_test_press(question, "Forget");
  rs_test_wait_for_text(dialog, "Nothing has been decided.");
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
  gtk_window_close(dialog);
  rs_test_close(window);
}

static void test_unreadable(gconstpointer fault) {
  RsWindow *window = check_rows("unreadable.csv", ADA OTHERS);
  rs_test_press(window, "Move to Loft");
  rs_test_wait_for_text(window, "2 conflicts left");
  g_autofree char *path =
      g_strdup(rs_review_get_path(rs_decider_get_review(get_decider(window)), 0));
  rs_test_close(window);
  g_autofree char *saved = read_file(path);
  g_autoptr(GString) contents = g_string_new(saved);
  guint n_changed = g_str_equal(fault, "newer")
                        ? g_string_replace(contents, "decisions 2", "decisions 9", 1)
                        : g_string_replace(contents, "Loft", "Soft", 1);
  g_assert_cmpuint(n_changed, ==, 1);
  g_assert_true(g_file_set_contents(path, contents->str, -1, NULL));

  window = check_rows("unreadable.csv", ADA OTHERS);
  rs_test_wait_for_text(window, "Nothing can be decided until");
  rs_test_wait_for_text(window, fault);
  g_assert_null(rs_test_lookup(window, "Resolve All…"));
  rs_test_screenshot(window, "resolving-unreadable");
  g_autofree char *kept = read_file(path);
  g_assert_cmpstr(kept, ==, contents->str);

  rs_test_press(window, "Start Afresh");
  rs_test_press(NULL, "OK");
  rs_test_press(window, "Move to Studio");
  rs_test_wait_for_text(window, "2 conflicts left");
  g_autofree char *aside_path = g_strconcat(path, ".old-1", NULL);
  g_autofree char *aside = read_file(aside_path);
  g_assert_cmpstr(aside, ==, contents->str);
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/resolving/plan", test_plan);
  g_test_add_func("/resolving/keep-rules", test_keep_rules);
  g_test_add_func("/resolving/objections", test_objections);
  g_test_add_func("/resolving/reshuffle", test_reshuffle);
  g_test_add_func("/resolving/people-get-times", test_people_get_times);
  g_test_add_func("/resolving/long-plan", test_long_plan);
  g_test_add_func("/resolving/plan-larger-than-memory", test_plan_larger_than_memory);
  g_test_add_func("/resolving/export", test_export);
  g_test_add_func("/resolving/next-week", test_next_week);
  g_test_add_func("/resolving/done-and-forgotten", test_done_and_forgotten);
  g_test_add_data_func("/resolving/damaged", "damaged", test_unreadable);
  g_test_add_data_func("/resolving/newer", "newer", test_unreadable);
  return g_test_run();
}
