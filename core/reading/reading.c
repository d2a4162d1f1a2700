#include "reading/reading.h"

#include "table/values/natural.h"

const RsReading *rs_reading_ref(const RsReading *reading) {
  return g_atomic_rc_box_acquire((gpointer)reading);
}

static void clear_reading(gpointer data) {
  RsReading *reading = data;
  g_clear_pointer(&reading->lists, g_hash_table_unref);
  g_clear_pointer(&reading->twins, g_array_unref);
  g_clear_pointer(&reading->people.repeats, g_array_unref);
  g_clear_pointer(&reading->series.plan, rs_term_plan_unref);
  rs_shared_events_clear(&reading->events);
  rs_zone_unref(reading->times.home);
  g_array_unref(reading->unused);
  g_string_chunk_free(reading->text);
}

void rs_reading_unref(const RsReading *reading) {
  g_atomic_rc_box_release_full((gpointer)reading, clear_reading);
}

gboolean rs_reading_uses(const RsReading *reading, int column) {
  const RsTimeReading *times = &reading->times;
  const RsFilterReading *filters = &reading->filters;
  const int others[] = {times->setup.column,
                        times->teardown.column,
                        times->zone_column,
                        reading->weekdays.column,
                        reading->rooms.more,
                        filters->subject,
                        filters->availability,
                        filters->kind_of_row,
                        filters->fault,
                        reading->series.last_week_column,
                        reading->series.parity_column,
                        reading->series.count_column,
                        reading->series.interval_column};
  gboolean is_used =
      rs_roles_find(&reading->roles, column) < RS_ROLE_GUEST ||
      (times->has_fallback && rs_roles_find(&times->fallback, column) < RS_ROLE_GUEST) ||
      (guint)(column - reading->weekdays.column) < reading->weekdays.n_flags;
  for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
    is_used |= column == others[i];
  for (guint i = 0; i < filters->n_statuses; i++)
    is_used |= column == filters->statuses[i].column;
  RsRole before = rs_roles_find(&reading->roles, column - 1);
  return is_used || (times->has_meridiem_columns &&
                     (before == RS_ROLE_START_TIME || before == RS_ROLE_END_TIME));
}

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

/* Such as "2 Jan" or "3/1", which lack their year. */
static gboolean is_loose_date(RsSpan cell) {
  RsMoment moment;
  g_autofree char *text = rs_span_dup(cell);
  return strpbrk(text, "123456789") &&
         rs_moment_parse_date(cell, RS_DATE_ORDER_UNKNOWN, &moment) == RS_MOMENT_UNREADABLE;
}

gboolean rs_status_is_ignored(const RsFilterReading *filters, const RsStatusColumn *column,
                              RsSpan status) {
  if (rs_status_list_has(filters->check_list, status))
    return FALSE;
  if (rs_status_list_has(filters->ignore_list, status) || rs_vocabulary_is_cancelled(status))
    return TRUE;
  return column->is_mark && status.length &&
         (rs_vocabulary_cell_is(status, RS_WORD_YES) || rs_cell_is_real_date(status) ||
          (column->is_date && is_loose_date(status)));
}

/* Outlook writes the number of the choice. */
gboolean rs_cell_says_free(RsSpan availability) {
  return rs_span_equal(availability, rs_span_of("3")) ||
         rs_span_equal(availability, rs_span_of("3.0")) ||
         rs_vocabulary_cell_is(availability, RS_WORD_FREE);
}

gboolean rs_weekdays_name_start(guint weekdays, RsSpan start, RsDateOrder order) {
  RsMoment moment;
  if (rs_moment_parse_date(start, order, &moment) != RS_MOMENT_OK)
    return (weekdays & (weekdays - 1)) == 0;
  if (weekdays == 1U << rs_day_get_weekday(moment.day))
    return TRUE;
  return order == RS_DATE_ORDER_UNKNOWN &&
         rs_moment_parse_date(start, RS_DATE_ORDER_MDY, &moment) == RS_MOMENT_OK &&
         weekdays == 1U << rs_day_get_weekday(moment.day);
}

guint rs_weekday_reading_parse(const RsWeekdayReading *weekdays, RsSpan cell) {
  guint days = 0;
  for (gsize i = 0; weekdays->are_numbers && i < cell.length; i++) {
    guint number = (guint)(cell.data[i] - '0');
    if (number <= 7 && (number + 7 - weekdays->monday) < 14 &&
        !(days >> (number + 7 - weekdays->monday) % 7 & 1))
      days |= 1U << (number + 7 - weekdays->monday) % 7;
    else if (!strchr(", ;", cell.data[i]))
      return rs_weekdays_parse(cell);
  }
  return days ? days : rs_weekdays_parse(cell);
}

gboolean rs_reading_has_series(const RsReading *reading) {
  gboolean has_series = reading->series.dates != RS_DATES_OWN;
  for (RsRole role = RS_FIRST_SERIES_ROLE; role <= RS_LAST_SERIES_ROLE; role++)
    has_series |= rs_roles_have(&reading->roles, role);
  return has_series;
}

RsSemester rs_series_reading_name_term(const RsSeriesReading *series, RsSpan term, RsSpan part,
                                       guint64 row) {
  if (!term.length)
    term = rs_span_of(series->own_semester ? series->own_semester : "");
  return rs_semester_of(term, part, row);
}

gboolean rs_series_reading_differs(const RsReading *now, const RsReading *before, guint signs) {
  const RsSeriesReading *own = &now->series, *other = &before->series;
  gboolean differs =
      (signs & RS_SIGN(ENDLESS) && own->horizon != other->horizon) ||
      (signs & RS_SIGN(ALL_WEEKS) && own->all_weeks != other->all_weeks) ||
      (rs_reading_dates_weeks(now) &&
       (own->first_week != other->first_week || own->has_iso_weeks != other->has_iso_weeks)) ||
      own->notes_days != other->notes_days || own->has_no_last_day != other->has_no_last_day ||
      own->dates != other->dates;
  for (guint i = 0; !differs && own->dates != RS_DATES_OWN && i < own->plan->named.count; i++)
    differs =
        i >= other->plan->named.count || own->plan->named.of[i].key != other->plan->named.of[i].key;
  return differs;
}
