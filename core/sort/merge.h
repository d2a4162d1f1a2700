/* Merges runs on several threads, as a row of slices. */
#pragma once

#include "base/pipeline.h"
#include "sort/run.h"
#include "sort/slice-index.h"

typedef struct {
  RsScratch *scratch;
  const RsRun *runs; /* in input order, which equal keys keep */
  guint n_runs;
  RsMergeShape shape;
  RsSliceIndex *index; /* if not NULL, is told how to make each slice again */
  RsProgress *progress;
} RsMerge;

gboolean rs_merge_run(const RsMerge *merge, const RsSliceStage *stages, guint n_stages,
                      GError **error);
