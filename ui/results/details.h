/* Every cell of one booking's row, beside the rows of the bookings that it overlaps.
 *
 * Signal: "shown", when another comparison has arrived. */
#pragma once

#include "model/task.h"
#include "view/comparison.h"

#define RS_TYPE_DETAILS (rs_details_get_type())
G_DECLARE_FINAL_TYPE(RsDetails, rs_details, RS, DETAILS, GtkBox)

/* Of a complete result; a NULL `browser` empties it. */
void rs_details_show(RsDetails *self, RsBrowser *browser, guint64 position);
/* NULL while it is empty. */
const RsComparison *rs_details_get_comparison(RsDetails *self);
