/* Whole jobs, against a stable sort in memory and a look at every pair. */
#include "base/error.h"
#include "support/all-pairs.h"
#include "support/jobs.h"

#define N_ROOMS 3
#define NO_ROOM N_ROOMS
#define DAY_START 1705276800 /* 2024-01-15 */

static const char *const in_csv[] = {"in.csv", NULL};
static const char *const spellings[N_ROOMS + 1][2] = {
    {"Hall", " HALL "}, {"Room 2", "room  2"}, {"Room 10", "\"ROOM 10\""}, {"", " "}};
static const char *const shown[N_ROOMS][2] = {
    {"Hall", "HALL"}, {"Room 2", "room  2"}, {"Room 10", "ROOM 10"}};

typedef struct {
  guint room, spelling, number;
  int start, end; /* minutes into the day */
  char text[120];
} Row;

static GArray *make_rows(GRand *rand, guint count) {
  static const char *const guests[] = {"plain", "\"a, \"\"b\"\"\"", "\"two\nlines\"", "5\" screen"};
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
  for (guint i = 0; i < count; i++) {
    Row row = {(guint)g_rand_int_range(rand, 0, i ? N_ROOMS + 1 : N_ROOMS), g_rand_boolean(rand),
               i + 2, 30 * g_rand_int_range(rand, 0, 40)};
    row.end = row.start + 30 * g_rand_int_range(rand, 1, g_rand_boolean(rand) ? 2 : 8);
    g_snprintf(row.text, sizeof row.text, "%s,2024-01-15,%02d:%02d,2024-01-15,%02d:%02d,%s,%u\n",
               spellings[row.room][row.spelling], row.start / 60, row.start % 60, row.end / 60,
               row.end % 60, guests[g_rand_int_range(rand, 0, 4)], i);
    g_array_append_val(rows, row);
  }
  return rows;
}

static char *as_file(const GArray *rows) {
  GString *text = g_string_new("Room,StartDate,StartTime,EndDate,EndTime,GuestName,Id\n");
  for (guint i = 0; i < rows->len; i++)
    g_string_append(text, g_array_index(rows, Row, i).text);
  return g_string_free(text, FALSE);
}

static int compare_rows(gconstpointer first, gconstpointer second) {
  const Row *a = first;
  const Row *b = second;
  if (a->room != b->room)
    return (int)a->room - (int)b->room;
  return a->room == NO_ROOM ? 0 : a->start - b->start;
}

static void assert_conflict(RsResultReader *reader, const RsCounts *before, const Row *row,
                            guint overlaps, const char *room_name) {
  RsConflict conflict;
  g_assert_true(rs_result_read_conflict(reader, before->bookings_in_conflict, &conflict, NULL));
  g_assert_cmpuint(conflict.booking.row.number, ==, row->number);
  g_assert_true(rs_span_equal(conflict.booking.row.text, rs_span_of(row->text)));
  g_assert_true(rs_span_equal(conflict.booking.room, rs_span_of(room_name)));
  g_assert_cmpint(conflict.booking.start, ==, DAY_START + row->start * 60);
  g_assert_cmpint(conflict.booking.end, ==, DAY_START + row->end * 60);
  g_assert_cmpuint(conflict.overlaps, ==, overlaps);
  g_assert_cmpuint(conflict.group + 1, ==, before->groups);
  g_assert_cmpuint(conflict.position, ==, before->checked);
  RsGroup group;
  g_assert_true(rs_result_read_group(reader, conflict.group, &group, NULL));
  g_assert_cmpuint(before->bookings_in_conflict - group.first_conflict, <, group.n_conflicts);
}

static void assert_room(RsResultReader *reader, const Row *rows, guint count, RsCounts *counts) {
  g_autofree RsTestBooking *bookings = g_new0(RsTestBooking, count);
  const Row *first = rows;
  for (guint i = 0; i < count; i++) {
    bookings[i] = (RsTestBooking){rows[i].start, rows[i].end};
    first = rows[i].number < first->number ? &rows[i] : first;
  }
  counts->pairs += rs_test_all_pairs(bookings, count, 1, 0);
  RsRoom room;
  g_assert_true(rs_result_read_room(reader, counts->rooms++, &room, NULL));
  g_assert_cmpuint(room.first_position, ==, counts->checked);
  g_assert_cmpuint(room.n_bookings, ==, count);
  for (guint i = 0; i < count; i++, counts->checked++) {
    RsBooking booking;
    g_assert_true(rs_result_read_booking(reader, counts->checked, &booking, NULL));
    g_assert_cmpuint(booking.row.number, ==, rows[i].number);
    if (!bookings[i].overlaps)
      continue;
    counts->groups += bookings[i].group == i;
    assert_conflict(reader, counts, &rows[i], bookings[i].overlaps,
                    shown[first->room][first->spelling]);
    counts->bookings_in_conflict++;
  }
}

static void assert_result(RsResult *result, const GArray *sorted) {
  const Row *rows = (gpointer)sorted->data;
  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  RsCounts expected = {.rows = sorted->len};
  guint next = 0;
  for (guint end = 0; next < sorted->len && rows[next].room != NO_ROOM; next = end) {
    while (end < sorted->len && rows[end].room == rows[next].room)
      end++;
    assert_room(reader, rows + next, end - next, &expected);
  }
  for (; next < sorted->len; next++) {
    RsUnchecked problem;
    g_assert_true(
        rs_result_read_unchecked(reader, RS_ROW_PROBLEM, expected.problems++, &problem, NULL));
    g_assert_cmpuint(problem.row.number, ==, rows[next].number);
  }
  expected.bookings = expected.checked;
  expected.distinct = expected.groups;
  expected.of_kind[RS_KIND_ROOMS] = (RsKindCounts){expected.rooms,  expected.bookings,
                                                   expected.groups, expected.bookings_in_conflict,
                                                   expected.pairs,  expected.distinct};
  RsCounts counts = rs_result_get_counts(result);
  g_assert_cmpmem(&counts, sizeof counts, &expected, sizeof expected);
}

static void compare_with_oracle(GArray *rows, RsTuning tuning) {
  g_autofree char *text = as_file(rows);
  g_free(rs_test_write("in.csv", text));
  g_autofree char *sorted_path = rs_test_path("sorted.csv");
  RsJobOptions options = {.tuning = tuning, .keep = RS_KEEP_ALL, .sorted_path = sorted_path};
  g_autoptr(GError) error = NULL;
  g_autoptr(RsResult) result = rs_test_run_job(in_csv, options, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(rs_sorter_get_stats(rs_result_get_sorter(result)).runs, ==,
                   (rows->len + tuning.chunk_rows - 1) / tuning.chunk_rows);

  g_array_sort(rows, compare_rows);
  g_autofree char *sorted = as_file(rows);
  rs_test_assert_file("sorted.csv", sorted);
  assert_result(result, rows);
}

static void test_tiny_chunks_and_small_fan_ins(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (guint fan_in = 2; fan_in <= 8; fan_in++) {
    for (guint chunk_rows = 1; chunk_rows <= 5; chunk_rows++) {
      g_autoptr(GArray) rows = make_rows(rand, (guint)g_rand_int_range(rand, 0, 90));
      compare_with_oracle(
          rows, (RsTuning){.chunk_rows = chunk_rows, .fan_in = fan_in, .threads = 1 + fan_in % 3});
    }
  }
}

/* Long enough for rooms and groups to cross many slices, and for the lists to go to scratch. */
static char *make_long_chain(guint count) {
  GString *text = g_string_new("Room,Start,End,Note\n");
  for (guint i = 0; i < count; i++) {
    guint step = (guint)((guint64)i * 7919 % count);
    g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc(DAY_START + step * 60);
    g_autoptr(GDateTime) end = g_date_time_add_seconds(start, step % 1000 == 999 ? 60 : 61);
    g_autofree char *from = g_date_time_format(start, "%F %T");
    g_autofree char *to = g_date_time_format(end, "%F %T");
    g_string_append_printf(text, "%s,%s,%s,%0150u\n", i ? "hall" : "Hall", from, to, step);
  }
  return g_string_free(text, FALSE);
}

static void test_one_room_across_slices(void) {
  const guint count = 60000;
  g_autofree char *text = make_long_chain(count);
  g_free(rs_test_write("in.csv", text));
  RsJobOptions options = {.tuning = {RS_MIN_MEMORY, .threads = 3}, .keep = RS_KEEP_ALL};
  g_autoptr(RsResult) result = rs_test_run_job(in_csv, options, NULL, NULL);
  RsCounts counts = rs_result_get_counts(result);
  g_assert_cmpuint(counts.groups, ==, count / 1000);
  g_assert_cmpuint(counts.pairs, ==, count - count / 1000);
  g_assert_cmpuint(rs_scratch_get_peak(rs_result_get_scratch(result)), >, 0);
  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  for (guint i = 0; i < count; i++) {
    RsConflict conflict;
    g_assert_true(rs_result_read_conflict(reader, i, &conflict, NULL));
    g_assert_cmpint(conflict.booking.start, ==, DAY_START + i * 60);
    g_assert_cmpuint(conflict.overlaps, ==, i % 1000 == 0 || i % 1000 == 999 ? 1 : 2);
    g_assert_true(rs_span_equal(conflict.booking.room, rs_span_of("Hall")));
  }
  guint64 position = 0;
  RsRoom room;
  g_assert_true(rs_result_read_room(reader, 0, &room, NULL));
  g_assert_true(
      rs_result_find_booking(reader, room.key, DAY_START + 40000 * 60 - 1, &position, NULL));
  g_assert_cmpuint(position, ==, 40000);
  rs_test_assert_folder("in.csv");
}

static void assert_stopped(RsProgress *progress, GQuark domain, int code) {
  g_free(rs_test_write("in.csv", RS_TEST_HEADER "A,2024-01-15,09:00,2024-01-15,10:00,p\n"));
  g_autofree char *old = rs_test_write("sorted.csv", "old");
  g_autoptr(GError) error = NULL;
  g_assert_null(rs_test_run_job(in_csv, (RsJobOptions){.sorted_path = old}, progress, &error));
  g_assert_error(error, domain, code);
  rs_test_assert_file("sorted.csv", "old");
  rs_test_assert_folder("in.csv sorted.csv");
}

static void test_cancel(void) {
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
  g_cancellable_cancel(cancellable);
  assert_stopped(progress, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_timeout(void) {
  g_autoptr(RsProgress) progress = rs_progress_new(NULL, 1e-6);
  g_usleep(10);
  assert_stopped(progress, RS_ERROR, RS_ERROR_TIMEOUT);
}

static void test_phases(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  g_autoptr(GArray) rows = make_rows(rand, 40);
  g_autofree char *text = as_file(rows);
  g_free(rs_test_write("in.csv", text));
  g_autoptr(RsProgress) progress = rs_progress_new(NULL, 0);
  RsJobOptions options = {.tuning = {.chunk_rows = 5, .fan_in = 2}};
  g_autoptr(RsResult) result = rs_test_run_job(in_csv, options, progress, NULL);
  g_assert_nonnull(result);
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  const char *const titles[] = {"Read and sort", "Merge round 1", "Merge round 2",
                                "Final merge and check"};
  g_assert_cmpuint(phases->len, ==, G_N_ELEMENTS(titles));
  for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
    const RsPhase *phase = &g_array_index(phases, RsPhase, i);
    g_autofree char *title = rs_phase_get_title(phase);
    g_assert_cmpstr(title, ==, titles[i]);
    g_assert_true(phase->finished);
    g_assert_cmpuint(phase->rows, ==, 40);
    g_assert_cmpuint(phase->done, ==, phase->total);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/job/tiny-chunks-and-small-fan-ins", test_tiny_chunks_and_small_fan_ins);
  g_test_add_func("/job/one-room-across-slices", test_one_room_across_slices);
  g_test_add_func("/job/cancel", test_cancel);
  g_test_add_func("/job/timeout", test_timeout);
  g_test_add_func("/job/phases", test_phases);
  return g_test_run();
}
