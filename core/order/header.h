/* The header of a table that need not hold bookings. */
#pragma once

#include "table/read-options.h"

/* What speaks for a row, besides its shape. Each may be NULL. */
typedef struct {
  const RsReadOptions *reading;
  const char *const *keys;  /* as they were typed */
  const RsHeadRow *sibling; /* the header of another file of the same sort */
} RsHeaderHints;

/* NULL if the table has none. Rows above it are titles. If it is only a guess, `error` is set to
 * the question that file number `file` raises. */
const RsHeadRow *rs_order_find_header(const RsTable *table, guint file, RsHeaderHints hints,
                                      GError **error);
/* The header's cells, then names made up for the columns that it lacks. `header` may be NULL. */
GStrv rs_order_name_columns(const RsTable *table, const RsHeadRow *header);
