/* For the programs that time what follows a check: NAME FILE SCRATCH. */
#pragma once

#include "job/job.h"

#include <stdio.h>

static inline double take_seconds(gint64 *since) {
  gint64 before = *since;
  *since = g_get_monotonic_time();
  return (double)(*since - before) / G_USEC_PER_SEC;
}

/* Gets the time that the check took. */
typedef gboolean (*TimeFunc)(RsResult *result, double seconds, GError **error);

/* Checks the file as the window does. */
static inline gboolean check_and_time(const char *path, const char *folder, TimeFunc func,
                                      GError **error) {
  gint64 clock = g_get_monotonic_time();
  g_autoptr(RsScratch) scratch = rs_scratch_new(folder);
  g_autoptr(GPtrArray) sources = rs_sources_new();
  if (!rs_sources_open(sources, path, NULL, scratch, NULL, error))
    return FALSE;
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, NULL, scratch, .keep = RS_KEEP_ALL}, NULL);
  return rs_job_run(job, error) && func(rs_job_get_result(job), take_seconds(&clock), error);
}

static inline int run_after_check(int argc, char **argv, TimeFunc func) {
  g_autoptr(GError) error = NULL;
  if (argc == 3 && check_and_time(argv[1], argv[2], func, &error))
    return 0;
  fprintf(stderr, "%s\n", error ? error->message : "give FILE SCRATCH");
  return 1;
}
