#include "reading/series-rules.h"

#include "base/error.h"
#include "reading/facts.h"

#include <glib/gi18n-lib.h>

void rs_series_rules_clear(RsSeriesRules *rules) {
  g_clear_pointer(&rules->closed, g_array_unref);
}

/* A rule has no file whose other dates could tell whether 3/4/2027 is in March. */
static gboolean parse_day(RsSpan text, gint32 *day) {
  RsMoment moment;
  RsMomentStatus status = rs_moment_parse_date(text, RS_DATE_ORDER_UNKNOWN, &moment);
  *day = moment.day;
  return status == RS_MOMENT_OK && !rs_day_is_undated(moment.day) &&
         !(moment.flags & (RS_MOMENT_HAS_TIME | RS_MOMENT_EITHER_ORDER));
}

gboolean rs_day_range_parse(const char *text, RsDayRange *range) {
  const char *dots = strstr(text, "..");
  return parse_day((RsSpan){text, dots ? (gsize)(dots - text) : strlen(text)}, &range->first) &&
         parse_day(rs_span_of(dots ? dots + 2 : text), &range->last) && range->first <= range->last;
}

char *rs_day_format(gint32 day) {
  char text[RS_MOMENT_TEXT_MAX];
  const char *end = rs_moment_format(&(RsMoment){day, .flags = RS_MOMENT_HAS_DATE}, text);
  return g_strndup(text, (gsize)(end - text));
}

char *rs_day_range_format(RsDayRange range) {
  g_autofree char *first = rs_day_format(range.first), *last = rs_day_format(range.last);
  return range.first == range.last ? g_steal_pointer(&first) : g_strconcat(first, "..", last, NULL);
}

char *rs_series_rules_set_term(RsSeriesRules *rules, const char *value, GError **error) {
  RsDayRange term;
  if (!strstr(value, "..") || !rs_day_range_parse(value, &term)) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--term cannot be “%s”. Give its first and its last day, as in "
              "2027-01-11..2027-03-26."),
            value);
    return NULL;
  }
  rules->has_term = TRUE;
  rules->term = term;
  g_autofree char *first = rs_day_format(term.first), *last = rs_day_format(term.last);
  return g_strdup_printf(_("The term runs from %s to %s."), first, last);
}

/* Ranges that it touches become part of it. */
static void insert_range(GArray *ranges, RsDayRange range) {
  guint at = 0;
  while (at < ranges->len && g_array_index(ranges, RsDayRange, at).last + 1 < range.first)
    at++;
  while (at < ranges->len && g_array_index(ranges, RsDayRange, at).first <= range.last + 1) {
    RsDayRange other = g_array_index(ranges, RsDayRange, at);
    range = (RsDayRange){MIN(range.first, other.first), MAX(range.last, other.last)};
    g_array_remove_index(ranges, at);
  }
  g_array_insert_val(ranges, at, range);
}

char *rs_series_rules_add_closed(RsSeriesRules *rules, const char *value, GError **error) {
  RsDayRange range;
  if (!rs_day_range_parse(value, &range)) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--closed cannot be “%s”. Give a day, or a first and a last, as in "
              "2027-02-15..2027-02-19."),
            value);
    return NULL;
  }
  if (!rules->closed)
    rules->closed = g_array_new(FALSE, FALSE, sizeof range);
  insert_range(rules->closed, range);
  g_autofree char *first = rs_day_format(range.first), *last = rs_day_format(range.last);
  return range.first == range.last
             ? g_strdup_printf(_("Repeating bookings skip %s."), first)
             : g_strdup_printf(_("Repeating bookings skip the days from %s to %s."), first, last);
}

gboolean rs_series_rules_is_closed(const RsSeriesRules *rules, gint32 day) {
  guint low = 0, high = rules->closed ? rules->closed->len : 0;
  while (low < high) {
    guint middle = (low + high) / 2;
    RsDayRange range = g_array_index(rules->closed, RsDayRange, middle);
    if (day < range.first)
      high = middle;
    else if (day > range.last)
      low = middle + 1;
    else
      return TRUE;
  }
  return FALSE;
}

static gboolean parse_clock(RsSpan text, gint32 *second) {
  RsMoment moment;
  RsMomentStatus status = rs_moment_parse_time(text, &moment);
  *second = moment.second;
  return status == RS_MOMENT_OK && !(moment.flags & (RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_OFFSET));
}

/* Takes "1=08:00-08:45", of a period that has no bell yet. */
static gboolean parse_bell(char *text, RsBell *bells) {
  char *equals = strchr(text, '=');
  guint64 period;
  RsSpan start, end;
  if (!equals || !rs_split_time_range(rs_span_of(equals + 1), &start, &end))
    return FALSE;
  *equals = '\0';
  return g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, RS_LAST_LESSON, &period, NULL) &&
         !bells[period].end && parse_clock(start, &bells[period].start) &&
         parse_clock(end, &bells[period].end) && bells[period].start < bells[period].end;
}

char *rs_series_rules_set_bells(RsSeriesRules *rules, const char *value, GError **error) {
  RsBell bells[RS_LAST_LESSON + 1] = {0};
  g_auto(GStrv) items = g_strsplit_set(value, ";,\n", -1);
  guint count = 0;
  gboolean is_read = TRUE;
  for (GStrv item = items; *item; item++)
    if (*g_strstrip(*item)) {
      is_read &= parse_bell(*item, bells);
      count++;
    }
  if (!is_read || !count) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--bells cannot be “%s”. Give each period once, with its times, as in "
              "1=08:00-08:45;2=08:50-09:35."),
            value);
    return NULL;
  }
  for (guint period = 0, before = 0; period <= RS_LAST_LESSON; period++) {
    if (bells[period].end && period != before && bells[period].start < bells[before].end) {
      rs_fail(error, RS_ERROR_OPTION,
              _("--bells cannot be “%s”, because period %u would start before period %u ends."),
              value, period, before);
      return NULL;
    }
    before = bells[period].end ? period : before;
  }
  rules->has_bells = TRUE;
  memcpy(rules->bells, bells, sizeof bells);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u period has bell times.",
                                     "%u periods have bell times.", count),
                         count);
}

char *rs_series_rules_set_until(RsSeriesRules *rules, const char *value, GError **error) {
  gint32 until;
  if (!parse_day(rs_span_of(value), &until)) {
    rs_fail(error, RS_ERROR_OPTION, _("--until cannot be “%s”. Give a day, as in 2027-12-31."),
            value);
    return NULL;
  }
  rules->has_until = TRUE;
  rules->until = until;
  g_autofree char *day = rs_day_format(until);
  return g_strdup_printf(_("Repeating bookings with no end are checked up to %s."), day);
}
