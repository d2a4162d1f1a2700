/* Rows that stand for a whole table, where its head may not. The same rows are chosen in whatever
 * order the table has them: some at random, and one for each way in which a watched column is
 * filled, however rare. */
#pragma once

#include "table/table.h"

/* Returns the rows from `first_number` on as RsHeadRow, in the table's order. `watched` is of int.
 */
GArray *rs_table_sample(RsTable *table, guint64 first_number, const GArray *watched,
                        RsProgress *progress, GError **error);
