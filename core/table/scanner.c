/* Blocks of 64 bytes become masks of quotes, separators and line ends, and the running parity of
 * the quotes hides what is quoted. The rare row with text after a closing quote, and the last row
 * of a table, are walked cell by cell. */
#include "table/scanner.h"

RS_ALWAYS_INLINE guint add_ends(guint32 *ends, guint n_rows, gsize block, guint64 mask) {
  /* Whether a block holds none, one or two is a coin toss, so those take no branch. */
  for (guint i = 0; i < 2; i++) {
    ends[n_rows + 1] = (guint32)block + rs_mask_first(mask | (guint64)1 << 63) + 1;
    n_rows += mask != 0;
    mask &= mask - 1;
  }
  for (; mask; mask &= mask - 1)
    ends[++n_rows] = (guint32)block + rs_mask_first(mask) + 1;
  return n_rows;
}

/* Returns TRUE if it stopped at a row that must be walked. */
RS_ALWAYS_INLINE gboolean scan_blocks(RsScan *scan, RsMatchFunc match, RsParityFunc parity) {
  const RsScan in = *scan;
  /* A CR at the very end may be half of a CRLF. */
  gsize length = in.length - (in.length && in.text[in.length - 1] == '\r');
  RsQuoteState state = RS_QUOTE_STATE_AT_ROW_START;
  guint n_rows = in.n_rows;
  guint64 odd = 0;

  for (gsize at = in.ends[n_rows]; at < length && n_rows < in.max_rows && !odd; at += RS_BLOCK) {
    const char *block = in.text + at;
    guint64 within = rs_mask_within(length - at);
    guint64 feeds = match(block, '\n'), returns = match(block, '\r'), quotes = match(block, '"');
    guint64 before_feed = feeds >> 1 | (guint64)(block[RS_BLOCK] == '\n') << 63;
    guint64 ends = (feeds | (returns & ~before_feed)) & within;

    if (quotes | state.inside | state.closed) {
      guint64 boundaries = feeds | returns | match(block, in.separator);
      ends &= ~rs_quotes_advance(&state, block, quotes & within, boundaries, parity, &odd);
      odd &= within;
      ends &= (odd & -odd) - 1;
    } else {
      state.boundary = (feeds | returns) >> 63 | (block[RS_BLOCK - 1] == in.separator);
    }
    n_rows = add_ends(in.ends, n_rows, at, ends);
  }
  scan->n_rows = MIN(n_rows, in.max_rows);
  return odd != 0;
}

#if defined(__x86_64__)
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,pclmul")))

WITH_AVX2 RS_ALWAYS_INLINE guint64 match_half_avx2(const char *at, char byte) {
  __m256i bytes = _mm256_loadu_si256((const __m256i *)at);
  return (guint)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte)));
}

WITH_AVX2 RS_ALWAYS_INLINE guint64 match_avx2(const char *block, char byte) {
  return match_half_avx2(block, byte) | match_half_avx2(block + 32, byte) << 32;
}

WITH_AVX2 RS_ALWAYS_INLINE guint64 parity_carryless(guint64 mask) {
  __m128i product = _mm_clmulepi64_si128(_mm_cvtsi64_si128((gint64)mask), _mm_set1_epi8(-1), 0);
  return (guint64)_mm_cvtsi128_si64(product);
}

WITH_AVX2 static gboolean scan_blocks_avx2(RsScan *scan) {
  return scan_blocks(scan, match_avx2, parity_carryless);
}
#endif

RsScanner rs_scanner_get_best(void) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("pclmul"))
    return RS_SCANNER_AVX2;
#endif
  return RS_SCANNER_BASELINE;
}

static gboolean scan_blocks_with(RsScanner scanner, RsScan *scan) {
#if defined(__x86_64__)
  if (scanner == RS_SCANNER_AVX2)
    return scan_blocks_avx2(scan);
#endif
  if (scanner == RS_SCANNER_PORTABLE)
    return scan_blocks(scan, rs_match_portable, rs_parity);
  return scan_blocks(scan, rs_match, rs_parity);
}

RsCellExtent rs_row_measure(RsSpan text, char separator, gsize *n_cells) {
  const char *end = text.data + text.length;
  RsCellExtent cell = rs_cell_measure(text.data, end, separator);
  for (*n_cells = 1; cell.form != RS_CELL_STRAY && cell.end < end && *cell.end == separator;
       ++*n_cells)
    cell = rs_cell_measure(cell.end + 1, end, separator);
  return cell;
}

gboolean rs_scan_rows(RsScanner scanner, RsScan *scan) {
  const char *end = scan->text + scan->length;
  for (;;) {
    gboolean must_walk = scan_blocks_with(scanner, scan) || scan->at_end;
    gsize start = scan->ends[scan->n_rows], n_cells;
    if (!must_walk || scan->n_rows == scan->max_rows || start == scan->length)
      return TRUE;

    RsSpan rest = {scan->text + start, scan->length - start};
    RsCellExtent last = rs_row_measure(rest, scan->separator, &n_cells);
    if (last.form == RS_CELL_STRAY || (last.form == RS_CELL_UNCLOSED && scan->at_end))
      return FALSE;

    const char *after = last.end + (last.end < end && *last.end == '\r');
    if (after == end && !scan->at_end)
      return TRUE;
    after += after < end && *after == '\n';
    scan->ends[++scan->n_rows] = (guint32)(after - scan->text);
  }
}
