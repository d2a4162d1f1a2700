#include "booking/reading/source-private.h"
#include "table/natural.h"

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

/* Some databases write their earliest day where there is none. */
static gboolean is_real_date(RsSpan cell) {
  RsMoment moment;
  return rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_OK &&
         moment.day > 0;
}

gboolean rs_source_ignores_status(const RsSource *source, int column, RsSpan status) {
  if (rs_status_list_has(rs_source_get_option(source, "check-status"), status))
    return FALSE;
  if (rs_status_list_has(rs_source_get_option(source, "ignore-status"), status))
    return TRUE;
  gboolean is_flag =
      column != RS_NO_COLUMN && source->columns[column].name.meanings & RS_TERM_CANCELLED;
  return rs_vocabulary_is_cancelled(status) ||
         (is_flag && (rs_vocabulary_is_yes(status) || is_real_date(status)));
}
