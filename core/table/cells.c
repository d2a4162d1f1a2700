#include "table/cells.h"

#include "table/quotes.h"

G_GNUC_NO_INLINE static guint split_cell_by_cell(RsSpan row, char separator, RsSpan *cells,
                                                 guint max_cells) {
  const char *at = row.data, *end = at + row.length;
  for (guint n_cells = 0;;) {
    RsCellExtent cell = rs_cell_measure(at, end, separator);
    cells[n_cells++] = cell.content;
    if (n_cells == max_cells || cell.end == end)
      return n_cells;
    at = cell.end + 1;
  }
}

RS_ALWAYS_INLINE RsSpan without_quotes(const char *start, const char *end) {
  gsize quoted = end - start >= 2 && *start == '"';
  return (RsSpan){start + quoted, (gsize)(end - start) - 2 * quoted};
}

G_GNUC_NO_INLINE static guint split_with_quotes(RsSpan row, char separator, RsSpan *cells,
                                                guint max_cells) {
  RsQuoteState state = RS_QUOTE_STATE_AT_ROW_START;
  const char *start = row.data, *end = start + row.length;
  guint n_cells = 0;
  for (const char *block = start; block < end; block += RS_BLOCK) {
    guint64 within = rs_mask_within((gsize)(end - block)), odd;
    guint64 separators = rs_match(block, separator) & within;
    guint64 quotes = rs_match(block, '"') & within;
    separators &= ~rs_quotes_advance(&state, block, quotes, separators, rs_parity, &odd);
    if (odd & within)
      return split_cell_by_cell(row, separator, cells, max_cells);
    for (; separators; separators &= separators - 1) {
      const char *stop = block + rs_mask_first(separators);
      cells[n_cells++] = without_quotes(start, stop);
      if (n_cells == max_cells)
        return n_cells;
      start = stop + 1;
    }
  }
  cells[n_cells] = without_quotes(start, end);
  return n_cells + 1;
}

guint rs_row_split(RsSpan row, char separator, RsSpan *cells, guint max_cells) {
  if (max_cells == 0)
    return 0;
  row.length = rs_row_without_line_end(row).length;
  const char *start = row.data, *end = start + row.length;
  guint n_cells = 0;
  for (const char *block = start; block < end; block += RS_BLOCK) {
    guint64 within = rs_mask_within((gsize)(end - block));
    if (rs_match(block, '"') & within)
      return split_with_quotes(row, separator, cells, max_cells);
    for (guint64 found = rs_match(block, separator) & within; found; found &= found - 1) {
      const char *stop = block + rs_mask_first(found);
      cells[n_cells++] = (RsSpan){start, (gsize)(stop - start)};
      if (n_cells == max_cells)
        return n_cells;
      start = stop + 1;
    }
  }
  cells[n_cells] = (RsSpan){start, (gsize)(end - start)};
  return n_cells + 1;
}

static gboolean is_blank(char byte) {
  return byte == ' ' || byte == '\t' || rs_is_line_end(byte);
}

G_GNUC_NO_INLINE static gboolean all_cells_are_blank(RsSpan row, char separator) {
  const char *end = row.data + rs_row_without_line_end(row).length;
  for (const char *at = row.data; at < end;) {
    RsCellExtent cell = rs_cell_measure(at, end, separator);
    for (gsize i = 0; i < cell.content.length; i++)
      if (!is_blank(cell.content.data[i]))
        return FALSE;
    at = cell.end + 1;
  }
  return TRUE;
}

gboolean rs_row_is_empty(RsSpan row, char separator) {
  for (gsize i = 0; i < row.length; i++)
    if (row.data[i] != '"' && row.data[i] != separator && !is_blank(row.data[i]))
      return FALSE;
  return all_cells_are_blank(row, separator);
}
