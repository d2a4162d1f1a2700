/* Timetables in the window: one card for each clash, weeks with no dates, and the term's settings.
 */
#include "results-scene.h"

#include "rules/rules-dialog.h"
#include "rules/term-dialog.h"

#define WEEK                                                                                       \
  "Room,Day,Start,End,Activity,Module\n"                                                           \
  "A1,Mon,9:00,11:00,Seminar,CS101\n"                                                              \
  "A1,Mon,10:00,12:00,Seminar,MA202\n"                                                             \
  "B2,Wed,14:00,15:00,Lab,PH303\n"                                                                 \
  "B2,Wed,14:00,16:00,Lab,BI404\n"

#define LESSONS "Class,Room,Day,Period\n9a,229,Tuesday,2\n7b,229,Tuesday,1-2\n"

static void pick_date(gpointer dialog, const char *name, const char *date) {
  rs_test_press(dialog, name);
  rs_test_fill(dialog, "Date", date);
  rs_test_press(dialog, "Use This Date");
}

static gpointer open_term(RsWindow *window, const char *button) {
  rs_test_press(window, button);
  return rs_test_find_type(NULL, RS_TYPE_TERM_DIALOG);
}

static void test_no_dates(void) {
  RsWindow *window = check_text(WEEK);
  rs_test_wait_for_text(window, "Monday, 09:00");
  rs_test_press(window, "Filter by Date");
  rs_test_press(window, "Wednesday");
  rs_test_wait_for_text(window, "Conflict 1 of 1");
  rs_test_wait_for_text(window, "BI404");
  rs_test_keys(window, "alt+2");
  rs_test_find(window, "Go to Day");
  g_assert_null(rs_test_lookup(window, "Go to Date"));
  RsPeriod shown = rs_timeline_view_get_period(get_timeline(window));
  g_assert_cmpint(shown.from, ==, RS_UNDATED_MONDAY * RS_DAY);
  g_assert_cmpint(shown.to, ==, (RS_UNDATED_MONDAY + 5) * RS_DAY);
  for (const char *const *keys = (const char *[]){"alt+1", "alt+3", "alt+4", NULL}; *keys; keys++) {
    rs_test_keys(window, *keys);
    g_assert_false(rs_test_shows(window, "Jan") || rs_test_shows(window, "500"));
  }
  rs_test_close(window);
}

static void test_weeks_are_chosen_and_remembered(void) {
  const char *text = "Room,Day,Start,End,Runs,Module\nA1,Mon,9:00,11:00,\"1-6,8-12\",Algebra\n"
                     "A1,Wed,10:00,12:00,7,Optics\nB2,Tue,14:00,16:00,\"2,4\",Logic\n";
  RsWindow *window = rs_test_open_text("weeks.csv", text);
  GtkMenuButton *head = GTK_MENU_BUTTON(rs_test_find(window, "Column “Runs”: Not used"));
  rs_test_press(window, "Column “Runs”: Not used");
  rs_test_press(gtk_menu_button_get_popover(head), "Timetable and Repeats");
  rs_test_press(gtk_menu_button_get_popover(head), "Weeks");
  rs_test_wait_for_text(window, "Mondays 09:00–11:00, weeks 1–6 and 8–12");
  rs_test_screenshot(window, "weeks");
  rs_test_close(window);

  window = rs_test_open_text("next-term.csv", text);
  rs_test_find(window, "Column “Runs”: Weeks");
  g_assert_cmpuint(rs_test_find_conflicts(window).bookings, ==, 14);
  rs_test_close(window);
}

static void test_term(void) {
  RsWindow *window = check_text(WEEK);
  gpointer dialog = open_term(window, "Term…");
  rs_test_assert_controls_are_named(dialog);
  pick_date(dialog, "First day of the term", "2027-01-11");
  rs_test_press(dialog, "Apply");
  rs_test_wait_for_text(dialog, "Choose both the first and the last day");
  pick_date(dialog, "Last day of the term", "29 March 2027");
  rs_test_press(dialog, "Add a Holiday");
  pick_date(dialog, "First day of the holiday", "2027-02-17");
  rs_test_press(dialog, "Apply");
  rs_test_wait_for_text(window, "2 conflicts found, at 22 meetings");
  rs_test_wait_for_text(window, "12 times, 11 Jan to 29 Mar");

  rs_test_press(window, "8 Feb");
  rs_test_wait_until(rs_day_of(rs_timeline_view_get_period(get_timeline(window)).from) ==
                     rs_date_to_day((RsDate){2027, 2, 8}));
  rs_test_press(window, "Accept the Overlap");
  rs_test_press(window, "Accept");
  rs_test_wait_for_text(window, "2 conflicts left, 1 of them accepted");
  rs_test_wait_for_text(window, "Conflict 1 of 2");
  rs_test_keys(window, "ctrl+z");
  rs_test_wait_for_text(window, "2 conflicts found, at 22 meetings");

  /* The other rules leave the term alone, and the next window still has it. */
  rs_test_press(window, "House Rules…");
  rs_test_press(rs_test_find_type(NULL, RS_TYPE_RULES_DIALOG), "Apply");
  rs_test_wait_for_result(window);
  rs_test_close(window);
  window = check_text(WEEK);
  rs_test_wait_for_text(window, "2 conflicts found, at 22 meetings");
  rs_test_close(window);
}

static void test_question_leads_to_bells(void) {
  g_autofree char *lessons = rs_test_write("lessons.csv", LESSONS);
  g_autofree char *clubs = rs_test_write("clubs.csv", "Room,Day,Start,End\n229,Tue,9:00,9:30\n");
  RsWindow *window = rs_test_open(lessons, clubs, NULL);
  gpointer dialog = open_term(window, "Enter the Bell Times…");
  rs_test_fill(dialog, "Start of the period", "8:00");
  rs_test_fill(dialog, "End of the period", "soon");
  rs_test_press(dialog, "Apply");
  rs_test_wait_for_text(dialog, "Write the time as");
  rs_test_fill(dialog, "End of the period", "8:45");
  rs_test_press(dialog, "Add a Period");
  rs_test_press(dialog, "Apply");
  g_assert_cmpuint(rs_test_find_conflicts(window).pairs, ==, 3);
  rs_test_close(window);
}

static void test_editing_a_period(void) {
  RsWindow *window = check_text("Room,Day,Period,Group\n229,Tuesday,2,p\n229,Tuesday,2,q\n");
  rs_test_wait_for_text(window, "Tuesday, period 2");
  rs_test_press(window, "Other Time");
  rs_test_fill(window, "Start date", "Thursday");
  rs_test_fill(window, "Start time", "5");
  rs_test_wait_for_text(window, "Thursday, period 5");
  rs_test_close(window);
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/timetables/no-dates", test_no_dates);
  g_test_add_func("/timetables/weeks-are-chosen-and-remembered",
                  test_weeks_are_chosen_and_remembered);
  g_test_add_func("/timetables/term", test_term);
  g_test_add_func("/timetables/question-leads-to-bells", test_question_leads_to_bells);
  g_test_add_func("/timetables/editing-a-period", test_editing_a_period);
  return g_test_run();
}
