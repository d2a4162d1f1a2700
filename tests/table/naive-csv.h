/* The rules of quoting as a state machine that takes one byte at a time, and a check that the
 * scanners and the splitter agree with it. */
#pragma once

#include "table/cells.h"
#include "table/scanner.h"

typedef enum { AT_CELL, IN_TEXT, IN_QUOTES, AFTER_QUOTE, AFTER_SPACES } NaiveState;

typedef struct {
  GArray *ends;  /* of each row */
  GArray *cells; /* of RsSpan */
  GArray *widths;
  gboolean has_stray_quote;
} NaiveTable;

static inline void naive_clear(NaiveTable *table) {
  g_array_unref(table->ends);
  g_array_unref(table->cells);
  g_array_unref(table->widths);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NaiveTable, naive_clear)

static inline NaiveTable naive_parse(RsSpan text, char separator) {
  NaiveTable table = {g_array_new(FALSE, FALSE, sizeof(guint32)),
                      g_array_new(FALSE, FALSE, sizeof(RsSpan)),
                      g_array_new(FALSE, FALSE, sizeof(guint))};
  NaiveState state = AT_CELL;
  gsize start = 0, opening = 0, closing = 0;
  guint width = 0;
  gboolean spans_lines = FALSE;
  for (gsize at = 0; at < text.length || (at == text.length && (width || at > start)); at++) {
    char byte = at < text.length ? text.data[at] : '\n';
    gboolean ends_line = byte == '\n' || byte == '\r';
    if (state == IN_QUOTES) {
      spans_lines |= ends_line;
      state = byte == '"' ? AFTER_QUOTE : IN_QUOTES;
      closing = at;
    } else if (ends_line || byte == separator) {
      RsSpan cell = state >= AFTER_QUOTE ? (RsSpan){text.data + opening + 1, closing - opening - 1}
                                         : (RsSpan){text.data + start, at - start};
      g_array_append_val(table.cells, cell);
      width++;
      at += byte == '\r' && at + 1 < text.length && text.data[at + 1] == '\n';
      start = at + 1;
      state = AT_CELL;
      spans_lines = FALSE;
      if (ends_line) {
        guint32 end = (guint32)MIN(start, text.length);
        g_array_append_val(table.ends, end);
        g_array_append_val(table.widths, width);
        width = 0;
      }
    } else if (byte == '"' && (state == AT_CELL || state == AFTER_QUOTE)) {
      opening = state == AT_CELL ? at : opening;
      state = IN_QUOTES;
    } else if (byte == ' ' && state == AT_CELL) {
      continue;
    } else if (byte == ' ' && state >= AFTER_QUOTE) {
      state = AFTER_SPACES;
    } else if (spans_lines) {
      table.has_stray_quote = TRUE;
      break;
    } else {
      state = IN_TEXT;
    }
  }
  table.has_stray_quote |= state == IN_QUOTES;
  return table;
}

/* The text comes `step` bytes at a time, as it does from a reader. */
static inline void assert_scanner_agrees(RsScanner scanner, RsSpan text, char separator, gsize step,
                                         const NaiveTable *naive) {
  g_autofree guint32 *ends = g_new0(guint32, text.length + 2 + RS_SCAN_SLACK);
  RsScan scan = {text.data, .separator = separator, .ends = ends,
                 .max_rows = (guint)text.length + 1};
  gboolean is_sound = TRUE;
  while (is_sound && !scan.at_end) {
    scan.length = MIN(scan.length + step, text.length);
    scan.at_end = scan.length == text.length;
    is_sound = rs_scan_rows(scanner, &scan);
  }
  g_assert_cmpint(is_sound, ==, !naive->has_stray_quote);
  g_assert_cmpmem(ends + 1, scan.n_rows * sizeof *ends, naive->ends->data,
                  naive->ends->len * sizeof *ends);
}

static inline void assert_splitter_agrees(RsSpan text, char separator, const NaiveTable *naive) {
  g_autofree RsSpan *cells = g_new(RsSpan, text.length + 2);
  for (guint i = 0, start = 0, first = 0; i < naive->ends->len; i++) {
    guint end = g_array_index(naive->ends, guint32, i);
    guint width = g_array_index(naive->widths, guint, i);
    RsSpan row = {text.data + start, end - start};
    gsize size = sizeof *cells;
    const RsSpan *expected = &g_array_index(naive->cells, RsSpan, first);
    for (guint most = width / 2; most <= width + 1; most += width / 2 + 1) {
      guint n_cells = rs_row_split(row, separator, cells, most);
      g_assert_cmpmem(cells, n_cells * size, expected, MIN(most, width) * size);
    }
    start = end;
    first += width;
  }
}

static inline void assert_all_agree(RsSpan unpadded, char separator, gsize step) {
  /* Whatever lies in the padding must not count. */
  g_autofree char *padded = g_malloc(unpadded.length + RS_PADDING);
  memset(rs_put_span(padded, unpadded), "\n\",\r"[step % 4], RS_PADDING);
  RsSpan text = {padded, unpadded.length};
  g_auto(NaiveTable) naive = naive_parse(text, separator);
  for (RsScanner scanner = 0; scanner <= rs_scanner_get_best(); scanner++)
    assert_scanner_agrees(scanner, text, separator, step, &naive);
  assert_splitter_agrees(text, separator, &naive);
}
