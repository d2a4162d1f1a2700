/* A check's outcome in plain, translated words, the same wherever it is shown. */
#pragma once

#include "check/result.h"

/* "3 conflicts found". Never a plain "No conflicts" while rows could not be checked. */
char *rs_summary_headline(const RsCounts *counts);
/* Takes `text`, which counts distinct conflicts, and adds ", at 60 meetings" if any repeat. */
char *rs_summary_add_meetings(char *text, const RsCounts *counts);
/* "7 bookings overlap. Checked 120 rows in 8 rooms. 2 rows were ignored." */
char *rs_summary_details(const RsCounts *counts);
