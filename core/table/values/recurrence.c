#include "table/values/recurrence.h"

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

gboolean rs_rule_walk(const char *rule, gint64 first, gint64 last, RsRuleTake take, gpointer data) {
  /* libical's tables of zones, which it consults even for floating times, are for one thread. */
  static RsLock lock;
  RS_LOCKED(&lock);
  struct icalrecurrencetype parsed = icalrecurrencetype_from_string(rule);
  parsed.until = to_floating_time(last);
  icalrecur_iterator *iterator = parsed.freq == ICAL_NO_RECURRENCE
                                     ? NULL
                                     : icalrecur_iterator_new(parsed, to_floating_time(first));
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
