/* The sweep against a look at every pair. */
#include "check/sweep.h"
#include "reading/rules.h"
#include "support/all-pairs.h"
#include "table/values/moment.h"

#define HOUR 3600

typedef struct {
  GArray *positions, *groups, *overlaps; /* of guint64, for each booking that was admitted */
  guint64 n_groups;
} Heard;

static gboolean hear_booking(gpointer data, const RsSweepItem *item, gboolean starts_group,
                             GError **error) {
  Heard *heard = data;
  if (starts_group)
    g_assert_cmpuint(heard->overlaps->len, ==, heard->positions->len);
  g_assert_cmpuint(rs_load_be64(item->record.key), ==, item->position);
  heard->n_groups += starts_group;
  g_array_append_val(heard->positions, item->position);
  g_array_append_val(heard->groups, heard->n_groups);
  return TRUE;
}

static gboolean hear_count(gpointer data, guint64 overlaps, GError **error) {
  g_array_append_val(((Heard *)data)->overlaps, overlaps);
  return TRUE;
}

static int compare_starts(gconstpointer a, gconstpointer b) {
  gint64 first = ((const RsTestBooking *)a)->start;
  gint64 second = ((const RsTestBooking *)b)->start;
  return (first > second) - (first < second);
}

static GArray *make_bookings(GRand *rand, guint count, int days, int longest_hours) {
  GArray *bookings = g_array_new(FALSE, FALSE, sizeof(RsTestBooking));
  for (guint i = 0; i < count; i++) {
    RsTestBooking booking = {.whole_days = g_rand_int_range(rand, 0, 6) == 0};
    gint64 unit = booking.whole_days ? RS_DAY : HOUR;
    booking.start = unit * g_rand_int_range(rand, 0, (int)(days * RS_DAY / unit));
    booking.end = booking.start +
                  unit * g_rand_int_range(rand, 1, booking.whole_days ? 3 : longest_hours + 1);
    g_array_append_val(bookings, booking);
  }
  g_array_sort(bookings, compare_starts);
  return bookings;
}

/* Every record stands in the same bytes, so one that the sweep fails to keep is noticed. */
static void sweep_room(RsSweep *sweep, const RsTestBooking *bookings, guint count, guint capacity) {
  rs_sweep_begin_room(sweep, capacity);
  char bytes[sizeof(guint64) + RS_PADDING];
  for (guint i = 0; i < count; i++) {
    rs_store_be64(bytes, i);
    RsSweepItem item = {
        bookings[i].start, bookings[i].end, bookings[i].whole_days, i, {bytes, sizeof(guint64), 0}};
    g_assert_true(rs_sweep_add(sweep, &item, NULL));
    rs_sweep_keep_records(sweep);
  }
  g_assert_true(rs_sweep_end_room(sweep, NULL));
}

static void assert_heard(const Heard *heard, const RsTestBooking *bookings, guint count,
                         gint64 gap) {
  guint in_conflict = 0;
  guint groups = 0;
  for (guint i = 0; i < count; i++) {
    in_conflict += bookings[i].overlaps > 0;
    groups += bookings[i].overlaps > 0 && bookings[i].group == i;
  }
  g_assert_cmpuint(heard->positions->len, ==, in_conflict);
  g_assert_cmpuint(heard->overlaps->len, ==, in_conflict);
  g_assert_cmpuint(heard->n_groups, ==, groups);
  const guint64 *positions = (gpointer)heard->positions->data;
  const guint64 *group_of = (gpointer)heard->groups->data;
  for (guint i = 0; i < in_conflict; i++) {
    g_assert_cmpuint(g_array_index(heard->overlaps, guint64, i), ==,
                     bookings[positions[i]].overlaps);
    if (i == 0)
      continue;
    g_assert_cmpint(group_of[i] == group_of[i - 1], ==,
                    bookings[positions[i]].group == bookings[positions[i - 1]].group);
    if (!gap)
      g_assert_cmpuint(positions[i], >, positions[i - 1]);
  }
}

/* Returns the scratch space that it took. */
static guint64 compare_with_oracle(GArray *array, guint capacity, gint64 gap) {
  RsTestBooking *bookings = (gpointer)array->data;
  g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_autoptr(GArray) overlaps = g_array_new(FALSE, FALSE, sizeof(guint64));
  Heard heard = {positions, groups, overlaps};
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsSweep) sweep =
      rs_sweep_new(&(RsSweepListener){hear_booking, hear_count, &heard}, gap, scratch, 0);
  sweep_room(sweep, bookings, array->len, capacity);
  g_assert_cmpuint(rs_sweep_get_totals(sweep)->pairs, ==,
                   rs_test_all_pairs(bookings, array->len, capacity, gap));
  assert_heard(&heard, bookings, array->len, gap);
  return rs_scratch_get_peak(scratch);
}

static void test_against_all_pairs(void) {
  const gint64 gaps[] = {0, 0, 1, HOUR, 3 * HOUR + 1, RS_MAX_GAP_MINUTES * 60};
  const guint capacities[] = {1, 1, 2, 3, 20, RS_SHARED_BY_ANY};
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (guint round = 0; round < 3600; round++) {
    g_autoptr(GArray) bookings =
        make_bookings(rand, (guint)g_rand_int_range(rand, 0, 60), g_rand_int_range(rand, 1, 30),
                      g_rand_int_range(rand, 1, 30));
    compare_with_oracle(bookings, capacities[round % 6], gaps[round / 6 % 6]);
  }
}

static void test_more_overlaps_than_memory_holds(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  g_autoptr(GArray) bookings = make_bookings(rand, 1500, 20, 600);
  g_assert_cmpuint(compare_with_oracle(bookings, 1, 0), >, 0);
  g_array_set_size(bookings, 600);
  g_assert_cmpuint(compare_with_oracle(bookings, 200, HOUR), >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/sweep/against-all-pairs", test_against_all_pairs);
  g_test_add_func("/sweep/more-overlaps-than-memory-holds", test_more_overlaps_than_memory_holds);
  return g_test_run();
}
