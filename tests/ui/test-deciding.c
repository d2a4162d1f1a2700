/* Decisions about single bookings: by button, by key and by dragging. */
#include "lists/room-picker.h"
#include "resolve-scene.h"

#include "model/settings.h"

#define ADA_BAR "Hall\nAda\nMon, 15 Jan 2024, 09:00–11:00"
#define BEN_BAR "Hall\n<b>Ben & Co\nMon, 15 Jan 2024, 10:30–12:00"

static void test_buttons(void) {
  RsWindow *window = check_rows("buttons.csv", ADA OTHERS);
  rs_test_find(window, "Move to Studio");
  rs_test_find(window, "Change the time to 08:30–10:30");
  g_assert_null(rs_test_lookup(window, "Remove the Duplicate"));
  rs_test_assert_controls_are_named(window);
  rs_test_screenshot(window, "deciding-open");

  rs_test_press(window, "Move to Loft");
  rs_test_wait_for_text(window, "2 conflicts left");
  rs_test_find(window, "Solved");
  rs_test_wait_for_text(window, "Moved from Hall");
  g_assert_false(rs_test_shows(get_list(window), "Ada"));
  rs_test_press(window, "Take Back");
  rs_test_wait_for_text(get_list(window), "Ada");
  rs_test_wait_for_text(window, "Conflict 1 of 3");
  rs_test_press(window, "Move to Loft");
  rs_test_wait_for_text(window, "This booking is in no conflict");
  find_bar(window, BEN_BAR);
  g_assert_null(rs_test_lookup(window, ADA_BAR "\nConflict"));
  rs_test_screenshot(window, "deciding-moved");

  rs_test_press(window, "Next Open Conflict");
  rs_test_press(window, "Remove the Duplicate");
  rs_test_wait_for_text(window, "1 conflict left");
  rs_test_wait_for_text(window, "Solved");

  rs_test_press(window, "Next Open Conflict");
  rs_test_wait_for_text(window, "No room that fits is free at this time.");
  rs_test_press(window, "Accept the Overlap");
  rs_test_fill(window, "Note", "<i>Both</i> agreed");
  rs_test_assert_controls_are_named(window);
  rs_test_press(window, "Accept");
  rs_test_wait_for_text(window, "1 conflict left, and accepted");
  rs_test_wait_for_text(window, "Overlap accepted: <i>Both</i> agreed");
  rs_test_wait_for_text(get_list(window), "Accepted");
  rs_test_wait_for_text(window, "1 booking moved. 1 duplicate removed. 1 overlap accepted.");
  rs_test_find(window, "Studio\nGus\nMon, 15 Jan 2024, 14:00–16:00\nAccepted overlap");
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  rs_test_screenshot(window, "deciding-accepted");
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);

  rs_test_keys(window, "alt+4");
  rs_test_wait_for_text(window, "Decision: Moved from Hall\nRow: 2\nRoom: Loft\n");
  rs_test_wait_for_text(window, "7 bookings");
  g_assert_false(rs_test_shows(window, "Conflict\nRow: 3\n"));
  g_assert_false(rs_test_shows(window, "Row: 5\n"));
  rs_test_wait_for_text(window, "Accepted\nRow: 6\n");
  rs_test_screenshot(window, "deciding-bookings");
  rs_test_press(window, "Undo");
  rs_test_wait_for_text(window, "Conflict\nRow: 6\n");
  rs_test_press(window, "Redo");

  rs_test_keys(window, "alt+3");
  rs_test_wait_for_text(window, "1 room has conflicts");
  rs_test_press(window, "Undo");
  rs_test_press(window, "Undo");
  rs_test_wait_for_text(window, "2 rooms have conflicts");
  rs_test_press(window, "Undo");
  rs_test_wait_for_text(window, "3 conflicts found");
  rs_test_press(window, "Redo");
  rs_test_wait_for_text(window, "2 conflicts left");
  rs_test_close(window);
}

static void test_keys(void) {
  RsWindow *window = check_rows("keys.csv", ADA OTHERS);
  rs_test_keys(window, "Delete");
  rs_test_wait_for_notice("Only a duplicate can be removed");
  rs_test_keys(window, "ctrl+t Down Return");
  rs_test_find(window, "Hall\nAda\nMon, 15 Jan 2024, 12:00–14:00");
  rs_test_keys(window, "ctrl+z");
  rs_test_wait_for_text(window, "3 conflicts found");
  rs_test_keys(window, "ctrl+m Return");
  rs_test_wait_for_text(window, "Moved from Hall");
  rs_test_wait_until(gtk_widget_is_focus(rs_test_find(window, "Next Open Conflict")));
  rs_test_keys(window, "Return");
  rs_test_find(window, "Remove the Duplicate");
  rs_test_keys(window, "Delete");
  rs_test_wait_for_text(window, "1 conflict left");
  rs_test_keys(window, "F4");
  rs_test_wait_for_text(window, "No room that fits is free");
  rs_test_keys(window, "ctrl+k");
  rs_test_keys(window, "o k Return");
  rs_test_wait_for_text(window, "Overlap accepted: ok");
  rs_test_keys(window, "F4");
  rs_test_wait_for_notice("Every conflict in this list is solved or accepted");

  rs_test_keys(window, "ctrl+z ctrl+z ctrl+z ctrl+z");
  rs_test_wait_for_text(window, "3 conflicts found");
  rs_test_keys(window, "ctrl+y ctrl+shift+z ctrl+y");
  rs_test_wait_for_text(window, "1 conflict left, and accepted");
  rs_test_close(window);
}

static void test_like(void) {
  RsWindow *window = check_rows("like.csv", ADA OTHERS);
  rs_test_find(window, "Move to Loft");
  rs_test_choose(window, "Rooms to offer", "Same View");
  rs_test_wait_until(rs_test_lookup(window, "Move to Studio") &&
                     !rs_test_lookup(window, "Move to Loft"));
  rs_test_keys(window, "F5");
  rs_test_wait_for_result(window);
  rs_test_find(window, "Move to Studio");
  g_assert_null(rs_test_lookup(window, "Move to Loft"));
  rs_test_choose(window, "Rooms to offer", "Any room");
  rs_test_find(window, "Move to Loft");
  rs_test_close(window);
}

static void move_to(RsWindow *window, const char *room) {
  rs_test_press(window, "Other Room");
  rs_test_press(rs_test_find_type(window, RS_TYPE_ROOM_PICKER), room);
}

static void test_warning(void) {
  RsWindow *window = check_rows("warning.csv", ADA OTHERS);
  rs_test_keys(window, "End");
  move_to(window, "Loft");
  rs_test_wait_for_text(NULL, "This would cause a conflict in Loft with Jun");
  rs_test_screenshot(rs_test_find_type(NULL, ADW_TYPE_MESSAGE_DIALOG), "deciding-warning");
  rs_test_press(NULL, "Cancel");
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).decisions, ==, 0);

  move_to(window, "Loft");
  rs_test_press(NULL, "Move Anyway");
  rs_test_wait_for_text(window, "3 conflicts left");
  rs_test_wait_for_text(get_list(window), "Moved from Studio");
  rs_test_press(window, "Show 1 New Conflict");
  rs_test_find(window, "Loft\nGus\nMon, 15 Jan 2024, 14:00–16:00\nConflict");
  rs_test_wait_for_text(window, "Overlaps by 2 hours");
  rs_test_screenshot(window, "deciding-caused");
  rs_test_keys(window, "alt+4");
  rs_test_wait_for_text(window, "Conflict\nRow: 9\n");
  rs_test_keys(window, "alt+3");
  rs_test_find(window, "Loft: 2 conflicts");
  rs_test_wait_for_text(window, "2 rooms have conflicts");
  rs_test_close(window);
}

static void test_typed_time(void) {
  RsWindow *window = check_rows("time.csv", ADA OTHERS);
  rs_test_press(window, "Other Time");
  rs_test_assert_controls_are_named(window);
  rs_test_fill(window, "Start date", "3/4/2024");
  rs_test_wait_for_text(window, "Write the date as");
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(window, "Change the Time")));
  rs_test_fill(window, "Start date", "17 January 2024");
  rs_test_fill(window, "Start time", "2:30 pm");
  rs_test_wait_for_text(window, "Wed, 17 Jan 2024, 14:30–16:30");
  rs_test_fill(window, "End time", "14:00");
  rs_test_wait_for_text(window, "The end must be after the start.");
  rs_test_fill(window, "End time", "15:00");
  rs_test_screenshot(gtk_widget_get_native(rs_test_find(window, "End time")), "deciding-time");
  rs_test_press(window, "Change the Time");
  rs_test_wait_for_text(window, "Was Mon, 15 Jan 2024, 09:00–11:00");
  rs_test_wait_for_text(window, "Wed, 17 Jan 2024, 14:30–15:00");
  rs_test_close(window);
}

static void test_nights(void) {
  RsWindow *window = rs_test_open_text("nights.csv", "Room,Check-in,Check-out,Guest\n"
                                                     "12,2024-05-01,2024-05-04,Ada\n"
                                                     "12,2024-05-03,2024-05-06,Ben\n");
  rs_test_find_conflicts(window);
  rs_test_press(window, "Other Time");
  rs_test_fill(rs_test_find_type(window, GTK_TYPE_POPOVER), "Length in days", "2");
  rs_test_press(window, "Change the Time");
  rs_test_wait_for_text(window, "All conflicts solved");
  rs_test_wait_for_text(window, "(2 nights)");
  rs_test_screenshot(window, "deciding-nights");
  rs_test_close(window);
}

/* From a share of the way across a bar, by lengths of that bar and by pixels down. */
static void drag(RsWindow *window, const char *name, double share, double lengths, double down) {
  GtkWidget *bar = find_bar(window, name);
  double width = gtk_widget_get_width(bar);
  rs_test_drag(bar, CLAMP(share * width, 2, width - 2), gtk_widget_get_height(bar) / 2.0,
               lengths * width, down);
}

static void test_dragging(void) {
  RsWindow *window = check_rows("dragging.csv", ADA OTHERS);
  drag(window, BEN_BAR "\nConflict", 0.5, 0.33, 0);
  rs_test_keys(window, "Escape");
  rs_test_drop();
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).decisions, ==, 0);

  drag(window, BEN_BAR "\nConflict", 0.5, 0.33, 0);
  rs_test_screenshot(window, "deciding-drag");
  rs_test_drop();
  find_bar(window, "Hall\n<b>Ben & Co\nMon, 15 Jan 2024, 11:00–12:30");
  rs_test_press(window, "Undo");
  drag(window, ADA_BAR "\nConflict", 1, -0.25, 0);
  rs_test_drop();
  find_bar(window, "Hall\nAda\nMon, 15 Jan 2024, 09:00–10:30");
  rs_test_press(window, "Undo");

  rs_test_keys(window, "alt+2");
  drag(window, ADA_BAR "\nConflict", 0.5, 0.3, 75);
  rs_test_drop();
  rs_test_find(window, "Loft\nAda\nMon, 15 Jan 2024, 09:00–11:00");
  rs_test_wait_for_text(window, "2 conflicts left");
  rs_test_screenshot(window, "deciding-planner");

  /* A booking that is in order only pans the board. */
  drag(window, BEN_BAR, 0.5, 0.5, 0);
  rs_test_drop();
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).decisions, ==, 1);

  /* Steps pass over what is solved. */
  rs_test_keys(window, "shift+F3");
  rs_test_wait_for_text(rs_test_find_type(window, RS_TYPE_FIX_PANEL), "Gus");
  rs_test_keys(window, "F3");
  rs_test_wait_for_text(rs_test_find_type(window, RS_TYPE_FIX_PANEL), "Finn");
  rs_test_close(window);
}

static void test_weekly_row(void) {
  RsWindow *window =
      check_table("term.csv", "Room,Seats,Room Type,Day,Start,End,Weeks,Course,Students\n"
                              "A,30,Lab,Mon,9:00,11:00,1-6,Algebra,25\n"
                              "A,30,Lab,Mon,10:00,12:00,3,Talk,30\n"
                              "B,40,Lab,Mon,9:00,10:00,6,Botany,10\n"
                              "C,26,Lab,Fri,9:00,10:00,1,Drama,10\n"
                              "D,2,Lab,Fri,9:00,10:00,1,Duet,2\n");
  rs_test_find(window, "Move to C (26 seats, Lab)");
  g_assert_null(rs_test_lookup(window, "Move to B (40 seats, Lab)"));
  rs_test_screenshot(window, "deciding-series");
  rs_test_press(window, "This Meeting");
  rs_test_press(window, "Move to B (40 seats, Lab)");
  rs_test_wait_for_text(window, "All conflicts solved");
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).decisions, ==, 1);
  rs_test_find(window, "Save the Changes…");
  rs_test_press(window, "Undo");
  rs_test_press(window, "Whole Series");
  rs_test_press(window, "Other Time");
  rs_test_fill(window, "Start date", "Tuesday");
  rs_test_press(window, "Change the Time");
  rs_test_wait_for_text(window, "1 time changed.");
  g_assert_cmpuint(rs_decider_get_counts(get_decider(window)).decisions, ==, 6);
  rs_test_close(window);
}

static void test_chain(void) {
  RsWindow *window = check_table("chain.csv", "Room,Start,End,Guest\n"
                                              "Ash,2024-01-15 09:00,2024-01-15 11:00,Ada\n"
                                              "Ash,2024-01-15 10:00,2024-01-15 12:00,Ben\n"
                                              "Oak,2024-01-15 08:00,2024-01-15 09:30,Cleo\n"
                                              "Elm,2024-01-15 10:00,2024-01-15 13:00,Dan\n");
  rs_test_screenshot(window, "deciding-chain");
  rs_test_press(window, "Move to Oak, and the Oak booking to Elm");
  rs_test_wait_for_text(window, "2 bookings moved.");
  rs_test_press(window, "Undo");
  rs_test_wait_for_text(window, "1 conflict found");
  rs_test_close(window);
}

static void test_no_time_in_the_past(void) {
  g_autofree char *path = write_bookings("past.csv", ADA OTHERS);
  rs_test_now = NEW_YEAR + 14 * RS_DAY + 8 * RS_HOUR + 45 * RS_MINUTE;
  RsWindow *window = check_file(path);
  rs_test_find(window, "Change the time to 12:00–14:00");
  g_assert_null(rs_test_lookup(window, "Change the time to 08:30–10:30"));
  rs_test_close(window);
}

static void test_two_windows(void) {
  g_autofree char *path = write_bookings("shared.csv", ADA OTHERS);
  RsWindow *first = check_file(path);
  RsWindow *second = check_file(path);
  rs_test_keys(second, "shift");
  rs_test_press(second, "Move to Loft");
  rs_test_wait_for_text(second, "2 conflicts left");
  rs_test_keys(first, "shift");
  rs_test_wait_for_text(first, "2 conflicts left");
  rs_test_close(second);
  rs_test_close(first);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_object_set(rs_settings_get_default(), "window-width", 1024, "window-height", 600, NULL);
  g_test_add_func("/deciding/buttons", test_buttons);
  g_test_add_func("/deciding/keys", test_keys);
  g_test_add_func("/deciding/like", test_like);
  g_test_add_func("/deciding/warning", test_warning);
  g_test_add_func("/deciding/typed-time", test_typed_time);
  g_test_add_func("/deciding/nights", test_nights);
  g_test_add_func("/deciding/dragging", test_dragging);
  g_test_add_func("/deciding/weekly-row", test_weekly_row);
  g_test_add_func("/deciding/chain", test_chain);
  g_test_add_func("/deciding/no-time-in-the-past", test_no_time_in_the_past);
  g_test_add_func("/deciding/two-windows", test_two_windows);
  return g_test_run();
}
