/* A table's header, where each column is a button that makes it a key. Buttons are made as their
 * columns come into sight, so a file may have any number of them. */
#pragma once

#include "results/lazy-list.h"
#include "table/sort-choice.h"

#define RS_TYPE_COLUMN_HEADS (rs_column_heads_get_type())
G_DECLARE_FINAL_TYPE(RsColumnHeads, rs_column_heads, RS, COLUMN_HEADS, GtkWidget)

/* It scrolls sideways with `list`. */
RsColumnHeads *rs_column_heads_new(RsLazyList *list);
/* `columns` is as rs_table_rows_show() gives it. */
void rs_column_heads_show(RsColumnHeads *self, RsSortChoice *choice, GArray *columns);
