#include "support/jobs.h"
#include "timetable/locate.h"

static void test_whole_days_listed_after_the_gap(void) {
  g_autoptr(RsRules) rules = rs_rules_new();
  g_assert_true(rs_rules_add(rules, "gap", "30", NULL));
  g_autoptr(RsResult) result = rs_test_check("Room,Start,End,All day\n"
                                             "A,2024-01-14 09:00,2024-01-14 10:00,no\n"
                                             "A,2024-01-14 23:00,2024-01-14 23:50,no\n"
                                             "A,2024-01-15,2024-01-15,yes\n"
                                             "A,2024-01-15 00:05,2024-01-15 00:10,no\n"
                                             "A,2024-01-15 00:10,2024-01-15 00:20,no\n"
                                             "A,2024-01-15 09:00,2024-01-15 10:00,no\n"
                                             "A,2024-01-17 09:00,2024-01-17 10:00,no\n",
                                             rules);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  RsRoom room = rs_view_room(reader, 0);
  g_assert_cmpuint(room.n_conflicts, ==, 5);
  for (guint64 position = 0; position < room.n_bookings; position++) {
    for (guint64 first_guess = 0; first_guess < room.n_conflicts; first_guess++) {
      guint64 near = first_guess;
      guint64 found = rs_locate_conflict_at(reader, &room, position, &near);
      if (position == 0 || position == 6)
        g_assert_cmpuint(found, ==, RS_NONE);
      else
        g_assert_true(found != RS_NONE && rs_view_conflict(reader, found).position == position);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/locate/whole-days-listed-after-the-gap", test_whole_days_listed_after_the_gap);
  return g_test_run();
}
