/* The job of sorting any table. */
#pragma once

#include "order/ordered.h"

typedef struct {
  RsTables *tables;
  const RsOrderKey *keys; /* with none, the key is the whole row's bytes */
  guint n_keys;
  gboolean unique;
  RsScratch *scratch; /* the one that the files were opened with */
  RsTuning tuning;
  const char *path; /* of the output; if NULL, the rows are kept for reading and saving */
} RsOrderOptions;

RsPlan rs_order_plan(const RsOrderOptions *options);
/* Blocks until the job ends. See base/question.h for how it asks. */
RsOrdered *rs_order_run(const RsOrderOptions *options, RsProgress *progress, GError **error);
