/* Resolve All, the list of decisions, and what is saved. */
#include "resolve-scene.h"

#include "resolve/work-panel.h"

#include <fcntl.h>
#include <sys/file.h>

static char *read_file(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static char *name_file(const char *name) {
  return g_build_filename(g_get_user_cache_dir(), "test-files", name, NULL);
}

static void save_as(GtkWindow *dialog, const char *button, const char *suggested,
                    const char *name) {
  rs_test_press(dialog, button);
  GtkFileChooser *chooser = rs_test_find_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG);
  g_autofree char *offered = gtk_file_chooser_get_current_name(chooser);
  g_assert_cmpstr(offered, ==, suggested);
  g_autofree char *path = name_file(name);
  gtk_file_chooser_set_current_name(chooser, path);
  rs_test_settle();
  rs_test_press(chooser, "Save");
}

static void apply_plan(RsWindow *window) {
  click(window, "Resolve All…");
  click(find_dialog("Resolve All"), "Apply the Plan");
  rs_test_wait_until(!lookup_dialog("Resolve All"));
}

static void test_plan(void) {
  RsWindow *window = check_rows("plan.csv", ADA OTHERS);
  press_keys(window, "ctrl+shift+r");
  GtkWindow *dialog = find_dialog("Resolve All");
  expect(dialog, "Moves 1 booking. Removes 1 duplicate. Leaves 1 booking unresolved.");
  expect(dialog, "Move to Loft");
  expect(dialog, "Unresolved: no room is free");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "resolving-plan");
  rs_test_choose(dialog, "Rooms to offer", "Same Wing");
  expect(dialog, "Move to Studio");
  click(dialog, "Cancel");
  g_assert_cmpuint(rs_desk_get_counts(get_desk(window)).decisions, ==, 0);

  apply_plan(window);
  expect(window, "1 conflict left");
  expect(get_list(window), "Now in Studio");
  click(window, "Undo");
  expect(window, "3 conflicts found");
  rs_test_close(window);
}

static void test_keep_rules(void) {
  RsWindow *window = check_rows("keep.csv", "A,2024-01-15 09:00,2024-01-15 17:00,Long,,\n"
                                            "A,2024-01-15 10:00,2024-01-15 11:00,Early,,\n"
                                            "A,2024-01-15 12:00,2024-01-15 13:00,Late,,\n"
                                            "B,2024-01-16 12:00,2024-01-16 13:00,Other,,\n");
  click(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  expect(dialog, "Moves 1 booking.");
  expect(dialog, "Long");
  rs_test_choose(dialog, "Which bookings stay", "The booking in the earlier row");
  expect(dialog, "Moves 2 bookings.");

  click(dialog, "Save Without Applying…");
  GtkWindow *saver = find_dialog("Save the Plan");
  save_as(saver, "Save the change list as CSV", "keep - changes.csv", "keep-plan.csv");
  expect(saver, "Saved “keep-plan.csv”");
  g_autofree char *path = name_file("keep-plan.csv");
  g_autofree char *list = read_file(path);
  g_assert_true(strstr(list, "Early") && strstr(list, "Late") && !strstr(list, "Long"));
  g_assert_cmpuint(rs_desk_get_counts(get_desk(window)).decisions, ==, 0);
  gtk_window_close(saver);

  click(dialog, "Apply the Plan");
  expect(window, "All conflicts solved");
  rs_test_close(window);
}

static void test_long_plan(void) {
  g_autofree char *path = rs_test_write_big_file("long.csv", 40000);
  RsWindow *window = check_file(path);
  click(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  expect(dialog, "unresolved.");
  RsLazyList *list = rs_test_find_type(dialog, RS_TYPE_LAZY_LIST);
  g_assert_cmpuint(rs_lazy_list_get_count(list), ==, 20000);
  click(dialog, "Show Unresolved");
  expect(list, "Unresolved: no room is free");
  /* Closing the window takes its dialogs along. */
  rs_test_close(window);
  g_assert_null(lookup_dialog("Resolve All"));
}

static void test_saving(void) {
  g_autofree char *input = write_bookings("week.csv", ADA OTHERS);
  g_autofree char *before = read_file(input);
  RsWindow *window = check_file(input);
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(window, "Save Changes…")));
  click(window, "Move to Loft");
  click(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "resolving-save");

  save_as(dialog, "Save a corrected copy of week.csv", "week - corrected.csv", "week");
  expect(dialog, "“week.csv” already exists");
  save_as(dialog, "Save the change list as a workbook", "week - changes.xlsx", "list");
  expect(dialog, "Saved “list.xlsx”");
  click(dialog, "Save Something Else");
  save_as(dialog, "Save a corrected copy of week.csv", "week - corrected.csv", "fixed.csv");
  expect(dialog, "Saved “fixed.csv”");
  rs_test_find(dialog, "Open");
  rs_test_find(dialog, "Show in Folder");
  rs_test_screenshot(dialog, "resolving-saved");

  g_autoptr(GString) expected = g_string_new(before);
  g_string_replace(expected, "Hall,2024-01-15 09:00", "Loft,2024-01-15 09:00", 1);
  g_autofree char *path = name_file("fixed.csv");
  g_autofree char *copy = read_file(path);
  g_autofree char *after = read_file(input);
  g_assert_cmpstr(copy, ==, expected->str);
  g_assert_cmpstr(after, ==, before);

  click(dialog, "Check the Copy");
  RsWindow *second = RS_WINDOW(find_dialog("fixed.csv"));
  g_assert_cmpuint(rs_test_find_conflicts(second).groups, ==, 2);
  rs_test_close(second);
  rs_test_close(window);
}

/* While the test holds the decisions file, the disk seems to hang; the window must not. */
static void test_cancel(void) {
  RsWindow *window = check_rows("slow.csv", ADA OTHERS);
  click(window, "Move to Loft");
  click(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  g_autofree char *decisions = rs_review_choose_path(rs_test_wait_for_result(window));
  int lock = open(decisions, O_RDONLY | O_CLOEXEC);
  g_assert_cmpint(flock(lock, LOCK_EX), ==, 0);
  rs_desk_refresh(get_desk(window));

  save_as(dialog, "Save a corrected copy of slow.csv", "slow - corrected.csv", "never.csv");
  rs_test_wait_for_text(dialog, "Saving “never.csv”");
  rs_test_screenshot(dialog, "resolving-saving");
  rs_test_press(rs_test_find_type(dialog, RS_TYPE_WORK_PANEL), "Cancel");
  close(lock);
  expect(dialog, "Corrected Copy");
  g_autofree char *path = name_file("never.csv");
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
  rs_test_close(window);
}

static void test_export(void) {
  RsWindow *window = check_rows("export.csv", ADA OTHERS);
  click(window, "Move to Loft");
  expect(window, "2 conflicts left");
  click(window, "Export…");
  gpointer question = rs_test_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG);
  g_assert_null(lookup_dialog("Export"));
  rs_test_screenshot(question, "resolving-export");
  click(question, "Save Changes…");
  gtk_window_close(find_dialog("Save Changes"));
  click(window, "Export…");
  click(NULL, "Export Without Decisions…");
  gtk_window_close(find_dialog("Export"));
  rs_test_close(window);
}

static void test_next_week(void) {
  RsWindow *window = check_rows("week 1.csv", ADA OTHERS);
  click(window, "Move to Loft");
  press_keys(window, "End");
  click(window, "Accept the Overlap");
  rs_test_fill(window, "Note", "They share");
  click(window, "Accept");
  expect(window, "2 conflicts left, 1 of them accepted");
  rs_test_close(window);

  /* The rows are in another order, and Ada now stays longer. */
  window = check_rows("week 2.csv", OTHERS "Hall,2024-01-15 09:00,2024-01-15 11:30,Ada,East,\n");
  expect(window, "3 conflicts left, 1 of them accepted");
  expect(window, "1 decision is out of date.");
  press_keys(window, "ctrl+d");
  GtkWindow *dialog = find_dialog("Decisions");
  expect(dialog, "Accept the overlap: They share");
  click(dialog, "Show Out of Date");
  expect(dialog, "Decided in “week 1.csv”");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "resolving-decisions");
  click(dialog, "Take Back");
  rs_test_wait_until(!rs_test_shows(dialog, "Move to Loft"));
  g_assert_cmpuint(rs_desk_get_counts(get_desk(window)).out_of_date, ==, 0);
  click(dialog, "Show in Planner");
  expect(window, "Overlap accepted: They share");
  rs_test_close(window);
}

static void test_unreadable(gconstpointer fault) {
  RsWindow *window = check_rows("unreadable.csv", ADA OTHERS);
  click(window, "Move to Loft");
  expect(window, "2 conflicts left");
  g_autofree char *path = rs_review_choose_path(rs_test_wait_for_result(window));
  rs_test_close(window);
  g_autofree char *contents = read_file(path);
  if (g_str_equal(fault, "newer"))
    *strpbrk(contents, "123456789") = '9';
  else
    *strstr(contents, "Loft") = 'S';
  g_assert_true(g_file_set_contents(path, contents, -1, NULL));

  window = check_rows("unreadable.csv", ADA OTHERS);
  expect(window, "Nothing can be decided until");
  expect(window, fault);
  g_assert_null(rs_test_lookup(window, "Resolve All…"));
  rs_test_screenshot(window, "resolving-unreadable");
  g_autofree char *kept = read_file(path);
  g_assert_cmpstr(kept, ==, contents);

  click(window, "Start Afresh");
  click(NULL, "OK");
  click(window, "Move to Studio");
  expect(window, "2 conflicts left");
  g_autofree char *aside_path = g_strconcat(path, ".old-1", NULL);
  g_autofree char *aside = read_file(aside_path);
  g_assert_cmpstr(aside, ==, contents);
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/resolving/plan", test_plan);
  g_test_add_func("/resolving/keep-rules", test_keep_rules);
  g_test_add_func("/resolving/long-plan", test_long_plan);
  g_test_add_func("/resolving/saving", test_saving);
  g_test_add_func("/resolving/cancel", test_cancel);
  g_test_add_func("/resolving/export", test_export);
  g_test_add_func("/resolving/next-week", test_next_week);
  g_test_add_data_func("/resolving/damaged", "damaged", test_unreadable);
  g_test_add_data_func("/resolving/newer", "newer", test_unreadable);
  return g_test_run();
}
