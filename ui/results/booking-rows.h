/* The rows of an RsRowList in a table: a few columns of its own, then those of the files. */
#pragma once

#include "lists/row-table.h"
#include "view/row-list.h"

/* Both may be NULL. The table's items are then RsShownRow. */
void rs_booking_rows_show(RsRowTable *table, RsBrowser *browser, RsRowList *rows);
/* The decisions have changed. */
void rs_booking_rows_revise(RsRowTable *table, RsBrowser *browser, RsRowList *rows);
