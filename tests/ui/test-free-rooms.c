/* Find a Free Room, usage in the Overview, and folders and old workbooks in the window. */
#include "whole-window.h"

#define BOOKINGS                                                                                   \
  "Room,Start,End,Guest,Capacity,Attendees\n"                                                      \
  "Elm,2024-01-15 09:00,2024-01-15 11:00,Ann,12,6\n"                                               \
  "Elm,2024-01-15 10:00,2024-01-15 14:00,Bob,12,6\n"                                               \
  "<Oak>,2024-01-15 10:00,2024-01-15 11:00,Cy,40,10\n"                                             \
  "Ash,2024-01-16 16:00,2024-01-16 20:00,Di,20,20\n"

static RsWindow *check_text(const char *text) {
  RsWindow *window = rs_test_open_text("in.csv", text);
  rs_test_find_conflicts(window);
  return window;
}

static GtkWidget *open_dialog(RsWindow *window) {
  rs_test_press(window, "Find a Free Room…");
  return GTK_WIDGET(gtk_widget_get_root(rs_test_find(NULL, "Free Rooms")));
}

static void test_free_room(void) {
  RsWindow *window = check_text(BOOKINGS);
  rs_test_screenshot(window, "free-room-button");
  GtkWidget *dialog = open_dialog(window);
  rs_test_wait_for_text(dialog, "2 rooms are free");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "free-room");
  rs_test_fill(dialog, "Seats", "30");
  rs_test_wait_for_text(dialog, "1 room is free");
  rs_test_fill(dialog, "To", "10:30");
  rs_test_wait_for_text(dialog, "No room is free then");
  rs_test_wait_for_text(dialog, "<Oak> · 40 seats");
  rs_test_screenshot(dialog, "free-room-other-times");
  GtkListBox *list = GTK_LIST_BOX(rs_test_find(dialog, "Free Rooms"));
  gtk_widget_activate(GTK_WIDGET(gtk_list_box_get_row_at_index(list, 0)));
  rs_test_wait_for_text(dialog, "1 room is free");
  g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(rs_test_find(dialog, "From"))), ==, "08:30");
  rs_test_fill(dialog, "To", "8");
  rs_test_wait_for_text(dialog, "The end must be after the start.");
  rs_test_close(window);
}

static void test_other_kinds_of_time(void) {
  RsWindow *window =
      check_text("Room,Day,Period,Subject\nElm,Mon,1-2,p\nOak,Mon,2,q\nOak,Fri,4,r\n");
  GtkWidget *dialog = open_dialog(window);
  rs_test_wait_for_text(dialog, "1 room is free");
  rs_test_choose(dialog, "Day", "Friday");
  rs_test_wait_for_text(dialog, "2 rooms are free");
  rs_test_screenshot(dialog, "free-room-periods");
  rs_test_close(window);

  window = check_text("Room,Arrival,Departure,Guest\n1,2024-01-15,2024-01-17,p\n"
                      "1,2024-01-17,2024-01-18,q\n2,2024-01-16,2024-01-19,r\n");
  dialog = open_dialog(window);
  rs_test_wait_for_text(dialog, "1 room is free");
  rs_test_fill(dialog, "Nights", "2");
  rs_test_wait_for_text(dialog, "No room is free then");
  rs_test_screenshot(dialog, "free-room-nights");
  rs_test_close(window);
}

static void test_usage(void) {
  RsWindow *window = check_text(BOOKINGS);
  rs_test_press(window, "Overview");
  rs_test_wait_for_text(window, "5 of 20 hours, 50% of seats filled");
  rs_test_wait_for_text(window, "Booked outside the open hours: 2 hours.");
  rs_test_screenshot(window, "usage");
  rs_test_press(window, "Open Hours");
  rs_test_fill(NULL, "Open hours", "always");
  rs_test_press(NULL, "Use These Hours");
  rs_test_wait_for_text(NULL, "cannot be “always”");
  rs_test_fill(NULL, "Open hours", "Mon 09:00-15:00");
  rs_test_press(NULL, "Use These Hours");
  rs_test_wait_for_text(window, "5 of 6 hours");

  /* The dialog of the other house rules leaves this one alone. */
  gtk_widget_activate_action(GTK_WIDGET(window), "win.rules", NULL);
  rs_test_press(NULL, "Apply");
  rs_test_wait_for_text(window, "5 of 6 hours");
  rs_test_close(window);
}

#define PAGE(guest)                                                                                \
  "<table><tr><td>Room<td>Start<td>End<td>Guest<tr><td>Elm<td>2024-01-15 09:00<td>2024-01-15 "     \
  "10:00<td>" guest "<tr><td>Oak<td>2024-01-15 12:00<td>2024-01-15 13:00<td>" guest "</table>"

static void test_folder(void) {
  g_autofree char *path = rs_test_path("May");
  g_assert_no_errno(g_mkdir_with_parents(path, 0700));
  g_free(rs_test_write("May/north.xls", PAGE("Ann")));
  g_free(rs_test_write("May/south.xls", PAGE("Bob")));
  g_free(rs_test_write("May/notes.pdf", "?"));
  RsWindow *window = rs_test_open(path, NULL);
  rs_test_wait_for_text(window, "2 files");
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "Files left out: “notes.pdf”.");
  rs_test_keys(window, "ctrl+m Return");
  rs_test_press(window, "Save Changes…");
  rs_test_wait_for_text(NULL, "no formulas");
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/free-rooms/free-room", test_free_room);
  g_test_add_func("/free-rooms/other-kinds-of-time", test_other_kinds_of_time);
  g_test_add_func("/free-rooms/usage", test_usage);
  g_test_add_func("/free-rooms/folder", test_folder);
  return g_test_run();
}
