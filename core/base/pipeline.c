#include "base/pipeline.h"

#include "base/lock.h"

typedef struct Pipeline Pipeline;

typedef struct {
  Pipeline *pipeline;
  guint index;
  GThread *thread;
} Worker;

struct Pipeline {
  RsTakeFunc take;
  gpointer take_data;
  const RsStage *stages;
  guint n_stages;
  RsProgress *progress;

  RsLock take_lock;
  guint64 next_ticket;
  gboolean exhausted;
  Worker *workers;
  guint n_workers, n_started;

  RsLock turn_lock;
  guint64 *turns; /* for each stage, the ticket that may enter it */
  /* Earlier items go on after a failure, so the error that is kept is the first in input order. */
  guint64 failed_ticket;
  GError *error;
};

static gpointer work(gpointer data);

static void fail(Pipeline *pipeline, guint64 ticket, GError *error) {
  RS_LOCKED(&pipeline->turn_lock);
  if (ticket < pipeline->failed_ticket) {
    pipeline->failed_ticket = ticket;
    GError *later = pipeline->error;
    pipeline->error = error;
    error = later;
  }
  g_clear_error(&error);
  rs_lock_wake(&pipeline->turn_lock);
}

static gboolean has_failed(Pipeline *pipeline) {
  RS_LOCKED(&pipeline->turn_lock);
  return pipeline->failed_ticket != G_MAXUINT64;
}

static void start_another_worker(Pipeline *pipeline) {
  if (pipeline->n_started == pipeline->n_workers)
    return;
  Worker *worker = &pipeline->workers[pipeline->n_started];
  *worker = (Worker){pipeline, pipeline->n_started};
  worker->thread = g_thread_try_new("roomsort-worker", work, worker, NULL);
  if (worker->thread)
    pipeline->n_started++;
}

static gboolean take_item(Pipeline *pipeline, guint worker, guint64 *ticket) {
  RS_LOCKED(&pipeline->take_lock);
  if (pipeline->exhausted || has_failed(pipeline))
    return FALSE;
  GError *error = NULL;
  RsTake taken = rs_progress_check(pipeline->progress, &error)
                     ? pipeline->take(pipeline->take_data, worker, &error)
                     : RS_TAKE_FAILED;
  *ticket = pipeline->next_ticket++;
  if (taken == RS_TAKE_FAILED)
    fail(pipeline, *ticket, error);
  pipeline->exhausted = taken != RS_TAKE_ITEM;
  if (!pipeline->exhausted)
    start_another_worker(pipeline);
  return taken == RS_TAKE_ITEM || taken == RS_TAKE_LAST;
}

/* FALSE if an earlier item has failed. */
static gboolean enter_stage(Pipeline *pipeline, guint stage, guint64 ticket) {
  RS_LOCKED(&pipeline->turn_lock);
  while (pipeline->stages[stage].in_order && pipeline->turns[stage] != ticket &&
         ticket < pipeline->failed_ticket)
    rs_lock_wait(&pipeline->turn_lock);
  return ticket < pipeline->failed_ticket;
}

static void leave_stage(Pipeline *pipeline, guint stage) {
  if (!pipeline->stages[stage].in_order)
    return;
  RS_LOCKED(&pipeline->turn_lock);
  pipeline->turns[stage]++;
  rs_lock_wake(&pipeline->turn_lock);
}

static gpointer work(gpointer data) {
  const Worker *worker = data;
  Pipeline *pipeline = worker->pipeline;
  guint64 ticket = 0;
  while (take_item(pipeline, worker->index, &ticket)) {
    for (guint i = 0; i < pipeline->n_stages && enter_stage(pipeline, i, ticket); i++) {
      GError *error = NULL;
      if (!pipeline->stages[i].run(pipeline->stages[i].data, worker->index, &error)) {
        fail(pipeline, ticket, error);
        return NULL;
      }
      leave_stage(pipeline, i);
    }
  }
  return NULL;
}

static guint stop_starting_workers(Pipeline *pipeline) {
  RS_LOCKED(&pipeline->take_lock);
  pipeline->exhausted = TRUE;
  return pipeline->n_started;
}

gboolean rs_pipeline_run(guint workers, RsTakeFunc take, gpointer take_data, const RsStage *stages,
                         guint n_stages, RsProgress *progress, GError **error) {
  g_autofree Worker *crew = g_new0(Worker, workers);
  g_autofree guint64 *turns = g_new0(guint64, n_stages);
  Pipeline pipeline = {
      .take = take,
      .take_data = take_data,
      .stages = stages,
      .n_stages = n_stages,
      .progress = progress,
      .workers = crew,
      .n_workers = workers,
      .n_started = 1,
      .turns = turns,
      .failed_ticket = G_MAXUINT64,
  };
  crew[0].pipeline = &pipeline;
  work(&crew[0]);
  guint started = stop_starting_workers(&pipeline);
  for (guint i = 1; i < started; i++)
    g_thread_join(crew[i].thread);
  rs_lock_clear(&pipeline.take_lock);
  rs_lock_clear(&pipeline.turn_lock);
  if (pipeline.error)
    g_propagate_error(error, pipeline.error);
  return pipeline.failed_ticket == G_MAXUINT64;
}
