/* An event that stands in several calendars is booked once in each room. */
#pragma once

#include "reading/source.h"

/* Adds the rows that repeat such an event to the sources' facts, and prepares the sources again if
 * there are any. They must have been prepared. */
gboolean rs_shared_events_find(GPtrArray *sources, const RsRules *rules, RsScratch *scratch,
                               RsProgress *progress, GError **error);
