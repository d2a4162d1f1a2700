/* The columns of a table of RsShownRow: a few of its own, then those of the files. */
#pragma once

#include "view/shown.h"

#include <gtk/gtk.h>

typedef enum {
  RS_COLUMN_STATE,
  RS_COLUMN_FILE,
  RS_COLUMN_NUMBER,
  RS_COLUMN_REASON,
  RS_COLUMN_ROOM,
  RS_COLUMN_WHEN,
  RS_COLUMN_CELL,
  RS_COLUMN_AMOUNT, /* a cell, against the trailing edge */
} RsColumnKind;

typedef struct {
  RsColumnKind kind;
  guint cell;
  char *title;
  int x, width;
} RsTableColumn;

#define RS_CELL_PADDING 10

typedef struct {
  GArray *columns;  /* the caller's */
  double character; /* its width */
  int x;
} RsColumnLayout;

RsColumnLayout rs_column_layout_begin(GtkWidget *widget);
/* `width` is in characters. */
void rs_column_layout_add(RsColumnLayout *layout, RsColumnKind kind, guint cell, RsSpan title,
                          glong width);

/* An array of RsTableColumn, as wide as the files' first rows need in `widget`'s font. */
GArray *rs_table_columns_new(GtkWidget *widget, const RsViewReader *reader, RsRowKind kind);
/* One line. */
char *rs_table_column_get_text(const RsTableColumn *column, const RsViewReader *reader,
                               const RsShownRow *row);
