/* The columns of a job's sources, joined. `sources` holds RsSource, and must outlive the join. */
#pragma once

#include "table/join.h"

/* Cells stay as they were typed. */
RsJoin *rs_source_join_new(GPtrArray *sources);
/* For a table that must mean the same when it is read again. If the sources write their times in
 * different ways, starts and ends become ISO dates and times. Its records are booking/entry.h's. */
RsJoin *rs_source_join_new_in_one_style(GPtrArray *sources);

/* Each source's file name, with as many of its folders as tell it from the others, and with its
 * sheet if another source is another sheet of that workbook: "Rooms.xlsx: May". */
GStrv rs_source_labels_new(GPtrArray *sources);
/* The same, but only "May" if all are sheets of one workbook. */
GStrv rs_source_short_labels_new(GPtrArray *sources);
/* The sheets of a workbook count as one. */
guint rs_sources_count_files(GPtrArray *sources);
