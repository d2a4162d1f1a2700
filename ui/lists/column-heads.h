/* A table's header with a widget over each column. These are made as their columns come into sight,
 * so a file may have any number of them. */
#pragma once

#include "lists/row-table.h"

#define RS_TYPE_COLUMN_HEADS (rs_column_heads_get_type())
G_DECLARE_FINAL_TYPE(RsColumnHeads, rs_column_heads, RS, COLUMN_HEADS, GtkWidget)

/* For the columns that hold cells. The table's own columns only get their titles. */
typedef struct {
  GtkWidget *(*create)(gpointer data);
  void (*bind)(gpointer data, GtkWidget *head, const RsTableColumn *column);
} RsHeadFactory;

/* It takes the place of the table's header. */
RsColumnHeads *rs_column_heads_new(RsRowTable *table, const RsHeadFactory *factory, gpointer data);
/* `columns` are the table's. */
void rs_column_heads_show(RsColumnHeads *self, GArray *columns);
/* Binds every head again. */
void rs_column_heads_refresh(RsColumnHeads *self);
