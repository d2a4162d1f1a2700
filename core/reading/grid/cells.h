/* The filled rows of a sheet as a matrix, in which merged cells repeat their text. */
#pragma once

#include "table/table.h"

#define RS_MAX_GRID_CELLS 2000000
#define RS_MAX_GRID_TEXT (16 * RS_MIB)

typedef struct {
  guint n_rows, width;
  GPtrArray *cells; /* trimmed, and equal texts have one address; NULL for an empty cell */
  GArray *numbers;  /* of guint64: the rows' */
  GHashTable *texts;
  gsize text_bytes;
} RsGridCells;

/* Just the first `n_rows` of the head, with no merges. */
RsGridCells *rs_grid_cells_new_from_head(const RsTable *table, guint n_rows);
RsGridCells *rs_grid_cells_read(RsTable *table, RsProgress *progress, GError **error);
void rs_grid_cells_free(RsGridCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsGridCells, rs_grid_cells_free)

static inline const char **rs_grid_cells_get_row(const RsGridCells *cells, guint row) {
  return (const char **)cells->cells->pdata + (gsize)row * cells->width;
}

static inline const char *rs_grid_cells_get(const RsGridCells *cells, guint row, guint column) {
  return rs_grid_cells_get_row(cells, row)[column];
}

static inline guint64 rs_grid_cells_get_number(const RsGridCells *cells, guint row) {
  return g_array_index(cells->numbers, guint64, row);
}

/* The row's text if it has only one, as a title does; else NULL. */
const char *rs_grid_cells_get_title(const RsGridCells *cells, guint row);
