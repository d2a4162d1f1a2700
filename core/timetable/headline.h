/* A timetable's outcome in plain, translated words; with no decisions, as check/summary.h has it.
 */
#pragma once

#include "timetable/timetable.h"

/* "4 conflicts left, 1 of them accepted" */
char *rs_timetable_headline(const RsTimetable *timetable);
/* "The file itself has 6 conflicts."; NULL if nothing is decided. */
char *rs_timetable_describe_file(const RsTimetable *timetable);
