#pragma once

#include "view/schedule.h"

/* Fills in the buckets of a schedule whose period holds the starts of the bookings from position
 * `first` up to `end`. */
void rs_density_count(RsViewReader *reader, RsSchedule *schedule, guint64 first, guint64 end);
