/* Makes the rows of a calendar from its events. */
#pragma once

#include "table/formats/ics/calendar.h"
#include "table/formats/ics/relations.h"

/* Fills the calendar's `rows` and `places`, from what rs_ics_scan() has left. */
gboolean rs_ics_make_rows(RsCalendar *calendar, RsStore *events, RsIcsRelations *relations,
                          RsProgress *progress, GError **error);
