/* One job, run in the background and watched from the main thread.
 *
 * Signals: "tick" a few times a second while it runs; "finished" (GError, NULL on success). */
#pragma once

#include "check/result.h"
#include "model/inputs.h"
#include "order/job.h"

#define RS_TYPE_RUNNING_JOB (rs_running_job_get_type())
G_DECLARE_FINAL_TYPE(RsRunningJob, rs_running_job, RS, RUNNING_JOB, GObject)

/* The domain of the error with which a job ends at once if scratch space looks too short. */
#define RS_SHORT_OF_SPACE (rs_short_of_space_quark())
GQuark rs_short_of_space_quark(void);

/* With `insist`, it starts however little space there is. */
RsRunningJob *rs_running_job_start(const RsInputs *inputs, const RsTuning *tuning, gboolean insist);
/* Sorts any table instead. It copies the options, and has scratch space of its own. */
RsRunningJob *rs_running_job_start_sort(const RsOrderOptions *options, gboolean insist);
void rs_running_job_cancel(RsRunningJob *self);

gboolean rs_running_job_is_sort(RsRunningJob *self);
gboolean rs_running_job_is_running(RsRunningJob *self);
RsProgress *rs_running_job_get_progress(RsRunningJob *self);
/* Borrowed. NULL until the final merge starts. */
RsResult *rs_running_job_get_result(RsRunningJob *self);
/* Borrowed. NULL until a sort has ended well. */
RsOrdered *rs_running_job_get_ordered(RsRunningJob *self);
