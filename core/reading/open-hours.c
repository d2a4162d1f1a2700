#include "reading/open-hours.h"

#include "base/error.h"
#include "reading/facts.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

const char *rs_rules_get_open_hours(const RsRules *rules) {
  return *rs_rules_list(rules, "open");
}

void rs_open_hours_add(RsOpenHours *open, guint weekdays, RsPeriod hours) {
  guint8 is_open[RS_WEEK_MINUTES];
  for (guint minute = 0; minute < RS_WEEK_MINUTES; minute++)
    is_open[minute] = (guint8)rs_open_hours_has_minute(open, minute);
  for (gint64 day = 0; day < 7; day++)
    for (gint64 minute = hours.from / 60; weekdays >> day & 1 && minute < hours.to / 60; minute++)
      is_open[(day * RS_DAY / 60 + minute) % (RS_WEEK / 60)] = TRUE;
  for (guint minute = 0; minute < RS_WEEK_MINUTES; minute++)
    open->before[minute + 1] = open->before[minute] + is_open[minute];
}

static gboolean parse_clock(RsSpan text, gint64 *second) {
  RsMoment moment;
  if (rs_moment_parse_time(text, &moment) != RS_MOMENT_OK)
    return FALSE;
  *second = moment.second;
  return !(moment.flags & (RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_OFFSET));
}

static gboolean add_days(RsOpenHours *open, const char *text) {
  gsize length = strcspn(text, "0123456789");
  RsSpan days = rs_natural_trim((RsSpan){text, length});
  guint weekdays = days.length ? rs_weekdays_parse(days) : RS_EVERY_WEEKDAY;
  g_auto(GStrv) ranges = g_strsplit(text + length, ",", -1);
  for (char **range = ranges; *range; range++) {
    RsSpan from, to;
    RsPeriod hours;
    if (!rs_split_time_range(rs_span_of(g_strstrip(*range)), &from, &to) ||
        !parse_clock(from, &hours.from) || !parse_clock(to, &hours.to))
      return FALSE;
    hours.to += hours.to <= hours.from ? RS_DAY : 0;
    rs_open_hours_add(open, weekdays, hours);
  }
  return weekdays && *ranges;
}

gboolean rs_open_hours_parse(RsOpenHours *open, const char *text, GError **error) {
  memset(open, 0, sizeof *open);
  g_auto(GStrv) items = g_strsplit_set(text, ";\n", -1);
  gboolean is_read = TRUE;
  for (char **item = items; is_read && *item; item++)
    is_read = !*g_strstrip(*item) || add_days(open, *item);
  return (is_read && open->before[RS_WEEK_MINUTES]) ||
         rs_fail(error, RS_ERROR_OPTION,
                 _("The open hours cannot be “%s”. Give days and times, as in Mon-Fri "
                   "08:00-18:00; Sat 09:00-12:00."),
                 text);
}
