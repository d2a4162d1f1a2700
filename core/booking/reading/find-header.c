/* Which row of a bookings file is its header. */
#include "booking/reading/source-private.h"
#include "table/cells.h"
#include "table/charset.h"
#include "table/header.h"
#include "table/natural.h"

#include <glib/gi18n-lib.h>

#define GIVEN_NAME_POINTS 4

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
    g_auto(GStrv) names = g_strsplit(value ? value : "", "+", 2);
    for (GStrv name = names; *name; name++)
      count += strspn(*name, "0123456789") < strlen(*name) &&
               !g_str_equal(*name, RS_READING_NONE) &&
               rs_header_find_column((const char *const *)row->cells, *name) >= 0;
  }
  return count;
}

/* A point for each kind of name that a cell of its own has, so that no title gets more than one. */
static guint score_row(const RsSource *source, const RsHeadRow *row) {
  guint kinds = 0, score = 0;
  for (GStrv cell = row->cells; *cell; cell++) {
    guint32 meanings = rs_vocabulary_read_name(*cell).meanings;
    for (guint kind = 0; meanings && kind < G_N_ELEMENTS(kinds_of_name); kind++)
      if (meanings & kinds_of_name[kind] && !(kinds & 1U << kind)) {
        kinds |= 1U << kind;
        score++;
        break;
      }
  }
  return score + GIVEN_NAME_POINTS * count_given_names(source, row);
}

static gboolean has_serial_date(const RsHeadRow *row) {
  RsMoment moment;
  for (GStrv cell = row->cells; *cell; cell++)
    if (rs_moment_parse_date(rs_span_of(*cell), RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK)
      return TRUE;
  return FALSE;
}

static gboolean has_moments(const RsHeadRow *row) {
  return rs_head_row_count(row, RS_CELL_MOMENT) > 0 || has_serial_date(row);
}

/* Names may stand beside a date, as where a report prints its own in the header's last cell. */
static const RsHeadRow *find_by_names(const RsSource *source, const RsHeadRow *rows, guint n_rows) {
  const RsHeadRow *best = NULL;
  guint best_score = 1, n_dated = 0;
  for (const RsHeadRow *row = rows; row < rows + n_rows; row++) {
    guint n_moments = rs_head_row_count(row, RS_CELL_MOMENT);
    gboolean is_dated = n_moments > 0 || has_serial_date(row);
    /* Bookings have begun. Below a few, a summary's header may still give way to the real one. */
    if (is_dated && best && (best_score >= 3 || ++n_dated > 10))
      break;
    guint score = n_moments > 1 ? 0 : score_row(source, row);
    if (score > best_score && (!is_dated || score >= 4)) {
      best = row;
      best_score = score;
    }
  }
  return best;
}

static const RsHeadRow *choose_header(const RsSource *source, const RsHeadRow *rows, guint n_rows) {
  if (rs_source_get_option(source, "no-header"))
    return NULL;
  const RsHeadRow *named = find_by_names(source, rows, n_rows);
  if (named)
    return named;
  const RsHeadRow *first = &rows[rs_header_skip_titles(source->table)];
  return has_moments(first) ? NULL : first;
}

/* Whether a row above the header has its dates and times just where the rows below have theirs. */
static gboolean is_like_booking(const RsHeadRow *row, const RsHeadRow *booking) {
  guint n_moments = 0, i = 0;
  for (; row->cells[i] && booking->cells[i]; i++) {
    gboolean is_moment = rs_cell_get_kind(row->cells[i]) == RS_CELL_MOMENT;
    if (is_moment != (rs_cell_get_kind(booking->cells[i]) == RS_CELL_MOMENT) ||
        g_str_has_suffix(row->cells[i], ":"))
      return FALSE;
    n_moments += is_moment;
  }
  return n_moments >= 2 && !row->cells[i] && !booking->cells[i];
}

/* A header that was sorted in among the rows must not turn those above it into titles. */
static const RsHeadRow *find_first_row(const RsHeadRow *header, const RsHeadRow *rows,
                                       guint n_rows) {
  if (!header)
    return rows;
  const RsHeadRow *model = header + 1 < rows + n_rows ? header + 1 : header - 1;
  for (const RsHeadRow *row = rows; row < header; row++)
    if (row != model && is_like_booking(row, model))
      return row;
  return header + 1;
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
  const RsHeadRow *header = choose_header(source, rows, n_rows);
  source->header = header;
  source->rows = find_first_row(header, rows, n_rows);
  source->n_rows = (guint)(rows + n_rows - source->rows);
  source->first_row = header && source->rows > header ? header->number + 1 : source->rows->number;
  source->n_columns = header ? g_strv_length(header->cells) : 0;
  for (guint i = 0; i < source->n_rows; i++)
    source->n_columns = MAX(source->n_columns, g_strv_length(source->rows[i].cells));
  source->names = name_columns(header, source->n_columns);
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

static gboolean has_header_cells(const RsSource *source, RsSpan row) {
  g_autoptr(RsCellDecoder) decoder = rs_cell_decoder_new();
  guint n_cells, n_names = g_strv_length(source->header->cells);
  const RsSpan *cells = rs_cell_decoder_decode(decoder, source->table, row, &n_cells);
  for (guint i = 0; i < MAX(n_cells, n_names); i++)
    if (!is_same_name(i < n_cells ? cells[i] : rs_span_of(""),
                      rs_span_of(i < n_names ? source->header->cells[i] : "")))
      return FALSE;
  return TRUE;
}

gboolean rs_source_repeats_header(const RsSource *source, RsSpan row) {
  if (!source->header)
    return FALSE;
  char separator = rs_table_get_separator(source->table);
  RsSpan cells[2], names[2];
  row = without_mark(row);
  guint n_cells = rs_row_split(row, separator, cells, 2);
  guint n_names = rs_row_split(source->header->text, separator, names, 2);
  for (guint i = 0; i < MIN(n_cells, n_names); i++)
    if (!is_same_name(cells[i], names[i]))
      return FALSE;
  return has_header_cells(source, row);
}
