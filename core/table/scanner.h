/* Finds where rows end. It keeps no state: a scan always begins at the start of a row. */
#pragma once

#include "table/quotes.h"

/* `ends` has room for this many entries beyond `max_rows`. */
#define RS_SCAN_SLACK (RS_BLOCK + 2)

typedef enum { RS_SCANNER_PORTABLE, RS_SCANNER_BASELINE, RS_SCANNER_AVX2 } RsScanner;

typedef struct {
  const char *text; /* padded */
  gsize length;
  gboolean at_end; /* no text follows */
  char separator;
  guint32 *ends; /* the scan goes on from ends[n_rows] */
  guint n_rows, max_rows;
} RsScan;

/* The fastest that this processor runs. It runs those before it too. */
RsScanner rs_scanner_get_best(void);

/* Adds every whole row, up to `max_rows`. Returns FALSE at a row with a stray quote. */
gboolean rs_scan_rows(RsScanner scanner, RsScan *scan);

/* Walks the row that `text` starts with, up to its last cell or one with a stray quote. */
RsCellExtent rs_row_measure(RsSpan text, char separator, gsize *n_cells);
