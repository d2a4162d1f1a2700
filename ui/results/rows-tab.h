/* A searchable table: of all bookings, or with the property "unchecked" of the rows that were not
 * checked.
 *
 * Signal: "activated", when the user opens a booking. */
#pragma once

#include "results/tab.h"
#include "timetable/shown.h"

#define RS_TYPE_ROWS_TAB (rs_rows_tab_get_type())
G_DECLARE_FINAL_TYPE(RsRowsTab, rs_rows_tab, RS, ROWS_TAB, RsTab)

/* The row at the cursor, or NULL. */
const RsShownRow *rs_rows_tab_get_row(RsRowsTab *self);
