/* Records come back as they were, and every coder writes and reads the same bytes. */
#include "sort/delta.h"

#define COUNT 50
#define LONGEST 400
#define ROOM (COUNT * (LONGEST + RS_DELTA_OVERHEAD) + RS_PADDING)

typedef struct {
  char bytes[ROOM];
  RsRecord records[COUNT];
} Block;

typedef struct {
  char deltas[ROOM], tails[ROOM];
  RsSpan written[2];
} Coded;

/* One byte in `rarity` differs from that of the record before. */
static gsize make_block(Block *block, GRand *rand, int longest, int rarity) {
  char pattern[LONGEST] = {0};
  char *to = block->bytes;
  for (gsize i = 0; i < COUNT; i++) {
    guint32 length = (guint32)g_rand_int_range(rand, 0, longest + 1);
    for (gsize at = 0; at < length; at++)
      if (g_rand_int_range(rand, 0, rarity) == 0)
        pattern[at] = (char)g_rand_int(rand);
    block->records[i] = (RsRecord){to, length / 3, length - length / 3};
    to = rs_put_span(to, (RsSpan){pattern, length});
  }
  return (gsize)(to - block->bytes);
}

static void encode(const Block *block, RsDeltaCoder coder, guint steps, Coded *coded) {
  RsDeltaStreams streams = {coder, steps, coded->deltas, coded->tails};
  rs_delta_encode(&streams, block->records, COUNT, COUNT);
  coded->written[0] = (RsSpan){coded->deltas, (gsize)(streams.deltas - coded->deltas)};
  coded->written[1] = (RsSpan){coded->tails, (gsize)(streams.tails - coded->tails)};
}

static void test_round_trip(void) {
  static Block block, copy;
  static Coded coded[2];
  const RsDeltaCoder coders[] = {RS_DELTA_PORTABLE, rs_delta_get_best()};
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (guint round = 0; round < 300; round++) {
    guint steps = round % (RS_DELTA_MAX_STEPS + 1);
    gsize length = make_block(&block, rand, g_rand_int_range(rand, 1, LONGEST), 1 + round % 7);
    for (gsize i = 0; i < COUNT; i++) {
      copy.records[i] = block.records[i];
      copy.records[i].key = copy.bytes + (block.records[i].key - block.bytes);
    }
    for (guint c = 0; c < 2; c++) {
      encode(&block, coders[c], steps, &coded[c]);
      memset(copy.bytes, '?', sizeof copy.bytes);
      RsDeltaStreams streams = {coders[c], steps, coded[c].deltas, coded[c].tails};
      rs_delta_decode(&streams, copy.records, COUNT);
      g_assert_cmpmem(copy.bytes, length, block.bytes, length);
    }
    for (guint stream = 0; stream < 2; stream++)
      g_assert_true(rs_span_equal(coded[0].written[stream], coded[1].written[stream]));
  }
}

static void test_only_heads_that_are_alike(void) {
  static Block block;
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (gsize i = 0; i < COUNT; i++) {
    char *record = block.bytes + i * 100;
    for (gsize at = 0; at < 100; at++)
      record[at] = (char)(at < 3 * RS_DELTA_STEP ? at : g_rand_int(rand));
    block.records[i] = (RsRecord){record, 10, 90};
  }
  g_assert_cmpuint(rs_delta_choose_steps(block.records, COUNT), ==, 3);
  g_assert_cmpuint(rs_delta_choose_steps(block.records, 1), ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/delta/round-trip", test_round_trip);
  g_test_add_func("/delta/only-heads-that-are-alike", test_only_heads_that_are_alike);
  return g_test_run();
}
