#include "reading/header.h"

#include "reading/roles.h"
#include "reading/vocabulary.h"
#include "table/cells.h"
#include "table/charset.h"
#include "table/header.h"
#include "table/values/moment.h"
#include "table/values/natural.h"
#include "table/values/pattern.h"

#include <glib/gi18n-lib.h>

#define GIVEN_NAME_POINTS 8
/* What two whole names score. */
#define CONVINCING 4
#define MOMENT_TERMS (RS_SIDE_TERMS | RS_MOMENT_TERMS)

static const RsTerms kinds_of_name[] = {
    RS_ROOM_TERMS,   RS_START_TERMS, RS_END_TERMS | RS_TERM_DURATION,
    RS_MOMENT_TERMS, RS_TERM_STATUS, RS_WHO_TERMS};

static guint count_given_names(const RsReadOptions *options, const RsHeadRow *row) {
  static const char *const naming[] = {"room", "start", "end", "duration"};
  guint count = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(naming); i++) {
    const char *value = rs_read_options_get(options, naming[i]);
    g_auto(GStrv) names = g_strsplit(value ? value : "", "+", RS_N_PLACE_ROLES);
    for (GStrv name = names; *name; name++)
      count += strspn(*name, "0123456789") < strlen(*name) && !g_str_equal(*name, RS_OPTION_NONE) &&
               rs_header_find_column((const char *const *)row->cells, *name) >= 0;
  }
  return count;
}

/* Points for each kind of name that a cell of its own has, so that a title gets few. */
static guint score_row(const RsReadOptions *options, const RsHeadRow *row) {
  guint points[G_N_ELEMENTS(kinds_of_name)] = {0}, score = 0;
  RsTerms all_meanings = 0;
  for (GStrv cell = row->cells; *cell; cell++) {
    RsColumnName name = rs_vocabulary_read_name(*cell);
    guint worth = rs_column_name_is_all(&name, G_MAXUINT64) ? 2 : 1, kind = 0;
    while (kind < G_N_ELEMENTS(points) &&
           (!(name.meanings & kinds_of_name[kind]) || points[kind] >= worth))
      kind++;
    if (kind < G_N_ELEMENTS(points)) {
      score += worth - points[kind];
      points[kind] = worth;
    }
    all_meanings |= name.meanings;
  }
  return (all_meanings & MOMENT_TERMS ? score : 0) +
         GIVEN_NAME_POINTS * count_given_names(options, row);
}

static gboolean is_time_range(const char *cell) {
  RsSpan whole = rs_natural_trim(rs_span_of(cell)), start, end;
  return g_ascii_isdigit(*whole.data) && rs_find_time_range(whole, &start, &end) &&
         start.data == whole.data && end.data + end.length == whole.data + whole.length;
}

/* A serial number counts as a date, but 930 not as a time. */
static gboolean is_moment(const char *cell) {
  RsMoment serial;
  RsCellKind kind = rs_cell_get_kind(cell);
  return kind == RS_CELL_MOMENT || (kind == RS_CELL_TEXT && is_time_range(cell)) ||
         (kind == RS_CELL_NUMBER &&
          rs_moment_parse_date(rs_span_of(cell), RS_DATE_ORDER_UNKNOWN, &serial) == RS_MOMENT_OK);
}

static guint count_moments(const RsHeadRow *row) {
  guint count = 0;
  for (GStrv cell = row->cells; *cell; cell++)
    count += is_moment(*cell);
  return count;
}

/* Dates may be names, as in a grid, but not above other dates. */
static gboolean is_data(const RsHeadRow *row, const RsHeadRow *end) {
  for (int i = 0; row->cells[i]; i++)
    for (const RsHeadRow *below = row + 1; is_moment(row->cells[i]) && below < end; below++)
      if (is_moment(rs_head_row_get_cell(below, i)))
        return TRUE;
  return row + 1 == end && count_moments(row) > 0;
}

/* In a table of words, a row may have some of ours by chance. */
static gboolean heads_bookings(const RsHeadRow *row, const RsHeadRow *end) {
  for (const RsHeadRow *below = row + 1; below < end; below++)
    if (count_moments(below))
      return TRUE;
  return end - row <= 2;
}

/* Whether a header far down is the real one, and what came before was a summary of one line. */
static gboolean follows_summary(const RsHeadRow *row, const RsHeadRow *summary) {
  return row->number > row[-1].number + 1 &&
         rs_head_row_count_filled(row) > rs_head_row_count_filled(summary);
}

static const RsHeadRow *choose_header(const RsTable *table, const RsReadOptions *options,
                                      const RsHeadRow *rows, const RsHeadRow *end) {
  const RsHeadRow *first = &rows[rs_header_skip_titles(table)];
  const RsHeadRow *best = is_data(first, end) ? NULL : first;
  guint best_score = best ? score_row(options, best) : 0, n_dated = 0;
  for (const RsHeadRow *row = rows; row < end; row++) {
    guint n_moments = count_moments(row);
    gboolean has_begun = best_score >= CONVINCING && row > best && n_dated > 0;
    n_dated += best && row > best && n_moments > 1;
    if (best_score >= CONVINCING && n_dated > 1)
      break;
    /* A report may print its own date beside the names. */
    guint score = n_moments > 1 ? 0 : score_row(options, row);
    if (score < CONVINCING + 2 * n_moments || (has_begun && !follows_summary(row, best)))
      continue;
    gboolean is_lower_half =
        best && row == best + 1 && rs_head_row_count_filled(row) > rs_head_row_count_filled(best);
    if (score + is_lower_half > best_score && heads_bookings(row, end)) {
      best = row;
      best_score = score;
      n_dated = 0;
    }
  }
  return best;
}

static gboolean is_like_booking(const RsHeadRow *row, const RsHeadRow *header) {
  guint n_moments = 0;
  for (guint i = 0; row->cells[i] && header->cells[i]; i++)
    n_moments += is_moment(row->cells[i]) &&
                 rs_vocabulary_read_name(header->cells[i]).meanings & MOMENT_TERMS;
  return n_moments >= 2 && row->n_cells == header->n_cells;
}

/* A header that was sorted in among the rows must not turn those above it into titles. One such row
 * may be a report's period. */
static const RsHeadRow *find_first_row(const RsHeadRow *header, const RsHeadRow *rows) {
  const RsHeadRow *first = NULL;
  for (const RsHeadRow *row = rows; header && row < header; row++) {
    if (!is_like_booking(row, header))
      continue;
    if (first)
      return first;
    first = row;
  }
  return header ? header + 1 : rows;
}

static GStrv name_columns(const RsHeadRow *header, guint n_columns) {
  GStrv names = g_new0(char *, n_columns + 1);
  guint named = 0;
  for (; header && header->cells[named]; named++)
    names[named] = g_strdup(header->cells[named]);
  for (; named < n_columns; named++)
    names[named] = g_strdup_printf(_("Column %u"), named + 1);
  return names;
}

static const RsHeadRow *find_upper(const RsHeadRow *header, const RsHeadRow *rows) {
  gboolean is_there = header && header > rows && header[-1].number + 1 == header->number &&
                      rs_head_row_count_filled(header - 1) >= 2 && !count_moments(header - 1);
  return is_there ? header - 1 : NULL;
}

RsTableHeader rs_header_find(const RsTable *table, const RsReadOptions *options) {
  guint n_rows;
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  const char *told = rs_read_options_get(options, "header");
  const RsHeadRow *row = rs_read_options_get(options, "no-header")
                             ? NULL
                             : choose_header(table, options, rows, rows + n_rows);
  for (guint i = 0; told && i < n_rows; i++)
    row = rows[i].number == g_ascii_strtoull(told, NULL, 10) ? &rows[i] : row;
  RsTableHeader header = {row, find_upper(row, rows), .data = find_first_row(row, rows)};
  header.titles_end = row ? MIN(row, header.data) : rows;
  header.n_data = (guint)(rows + n_rows - header.data);
  header.first_row = row && header.data > row ? row->number + 1 : header.data->number;
  header.n_columns = row ? row->n_cells : 0;
  for (guint i = 0; i < header.n_data; i++)
    header.n_columns = MAX(header.n_columns, header.data[i].n_cells);
  header.names = name_columns(row, header.n_columns);
  return header;
}

static RsSpan without_mark(RsSpan row) {
  gsize mark = rs_byte_order_mark_length(row);
  return (RsSpan){row.data + mark, row.length - mark};
}

static gboolean is_same_name(RsSpan a, RsSpan b) {
  a = rs_natural_trim(a);
  b = rs_natural_trim(b);
  return a.length == b.length && g_ascii_strncasecmp(a.data, b.data, a.length) == 0;
}

static gboolean has_header_cells(const RsHeadRow *header, const RsTable *table, RsSpan row) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_cells, n_names = header->n_cells;
  const RsSpan *cells = rs_cell_decoder_decode(decoder, table, row, &n_cells);
  for (guint i = 0; i < MAX(n_cells, n_names); i++)
    if (!is_same_name(i < n_cells ? cells[i] : rs_span_of(""),
                      rs_span_of(i < n_names ? header->cells[i] : "")))
      return FALSE;
  return TRUE;
}

gboolean rs_header_is_repeated(const RsTableHeader *header, const RsTable *table, RsSpan row) {
  if (!header->row)
    return FALSE;
  char separator = rs_table_get_separator(table);
  RsSpan cells[2], names[2];
  row = without_mark(row);
  guint n_cells = rs_row_split(row, separator, cells, 2);
  guint n_names = rs_row_split(header->row->text, separator, names, 2);
  for (guint i = 0; i < MIN(n_cells, n_names); i++)
    if (!is_same_name(cells[i], names[i]))
      return FALSE;
  return has_header_cells(header->row, table, row);
}

gboolean rs_title_is_repeated(const RsTableHeader *header, const RsTable *table, RsSpan row) {
  guint n_rows;
  const RsHeadRow *title = rs_table_get_head(table, &n_rows);
  RsSpan text = rs_natural_trim(row);
  if (rs_span_equal(text, rs_natural_trim(rs_table_get_preamble(table))))
    return TRUE;
  for (; title < header->titles_end; title++)
    if (rs_span_equal(text, rs_natural_trim(title->text)))
      return TRUE;
  return FALSE;
}
