#include "base/store.h"

#define N_ITEMS 40000

static GString *make_item(GString *item, guint64 index) {
  int width = index % 9000 == 7 ? 200000 : (int)(index * 37 % 90);
  g_string_printf(item, "%*" G_GUINT64_FORMAT, width, index);
  return index % 100 ? item : g_string_truncate(item, 0);
}

static void assert_item(RsStoreReader *reader, guint64 index) {
  g_autoptr(GString) expected = make_item(g_string_new(NULL), index);
  RsSpan item;
  g_assert_true(rs_store_read(reader, index, &item, NULL));
  g_assert_cmpmem(item.data, item.length, expected->str, expected->len);
}

static gpointer append_items(gpointer store) {
  g_autoptr(GString) item = g_string_new(NULL);
  for (guint64 i = 0; i < N_ITEMS; i++) {
    make_item(item, i);
    g_assert_true(rs_store_append(store, item->str, item->len, NULL));
  }
  return NULL;
}

static void test_read_while_it_grows(void) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsStore) store = rs_store_new(scratch, 256 * RS_KIB);
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(store);
  GThread *appender = g_thread_new("appender", append_items, store);
  for (guint64 count = 0; count < N_ITEMS; count = rs_store_get_count(store)) {
    if (count) {
      assert_item(reader, count - 1);
      assert_item(reader, count / 2);
    }
    g_assert_true(rs_store_trim(store, NULL));
  }
  g_thread_join(appender);
  for (guint64 i = N_ITEMS; i-- > 0;)
    assert_item(reader, i);
  g_assert_cmpuint(rs_scratch_get_peak(scratch), >, 0);
}

static void test_damage_is_noticed(void) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  g_autoptr(RsStore) store = rs_store_new(scratch, 0);
  append_items(store);
  char byte = 0;
  g_assert_true(rs_scratch_read(scratch, 40, &byte, 1, NULL));
  byte ^= 4;
  g_assert_true(rs_scratch_write(scratch, 40, &byte, 1, NULL));
  g_autoptr(RsStoreReader) reader = rs_store_reader_new(store);
  g_autoptr(GError) error = NULL;
  RsSpan item;
  g_assert_false(rs_store_read(reader, 0, &item, &error));
  g_assert_nonnull(strstr(error->message, "damaged"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/store/read-while-it-grows", test_read_while_it_grows);
  g_test_add_func("/store/damage-is-noticed", test_damage_is_noticed);
  return g_test_run();
}
