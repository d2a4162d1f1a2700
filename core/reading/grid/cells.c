#include "reading/grid/cells.h"

#include "base/error.h"
#include "table/cells.h"
#include "table/values/natural.h"
#include "table/visit.h"

#include <glib/gi18n-lib.h>

#define BYTES_PER_TEXT 48

static RsGridCells *make_cells(void) {
  RsGridCells *cells = g_new(RsGridCells, 1);
  *cells = (RsGridCells){.cells = g_ptr_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(guint64)),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return cells;
}

void rs_grid_cells_free(RsGridCells *cells) {
  g_ptr_array_unref(cells->cells);
  g_array_unref(cells->numbers);
  g_hash_table_unref(cells->texts);
  g_free(cells);
}

static const char *intern(RsGridCells *cells, RsSpan cell) {
  cell = rs_natural_trim(cell);
  if (!cell.length)
    return NULL;
  g_autofree char *text = rs_span_dup(cell);
  const char *known = g_hash_table_lookup(cells->texts, text);
  if (known)
    return known;
  cells->text_bytes += cell.length + BYTES_PER_TEXT;
  g_hash_table_add(cells->texts, text);
  return g_steal_pointer(&text);
}

static void widen(RsGridCells *cells, guint width) {
  g_ptr_array_set_size(cells->cells, (int)(cells->n_rows * width));
  for (guint row = cells->n_rows; row--;) {
    gpointer *to = cells->cells->pdata + (gsize)row * width;
    memmove(to, rs_grid_cells_get_row(cells, row), cells->width * sizeof *to);
    memset(to + cells->width, 0, (width - cells->width) * sizeof *to);
  }
  cells->width = width;
}

/* Fails past a limit. */
static gboolean add_row(RsGridCells *cells, RsCellDecoder *decoder, const RsTable *table,
                        guint64 number, RsSpan text) {
  guint n_cells;
  const RsSpan *row = rs_cell_decoder_decode(decoder, table, text, &n_cells);
  while (n_cells && !rs_natural_trim(row[n_cells - 1]).length)
    n_cells--;
  if (!n_cells)
    return TRUE;
  if ((cells->n_rows + 1ULL) * MAX(n_cells, cells->width) > RS_MAX_GRID_CELLS)
    return FALSE;
  if (n_cells > cells->width)
    widen(cells, n_cells);
  for (guint i = 0; i < cells->width; i++)
    g_ptr_array_add(cells->cells, i < n_cells ? (gpointer)intern(cells, row[i]) : NULL);
  g_array_append_val(cells->numbers, number);
  cells->n_rows++;
  return cells->text_bytes <= RS_MAX_GRID_TEXT;
}

RsGridCells *rs_grid_cells_new_from_head(const RsTable *table, guint n_rows) {
  RsGridCells *cells = make_cells();
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_head;
  const RsHeadRow *head = rs_table_get_head(table, &n_head);
  for (guint i = 0; i < MIN(n_rows, n_head); i++)
    add_row(cells, decoder, table, head[i].number, head[i].text);
  return cells;
}

typedef struct {
  RsGridCells *cells;
  RsTable *table;
  RsCellDecoder *decoder;
  guint64 n_merged;
  gboolean is_too_large;
} Loading;

static gboolean take_row(gpointer data, guint64 number, RsSpan text) {
  Loading *loading = data;
  loading->is_too_large = !add_row(loading->cells, loading->decoder, loading->table, number, text);
  return !loading->is_too_large;
}

static gboolean fail_as_too_large(const RsTable *table, GError **error) {
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("“%s” is a grid with more than 2,000,000 cells or 16 MB of different entries, "
                   "which is the limit. Split it into sheets or files."),
                 rs_table_get_name(table));
}

/* The first row whose number is at least this. */
static guint find_row(const RsGridCells *cells, guint64 number) {
  guint low = 0, high = cells->n_rows;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    if (rs_grid_cells_get_number(cells, middle) < number)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static gboolean take_merge(gpointer data, const RsMerge *merge, GError **error) {
  Loading *loading = data;
  const RsGridCells *cells = loading->cells;
  guint row = find_row(cells, merge->first_row), last = MIN(merge->last_column, cells->width - 1);
  if (row == cells->n_rows || rs_grid_cells_get_number(cells, row) != merge->first_row ||
      merge->first_column > last)
    return TRUE;
  const char *text = rs_grid_cells_get(cells, row, merge->first_column);
  for (; text && row < cells->n_rows && rs_grid_cells_get_number(cells, row) <= merge->last_row;
       row++)
    for (guint column = merge->first_column; column <= last; column++, loading->n_merged++)
      rs_grid_cells_get_row(cells, row)[column] = text;
  /* Only merges that overlap can cover more cells than there are. */
  return loading->n_merged <= RS_MAX_GRID_CELLS || fail_as_too_large(loading->table, error);
}

RsGridCells *rs_grid_cells_read(RsTable *table, RsProgress *progress, GError **error) {
  g_autoptr(RsGridCells) cells = make_cells();
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  Loading loading = {cells, table, decoder};
  return rs_table_visit(table, 1, take_row, &loading, progress, error) &&
                 (!loading.is_too_large || fail_as_too_large(table, error)) &&
                 rs_table_list_merges(table, take_merge, &loading, progress, error)
             ? g_steal_pointer(&cells)
             : NULL;
}

const char *rs_grid_cells_get_title(const RsGridCells *cells, guint row) {
  const char *title = NULL, **texts = rs_grid_cells_get_row(cells, row);
  for (guint column = 0; column < cells->width; column++) {
    if (title && texts[column] && texts[column] != title)
      return NULL;
    title = title ? title : texts[column];
  }
  return title;
}
