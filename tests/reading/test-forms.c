/* A form that cannot be read is refused by its name, and never half read. */
#include "support/understand.h"

#define understood rs_test_assert_understood
#define ISO "2024-01-15 09:00,2024-01-15 10:00"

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
  g_test_add_func("/forms/dates-with-no-year", test_dates_with_no_year);
  g_test_add_func("/forms/cells-with-several-things", test_cells_with_several_things);
  g_test_add_func("/forms/grids", test_grids);
  g_test_add_func("/forms/missing-parts", test_missing_parts);
  return g_test_run();
}
