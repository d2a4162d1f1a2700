#include "table/formats/ics/rule.h"

#include "table/formats/ics/lines.h"
#include "table/values/days.h"
#include "table/values/recurrence.h"

/* libical tries each day or shorter step of a rule, whether or not it gives a time. */
#define MAX_STEPS 300000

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

static gboolean is_weekday_list(RsSpan list) {
  while (list.length) {
    g_autofree char *item = rs_span_dup(rs_ics_take_item(&list, ','));
    gint64 nth = g_ascii_strtoll(item, NULL, 10);
    if (nth < -53 || nth > 53)
      return FALSE;
  }
  return TRUE;
}

/* The parts that libical needs, in capitals; or NULL if a number is out of range. */
static char *dup_for_walk(RsSpan rule) {
  g_autofree char *capitals = g_ascii_strup(rule.data, (gssize)rule.length);
  g_autoptr(GString) text = g_string_new(NULL);
  for (RsSpan rest = rs_span_of(capitals); rest.length;) {
    RsSpan part = rs_ics_trim(rs_ics_take_item(&rest, ';'));
    g_autofree char *name = rs_span_dup(rs_ics_take_item(&part, '=')), *value = rs_span_dup(part);
    if (!*name || g_str_has_prefix(name, "X-") || g_str_equal(name, "UNTIL") ||
        g_str_equal(name, "COUNT") ||
        (g_str_equal(name, "RSCALE") && g_str_equal(value, "GREGORIAN")))
      continue;
    if (g_str_equal(name, "BYDAY") ? !is_weekday_list(part)
        : g_str_equal(name, "INTERVAL")
            ? !g_ascii_string_to_unsigned(value, 10, 1, G_MAXINT16, NULL, NULL)
            : !g_str_equal(name, "FREQ") && !g_str_equal(name, "WKST") &&
                  !rs_rule_part_is_number_list(name, value))
      return NULL;
    g_string_append_printf(text, "%s%s=%s", text->len ? ";" : "", name, value);
  }
  return g_string_free(g_steal_pointer(&text), FALSE);
}

typedef struct {
  GArray *times;
  gint64 start;
  guint64 most;
} List;

static gboolean take_time(gpointer data, gint64 time) {
  const List *list = data;
  if (time > list->start && list->times->len < list->most)
    g_array_append_val(list->times, time);
  return list->times->len < list->most;
}

GArray *rs_ics_rule_list(RsSpan rule, gint64 start, gint64 last, guint most) {
  g_autofree char *text = dup_for_walk(rule),
                  *count = rs_span_dup(rs_ics_rule_get_part(rule, "COUNT"));
  const RsSpan frequency = rs_ics_rule_get_part(rule, "FREQ");
  const gint64 step = rs_ics_says(frequency, "SECONDLY")   ? 1
                      : rs_ics_says(frequency, "MINUTELY") ? RS_MINUTE
                      : rs_ics_says(frequency, "HOURLY")   ? RS_HOUR
                                                           : RS_DAY;
  g_autoptr(GArray) times = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(gint64)), start);
  List list = {times, start, G_MAXUINT64};
  if (!text || (*count && !g_ascii_string_to_unsigned(count, 10, 1, G_MAXUINT64, &list.most, NULL)))
    return NULL;
  list.most = MIN(list.most, most + 1);
  const gint64 end = MIN(MIN(last, start + MAX_STEPS * step), RS_LAST_DAY * RS_DAY);
  if (end > start && !rs_rule_walk(text, start, end, take_time, &list))
    return NULL;
  const gboolean is_whole = times->len == list.most || end == last || step == RS_DAY;
  return is_whole && times->len <= most ? g_steal_pointer(&times) : NULL;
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
