#include "table/formats/ics/rule.h"

#include "table/formats/ics/lines.h"
#include "table/values/days.h"

#include <libical/ical.h>

static const char *const weekdays[] = {"MO", "TU", "WE", "TH", "FR", "SA", "SU"};

RsSpan rs_ics_rule_get_part(RsSpan rule, const char *name) {
  while (rule.length) {
    RsSpan part = rs_ics_take_item(&rule, ';');
    if (rs_ics_says(rs_ics_take_item(&part, '='), name))
      return part;
  }
  return rs_span_of("");
}

static void append_without(RsSpan rule, const char *const *names, GString *text) {
  for (const gsize start = text->len; rule.length;) {
    RsSpan part = rs_ics_trim(rs_ics_take_item(&rule, ';')), rest = part;
    RsSpan name = rs_ics_take_item(&rest, '=');
    gboolean is_kept = part.length > 0;
    for (const char *const *other = names; *other; other++)
      is_kept &= !rs_ics_says(name, *other);
    if (is_kept)
      rs_string_append_span(g_string_append(text, text->len > start ? ";" : ""), part);
  }
}

GArray *rs_ics_rule_list(RsSpan rule, gint64 start, gint64 last, guint most) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_without(rule, (const char *const[]){"UNTIL", NULL}, text);
  struct icalrecurrencetype parsed = icalrecurrencetype_from_string(text->str);
  parsed.until = icaltime_null_time();
  icalrecur_iterator *times =
      icalrecur_iterator_new(parsed, icaltime_from_timet_with_zone(start, 0, NULL));
  if (!times)
    return NULL;
  g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(gint64));
  for (struct icaltimetype next;
       list->len <= most && !icaltime_is_null_time(next = icalrecur_iterator_next(times));) {
    gint64 clock = rs_date_to_day((RsDate){next.year, next.month, next.day}) * RS_DAY +
                   next.hour * 3600 + next.minute * 60 + next.second;
    if (clock > last)
      break;
    g_array_append_val(list, clock);
  }
  icalrecur_iterator_free(times);
  return list->len <= most ? g_steal_pointer(&list) : NULL;
}

static gboolean has_part(RsSpan rule, const char *name) {
  return rs_ics_rule_get_part(rule, name).length > 0;
}

static gboolean append_weekdays(const char *name, RsSpan list, gint64 days, GString *rule) {
  g_string_append_printf(rule, ";%s", name);
  for (char before = '='; list.length; before = ',') {
    RsSpan item = rs_ics_take_item(&list, ',');
    int day = 0;
    while (day < 7 && !rs_ics_says(item, weekdays[day]))
      day++;
    if (day == 7)
      return FALSE;
    g_string_append(g_string_append_c(rule, before), weekdays[(day + days % 7 + 7) % 7]);
  }
  return TRUE;
}

gboolean rs_ics_rule_shift(RsSpan rule, gint64 start, gint64 shift, GString *shifted) {
  const RsDate old = rs_date_from_day(rs_day_of(start)),
               new = rs_date_from_day(rs_day_of(start + shift));
  const gint64 days = (gint64)rs_day_of(start + shift) - rs_day_of(start);
  const RsSpan frequency = rs_ics_rule_get_part(rule, "FREQ");
  const gboolean is_by_days = rs_ics_says(frequency, "DAILY") || rs_ics_says(frequency, "WEEKLY");
  const gboolean is_by_months =
      rs_ics_says(frequency, "MONTHLY") || rs_ics_says(frequency, "YEARLY");
  if (shift && (!(is_by_days || is_by_months) || has_part(rule, "BYHOUR") ||
                has_part(rule, "BYMINUTE") || has_part(rule, "BYSECOND")))
    return FALSE;
  if (!days) {
    append_without(rule, (const char *const[]){"COUNT", "UNTIL", NULL}, shifted);
    return TRUE;
  }
  if (has_part(rule, "BYMONTH") || has_part(rule, "BYMONTHDAY") || has_part(rule, "BYYEARDAY") ||
      has_part(rule, "BYWEEKNO") || has_part(rule, "BYSETPOS"))
    return FALSE;
  append_without(rule, (const char *const[]){"COUNT", "UNTIL", "BYDAY", "WKST", NULL}, shifted);
  if (!has_part(rule, "BYDAY"))
    return is_by_days || (MAX(old.day, new.day) <= 28 && days == (gint64) new.day - old.day);
  /* The weeks move with their days, so that every other week keeps the same meetings. */
  RsSpan first_day = has_part(rule, "WKST") ? rs_ics_rule_get_part(rule, "WKST") : rs_span_of("MO");
  return is_by_days &&
         append_weekdays("BYDAY", rs_ics_rule_get_part(rule, "BYDAY"), days, shifted) &&
         append_weekdays("WKST", first_day, days, shifted);
}
