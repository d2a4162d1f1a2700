/* What stands in for calls that Windows lacks. */
#include "base/bytes.h"

static const char *find_naively(RsSpan span, RsSpan part) {
  for (gsize at = 0; at + part.length <= span.length; at++)
    if (memcmp(span.data + at, part.data, part.length) == 0)
      return span.data + at;
  return NULL;
}

static void test_find(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (guint round = 0; round < 5000; round++) {
    char letters[16];
    for (gsize i = 0; i < sizeof letters; i++)
      letters[i] = (char)g_rand_int_range(rand, 0, 3);
    RsSpan span = {letters, (gsize)g_rand_int_range(rand, 0, 13)};
    RsSpan part = {letters + 12, (gsize)g_rand_int_range(rand, 1, 5)};
    g_assert_true(rs_span_find(span, part) == find_naively(span, part));
  }
}

static void test_bit_width(void) {
  g_assert_cmpuint(rs_bit_width(0), ==, 1);
  for (guint bits = 1; bits <= 64; bits++) {
    g_assert_cmpuint(rs_bit_width((guint64)1 << (bits - 1)), ==, bits);
    g_assert_cmpuint(rs_bit_width(G_MAXUINT64 >> (64 - bits)), ==, bits);
  }
}

static int compare_tens(gconstpointer a, gconstpointer b) {
  return *(const int *)a / 10 - *(const int *)b / 10;
}

static void test_sorting_is_stable(void) {
  int items[] = {23, 11, 21, 17, 3, 29, 12, 1, 20, 2};
  const int sorted[] = {3, 1, 2, 11, 17, 12, 23, 21, 29, 20};
  rs_sort_items(items, G_N_ELEMENTS(items), sizeof *items, compare_tens);
  g_assert_cmpmem(items, sizeof items, sorted, sizeof sorted);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bytes/find", test_find);
  g_test_add_func("/bytes/bit-width", test_bit_width);
  g_test_add_func("/bytes/sorting-is-stable", test_sorting_is_stable);
  return g_test_run();
}
