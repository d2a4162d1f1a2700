#include "base/queue.h"
#include "support/system.h"

#define MEMORY (64 * RS_KIB)
#define ITEMS 20000

static void fill(RsQueue *queue) {
  for (guint64 i = 0; i < ITEMS; i++)
    g_assert_true(rs_queue_push(queue, (RsQueueItem){(gint64)(i * 7919 % ITEMS), i}, NULL));
}

static void take(RsQueue *queue, gint64 count) {
  for (gint64 key = 0; key < count; key++) {
    RsQueueItem item;
    g_assert_true(rs_queue_pop(queue, &item, NULL));
    g_assert_cmpint(item.key, ==, key);
    g_assert_cmpuint(item.first * 7919 % ITEMS, ==, key);
  }
}

static void test_gives_scratch_back(void) {
  if (rs_test_skip_on_windows(RS_TEST_NO_HOLES))
    return;
  g_autoptr(RsScratch) scratch = rs_scratch_new(NULL);
  guint64 peak = 0;
  for (guint round = 0; round < 3; round++) {
    RsQueue queue;
    rs_queue_init(&queue, scratch, MEMORY);
    fill(&queue);
    peak = round ? peak : rs_scratch_get_peak(scratch);
    take(&queue, ITEMS);
    fill(&queue);
    take(&queue, ITEMS / 2);
    rs_queue_clear(&queue);
  }
  g_assert_cmpuint(peak, >, 4 * MEMORY);
  g_assert_cmpuint(rs_scratch_get_peak(scratch), ==, peak);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/queue/gives-scratch-back", test_gives_scratch_back);
  return g_test_run();
}
