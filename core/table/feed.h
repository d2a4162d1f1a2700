/* Feeds a table to a sorter: one batch of rows becomes one chunk. */
#pragma once

#include "sort/sorter.h"
#include "table/rows.h"

/* Adds records for the batch's rows to `chunk`. Runs on several workers at once. */
typedef gboolean (*RsFeedFunc)(gpointer data, guint worker, const RsRowBatch *batch, RsChunk *chunk,
                               GError **error);

/* Reads from the row numbered `first_row`. Advances `progress` by rs_table_estimate_bytes() in all,
 * in a phase that the caller began. */
gboolean rs_feed(RsSorter *sorter, RsTable *table, guint64 first_row, RsFeedFunc func,
                 gpointer data, RsProgress *progress, GError **error);

/* For an RsFeedFunc that could not add a row: if the row was too long, makes the error name it.
 * Returns FALSE. */
gboolean rs_feed_blame_row(const RsTable *table, guint64 number, GError **error);
