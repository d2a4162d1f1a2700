#include "base/error.h"
#include "base/pipeline.h"

#define N_WORKERS 5
#define N_ITEMS 2000

typedef struct {
  guint taken, finished, fail_from;
  guint item[N_WORKERS];
} Work;

static RsTake take(gpointer data, guint worker, GError **error) {
  Work *work = data;
  work->item[worker] = work->taken++;
  return work->taken == N_ITEMS ? RS_TAKE_LAST : RS_TAKE_ITEM;
}

static gboolean dawdle(gpointer data, guint worker, GError **error) {
  const Work *work = data;
  guint item = work->item[worker];
  if (item % 100 == 0)
    g_usleep(500);
  return item < work->fail_from || rs_fail(error, RS_ERROR_INPUT, "item %u", item);
}

static gboolean finish(gpointer data, guint worker, GError **error) {
  Work *work = data;
  g_assert_cmpuint(work->item[worker], ==, work->finished);
  work->finished++;
  return TRUE;
}

static gboolean run(Work *work, GError **error) {
  const RsStage stages[] = {{dawdle, work, FALSE}, {finish, work, TRUE}};
  return rs_pipeline_run(N_WORKERS, take, work, stages, 2, NULL, error);
}

static void test_order_is_kept(void) {
  Work work = {.fail_from = N_ITEMS};
  g_assert_true(run(&work, NULL));
  g_assert_cmpuint(work.finished, ==, N_ITEMS);
}

static void test_earliest_failure_is_reported(void) {
  Work work = {.fail_from = 300};
  g_autoptr(GError) error = NULL;
  g_assert_false(run(&work, &error));
  g_assert_cmpstr(error->message, ==, "item 300");
  g_assert_cmpuint(work.finished, ==, 300);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pipeline/order-is-kept", test_order_is_kept);
  g_test_add_func("/pipeline/earliest-failure-is-reported", test_earliest_failure_is_reported);
  return g_test_run();
}
