/* Most cells are UTF-8 as they stand in their row. Only the others are copied: through libcsv if
 * they hold doubled quotes, and through the table's charset. */
#include "table/cells.h"

#include "table/charset.h"

#include <csv.h>

struct RsCellDecoder {
  RsSpan *cells;
  guint capacity;
  GString *text; /* the copied cells, end to end */
  struct csv_parser parser;
  const RsTable *table;
};

static int is_never(unsigned char byte) {
  return FALSE;
}

static void *grow(void *memory, size_t size) {
  return g_realloc(memory, size);
}

RsCellDecoder *rs_cell_decoder_new(void) {
  RsCellDecoder *decoder = g_new0(RsCellDecoder, 1);
  decoder->capacity = 32;
  decoder->cells = g_new(RsSpan, decoder->capacity);
  decoder->text = g_string_new(NULL);
  csv_init(&decoder->parser, 0);
  csv_set_space_func(&decoder->parser, is_never);
  csv_set_realloc_func(&decoder->parser, grow);
  csv_set_free_func(&decoder->parser, g_free);
  csv_set_blk_size(&decoder->parser, 16 * RS_KIB);
  return decoder;
}

void rs_cell_decoder_free(RsCellDecoder *decoder) {
  if (!decoder)
    return;
  csv_free(&decoder->parser);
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

static void append_unquoted(void *cell, size_t length, void *data) {
  RsCellDecoder *decoder = data;
  rs_table_to_utf8(decoder->table, (RsSpan){cell, length}, decoder->text);
}

static gboolean has_doubled_quotes(RsSpan row, RsSpan cell) {
  return cell.data > row.data && cell.data[-1] == '"' && memchr(cell.data, '"', cell.length);
}

/* A cell that is copied loses its `data` until the text has stopped growing. */
static void copy_if_needed(RsCellDecoder *decoder, RsSpan row, RsSpan *cell, gboolean is_utf8) {
  gsize start = decoder->text->len;
  if (has_doubled_quotes(row, *cell)) {
    csv_parse(&decoder->parser, cell->data - 1, cell->length + 2, append_unquoted, NULL, decoder);
    csv_fini(&decoder->parser, append_unquoted, NULL, decoder);
  } else if (is_utf8 || rs_is_plain_ascii(*cell)) {
    return;
  } else {
    rs_table_to_utf8(decoder->table, *cell, decoder->text);
  }
  *cell = (RsSpan){NULL, decoder->text->len - start};
}

const RsSpan *rs_cell_decoder_decode(RsCellDecoder *decoder, const RsTable *table, RsSpan row,
                                     guint *n_cells) {
  *n_cells = split_all(decoder, row, rs_table_get_separator(table));
  gboolean is_utf8 = rs_is_plain_ascii(row) ||
                     (rs_table_is_utf8(table) && g_utf8_validate_len(row.data, row.length, NULL));
  if (is_utf8 && !memchr(row.data, '"', row.length))
    return decoder->cells;

  decoder->table = table;
  g_string_truncate(decoder->text, 0);
  for (guint i = 0; i < *n_cells; i++)
    copy_if_needed(decoder, row, &decoder->cells[i], is_utf8);

  const char *copy = decoder->text->str;
  for (guint i = 0; i < *n_cells; i++) {
    if (decoder->cells[i].data)
      continue;
    decoder->cells[i].data = copy;
    copy += decoder->cells[i].length;
  }
  return decoder->cells;
}
