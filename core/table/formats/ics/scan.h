/* The one pass over a calendar's text. It keeps the lines of each event that matter, and learns the
 * calendar's name, zones and charset. */
#pragma once

#include "table/formats/ics/calendar.h"
#include "table/formats/ics/relations.h"

/* Takes over `text`. `events` gets what rs_ics_event_load() reads. */
gboolean rs_ics_scan(const RsOpening *opening, RsTextStream *text, RsCalendar *calendar,
                     RsStore *events, RsIcsRelations *relations, GError **error);
