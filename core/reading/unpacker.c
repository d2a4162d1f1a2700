/* Unpacks rows. Reading a pattern is slow, and a timetable has few, so they are remembered. */
#include "reading/unpacking.h"

#include "table/values/natural.h"

#define MEMORY (192 * RS_KIB)
#define BYTES_PER_ENTRY 160

typedef struct {
  guint32 at, length;
} Place;

/* The patterns of one cell, in the table's charset. */
typedef struct {
  GString *text;
  GArray *places; /* RS_N_PIECES of them for each pattern */
} Patterns;

struct RsUnpacker {
  const RsFacts *facts;
  const RsUnpacking *plan;
  RsDateOrder order;
  GHashTable *known; /* from a cell to its Patterns */
  gsize n_bytes;
  GString *key, *utf8, *dated, *length;
  GPtrArray *dates; /* a GString for each column with no year */

  RsSpan row, *own;
  const Patterns **patterns; /* of each piece's cell */
  guint n_patterns;
};

static void free_patterns(gpointer data) {
  Patterns *patterns = data;
  g_string_free(patterns->text, TRUE);
  g_array_unref(patterns->places);
  g_free(patterns);
}

static void free_string(gpointer text) {
  g_string_free(text, TRUE);
}

/* The row parser looks before a cell for its quote. */
static Place put_cell(const RsUnpacker *unpacker, RsSpan utf8, GString *text) {
  guint32 at = (guint32)g_string_append_c(text, ' ')->len;
  if (utf8.length)
    rs_table_from_utf8(unpacker->facts->table, utf8, text);
  return (Place){at, (guint32)text->len - at};
}

static RsSpan set_cell(const RsUnpacker *unpacker, RsSpan utf8, GString *text) {
  Place place = put_cell(unpacker, utf8, g_string_truncate(text, 0));
  return (RsSpan){rs_string_pad(text).data + place.at, place.length};
}

RsUnpacker *rs_unpacker_new(const RsFacts *facts, RsDateOrder order) {
  const RsUnpacking *plan = facts->unpacking;
  RsUnpacker *unpacker = g_new(RsUnpacker, 1);
  *unpacker = (RsUnpacker){facts,
                           plan,
                           order,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_patterns),
                           .key = g_string_new(NULL),
                           g_string_new(NULL),
                           g_string_new(NULL),
                           g_string_new(NULL),
                           g_ptr_array_new_with_free_func(free_string),
                           .own = g_new(RsSpan, plan->n_own),
                           g_new0(const Patterns *, plan->pieces->len)};
  for (guint i = 0; i < plan->years.n_columns; i++)
    g_ptr_array_add(unpacker->dates, g_string_new(NULL));
  set_cell(unpacker, rs_span_of(plan->length ? plan->length : ""), unpacker->length);
  return unpacker;
}

void rs_unpacker_free(RsUnpacker *unpacker) {
  g_hash_table_unref(unpacker->known);
  free_string(unpacker->key);
  free_string(unpacker->utf8);
  free_string(unpacker->dated);
  free_string(unpacker->length);
  g_ptr_array_unref(unpacker->dates);
  g_free(unpacker->own);
  g_free((gpointer)unpacker->patterns);
  g_free(unpacker);
}

static RsSpan decode(const RsUnpacker *unpacker, RsSpan cell) {
  return rs_cell_to_name(unpacker->facts->table, unpacker->row, cell, unpacker->utf8);
}

/* Text that is no pattern stands in every piece, so that the row is a problem. */
static Patterns *read_patterns(const RsUnpacker *unpacker, RsSpan rest) {
  Patterns *patterns = g_new(Patterns, 1);
  *patterns = (Patterns){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Place))};
  RsPattern pattern = {0};
  do {
    if (!rs_pattern_take(&rest, &pattern)) {
      for (RsPiece piece = 0; piece < RS_N_PIECES; piece++)
        pattern.of[piece] = rest;
      rest.length = 0;
    }
    for (RsPiece piece = 0; piece < RS_N_PIECES; piece++) {
      Place place = put_cell(unpacker, pattern.of[piece], patterns->text);
      g_array_append_val(patterns->places, place);
    }
  } while (rest.length);
  rs_string_pad(patterns->text);
  return patterns;
}

static const Patterns *recall(RsUnpacker *unpacker, RsSpan cell) {
  RsSpan utf8 = decode(unpacker, cell);
  g_string_append_len(g_string_truncate(unpacker->key, 0), utf8.data, (gssize)utf8.length);
  Patterns *patterns = g_hash_table_lookup(unpacker->known, unpacker->key->str);
  if (patterns)
    return patterns;
  patterns = read_patterns(unpacker, utf8);
  g_hash_table_insert(unpacker->known, g_strdup(unpacker->key->str), patterns);
  unpacker->n_bytes += utf8.length + patterns->text->allocated_len +
                       patterns->places->len * sizeof(Place) + BYTES_PER_ENTRY;
  return patterns;
}

guint rs_unpacker_begin(RsUnpacker *unpacker, RsSpan row, const RsSpan *cells) {
  const RsUnpacking *plan = unpacker->plan;
  const RsPieceColumn *columns = (const RsPieceColumn *)plan->pieces->data;
  if (unpacker->n_bytes > MEMORY) {
    g_hash_table_remove_all(unpacker->known);
    unpacker->n_bytes = 0;
  }
  unpacker->row = row;
  unpacker->n_patterns = 1;
  memcpy(unpacker->own, cells, plan->n_own * sizeof *cells);
  for (guint i = 0; i < plan->pieces->len && columns[i].origin != RS_NO_COLUMN; i++) {
    unpacker->patterns[i] = i && columns[i].origin == columns[i - 1].origin
                                ? unpacker->patterns[i - 1]
                                : recall(unpacker, cells[columns[i].origin]);
    unpacker->n_patterns =
        MAX(unpacker->n_patterns, unpacker->patterns[i]->places->len / RS_N_PIECES);
  }
  return unpacker->n_patterns;
}

/* A cell that has a line for each pattern, as a room's may, gives each its own. */
static RsSpan choose_line(RsSpan cell, guint wanted, guint n_patterns) {
  RsSpan chosen = cell;
  guint n_lines = 0;
  for (const char *at = cell.data, *end = at + cell.length; at < end; at++) {
    const char *next = memchr(at, '\n', (gsize)(end - at));
    RsSpan line = {at, (gsize)((next ? next : end) - at)};
    at += line.length;
    line.length -= line.length && line.data[line.length - 1] == '\r';
    chosen = line.length && n_lines == wanted ? line : chosen;
    n_lines += line.length > 0;
  }
  return n_lines == n_patterns ? chosen : cell;
}

static RsSpan get_piece(const RsUnpacker *unpacker, guint index, guint pattern,
                        const RsSpan *cells) {
  const RsPieceColumn *column = &g_array_index(unpacker->plan->pieces, RsPieceColumn, index);
  if (column->origin == RS_NO_COLUMN)
    return (RsSpan){unpacker->length->str + 1, unpacker->length->len - 1};
  const Patterns *patterns = unpacker->patterns[index];
  guint first = MIN(pattern * RS_N_PIECES, patterns->places->len - RS_N_PIECES);
  Place place = g_array_index(patterns->places, Place, first + column->piece);
  return place.length || column->stand_in == RS_NO_COLUMN
             ? (RsSpan){patterns->text->str + place.at, place.length}
             : cells[column->stand_in];
}

static void add_years(const RsUnpacker *unpacker, RsSpan *cells) {
  const RsYears *years = &unpacker->plan->years;
  RsYearClues clues = {0};
  if (years->reference != RS_NO_COLUMN)
    clues.reference = rs_years_read_reference(decode(unpacker, cells[years->reference]));
  for (guint i = 0; i < years->n_columns; i++) {
    RsSpan *cell = &cells[years->columns[i].column], utf8 = decode(unpacker, *cell);
    RsYearless date;
    if (!rs_yearless_parse(utf8, unpacker->order, &date))
      continue;
    guint year = rs_years_choose(years, unpacker->order, &date, years->columns[i].is_end, &clues);
    GString *dated = g_string_truncate(unpacker->dated, 0);
    rs_yearless_complete(utf8, &date, year, dated);
    *cell = set_cell(unpacker, (RsSpan){dated->str, dated->len}, unpacker->dates->pdata[i]);
  }
}

void rs_unpacker_fill(RsUnpacker *unpacker, guint pattern, RsSpan *cells) {
  const RsUnpacking *plan = unpacker->plan;
  for (guint i = 0; i < plan->n_own; i++)
    cells[i] = unpacker->n_patterns > 1
                   ? choose_line(unpacker->own[i], pattern, unpacker->n_patterns)
                   : unpacker->own[i];
  for (guint i = 0; i < plan->pieces->len; i++)
    cells[plan->n_own + i] = get_piece(unpacker, i, pattern, cells);
  if (plan->years.n_columns)
    add_years(unpacker, cells);
}
