/* The one place that quotes and unquotes cells of delimited text, through libcsv. With a tab as the
 * separator this is also what spreadsheets take from the clipboard. */
#pragma once

#include "base/bytes.h"

#define RS_UTF8_MARK "\xEF\xBB\xBF"

/* The most that a cell of `length` bytes takes, with a separator. */
#define RS_CSV_CELL_BOUND(length) (2 * (length) + 4)

typedef enum {
  RS_CSV_AS_IT_IS,
  /* An apostrophe goes before what a spreadsheet would run as a formula, also if it splits the row
   * at another separator. */
  RS_CSV_KEEP_TEXT,
} RsCsvGuard;

static inline void rs_string_append_repeated(GString *text, char byte, gsize count) {
  if (count == 1) {
    g_string_append_c(text, byte);
  } else if (count) {
    g_string_set_size(text, text->len + count);
    memset(text->str + text->len - count, byte, count);
  }
}

/* Quotes it only if it must be. Returns the end. */
char *rs_csv_put_cell(char *to, RsSpan cell, char separator, RsCsvGuard guard);
/* Neither adds a line end. */
void rs_csv_append_cell(GString *text, RsSpan cell, char separator, RsCsvGuard guard);
void rs_csv_append_cells(GString *text, const RsSpan *cells, guint n_cells, char separator,
                         RsCsvGuard guard);
/* In quotes, whatever it holds. */
void rs_csv_append_quoted(GString *text, RsSpan cell);

/* Whether a padded row, without its line end, is UTF-8 with no quote and no cell to guard, so that
 * it can be copied whole. If so, counts its cells. */
gboolean rs_csv_is_plain_row(RsSpan row, char separator, guint *n_cells);

/* Whether one of the cells that rs_row_split() found in `row` must be unquoted. */
static inline gboolean rs_csv_has_doubled_quotes(RsSpan row, RsSpan cell) {
  return cell.data > row.data && cell.data[-1] == '"' && memchr(cell.data, '"', cell.length);
}

typedef struct RsCsvUnquoter RsCsvUnquoter;

RsCsvUnquoter *rs_csv_unquoter_new(void);
void rs_csv_unquoter_free(RsCsvUnquoter *unquoter);
/* `inside` stands between its quotes. The text is not padded, and lasts until the next call. */
RsSpan rs_csv_unquote(RsCsvUnquoter *unquoter, RsSpan inside);
