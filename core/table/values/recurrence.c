#include "table/values/recurrence.h"

#include "base/bytes.h"
#include "base/lock.h"
#include "table/values/days.h"

#include <libical/ical.h>

/* libical takes any number, and would index its tables with it. */
gboolean rs_rule_part_is_number_list(const char *name, const char *value) {
  static const struct {
    const char *name;
    int least, most;
  } lists[] = {{"BYSECOND", 0, 59},      {"BYMINUTE", 0, 59},    {"BYHOUR", 0, 23},
               {"BYMONTHDAY", -31, 31},  {"BYMONTH", 1, 12},     {"BYWEEKNO", -53, 53},
               {"BYYEARDAY", -366, 366}, {"BYSETPOS", -366, 366}};
  gsize list = 0;
  while (list < G_N_ELEMENTS(lists) && !g_str_equal(lists[list].name, name))
    list++;
  g_auto(GStrv) items = g_strsplit(value, ",", -1);
  gboolean is_read = list < G_N_ELEMENTS(lists) && *items;
  for (GStrv item = items; is_read && *item; item++) {
    gint64 number;
    is_read =
        g_ascii_string_to_signed(*item, 10, lists[list].least, lists[list].most, &number, NULL) &&
        (number || !lists[list].least);
  }
  return is_read;
}

static struct icaltimetype to_floating_time(gint64 local) {
  gint32 day = rs_day_of(local);
  RsDate date = rs_date_from_day(day);
  int second = (int)(local - day * RS_DAY);
  return (struct icaltimetype){(int)date.year, (int)date.month,  (int)date.day,
                               second / 3600,  second / 60 % 60, second % 60};
}

static int compare_shorts(gconstpointer a, gconstpointer b) {
  return *(const short *)a - *(const short *)b;
}

static gsize count_list(const short *list, gsize size) {
  gsize count = 0;
  while (count < size && list[count] != ICAL_RECURRENCE_ARRAY_MAX)
    count++;
  return count;
}

#define COUNT(list) count_list(list, G_N_ELEMENTS(list))
#define SORT(list) rs_sort_items(list, COUNT(list), sizeof *(list), compare_shorts)

/* libical 3.0 gives the wrong times for some rules. This spells those in a way that it gets right,
 * or fails if there is none. */
static gboolean suit_to_library(struct icalrecurrencetype *rule) {
  SORT(rule->by_second);
  SORT(rule->by_minute);
  SORT(rule->by_hour);
  SORT(rule->by_month);
  SORT(rule->by_month_day);
  if (rule->freq == ICAL_YEARLY_RECURRENCE && COUNT(rule->by_month_day) && !COUNT(rule->by_month))
    for (int month = 1; month <= 12; month++)
      rule->by_month[month - 1] = (short)month;
  gboolean is_short = rule->freq < ICAL_MONTHLY_RECURRENCE;
  gboolean has_several_times =
      COUNT(rule->by_hour) > 1 || COUNT(rule->by_minute) > 1 || COUNT(rule->by_second) > 1;
  gboolean limits_own_unit = (rule->freq == ICAL_HOURLY_RECURRENCE && COUNT(rule->by_hour)) ||
                             (rule->freq == ICAL_MINUTELY_RECURRENCE && COUNT(rule->by_minute)) ||
                             (rule->freq == ICAL_SECONDLY_RECURRENCE && COUNT(rule->by_second));
  return rule->freq != ICAL_NO_RECURRENCE && !limits_own_unit &&
         !(rule->freq == ICAL_WEEKLY_RECURRENCE && rule->interval > 1 && has_several_times) &&
         !(is_short && rule->by_month_day[0] < 0) &&
         !(COUNT(rule->by_set_pos) && (is_short || has_several_times)) &&
         !(COUNT(rule->by_week_no) && !COUNT(rule->by_day));
}

gboolean rs_rule_walk(const char *rule, gint64 first, gint64 last, RsRuleTake take, gpointer data) {
  /* libical's tables of zones, which it consults even for floating times, are for one thread. */
  static RsLock lock;
  RS_LOCKED(&lock);
  struct icalrecurrencetype parsed = icalrecurrencetype_from_string(rule);
  parsed.until = to_floating_time(last);
  icalrecur_iterator *iterator =
      suit_to_library(&parsed) ? icalrecur_iterator_new(parsed, to_floating_time(first)) : NULL;
  if (!iterator)
    return FALSE;
  for (gboolean goes_on = TRUE; goes_on;) {
    struct icaltimetype time = icalrecur_iterator_next(iterator);
    RsDate date = {(guint)time.year, (guint)time.month, (guint)time.day};
    goes_on =
        rs_date_is_valid(date) && take(data, rs_date_to_day(date) * RS_DAY + time.hour * RS_HOUR +
                                                 time.minute * RS_MINUTE + time.second);
  }
  icalrecur_iterator_free(iterator);
  return TRUE;
}
