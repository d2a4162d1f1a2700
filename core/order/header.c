/* In other tables, words such as "Room" and "Start" may stand in any row, and dates and numbers may
 * be names, so the header is found by the rows' shape. In doubt the first row is one, because the
 * user can say that it is not. */
#include "order/header.h"

#include "table/header.h"

#include <glib/gi18n-lib.h>

#define FIRST_YEAR 1900

static gboolean has_date_above_date(const RsHeadRow *row, const RsHeadRow *next) {
  for (guint i = 0; row->cells[i] && next->cells[i]; i++)
    if (rs_cell_get_kind(row->cells[i]) == RS_CELL_MOMENT &&
        rs_cell_get_kind(next->cells[i]) == RS_CELL_MOMENT)
      return TRUE;
  return FALSE;
}

/* Whether the cells after the first are numbers in a row, from `least` or more. */
static gboolean counts_up(const RsHeadRow *row, int least) {
  guint n_cells = g_strv_length(row->cells);
  if (n_cells < 3)
    return FALSE;
  for (guint i = 2; i < n_cells; i++)
    if (g_ascii_strtod(row->cells[i], NULL) != g_ascii_strtod(row->cells[i - 1], NULL) + 1)
      return FALSE;
  return g_ascii_strtod(row->cells[1], NULL) >= (n_cells > 3 ? least : FIRST_YEAR);
}

static gboolean is_data(const RsHeadRow *row, const RsHeadRow *next) {
  if (next && has_date_above_date(row, next))
    return TRUE;
  return !rs_head_row_count(row, RS_CELL_TEXT) &&
         (next ? !rs_head_row_count(row, RS_CELL_MOMENT) && !counts_up(row, 1) : TRUE);
}

/* Rows are titles only if a header follows; else they are a header with few names, or sparse data.
 */
static gboolean are_titles(const RsHeadRow *rows, guint n_titles, guint n_rows) {
  const RsHeadRow *first = &rows[n_titles];
  return !is_data(first, n_titles + 1 < n_rows ? first + 1 : NULL) &&
         (counts_up(first, FIRST_YEAR) || !rs_head_row_count(first, RS_CELL_NUMBER));
}

/* Then its header is known by its names, however wide the titles above it are. */
static gboolean holds_bookings(const RsSource *source) {
  guint n_rows = 0;
  const RsHeadRow *rows = rs_table_get_head(rs_source_get_table(source), &n_rows);
  const RsHeadRow *header = rs_source_get_header(source);
  return header && header + 1 < rows + n_rows && rs_head_row_count(header + 1, RS_CELL_MOMENT) &&
         rs_source_get_column(source, RS_ROLE_ROOM) != RS_NO_COLUMN &&
         rs_source_get_column(source, RS_ROLE_START) != RS_NO_COLUMN;
}

const RsHeadRow *rs_order_find_header(const RsSource *source, guint64 *first_row) {
  const RsTable *table = rs_source_get_table(source);
  if (holds_bookings(source)) {
    *first_row = rs_source_get_first_row(source);
    return rs_source_get_header(source);
  }
  guint n_rows = 0, index = rs_header_skip_titles(table);
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  if (index && !are_titles(rows, index, n_rows))
    index = 0;
  const RsHeadRow *header =
      is_data(&rows[index], index + 1 < n_rows ? &rows[index + 1] : NULL) ? NULL : &rows[index];
  *first_row = header ? header->number + 1 : 1;
  return header;
}

GStrv rs_order_name_columns(const RsTable *table, const RsHeadRow *header) {
  guint n_rows = 0, n_columns = 0, n_named = header ? g_strv_length(header->cells) : 0;
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  for (const RsHeadRow *row = header ? header : rows; row < rows + n_rows; row++)
    n_columns = MAX(n_columns, g_strv_length(row->cells));
  GStrv names = g_new0(char *, n_columns + 1);
  for (guint i = 0; i < n_columns; i++)
    names[i] =
        header && i < n_named ? g_strdup(header->cells[i]) : g_strdup_printf(_("Column %u"), i + 1);
  return names;
}
