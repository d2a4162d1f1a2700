/* Corrections, questions and house rules. Each test has a header of its own, since what is
 * remembered for a header lasts. */
#include "whole-window.h"

#include "lists/lazy-list.h"
#include "results/results-page.h"
#include "rules/rules-dialog.h"
#include "widgets.h"

#include <xlsxwriter.h>

#define MORNING "2024-01-15 09:00,2024-01-15 11:00"
#define NOON "2024-01-15 11:00,2024-01-15 13:00"
/* More than the preview checks in full. */
#define LARGE_BYTES (3 * RS_MIB)

static void give_role(RsWindow *window, const char *head, const char *role) {
  GtkWidget *button = rs_test_find(window, head);
  rs_test_press(window, head);
  rs_test_press(gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)), role);
}

static void test_corrected_role_is_remembered(void) {
  const char *text = "Room,Start,End,Spot\nOak," MORNING ",1\nOak," MORNING ",2\n";
  RsWindow *window = rs_test_open_text("roles.csv", text);
  rs_test_wait_for_text(window, "Jan 2024");
  give_role(window, "Column “Spot”: Not used", "Room");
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
  rs_test_wait_for_text(window, "Row 2: “Oak” · Wed, 3 Apr 2024, 09:00–10:00");
  g_assert_true(rs_test_shows(window, "Row 2: “Oak” · Mon, 4 Mar 2024, 09:00–10:00"));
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

/* Each of 100 rooms is booked again and again, with `cells` after it. */
static GString *repeat_rows(const char *header, const char *cells, gsize bytes, guint *n_rows) {
  GString *text = g_string_new(header);
  for (*n_rows = 0; text->len < bytes; ++*n_rows)
    g_string_append_printf(text, "Room %u,%s\n", *n_rows % 100, cells);
  return text;
}

static void test_small_file_asks_before_the_job(void) {
  guint n_rows = 0;
  g_autoptr(GString) text =
      repeat_rows("Room,Day,Start,End\n", "03/04/2024,9:00,10:00", RS_MIB / 8, &n_rows);
  RsWindow *window = rs_test_open_text("early.csv", text->str);
  answer(window, "4 March 2024");
  g_assert_cmpuint(rs_test_find_conflicts(window).checked, ==, n_rows);
  rs_test_close(window);
}

static void test_late_question_resumes_the_job(void) {
  guint n_rows = 0;
  g_autoptr(GString) text =
      repeat_rows("Room,Day,Start,End\n", "03/04/2024,9:00,10:00", LARGE_BYTES, &n_rows);
  RsWindow *window = rs_test_open_text("late.csv", text->str);
  rs_test_wait_for_text(window, "These dates are shown day first.");
  rs_test_press(window, "Find Conflicts");
  rs_test_wait_for_text(window, "“Room 0” · Mon, 4 Mar 2024");
  answer(window, "4 March 2024");
  g_assert_cmpuint(rs_result_get_counts(rs_test_wait_for_result(window)).checked, ==, n_rows);
  rs_test_close(window);
}

static void test_large_file_is_surveyed(void) {
  guint n_rows = 0;
  g_autoptr(GString) text =
      repeat_rows("Room,Start,End,Recurrence\n", MORNING ",", LARGE_BYTES, &n_rows);
  g_string_append(text, "Oak," MORNING ",TRUE\n");
  RsWindow *window = rs_test_open_text("surveyed.csv", text->str);
  rs_test_wait_for_text(window, "Its bookings repeat");
  rs_test_press(window, "None of These");
  rs_test_wait_for_text(window, "export the file again with a row for each meeting.");
  rs_test_press(window, "Back to the Answers");
  answer(window, "Yes, check each row once");
  rs_test_wait_for_text(window, "press Find Conflicts");
  rs_test_close(window);

  /* That was a fact about one file. */
  window = rs_test_open_text("next.csv", "Room,Start,End,Recurrence\nOak," MORNING ",TRUE\n");
  rs_test_wait_for_text(window, "Its bookings repeat");
  rs_test_close(window);
}

/* The first rows give no reason to expect what `last_rows` hold. */
static RsWindow *open_with_late_twins(const char *header, const char *last_rows) {
  g_autoptr(GString) text = g_string_new(header);
  for (guint i = 0; text->len < LARGE_BYTES; i++)
    g_string_append_printf(text, "Room %u,2024-01-%02u 09:00,2024-01-%02u 10:00,Guest %u,C%u\n",
                           i / 28, i % 28 + 1, i % 28 + 1, i, i);
  g_string_append(text, last_rows);
  return rs_test_open_text("twins.csv", text->str);
}

static void test_follows_a_job_that_starts_over(void) {
  RsWindow *window = open_with_late_twins("Room,Start,End,Guest,Confirmation code\n",
                                          "Oak," MORNING ",Ann,X1\nOak," MORNING ",Bob,X1\n");
  RsCounts counts = rs_test_find_conflicts(window);
  g_assert_cmpuint(counts.pairs, ==, 0);
  g_assert_cmpuint(counts.ignored, ==, 1);
  rs_test_wait_for_text(window, "No conflicts");

  rs_test_press(window, "Back");
  rs_test_press(window, "Reading Options");
  rs_test_choose(window, "Booking reference", "None");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static void test_question_takes_the_place_of_a_result(void) {
  RsWindow *window = open_with_late_twins("Room,Start,End,Name,Confirmation code\n",
                                          "Dorm," MORNING ",Ann,X1\nDorm," MORNING
                                          ",Bob,X1\nDorm," MORNING ",Cy,X2\n");
  rs_test_find_conflicts(window);
  rs_test_keys(window, "alt+6");
  rs_test_fill(window, "Search rooms", "Dorm");
  rs_test_wait_for_text(window, "1 room");
  rs_test_click(rs_test_find(window, "All rooms"), 60, 10);
  rs_test_keys(window, "Right Right Right Right Right Right Right 2 Return");
  rs_test_press(window, "Check Again");
  rs_test_wait_for_text(window, "Are they one booking?");
  g_assert_null(rs_test_lookup_type(window, RS_TYPE_RESULTS_PAGE));
  answer(window, "No, each takes a place");
  g_assert_cmpuint(rs_result_get_counts(rs_test_wait_for_result(window)).groups, ==, 1);
  rs_test_close(window);
}

static void test_samples_are_rows_that_differ(void) {
  g_autoptr(GString) text = g_string_new("Room,Start,End,Actual start,Actual end\n");
  for (guint i = 0; i < 30; i++)
    g_string_append_printf(text, "Room %u," MORNING "," MORNING "\n", i);
  g_string_append(text, "Room 0," NOON ",2024-01-15 10:30,2024-01-15 13:00\n");
  RsWindow *window = rs_test_open_text("actual.csv", text->str);
  rs_test_wait_for_text(window, "Row 32: “Room 0” · Mon, 15 Jan 2024, 10:30–13:00");
  g_assert_true(rs_test_shows(window, "Row 32: “Room 0” · Mon, 15 Jan 2024, 11:00–13:00"));
  g_assert_false(rs_test_shows(window, "Row 2: “"));
  int least_height = 0;
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL,
                     NULL);
  g_assert_cmpint(least_height, <, 600);
  rs_test_press(window, "Reading Options");
  rs_test_choose(window, "Times to check", "Actual");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_press(window, "Back");
  rs_test_choose(window, "Times to check", "As booked");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 0);
  rs_test_wait_for_text(window, "Dates or times that were not used: “Actual start”");
  rs_test_close(window);
}

static void test_long_list_of_answers(void) {
  RsWindow *window =
      rs_test_open_text("many.csv", "Start,End,Aa,Bb,Cc,Dd,Ee\n" MORNING ",p,q,r,s,t\n");
  rs_test_choose(window, "Answer", "Cc, such as “r”");
  rs_test_wait_for_text(window, "Row 2: “r” · Mon, 15 Jan 2024");
  rs_test_press(window, "None of These");
  rs_test_wait_for_text(window, "Click the button above a column");
  give_role(window, "Column “Ee”: Not used", "Room");
  g_assert_cmpuint(rs_test_find_conflicts(window).checked, ==, 1);
  rs_test_close(window);
}

static void test_unnamed_dates_may_be_bookings(void) {
  RsWindow *window = rs_test_open_text("bare.csv", "Talk," MORNING ",x,Oak\nTour," NOON ",y,Oak\n");
  rs_test_wait_for_text(window, "Row 1: Room: “Oak”");
  rs_test_close(window);
}

static void test_form_is_refused_by_name(void) {
  RsWindow *window = rs_test_open_text(
      "grid.csv", "Time,Monday,Tuesday,Wednesday\n9:00,Maths,Art,Music\n10:00,Art,Maths,Latin\n");
  rs_test_wait_for_text(window, "It is a grid");
  g_assert_false(gtk_widget_is_sensitive(rs_test_find(window, "Find Conflicts")));
  rs_test_press(window, "Just Sort");
  rs_test_find(window, "Sort by Monday");
  rs_test_close(window);

  window =
      rs_test_open_text("prices.csv", "Item,Price,Added\nLamp,12,2024-01-15\nDesk,80,2024-01-16\n");
  rs_test_find(window, "Sort by Price");
  rs_test_close(window);
}

static void test_a_grid_is_asked_about_and_shown(void) {
  RsWindow *window =
      rs_test_open_text("chart.csv", "March 2027\n,1,2,3,4\nOak,Olsted,Olsted,,Fenn\n"
                                     "Elm,,Verrin,Verrin,Verrin\nOak,,Abara,,\n");
  rs_test_wait_for_text(window, "Are these rooms: “Oak”, “Elm”?");
  rs_test_wait_for_text(window, "Row 4: “Elm”");
  g_assert_false(rs_test_shows(window, "corrections"));
  answer(window, "Yes, each filled cell holds its room");
  rs_test_wait_for_text(window, "B3:C3");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_wait_for_text(window, "Row 5");
  rs_test_close(window);

  window = rs_test_open_text("slots.csv", "Room,9:00,10:00,11:00\nOak,Choir,,\nElm,,Chess,\n");
  rs_test_wait_for_text(window, "Choir");
  rs_test_press(window, "Just Sort");
  rs_test_find(window, "Sort by Room");
  g_assert_false(rs_test_shows(window, "Cells"));
  rs_test_close(window);
}

static void test_year_and_length_are_asked(void) {
  const char *text = "Surgery,Date,Time,Room\nFenn,3 March,9:00,Oak\nAbara,3 March,9:20,Oak\n";
  RsWindow *window = rs_test_open_text("clinic.csv", text);
  rs_test_wait_for_text(window, "In which year do they begin?");
  rs_test_press(window, "Reading Options");
  rs_test_choose(window, "Year of the first dates", "2021");
  rs_test_wait_for_text(window, "How long does each of them last?");
  rs_test_choose(window, "Each booking lasts", "25 minutes");
  rs_test_wait_for_text(window, "Wed, 3 Mar 2021, 09:20–09:45");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);

  /* The next such file is of another year. */
  window = rs_test_open_text("next-clinic.csv", text);
  rs_test_wait_for_text(window, "In which year do they begin?");
  rs_test_close(window);
}

static void test_a_cell_with_several_things(void) {
  RsWindow *window = rs_test_open_text(
      "courses.csv", "Course,Meeting Patterns,Start Date,End Date\n"
                     "Art,MW | 9:00 AM - 9:50 AM | Elm 12,2024-09-02,2024-09-13\n"
                     "Latin,W | 9:30 AM - 11:00 AM | Elm 12,2024-09-02,2024-09-13\n");
  rs_test_wait_for_text(window, "09:30–11:00");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 2);
  rs_test_close(window);
}

static void test_many_problems_lead_to_the_fix(void) {
  RsWindow *window = rs_test_open_text(
      "faulty.csv", "Room,Start,End,Nook\n," MORNING ",1\nOak," MORNING ",2\nElm," NOON ",2\n"
                    "Ash,2024-01-15 09:00,2024-01-14 09:00,3\n," MORNING ",1\n," NOON ",1\n");
  rs_test_wait_for_text(window,
                        "4 of 6 rows cannot be checked. The commonest reason, as in row 2:");
  g_assert_true(
      gtk_widget_has_css_class(rs_test_find(window, "Correct the Columns"), "suggested-action"));
  g_assert_true(rs_holds_focus(rs_test_find(window, "Correct the Columns")));
  g_assert_false(
      gtk_widget_has_css_class(rs_test_find(window, "Find Conflicts Anyway"), "suggested-action"));
  rs_test_screenshot(window, "many-problems");
  rs_test_press(window, "Find Conflicts Anyway");
  g_assert_cmpuint(rs_result_get_counts(rs_test_wait_for_result(window)).problems, ==, 4);
  rs_test_press(window, "Back");
  rs_test_press(window, "Correct the Columns");
  rs_test_screenshot(window, "by-hand");
  give_role(window, "Column “Nook”: Not used", "Room");
  g_assert_cmpuint(rs_test_find_conflicts(window).problems, ==, 1);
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
  rs_test_press(window, "All rows are one room");
  rs_test_wait_for_text(window, "All rows count as one room.");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static void test_each_file_can_be_its_own_room(void) {
  RsWindow *window = open_calendars("Room,Start,End,Host\nOak," MORNING ",Ann\n");
  rs_test_press(window, "Reading Options");
  rs_test_press(window, "Each file is its own room");
  g_assert_cmpuint(rs_test_find_conflicts(window).rooms, ==, 2);
  rs_test_press(window, "Back");
  rs_test_press(window, "Each file is its own room");
  g_assert_cmpuint(rs_test_find_conflicts(window).rooms, ==, 1);
  rs_test_close(window);
}

static void test_offers_to_read_room_calendars(void) {
  RsWindow *window =
      open_calendars("Start,End,Location\n" MORNING ",\n" MORNING ",Oak\n" NOON ",\n");
  answer(window, "Yes, such as “Aspen”");
  RsCounts counts = rs_test_find_conflicts(window);
  g_assert_cmpuint(counts.problems, ==, 0);
  g_assert_cmpuint(counts.pairs, ==, 2);
  rs_test_wait_for_text(window, "Birch");
  rs_test_close(window);

  window = rs_test_open_text("Cedar.csv",
                             "Location,Start,End\n," MORNING "\nOak," MORNING "\n," NOON "\n");
  rs_test_press(window, "Yes, It Is One Room");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static void write_row(lxw_worksheet *sheet, guint row, const char *text) {
  g_auto(GStrv) cells = g_strsplit(text, ",", -1);
  for (guint i = 0; cells[i]; i++)
    worksheet_write_string(sheet, row, i, cells[i], NULL);
}

/* `sheets` has a name and then lines of cells for each. */
static RsWindow *open_workbook(const char *const *sheets) {
  g_autofree char *path = rs_test_write("hotel.xlsx", "");
  lxw_workbook *workbook = workbook_new(path);
  for (; *sheets; sheets += 2) {
    lxw_worksheet *sheet = workbook_add_worksheet(workbook, sheets[0]);
    g_auto(GStrv) lines = g_strsplit(sheets[1], "\n", -1);
    for (guint row = 0; lines[row]; row++)
      write_row(sheet, row, lines[row]);
  }
  g_assert_cmpint(workbook_close(workbook), ==, LXW_NO_ERROR);
  return rs_test_open(path, NULL);
}

static void test_sheets(void) {
  RsWindow *window = open_workbook((const char *[]){
      "Prices", "Single,80", "January", "Room,Arrival,Departure,Guest\n7,2024-01-29,2024-02-03,Ann",
      "February", "Room,Arrival,Departure,Guest\n7,2024-02-01,2024-02-05,Bob", NULL});
  const char *notes = "Sheets checked: “January”, “February”. Sheets left out: “Prices”.";
  rs_test_wait_for_text(window, notes);
  rs_test_choose(window, "Sheet to show", "February");
  rs_test_wait_for_text(window, "Bob");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_wait_for_text(window, notes);
  rs_test_screenshot(window, "sheets-checked");

  rs_test_press(window, "Back");
  rs_test_press(window, "Just Sort");
  rs_test_wait_for_text(window, "Ann");
  g_assert_false(rs_test_shows(window, "Bob"));
  g_action_group_activate_action(G_ACTION_GROUP(window), "as-bookings", NULL);
  rs_test_press(window, "Reading Options");
  rs_test_assert_controls_are_named(window);
  rs_test_screenshot(window, "sheets");
  rs_test_press(window, "February");
  rs_test_wait_for_text(window, "Sheets left out: “Prices”, “February”.");
  g_assert_cmpuint(rs_test_find_conflicts(window).rows, ==, 1);
  rs_test_close(window);
}

static void test_each_sheet_has_its_own_corrections(void) {
  const char *const sheets[] = {"May", "Room,Start,End,Nook,Fee\nOak," MORNING ",1,5", "June",
                                "Room,Nook,Start,End\nElm,Oak," MORNING, NULL};
  RsWindow *window = open_workbook(sheets);
  rs_test_choose(window, "Sheet to show", "June");
  give_role(window, "Column “Nook”: Not used", "Room");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);

  window = open_workbook(sheets);
  rs_test_find(window, "Column “Room”: Room");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static void test_choice_of_sheets_is_not_remembered(void) {
  const char *const sheets[] = {"May", "Room,Start,End,Payer\nOak," MORNING ",Ann", "Cancelled",
                                "Room,Start,End,Payer\nOak," MORNING ",Bob", NULL};
  RsWindow *window = open_workbook(sheets);
  rs_test_wait_for_text(window, "Cancelled, row 2: Not checked");
  answer(window, "Leave out “Cancelled”");
  g_assert_cmpuint(rs_test_find_conflicts(window).rows, ==, 1);
  rs_test_close(window);

  window = open_workbook(sheets);
  rs_test_press(window, "None of These");
  rs_test_find(window, "Sheets to Check");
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
  rs_test_wait_for_text(window, "Oak + Elm");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);

  window = rs_test_open_text("lists.csv",
                             "Room,Start,End,Note\nOak + Elm," MORNING ",\nOak," MORNING ",\n");
  rs_test_wait_for_text(window, "Row 2: “Oak”, “Elm” · ");
  answer(window, "Yes, it takes each of them");
  rs_test_wait_for_text(window, "1 house rule applies.");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);
}

static gpointer open_rules(RsWindow *window) {
  rs_test_press(window, "House Rules…");
  return rs_test_find_type(NULL, RS_TYPE_RULES_DIALOG);
}

static void test_same_room_is_a_house_rule(void) {
  const char *text =
      "Room,Start,End,Chair\nBoard room," MORNING ",Ann\nBoardroom," MORNING ",Bob\n";
  RsWindow *window = rs_test_open_text("alike.csv", text);
  rs_test_screenshot(window, "same-room");
  answer(window, "Yes, the same room");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 1);
  rs_test_close(window);

  window = rs_test_open_text("alike-again.csv", text);
  rs_test_press(open_rules(window), "Apply");
  rs_test_wait_for_text(window, "1 house rule applies.");
  gpointer dialog = open_rules(window);
  rs_test_wait_for_text(dialog, "is the same room as");
  rs_test_assert_controls_are_named(dialog);
  rs_test_screenshot(dialog, "same-room-rule");
  rs_test_press(dialog, "Remove Rule");
  rs_test_press(dialog, "Apply");
  answer(window, "No, different rooms");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 0);
  rs_test_close(window);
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
  rs_test_press(dialog, "Add Rows to Ignore");
  rs_test_fill(dialog, "Column", "Knid");
  rs_test_fill(dialog, "Text to ignore", "Cleaning");
  rs_test_assert_controls_are_named(dialog);
  rs_test_press(dialog, "Apply");
  rs_test_wait_for_text(dialog, "just as the file names it");
  rs_test_fill(dialog, "Column", "Kind");
  rs_test_press(dialog, "Apply");
  rs_test_wait_until(rs_result_get_counts(rs_test_wait_for_result(window)).ignored == 1);
  rs_test_keys(window, "alt+6");
  rs_test_find(window, "Desks");
  rs_test_keys(window, "Right Right Right Right Right Right Right a n y Return Down Right Return");
  rs_test_press(window, "Hall A");
  rs_test_press(window, "Done");
  rs_test_close(window);

  window = rs_test_open_text("rules-again.csv", text);
  rs_test_wait_for_text(window,
                        "3 rooms have been described on the Rooms page. 2 house rules apply.");
  dialog = open_rules(window);
  rs_test_press(dialog, "Remove Rule");
  rs_test_press(dialog, "Apply");
  RsCounts counts = rs_test_find_conflicts(window);
  g_assert_cmpuint(counts.groups, ==, 3); /* Oak, Elm and Hall A */
  g_assert_cmpuint(counts.ignored, ==, 0);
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
  g_test_add_func("/preview/small-file-asks-before-the-job", test_small_file_asks_before_the_job);
  g_test_add_func("/preview/large-file-is-surveyed", test_large_file_is_surveyed);
  g_test_add_func("/preview/follows-a-job-that-starts-over", test_follows_a_job_that_starts_over);
  g_test_add_func("/preview/question-takes-the-place-of-a-result",
                  test_question_takes_the_place_of_a_result);
  g_test_add_func("/preview/samples-are-rows-that-differ", test_samples_are_rows_that_differ);
  g_test_add_func("/preview/long-list-of-answers", test_long_list_of_answers);
  g_test_add_func("/preview/form-is-refused-by-name", test_form_is_refused_by_name);
  g_test_add_func("/preview/forms/grid", test_a_grid_is_asked_about_and_shown);
  g_test_add_func("/preview/forms/year-and-length", test_year_and_length_are_asked);
  g_test_add_func("/preview/forms/several-things", test_a_cell_with_several_things);
  g_test_add_func("/preview/many-problems-lead-to-the-fix", test_many_problems_lead_to_the_fix);
  g_test_add_func("/preview/each-file-can-be-its-own-room", test_each_file_can_be_its_own_room);
  g_test_add_func("/preview/each-sheet-has-its-own-corrections",
                  test_each_sheet_has_its_own_corrections);
  g_test_add_func("/preview/choice-of-sheets-is-not-remembered",
                  test_choice_of_sheets_is_not_remembered);
  g_test_add_func("/preview/same-room-is-a-house-rule", test_same_room_is_a_house_rule);
  g_test_add_func("/preview/unnamed-dates-may-be-bookings", test_unnamed_dates_may_be_bookings);
  return g_test_run();
}
