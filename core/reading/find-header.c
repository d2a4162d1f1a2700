/* Which row of a bookings file is its header. */
#include "reading/source-private.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

#define GIVEN_NAME_POINTS 8
/* What two whole names score. */
#define CONVINCING 4
#define MOMENT_TERMS                                                                               \
  (RS_TERM_START | RS_TERM_ARRIVAL | RS_TERM_FROM | RS_TERM_END | RS_TERM_DEPARTURE |              \
   RS_TERM_UNTIL | RS_TERM_DATE | RS_TERM_TIME)

static const guint32 kinds_of_name[] = {
    RS_TERM_ROOM | RS_TERM_UNIT | RS_TERM_LOCATION | RS_TERM_ROOMS,
    RS_TERM_START | RS_TERM_ARRIVAL | RS_TERM_FROM,
    RS_TERM_END | RS_TERM_DEPARTURE | RS_TERM_UNTIL | RS_TERM_DURATION,
    RS_TERM_DATE | RS_TERM_TIME,
    RS_TERM_STATUS,
    RS_TERM_GUEST | RS_TERM_SUBJECT | RS_TERM_CONTACT | RS_TERM_NAME,
};

static guint count_given_names(const RsSource *source, const RsHeadRow *row) {
  static const char *const options[] = {"room", "start", "end", "duration"};
  guint count = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
    const char *value = rs_source_get_option(source, options[i]);
    g_auto(GStrv) names = g_strsplit(value ? value : "", "+", RS_N_PLACE_ROLES);
    for (GStrv name = names; *name; name++)
      count += strspn(*name, "0123456789") < strlen(*name) && !g_str_equal(*name, RS_OPTION_NONE) &&
               rs_header_find_column((const char *const *)row->cells, *name) >= 0;
  }
  return count;
}

/* Points for each kind of name that a cell of its own has, so that a title gets few. */
static guint score_row(const RsSource *source, const RsHeadRow *row) {
  guint points[G_N_ELEMENTS(kinds_of_name)] = {0}, score = 0;
  guint32 all_meanings = 0;
  for (GStrv cell = row->cells; *cell; cell++) {
    RsColumnName name = rs_vocabulary_read_name(*cell);
    guint worth = rs_column_name_is_all(&name, G_MAXUINT32) ? 2 : 1, kind = 0;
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
         GIVEN_NAME_POINTS * count_given_names(source, row);
}

/* A serial number counts as a date, but 930 not as a time. */
static gboolean is_moment(const char *cell) {
  RsMoment serial;
  RsCellKind kind = rs_cell_get_kind(cell);
  return kind == RS_CELL_MOMENT ||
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

static const RsHeadRow *choose_header(const RsSource *source, const RsHeadRow *rows,
                                      const RsHeadRow *end) {
  const RsHeadRow *first = &rows[rs_header_skip_titles(source->table)];
  const RsHeadRow *best = is_data(first, end) ? NULL : first;
  guint best_score = best ? score_row(source, best) : 0, n_dated = 0;
  for (const RsHeadRow *row = rows; row < end; row++) {
    guint n_moments = count_moments(row);
    gboolean has_begun = best_score >= CONVINCING && row > best && n_dated > 0;
    n_dated += best && row > best && n_moments > 1;
    if (best_score >= CONVINCING && n_dated > 1)
      break;
    /* A report may print its own date beside the names. */
    guint score = n_moments > 1 ? 0 : score_row(source, row);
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

void rs_source_find_header(RsSource *source) {
  guint n_rows;
  const RsHeadRow *rows = rs_table_get_head(source->table, &n_rows);
  const RsHeadRow *header =
      rs_source_get_option(source, "no-header") ? NULL : choose_header(source, rows, rows + n_rows);
  source->header = header;
  source->rows = find_first_row(header, rows);
  source->titles_end = header ? MIN(header, source->rows) : rows;
  source->n_rows = (guint)(rows + n_rows - source->rows);
  source->first_row = header && source->rows > header ? header->number + 1 : source->rows->number;
  source->n_columns = header ? header->n_cells : 0;
  for (guint i = 0; i < source->n_rows; i++)
    source->n_columns = MAX(source->n_columns, source->rows[i].n_cells);
  source->names = name_columns(header, source->n_columns);
}

/* In a header of two rows, a "Start" may stand above both a "Date" and a "Time". */
void rs_source_join_upper_names(RsSource *source) {
  guint n_rows;
  const RsHeadRow *header = source->header;
  if (!header || header == rs_table_get_head(source->table, &n_rows) ||
      header[-1].number + 1 != header->number || rs_head_row_count_filled(header - 1) < 2 ||
      count_moments(header - 1))
    return;
  const char *upper = "";
  for (int i = 0; header->cells[i]; i++) {
    const char *cell = rs_head_row_get_cell(header - 1, i);
    RsColumnName *name = &source->columns[i].name;
    gboolean is_vague = rs_column_name_is_all(name, RS_TERM_DATE | RS_TERM_TIME);
    upper = *cell || !is_vague || !name->n_terms ? cell : upper;
    g_autofree char *joined = g_strconcat(upper, " ", header->cells[i], NULL);
    RsColumnName both = rs_vocabulary_read_name(joined);
    if (is_vague && rs_column_name_is_all(&both, G_MAXUINT32))
      *name = both;
  }
}
