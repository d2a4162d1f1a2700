/* What the job's phases share. */
#pragma once

#include "check/check.h"
#include "export/export.h"
#include "job/job.h"

#define RS_JOB_PARTS (RS_EXPORT_USAGE + 1)

struct RsJob {
  GPtrArray *sources;
  RsRules *rules;
  RsScratch *scratch;
  RsTuning tuning;
  RsKeep keep, keep_for_caller;
  RsProgress *progress;

  char *paths[RS_JOB_PARTS];
  RsOutput *outputs[RS_JOB_PARTS];
  gboolean written[RS_JOB_PARTS]; /* during the final merge */
  RsSorter *sorter;               /* until the result takes it over */
  guint64 most_fetches;           /* 0 unless it sorts bare bookings; see check/fetch.h */
  gboolean too_many_fetches;
  RsPlan plan;
  gboolean is_trial;     /* it only counts, under an answer that nobody has given */
  gboolean is_tentative; /* this pass may well not be the last */
  gboolean doubts_are_weighed;
  RsLookout lookout;
  RsCounts rows;
  RsResult *result;
  RsResult *_Atomic shown; /* to other threads */
  GPtrArray *withdrawn;    /* results that were shown, and then turned out wrong */
};

/* A sorted file needs each row once, and so none for its people. */
static inline RsBareness rs_job_get_bareness(const RsJob *job) {
  return !job->most_fetches             ? RS_BARE_NONE
         : job->paths[RS_EXPORT_SORTED] ? RS_BARE_PEOPLE
                                        : RS_BARE_ALL;
}

/* Runs the final merge into the job's result, and into the outputs that can be written meanwhile.
 */
gboolean rs_job_merge(RsJob *job, GError **error);
/* Checks the files under each other answer to each doubt, and fails with the first question whose
 * answers give other conflicts than `outcome`. */
gboolean rs_job_weigh_doubts(const RsJob *job, RsOutcome outcome, GError **error);
