/* The rooms and times that problem rows might hold. What a row does not say may be anything: one
 * with no readable end holds its room from its start on, and one with no building holds the room of
 * that name in every building. */
#pragma once

#include "check/result.h"

/* A copy of the result's occupancy that has them too. */
RsOccupancy *rs_unchecked_add_to_occupancy(RsResult *result, RsProgress *progress, GError **error);
