/* A sorter keeps to its memory cap, whatever the size of its records. */
#include "support/system.h"

#include <roomsort/roomsort.h>

#define MIB ((gsize)1 << 20)

typedef struct {
  const char *path;
  gsize key_length, value_length;
  guint count;
} Shape;

static const Shape shapes[] = {
    {"/lib/memory/tiny-records", 3, 0, 3000000},     {"/lib/memory/usual-records", 10, 90, 1000000},
    {"/lib/memory/long-keys", 30000, 0, 4000},       {"/lib/memory/huge-keys", 2 * MIB, 0, 40},
    {"/lib/memory/huge-values", 8, 2 * MIB - 8, 40},
};

static void sort_within_cap(const Shape *shape) {
  static guint32 noise[3 * MIB / sizeof(guint32)];
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (gsize i = 0; i < G_N_ELEMENTS(noise); i++)
    noise[i] = g_rand_int(rand);
  g_autoptr(RoomsortSettings) settings = roomsort_settings_new();
  roomsort_settings_set_memory(settings, ROOMSORT_MIN_MEMORY);
  roomsort_settings_set_threads(settings, 8);

  gsize before = rs_test_get_peak_memory();
  g_autoptr(RoomsortSorter) sorter = roomsort_sorter_new(settings, NULL, NULL);
  for (guint i = 0; i < shape->count; i++) {
    const char *bytes = (const char *)noise + g_rand_int(rand) % MIB;
    roomsort_sorter_push(sorter, bytes, shape->key_length, bytes, shape->value_length, NULL);
  }
  roomsort_sorter_finish(sorter, NULL);
  guint count = 0;
  while (roomsort_sorter_next(sorter, NULL))
    count++;
  g_assert_cmpuint(count, ==, shape->count);
  g_assert_cmpuint(rs_test_get_peak_memory() - before, <=, ROOMSORT_MIN_MEMORY);
}

static void test_shape(gconstpointer shape) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  g_test_skip("A sanitizer takes memory of its own");
  return;
#endif
  if (g_test_subprocess()) {
    sort_within_cap(shape);
    return;
  }
  g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed();
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++)
    g_test_add_data_func(shapes[i].path, &shapes[i], test_shape);
  return g_test_run();
}
