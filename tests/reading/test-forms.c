/* A form that cannot be read is refused by its name, and never half read. */
#include "support/understand.h"

#define understood rs_test_assert_understood

static void test_dates_with_no_year(void) {
  understood("Room,Foo\nA,14 March\nB,16 March", NULL, "!* no year*“14 March”*heading*");
}

static void test_cells_with_several_things(void) {
  understood("Room,Note\nA,choir 9:00-10:00 on most days", NULL, "!* among other things*“choir *");
}

static void test_grids(void) {
  understood("Time,Monday,Tuesday,Wednesday\n9:00,p,q,\n10:00,,r,r", NULL, "!* grid*");
  understood("Plan\n,1/9/21 - 5/9/21,8/9/21 - 12/9/21,15/9/21 - 19/9/21\nMon,p,,\nTue,,q,", NULL,
             "!* grid*");
}

static void test_missing_parts(void) {
  understood("Logic,11:00-13:00,Monday,A\nLogic,13:00-15:00,Tuesday,A", NULL, "!* no header*");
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
