/* A table in which some empty cells of one column have the text of the cell above them. In all else
 * it is its original, with the same rows under the same numbers. */
#pragma once

#include "table/table.h"

/* The rows after `first`, up to and including `last`, get its cell. */
typedef struct {
  guint64 first, last;
} RsRowGroup;

/* `groups` is of RsRowGroup, in order. All of `original` must have been read, so that its charset
 * is known. */
RsTable *rs_table_fill_down(RsTable *original, int column, GArray *groups, gboolean are_merged,
                            RsProgress *progress, GError **error);
/* -1 if the table is not such a one. */
int rs_table_get_filled_column(const RsTable *table);
/* Whether those cells are merged ones, and so cannot be written. */
gboolean rs_table_is_filled_by_merges(const RsTable *table);
/* The first row after `number` that is in a group but not its first; or G_MAXUINT64. */
guint64 rs_table_find_filled_row(const RsTable *table, guint64 number);
/* The table itself if it is not such a one. */
RsTable *rs_table_get_unfilled(RsTable *table);
