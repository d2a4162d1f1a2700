#include "base/array.h"
#include "base/bytes.h"
#include "base/error.h"

#define MEMORY (256 * RS_KIB)
#define ITEMS 200000

/* Of a size that makes some lie across the ends of pages. */
typedef struct {
  guint64 index, square, other;
} Item;

static RsArray *fill(RsArrayPool *pool, guint64 count) {
  RsArray *array = rs_array_new(pool, sizeof(Item), MEMORY);
  for (guint64 i = 0; i < count; i++)
    g_assert_true(rs_array_append(array, &(Item){i, i * i}, NULL));
  return array;
}

static gpointer read_here_and_there(gpointer array) {
  for (guint64 turn = 0; turn < ITEMS; turn += 97) {
    const guint64 index = turn * 7919 % ITEMS;
    g_assert_cmpuint(RS_ARRAY_AT(array, Item, index)->square, ==, index * index);
  }
  return NULL;
}

static void test_keeps_items(void) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsArrayPool) pool = rs_array_pool_new(scratch);
  g_autoptr(RsArray) array = fill(pool, ITEMS);
  g_assert_nonnull(array->file);
  Item *held = RS_ARRAY_AT(array, Item, 5);
  held->other = 77;
  GThread *reader = g_thread_new("reader", read_here_and_there, array);
  read_here_and_there(array);
  g_thread_join(reader);
  g_assert_cmpuint(held->other, ==, 77);
  for (guint64 i = 0; i < ITEMS; i++)
    g_assert_cmpuint(RS_ARRAY_AT(array, Item, i)->index, ==, i);
}

static void test_shares_memory(void) {
  const guint64 count = MEMORY / 2 / sizeof(Item);
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsArrayPool) pool = rs_array_pool_new(scratch);
  RsArray *first = fill(pool, count);
  g_autoptr(RsArray) second = fill(pool, count);
  g_assert_null(first->file);
  g_assert_nonnull(second->file);
  rs_array_unref(first);
  g_autoptr(RsArray) third = fill(pool, count);
  g_assert_null(third->file);
}

static void test_no_scratch(void) {
  g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "missing", NULL);
  g_autoptr(RsScratch) scratch = rs_scratch_new(folder);
  g_autoptr(RsArrayPool) pool = rs_array_pool_new(scratch);
  g_autoptr(RsArray) array = rs_array_new(pool, sizeof(Item), MEMORY);
  g_autoptr(GError) error = NULL;
  guint64 count = 0;
  while (count < ITEMS && rs_array_append(array, &(Item){count}, &error))
    count++;
  g_assert_error(error, RS_ERROR, RS_ERROR_SCRATCH);
  g_assert_cmpuint(array->len, ==, count);
  g_assert_cmpuint(RS_ARRAY_AT(array, Item, count - 1)->index, ==, count - 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/array/keeps-items", test_keeps_items);
  g_test_add_func("/array/shares-memory", test_shares_memory);
  g_test_add_func("/array/no-scratch", test_no_scratch);
  return g_test_run();
}
