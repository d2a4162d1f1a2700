/* What a column's name and its cells in the file's head say of it. */
#pragma once

#include "reading/vocabulary.h"
#include "table/table.h"

typedef struct {
  RsColumnName name;
  const char *example; /* its first cell that is filled, or "" */
  guint filled;
  guint dates, dates_with_times; /* midnight counts as no time */
  guint times, time_ranges;
  guint meridiems;    /* dates and times with AM or PM */
  guint bare_numbers; /* of those dates and times */
  guint numbers, digits;
} RsColumn;

static inline const char *rs_head_row_get_cell(const RsHeadRow *row, int column) {
  return (guint)column < row->n_cells ? row->cells[column] : "";
}

/* `header` may be NULL. */
RsColumn *rs_columns_survey(const RsHeadRow *header, const RsHeadRow *rows, guint n_rows,
                            guint n_columns);

/* Whether so many cells are enough to say what the column holds, given that rows may be faulty. */
static inline gboolean rs_column_holds(const RsColumn *column, guint count) {
  return count > 0 && 4 * count >= column->filled;
}

static inline gboolean rs_column_holds_dates(const RsColumn *column) {
  return column->dates >= column->times && rs_column_holds(column, column->dates);
}

static inline gboolean rs_column_holds_times(const RsColumn *column) {
  return column->times > column->dates && rs_column_holds(column, column->times);
}

/* 'a' for a cell that says only AM, 'p' for PM, else 0. */
char rs_cell_get_meridiem(RsSpan cell);
/* Splits "9:00 - 10:30" at its dash. */
gboolean rs_split_time_range(RsSpan cell, RsSpan *start, RsSpan *end);
