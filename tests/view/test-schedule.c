/* What timelines and the details show, against a look through every booking. */
#include "world.h"

#include "view/comparison.h"
#include "view/schedule.h"

static RsPeriod pick_period(const World *world) {
  gint64 from = FIRST_START - RS_DAY + pick((world->n_days + 2) * 96) * QUARTER;
  return (RsPeriod){from, from + (1 + pick(pick(2) ? 12 : 400)) * QUARTER};
}

static void assert_bars(const World *world, const RsSchedule *schedule) {
  const RsBar *bars = (const RsBar *)schedule->bars->data;
  guint n_bars = 0;
  for (guint i = 0; i < world->n_bookings; i++) {
    const Booking *booking = &world->bookings[i];
    if (booking->room != schedule->room || booking->start >= schedule->period.to ||
        booking->end + world->gap_minutes * RS_MINUTE <= schedule->period.from)
      continue;
    g_assert_cmpuint(n_bars, <, schedule->bars->len);
    const RsBar *bar = &bars[n_bars];
    g_assert_cmpuint(bar->position, ==, i);
    g_assert_cmpint(bar->end, ==, booking->end);
    g_assert_cmpstr(bar->label, ==, GUESTS[booking->guest][0]);
    g_assert_cmpint(bar->in_conflict, ==, booking->overlaps > 0);
    g_assert_cmpint(bar->duplicate, ==, booking->duplicate);
    guint64 taken = 0;
    for (guint j = 0; j < n_bars; j++)
      taken |= (guint64)(bars[j].end > bar->start) << bars[j].lane;
    g_assert_cmpuint(bar->lane, ==, __builtin_ctzll(~taken));
    gboolean alone = TRUE;
    for (guint j = 0; j < schedule->bars->len; j++)
      alone &= j == n_bars || bars[j].end <= bar->start || bars[j].start >= bar->end;
    g_assert_cmpint(bar->alone, ==, alone);
    n_bars++;
  }
  g_assert_cmpuint(n_bars, ==, schedule->bars->len);
}

static gboolean is_overfull(const World *world, guint room, gint64 time) {
  guint running = 0;
  for (guint i = 0; i < world->n_bookings; i++) {
    const Booking *booking = &world->bookings[i];
    running += booking->room == room && booking->start <= time &&
               time < booking->end + world->gap_minutes * RS_MINUTE;
  }
  return running > (room == 0 ? MAX(world->capacity, 1) : 1);
}

static gboolean are_in_conflict(const World *world, const Booking *a, const Booking *b) {
  gint64 end = MIN(a->end, b->end) + world->gap_minutes * RS_MINUTE;
  for (gint64 time = MAX(a->start, b->start); a->room == b->room && time < end; time += QUARTER)
    if (is_overfull(world, a->room, time))
      return TRUE;
  return FALSE;
}

static void assert_overlaps(const World *world, const RsSchedule *schedule) {
  for (gint64 time = schedule->period.from; time < schedule->period.to; time += QUARTER) {
    gboolean marked = FALSE;
    for (guint i = 0; i < schedule->overlaps->len; i++) {
      RsPeriod overlap = g_array_index(schedule->overlaps, RsPeriod, i);
      marked |= overlap.from <= time && time < overlap.to;
    }
    g_assert_cmpint(marked, ==, is_overfull(world, schedule->room, time));
  }
}

static void test_bars(gconstpointer sizes) {
  g_auto(World) world = *(const World *)sizes;
  make_world(&world);
  for (guint i = 0; i < 150; i++) {
    g_autoptr(RsSchedule) schedule =
        rs_schedule_fetch(world.reader, pick(world.n_rooms), pick_period(&world), 1000, NULL);
    assert_bars(&world, schedule);
    assert_overlaps(&world, schedule);
  }
}

static void assert_comparison(World *world, guint position) {
  const Booking *chosen = &world->bookings[position];
  g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < world->n_bookings; i++) {
    if (i != position && are_in_conflict(world, chosen, &world->bookings[i]))
      g_array_append_val(expected, i);
  }
  g_assert_cmpuint(expected->len, ==, chosen->overlaps);
  for (guint skip = 0; skip == 0 || skip < expected->len; skip += 3) {
    g_autoptr(RsComparison) comparison = rs_comparison_fetch(world->reader, position, skip, 3);
    g_assert_cmpuint(comparison->row->overlaps, ==, expected->len);
    g_assert_cmpuint(comparison->others->len, ==, MIN(expected->len - skip, 3));
    g_assert_cmpint(comparison->has_more, ==, skip + 3 < expected->len);
    for (guint i = 0; i < comparison->others->len; i++)
      g_assert_cmpuint(((RsShownRow *)comparison->others->pdata[i])->position, ==,
                       g_array_index(expected, guint, skip + i));
  }
}

static void test_comparisons(gconstpointer sizes) {
  g_auto(World) world = *(const World *)sizes;
  make_world(&world);
  for (guint position = 0; position < world.n_bookings; position++)
    assert_comparison(&world, position);
}

/* A few bookings are counted exactly; of many, a block of the time index may go astray. */
static void test_density(gconstpointer sizes) {
  g_auto(World) world = *(const World *)sizes;
  make_world(&world);
  RsPeriod period = {FIRST_START + RS_DAY, FIRST_START + (world.n_days - 1) * RS_DAY};
  g_autoptr(RsSchedule) schedule = rs_schedule_fetch(world.reader, 0, period, 10, NULL);
  g_assert_true(schedule->crowded);
  gint64 slack = world.n_bookings > 10000 ? 1 << rs_result_get_time_index(world.result)->shift : 0;
  RsBucket counted = {0};
  for (guint i = 0; i < RS_SCHEDULE_BUCKETS; i++) {
    gint64 edge = period.from + (period.to - period.from) * (i + 1) / RS_SCHEDULE_BUCKETS;
    RsBucket expected = {0};
    for (const Booking *at = world.bookings; at < world.bookings + world.n_bookings; at++) {
      gboolean counts = at->room == 0 && at->start >= period.from && at->start < edge;
      expected.bookings += (guint)counts;
      expected.in_conflict += counts && at->overlaps;
    }
    counted.bookings += schedule->buckets[i].bookings;
    counted.in_conflict += schedule->buckets[i].in_conflict;
    g_assert_cmpint(ABS((gint64)(counted.bookings - expected.bookings)), <=, slack);
    g_assert_cmpint(ABS((gint64)(counted.in_conflict - expected.in_conflict)), <=, slack);
  }
  g_assert_cmpuint(counted.bookings, ==, schedule->n_starting);
}

static void test_overlap_in_words(void) {
  const struct {
    gint64 start;
    const char *words;
  } cases[] = {
      {30, "Overlaps by 30 minutes"}, {60, "No time in between"}, {65, "Only 5 minutes apart"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *words =
        rs_comparison_describe(&(RsBooking){.end = RS_HOUR},
                               &(RsBooking){.start = cases[i].start * RS_MINUTE, .end = RS_DAY});
    g_assert_cmpstr(words, ==, cases[i].words);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  static const World plain = {900, 4, 30};
  static const World with_gap = {900, 4, 30, .gap_minutes = 20};
  static const World shared = {900, 2, 20, .capacity = 3};
  static const World crowded = {18000, 1, 9000};
  g_test_add_data_func("/schedule/bars/plain", &plain, test_bars);
  g_test_add_data_func("/schedule/bars/gap", &with_gap, test_bars);
  g_test_add_data_func("/schedule/bars/shared", &shared, test_bars);
  g_test_add_data_func("/schedule/comparisons/plain", &plain, test_comparisons);
  g_test_add_data_func("/schedule/comparisons/gap", &with_gap, test_comparisons);
  g_test_add_data_func("/schedule/comparisons/shared", &shared, test_comparisons);
  g_test_add_data_func("/schedule/density/counted", &plain, test_density);
  g_test_add_data_func("/schedule/density/estimated", &crowded, test_density);
  g_test_add_func("/schedule/overlap-in-words", test_overlap_in_words);
  return g_test_run();
}
