/* What stands in for calls that Windows lacks, against those calls. */
#include "base/bytes.h"

static void test_find(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (guint round = 0; round < 5000; round++) {
    char letters[16];
    for (gsize i = 0; i < sizeof letters; i++)
      letters[i] = (char)g_rand_int_range(rand, 0, 3);
    RsSpan span = {letters, (gsize)g_rand_int_range(rand, 0, 13)};
    RsSpan part = {letters + 12, (gsize)g_rand_int_range(rand, 1, 5)};
    g_assert_true(rs_span_find(span, part) ==
                  memmem(span.data, span.length, part.data, part.length));
  }
}

static void test_bit_width(void) {
  g_assert_cmpuint(rs_bit_width(0), ==, 1);
  for (guint bits = 1; bits <= 64; bits++) {
    g_assert_cmpuint(rs_bit_width((guint64)1 << (bits - 1)), ==, bits);
    g_assert_cmpuint(rs_bit_width(G_MAXUINT64 >> (64 - bits)), ==, bits);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/bytes/find", test_find);
  g_test_add_func("/bytes/bit-width", test_bit_width);
  return g_test_run();
}
