/* Timetables that write each weekday once, above the other rows of that day. */
#pragma once

#include "reading/source.h"

/* The source's table with its weekdays filled down, if its cells are merged so or it is plainly
 * grouped so; or else another reference to that table. Reads all rows only if the first suggest it.
 */
RsTable *rs_source_fill_weekdays(const RsSource *source, RsProgress *progress, GError **error);
