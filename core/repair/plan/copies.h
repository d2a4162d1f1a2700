/* The duplicates that Resolve All removes. */
#pragma once

#include "repair/plan/draft.h"

/* Of equal rows in conflict that nothing was decided about, all but the first become gone in the
 * draft, and their bookings' positions go into `removed`, rising. Rows in which no cell identifies
 * the booking are left: they may be two people's. */
gboolean rs_remove_copies(RsPlanDraft *draft, RsStore *removed, GError **error);
