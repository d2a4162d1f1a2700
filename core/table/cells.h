/* The cells of one row. Rows must be padded, and may have their line end. */
#pragma once

#include "table/table.h"

static inline RsSpan rs_row_without_line_end(RsSpan row) {
  row.length -= row.length && row.data[row.length - 1] == '\n';
  row.length -= row.length && row.data[row.length - 1] == '\r';
  return row;
}

/* The hot path: finds the first `max_cells` cells and returns how many there are, at most that.
 * A quoted cell's span is what stands between its quotes, so inner quotes are still doubled. */
guint rs_row_split(RsSpan row, char separator, RsSpan *cells, guint max_cells);
/* Whether no cell holds anything but blanks. Quick to say no. */
gboolean rs_row_is_empty(RsSpan row, char separator);

/* Decodes whole rows into UTF-8 cells. It belongs to one thread. */
typedef struct RsCellDecoder RsCellDecoder;

RsCellDecoder *rs_cell_decoder_new(void);
void rs_cell_decoder_free(RsCellDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsCellDecoder, rs_cell_decoder_free)

/* The cells are valid UTF-8, and last while `row` does and until the next call. */
const RsSpan *rs_cell_decoder_decode(RsCellDecoder *decoder, const RsTable *table, RsSpan row,
                                     guint *n_cells);
