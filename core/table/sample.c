#include "table/sample.h"

#include "table/cells.h"
#include "table/table-private.h"
#include "table/visit.h"

#include <xxhash.h>

#define N_RANDOM 160
#define N_SHAPES 12
#define MAX_WATCHED 32
#define SHAPE_BYTES 24
/* With the numbers above, this keeps a sample well within the least memory that a job has. */
#define MAX_ROW_WEIGHT (16 * RS_KIB)

typedef struct {
  guint64 key, hash; /* the second is the row's */
  guint64 number;
  GString *text;
} Pick;

/* For each of the lowest keys, the row with the lowest hash. */
typedef struct {
  Pick *picks; /* by rising key */
  guint count, most;
} Draw;

typedef struct {
  char separator;
  const int *watched;
  guint n_watched, n_wanted;
  RsSpan *cells;
  Draw draws[MAX_WATCHED + 1]; /* the last is the random one */
} Sampler;

static gboolean is_light(RsSpan row, char separator) {
  guint n_cells = 1;
  for (gsize i = 0; i < row.length; i++)
    n_cells += row.data[i] == separator;
  return rs_head_row_weigh(row, n_cells) <= MAX_ROW_WEIGHT;
}

static inline void offer(Draw *draw, Pick pick, RsSpan row, char separator) {
  if (draw->count == draw->most && pick.key > draw->picks[draw->count - 1].key)
    return;
  Pick *place = draw->picks, *end = place + draw->count;
  while (place < end && place->key < pick.key)
    place++;
  gboolean is_known = place < end && place->key == pick.key;
  if ((is_known && place->hash <= pick.hash) || rs_row_is_empty(row, separator) ||
      !is_light(row, separator))
    return;
  if (is_known) {
    pick.text = place->text;
  } else {
    pick.text = draw->count < draw->most ? g_string_new(NULL) : (--end)->text;
    draw->count = (guint)(end - draw->picks) + 1;
    memmove(place + 1, place, (gsize)(end - place) * sizeof *place);
  }
  rs_string_append_span(g_string_truncate(pick.text, 0), row);
  *place = pick;
}

/* Cells that differ only in their numbers have one shape. That of an empty cell is the lowest. */
static inline guint64 hash_shape(RsSpan cell) {
  guint64 hash = 0;
  gboolean follows_digit = FALSE;
  for (gsize i = 0; i < MIN(cell.length, SHAPE_BYTES); i++) {
    gboolean is_digit = g_ascii_isdigit(cell.data[i]);
    if (!is_digit || !follows_digit)
      hash = (hash + (is_digit ? '0' : (guint8)cell.data[i])) * 0x9E3779B97F4A7C15;
    follows_digit = is_digit;
  }
  return hash;
}

static gboolean take_row(gpointer data, guint64 number, RsSpan row) {
  Sampler *sampler = data;
  RsSpan text = rs_row_without_line_end(row);
  guint64 hash = XXH3_64bits(text.data, text.length);
  offer(&sampler->draws[sampler->n_watched], (Pick){hash, hash, number}, row, sampler->separator);
  guint n_cells = sampler->n_watched
                      ? rs_row_split(row, sampler->separator, sampler->cells, sampler->n_wanted)
                      : 0;
  for (guint i = 0; i < sampler->n_watched; i++) {
    guint column = (guint)sampler->watched[i];
    guint64 shape = column < n_cells ? hash_shape(sampler->cells[column]) : 0;
    offer(&sampler->draws[i], (Pick){shape, hash, number}, row, sampler->separator);
  }
  return TRUE;
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  guint64 first = ((const Pick *)a)->number, second = ((const Pick *)b)->number;
  return RS_COMPARE(first, second);
}

static GArray *decode_picks(GArray *picks, const RsTable *table) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  GArray *rows = rs_head_rows_new();
  g_array_sort(picks, compare_numbers);
  for (guint i = 0; i < picks->len; i++) {
    const Pick *pick = &g_array_index(picks, Pick, i);
    if (i == 0 || pick[-1].number != pick->number)
      rs_head_rows_add(rows, table, decoder, pick->number,
                       (RsSpan){pick->text->str, pick->text->len});
  }
  return rows;
}

GArray *rs_table_sample(RsTable *table, guint64 first_number, const GArray *watched,
                        RsProgress *progress, GError **error) {
  Sampler sampler = {rs_table_get_separator(table), (const int *)watched->data,
                     MIN(watched->len, MAX_WATCHED)};
  g_autofree Pick *places = g_new(Pick, sampler.n_watched * N_SHAPES + N_RANDOM);
  for (gsize i = 0; i <= sampler.n_watched; i++)
    sampler.draws[i] =
        (Draw){places + i * N_SHAPES, 0, i < sampler.n_watched ? N_SHAPES : N_RANDOM};
  for (guint i = 0; i < sampler.n_watched; i++)
    sampler.n_wanted = MAX(sampler.n_wanted, (guint)sampler.watched[i] + 1);
  g_autofree RsSpan *cells = sampler.cells = g_new(RsSpan, sampler.n_wanted);

  gboolean is_read = rs_table_visit(table, first_number, take_row, &sampler, progress, error);
  g_autoptr(GArray) picks = g_array_new(FALSE, FALSE, sizeof(Pick));
  for (guint i = 0; i <= sampler.n_watched; i++)
    g_array_append_vals(picks, sampler.draws[i].picks, sampler.draws[i].count);
  GArray *rows = is_read ? decode_picks(picks, table) : NULL;
  for (guint i = 0; i < picks->len; i++)
    g_string_free(g_array_index(picks, Pick, i).text, TRUE);
  return rows;
}
