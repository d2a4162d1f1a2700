#include "reading/source-private.h"
#include "table/values/natural.h"

gboolean rs_status_list_has(const char *list, RsSpan status) {
  if (!list)
    return FALSE;
  /* In a list, a status's own semicolons are written as commas. */
  g_autofree char *text = g_strdelimit(rs_span_dup(status), ";", ',');
  g_autofree char *wanted = rs_natural_key(text);
  g_auto(GStrv) values = g_strsplit(list, ";", -1);
  for (GStrv value = values; *wanted && *value; value++) {
    g_autofree char *key = rs_natural_key(*value);
    if (g_str_equal(key, wanted))
      return TRUE;
  }
  return FALSE;
}

/* Some databases write their earliest or latest day where there is none. */
gboolean rs_cell_is_real_date(RsSpan cell) {
  RsMoment moment;
  return rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK &&
         moment.day > 0 && rs_date_from_day(moment.day).year < 9999;
}

/* Such as "2 Jan" or "3/1", which lack their year. */
static gboolean is_loose_date(RsSpan cell) {
  RsMoment moment;
  g_autofree char *text = rs_span_dup(cell);
  return strpbrk(text, "123456789") &&
         rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_UNREADABLE;
}

gboolean rs_source_ignores_status(const RsSource *source, int column, RsSpan status) {
  if (rs_status_list_has(rs_source_get_option(source, "check-status"), status))
    return FALSE;
  if (rs_status_list_has(rs_source_get_option(source, "ignore-status"), status))
    return TRUE;
  if (rs_vocabulary_is_cancelled(status))
    return TRUE;
  if (column == RS_NO_COLUMN || !status.length)
    return FALSE;
  gboolean is_date = rs_vocabulary_is_named(source->names[column], RS_NAME_CANCELLATION_DATE);
  if (!is_date && !(source->columns[column].name.meanings & RS_TERM_CANCELLED))
    return FALSE;
  return rs_vocabulary_is_yes(status) || rs_cell_is_real_date(status) ||
         (is_date && is_loose_date(status));
}
