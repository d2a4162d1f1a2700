/* Daily and weekly series are nearly all, and are plain arithmetic. libical walks the others. */
#include "table/values/series.h"

#include "table/values/days.h"
#include "table/values/recurrence.h"

/* libical tries each step of a rule that is more often than daily, whether or not it is a meeting.
 */
#define MOST_SHORT_STEPS (3 * (gint64)RS_MAX_MEETINGS)
#define ALL_WEEKDAYS 0x7FU

typedef struct {
  const RsSeries *series;
  RsMeetings *meetings;
  guint most; /* that it may then have */
} List;

static inline gboolean is_full(const List *list) {
  return list->meetings->count >= list->most;
}

static inline void add(List *list, gint64 start) {
  list->meetings->of[list->meetings->count++] = (RsPeriod){start, start + list->series->length};
}

/* A rule's start has been added already. */
static inline void offer(List *list, gint64 start, gint32 day) {
  const RsSeries *series = list->series;
  if (start >= series->first + series->repeat.is_rule && start <= series->last && !is_full(list) &&
      (rs_weeks_are_all(&series->repeat.weeks) ||
       rs_weeks_have(&series->repeat.weeks, rs_week_number(series->numbering, day))))
    add(list, start);
}

static void list_weekly(List *list) {
  const RsSeries *series = list->series;
  const RsRepeat *repeat = &series->repeat;
  gint32 first_day = rs_day_of(series->first);
  gint64 clock = series->first - first_day * RS_DAY;
  guint weekdays = repeat->weekdays ? repeat->weekdays : 1U << rs_day_get_weekday(first_day);
  guint from_start = (weekdays | weekdays << 7) >> repeat->week_start & ALL_WEEKDAYS;
  gint32 week = first_day - (gint32)((rs_day_get_weekday(first_day) + 7 - repeat->week_start) % 7);
  /* "Every 2 weeks" counts from the first meeting, which may be in the week after the first day. */
  if (!repeat->is_rule && !(from_start >> (first_day - week)))
    week += 7;
  for (; week * RS_DAY <= series->last && !is_full(list); week += 7 * (gint32)repeat->interval)
    for (guint days = from_start; days; days &= days - 1) {
      gint32 day = week + __builtin_ctz(days);
      offer(list, day * RS_DAY + clock, day);
    }
}

static gint64 measure_step(const RsRepeat *repeat) {
  static const gint64 units[] = {
      [RS_SECONDLY] = 1, [RS_MINUTELY] = RS_MINUTE, [RS_HOURLY] = RS_HOUR, [RS_DAILY] = RS_DAY};
  return units[repeat->frequency] * repeat->interval;
}

static void list_steps(List *list) {
  const RsSeries *series = list->series;
  guint weekdays = series->repeat.weekdays ? series->repeat.weekdays : ALL_WEEKDAYS;
  gint64 step = measure_step(&series->repeat);
  for (gint64 start = series->first; start <= series->last && !is_full(list); start += step) {
    gint32 day = rs_day_of(start);
    if (weekdays >> rs_day_get_weekday(day) & 1)
      offer(list, start, day);
    else
      start += ((day + 1) * RS_DAY - 1 - start) / step * step;
  }
}

static gboolean take_time(gpointer list, gint64 start) {
  offer(list, start, rs_day_of(start));
  return !is_full(list);
}

static RsSeriesStatus list_by_rule(List *list) {
  const RsSeries *series = list->series;
  gint64 last = series->last;
  if (series->repeat.frequency < RS_DAILY)
    last = MIN(last, series->first + MOST_SHORT_STEPS * measure_step(&series->repeat));
  if (last < series->first)
    return RS_SERIES_LISTED;
  g_autofree char *text = rs_repeat_dup_rule(&series->repeat, series->cell);
  if (!rs_rule_walk(text, series->first, last, take_time, list))
    return RS_SERIES_UNREADABLE;
  return last < series->last && !is_full(list) ? RS_SERIES_TOO_LONG : RS_SERIES_LISTED;
}

RsSeriesStatus rs_series_list(const RsSeries *series, RsMeetings *meetings) {
  const RsRepeat *repeat = &series->repeat;
  List list = {series, meetings, RS_MAX_MEETINGS + 1};
  if (repeat->count && repeat->count < list.most - meetings->count)
    list.most = meetings->count + repeat->count;
  RsSeriesStatus status = RS_SERIES_LISTED;
  if ((repeat->is_rule || !repeat->frequency) && series->first <= series->last && !is_full(&list))
    add(&list, series->first);
  if (repeat->frequency >= RS_MONTHLY || repeat->has_more_parts)
    status = list_by_rule(&list);
  else if (repeat->frequency == RS_WEEKLY)
    list_weekly(&list);
  else if (repeat->frequency)
    list_steps(&list);
  return meetings->count > RS_MAX_MEETINGS ? RS_SERIES_TOO_LONG : status;
}
