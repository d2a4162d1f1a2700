/* The duplicates that Resolve All removes. */
#pragma once

#include "timetable/review/review-private.h"

/* Of equal rows in conflict that nothing was decided about, all but the first become gone in
 * `overlay`, and their bookings' positions go into `removed`. Rows in which no cell identifies the
 * booking are left: they may be two people's. */
gboolean rs_remove_copies(RsReview *review, RsOverlay *overlay, RsStore *removed,
                          RsProgress *progress, GError **error);
