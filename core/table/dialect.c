/* The head is split with each separator in turn. One that gives every row the same number of cells
 * wins. Failing that, as under a title, the one that gives the most cells most regularly does.
 * A mark counts for little where it reads as punctuation: "Doe, Jo" or "1,5". */
#include "table/dialect.h"

#include "table/charset.h"
#include "table/quotes.h"
#include "table/table.h"

#include <math.h>

#define PUNCTUATION_WEIGHT 0.2

/* In the order that settles a tie: the later ones are more often part of a cell. */
static const char candidates[] = "\t;|,";

typedef struct {
  guint n_marks, n_punctuation;
  gboolean has_loose_quotes;
} RowShape;

typedef struct {
  gboolean is_even;
  double score; /* 0 if the text is one column */
  gboolean occurs;
} Fit;

gboolean rs_dialect_allows_separator(char separator) {
  return separator == '\t' || separator == ' ' || (g_ascii_ispunct(separator) && separator != '"');
}

static gboolean is_punctuation(const char *mark, RsSpan cell_before, const char *end) {
  if (*mark == '\t' || mark + 1 == end || !cell_before.length)
    return FALSE;
  return mark[1] == ' ' || (*mark == ',' && g_ascii_isdigit(mark[-1]) && g_ascii_isdigit(mark[1]));
}

/* Leaves `at` on the row's line end. */
static RowShape measure_row(const char **at, const char *end, char separator) {
  RowShape shape = {0};
  for (;; ++*at) {
    RsCellExtent cell = rs_cell_measure(*at, end, separator);
    shape.has_loose_quotes |=
        cell.form != RS_CELL_QUOTED && memchr(cell.content.data, '"', cell.content.length);
    *at = cell.end;
    if (*at == end || **at != separator)
      return shape;
    shape.n_marks++;
    shape.n_punctuation += is_punctuation(*at, cell.content, end);
  }
}

static guint measure_rows(RsSpan head, gboolean is_whole, char separator, RowShape *rows) {
  const char *end = head.data + head.length;
  guint n_rows = 0;
  for (const char *at = head.data; at < end && n_rows < RS_HEAD_ROWS;) {
    if (rs_is_line_end(*at) || *at == ' ') {
      at++;
      continue;
    }
    rows[n_rows] = measure_row(&at, end, separator);
    n_rows += at < end || is_whole || n_rows == 0;
  }
  return n_rows;
}

static guint find_usual_marks(const RowShape *rows, guint n_rows) {
  guint usual = 0, most = 0;
  for (guint i = 0; i < n_rows; i++) {
    guint alike = 0;
    for (guint j = i; j < n_rows; j++)
      alike += rows[j].n_marks == rows[i].n_marks;
    if (rows[i].n_marks && (alike > most || (alike == most && rows[i].n_marks > usual))) {
      usual = rows[i].n_marks;
      most = alike;
    }
  }
  return usual;
}

static Fit measure_fit(RsSpan head, gboolean is_whole, char separator) {
  RowShape rows[RS_HEAD_ROWS] = {0};
  guint n_rows = measure_rows(head, is_whole, separator, rows);
  guint usual = find_usual_marks(rows, n_rows);
  if (!usual)
    return (Fit){0};

  Fit fit = {.is_even = TRUE, .occurs = TRUE};
  gboolean all_punctuation = TRUE;
  for (const RowShape *row = rows; row < rows + n_rows; row++) {
    double marks = row->n_marks - row->n_punctuation * (1 - PUNCTUATION_WEIGHT);
    double weight = (row->n_marks == usual ? 1 : 0.5) * (row->has_loose_quotes ? 0.5 : 1);
    fit.score += weight * sqrt(marks) / n_rows;
    fit.is_even &= row->n_marks == usual;
    all_punctuation &= row->n_marks == row->n_punctuation;
  }
  /* A single heading above names or amounts. */
  if (all_punctuation && usual == 1 && !rows[0].n_marks)
    fit.score = 0;
  return fit;
}

static char detect_separator(RsSpan head, gboolean is_whole) {
  Fit best = {0};
  char separator = '\0', absent = ',';
  for (const char *candidate = candidates; *candidate; candidate++) {
    Fit fit = measure_fit(head, is_whole, *candidate);
    if (!fit.occurs && *candidate != '|')
      absent = *candidate;
    if (fit.is_even != best.is_even ? fit.is_even : fit.score > best.score) {
      best = fit;
      separator = *candidate;
    }
  }
  /* A "#" is far more often text, so it must split every row alike, and into several cells. */
  RowShape first = measure_row(&(const char *){head.data}, head.data + head.length, '#');
  if (!best.is_even && first.n_marks >= 2 && rs_span_has_line_end(head) &&
      measure_fit(head, is_whole, '#').is_even)
    return '#';
  return separator ? separator : absent;
}

/* Returns the length of a line such as `sep=;`, which may be quoted or padded with empty cells. */
static gsize read_sep_line(RsSpan text, char *separator) {
  gsize quoted = text.length && text.data[0] == '"', at = quoted + strlen("sep=");
  if (at >= text.length || g_ascii_strncasecmp(text.data + quoted, "sep=", strlen("sep=")) != 0)
    return 0;
  char named = text.data[at++];
  while (at < text.length && (text.data[at] == named || text.data[at] == '"' ||
                              text.data[at] == ',' || text.data[at] == ' '))
    at++;
  if (!rs_dialect_allows_separator(named) || (at < text.length && !rs_is_line_end(text.data[at])))
    return 0;
  at += at < text.length && text.data[at] == '\r';
  at += at < text.length && text.data[at] == '\n';
  *separator = named;
  return at;
}

RsDialect rs_dialect_detect(RsSpan head, gboolean is_whole) {
  gsize mark = rs_byte_order_mark_length(head);
  RsSpan text = {head.data + mark, head.length - mark};
  RsDialect dialect = {0};
  dialect.preamble_length = mark + read_sep_line(text, &dialect.separator);
  if (!dialect.separator)
    dialect.separator = detect_separator(text, is_whole);
  return dialect;
}
