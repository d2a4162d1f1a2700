/* The top of a file, where it comes again on a later page or in a file that was joined on. */
#include "reading/source-private.h"
#include "table/cells.h"
#include "table/charset.h"
#include "table/values/natural.h"

static RsSpan without_mark(RsSpan row) {
  gsize mark = rs_byte_order_mark_length(row);
  return (RsSpan){row.data + mark, row.length - mark};
}

static gboolean is_same_name(RsSpan a, RsSpan b) {
  a = rs_natural_trim(a);
  b = rs_natural_trim(b);
  return a.length == b.length && g_ascii_strncasecmp(a.data, b.data, a.length) == 0;
}

static gboolean has_header_cells(const RsSource *source, RsSpan row) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_cells, n_names = source->header->n_cells;
  const RsSpan *cells = rs_cell_decoder_decode(decoder, source->table, row, &n_cells);
  for (guint i = 0; i < MAX(n_cells, n_names); i++)
    if (!is_same_name(i < n_cells ? cells[i] : rs_span_of(""),
                      rs_span_of(i < n_names ? source->header->cells[i] : "")))
      return FALSE;
  return TRUE;
}

gboolean rs_source_repeats_header(const RsSource *source, RsSpan row) {
  if (!source->header)
    return FALSE;
  char separator = rs_table_get_separator(source->table);
  RsSpan cells[2], names[2];
  row = without_mark(row);
  guint n_cells = rs_row_split(row, separator, cells, 2);
  guint n_names = rs_row_split(source->header->text, separator, names, 2);
  for (guint i = 0; i < MIN(n_cells, n_names); i++)
    if (!is_same_name(cells[i], names[i]))
      return FALSE;
  return has_header_cells(source, row);
}

gboolean rs_source_repeats_title(const RsSource *source, RsSpan row) {
  guint n_rows;
  const RsHeadRow *title = rs_table_get_head(source->table, &n_rows);
  RsSpan text = rs_natural_trim(row);
  if (rs_span_equal(text, rs_natural_trim(rs_table_get_preamble(source->table))))
    return TRUE;
  for (; title < source->titles_end; title++)
    if (rs_span_equal(text, rs_natural_trim(title->text)))
      return TRUE;
  return FALSE;
}
