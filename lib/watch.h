/* Runs a job on a thread of its own, so that its progress is told on the caller's. */
#pragma once

#include "job/job.h"

#include <roomsort/check.h>

typedef struct {
  RoomsortProgressFunc func; /* may be NULL */
  gpointer data;
} RsWatcher;

gboolean rs_watch_job(RsWatcher watcher, RsJob *job, RsProgress *progress, GError **error);
