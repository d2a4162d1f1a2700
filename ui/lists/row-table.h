/* Rows as a table under a header. A row is one widget that draws only the cells in sight, so a file
 * may have any number of columns, and a screen reader reads a row at a time. */
#pragma once

#include "lists/table-columns.h"

#define RS_TYPE_ROW_TABLE (rs_row_table_get_type())
G_DECLARE_FINAL_TYPE(RsRowTable, rs_row_table, RS, ROW_TABLE, GtkBox)

typedef enum { RS_LOOK_PLAIN, RS_LOOK_FLAGGED, RS_LOOK_MUTED } RsRowLook;

typedef struct {
  RsSourceKind source;
  char *(*get_text)(const RsTableColumn *column, const RsBrowser *browser, gconstpointer row);
  RsRowLook (*get_look)(gconstpointer row); /* may be NULL */
} RsRowsKind;

/* Both take `columns`. The table is empty until its list is given a count. */
void rs_row_table_show(RsRowTable *self, RsBrowser *browser, const RsRowsKind *kind,
                       gpointer source, GArray *columns);
/* As rs_lazy_list_replace_source(), with the cursor on the same line. */
void rs_row_table_replace_source(RsRowTable *self, gpointer source, guint64 count);
void rs_row_table_set_columns(RsRowTable *self, GArray *columns);
void rs_row_table_replace_header(RsRowTable *self, GtkWidget *header);
/* The selected rows, to the clipboard. */
void rs_row_table_copy(RsRowTable *self);

RsLazyList *rs_row_table_get_list(RsRowTable *self);
