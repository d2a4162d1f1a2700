/* The header of a table that need not hold bookings. */
#pragma once

#include "reading/source.h"

/* NULL if the file has none. Sets `first_row` to the number of the first row below it. */
const RsHeadRow *rs_order_find_header(const RsSource *source, guint64 *first_row);
/* The header's cells, then names made up for the columns that it lacks. `header` may be NULL. */
GStrv rs_order_name_columns(const RsTable *table, const RsHeadRow *header);
