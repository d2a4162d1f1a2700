/* Cells of delimited text, quoted only if they must be. With a tab as the separator this is also
 * what spreadsheets take from the clipboard. */
#pragma once

#include "base/bytes.h"

#define RS_UTF8_MARK "\xEF\xBB\xBF"

/* The most that a cell of `length` bytes takes, with a separator. */
#define RS_CSV_CELL_BOUND(length) (2 * (length) + 4)

typedef enum {
  RS_CSV_AS_IT_IS,
  RS_CSV_KEEP_TEXT, /* an apostrophe goes before what a spreadsheet would run as a formula */
} RsCsvGuard;

/* Returns the end. */
char *rs_csv_put_cell(char *to, RsSpan cell, char separator, RsCsvGuard guard);
/* Neither adds a line end. */
void rs_csv_append_cell(GString *text, RsSpan cell, char separator, RsCsvGuard guard);
void rs_csv_append_cells(GString *text, const RsSpan *cells, guint n_cells, char separator,
                         RsCsvGuard guard);

/* Whether a padded row, without its line end, is UTF-8 with no quote and no cell to guard, so that
 * it can be copied whole. If so, counts its cells. */
gboolean rs_csv_is_plain_row(RsSpan row, char separator, guint *n_cells);
