/* A conflict in plain, translated words. */
#pragma once

#include "timetable/shown.h"

/* A few lines, ready for an email; of a very large group, its first bookings. It may wait for the
 * disk, and failures wait in the reader. */
char *rs_conflict_text(RsViewReader *reader, guint64 group);

/* The parts of one booking's line. */
char *rs_conflict_text_when(const RsGroup *group, const RsShownRow *row);
/* The guest or, in a file that names none, the cells that are neither room nor time. May be "". */
char *rs_conflict_text_who(const RsViewReader *reader, const RsShownRow *row);
char *rs_conflict_text_where(const RsShownRow *row);
