/* The check that rides on the final merge: it takes the sorted records room by room through the
 * sweep, and fills the result. */
#pragma once

#include "check/result.h"

typedef struct RsCheck RsCheck;

/* `rows` holds the counts that reading gave. `memory` is for the sweep. */
RsCheck *rs_check_new(RsResult *result, RsKeep keep, const RsCounts *rows, gsize memory);
void rs_check_free(RsCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsCheck, rs_check_free)

RsSliceStage rs_check_get_sweep_stage(RsCheck *check);
/* Compresses what the sweep has stored, so it belongs after any stage that drops some of that. */
RsSliceStage rs_check_get_storing_stage(RsCheck *check);
/* After the merge: completes the result. */
gboolean rs_check_finish(RsCheck *check, GError **error);
