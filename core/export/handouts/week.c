#include "export/handouts/week.h"

#include "booking/when.h"

#include <glib/gi18n-lib.h>

#define MAX_RUNS 4

static void free_entry(gpointer data) {
  RsWeekEntry *entry = data;
  g_free(entry->title);
  g_free(entry->people);
  g_free(entry->place);
  g_array_unref(entry->days);
  g_free(entry);
}

RsWeek *rs_week_new(void) {
  RsWeek *week = g_new0(RsWeek, 1);
  week->entries = g_ptr_array_new_with_free_func(free_entry);
  week->by_look = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return week;
}

void rs_week_free(RsWeek *week) {
  g_ptr_array_unref(week->entries);
  g_hash_table_unref(week->by_look);
  g_free(week);
}

static void add_part(RsWeek *week, const RsAppointment *appointment, gint32 day, RsPeriod hours) {
  guint weekday = rs_day_get_weekday(day);
  g_autofree char *look = g_strdup_printf(
      "%u %d %d\n%s\n%s\n%s", weekday, (int)hours.from, (int)hours.to, appointment->title,
      appointment->people ? appointment->people : "", appointment->place ? appointment->place : "");
  week->first_day = week->entries->len ? MIN(week->first_day, day) : day;
  week->last_day = week->entries->len ? MAX(week->last_day, day) : day;
  RsWeekEntry *entry = g_hash_table_lookup(week->by_look, look);
  if (!entry) {
    entry = g_new(RsWeekEntry, 1);
    *entry = (RsWeekEntry){weekday,
                           hours,
                           hours.to - hours.from == RS_DAY,
                           g_strdup(appointment->title),
                           g_strdup(appointment->people),
                           g_strdup(appointment->place),
                           g_array_new(FALSE, FALSE, sizeof(gint32))};
    g_ptr_array_add(week->entries, entry);
    g_hash_table_insert(week->by_look, g_steal_pointer(&look), entry);
  }
  if (!entry->days->len || g_array_index(entry->days, gint32, entry->days->len - 1) < day)
    g_array_append_val(entry->days, day);
}

void rs_week_add(RsWeek *week, const RsAppointment *appointment, gint32 first, gint32 last) {
  gint64 start = appointment->times.start + appointment->times.start_offset;
  gint64 end = MAX(appointment->times.end + appointment->times.end_offset, start + 1);
  for (gint32 day = MAX(first, rs_day_of(start)); day <= MIN(last, rs_day_of(end - 1)); day++) {
    gint64 midnight = day * RS_DAY;
    add_part(week, appointment, rs_day_of(rs_when_wrap_end(start, MAX(midnight, start))),
             (RsPeriod){MAX(start - midnight, 0), MIN(end - midnight, RS_DAY)});
  }
}

static int compare_entries(gconstpointer a, gconstpointer b) {
  const RsWeekEntry *first = *(RsWeekEntry *const *)a, *second = *(RsWeekEntry *const *)b;
  return first->weekday != second->weekday ? RS_COMPARE(first->weekday, second->weekday)
                                           : RS_COMPARE(first->hours.from, second->hours.from);
}

/* Of a run of entries that overlap one another, from `first`. Returns its end. */
static guint share_lanes(RsWeek *week, guint first) {
  RsWeekEntry **entries = (RsWeekEntry **)week->entries->pdata;
  g_autoptr(GArray) ends = g_array_new(FALSE, TRUE, sizeof(gint64));
  guint end = first;
  for (gint64 reach = RS_DAY;
       end < week->entries->len && entries[end]->weekday == entries[first]->weekday &&
       entries[end]->hours.from < reach;
       end++) {
    RsWeekEntry *entry = entries[end];
    reach = end == first ? entry->hours.to : MAX(reach, entry->hours.to);
    entry->lane = 0;
    while (entry->lane < ends->len && g_array_index(ends, gint64, entry->lane) > entry->hours.from)
      entry->lane++;
    g_array_set_size(ends, MAX(ends->len, entry->lane + 1));
    g_array_index(ends, gint64, entry->lane) = entry->hours.to;
  }
  for (guint i = first; i < end; i++)
    entries[i]->n_lanes = ends->len;
  week->most_lanes = MAX(week->most_lanes, ends->len);
  return end;
}

static gint32 get_monday(gint32 day) {
  return day - (gint32)rs_day_get_weekday(day);
}

void rs_week_arrange(RsWeek *week) {
  g_ptr_array_sort(week->entries, compare_entries);
  for (guint first = 0; first < week->entries->len;)
    first = share_lanes(week, first);
  g_autoptr(GHashTable) mondays = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < week->entries->len; i++) {
    const RsWeekEntry *entry = week->entries->pdata[i];
    for (guint day = 0; day < entry->days->len; day++)
      g_hash_table_add(mondays,
                       GINT_TO_POINTER(get_monday(g_array_index(entry->days, gint32, day))));
    if (!entry->is_all_day)
      week->hours = week->hours.to ? (RsPeriod){MIN(week->hours.from, entry->hours.from),
                                                MAX(week->hours.to, entry->hours.to)}
                                   : entry->hours;
  }
  if (!week->entries->len)
    return;
  gint32 first = get_monday(week->first_day);
  week->n_weeks = (guint)(week->last_day - first) / 7 + 1;
  if (week->n_weeks - g_hash_table_size(mondays) > MIN(RS_WEEK_MAX_BREAKS, week->n_weeks / 3))
    return;
  for (gint32 monday = first; monday < week->last_day; monday += 7)
    if (!g_hash_table_contains(mondays, GINT_TO_POINTER(monday)))
      week->breaks[week->n_breaks++] = monday;
  week->n_weeks -= week->n_breaks;
}

static char *name_day(const RsWeek *week, gint32 day) {
  if (rs_day_is_undated(day))
    return g_strdup_printf("%u", rs_undated_from_day(day).week);
  return week->last_day - week->first_day < 365 ? rs_when_brief_day(day * RS_DAY)
                                                : rs_when_date_in_words(day * RS_DAY);
}

static void append_run(GString *text, const RsWeek *week, gint32 first, gint32 last) {
  g_autofree char *from = name_day(week, first), *to = name_day(week, last);
  g_string_append_printf(text, "%s%s", text->len ? ", " : "", from);
  if (last != first)
    g_string_append_printf(text, "–%s", to);
}

char *rs_week_describe_breaks(const RsWeek *week) {
  guint count = week->n_breaks;
  if (!count)
    return NULL;
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    append_run(list, week, week->breaks[i], week->breaks[i]);
  if (rs_day_is_undated(week->first_day))
    /* Translators: "7", or "7, 8". */
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Nothing in week %s.", "Nothing in weeks %s.", count),
        list->str);
  /* Translators: the dates of Mondays. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Nothing in the week of %s.",
                                     "Nothing in the weeks of %s.", count),
                         list->str);
}

static gboolean is_fortnightly(const gint32 *days, guint count) {
  for (guint i = 1; i < count; i++)
    if (days[i] - days[i - 1] != 14)
      return FALSE;
  return count > MAX_RUNS;
}

char *rs_week_describe_days(const RsWeek *week, const RsWeekEntry *entry, RsCycle cycle) {
  const gint32 *days = &g_array_index(entry->days, gint32, 0);
  guint count = entry->days->len;
  gboolean is_undated = rs_day_is_undated(days[0]);
  if (cycle && is_undated)
    return count == 1 ? g_strdup(rs_when_turn(cycle, rs_undated_from_day(days[0]).week % 2 == 1))
                      : NULL;
  if (count == week->n_weeks)
    return NULL;
  g_autoptr(GString) runs = g_string_new(NULL);
  if (is_fortnightly(days, count)) {
    append_run(runs, week, days[0], days[count - 1]);
    /* Translators: "1–11", or "11 Jan–22 Mar". */
    return g_strdup_printf(is_undated ? _("Every other week, %s") : _("Fortnightly, %s"),
                           runs->str);
  }
  guint n_runs = 0;
  for (guint first = 0, last = 0; first < count; first = ++last, n_runs++) {
    while (last + 1 < count && days[last + 1] == days[last] + 7)
      last++;
    append_run(runs, week, days[first], days[last]);
  }
  if (is_undated)
    /* Translators: "1–6, 8–12". */
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Week %s", "Weeks %s", count), runs->str);
  return n_runs > 2 * MAX_RUNS ? rs_when_repeats(count, days[0] * RS_DAY, days[count - 1] * RS_DAY)
                               : g_strdup(runs->str);
}
