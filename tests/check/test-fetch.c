/* A job that only wants its conflicts must find the same as one that keeps every row, which
 * test-job.c compares with a look at every pair. */
#include "support/jobs.h"

#define WEEKLY_HEADER "Room;Start date;End date;Start time;End time;Days;Note\r\n"

static const char *const one_file[] = {"a.csv", NULL};
static const char *const two_files[] = {"a.csv", "b.csv", NULL};

static RsResult *run(const char *const *names, RsTuning tuning, RsKeep keep, const char *list) {
  g_autofree char *path = rs_test_path(list);
  RsJobOptions options = {.tuning = tuning, .keep = keep, .conflicts_path = path};
  g_autoptr(GError) error = NULL;
  RsResult *result = rs_test_run_job(names, options, NULL, &error);
  g_assert_no_error(error);
  return result;
}

/* Returns the result of the job that kept no table. */
static RsResult *compare(const char *const *names, RsTuning tuning, guint64 *scratch_for_all) {
  g_autoptr(RsResult) all = run(names, tuning, RS_KEEP_ALL, "all.csv");
  RsResult *few = run(names, tuning, 0, "few.csv");
  RsCounts expected = rs_result_get_counts(all);
  RsCounts counts = rs_result_get_counts(few);
  g_assert_cmpuint(expected.groups, >, 0);
  g_assert_cmpmem(&counts, sizeof counts, &expected, sizeof expected);
  g_autofree char *expected_list = rs_test_read("all.csv");
  g_autofree char *list = rs_test_read("few.csv");
  g_assert_true(g_str_equal(list, expected_list));
  *scratch_for_all = rs_scratch_get_peak(rs_result_get_scratch(all));
  return few;
}

static void write_odd_file(const char *name, GRand *rand) {
  static const char *const starts[] = {"", "\xef\xbb\xbf", "sep=;\r\n", "Spring term\r\n\r\n"};
  static const char *const rooms[] = {"Hall", " HALL", "\"Café \"\"1\"\"\"", "Room 10", ""};
  static const char *const days[] = {"Mon", "Mon Wed", "Tue Wed Fri"};
  static const char *const notes[] = {"", "plain", "\"two\r\nlines\""};
  g_autoptr(GString) text = g_string_new(starts[g_rand_int_range(rand, 0, 4)]);
  g_string_append(text, WEEKLY_HEADER);
  for (int left = g_rand_int_range(rand, 20, 60); left; left--) {
    int hour = g_rand_int_range(rand, 8, 20);
    g_string_append_printf(text, "%s;2024-01-15;2024-01-26;%02d:00;%02d:30;%s;%s%s",
                           rooms[g_rand_int_range(rand, 0, 5)], hour, hour + 1,
                           days[g_rand_int_range(rand, 0, 3)], notes[g_rand_int_range(rand, 0, 3)],
                           left > 1 || g_rand_boolean(rand) ? "\r\n" : "");
  }
  g_free(rs_test_write(name, text->str));
}

static void test_odd_files(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (guint round = 0; round < 30; round++) {
    write_odd_file("a.csv", rand);
    write_odd_file("b.csv", rand);
    RsTuning tuning = {.chunk_rows = round % 7, .fan_in = 2 + round % 3, .threads = 1 + round % 4};
    guint64 scratch = 0;
    rs_result_unref(compare(round % 2 ? two_files : one_file, tuning, &scratch));
  }
}

/* Each `step`th row repeats the booking before it. Notes are random, so that they do not pack. */
static void write_long_file(guint count, guint step, guint note_bytes) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  g_autoptr(GString) text = g_string_new("Room,Start,End,Note\n");
  for (guint i = 1; i <= count; i++) {
    g_string_append_printf(text, "R%u,2024-01-15 09:00,2024-01-15 10:00,",
                           (i - (i % step == 0)) * 7919 % 100003);
    for (guint left = i % (count / 4) ? note_bytes : 900000; left; left--)
      g_string_append_c(text, (char)('a' + g_rand_int(rand) % 26));
    g_string_append_c(text, '\n');
  }
  g_free(rs_test_write("a.csv", text->str));
}

static void test_several_passes(void) {
  write_long_file(2000, 4, 12000);
  guint64 scratch_for_all = 0;
  g_autoptr(RsResult) few =
      compare(one_file, (RsTuning){RS_MIN_MEMORY, .threads = 3}, &scratch_for_all);
  g_assert_cmpuint(rs_result_get_counts(few).bookings_in_conflict, ==, 1000);
  g_assert_cmpuint(rs_scratch_get_peak(rs_result_get_scratch(few)), <, scratch_for_all * 2 / 3);
}

static void test_starts_over_if_most_conflict(void) {
  write_long_file(80000, 2, 4);
  guint64 scratch_for_all = 0;
  g_autoptr(RsResult) few = compare(one_file, (RsTuning){.threads = 2}, &scratch_for_all);
  /* Only a job that has started over still has its runs. */
  g_autoptr(RsResultReader) reader = rs_result_reader_new(few);
  RsBooking booking;
  g_assert_true(rs_result_read_booking(reader, 0, &booking, NULL));
  g_assert_cmpint(booking.row.text.data[0], ==, 'R');
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/fetch/odd-files", test_odd_files);
  g_test_add_func("/fetch/several-passes", test_several_passes);
  g_test_add_func("/fetch/starts-over-if-most-conflict", test_starts_over_if_most_conflict);
  return g_test_run();
}
