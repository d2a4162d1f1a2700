/* Whether a sheet is a grid that can be read, and where its edges are. */
#pragma once

#include "reading/grid/cells.h"
#include "reading/grid/labels.h"

/* Columns that may stand before the entries. */
#define RS_MAX_SIDE_COLUMNS 5
/* So many rows show a grid's shape. */
#define RS_GRID_HEAD_ROWS 40

typedef struct {
  gboolean is_list;  /* its columns can be read as a start and an end */
  gboolean is_told;  /* the user says that it is a grid of rooms */
  const char *sheet; /* or NULL */
  RsDateOrder order;
} RsGridClues;

typedef struct {
  gboolean has_rooms_across; /* else they go down */
  gboolean is_sure;          /* that those are rooms */
  guint top;                 /* the row of the rooms, or the first of the days or times */
  guint n_side;              /* the entries start in this column */
  guint room, building;      /* columns, if the rooms go down; G_MAXUINT for none */
  const char *names[RS_MAX_SIDE_COLUMNS];   /* of the side columns; or NULL */
  gboolean has_labels[RS_MAX_SIDE_COLUMNS]; /* of days, times or periods */
  gboolean has_month;                       /* in a title */
} RsGridShape;

gboolean rs_grid_find_shape(const RsGridCells *cells, const RsGridClues *clues, RsGridShape *shape);

/* These read the labels of a row from `n_side` on, or of a side column from below `top`. */
guint rs_grid_read_row(const RsGridCells *cells, const RsGridShape *shape, RsDateOrder order,
                       guint row, RsLabel *labels);
guint rs_grid_read_column(const RsGridCells *cells, const RsGridShape *shape, RsDateOrder order,
                          guint column, RsLabel *labels);
/* Whether a cell says that its room is free. */
gboolean rs_grid_is_free(const char *entry);
