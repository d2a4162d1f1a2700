#include "table/values/repeat.h"

#include "table/values/days.h"
#include "table/values/recurrence.h"

#define MAX_RULE_BYTES 4096

static const char *const frequency_names[] = {NULL,    "SECONDLY", "MINUTELY", "HOURLY",
                                              "DAILY", "WEEKLY",   "MONTHLY",  "YEARLY"};
static const char *const day_names[] = {"MO", "TU", "WE", "TH", "FR", "SA", "SU"};

static int find_name(const char *const *names, int count, const char *name) {
  while (count-- && g_strcmp0(names[count], name) != 0)
    continue;
  return count;
}

static gboolean parse_count(const char *text, guint most, guint *count) {
  guint64 number = 0;
  gboolean is_read = g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT64, &number, NULL);
  *count = (guint)MIN(number, most);
  return is_read;
}

/* The parts of the cell's one rule, in capitals; NULL if it has none, or has more than a rule and
 * its DTSTART. */
static GStrv split_rule(RsSpan cell) {
  if (!cell.length || cell.length > MAX_RULE_BYTES || !memchr(cell.data, '=', cell.length))
    return NULL;
  g_autofree char *text = g_ascii_strup(cell.data, (gssize)cell.length);
  g_auto(GStrv) lines = g_strsplit_set(text, " \r\n", -1);
  g_autoptr(GString) rule = g_string_new(NULL);
  for (GStrv line = lines; *line; line++) {
    gboolean goes_on =
        !rule->len || rule->str[rule->len - 1] == ';' || rule->str[rule->len - 1] == ',';
    if (!**line || g_str_has_prefix(*line, "DTSTART"))
      continue;
    if (!goes_on)
      return NULL;
    g_string_append(rule, *line + (g_str_has_prefix(*line, "RRULE:") ? strlen("RRULE:") : 0));
  }
  return g_strsplit(rule->str, ";", -1);
}

static gboolean parse_rule_days(const char *value, RsRepeat *repeat) {
  g_auto(GStrv) items = g_strsplit(value, ",", -1);
  for (GStrv item = items; *item; item++) {
    char *name;
    gint64 nth = g_ascii_strtoll(*item, &name, 10);
    int day = find_name(day_names, 7, name);
    if (day < 0 || nth < -53 || nth > 53 || (name > *item && !nth))
      return FALSE;
    repeat->has_more_parts |= item > items && nth != repeat->nth;
    repeat->weekdays |= 1U << day;
    repeat->nth = nth ? (int)nth : repeat->nth;
  }
  return *items != NULL;
}

static gboolean parse_rule_part(const char *name, const char *value, RsRepeat *repeat) {
  if (g_str_equal(name, "FREQ")) {
    int frequency = find_name(frequency_names, G_N_ELEMENTS(frequency_names), value);
    repeat->frequency = (RsFrequency)MAX(frequency, RS_ONCE);
    return TRUE;
  }
  if (g_str_equal(name, "WKST")) {
    repeat->week_start = (guint)find_name(day_names, 7, value);
    return repeat->week_start < 7;
  }
  if (g_str_equal(name, "INTERVAL"))
    return parse_count(value, G_MAXUINT, &repeat->interval) && repeat->interval <= RS_MAX_INTERVAL;
  if (g_str_equal(name, "COUNT"))
    return parse_count(value, G_MAXUINT, &repeat->count);
  if (g_str_equal(name, "UNTIL"))
    return rs_moment_parse_date(rs_span_of(value), RS_DATE_ORDER_UNKNOWN, &repeat->until) ==
           RS_MOMENT_OK;
  if (g_str_equal(name, "BYDAY"))
    return parse_rule_days(value, repeat);
  if (g_str_has_prefix(name, "X-") ||
      (g_str_equal(name, "RSCALE") && g_str_equal(value, "GREGORIAN")))
    return TRUE;
  if (g_str_equal(name, "BYMONTHDAY") && !strchr(value, ','))
    repeat->month_day = (int)CLAMP(g_ascii_strtoll(value, NULL, 10), -31, 31);
  else
    repeat->has_more_parts = TRUE;
  return rs_rule_part_is_number_list(name, value);
}

static gboolean parse_rule(GStrv parts, RsRepeat *repeat) {
  repeat->is_rule = TRUE;
  for (GStrv part = parts; *part; part++) {
    char *equals = strchr(*part, '=');
    if (!**part)
      continue;
    if (!equals)
      return FALSE;
    *equals = '\0';
    if (find_name((const char *const *)parts, (int)(part - parts), *part) >= 0 ||
        !parse_rule_part(*part, equals + 1, repeat))
      return FALSE;
  }
  repeat->has_more_parts |= repeat->month_day && repeat->frequency != RS_MONTHLY;
  return repeat->frequency && (!repeat->nth || repeat->frequency >= RS_MONTHLY);
}

gboolean rs_repeat_parse_rule(RsSpan cell, RsRepeat *repeat, gboolean *is_read) {
  *repeat = (RsRepeat){.interval = 1};
  g_auto(GStrv) parts = split_rule(cell);
  *is_read = parts && parse_rule(parts, repeat);
  return parts != NULL;
}

char *rs_repeat_dup_rule(const RsRepeat *repeat, RsSpan cell) {
  GString *rule = g_string_new(NULL);
  g_string_printf(rule, "FREQ=%s;INTERVAL=%u;WKST=%s", frequency_names[repeat->frequency],
                  repeat->interval, day_names[repeat->week_start]);
  g_auto(GStrv) parts = repeat->is_rule ? split_rule(cell) : NULL;
  for (GStrv part = parts; part && *part; part++)
    if (g_str_has_prefix(*part, "BY"))
      g_string_append_printf(rule, ";%s", *part);
  if (!parts && repeat->month_day)
    g_string_append_printf(rule, ";BYMONTHDAY=%d", repeat->month_day);
  for (guint day = 0; !parts && day < 7; day++) {
    if (!(repeat->weekdays >> day & 1))
      continue;
    g_string_append(rule, repeat->weekdays & ((1U << day) - 1) ? "," : ";BYDAY=");
    if (repeat->nth)
      g_string_append_printf(rule, "%d", repeat->nth);
    g_string_append(rule, day_names[day]);
  }
  return g_string_free(rule, FALSE);
}

gint32 rs_week_number(RsWeekNumbering numbering, gint32 day) {
  if (!numbering.is_iso)
    return (gint32)(rs_floor_to(day - numbering.first_day, 7) / 7) + 1;
  /* A week is of the year that has its Thursday. */
  gint32 thursday = CLAMP(day - (gint32)rs_day_get_weekday(day) + 3, RS_FIRST_DAY, RS_LAST_DAY);
  return (thursday - rs_date_to_day((RsDate){rs_date_from_day(thursday).year, 1, 1})) / 7 + 1;
}
