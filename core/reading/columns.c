#include "reading/columns.h"

#include "table/values/moment.h"
#include "table/values/natural.h"

gboolean rs_split_time_range(RsSpan cell, RsSpan *start, RsSpan *end) {
  static const char *const dashes[] = {"-", "–", "—", " to ", " bis ", " à ", " tot "};
  for (gsize i = 0; cell.length && i < G_N_ELEMENTS(dashes); i++) {
    const char *dash = g_strstr_len(cell.data, (gssize)cell.length, dashes[i]);
    if (!dash)
      continue;
    const char *after = dash + strlen(dashes[i]);
    *start = (RsSpan){cell.data, (gsize)(dash - cell.data)};
    *end = (RsSpan){after, (gsize)(cell.data + cell.length - after)};
    return TRUE;
  }
  return FALSE;
}

char rs_cell_get_meridiem(RsSpan cell) {
  cell = rs_natural_trim(cell);
  gboolean is_dotted = cell.length == 4 && cell.data[1] == '.';
  if ((cell.length != 2 && !is_dotted) || g_ascii_tolower(cell.data[1 + is_dotted]) != 'm')
    return 0;
  char half = g_ascii_tolower(*cell.data);
  return (char)(half == 'a' || half == 'p' ? half : 0);
}

static gboolean is_time_range(RsSpan cell) {
  RsSpan start, end;
  RsMoment first, last;
  return rs_split_time_range(cell, &start, &end) &&
         rs_moment_parse_time(start, &first) == RS_MOMENT_OK &&
         rs_moment_parse_time(end, &last) == RS_MOMENT_OK &&
         !((first.flags | last.flags) & RS_MOMENT_HAS_DATE);
}

/* Databases store a time of day on 1899-12-30, 1970-01-01 or the like. */
static gboolean is_time_on_dummy_day(const RsMoment *moment) {
  return moment->flags & RS_MOMENT_HAS_TIME &&
         (moment->day == 0 || rs_date_from_day(moment->day).year <= 1904);
}

static void count_cell(RsColumn *column, const char *cell) {
  RsSpan text = rs_natural_trim(rs_span_of(cell));
  if (!text.length)
    return;
  if (!column->filled++)
    column->example = cell;
  if (!strpbrk(cell, "0123456789"))
    return;
  gboolean is_number = strspn(text.data, "0123456789.,") >= text.length;
  column->numbers += is_number;
  column->digits += is_number && text.length == 1;

  RsMoment moment;
  if (rs_moment_parse_date(text, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK &&
      !is_time_on_dummy_day(&moment)) {
    column->dates++;
    column->meridiems += (moment.flags & RS_MOMENT_HAS_MERIDIEM) != 0;
    column->dates_with_times += moment.second > 0;
    column->bare_numbers += is_number && (moment.flags & RS_MOMENT_BARE_NUMBER);
    return;
  }
  column->time_ranges += is_time_range(text);
  if (rs_moment_parse_time(text, &moment) == RS_MOMENT_OK) {
    column->times++;
    column->meridiems += (moment.flags & RS_MOMENT_HAS_MERIDIEM) != 0;
    column->bare_numbers += is_number;
  }
}

RsColumn *rs_columns_survey(const RsHeadRow *header, const RsHeadRow *rows, guint n_rows,
                            guint n_columns) {
  RsColumn *columns = g_new0(RsColumn, n_columns);
  for (guint i = 0; i < n_columns; i++)
    columns[i].example = "";
  for (guint i = 0; header && header->cells[i]; i++)
    columns[i].name = rs_vocabulary_read_name(header->cells[i]);
  for (const RsHeadRow *row = rows; row < rows + n_rows; row++) {
    if (header && g_strv_equal((const char *const *)header->cells, (const char *const *)row->cells))
      continue;
    for (guint i = 0; i < MIN(row->n_cells, n_columns); i++)
      count_cell(&columns[i], row->cells[i]);
  }
  return columns;
}
