/* Corrections, questions and house rules. Each test has a header of its own, since what is
 * remembered for a header lasts. */
#include "whole-window.h"

#include "lists/lazy-list.h"
#include "rules/rules-dialog.h"
#include "widgets.h"

#include <xlsxwriter.h>

#define MORNING "2024-01-15 09:00,2024-01-15 11:00"
#define NOON "2024-01-15 11:00,2024-01-15 13:00"

static void test_corrected_role_is_remembered(void) {
  const char *text = "Room,Start,End,Spot\nOak," MORNING ",1\nOak," MORNING ",2\n";
  RsWindow *window = rs_test_open_text("roles.csv", text);
  rs_test_wait_for_text(window, "Jan 2024");
  GtkWidget *button = rs_test_find(window, "Column “Spot”: Not used");
  rs_test_press(window, "Column “Spot”: Not used");
  rs_test_press(gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)), "Room");
  rs_test_find(window, "Column “Room”: Not used");
  g_assert_cmpuint(rs_test_find_conflicts(window).rooms, ==, 2);
  rs_test_close(window);

  window = rs_test_open_text("roles-again.csv", text);
  rs_test_find(window, "Column “Spot”: Room");
  rs_test_press(window, "Reading Options");
  rs_test_assert_controls_are_named(window);
  rs_test_press(window, "Forget Corrections");
  rs_test_find(window, "Column “Room”: Room");
  rs_test_close(window);

  window = rs_test_open_text("roles.csv", text);
  g_assert_cmpuint(rs_test_find_conflicts(window).rooms, ==, 1);
  rs_test_close(window);
}

static void test_reads_by_rows_and_keys(void) {
  RsWindow *window = rs_test_open_text("keys.csv", "Room,Start,End,Cost\nOak," MORNING ",5\n");
  gtk_widget_grab_focus(rs_test_find(window, "Reading Options"));
  rs_test_keys(window, "Tab Right");
  g_assert_true(rs_holds_focus(rs_test_find(window, "Column “Start”: Start")));
  rs_test_keys(window, "Tab");
  g_assert_true(gtk_widget_is_focus(
      rs_test_find(window, "Row: 2\nMon, 15 Jan 2024, 09:00–11:00\nRoom: Oak\n"
                           "Start: 2024-01-15 09:00\nEnd: 2024-01-15 11:00\nCost: 5")));
  rs_test_close(window);
}

static void test_statuses(void) {
  RsWindow *window = rs_test_open_text("status.csv", "Room,Start,End,Status\nOak," MORNING
                                                     ",Confirmed\nOak," MORNING
                                                     ",Cancelled\nOak," MORNING ",<b>Maybe\n");
  rs_test_press(window, "Reading Options");
  rs_test_press(window, "<b>Maybe");
  rs_test_wait_for_text(window, "Rows marked “Cancelled”, “<b>Maybe” will be ignored.");
  g_assert_cmpuint(rs_test_find_conflicts(window).ignored, ==, 2);
  rs_test_close(window);
}

static void answer(RsWindow *window, const char *text_of_choice) {
  rs_test_wait_for_text(window, "One question first.");
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(window, "Find Conflicts")));
  rs_test_assert_controls_are_named(window);
  rs_test_press(window, text_of_choice);
}

static void test_date_order_is_asked_for_each_file(void) {
  const char *text = "Room,Date,From,To\nOak,03/04/2024,9:00,10:00\n";
  RsWindow *window = rs_test_open_text("order.csv", text);
  answer(window, "4 March 2024");
  rs_test_wait_for_text(window, "4 Mar 2024");
  rs_test_press(window, "Reading Options");
  rs_test_choose(window, "Date order", "Day first");
  rs_test_wait_for_text(window, "3 Apr 2024");
  rs_test_close(window);

  window = rs_test_open_text("proof.csv", "Room,Date,From,To\nOak,03/04/2024,9:00,10:00\n"
                                          "Oak,03/24/2024,9:00,10:00\n");
  rs_test_wait_for_text(window, "4 Mar 2024");
  rs_test_close(window);
}

static void test_late_question_resumes_the_job(void) {
  g_autoptr(GString) text = g_string_new("Room,Day,Start,End\n");
  for (guint i = 0; i < 5000; i++)
    g_string_append_printf(text, "Room %u,03/04/2024,9:00,10:00\n", i);
  RsWindow *window = rs_test_open_text("late.csv", text->str);
  rs_test_wait_for_text(window, "These dates are shown day first.");
  rs_test_press(window, "Find Conflicts");
  answer(window, "4 March 2024");
  g_assert_cmpuint(rs_result_get_counts(rs_test_wait_for_result(window)).checked, ==, 5000);
  rs_test_close(window);
}

static void test_one_room(void) {
  RsWindow *window =
      rs_test_open_text("one-room.csv", "Start,End,Guest\n" MORNING ",Ann\n" MORNING ",Bob\n");
  answer(window, "None: all rows are for one room");
  rs_test_wait_for_text(window, "All rows count as one room.");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static RsWindow *open_calendars(const char *text) {
  g_autofree char *aspen = rs_test_write("Aspen.csv", text);
  g_autofree char *birch = rs_test_write("Birch.csv", text);
  return rs_test_open(aspen, birch, NULL);
}

static void test_one_answer_serves_files_that_are_alike(void) {
  RsWindow *window = open_calendars("Start,End,Subject\n" MORNING ",Budget\n");
  answer(window, "None: each file is a room of its own");
  RsCounts counts = rs_test_find_conflicts(window);
  g_assert_cmpuint(counts.rooms, ==, 2);
  g_assert_cmpuint(counts.pairs, ==, 0);

  rs_test_press(window, "Back");
  rs_test_press(window, "Reading Options");
  rs_test_press(window, "Each file is its own room");
  rs_test_wait_for_text(window, "All rows count as one room.");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static void test_offers_to_read_room_calendars(void) {
  RsWindow *window =
      open_calendars("Start,End,Location\n" MORNING ",\n" MORNING ",Oak\n" NOON ",\n");
  rs_test_press(window, "Yes, It Is One Room");
  RsCounts counts = rs_test_find_conflicts(window);
  g_assert_cmpuint(counts.problems, ==, 0);
  g_assert_cmpuint(counts.pairs, ==, 2);
  rs_test_wait_for_text(window, "Birch");
  rs_test_close(window);
}

static void write_row(lxw_worksheet *sheet, guint row, const char *text) {
  g_auto(GStrv) cells = g_strsplit(text, ",", -1);
  for (guint i = 0; cells[i]; i++)
    worksheet_write_string(sheet, row, i, cells[i], NULL);
}

static void test_sheets(void) {
  g_autofree char *path = rs_test_write("hotel.xlsx", "");
  lxw_workbook *workbook = workbook_new(path);
  write_row(workbook_add_worksheet(workbook, "Prices"), 0, "Single,80");
  const char *const names[] = {"This year", "Next year"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    lxw_worksheet *sheet = workbook_add_worksheet(workbook, names[i]);
    write_row(sheet, 0, "Room,Arrival,Departure");
    for (guint row = 1; row <= i + 1; row++)
      write_row(sheet, row, "7,2024-01-15,2024-01-18");
  }
  g_assert_cmpint(workbook_close(workbook), ==, LXW_NO_ERROR);

  RsWindow *window = rs_test_open(path, NULL);
  rs_test_wait_for_text(window, "Only the sheet “This year” will be checked.");
  rs_test_choose(window, "Sheet", "Next year");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static void test_charset_and_separator(void) {
  RsWindow *window = rs_test_open_text("latin.csv", "Room,Start,End,A;B\nCaf\xe9," MORNING ",x\n");
  rs_test_press(window, "Reading Options");
  rs_test_choose(window, "Character set", "Cyrillic");
  rs_test_wait_for_text(window, "Cafй");
  rs_test_choose(window, "Separator", "Semicolon");
  rs_test_wait_for_text(window, "Room,Start,End,A");
  rs_test_choose(window, "Separator", "Automatic");
  g_assert_cmpuint(rs_test_find_conflicts(window).checked, ==, 1);
  rs_test_close(window);
}

static void test_wide_file_with_huge_cells(void) {
  g_autoptr(GString) text = g_string_new("Room,Start,End");
  for (guint i = 4; i <= 5000; i++)
    g_string_append_printf(text, ",Extra %u", i);
  g_autofree char *huge = g_strnfill(500000, 'x');
  g_string_append_printf(text, "\nOak," MORNING ",%s\nOak," NOON ",\"two\nlines\"\n", huge);
  RsWindow *window = rs_test_open_text("wide.csv", text->str);
  g_assert_true(rs_test_shows(window, "xxx…"));
  g_assert_true(rs_test_shows(window, "Extra 4: two lines"));
  g_assert_null(rs_test_lookup(window, "Column “Extra 5000”: Not used"));
  GtkScrollable *list = rs_test_find_type(window, RS_TYPE_LAZY_LIST);
  gtk_adjustment_set_value(gtk_scrollable_get_hadjustment(list), 1e9);
  rs_test_find(window, "Column “Extra 5000”: Not used");
  rs_test_close(window);
}

static void test_offers_to_split_rooms(void) {
  RsWindow *window = rs_test_open_text("lists.csv", "Room,Start,End,Note\nOak + Elm," MORNING
                                                    ",\nOak," MORNING ",\nElm," NOON ",\n");
  rs_test_press(window, "Check Each Room");
  rs_test_wait_for_text(window, "1 house rule applies.");
  g_assert_null(rs_test_lookup(window, "Check Each Room"));
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static gpointer open_rules(RsWindow *window) {
  rs_test_press(window, "House Rules…");
  return rs_test_find_type(NULL, RS_TYPE_RULES_DIALOG);
}

static void test_house_rules(void) {
  const char *text = "Room,Start,End,Kind\n"
                     "Oak," MORNING ",a\nOak," NOON ",a\n"
                     "Desks," MORNING ",a\nDesks," MORNING ",b\n"
                     "Hall," MORNING ",a\nHall A," MORNING ",a\n"
                     "Elm," MORNING ",a\nElm," MORNING ",Cleaning\n";
  RsWindow *window = rs_test_open_text("rules.csv", text);
  g_assert_cmpuint(rs_test_find_conflicts(window).groups, ==, 2);

  gpointer dialog = open_rules(window);
  rs_test_fill(dialog, "Changeover time", "15");
  rs_test_press(dialog, "Add a Shared Room");
  rs_test_fill(dialog, "Shared room", "Desks");
  rs_test_press(dialog, "Add a Room That Divides");
  rs_test_fill(dialog, "Whole room", "Hall");
  rs_test_press(dialog, "Add Rows to Ignore");
  rs_test_fill(dialog, "Column", "Knid");
  rs_test_fill(dialog, "Text to ignore", "Cleaning");
  rs_test_assert_controls_are_named(dialog);
  rs_test_press(dialog, "Apply");
  rs_test_wait_for_text(dialog, "parts");
  rs_test_fill(dialog, "Its parts", "Hall A, Hall B");
  rs_test_press(dialog, "Apply");
  rs_test_wait_for_text(dialog, "just as the file names it");
  rs_test_fill(dialog, "Column", "Kind");
  rs_test_press(dialog, "Apply");
  rs_test_wait_until(rs_result_get_counts(rs_test_wait_for_result(window)).ignored == 1);
  rs_test_close(window);

  window = rs_test_open_text("rules-again.csv", text);
  rs_test_wait_for_text(window, "4 house rules apply.");
  dialog = open_rules(window);
  rs_test_press(dialog, "Remove Rule");
  rs_test_press(dialog, "Apply");
  RsCounts counts = rs_test_find_conflicts(window);
  g_assert_cmpuint(counts.groups, ==, 3); /* Oak, Desks and Hall A */
  g_assert_cmpuint(counts.ignored, ==, 1);
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/preview/corrected-role-is-remembered", test_corrected_role_is_remembered);
  g_test_add_func("/preview/reads-by-rows-and-keys", test_reads_by_rows_and_keys);
  g_test_add_func("/preview/statuses", test_statuses);
  g_test_add_func("/preview/date-order-is-asked-for-each-file",
                  test_date_order_is_asked_for_each_file);
  g_test_add_func("/preview/late-question-resumes-the-job", test_late_question_resumes_the_job);
  g_test_add_func("/preview/one-room", test_one_room);
  g_test_add_func("/preview/one-answer-serves-files-that-are-alike",
                  test_one_answer_serves_files_that_are_alike);
  g_test_add_func("/preview/offers-to-read-room-calendars", test_offers_to_read_room_calendars);
  g_test_add_func("/preview/sheets", test_sheets);
  g_test_add_func("/preview/charset-and-separator", test_charset_and_separator);
  g_test_add_func("/preview/wide-file-with-huge-cells", test_wide_file_with_huge_cells);
  g_test_add_func("/preview/offers-to-split-rooms", test_offers_to_split_rooms);
  g_test_add_func("/preview/house-rules", test_house_rules);
  return g_test_run();
}
