/* Whole jobs on files in the test's folder; see support/files.h. */
#pragma once

#include "job/job.h"
#include "support/files.h"
#include "timetable/timetable.h"

#define RS_TEST_HEADER "Room,StartDate,StartTime,EndDate,EndTime,GuestName\n"

/* Fills in the sources and the scratch of `options` from the files named, which end with NULL. */
RsResult *rs_test_run_job(const char *const *names, RsJobOptions options, RsProgress *progress,
                          GError **error);
/* Checks `text` as in.csv, keeping everything. It must succeed. `rules` may be NULL. */
RsResult *rs_test_check(const char *text, RsRules *rules);
/* With nothing decided. It lasts until the test ends. */
RsTimetable *rs_test_timetable(RsResult *result);
