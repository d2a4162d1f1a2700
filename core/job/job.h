/* The main job: sort bookings, find their conflicts, and write the outputs. */
#pragma once

#include "check/result.h"

typedef struct {
  GPtrArray *sources; /* of RsSource; used by one job at a time */
  RsRules *rules;     /* may be NULL */
  RsScratch *scratch; /* the one that the sources were opened with */
  RsTuning tuning;
  RsKeep keep; /* beyond what the outputs need */
  const char *sorted_path, *conflicts_path, *problems_path, *misfits_path; /* each may be NULL */
  const char *usage_path;                                                  /* likewise */
} RsJobOptions;

typedef struct RsJob RsJob;

/* What a job would take, for the given RsSource, if it keeps its whole result. */
RsPlan rs_job_plan(GPtrArray *sources, const RsRules *rules, const RsTuning *tuning);

/* Copies the options, and takes references to what they point to. */
RsJob *rs_job_new(const RsJobOptions *options, RsProgress *progress);
void rs_job_free(RsJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJob, rs_job_free)

RsPlan rs_job_get_plan(const RsJob *job);
/* Blocks until the job ends; once for each job. See base/question.h for how it asks. */
gboolean rs_job_run(RsJob *job, GError **error);
/* Any thread may ask. NULL until a final merge starts that is expected to be the last. If the job
 * starts over even so, there is none again, and then another; the first lasts as long as the job.
 * Of a job that does not keep its table, ask only once it has ended. */
RsResult *rs_job_get_result(RsJob *job);
