/* Where a table's column names stand, judging by the shape of its rows alone. */
#pragma once

#include "table/table.h"

typedef enum { RS_CELL_EMPTY, RS_CELL_TEXT, RS_CELL_NUMBER, RS_CELL_MOMENT } RsCellKind;

RsCellKind rs_cell_get_kind(const char *cell);
guint rs_head_row_count_filled(const RsHeadRow *row);

/* The index in the table's head of the first row that is no title: it fills more than half as many
 * cells as a typical row does. */
guint rs_header_skip_titles(const RsTable *table);

/* Reads a COLUMN of the command line: a number from 1, or a name in any letter case. Returns the
 * index of the first such column, or -1. */
int rs_header_find_column(const char *const *names, const char *wanted);
