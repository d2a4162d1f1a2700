/* The public sorter at its smallest budget, against a stable sort in memory. */
#include "support/files.h"
#include "support/system.h"

#include <roomsort/roomsort.h>

#define MIB ((gsize)1 << 20)

/* Keys are `prefix` equal bytes, then up to `tail` random ones of so many `letters`. */
typedef struct {
  const char *name;
  gsize count, prefix, tail, letters, value;
} Shape;

/* Each is larger than the budget. */
static const Shape shapes[] = {
    {"random", 60000, 0, 12, 256, 600},        {"empty", 60000, 0, 0, 1, 600},
    {"equal", 60000, 500, 0, 1, 100},          {"zeros", 60000, 0, 6, 2, 600},
    {"common-prefix", 8000, 5000, 3, 3, 8},    {"huge-keys", 20, 2 * MIB - 6, 2, 3, 4},
    {"huge-values", 20, 0, 2, 2, 2 * MIB - 2},
};
static const Shape small = {"small", 5000, 0, 3, 8, 40};

typedef struct {
  GBytes *key;
  guint32 position;
} Item;

static void clear_item(gpointer data) {
  g_bytes_unref(((Item *)data)->key);
}

static GArray *make_items(const Shape *shape, guint seed) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  GArray *items = g_array_new(FALSE, FALSE, sizeof(Item));
  g_array_set_clear_func(items, clear_item);
  for (guint32 i = 0; i < shape->count; i++) {
    gsize length = shape->prefix + g_rand_int(rand) % (shape->tail + 1);
    char *key = memset(g_malloc(length + 1), 'p', shape->prefix);
    for (gsize at = shape->prefix; at < length; at++)
      key[at] = (char)(g_rand_int(rand) % shape->letters);
    g_array_append_vals(items, &(Item){g_bytes_new_take(key, length), i}, 1);
  }
  return items;
}

/* A value starts and ends with its record's position, which shows that the sort is stable. */
static void stamp(char *value, const Shape *shape, const Item *item) {
  memcpy(value, &item->position, sizeof item->position);
  memcpy(value + shape->value - sizeof item->position, &item->position, sizeof item->position);
}

static gboolean push_all(RoomsortSorter *sorter, const Shape *shape, GArray *items,
                         GError **error) {
  g_autofree char *value = g_malloc0(shape->value);
  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index(items, Item, i);
    stamp(value, shape, item);
    if (!roomsort_sorter_push(sorter, g_bytes_get_data(item->key, NULL),
                              g_bytes_get_size(item->key), value, shape->value, error))
      return FALSE;
  }
  return TRUE;
}

static int compare_items(gconstpointer a, gconstpointer b) {
  return g_bytes_compare(((const Item *)a)->key, ((const Item *)b)->key);
}

static RoomsortSorter *new_sorter(guint chunk_size, guint fan_in, GCancellable *cancellable) {
  g_autoptr(RoomsortSettings) settings = roomsort_settings_new();
  roomsort_settings_set_memory(settings, ROOMSORT_MIN_MEMORY);
  roomsort_settings_set_threads(settings, 3);
  roomsort_settings_set_chunk_size(settings, chunk_size);
  roomsort_settings_set_fan_in(settings, fan_in);
  roomsort_settings_set_scratch_folder(settings, rs_test_folder());
  RoomsortSorter *sorter = roomsort_sorter_new(settings, cancellable, NULL);
  g_assert_nonnull(sorter);
  return sorter;
}

static void assert_sorts(RoomsortSorter *sorter, const Shape *shape, guint seed) {
  g_autoptr(GArray) items = make_items(shape, seed);
  g_autoptr(GError) error = NULL;
  if (push_all(sorter, shape, items, &error))
    roomsort_sorter_finish(sorter, &error);
  g_assert_no_error(error);
  g_array_sort(items, compare_items);
  g_autofree char *value = g_malloc0(shape->value);
  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index(items, Item, i);
    const RoomsortRecord *record = roomsort_sorter_next(sorter, &error);
    g_assert_no_error(error);
    stamp(value, shape, item);
    g_assert_cmpmem(record->key, record->key_length, g_bytes_get_data(item->key, NULL),
                    g_bytes_get_size(item->key));
    g_assert_cmpmem(record->value, record->value_length, value, shape->value);
  }
  for (int again = 0; again < 2; again++)
    g_assert_null(roomsort_sorter_next(sorter, &error));
  g_assert_no_error(error);
}

static void test_shape(gconstpointer shape) {
  g_autoptr(RoomsortSorter) sorter = new_sorter(0, 0, NULL);
  assert_sorts(sorter, shape, 1);
  g_assert_cmpuint(roomsort_sorter_get_scratch_bytes(sorter), >, 0);
  rs_test_assert_folder("");
}

static void test_few_records(void) {
  for (guint count = 0; count < 4; count++) {
    g_autoptr(RoomsortSorter) sorter = roomsort_sorter_new(NULL, NULL, NULL);
    assert_sorts(sorter, &(Shape){"few", count, 0, 1, 2, 4}, count);
    g_assert_cmpuint(roomsort_sorter_get_scratch_bytes(sorter), ==, 0);
  }
}

static gpointer sort_alone(gpointer sorter) {
  assert_sorts(sorter, &small, GPOINTER_TO_UINT(sorter));
  roomsort_sorter_free(sorter);
  return NULL;
}

static void test_side_by_side(void) {
  GThread *threads[4];
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new("side", sort_alone, new_sorter(100 + i, 2 + i, NULL));
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    g_thread_join(threads[i]);
}

static void assert_stuck(RoomsortSorter *sorter, GQuark domain, int code) {
  for (int call = 0; call < 3; call++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(call == 0   ? roomsort_sorter_next(sorter, &error) != NULL
                   : call == 1 ? roomsort_sorter_push(sorter, "k", 1, NULL, 0, &error)
                               : roomsort_sorter_finish(sorter, &error));
    g_assert_error(error, domain, code);
  }
}

static void test_record_too_long(void) {
  g_autofree char *bytes = g_malloc0(ROOMSORT_MAX_RECORD_BYTES);
  const gsize lengths[] = {ROOMSORT_MAX_RECORD_BYTES, G_MAXSIZE};
  for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
    g_autoptr(RoomsortSorter) sorter = new_sorter(0, 0, NULL);
    g_assert_false(roomsort_sorter_push(sorter, "k", 1, bytes, lengths[i], NULL));
    assert_stuck(sorter, ROOMSORT_ERROR, ROOMSORT_ERROR_LIMIT);
  }
}

static void test_calls_out_of_turn(void) {
  for (int mistake = 0; mistake < 3; mistake++) {
    g_autoptr(RoomsortSorter) sorter = new_sorter(0, 0, NULL);
    g_assert_true(roomsort_sorter_push(sorter, NULL, 0, NULL, 0, NULL));
    if (mistake == 1)
      g_assert_true(roomsort_sorter_finish(sorter, NULL));
    if (mistake)
      g_assert_false(roomsort_sorter_push(sorter, "k", 1, NULL, mistake == 2, NULL));
    assert_stuck(sorter, ROOMSORT_ERROR, ROOMSORT_ERROR_USAGE);
  }
}

static void test_full_disk(void) {
  g_autoptr(GArray) items = make_items(&shapes[0], 2);
  g_autoptr(RoomsortSorter) sorter = new_sorter(0, 0, NULL);
  rs_test_limit_file_size(4096);
  gboolean sorted =
      push_all(sorter, &shapes[0], items, NULL) && roomsort_sorter_finish(sorter, NULL);
  rs_test_limit_file_size(G_MAXUINT64);
  g_assert_false(sorted);
  assert_stuck(sorter, ROOMSORT_ERROR, ROOMSORT_ERROR_SCRATCH);
}

static void test_stop_at_any_point(gconstpointer cancel) {
  g_autoptr(GArray) items = make_items(&small, 3);
  guint open_files = rs_test_count_open_files();
  const guint stops[] = {0, 1, 2, 3, small.count / 2, small.count + 2};
  for (const guint *steps = stops; steps < stops + G_N_ELEMENTS(stops); steps++) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(RoomsortSorter) sorter = new_sorter(300, 3, cancellable);
    for (guint step = 0; step < *steps; step++)
      g_assert_true(step == 0   ? push_all(sorter, &small, items, NULL)
                    : step == 1 ? roomsort_sorter_finish(sorter, NULL)
                                : roomsort_sorter_next(sorter, NULL) != NULL);
    if (cancel) {
      g_cancellable_cancel(cancellable);
      assert_stuck(sorter, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
  }
  g_assert_cmpuint(rs_test_count_open_files(), ==, open_files);
}

static void assert_refused(const RoomsortSettings *settings, RoomsortError code) {
  g_autoptr(GError) error = NULL;
  g_assert_null(roomsort_sorter_new(settings, NULL, &error));
  g_assert_error(error, ROOMSORT_ERROR, (int)code);
}

static void test_settings(void) {
  g_autoptr(RoomsortSettings) settings = roomsort_settings_new();
  roomsort_settings_set_memory(settings, 256);
  assert_refused(settings, ROOMSORT_ERROR_OPTION);
  roomsort_settings_set_memory(settings, G_MAXSIZE);
  roomsort_settings_set_fan_in(settings, 1);
  assert_refused(settings, ROOMSORT_ERROR_OPTION);
  roomsort_settings_set_fan_in(settings, G_MAXUINT);
  g_autofree char *missing = rs_test_path("missing");
  roomsort_settings_set_scratch_folder(settings, missing);
  assert_refused(settings, ROOMSORT_ERROR_SCRATCH);
  roomsort_settings_set_scratch_folder(settings, NULL);
  roomsort_settings_set_threads(settings, G_MAXUINT);
  roomsort_settings_set_chunk_size(settings, G_MAXUINT);
  g_autoptr(RoomsortSorter) sorter = roomsort_sorter_new(settings, NULL, NULL);
  assert_sorts(sorter, &small, 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autofree char *path = g_strconcat("/lib/sorter/keys/", shapes[i].name, NULL);
    g_test_add_data_func(path, &shapes[i], test_shape);
  }
  g_test_add_func("/lib/sorter/few-records", test_few_records);
  g_test_add_func("/lib/sorter/side-by-side", test_side_by_side);
  g_test_add_func("/lib/sorter/sticky/record-too-long", test_record_too_long);
  g_test_add_func("/lib/sorter/sticky/calls-out-of-turn", test_calls_out_of_turn);
  g_test_add_func("/lib/sorter/sticky/full-disk", test_full_disk);
  g_test_add_data_func("/lib/sorter/free-at-any-point", NULL, test_stop_at_any_point);
  g_test_add_data_func("/lib/sorter/cancel-at-any-point", "cancel", test_stop_at_any_point);
  g_test_add_func("/lib/sorter/settings", test_settings);
  return g_test_run();
}
