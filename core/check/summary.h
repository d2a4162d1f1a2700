/* A check's outcome in plain, translated words, the same wherever it is shown. */
#pragma once

#include "check/result.h"

/* "3 conflicts found". Never a plain "No conflicts" while rows could not be checked. */
char *rs_summary_headline(const RsCounts *counts);
/* Takes `text`, which counts distinct conflicts, and adds ", at 60 meetings" if any repeat. */
char *rs_summary_add_meetings(char *text, const RsCounts *counts);
/* "7 bookings overlap. Checked 120 rows in 8 rooms. 2 rows were ignored." */
char *rs_summary_details(const RsResult *result, const RsCounts *counts);

/* "Rooms", or as its column is named: "Teacher". */
const char *rs_summary_name_kind(const RsResult *result, guint kind);
/* Whether things such as vans stand in the place of rooms, so that nothing may be called one. */
gboolean rs_summary_has_things(const RsResult *result);
/* Whether all that is checked are rooms. If not, words for all of it must not say "room". */
gboolean rs_summary_is_of_rooms(const RsResult *result);
