/* The corrected copy and the change list, through the real file chooser. */
#include "resolve-scene.h"

#include "resolve/work-panel.h"
#include "support/read-back.h"

#include <fcntl.h>
#include <sys/file.h>

RS_TEST_USES_FILE_CHOOSER

static void save_as(GtkWindow *dialog, const char *button, const char *suggested,
                    const char *name) {
  rs_test_press(dialog, button);
  rs_test_save_as(suggested, name);
}

static void test_saving(void) {
  g_autofree char *input = write_bookings("week.csv", ADA OTHERS);
  g_autofree char *before = read_file(input);
  RsWindow *window = check_file(input);
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(window, "Save Changes…")));
  rs_test_press(window, "Move to Loft");
  rs_test_press(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "resolving-save");

  save_as(dialog, "Save a corrected copy of week.csv", "week - corrected.csv", "week");
  rs_test_wait_for_text(dialog, "“week.csv” already exists");
  save_as(dialog, "Save the change list as a workbook", "week - changes.xlsx", "list");
  rs_test_wait_for_text(dialog, "Saved “list.xlsx”");
  rs_test_press(dialog, "Save Something Else");
  save_as(dialog, "Save a corrected copy of week.csv", "week - corrected.csv", "fixed.csv");
  rs_test_wait_for_text(dialog, "Saved “fixed.csv”");
  rs_test_find(dialog, "Open");
  rs_test_find(dialog, "Show in Folder");
  rs_test_screenshot(dialog, "resolving-saved");

  g_autoptr(GString) expected = g_string_new(before);
  g_string_replace(expected, "Hall,2024-01-15 09:00", "Loft,2024-01-15 09:00", 1);
  g_autofree char *path = rs_test_path("fixed.csv");
  g_autofree char *copy = read_file(path);
  g_autofree char *after = read_file(input);
  g_assert_cmpstr(copy, ==, expected->str);
  g_assert_cmpstr(after, ==, before);

  rs_test_press(dialog, "Tell People…");
  GtkWindow *notices = find_dialog("Tell People");
  rs_test_wait_for_text(notices, "1 message.");
  rs_test_wait_for_text(notices, "Hello Ada,");
  rs_test_assert_controls_are_named(notices);
  rs_test_screenshot(notices, "resolving-notices");
  rs_test_press(notices, "Copy");
  assert_clipboard(window, "Hello Ada,\n\nYour booking has changed:\n\n"
                           "Before: Hall, Mon, 15 Jan 2024, 09:00–11:00\n"
                           "Now: Loft, Mon, 15 Jan 2024, 09:00–11:00");
  save_as(notices, "Save All as Text…", "week - messages.txt", "told");
  rs_test_wait_for_notice("Saved “told.txt”");
  g_autofree char *told = rs_test_read("told.txt");
  rs_test_assert_contains(told, "To: Ada\n");
  gtk_window_close(notices);

  rs_test_press(dialog, "Check the Copy");
  RsWindow *second = RS_WINDOW(find_dialog("fixed.csv"));
  g_assert_cmpuint(rs_test_find_conflicts(second).groups, ==, 2);
  rs_test_close(second);
  rs_test_close(window);
}

#define CALENDAR "Subject,Start Date,Start Time,End Date,End Time\n"
#define BUDGET "Budget,1/15/2024,9:00 AM,1/15/2024,11:00 AM\n"
#define VISIT "Visit,1/15/2024,10:00 AM,1/15/2024,11:30 AM\n"
#define CHOIR "Choir,1/15/2024,6:00 PM,1/15/2024,7:00 PM\n"

static void test_file_for_each_room(void) {
  g_autofree char *oak = rs_test_write("Oak.csv", CALENDAR BUDGET VISIT);
  g_autofree char *elm = rs_test_write("Elm.csv", CALENDAR CHOIR);
  RsWindow *window = rs_test_open(oak, elm, NULL);
  rs_test_press(window, "None: each file is a room of its own");
  rs_test_find_conflicts(window);
  rs_test_press(window, "Move to Elm");
  rs_test_press(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  rs_test_screenshot(dialog, "resolving-save-several");
  save_as(dialog, "Save a corrected copy of Oak.csv, Elm.csv", NULL, NULL);
  rs_test_wait_for_text(dialog, "Saved in the folder “Corrected”");
  rs_test_screenshot(dialog, "resolving-saved-several");
  rs_test_assert_file("Corrected/Oak.csv", CALENDAR VISIT);
  rs_test_assert_file("Corrected/Elm.csv", CALENDAR CHOIR BUDGET);

  rs_test_press(dialog, "Check the Copies");
  rs_test_wait_until(gtk_application_get_active_window(
                         gtk_window_get_application(GTK_WINDOW(window))) != GTK_WINDOW(window));
  RsWindow *second =
      RS_WINDOW(gtk_application_get_active_window(gtk_window_get_application(GTK_WINDOW(window))));
  RsCounts counts = rs_test_find_conflicts(second);
  g_assert_true(counts.rows == 3 && counts.rooms == 2 && counts.groups == 0);
  rs_test_close(second);
  rs_test_close(window);
}

static void test_workbook_with_macros(void) {
  rs_test_make_workbook("office stays.xlsm");
  g_autofree char *input = rs_test_path("stays.xlsm");
  RsWindow *window = check_file(input);
  rs_test_press(window, "Move to 102");
  rs_test_press(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  save_as(dialog, "Save a corrected copy of stays.xlsm", "stays - corrected.xlsm", "fixed");
  rs_test_wait_for_text(dialog, "Saved “fixed.xlsm”");
  rs_test_assert_read_back("changes stays.xlsm fixed.xlsm | tail -n +2", "Stays!A2|#102\n");
  rs_test_close(window);
}

/* While the test holds the decisions file, the disk seems to hang; the window must not. */
static void test_cancel(void) {
  RsWindow *window = check_rows("slow.csv", ADA OTHERS);
  rs_test_press(window, "Move to Loft");
  rs_test_press(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  g_autofree char *decisions =
      g_strdup(rs_review_get_path(rs_decider_get_review(get_decider(window)), 0));
  int lock = open(decisions, O_RDONLY | O_CLOEXEC);
  g_assert_cmpint(flock(lock, LOCK_EX), ==, 0);
  rs_decider_refresh(get_decider(window));

  save_as(dialog, "Save a corrected copy of slow.csv", "slow - corrected.csv", "never.csv");
  rs_test_wait_for_text(dialog, "Saving “never.csv”");
  rs_test_screenshot(dialog, "resolving-saving");
  rs_test_press(rs_test_find_type(dialog, RS_TYPE_WORK_PANEL), "Cancel");
  close(lock);
  rs_test_wait_for_text(dialog, "Corrected Copy");
  g_autofree char *path = rs_test_path("never.csv");
  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
  rs_test_close(window);
}

static void test_plan(void) {
  RsWindow *window = check_rows("plan.csv", ADA OTHERS);
  rs_test_press(window, "Resolve All…");
  GtkWindow *dialog = find_dialog("Resolve All");
  rs_test_press(dialog, "Save Without Applying…");
  GtkWindow *saver = find_dialog("Save the Plan");
  save_as(saver, "Save the change list as CSV", "plan - changes.csv", "proposed.csv");
  rs_test_wait_for_text(saver, "Saved “proposed.csv”");
  g_autofree char *path = rs_test_path("proposed.csv");
  g_autofree char *list = read_file(path);
  g_assert_true(strstr(list, "3,moved,Hall,Loft,") && strstr(list, "5,removed,Loft,"));
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).decisions, ==, 0);
  gtk_window_close(saver);
  rs_test_close(window);
}

#define EVENT(subject, room, day, more)                                                            \
  "BEGIN:VEVENT\nUID:" subject "\nSUMMARY:" subject "\nLOCATION:" room                             \
  "\nDTSTART;TZID=Europe/Berlin:202409" day "T190000\nDURATION:PT2H\n" more "END:VEVENT\n"
#define EVENTS(room, more)                                                                         \
  "BEGIN:VCALENDAR\n" EVENT("Choir", room, "03", "RRULE:FREQ=WEEKLY;COUNT=4\n" more)               \
      EVENT("Play", "Oak", "17", "") EVENT("Chess", "Elm", "02", "") "END:VCALENDAR\n"

static void test_calendar(void) {
  g_autofree char *input = rs_test_write("hall.ics", EVENTS("Oak", ""));
  RsWindow *window = rs_test_open(input, NULL);
  rs_test_wait_for_text(window, "Choir");
  rs_test_screenshot(window, "calendar-preview");
  rs_test_find_conflicts(window);
  rs_test_press(window, "Move to Elm");
  rs_test_screenshot(window, "calendar-moved");
  rs_test_press(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  save_as(dialog, "Save a corrected copy of hall.ics", "hall - corrected.ics", "fixed");
  rs_test_wait_for_text(dialog, "Saved “fixed.ics”");
  rs_test_assert_file("fixed.ics", EVENTS("Elm", "SEQUENCE:1\n"));
  gtk_window_close(dialog);
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/saving/files", test_saving);
  g_test_add_func("/saving/cancel", test_cancel);
  g_test_add_func("/saving/plan", test_plan);
  g_test_add_func("/saving/file-for-each-room", test_file_for_each_room);
  g_test_add_func("/saving/workbook-with-macros", test_workbook_with_macros);
  g_test_add_func("/saving/calendar", test_calendar);
  return g_test_run();
}
