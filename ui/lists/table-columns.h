/* Where the columns of an RsRowTable stand. */
#pragma once

#include "lists/lazy-list.h"

typedef enum {
  RS_COLUMN_TEXT,
  RS_COLUMN_AMOUNT, /* against the trailing edge */
  RS_COLUMN_NUMBER, /* the row's own: an amount, and fainter */
  RS_COLUMN_STATE,  /* speaks for itself, and is red in a flagged row */
} RsColumnKind;

typedef struct {
  RsColumnKind kind;
  int cell; /* which one of a row; tables give their own columns negative numbers */
  char *title;
  int x, width;
} RsTableColumn;

#define RS_CELL_PADDING 10
/* Measuring is for the columns that someone may scroll to. */
#define RS_MAX_MEASURED_COLUMNS 200
/* In characters. */
#define RS_MAX_COLUMN_WIDTH 34
#define RS_USUAL_COLUMN_WIDTH 18

typedef struct {
  GArray *columns;  /* the caller's */
  double character; /* its width */
  int x;
} RsColumnLayout;

RsColumnLayout rs_column_layout_begin(GtkWidget *widget);
/* `width` is in characters. */
void rs_column_layout_add(RsColumnLayout *layout, RsColumnKind kind, int cell, RsSpan title,
                          double width);
/* How many characters wide `text` is in the font of `widget`. */
double rs_column_layout_measure(const RsColumnLayout *layout, GtkWidget *widget, const char *text);

/* Its left edge in `line`, which scrolls sideways with `list`. */
int rs_table_column_get_left(const RsTableColumn *column, RsLazyList *list, GtkWidget *line);
