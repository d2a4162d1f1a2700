/* The XML of a worksheet's cells. Rows and columns count from 0. */
#pragma once

#include "base/bytes.h"

#define RS_XLSX_MAX_ROWS (1 << 20)
#define RS_XLSX_MAX_COLUMNS (1 << 14)
/* In UTF-16 units. */
#define RS_XLSX_MAX_CELL_LENGTH 32767

/* The most that each of the three below writes. They return the end, and write no NUL. */
#define RS_XLSX_WORD_MAX 32

char *rs_xlsx_put_count(char *to, guint64 count);
/* "C" for 2. */
char *rs_xlsx_put_column(char *to, guint column);
char *rs_xlsx_put_number(char *to, double number);

/* These take what they read from the start of `text`. A column is at most RS_XLSX_MAX_COLUMNS,
 * which is none; a count that is missing is 0. */
guint rs_xlsx_take_count(RsSpan *text);
guint rs_xlsx_take_column(RsSpan *text);

typedef struct {
  guint first_column, first_row, last_column, last_row; /* these rows count from 1 */
} RsCellRange;

/* "A1:C7", or one cell. */
RsCellRange rs_xlsx_read_range(RsSpan text);

/* Appends "C7". */
void rs_xlsx_append_reference(GString *xml, guint row, guint column);

/* Takes from the start of UTF-8 `text` as much as makes `length` characters to Excel. */
RsSpan rs_xlsx_take_text(RsSpan *text, guint length);
/* With Excel's escapes for what XML cannot hold, and for what looks like such an escape. */
void rs_xlsx_append_text(GString *xml, RsSpan text);
