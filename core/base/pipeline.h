/* The one way that work is spread over threads. Each worker takes the next item, alone, and then
 * carries it through every stage. A stage runs either side by side with other items, or on one
 * item at a time in the order in which they were taken. An item lives in state that the caller
 * keeps for each worker. */
#pragma once

#include "base/progress.h"

#define RS_MAX_THREADS 256

typedef enum {
  RS_TAKE_FAILED,
  RS_TAKE_NOTHING, /* no item is left */
  RS_TAKE_ITEM,
  RS_TAKE_LAST, /* an item, with none to follow: saves starting a thread for a small job */
} RsTake;

typedef RsTake (*RsTakeFunc)(gpointer data, guint worker, GError **error);
typedef gboolean (*RsStageFunc)(gpointer data, guint worker, GError **error);

typedef struct {
  RsStageFunc run;
  gpointer data;
  gboolean in_order;
} RsStage;

/* The caller is worker 0. Stops at the first failure, or when `progress` says so. A stage
 * that has seen enough returns FALSE with no error, and so does the run. */
gboolean rs_pipeline_run(guint workers, RsTakeFunc take, gpointer take_data, const RsStage *stages,
                         guint n_stages, RsProgress *progress, GError **error);
