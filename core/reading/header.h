/* Which row of a bookings file is its header, and whether a later row is the file's top again. */
#pragma once

#include "table/read-options.h"

typedef struct {
  const RsHeadRow *row;        /* NULL if the file has none */
  const RsHeadRow *upper;      /* the row above it, if that may be the top half of the names */
  const RsHeadRow *titles_end; /* in the head */
  const RsHeadRow *data;       /* the rest of the head */
  guint n_data;
  guint64 first_row;
  GStrv names; /* made up where the header has none */
  guint n_columns;
} RsTableHeader;

/* The caller frees its `names`. */
RsTableHeader rs_header_find(const RsTable *table, const RsReadOptions *options);

/* These take a padded row. As where files were joined end to end, a header's quotes, blanks, letter
 * case and byte-order mark may differ. Quick to say no. */
gboolean rs_header_is_repeated(const RsTableHeader *header, const RsTable *table, RsSpan row);
/* A title line, or the `sep=` line. */
gboolean rs_title_is_repeated(const RsTableHeader *header, const RsTable *table, RsSpan row);

static inline const char *rs_head_row_get_cell(const RsHeadRow *row, int column) {
  return (guint)column < row->n_cells ? row->cells[column] : "";
}
