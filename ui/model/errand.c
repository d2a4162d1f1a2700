#include "model/errand.h"

typedef struct {
  GDestroyNotify run;
  gpointer data;
} Errand;

static GThreadPool *runner;

static void run_errand(gpointer data, gpointer unused) {
  g_autofree Errand *errand = data;
  errand->run(errand->data);
}

void rs_errand_run(GDestroyNotify errand, gpointer data) {
  if (!data)
    return;
  if (!runner)
    runner = g_thread_pool_new(run_errand, NULL, 1, FALSE, NULL);
  g_thread_pool_push(runner, g_memdup2(&(Errand){errand, data}, sizeof(Errand)), NULL);
}

void rs_errands_finish(void) {
  if (runner)
    g_thread_pool_free(g_steal_pointer(&runner), FALSE, TRUE);
}
