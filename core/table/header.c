#include "table/header.h"

#include "table/values/moment.h"
#include "table/values/natural.h"

RsCellKind rs_cell_get_kind(const char *cell) {
  RsSpan text = rs_natural_trim(rs_span_of(cell));
  if (!text.length)
    return RS_CELL_EMPTY;
  if (!strpbrk(cell, "0123456789"))
    return RS_CELL_TEXT;
  RsMoment moment;
  if ((rs_moment_parse_date(text, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK ||
       rs_moment_parse_time(text, &moment) == RS_MOMENT_OK) &&
      !(moment.flags & RS_MOMENT_BARE_NUMBER))
    return RS_CELL_MOMENT;
  return strspn(text.data, "0123456789+-.,") >= text.length ? RS_CELL_NUMBER : RS_CELL_TEXT;
}

guint rs_head_row_count_filled(const RsHeadRow *row) {
  guint count = 0;
  for (GStrv cell = row->cells; *cell; cell++)
    count += rs_natural_trim(rs_span_of(*cell)).length > 0;
  return count;
}

static int compare_counts(gconstpointer a, gconstpointer b) {
  return (int)*(const guint *)a - (int)*(const guint *)b;
}

guint rs_header_skip_titles(const RsTable *table) {
  guint n_rows, counts[RS_HEAD_ROWS];
  const RsHeadRow *rows = rs_table_get_head(table, &n_rows);
  for (guint i = 0; i < n_rows; i++)
    counts[i] = rs_head_row_count_filled(&rows[i]);
  rs_sort_items(counts, n_rows, sizeof *counts, compare_counts);
  /* Not the median: a short file may be more titles than rows. */
  guint typical = counts[n_rows * 3 / 4];
  for (guint i = 0; i < n_rows; i++)
    if (2 * rs_head_row_count_filled(&rows[i]) > typical)
      return i;
  return 0;
}

int rs_header_find_column(const char *const *names, const char *wanted) {
  guint64 number;
  guint n_names = g_strv_length((GStrv)names);
  if (n_names && g_ascii_string_to_unsigned(wanted, 10, 1, n_names, &number, NULL))
    return (int)number - 1;
  g_autofree char *wanted_key = rs_natural_key(wanted);
  for (guint i = 0; *wanted_key && i < n_names; i++) {
    g_autofree char *key = rs_natural_key(names[i]);
    if (g_str_equal(key, wanted_key))
      return (int)i;
  }
  return -1;
}
