/* Sorted rows as a workbook, with numbers and dates in the columns that plainly hold them. */
#pragma once

#include "sort/sorter.h"
#include "table/writing/sorted-file.h"
#include "table/writing/xlsx/column-types.h"

typedef struct {
  RsSorter *sorter;
  RsGetRowFunc get_row;
  gboolean unique; /* only the first row of each key */
  const RsJoin *join;
  RsColumnTypes *types; /* with its files added, and nothing surveyed */
  /* If not NULL, it is called in place of merging the sorter. */
  gboolean (*merge)(gpointer data, const RsSliceStage *stage, RsProgress *progress, GError **error);
  gpointer data;
} RsSortedRows;

/* Merges the rows twice more, in phases of its own: to see their types, and to write them. */
gboolean rs_sorted_workbook_write(const RsSortedRows *rows, RsScratch *scratch, RsOutput *output,
                                  RsProgress *progress, GError **error);
