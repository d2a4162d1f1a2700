#include "table/formats/ics/rule.h"

#include "table/formats/ics/lines.h"
#include "table/values/days.h"
#include "table/values/series.h"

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

static gboolean has_part(RsSpan rule, const char *name) {
  return rs_ics_rule_get_part(rule, name).length > 0;
}

GArray *rs_ics_rule_list(RsSpan rule, gint64 start, gint64 last, guint most) {
  RsSeries series = {.cell = rule, start, CLAMP(last, start, MAX(start, RS_LAST_DAY * RS_DAY))};
  gboolean is_read = FALSE;
  if (!rs_repeat_parse_rule(rule, &series.repeat, &is_read) || !is_read)
    return NULL;
  series.repeat.count = MIN(series.repeat.count - 1, most) + 1;
  g_autofree RsMeetings *meetings = g_new(RsMeetings, 1);
  meetings->count = 0;
  if (rs_series_list(&series, meetings) != RS_SERIES_LISTED || meetings->count > most)
    return NULL;
  GArray *times = g_array_sized_new(FALSE, FALSE, sizeof(gint64), meetings->count);
  for (guint i = 0; i < meetings->count; i++)
    g_array_append_val(times, meetings->of[i].from);
  return times;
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
