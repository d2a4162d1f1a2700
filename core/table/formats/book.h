/* A spreadsheet whose sheets cannot be streamed one by one. Its parser goes through it once, when
 * it is opened, and hands each cell to a book, which keeps the sheets as CSV in scratch. */
#pragma once

#include "table/formats/file-format.h"
#include "table/formats/xlsx/number-format.h"

typedef struct RsBook RsBook;

typedef gboolean (*RsBookParser)(RsBook *book, const RsOpening *opening, GError **error);

/* Runs `parse` once all of a pipe has come, and opens the sheet that the options ask for. */
RsTableText *rs_book_open(const RsOpening *opening, RsBookParser parse, GError **error);

/* A NULL `name` is made up. */
gboolean rs_book_start_sheet(RsBook *book, const char *name, gboolean is_hidden, GError **error);
void rs_book_hide_sheet(RsBook *book);

/* Cells go into the sheet's next row from left to right, and columns count from 0. A cell that does
 * not fit fails the row's end. */
void rs_book_put_text(RsBook *book, guint64 column, RsSpan utf8);
/* `number` is as a workbook stores it. If it is none, it stands as text. */
void rs_book_put_number(RsBook *book, guint64 column, RsNumberFormat format, gboolean from_1904,
                        const char *number);
/* `date` is as ISO writes it, and is read as the number that a workbook would store. */
void rs_book_put_date(RsBook *book, guint64 column, RsNumberFormat format, const char *date);
void rs_book_put_boolean(RsBook *book, guint64 column, gboolean value);
/* If the row has a cell at `column`, which must be its last, makes it `times` cells. */
void rs_book_repeat_cell(RsBook *book, guint64 column, guint64 times);
gboolean rs_book_row_is_empty(const RsBook *book);
/* The row stands `times` times. */
gboolean rs_book_end_row(RsBook *book, guint64 times, GError **error);
/* Of the sheet, so far. */
guint64 rs_book_count_rows(const RsBook *book);

/* `row` counts from 0. */
void rs_book_merge(RsBook *book, guint64 row, guint64 column, guint64 n_rows, guint64 n_columns);

/* Appends to a cell's text, which stops growing once it is too long for any row. */
static inline void rs_book_gather(GString *text, RsSpan more) {
  if (text->len <= RS_MAX_ROW_BYTES)
    rs_string_append_span(text, more);
}
