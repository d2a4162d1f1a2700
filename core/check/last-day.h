/* Dates with no times, under names that do not say whether the last day is booked, are read as
 * nights. The user is asked about that only if the other reading would give other conflicts. */
#pragma once

#include "booking/entry.h"
#include "reading/source.h"
#include "sort/sorter.h"

/* After reading: whether any booking is RS_BOOKING_OPEN_END. */
gboolean rs_last_day_is_open(GPtrArray *sources);
/* Runs the final merge once, sweeping both ways. Fails with the question if they differ. For
 * `bare`, see check/fetch.h. */
gboolean rs_last_day_settle(RsSorter *sorter, GPtrArray *sources, const RsRules *rules,
                            RsBareness bare, RsScratch *scratch, RsProgress *progress,
                            GError **error);
