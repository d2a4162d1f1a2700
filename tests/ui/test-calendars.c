/* Calendars in the window: their zones, and what is remembered of them from week to week. */
#include "resolve-scene.h"

#include "rules/rules-dialog.h"

#define CALENDAR(events) "BEGIN:VCALENDAR\nX-WR-TIMEZONE:Europe/Berlin\n" events "END:VCALENDAR\n"
#define EVENT(subject, zone, start, more)                                                          \
  "BEGIN:VEVENT\nUID:" subject "\nSUMMARY:" subject "\nDTSTART;TZID=" zone ":" start "00\n"        \
  "DURATION:PT1H\n" more "END:VEVENT\n"
#define IN_BERLIN(subject, start) EVENT(subject, "Europe/Berlin", start, "")
#define OWN_ROOMS "No, each calendar is a room of its own"

static void test_only_other_zones_are_named(void) {
  RsWindow *window = check_table(
      "zones.ics",
      CALENDAR(IN_BERLIN("Ada", "20240325T0900") EVENT("Ben", "Europe/Paris", "20240325T0915", "")
                   EVENT("Cem", "America/New_York", "20240325T0430", "")));
  rs_test_wait_for_text(window, "Mon, 25 Mar 2024, 09:00–10:30");
  rs_test_wait_for_text(window, "04:30–05:30 UTC−04:00");
  g_assert_false(rs_test_shows(window, "UTC+01:00"));
  rs_test_close(window);
}

static void test_time_past_a_clock_change(void) {
  RsWindow *window = check_table("spring.ics", CALENDAR(IN_BERLIN("Ada", "20240325T0900")
                                                            IN_BERLIN("Ben", "20240325T0930")
                                                                IN_BERLIN("Cem", "20240402T1500")));
  rs_test_press(window, "Other Time");
  rs_test_fill(window, "Start date", "2 April 2024");
  rs_test_fill(window, "Start time", "14:00");
  rs_test_wait_for_text(window, "Tue, 2 Apr 2024, 14:00–15:00");
  rs_test_press(window, "Change the Time");
  rs_test_wait_for_text(window, "All conflicts solved");
  rs_test_press(window, "Decisions");
  GtkWindow *dialog = find_dialog("Decisions");
  rs_test_wait_for_text(dialog, "Change the time to Tue, 2 Apr 2024, 14:00–15:00");
  g_assert_false(rs_test_shows(NULL, "UTC"));
  gtk_window_close(dialog);
  rs_test_close(window);
}

static RsWindow *open_pair(const char *first, const char *second) {
  g_autofree char *one = write_table(
      first, CALENDAR(IN_BERLIN("Ada", "20240115T0900") IN_BERLIN("Ben", "20240115T1000")));
  g_autofree char *other = write_table(second, CALENDAR(IN_BERLIN("Cem", "20240115T0830")));
  return rs_test_open(one, other, NULL);
}

static void test_are_remembered_by_their_names(void) {
  RsWindow *window = open_pair("oak 2024-01-08.ics", "elm.ics");
  rs_test_press(window, OWN_ROOMS);
  rs_test_press(window, "House Rules…");
  GtkWidget *dialog = rs_test_find_type(NULL, RS_TYPE_RULES_DIALOG);
  rs_test_fill(dialog, "Changeover time", "15");
  rs_test_press(dialog, "Apply");
  g_assert_cmpuint(rs_test_find_conflicts(window).bookings_in_conflict, ==, 2);
  rs_test_press(window, "Resolve All…");
  rs_test_press(find_dialog("Resolve All"), "Apply the Plan");
  rs_test_close(window);

  window = open_pair("oak 2024-01-15.ics", "elm (1).ics");
  rs_test_find_conflicts(window);
  rs_test_wait_for_text(window, "All conflicts solved");
  rs_test_close(window);

  /* The answer was about those two; the rule holds for Oak in any company. */
  window = open_pair("oak.ics", "channel.ics");
  rs_test_press(window, OWN_ROOMS);
  g_assert_cmpuint(rs_test_find_conflicts(window).bookings_in_conflict, ==, 2);
  rs_test_close(window);
}

static void test_namesakes_are_asked_again(void) {
  for (guint week = 0; week < 2; week++) {
    RsWindow *window = open_pair("feed.ics", "feed (1).ics");
    rs_test_press(window, OWN_ROOMS);
    g_assert_null(rs_test_lookup(window, OWN_ROOMS));
    rs_test_close(window);
  }
}

int main(int argc, char **argv) {
  rs_test_app_init(&argc, &argv);
  g_test_add_func("/calendars/only-other-zones-are-named", test_only_other_zones_are_named);
  g_test_add_func("/calendars/time-past-a-clock-change", test_time_past_a_clock_change);
  g_test_add_func("/calendars/are-remembered-by-their-names", test_are_remembered_by_their_names);
  g_test_add_func("/calendars/namesakes-are-asked-again", test_namesakes_are_asked_again);
  return g_test_run();
}
