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

/* Takes `text`. Newer ICU repeats the month in a range of days. */
static char *name_month_once(char *text) {
  g_autofree char *taken = text;
  g_autoptr(GRegex) repeated = g_regex_new("Jan(?=.*Jan)", 0, 0, NULL);
  return g_regex_replace_literal(repeated, taken, -1, 0, "", 0, NULL);
}

static void test_days(void) {
  RsBooking booking = {.start = MONDAY, .end = MONDAY + RS_DAY, .flags = RS_BOOKING_WHOLE_DAYS};
  assert_reads(rs_when_span(&booking), "Mon 15 Jan 2024 (all day)");
  assert_reads(rs_when_times(&booking), "All day");
  booking.end += RS_DAY;
  assert_reads(name_month_once(rs_when_span(&booking)), "Mon 15 – Tue 16 Jan 2024 (2 days)");
  booking.flags |= RS_BOOKING_OPEN_END;
  assert_reads(name_month_once(rs_when_span(&booking)), "Mon 15 – Wed 17 Jan 2024 (2 nights)");
}

static gint64 undated(guint term, guint week, guint weekday) {
  return rs_undated_to_day((RsUndatedDay){term, week, weekday}) * RS_DAY;
}

static void assert_written(const RsBooking *booking, const char *start, const char *end) {
  char text[RS_MOMENT_TEXT_MAX];
  RsMoment from = rs_when_start_moment(booking), to = rs_when_end_moment(booking);
  *rs_moment_format(&from, text) = '\0';
  g_assert_cmpstr(text, ==, start);
  *rs_moment_format(&to, text) = '\0';
  g_assert_cmpstr(text, ==, end);
}

static RsBooking between(gint64 day, gint64 from, gint64 to, guint flags) {
  return (RsBooking){.start = day + from, .end = day + to, .flags = flags};
}

static void test_no_dates(void) {
  RsBooking booking = between(undated(0, 0, 0), 9 * HOUR, 11 * HOUR, 0);
  assert_reads(rs_when_span(&booking), "Monday, 09:00–11:00");
  assert_reads(rs_when_times(&booking), "09:00–11:00");
  assert_written(&booking, "Mon 09:00", "Mon 11:00");
  booking = between(undated(0, 12, 2), 22 * HOUR, 24 * HOUR, 0);
  assert_reads(rs_when_span(&booking), "Wednesday, week 12, 22:00–00:00");
  assert_written(&booking, "Week 12 Wed 22:00", "Week 12 Thu 00:00");
  booking = between(undated(0, 0, 6), 22 * HOUR, 26 * HOUR, 0);
  assert_reads(rs_when_times(&booking), "Sun, 22:00 – Mon, 02:00");
  assert_written(&booking, "Sun 22:00", "Mon 02:00");
  booking = between(RS_UNDATED_ONE_DAY * RS_DAY, 22 * HOUR, 26 * HOUR, 0);
  assert_reads(rs_when_span(&booking), "22:00–02:00");
  assert_written(&booking, "22:00", "02:00");
  booking = between(undated(0, 0, 4), 0, RS_DAY, RS_BOOKING_WHOLE_DAYS);
  assert_reads(rs_when_span(&booking), "Friday (all day)");
}

static void test_periods(void) {
  const gint64 lesson = RS_LESSON_SECONDS;
  RsBooking booking = between(undated(0, 0, 1), 6 * lesson, 7 * lesson, RS_BOOKING_PERIODS);
  assert_reads(rs_when_span(&booking), "Tuesday, period 6");
  assert_reads(rs_when_times(&booking), "Period 6");
  booking = between(MONDAY, 9 * lesson, 11 * lesson, RS_BOOKING_PERIODS);
  assert_reads(rs_when_span(&booking), "Mon 15 Jan 2024, periods 9–10");
  assert_written(&booking, "2024-01-15 period 9", "2024-01-15 period 10");
  assert_reads(rs_when_length(2 * lesson, booking.flags), "2 periods");
}

static void test_repeats(void) {
  assert_reads(rs_when_repeats(12, MONDAY, MONDAY + 77 * RS_DAY), "12 times, 15 Jan to 1 Apr");
  assert_reads(rs_when_repeats(5, MONDAY - 28 * RS_DAY, MONDAY),
               "5 times, 18 Dec 2023 to 15 Jan 2024");
  assert_reads(rs_when_repeats(3, undated(0, 0, 0), undated(0, 0, 4)), "3 times a week");
  assert_reads(rs_when_repeats(6, undated(0, 1, 0), undated(0, 6, 0)), "6 times, weeks 1 to 6");
  assert_reads(rs_when_weekdays(0x15), "Mon, Wed, Fri");
  assert_reads(rs_when_weekdays(0x6e), "Tue–Thu, Sat, Sun");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_setenv("TZ", "Asia/Tokyo", TRUE);
  g_test_add_func("/when/parts", test_parts);
  g_test_add_func("/when/spans", test_spans);
  g_test_add_func("/when/offsets", test_offsets);
  g_test_add_func("/when/days", test_days);
  g_test_add_func("/when/no-dates", test_no_dates);
  g_test_add_func("/when/periods", test_periods);
  g_test_add_func("/when/repeats", test_repeats);
  return g_test_run();
}
