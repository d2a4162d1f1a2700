/* A grid has rooms along one edge and days, times or periods along the other. It is read as the
 * list of its entries, a table like any other; see table/derived.h. */
#pragma once

#include "table/read-options.h"

/* Returns the list, or else `table` with a new reference; NULL if it fails. If the labels may be no
 * rooms, the list's doubt quotes some. `is_list` says that it can be read as it is. */
RsTable *rs_grid_unfold(RsTable *table, gboolean is_list, const RsReadOptions *options,
                        RsScratch *scratch, RsProgress *progress, GError **error);
/* Drops the options that are meant for the columns of other files. */
void rs_grid_fit_options(const RsTable *list, RsReadOptions *options);
