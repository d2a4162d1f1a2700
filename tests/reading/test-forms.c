/* A form that cannot be read is refused by its name, and never half read. */
#include "support/understand.h"

#define understood rs_test_assert_understood
#define ISO "2024-01-15 09:00,2024-01-15 10:00"

static void test_timetables(void) {
  understood("Room,Day,Start,End\nA,Mon,9:00,11:00", NULL,
             "!* weekdays, but no dates*“Mon” in “Day”*");
  understood("Room,Days,Start,End,Term start,Last edited\nA,MWF,9:00,9:50,,2024-01-15 10:02", NULL,
             "!* weekdays, but no dates*");
  understood("Room,Day,Period\nA,Tuesday,6", NULL, "!* timetable in periods*");
  understood("Room,Date,Start period,End period\nA,2024-01-15,1,2", NULL,
             "!* timetable in periods*");
  understood("Room,Start time,End time\nA,9:00,10:00", NULL, "!* times, but no dates*");
}

static void test_weekdays_with_no_last_date(void) {
  const char *text = "Room,Start date,Days,Start time,End time\nA,2024-01-15,MWF,9:00,10:00";
  understood(text, NULL, "!* no first and last date*“MWF”*");
  understood(text, "days=none", "A 01-15 09:00/10:00");
  understood("Room,Date,Day,Start time,End time\nA,2024-01-15,Mon,9:00,10:00", NULL,
             "A 01-15 09:00/10:00");
}

static void test_repeats(void) {
  static const char *const cases[][2] = {
      {"Repeat Type", "Weekly"},      {"rrule", "FREQ=WEEKLY;COUNT=12"},
      {"Recurring", "TRUE"},          {"Repeat until", "2024-03-01"},
      {"How often", "Every 2 weeks"}, {"Wiederholung", "täglich"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("Room,Start,End,%s\nA," ISO ",%s", cases[i][0], cases[i][1]);
    understood(text, NULL, "?repeat none: It has repeating bookings*");
    understood(text, "repeat=none", "A 01-15 09:00/10:00");
  }
  understood("Room,Start,End,Repeat\nA," ISO ",None\nB," ISO ",\nC," ISO ",no", NULL,
             "A * | B * | C *");
  understood("Room,Start,End,Subject,Repeat guest\nA," ISO ",Weekly,yes", NULL, "A 01-15 *");
  understood("Room,Start date,End date,Start,End,Repeat\nA,2024-01-15,2024-01-19,9:00,10:00,Daily",
             NULL, "?repeat none: *");
}

static void test_a_late_repeat(void) {
  g_autoptr(GString) text = g_string_new("Room,Start,End,Repeat");
  for (guint i = 0; i < 2 * RS_HEAD_ROWS; i++)
    g_string_append(text, "\nA," ISO ",None");
  understood(g_string_append(text, "\nA," ISO ",Monthly")->str, NULL, "?repeat none: *“Monthly”*");
}

static void test_dates_with_no_year(void) {
  understood("Room,Begin,End,Created\nA,\"Thu, 3/14 9:00 AM\",\"Thu, 3/14 1:00 PM\",03/01/2024",
             NULL, "!* no year*“Thu, 3/14 9:00 AM”*");
  understood("Room,Arrival,Departure\nA,14 March,16 March", NULL, "!* no year*");
}

static void test_cells_with_several_things(void) {
  understood("Room,Day,Start,End,Dates\nA,Tue,9:00,10:00,24/08/2026 - 04/09/2026", NULL,
             "!* several things*");
  understood("Course,Meeting Patterns,Start Date,End Date\np,MWF | 9:00 AM - 9:50 AM | Elm "
             "12,2024-09-02,2024-12-13",
             NULL, "!* several things*");
}

static void test_grids(void) {
  understood("Room,2024-03-01,2024-03-02,2024-03-03\n1,p,p,\n2,,r,r", NULL, "!* grid*");
  understood("Time,Monday,Tuesday,Wednesday\n9:00,p,q,\n10:00,,r,r", NULL, "!* grid*");
  understood("Room,9:00-10:00,10:00-11:00,11:00-12:00\nA,p,q,\nB,,r,r", NULL, "!* grid*");
}

static void test_missing_parts(void) {
  understood("Date,Time,Room\n2024-01-15,9:00,A", NULL, "!* a start, but no end*");
  understood("Room,Seats\nA,12", NULL, "!*No column in it has dates*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/forms/timetables", test_timetables);
  g_test_add_func("/forms/weekdays-with-no-last-date", test_weekdays_with_no_last_date);
  g_test_add_func("/forms/repeats", test_repeats);
  g_test_add_func("/forms/a-late-repeat", test_a_late_repeat);
  g_test_add_func("/forms/dates-with-no-year", test_dates_with_no_year);
  g_test_add_func("/forms/cells-with-several-things", test_cells_with_several_things);
  g_test_add_func("/forms/grids", test_grids);
  g_test_add_func("/forms/missing-parts", test_missing_parts);
  return g_test_run();
}
