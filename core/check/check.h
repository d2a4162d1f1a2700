/* The check that rides on the final merge: it takes the sorted records room by room through the
 * sweep, and fills the result. */
#pragma once

#include "booking/result.h"

#define RS_CHECK_STAGES 2

typedef struct RsCheck RsCheck;

/* `rows` holds the counts that reading gave. `memory` is for the sweep. */
RsCheck *rs_check_new(RsResult *result, RsKeep keep, const RsCounts *rows, gsize memory);
void rs_check_free(RsCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsCheck, rs_check_free)

/* Fills in RS_CHECK_STAGES stages of the merge. */
void rs_check_get_stages(RsCheck *check, RsSliceStage *stages);
/* After the merge: completes the result. */
gboolean rs_check_finish(RsCheck *check, GError **error);
