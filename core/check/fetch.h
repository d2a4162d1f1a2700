/* A check that keeps no table needs the text of few rows: those in conflict. So it sorts bare
 * bookings, which hold only where their rows are, and then fetches those few from the files. */
#pragma once

#include "base/buffer.h"
#include "booking/entry.h"
#include "check/result.h"

/* How many rows of the RsSources can be fetched in less time than it takes to sort them all; 0 if
 * they cannot be fetched. */
guint64 rs_fetch_count_worthwhile(GPtrArray *sources, const RsRules *rules, const RsPlan *plan);

/* Gives a bare booking its row, which then stands in `buffer`. */
gboolean rs_fetch_row(GPtrArray *sources, RsBooking *booking, RsBuffer *buffer, GError **error);
/* Gives the stored conflicts their rows, in the memory of the sorter's runs, which it drops. */
gboolean rs_fetch_conflicts(RsResult *result, RsBareness bare, RsProgress *progress,
                            GError **error);
