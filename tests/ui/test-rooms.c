/* The Rooms page, and the bookings that do not fit. */
#include "results/misfit-panel.h"
#include "results/results-page.h"
#include "rooms/room-grid.h"
#include "whole-window.h"

#include <glib/gstdio.h>

RS_TEST_USES_FILE_CHOOSER

#define NINE ",2024-01-15 09:00,2024-01-15 10:00"
#define NOON ",2024-01-15 12:00,2024-01-15 13:00"

static RsWindow *open_rooms(const char *text) {
  RsWindow *window = rs_test_open_text("bookings.csv", text);
  rs_test_find_conflicts(window);
  rs_test_keys(window, "alt+6");
  rs_test_wait_for_text(window, "Click a cell");
  return window;
}

/* Leaving the page checks the bookings again. */
static void leave_and_expect(RsWindow *window, const char *headline) {
  rs_test_keys(window, "alt+1");
  rs_test_wait_for_text(window, headline);
  rs_test_wait_for_result(window);
}

static void test_one_room_under_three_names(void) {
  const char *text = "Room,Start,End,Guest\nRose Cottage" NINE ",Ada\nSea view" NINE ",Ben\n"
                     "Sea view" NOON ",Cy\nThe <b>nook" NINE ",Di\n";
  RsWindow *window = open_rooms(text);
  rs_test_press(window, "Select Rose Cottage");
  rs_test_press(window, "Select Sea view");
  rs_test_press(window, "Select The <b>nook");
  rs_test_press(window, "Make One Room");
  rs_test_find(window, "Sea view, Other names: Rose Cottage; The <b>nook");
  leave_and_expect(window, "3 bookings overlap");
  rs_test_close(window);

  window = open_rooms(text);
  rs_test_keys(window, "Right Return");
  rs_test_press(window, "Rose Cottage");
  rs_test_press(window, "Done");
  leave_and_expect(window, "2 bookings overlap");
  rs_test_close(window);
}

static void test_typing_in_cells(void) {
  RsWindow *window = open_rooms("Room,Start,End,Attendees\nDesks" NINE ",1\nDesks" NINE
                                ",2\nOak" NINE ",9\nYew" NINE ",3\n");
  rs_test_keys(window, "Right Right Right Right Right 4 Return 8 Tab s i n k Tab x Return");
  rs_test_wait_for_notice("“x” is no number of units");
  rs_test_keys(window, "Home 2 Return");
  rs_test_find(window, "Desks, Seats: 4, Units: 2");
  rs_test_find(window, "Oak, Seats: 8, Features: sink");
  rs_test_keys(window, "Left Delete");
  rs_test_find(window, "Oak, Seats: 8");
  rs_test_press(window, "Undo Change");
  rs_test_find(window, "Oak, Seats: 8, Features: sink");
  rs_test_press(window, "Add a Room");
  rs_test_fill(window, "Name of the room", "Ash");
  rs_test_press(window, "Add");
  rs_test_find(window, "Select Ash");
  rs_test_screenshot(window, "rooms-edited");
  leave_and_expect(window, "No conflicts");
  rs_test_wait_for_text(window, "9 people, but only 8 seats.");
  rs_test_screenshot(window, "rooms-misfits");

  rs_test_click(rs_test_find(window, "Bookings that do not fit their rooms"), 30, 10);
  rs_test_keys(window, "Return");
  rs_test_press(window, "Move to Ash");
  rs_test_keys(window, "alt+1");
  rs_test_wait_until(!rs_test_lookup_type(window, RS_TYPE_MISFIT_PANEL));
  rs_test_close(window);
}

static void test_size_is_pointed_at(void) {
  RsWindow *window = rs_test_open_text("heads.csv", "Room,Capacity,Start,End,Heads\nOak,4" NINE
                                                    ",5\nOak,4" NINE ",3\n");
  gtk_widget_activate_action(rs_test_find(window, "Column “Heads”: Not used"), "column.wish", "s",
                             "size");
  rs_test_find(window, "Column “Heads”: Number of people");
  rs_test_find_conflicts(window);
  rs_test_press(window, "1 booking does not fit its room");
  rs_test_wait_for_text(window, "5 people, but only 4 seats.");
  rs_test_screenshot(window, "rooms-below-conflicts");
  int height = 0;
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 1366, &height, NULL, NULL, NULL);
  g_assert_cmpint(height, <=, 700);
  rs_test_close(window);
}

static void test_parts_are_picked(void) {
  RsWindow *window = open_rooms("Building,Room,Start,End\nNorth,Hall" NINE "\nNorth,East" NINE
                                "\nSouth,East" NOON "\nSouth,Yard" NINE "\n");
  GtkWidget *line = rs_test_find(window, "Hall, Building: North");
  rs_test_click(line, gtk_widget_get_width(line) * 0.83, 10);
  rs_test_wait_for_text(window, "Which rooms does a booking of “Hall” take?");
  rs_test_press(window, "East");
  rs_test_press(window, "South Yard");
  rs_test_screenshot(rs_test_find_type(window, GTK_TYPE_POPOVER), "rooms-parts");
  rs_test_press(window, "Done");
  rs_test_find(window, "Hall, Building: North, Parts: East; South Yard");
  leave_and_expect(window, "2 conflicts found");
  rs_test_close(window);
}

static void test_rules_of_0_1_0_appear(void) {
  const char *name = "headers/ec886fb54ae31c6a1dbe4aa8a237e5f0.ini";
  g_autofree char *path = g_build_filename(g_get_user_config_dir(), "roomsort", name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *stored = rs_test_read_released("0.1.0", name);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, stored, -1, NULL));
  g_autofree char *rows = rs_test_read_released("0.1.0", "south.csv");
  for (guint round = 0; round < 2; round++) {
    RsWindow *window = open_rooms(rows);
    rs_test_find(window, "Studio, Units: 2");
    rs_test_find(window, "House, Parts: Hall; Loft");
    rs_test_find(window, round ? "Yard, Site: x, Units: any" : "Yard, Units: any");
    g_assert_cmpint(rs_rules_get_gap_seconds(rs_result_get_rules(rs_test_wait_for_result(window))),
                    ==, (gint64)15 * 60);
    rs_test_keys(window, "End Right Right x Return");
    rs_test_close(window);
  }
}

static void test_a_list_among_the_files(void) {
  g_autofree char *list =
      rs_test_write("rooms.csv", "Room,Other names,Seats\nOak,Big one,8\nElm,,4\n");
  g_autofree char *path = rs_test_write("in.csv", "Room,Start,End,Note\nOak" NINE ",a\nBig one" NINE
                                                  ",b\nYew" NINE ",c\n");
  RsWindow *window = rs_test_open(list, path, NULL);
  rs_test_wait_for_text(window, "The room list “rooms.csv” has 2 rooms.");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_wait_for_text(window, "The room list lacks 1 booked room: “Yew”.");
  rs_test_keys(window, "alt+6");
  rs_test_find(window, "Elm, Seats: 4");
  rs_test_keys(window, "Right Right Right Right equal Tab 5 Return");
  rs_test_close(window);

  /* The edits outlast the same list, and all but the seats a new one. */
  for (guint round = 0; round < 3; round++) {
    if (round == 2)
      g_free(rs_test_write("rooms.csv", "Room,Seats\nElm,6\n"));
    window = rs_test_open(path, round ? list : NULL, NULL);
    rs_test_find_conflicts(window);
    rs_test_keys(window, "alt+6");
    rs_test_find(window, round == 2 ? "Elm, Type: =, Seats: 6" : "Elm, Type: =, Seats: 5");
    rs_test_close(window);
  }
}

static void test_saved_as_a_table(void) {
  const char *text =
      "Hotel,Room,Room Type,Start,End\nOslo,007,=Suite" NINE "\nRome,007,Twin" NINE "\n";
  RsWindow *window = open_rooms(text);
  rs_test_keys(window, "Right Right Right Right Right 2 Return");
  const char *const names[] = {"saved.csv", "saved.xlsx"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    gtk_widget_activate_action(rs_test_find_type(window, RS_TYPE_ROOM_GRID), "rooms.save", NULL);
    rs_test_save_as("Rooms.xlsx", names[i]);
    g_autofree char *saved = rs_test_path(names[i]);
    rs_test_wait_until(g_file_test(saved, G_FILE_TEST_EXISTS));
  }
  rs_test_assert_file("saved.csv", "\xEF\xBB\xBFRoom,Other names,Site,Building,Type,Seats,Features,"
                                   "Units,Parts,Changeover\r\n007,,Oslo,,'=Suite,2,,,,\r\n"
                                   "007,,Rome,,Twin,,,,,\r\n");
  rs_test_close(window);

  g_autofree char *path =
      rs_test_write("other.csv", "Hotel,Room,Begin,End\nOslo,007" NINE "\nBern,007" NINE "\n");
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *saved = rs_test_path(names[i]);
    window = rs_test_open(path, saved, NULL);
    rs_test_find_conflicts(window);
    rs_test_keys(window, "alt+6");
    rs_test_find(window, "007, Site: Oslo, Type: =Suite, Seats: 2");
    rs_test_find(window, "007, Site: Rome, Type: Twin");
    gtk_widget_activate_action(rs_test_find_type(window, RS_TYPE_ROOM_GRID), "rooms.forget", NULL);
    rs_test_find(window, "007, Site: Oslo");
    g_assert_null(rs_test_lookup(window, "007, Site: Rome, Type: Twin"));
    rs_test_close(window);
  }
}

static void test_a_list_is_opened(void) {
  g_autofree char *path = rs_test_write("list.csv", "Room,Other names,Seats\nOak,Big one,40\n");
  g_autoptr(GFile) list = g_file_new_for_path(path);
  RsWindow *window = open_rooms("Room,From,To,Guest\nOak" NINE ",Ada\nBig one" NINE ",Ben\n");
  gtk_widget_activate_action(rs_test_find_type(window, RS_TYPE_ROOM_GRID), "rooms.open", NULL);
  GtkFileChooser *chooser = rs_test_find_type(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG);
  gtk_file_chooser_set_file(chooser, list, NULL);
  g_autoptr(GFile) chosen = NULL;
  rs_test_wait_until((chosen = gtk_file_chooser_get_file(chooser)));
  g_assert_true(g_file_equal(chosen, list));
  rs_test_press(chooser, "Open");
  rs_test_wait_until(rs_test_lookup(window, "Oak, Other names: Big one, Seats: 40"));
  leave_and_expect(window, "1 conflict found");
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/rooms/one-room-under-three-names", test_one_room_under_three_names);
  g_test_add_func("/rooms/typing-in-cells", test_typing_in_cells);
  g_test_add_func("/rooms/size-is-pointed-at", test_size_is_pointed_at);
  g_test_add_func("/rooms/parts-are-picked", test_parts_are_picked);
  g_test_add_func("/rooms/rules-of-0.1.0-appear", test_rules_of_0_1_0_appear);
  g_test_add_func("/rooms/a-list-among-the-files", test_a_list_among_the_files);
  g_test_add_func("/rooms/saved-as-a-table", test_saved_as_a_table);
  g_test_add_func("/rooms/a-list-is-opened", test_a_list_is_opened);
  return g_test_run();
}
