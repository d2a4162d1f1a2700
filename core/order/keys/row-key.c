#include "order/keys/row-key.h"

#include "order/keys/key-bytes.h"
#include "order/keys/text-key.h"
#include "table/cells.h"
#include "table/csv-cell.h"
#include "table/values/cell-error.h"
#include "table/values/natural.h"

typedef struct {
  RsField field;
  RsTally tally;
} Part;

struct RsKeyMaker {
  const RsLayout *layout;
  const RsTable *table;
  const RsSchema *schema;
  char separator;
  RsSpan *cells;
  guint max_cells;
  GString *key, *unquoted, *converted;
  GString *spelling; /* what parts keys that sort as equals, if repeats are dropped */
  RsCsvUnquoter *unquoter;
  RsLetters letters;
  RsJoiner *joiner;
  gboolean drops_end_mark;
  guint n_parts;
  Part parts[];
};

RsKeyMaker *rs_key_maker_new(const RsLayout *layout, guint file) {
  const RsTables *tables = layout->tables;
  RsKeyMaker *maker = g_malloc0(sizeof *maker + layout->n_keys * sizeof(Part));
  *maker = (RsKeyMaker){layout,
                        tables->files[file].table,
                        tables->schema,
                        rs_table_get_separator(tables->files[file].table),
                        .max_cells = tables->schema ? tables->schema->n_fields + 1 : 0,
                        .key = g_string_new(NULL),
                        .unquoted = g_string_new(NULL),
                        .converted = g_string_new(NULL),
                        .spelling = g_string_new(NULL),
                        .unquoter = rs_csv_unquoter_new(),
                        .n_parts = layout->n_keys};
  for (guint key = 0; key < layout->n_keys; key++) {
    const RsField *field = &rs_layout_get_file_key(layout, file, key)->field;
    maker->parts[key].field = *field;
    maker->max_cells = MAX(maker->max_cells, (guint)(field->column + 1));
    maker->drops_end_mark = field->type == RS_KEY_BYTES && !field->descending && !layout->unique;
  }
  maker->cells = g_new(RsSpan, maker->max_cells);
  rs_letters_init(&maker->letters);
  return maker;
}

void rs_key_maker_free(RsKeyMaker *maker) {
  g_free(maker->cells);
  g_string_free(maker->key, TRUE);
  g_string_free(maker->unquoted, TRUE);
  g_string_free(maker->converted, TRUE);
  g_string_free(maker->spelling, TRUE);
  rs_csv_unquoter_free(maker->unquoter);
  rs_letters_clear(&maker->letters);
  g_clear_pointer(&maker->joiner, rs_joiner_free);
  g_free(maker);
}

const RsTally *rs_key_maker_get_tally(const RsKeyMaker *maker, guint key) {
  return &maker->parts[key].tally;
}

static RsSpan pad(GString *text) {
  rs_key_reserve(text, 0);
  return (RsSpan){text->str, text->len};
}

/* Unlike a decoded cell, it keeps bytes that are not text. */
G_GNUC_NO_INLINE static RsSpan unquote(RsKeyMaker *maker, RsSpan cell) {
  rs_string_append_span(g_string_truncate(maker->unquoted, 0),
                        rs_csv_unquote(maker->unquoter, cell));
  return pad(maker->unquoted);
}

G_GNUC_NO_INLINE static void convert(RsKeyMaker *maker, RsFieldCell *cell) {
  gboolean is_text =
      rs_table_to_utf8(maker->table, cell->bytes, g_string_truncate(maker->converted, 0));
  cell->utf8 = is_text ? pad(maker->converted) : (RsSpan){0};
  if (is_text && !maker->layout->are_alike)
    cell->bytes = cell->utf8;
}

RS_ALWAYS_INLINE RsFieldCell read_cell(RsKeyMaker *maker, const RsField *field, const RsRow *row,
                                       guint n_cells) {
  RsSpan span =
      (guint)field->column < n_cells ? maker->cells[field->column] : (RsSpan){row->text.data, 0};
  if (rs_csv_has_doubled_quotes(row->text, span))
    span = unquote(maker, span);
  RsFieldCell cell = {span, span, row->number};
  if (field->type == RS_KEY_BYTES && maker->layout->are_alike)
    return cell;
  cell.is_ascii = rs_text_is_ascii(span);
  if (!cell.is_ascii)
    convert(maker, &cell);
  return cell;
}

/* Rows of unlike files are compared as they will be written. */
static RsSpan get_whole_row(RsKeyMaker *maker, const RsRow *row) {
  if (maker->layout->are_alike)
    return rs_row_without_line_end(row->text);
  const RsTables *tables = maker->layout->tables;
  if (!maker->joiner)
    maker->joiner = rs_joiner_new(tables->join);
  guint n_cells = 0;
  const RsSpan *cells = rs_joiner_read(maker->joiner, row, NULL, &n_cells);
  rs_csv_append_cells(g_string_truncate(maker->key, 0), cells, n_cells,
                      rs_table_get_separator(tables->files[0].table), RS_CSV_AS_IT_IS);
  return pad(maker->key);
}

/* The key knows neither letter case nor currency, yet aB is not Ab, and $5 is not €5. Returns FALSE
 * if the cell is an error. */
G_GNUC_NO_INLINE static gboolean note_spelling(RsKeyMaker *maker, const Part *part, RsSpan utf8) {
  RsSpan text = rs_natural_trim(utf8);
  guint8 *to = rs_key_reserve(maker->spelling, text.length + RS_VARINT_MAX + 1);
  guint8 *start = (guint8 *)rs_put_varint((char *)to, (guint64)(part - maker->parts));
  gboolean is_folded = part->field.type != RS_KEY_DATE && part->field.type != RS_KEY_BYTES;
  to = start;
  for (gsize i = 0; is_folded && i < text.length; i++) {
    guint8 byte = *to = (guint8)text.data[i];
    to += byte >= 'A' || byte == '$' || byte == '%';
  }
  *to = '\0';
  if (to > start)
    rs_key_commit(maker->spelling, to + 1);
  return !text.length || text.data[0] != '#' || !rs_cell_is_error(text);
}

/* Most names are spelt in one way, which need not be noted. */
static inline gboolean is_spelt_as_usual(const RsField *field, const RsFieldCell *cell) {
  if (!cell->utf8.data || !cell->utf8.length)
    return TRUE;
  return cell->is_ascii && field->type != RS_KEY_NUMBER && rs_text_is_capitalized(cell->utf8);
}

/* A row with an empty key, or with an error in it, repeats no other. */
static RsSpan make_key_for_unique(RsKeyMaker *maker, const RsRow *row, guint n_cells) {
  gboolean is_empty = TRUE, has_error = FALSE;
  maker->key->len = maker->spelling->len = 0;
  for (Part *part = maker->parts; part < maker->parts + maker->n_parts; part++) {
    RsFieldCell cell = read_cell(maker, &part->field, row, n_cells);
    gsize start = maker->key->len;
    rs_field_append_key(&part->field, &cell, maker->key, &part->tally, &maker->letters);
    is_empty &= (guint8)maker->key->str[start] == RS_KEY_EMPTY;
    if (!is_spelt_as_usual(&part->field, &cell))
      has_error |= !note_spelling(maker, part, cell.utf8);
  }
  if (!maker->spelling->len && !is_empty && !has_error)
    return (RsSpan){maker->key->str, maker->key->len};
  RsSpan spelling = {maker->spelling->str, maker->spelling->len};
  char *to = rs_put_span((char *)rs_key_reserve(maker->key, spelling.length + 2 * sizeof(guint64)),
                         spelling);
  if (is_empty || has_error) {
    rs_store_be64(to, row->file);
    rs_store_be64(to + sizeof(guint64), row->number);
    to += 2 * sizeof(guint64);
  }
  return (RsSpan){maker->key->str, (gsize)(to - maker->key->str)};
}

gboolean rs_key_maker_make(RsKeyMaker *maker, const RsRow *row, RsSpan *key, GError **error) {
  guint n_cells = rs_row_split(row->text, maker->separator, maker->cells, maker->max_cells);
  if (maker->schema &&
      !rs_schema_check_row(maker->schema, maker->table, row, maker->cells, n_cells, error))
    return FALSE;
  if (!maker->n_parts || maker->layout->unique) {
    *key = maker->n_parts ? make_key_for_unique(maker, row, n_cells) : get_whole_row(maker, row);
    return TRUE;
  }
  RsFieldCell cell = {0};
  maker->key->len = 0;
  for (Part *part = maker->parts; part < maker->parts + maker->n_parts; part++) {
    cell = read_cell(maker, &part->field, row, n_cells);
    rs_field_append_key(&part->field, &cell, maker->key, &part->tally, &maker->letters);
  }
  *key = (RsSpan){maker->key->str, maker->key->len - (maker->drops_end_mark && cell.bytes.length)};
  if (maker->drops_end_mark && cell.bytes.data == row->text.data &&
      cell.bytes.length == key->length)
    key->data = row->text.data;
  return TRUE;
}
