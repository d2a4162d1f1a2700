/* What the page's table shows: the files' first rows, or all of them once they are sorted. */
#pragma once

#include "lists/row-table.h"
#include "table/sort-choice.h"

/* `ordered` may be NULL. Returns the columns, which are the table's: the rows' numbers, then one
 * for each of the files'. */
GArray *rs_table_rows_show(RsRowTable *table, RsSortChoice *choice, RsOrdered *ordered);
