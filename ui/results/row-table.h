/* The rows of an RsRowList as a table under a header. A row is one widget that draws only the cells
 * in sight, so a file may have any number of columns. */
#pragma once

#include "results/lazy-list.h"
#include "results/table-columns.h"
#include "view/row-list.h"

#define RS_TYPE_ROW_TABLE (rs_row_table_get_type())
G_DECLARE_FINAL_TYPE(RsRowTable, rs_row_table, RS, ROW_TABLE, GtkBox)

/* Both may be NULL. It is empty until its list is given a count. */
void rs_row_table_show(RsRowTable *self, RsShelf *shelf, RsRowList *rows);

typedef struct {
  RsSourceKind source;
  char *(*get_text)(const RsTableColumn *column, const RsShelf *shelf, gconstpointer row);
  gboolean (*is_in_conflict)(gconstpointer row); /* may be NULL */
} RsRowsKind;

/* Rows of another kind. Takes `columns`. */
void rs_row_table_show_any(RsRowTable *self, RsShelf *shelf, const RsRowsKind *kind,
                           gpointer source, GArray *columns);
void rs_row_table_replace_header(RsRowTable *self, GtkWidget *header);

/* Its items are RsShownRow, or those of the other kind. */
RsLazyList *rs_row_table_get_list(RsRowTable *self);
