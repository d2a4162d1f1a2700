/* Dates, times, durations and weekdays. Beyond not crashing, the quick reader must agree with the
 * general one, and whatever is read must be written in a way that reads back the same. */
#include "fuzz.h"
#include "table/values/moment-fields.h"

static void assert_same(const RsMoment *a, const RsMoment *b, guint flags) {
  g_assert_cmpint(a->day, ==, b->day);
  g_assert_cmpint(a->second, ==, b->second);
  g_assert_cmpint(a->offset, ==, b->offset);
  g_assert_cmphex(a->flags & flags, ==, b->flags & flags);
}

static void check_written_form(const RsMoment *moment) {
  char text[RS_MOMENT_TEXT_MAX];
  RsSpan cell = {text, (gsize)(rs_moment_format(moment, text) - text)};
  RsMoment again;
  /* With the T, a negative offset cannot be taken for the end of a range. */
  text[strlen("2024-01-15")] = 'T';
  g_assert_cmpint(rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &again), ==, RS_MOMENT_OK);
  assert_same(moment, &again, RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_TIME | RS_MOMENT_HAS_OFFSET);
}

static void check_date(RsSpan cell, RsDateOrder order) {
  RsMoment quick, general;
  RsMomentStatus status = rs_moment_parse_date(cell, order, &quick);
  g_assert_cmpint(rs_moment_read_date_text(cell, order, &general), ==, status);
  assert_same(&quick, &general, G_MAXUINT);
  if (status == RS_MOMENT_OK)
    check_written_form(&quick);
}

static void check_time(RsSpan cell) {
  RsMoment quick, general;
  RsMomentStatus status = rs_moment_parse_time(cell, &quick);
  g_assert_cmpint(rs_moment_read_time_text(cell, &general), ==, status);
  assert_same(&quick, &general, G_MAXUINT);
  g_assert_true(quick.second >= 0 && quick.second <= RS_DAY);
}

static void check_duration(RsSpan cell) {
  RsDuration duration;
  rs_duration_parse(cell, RS_DAY, &duration);
  g_assert_cmpint(duration.seconds, >=, 0);
  g_autofree char *header = rs_span_dup(cell);
  g_assert_cmpint(rs_duration_find_unit(header), <=, 7 * RS_DAY);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  RsSpan cell = {(const char *)data, size};
  for (RsDateOrder order = RS_DATE_ORDER_UNKNOWN; order <= RS_DATE_ORDER_MDY; order++)
    check_date(cell, order);
  check_time(cell);
  check_duration(cell);
  g_assert_cmpuint(rs_weekdays_parse(cell), <, 1 << 7);
  return 0;
}
