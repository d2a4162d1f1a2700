/* Most cells are UTF-8 as they stand in their row. Only the others are copied: those with doubled
 * quotes, and those in another charset. */
#include "table/cells.h"

#include "table/charset.h"
#include "table/csv-cell.h"

struct RsCellDecoder {
  RsSpan *cells;
  guint capacity;
  GString *text; /* the copied cells, end to end */
  RsCsvUnquoter *unquoter;
};

RsCellDecoder *rs_cell_decoder_new(void) {
  RsCellDecoder *decoder = g_new0(RsCellDecoder, 1);
  decoder->capacity = 32;
  decoder->cells = g_new(RsSpan, decoder->capacity);
  decoder->text = g_string_new(NULL);
  decoder->unquoter = rs_csv_unquoter_new();
  return decoder;
}

void rs_cell_decoder_free(RsCellDecoder *decoder) {
  if (!decoder)
    return;
  rs_csv_unquoter_free(decoder->unquoter);
  g_string_free(decoder->text, TRUE);
  g_free(decoder->cells);
  g_free(decoder);
}

static guint split_all(RsCellDecoder *decoder, RsSpan row, char separator) {
  for (;;) {
    guint n_cells = rs_row_split(row, separator, decoder->cells, decoder->capacity);
    if (n_cells < decoder->capacity)
      return n_cells;
    decoder->capacity *= 2;
    decoder->cells = g_renew(RsSpan, decoder->cells, decoder->capacity);
  }
}

/* A cell that is copied loses its `data` until the text has stopped growing. */
static void copy_if_needed(RsCellDecoder *decoder, const RsTable *table, RsSpan row, RsSpan *cell,
                           gboolean is_utf8) {
  gsize start = decoder->text->len;
  if (rs_csv_has_doubled_quotes(row, *cell))
    *cell = rs_csv_unquote(decoder->unquoter, *cell);
  else if (is_utf8 || rs_is_plain_ascii(*cell))
    return;
  rs_table_to_utf8(table, *cell, decoder->text);
  *cell = (RsSpan){NULL, decoder->text->len - start};
}

const RsSpan *rs_cell_decoder_decode(RsCellDecoder *decoder, const RsTable *table, RsSpan row,
                                     guint *n_cells) {
  *n_cells = split_all(decoder, row, rs_table_get_separator(table));
  gboolean is_utf8 = rs_is_plain_ascii(row) ||
                     (rs_table_is_utf8(table) && g_utf8_validate_len(row.data, row.length, NULL));
  if (is_utf8 && !memchr(row.data, '"', row.length))
    return decoder->cells;

  g_string_truncate(decoder->text, 0);
  for (guint i = 0; i < *n_cells; i++)
    copy_if_needed(decoder, table, row, &decoder->cells[i], is_utf8);

  const char *copy = decoder->text->str;
  for (guint i = 0; i < *n_cells; i++) {
    if (decoder->cells[i].data)
      continue;
    decoder->cells[i].data = copy;
    copy += decoder->cells[i].length;
  }
  return decoder->cells;
}
