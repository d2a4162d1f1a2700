/* The check that rides on the final merge: it takes the sorted records room by room through the
 * sweep, and fills the result. */
#pragma once

#include "check/result.h"
#include "check/twin-finder.h"

typedef struct RsCheck RsCheck;

/* What the check finds on its way that bears on how the files are read. */
typedef struct {
  RsRoomNames *names;  /* NULL if they are not wanted */
  RsTwinFinder *twins; /* likewise */
  guint64 digest;      /* of the rows in conflict */
} RsLookout;

/* `rows` holds the counts that reading gave. `memory` is for the sweep. */
RsCheck *rs_check_new(RsResult *result, RsKeep keep, const RsCounts *rows, RsLookout *lookout,
                      gsize memory);
void rs_check_free(RsCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsCheck, rs_check_free)

RsSliceStage rs_check_get_sweep_stage(RsCheck *check);
/* Compresses what the sweep has stored, so it belongs after any stage that drops some of that. */
RsSliceStage rs_check_get_storing_stage(RsCheck *check);
/* After the merge: completes the result. */
gboolean rs_check_finish(RsCheck *check, GError **error);
