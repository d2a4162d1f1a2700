/* One job, run in the background and watched from the main thread.
 *
 * Signals: "tick" a few times a second while it runs; "finished" (GError, NULL on success). */
#pragma once

#include "check/result.h"
#include "model/inputs.h"
#include "order/job.h"

#define RS_TYPE_CHECK (rs_check_get_type())
G_DECLARE_FINAL_TYPE(RsCheck, rs_check, RS, CHECK, GObject)

/* The domain of the error with which a check ends at once if scratch space looks too short. */
#define RS_SHORT_OF_SPACE (rs_short_of_space_quark())
GQuark rs_short_of_space_quark(void);

/* With `insist`, it starts however little space there is. */
RsCheck *rs_check_start(const RsInputs *inputs, const RsTuning *tuning, gboolean insist);
/* Sorts any table instead. It copies the options, and has scratch space of its own. */
RsCheck *rs_check_start_sort(const RsOrderOptions *options, gboolean insist);
void rs_check_cancel(RsCheck *self);

gboolean rs_check_is_sort(RsCheck *self);
gboolean rs_check_is_running(RsCheck *self);
RsProgress *rs_check_get_progress(RsCheck *self);
/* Borrowed. NULL until the final merge starts. */
RsResult *rs_check_get_result(RsCheck *self);
/* Borrowed. NULL until a sort has ended well. */
RsOrdered *rs_check_get_ordered(RsCheck *self);
