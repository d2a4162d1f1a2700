/* A conflict in plain, translated words. */
#pragma once

#include "view/shown-fold.h"

/* A few lines, ready for an email; of a very large group, its first bookings. It may wait for the
 * disk, and failures wait in the reader. `meetings` is from rs_shown_fold_name_meetings(). */
char *rs_conflict_text(RsViewReader *reader, const RsShownFold *fold, const char *meetings);
/* "12 times, 11 Jan to 29 Mar · Mon" */
char *rs_conflict_text_heading(const RsShownFold *fold);

/* The parts of one booking's line. */
char *rs_conflict_text_when(const RsGroup *group, const RsShownRow *row);
/* The guest or, in a file that names none, the cells that are neither room nor time. May be "". */
char *rs_conflict_text_who(const RsViewReader *reader, const RsShownGroup *group,
                           const RsShownRow *row);
char *rs_conflict_text_where(const RsShownRow *row);
