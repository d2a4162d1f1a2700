/* When the rooms are open, week after week: "Mon-Fri 08:00-12:00, 13:00-18:00; Sat 09:00-12:00". */
#pragma once

#include "reading/rules.h"
#include "table/values/days.h"

#define RS_DEFAULT_OPEN_HOURS "Mon-Fri 08:00-18:00"
#define RS_DAY_MINUTES (24 * 60)
#define RS_WEEK_MINUTES (7 * RS_DAY_MINUTES)
#define RS_EVERY_WEEKDAY 0x7f
#define RS_WEEK (7 * RS_DAY)
/* A Monday before every date. */
#define RS_FIRST_MONDAY (RS_FIRST_DAY * RS_DAY)

typedef struct {
  guint16 before[RS_WEEK_MINUTES + 1]; /* open minutes, from Monday's start to each minute's */
} RsOpenHours;

/* As the rule "open" gives them, or NULL. */
const char *rs_rules_get_open_hours(const RsRules *rules);

/* Times with no days are for every day. An end before its start is on the next day. */
gboolean rs_open_hours_parse(RsOpenHours *open, const char *text, GError **error);
/* Adds seconds of the day, on the days of `weekdays`, whose bit 0 is Monday. */
void rs_open_hours_add(RsOpenHours *open, guint weekdays, RsPeriod hours);

static inline gboolean rs_open_hours_has_minute(const RsOpenHours *open, guint of_week) {
  return open->before[of_week + 1] > open->before[of_week];
}

/* The open seconds before a time on the wall clock. */
static inline gint64 rs_open_hours_count_before(const RsOpenHours *open, gint64 local) {
  guint64 since = (guint64)(local - RS_FIRST_MONDAY + RS_WEEK);
  guint second = (guint)(since % RS_WEEK), minute = second / 60;
  return ((gint64)(since / RS_WEEK) * open->before[RS_WEEK_MINUTES] + open->before[minute]) * 60 +
         (rs_open_hours_has_minute(open, minute) ? second % 60 : 0);
}

static inline gint64 rs_open_hours_count(const RsOpenHours *open, RsPeriod local) {
  return rs_open_hours_count_before(open, local.to) - rs_open_hours_count_before(open, local.from);
}
