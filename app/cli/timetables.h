/* The timetables to hand out that `check` saves. */
#pragma once

#include "base/output.h"
#include "check/result.h"
#include "options.h"

/* Before the check, so that a wrong name costs no waiting. `others` are its other outputs, of which
 * any may be NULL. */
RsOutput *rs_timetables_open(const RsOptions *options, const char *path, const char *const *others,
                             guint n_others, GError **error);
/* One for each value of the column `per`, or with NULL for each room. `result` keeps its table. */
gboolean rs_timetables_save(RsOptions *options, RsResult *result, const char *per, RsOutput *output,
                            GError **error);
