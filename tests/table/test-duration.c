#include "table/values/moment.h"

static void check_cells(gint64 unit, RsMomentStatus status, gint64 seconds,
                        const char *const *cells) {
  for (; *cells; cells++) {
    RsDuration got;
    if (rs_duration_parse(rs_span_of(*cells), unit, &got) != status || got.seconds != seconds)
      g_test_fail_printf("\"%s\" is %" G_GINT64_FORMAT " s", *cells, got.seconds);
  }
}

#define READ(unit, seconds, ...)                                                                   \
  check_cells(unit, RS_MOMENT_OK, seconds, (const char *[]){__VA_ARGS__, NULL})
#define REFUSED(status, ...) check_cells(RS_MINUTE, status, 0, (const char *[]){__VA_ARGS__, NULL})

static void test_spellings(void) {
  READ(RS_DAY, 105 * RS_MINUTE, "1:45", "01:45:00", "1:45 h", "105 min", "105min.", "105'", "1h45",
       "1h 45m", "1 hour and 45 minutes", "1 hr, 45 mins", "1.75 hours", "1,75 Std.", "1u45",
       "1 godz. 45 min", "PT105M", "PT1H45M", "P0DT1H45M0S", "6300 s", "0 days 01:45:00");
  READ(0, 3 * RS_DAY, "3 nights", "3 night(s)", "3 Nächte", "3 días", "3 noce", "P3D", "72:00");
  READ(0, 26 * RS_HOUR, "1 day, 2:00:00", "P1DT2H", "1d 2h");
  READ(RS_HOUR, 30 * RS_MINUTE, "0.5", ".5", "0,50");
  READ(RS_HOUR, 20 * RS_MINUTE, "0.333333");
}

static void test_mistakes(void) {
  REFUSED(RS_MOMENT_EMPTY, "", " ");
  REFUSED(RS_MOMENT_UNREADABLE, "long", "-5", "1:75", "2 months", "P1M", "P", "5 min 2 h", "1 2",
          "1,440", "1:30 min", "2025-03-17", "9:00 AM", "1-2 h");
  REFUSED(RS_MOMENT_NOT_ON_CALENDAR, "999999999 weeks");
}

static RsDuration parse(const char *cell, gint64 unit) {
  RsDuration duration;
  g_assert_cmpint(rs_duration_parse(rs_span_of(cell), unit, &duration), ==, RS_MOMENT_OK);
  return duration;
}

static void test_flags(void) {
  g_assert_true(parse("4", 0).needs_unit);
  g_assert_false(parse("4", RS_HOUR).needs_unit);
  g_assert_false(parse("4 h", 0).needs_unit);
  g_assert_true(parse("4", RS_DAY).in_days);
  g_assert_true(parse("1 week", 0).in_days);
  g_assert_false(parse("24 h", 0).in_days);
  g_assert_false(parse("0.5 days", 0).in_days);
}

static void test_units_in_headers(void) {
  g_assert_cmpint(rs_duration_find_unit("min"), ==, RS_MINUTE);
  g_assert_cmpint(rs_duration_find_unit("DurationMinutes"), ==, RS_MINUTE);
  g_assert_cmpint(rs_duration_find_unit("length_mins"), ==, RS_MINUTE);
  g_assert_cmpint(rs_duration_find_unit("Durée [h]"), ==, RS_HOUR);
  g_assert_cmpint(rs_duration_find_unit("Min. duration (hours)"), ==, RS_HOUR);
  g_assert_cmpint(rs_duration_find_unit("Night(s)"), ==, RS_DAY);
  g_assert_cmpint(rs_duration_find_unit("Anzahl Nächte"), ==, RS_DAY);
  g_assert_cmpint(rs_duration_find_unit("Duration"), ==, 0);
  g_assert_cmpint(rs_duration_find_unit("Durée d'occupation"), ==, 0);
  g_assert_cmpint(rs_duration_find_unit("Hours per day"), ==, 0);
}

static void test_random_durations_are_read_back(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(90);
  for (guint i = 0; i < 2000; i++) {
    int total = g_rand_int_range(rand, 0, 1000000);
    int hours = total / 3600, minutes = total / 60 % 60, seconds = total % 60;
    g_autofree char *clock = g_strdup_printf("%d:%02d:%02d", hours, minutes, seconds);
    g_autofree char *words = g_strdup_printf("%d h %d min %d s", hours, minutes, seconds);
    g_autofree char *iso = g_strdup_printf("P%dDT%dH%dS", hours / 24, hours % 24, total % 3600);
    READ(0, total, clock, words, iso);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/duration/spellings", test_spellings);
  g_test_add_func("/duration/mistakes", test_mistakes);
  g_test_add_func("/duration/flags", test_flags);
  g_test_add_func("/duration/units-in-headers", test_units_in_headers);
  g_test_add_func("/duration/random-durations-are-read-back", test_random_durations_are_read_back);
  return g_test_run();
}
