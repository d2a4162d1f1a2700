#pragma once

#include "view/schedule.h"

/* Fills in the buckets of a crowded schedule. */
void rs_density_count(RsViewReader *reader, RsSchedule *schedule);
