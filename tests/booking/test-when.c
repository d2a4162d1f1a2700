#include "booking/when.h"

#define HOUR ((gint64)3600)
#define MONDAY (19737 * RS_DAY) /* 15 January 2024 */

/* Takes `text`. Versions of ICU differ in their commas and spaces, so those are left out. */
static void assert_reads(char *text, const char *expected) {
  g_autoptr(GRegex) gaps = g_regex_new("[\\p{Zs},]", 0, 0, NULL);
  g_autofree char *found = g_regex_replace_literal(gaps, text, -1, 0, "", 0, NULL);
  g_autofree char *wanted = g_regex_replace_literal(gaps, expected, -1, 0, "", 0, NULL);
  g_assert_cmpstr(found, ==, wanted);
  g_free(text);
}

static void test_parts(void) {
  assert_reads(rs_when_day(MONDAY + 23 * HOUR), "Mon 15 Jan 2024");
  assert_reads(rs_when_date_in_words(-1), "31 December 1969");
  assert_reads(rs_when_time(MONDAY + 9 * HOUR), "09:00");
  assert_reads(rs_when_time(MONDAY + 9 * HOUR + 5), "09:00:05");
  assert_reads(rs_when_length(RS_DAY + 90 * 60, 0), "1 day, 1 hour, 30 minutes");
  assert_reads(rs_when_length(2 * RS_DAY, RS_BOOKING_NIGHTS), "2 nights");
  assert_reads(rs_when_length(0, 0), "0 seconds");
}

static void test_spans(void) {
  RsBooking booking = {.start = MONDAY + 9 * HOUR, .end = MONDAY + 11 * HOUR};
  assert_reads(rs_when_span(&booking), "Mon 15 Jan 2024, 09:00–11:00");
  assert_reads(rs_when_times(&booking), "09:00–11:00");
  booking.end += RS_DAY;
  assert_reads(rs_when_times(&booking), "Mon 15 Jan 2024, 09:00 – Tue 16 Jan 2024, 11:00");
}

static void test_offsets(void) {
  RsBooking booking = {.start = MONDAY + 9 * HOUR, .end = MONDAY + 11 * HOUR};
  booking.flags = RS_BOOKING_ZONED;
  booking.start_offset = booking.end_offset = 2 * HOUR;
  assert_reads(rs_when_times(&booking), "11:00–13:00 UTC+02:00");
  booking.end_offset = -HOUR / 2;
  assert_reads(rs_when_times(&booking), "11:00 UTC+02:00 – 10:30 UTC−00:30");
}

static void test_days(void) {
  RsBooking booking = {.start = MONDAY, .end = MONDAY + RS_DAY, .flags = RS_BOOKING_WHOLE_DAYS};
  assert_reads(rs_when_span(&booking), "Mon 15 Jan 2024 (all day)");
  assert_reads(rs_when_times(&booking), "All day");
  booking.end += RS_DAY;
  assert_reads(rs_when_span(&booking), "Mon 15 – Tue 16 Jan 2024 (2 days)");
  booking.flags |= RS_BOOKING_OPEN_END;
  assert_reads(rs_when_span(&booking), "Mon 15 – Wed 17 Jan 2024 (2 nights)");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_setenv("TZ", "Asia/Tokyo", TRUE);
  g_test_add_func("/when/parts", test_parts);
  g_test_add_func("/when/spans", test_spans);
  g_test_add_func("/when/offsets", test_offsets);
  g_test_add_func("/when/days", test_days);
  return g_test_run();
}
