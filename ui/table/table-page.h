/* Sorts any table: its first rows under headers to click, and then all its rows in order.
 *
 * Signals: "changed", when the user has changed what is to be sorted by. */
#pragma once

#include "model/document.h"
#include "order/job.h"

#include <adwaita.h>

#define RS_TYPE_TABLE_PAGE (rs_table_page_get_type())
G_DECLARE_FINAL_TYPE(RsTablePage, rs_table_page, RS, TABLE_PAGE, AdwBin)

/* The keys stay for as long as the document does. */
void rs_table_page_show(RsTablePage *self, RsDocument *document);
/* With NULL, it shows the first rows again. */
void rs_table_page_set_result(RsTablePage *self, RsOrdered *ordered);

gboolean rs_table_page_can_sort(RsTablePage *self);
/* With the user's tuning, and no scratch. All of it is borrowed. */
RsOrderOptions rs_table_page_get_options(RsTablePage *self);
