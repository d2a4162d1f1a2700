/* The samples' three jobs, from the start page to what is handed out. */
#include "resolve-scene.h"

#include "support/cli.h"
#include "support/read-back.h"

RS_TEST_USES_FILE_CHOOSER

#define OWN_ROOMS "No, each calendar is a room of its own"

static RsWindow *open_sample(const char *name) {
  RsWindow *window = rs_test_open(NULL, NULL);
  rs_test_now = NEW_YEAR;
  rs_test_press(window, name);
  return window;
}

static void apply_plan(RsWindow *window, const char *moves) {
  rs_test_press(window, "Resolve All…");
  GtkWindow *plan = find_dialog("Resolve All");
  rs_test_wait_for_text(plan, moves);
  rs_test_press(plan, "Apply the Plan");
}

/* No folder is suggested for what is made from a sample. */
static void save_in_test_folder(const char *suggested, const char *typed) {
  g_autoptr(GFile) folder = g_file_new_for_path(rs_test_folder());
  gtk_file_chooser_set_current_folder(rs_test_find_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG), folder,
                                      NULL);
  rs_test_save_as(suggested, typed);
}

static void assert_copies_are_clear(const char *options) {
  g_autofree char *command = g_strdup_printf("\"$CLI\" check [A-Z]*/ %s && rm -r [A-Z]*/", options);
  g_auto(RsTestRun) run = rs_test_shell(command, 0);
  rs_test_assert_contains(run.out, "No conflicts");
}

/* Returns the dialog. */
static GtkWindow *save_copies(RsWindow *window, const char *button) {
  rs_test_wait_for_text(window, "All conflicts solved");
  rs_test_press(window, "Save Changes…");
  GtkWindow *dialog = find_dialog("Save Changes");
  rs_test_press(dialog, button);
  save_in_test_folder(NULL, NULL);
  rs_test_wait_for_text(dialog, "Saved in the folder");
  return dialog;
}

static void test_school(void) {
  RsWindow *window = open_sample("School Timetable");
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "4 conflicts found");
  apply_plan(window, "Moves 3 bookings. 1 booking needs another time.");
  rs_test_press(window, "Next Open Conflict");
  rs_test_keys(window, "ctrl+t Return");
  rs_test_wait_for_text(window, "All conflicts solved");

  rs_test_press(window, "Export…");
  GtkWindow *dialog = find_dialog("Export");
  rs_test_press(dialog, "Timetables to hand out");
  rs_test_choose(dialog, "Whose timetables", "Per Class");
  rs_test_press(dialog, "Export…");
  save_in_test_folder("Timetable - timetables.pdf", "classes");
  rs_test_find(dialog, "Show in Folder");
  g_autofree char *text = rs_test_read_pdf("classes.pdf");
  rs_test_assert_contains(text, "7A");
  rs_test_assert_contains(text, "Science");
  gtk_window_close(dialog);
  rs_test_close(window);
}

static void test_office(void) {
  RsWindow *window = open_sample("Room Calendars");
  rs_test_press(window, OWN_ROOMS);
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "4 conflicts found");
  g_assert_false(rs_test_shows(window, "UTC"));
  apply_plan(window, "Moves 4 bookings.");
  rs_test_close(window);

  /* A week later, nothing has been put right, and nothing is asked again. */
  window = open_sample("Room Calendars");
  rs_test_find_conflicts(window);
  GtkWindow *dialog = save_copies(
      window,
      "Save a corrected copy of Boardroom.ics, Maple Room.ics, Oak Room.ics, Studio.ics, …");
  rs_test_press(dialog, "Tell People…");
  GtkWindow *notices = find_dialog("Tell People");
  rs_test_wait_for_text(notices, "4 messages.");
  gtk_window_close(notices);
  assert_copies_are_clear("--room per-file");
  rs_test_close(window);
}

static void test_hotel(void) {
  RsWindow *window = open_sample("Hotel Workbook");
  rs_test_wait_for_text(window, "Sheets checked: “June”, “July”, “August”. The room list");
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "2 conflicts found");
  apply_plan(window, "Moves 2 bookings.");
  save_copies(window,
              "Save a corrected copy of Airbnb.csv, Booking.com.csv, Orchard House 2031.xlsx");
  assert_copies_are_clear("");
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/jobs/hotel", test_hotel);
  g_test_add_func("/jobs/office", test_office);
  g_test_add_func("/jobs/school", test_school);
  return g_test_run();
}
