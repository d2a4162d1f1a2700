/* The sorter against a stable sort in memory. */
#include "base/error.h"
#include "sort/radix.h"
#include "sort/stream.h"

typedef enum {
  KEYS_RANDOM,
  KEYS_FEW,
  KEYS_ZEROS,
  KEYS_COMMON_PREFIX,
  KEYS_STAIRS,
  KEYS_ASCENDING,
  KEYS_DESCENDING,
  N_KEY_SHAPES
} KeyShape;

typedef struct {
  GStringChunk *bytes;
  GArray *records; /* of RsRecord; each value starts with its place in the input */
} Input;

static void append_random(GString *text, GRand *rand, int count, int lowest, int highest) {
  for (int i = 0; i < count; i++)
    g_string_append_c(text, (char)g_rand_int_range(rand, lowest, highest + 1));
}

static void make_key(GString *key, KeyShape shape, GRand *rand, guint index) {
  switch (shape) {
  case KEYS_RANDOM:
    append_random(key, rand, g_rand_int_range(rand, 0, 24), 0, 255);
    break;
  case KEYS_FEW:
    append_random(key, rand, g_rand_int_range(rand, 0, 3), 'a', 'b');
    break;
  case KEYS_ZEROS:
    append_random(key, rand, g_rand_int_range(rand, 0, 50), 0, 0);
    append_random(key, rand, g_rand_int_range(rand, 0, 2), 0, 1);
    break;
  case KEYS_COMMON_PREFIX:
    append_random(key, rand, 1, 'a', 'c');
    append_random(key, rand, 101, 'x', 'x');
    append_random(key, rand, 12, '0', '1');
    break;
  case KEYS_STAIRS:
    append_random(key, rand, g_rand_int_range(rand, 0, 300), 0xff, 0xff);
    break;
  default:
    g_string_append_printf(key, "%010u", shape == KEYS_ASCENDING ? index / 3 : ~index / 3);
  }
}

static Input make_input(GRand *rand, KeyShape shape, guint count, int max_filler) {
  Input input = {g_string_chunk_new(RS_MIB), g_array_new(FALSE, FALSE, sizeof(RsRecord))};
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    make_key(g_string_truncate(text, 0), shape, rand, i);
    RsRecord record = {.key_length = (guint32)text->len};
    g_string_append_printf(text, "%u%*s", i, g_rand_int_range(rand, 0, max_filler + 1), "");
    record.value_length = (guint32)text->len - record.key_length;
    append_random(text, rand, RS_PADDING, '#', '#');
    record.key = g_string_chunk_insert_len(input.bytes, text->str, (gssize)text->len);
    g_array_append_val(input.records, record);
  }
  return input;
}

static void clear_input(Input *input) {
  g_string_chunk_free(input->bytes);
  g_array_unref(input->records);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Input, clear_input)

static int compare_keys(gconstpointer a, gconstpointer b) {
  return rs_span_compare(rs_record_key(a), rs_record_key(b));
}

/* g_array_sort() is stable. */
static GArray *sort_naively(const Input *input) {
  GArray *sorted = g_array_copy(input->records);
  g_array_sort(sorted, compare_keys);
  return sorted;
}

static void assert_record(const RsRecord *record, const GArray *expected, guint64 position) {
  g_assert_nonnull(record);
  const RsRecord *wanted = &g_array_index(expected, RsRecord, position);
  g_assert_true(rs_span_equal(rs_record_key(record), rs_record_key(wanted)));
  g_assert_true(rs_span_equal(rs_record_value(record), rs_record_value(wanted)));
}

static void test_radix(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  const guint counts[] = {0, 1, 2, 16, 17, 100, 3000, 20000};
  for (KeyShape shape = 0; shape < N_KEY_SHAPES; shape++) {
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
      g_auto(Input) input = make_input(rand, shape, counts[i], 0);
      g_autoptr(GArray) expected = sort_naively(&input);
      g_autofree RsRecord *sorted = g_new(RsRecord, counts[i] + 1);
      for (RsRadixPacker packer = 0; packer <= rs_radix_get_best(); packer++) {
        rs_radix_sort_with(packer, (gpointer)input.records->data, counts[i], sorted);
        for (guint at = 0; at < counts[i]; at++)
          assert_record(&sorted[at], expected, at);
      }
    }
  }
}

/* With few names, with too many, and with numbers that lie too far apart. */
static void test_named_radix(void) {
  const struct {
    guint count, n_names, step;
  } cases[] = {{0, 1, 1},     {17, 1, 0},          {3000, 70, 900},
               {3000, 70, 1}, {40000, 1 << 30, 1}, {3000, 70, G_MAXUINT32}};
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(Input) input = make_input(rand, 0, 0, 0);
    for (guint at = 0; at < cases[i].count; at++) {
      char key[64 + RS_PADDING] = "\xff";
      guint name = g_rand_int(rand) % cases[i].n_names, length = 1;
      if (at % 50) {
        length = (guint)g_snprintf(key, 40, "%u%*s", name, (int)(name % 25), "") + 1;
        rs_store_be64(key + length,
                      (12345 + (guint64)g_rand_int_range(rand, 0, 99) * cases[i].step +
                       (cases[i].step == G_MAXUINT32 && at % 7 == 0))
                          << 24);
        length += 5;
      }
      RsRecord record = {NULL, length, (guint32)g_snprintf(key + length, 8, "%u", at)};
      record.key = g_string_chunk_insert_len(input.bytes, key, sizeof key);
      g_array_append_val(input.records, record);
    }
    g_autoptr(GArray) expected = sort_naively(&input);
    g_autofree RsRecord *sorted = g_new(RsRecord, cases[i].count + 1);
    rs_radix_sort_named((gpointer)input.records->data, cases[i].count, 5, sorted);
    for (guint at = 0; at < cases[i].count; at++)
      assert_record(&sorted[at], expected, at);
  }
}

static RsSortStream *push_all(const Input *input, const RsPlan *plan, RsScratch *scratch) {
  RsSortStream *stream = rs_sort_stream_new(plan, scratch, NULL);
  for (guint i = 0; i < input->records->len; i++) {
    const RsRecord *record = &g_array_index(input->records, RsRecord, i);
    g_assert_true(
        rs_sort_stream_push(stream, rs_record_key(record), rs_record_value(record), NULL));
  }
  return stream;
}

/* Returns the scratch space that it took. */
static guint64 check_stream(const Input *input, const RsPlan *plan) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsSortStream) stream = push_all(input, plan, scratch);
  g_autoptr(GArray) expected = sort_naively(input);
  g_autoptr(GError) error = NULL;
  rs_sort_stream_finish(stream, &error);
  const RsRecord *record = NULL;
  for (guint i = 0; i < expected->len; i++) {
    rs_sort_stream_pull(stream, &record, &error);
    g_assert_no_error(error);
    assert_record(record, expected, i);
  }
  g_assert_true(rs_sort_stream_pull(stream, &record, NULL));
  g_assert_null(record);
  return rs_scratch_get_peak(scratch);
}

static RsPlan plan_on_disk(guint64 chunk_rows, guint fan_in, guint threads) {
  RsTuning tuning = {RS_MIN_MEMORY, .chunk_rows = chunk_rows, .fan_in = fan_in, .threads = threads};
  RsPlan plan = rs_plan_make(&tuning, 0, 0);
  plan.resident_bytes = 0;
  return plan;
}

static void test_tiny_chunks(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  for (guint fan_in = 2; fan_in <= 8; fan_in++) {
    for (guint chunk_rows = 1; chunk_rows <= 7; chunk_rows += 2) {
      g_auto(Input) input = make_input(rand, (fan_in + chunk_rows) % N_KEY_SHAPES,
                                       (guint)g_rand_int_range(rand, 0, 150), 20);
      RsPlan plan = plan_on_disk(chunk_rows, fan_in, 1 + fan_in % 3);
      plan.resident_bytes = (gsize)g_rand_int_range(rand, 0, 4000);
      check_stream(&input, &plan);
    }
  }
}

static void test_many_slices(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);
  for (KeyShape shape = 0; shape < N_KEY_SHAPES; shape++) {
    g_auto(Input) input = make_input(rand, shape, 30000, 200);
    RsPlan plan = plan_on_disk(2500, shape % 2 ? 3 : 0, 3);
    plan.resident_bytes = RS_MIB;
    g_assert_cmpuint(check_stream(&input, &plan), >, 0);
  }
}

static void test_huge_records(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(4);
  g_auto(Input) input = make_input(rand, KEYS_FEW, 24, 2 * RS_MIB);
  /* Every other record becomes nearly all key. */
  for (guint i = 0; i < input.records->len; i += 2) {
    RsRecord *record = &g_array_index(input.records, RsRecord, i);
    *record = (RsRecord){record->key, record->key_length + record->value_length - 1, 1};
  }
  RsPlan plan = plan_on_disk(0, 0, 2);
  check_stream(&input, &plan);
}

static void test_what_fits_needs_no_scratch(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(5);
  g_auto(Input) input = make_input(rand, KEYS_RANDOM, 20000, 100);
  RsPlan plan = rs_plan_make(&(RsTuning){.chunk_rows = 1000}, 0, 0);
  g_assert_cmpuint(check_stream(&input, &plan), ==, 0);
}

static void test_failure_is_sticky(void) {
  g_autoptr(RsScratch) scratch = rs_scratch_new("/no/such/folder");
  RsPlan plan = plan_on_disk(1, 2, 2);
  g_autoptr(RsSortStream) stream = rs_sort_stream_new(&plan, scratch, NULL);
  g_assert_true(rs_sort_stream_push(stream, rs_span_of("a"), rs_span_of("1"), NULL));
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_sort_stream_finish(stream, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_SCRATCH);
  g_clear_error(&error);
  const RsRecord *record = NULL;
  g_assert_false(rs_sort_stream_pull(stream, &record, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_SCRATCH);
}

static void test_free_at_any_point(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(6);
  g_auto(Input) input = make_input(rand, KEYS_RANDOM, 20000, 200);
  g_autoptr(GArray) expected = sort_naively(&input);
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  RsPlan plan = plan_on_disk(3000, 0, 2);
  for (int steps = 0; steps < 3; steps++) {
    g_autoptr(RsSortStream) stream = push_all(&input, &plan, scratch);
    const RsRecord *record = NULL;
    if (steps > 0)
      g_assert_true(rs_sort_stream_finish(stream, NULL));
    if (steps > 1 && rs_sort_stream_pull(stream, &record, NULL))
      assert_record(record, expected, 0);
  }
}

typedef struct {
  RsSorter *sorter;
  const Input *input;
  guint next;
} Filling;

static RsTake take_records(gpointer data, guint worker, GError **error) {
  Filling *filling = data;
  const GArray *records = filling->input->records;
  guint end = MIN(records->len, filling->next + rs_sorter_get_plan(filling->sorter)->chunk_rows);
  for (; filling->next < end; filling->next++) {
    const RsRecord *record = &g_array_index(records, RsRecord, filling->next);
    g_assert_true(rs_chunk_add(rs_sorter_get_chunk(filling->sorter, worker), rs_record_key(record),
                               rs_record_value(record), NULL));
  }
  return end == records->len ? RS_TAKE_LAST : RS_TAKE_ITEM;
}

static RsSorter *sort_input(const Input *input, const RsPlan *plan) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  Filling filling = {rs_sorter_new(plan, scratch), input};
  g_assert_true(rs_sorter_fill(filling.sorter, take_records, NULL, &filling, NULL, NULL));
  g_assert_true(rs_sorter_finish(filling.sorter, NULL, NULL));
  g_assert_true(rs_sorter_merge(filling.sorter, NULL, 0, NULL, NULL));
  return filling.sorter;
}

static void test_random_access(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(7);
  for (KeyShape shape = KEYS_RANDOM; shape <= KEYS_FEW; shape++) {
    g_auto(Input) input = make_input(rand, shape, 30000, 200);
    g_autoptr(GArray) expected = sort_naively(&input);
    RsPlan plan = plan_on_disk(4000, 0, 3);
    plan.resident_bytes = RS_MIB;
    g_autoptr(RsSorter) sorter = sort_input(&input, &plan);
    g_autoptr(RsSorterReader) reader = rs_sorter_reader_new(sorter);
    for (guint i = expected->len; i-- > 0;)
      assert_record(rs_sorter_read(reader, i, NULL), expected, i);
    for (int i = 0; i < 30; i++) {
      guint first = (guint)g_rand_int_range(rand, 0, (int)expected->len);
      const RsRecord *record = &g_array_index(expected, RsRecord, first);
      for (; first && compare_keys(record - 1, record) == 0; first--)
        record--;
      guint64 position = 0;
      g_assert_true(rs_sorter_find(reader, rs_record_key(record), &position, NULL));
      g_assert_cmpuint(position, ==, first);
    }
  }
}

static void test_runs_and_rounds(void) {
  const struct {
    guint runs, fan_in, rounds;
  } cases[] = {{1, 2, 1}, {2, 2, 1}, {3, 2, 2}, {5, 2, 3}, {9, 3, 2}, {10, 3, 3}, {65, 4, 4}};
  g_autoptr(GRand) rand = g_rand_new_with_seed(8);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(Input) input = make_input(rand, KEYS_RANDOM, cases[i].runs * 2, 10);
    RsTuning tuning = {.chunk_rows = 2, .fan_in = cases[i].fan_in};
    RsPlan plan = rs_plan_make(&tuning, input.records->len, 1000);
    g_autoptr(RsSorter) sorter = sort_input(&input, &plan);
    g_assert_cmpuint(rs_sorter_get_stats(sorter).runs, ==, cases[i].runs);
    g_assert_cmpuint(rs_sorter_get_stats(sorter).merge_rounds, ==, cases[i].rounds);
    g_assert_cmpuint(plan.merge_rounds, ==, cases[i].rounds);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/sorter/radix", test_radix);
  g_test_add_func("/sorter/named-radix", test_named_radix);
  g_test_add_func("/sorter/tiny-chunks", test_tiny_chunks);
  g_test_add_func("/sorter/many-slices", test_many_slices);
  g_test_add_func("/sorter/huge-records", test_huge_records);
  g_test_add_func("/sorter/what-fits-needs-no-scratch", test_what_fits_needs_no_scratch);
  g_test_add_func("/sorter/failure-is-sticky", test_failure_is_sticky);
  g_test_add_func("/sorter/free-at-any-point", test_free_at_any_point);
  g_test_add_func("/sorter/random-access", test_random_access);
  g_test_add_func("/sorter/runs-and-rounds", test_runs_and_rounds);
  return g_test_run();
}
