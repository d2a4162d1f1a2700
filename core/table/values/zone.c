#include "table/values/zone.h"

#include "base/bytes.h"
#include "table/values/zone-file.h"

#include <unicode/ucal.h>
#include <unicode/ustring.h>

#define MAX_NAME 64
#define YEAR_1800 (-5364662400)
#define YEAR_2400 13569465600
#define WEEK ((gint64)7 * 86400)

typedef struct {
  gint64 from; /* on the wall clock */
  gint64 instant;
  gint32 offset;
} Era;

struct RsZone {
  GArray *eras;
};

/* ICU's own rules are as old as ICU, but it knows every name. Returns its one name for the zone,
 * which for an offset is such as "GMT+02:00", or NULL. */
static char *find_canonical_name(const char *name) {
  g_autofree char *full = g_strconcat(*name == '+' || *name == '-' ? "GMT" : "", name, NULL);
  UChar given[MAX_NAME], canonical[MAX_NAME];
  UErrorCode status = U_ZERO_ERROR;
  UBool is_known;
  int32_t given_length = 0;
  u_strFromUTF8(given, MAX_NAME, &given_length, full, -1, &status);
  /* Outlook writes such names as "Pacific Standard Time". */
  int32_t length =
      ucal_getTimeZoneIDForWindowsID(given, given_length, NULL, canonical, MAX_NAME, &status);
  if (length <= 0)
    length =
        ucal_getCanonicalTimeZoneID(given, given_length, canonical, MAX_NAME, &is_known, &status);
  return U_SUCCESS(status) ? g_utf16_to_utf8(canonical, length, NULL, NULL, NULL) : NULL;
}

/* ICU keeps such old names as "Asia/Calcutta", which a system may lack. */
static RsZoneRules *open_by_present_name(const char *canonical) {
  g_auto(GStrv) names = rs_zone_file_list();
  for (char **name = names; *name; name++) {
    g_autofree char *other = find_canonical_name(*name);
    if (g_strcmp0(other, canonical) == 0)
      return rs_zone_file_read(*name);
  }
  return NULL;
}

static RsZoneRules *open_fixed(const char *offset) {
  g_autoptr(GTimeZone) fixed = g_time_zone_new_identifier(offset);
  return fixed ? rs_zone_rules_new(g_time_zone_get_offset(fixed, 0), NULL) : NULL;
}

static RsZoneRules *open_rules(const char *name) {
  g_autofree char *canonical = find_canonical_name(name);
  if (!canonical)
    return strchr(name, '/') ? rs_zone_file_read(name) : NULL; /* it may be newer than ICU */
  if (g_str_has_prefix(canonical, "GMT") && canonical[3])
    return open_fixed(canonical + 3);
  if (g_strv_contains((const char *const[]){"GMT", "Etc/GMT", "Etc/UTC", NULL}, canonical))
    return rs_zone_rules_new(0, NULL);
  RsZoneRules *rules = rs_zone_file_read(name);
  if (!rules)
    rules = rs_zone_file_read(canonical);
  return rules ? rules : open_by_present_name(canonical);
}

static int find_interval(GTimeZone *rules, gint64 instant) {
  return g_time_zone_find_interval(rules, G_TIME_TYPE_UNIVERSAL, instant);
}

/* The first instant after `low` that is not in its `interval`. GLib does not list the changes, and
 * takes long to place an instant, so the usual days are tried before a search by halves. */
static gint64 find_change(GTimeZone *rules, gint64 low, int interval, gint64 last_year) {
  gint64 high = YEAR_2400;
  const gint64 guesses[] = {last_year + 52 * WEEK, last_year + 52 * WEEK - 1, last_year + 53 * WEEK,
                            last_year + 53 * WEEK - 1};
  for (gsize i = 0; high - low > 1; i++) {
    gint64 instant = i < G_N_ELEMENTS(guesses) ? guesses[i] : low + (high - low) / 2;
    if (instant > low && instant < high)
      *(find_interval(rules, instant) == interval ? &low : &high) = instant;
  }
  return high;
}

/* In a rule for years to come, GLib takes a second offset of zero for none, and makes one up. That
 * puts Ireland's winters two hours ahead, and so ends them two hours early. */
static gint32 get_excess(GTimeZone *rules, int interval) {
  return g_str_equal(g_time_zone_get_abbreviation(rules, interval), "GMT")
             ? g_time_zone_get_offset(rules, interval)
             : 0;
}

static void add_later_changes(GArray *changes, GTimeZone *rules) {
  RsZoneChange change = g_array_index(changes, RsZoneChange, changes->len - 1);
  const int last_interval = find_interval(rules, G_MAXINT64);
  gint64 start = MAX(change.instant, YEAR_1800);
  int interval = find_interval(rules, start);
  for (gint64 last_year = start, next;
       (next = find_change(rules, start, interval, last_year)) < YEAR_2400; start = next) {
    last_year = start;
    interval = find_interval(rules, next);
    change = (RsZoneChange){next + (interval < last_interval ? get_excess(rules, interval + 1) : 0),
                            change.to,
                            g_time_zone_get_offset(rules, interval) - get_excess(rules, interval)};
    g_array_append_val(changes, change);
  }
}

RsZone *rs_zone_new(const char *name) {
  g_autoptr(RsZoneRules) rules = open_rules(name);
  if (!rules)
    return NULL;
  if (rules->later)
    add_later_changes(rules->changes, rules->later);
  return rs_zone_new_from_changes(rules->changes);
}

static int compare_changes(gconstpointer a, gconstpointer b) {
  gint64 one = ((const RsZoneChange *)a)->instant, other = ((const RsZoneChange *)b)->instant;
  return (one > other) - (one < other);
}

RsZone *rs_zone_new_from_changes(GArray *changes) {
  g_array_sort(changes, compare_changes);
  RsZone *zone = g_atomic_rc_box_new(RsZone);
  zone->eras = g_array_new(FALSE, FALSE, sizeof(Era));
  Era era = {G_MININT64, G_MININT64, g_array_index(changes, RsZoneChange, 0).from};
  g_array_append_val(zone->eras, era);
  for (guint i = 0; i < changes->len; i++) {
    const RsZoneChange *change = &g_array_index(changes, RsZoneChange, i);
    if (change->to == era.offset)
      continue;
    era = (Era){change->instant + MAX(change->to, era.offset), change->instant, change->to};
    g_array_append_val(zone->eras, era);
  }
  return zone;
}

RsZone *rs_zone_ref(RsZone *zone) {
  return zone ? g_atomic_rc_box_acquire(zone) : NULL;
}

static void clear_zone(gpointer zone) {
  g_array_unref(((RsZone *)zone)->eras);
}

void rs_zone_unref(RsZone *zone) {
  if (zone)
    g_atomic_rc_box_release_full(zone, clear_zone);
}

gboolean rs_zone_exists(const char *name) {
  g_autoptr(RsZoneRules) rules = open_rules(name);
  return rules != NULL;
}

gint32 rs_zone_get_offset(const RsZone *zone, gint64 wall_clock) {
  const Era *era = &g_array_index(zone->eras, Era, 0);
  for (guint left = zone->eras->len; left > 1; left -= left / 2)
    era += era[left / 2].from <= wall_clock ? left / 2 : 0;
  return era->offset;
}

gint32 rs_zone_get_offset_at(const RsZone *zone, gint64 instant) {
  const Era *era = &g_array_index(zone->eras, Era, 0);
  for (guint left = zone->eras->len; left > 1; left -= left / 2)
    era += era[left / 2].instant <= instant ? left / 2 : 0;
  return era->offset;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv rs_zone_list(void) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  UErrorCode status = U_ZERO_ERROR;
  UChar units[MAX_NAME];
  char own[MAX_NAME] = "";
  int32_t length = ucal_getDefaultTimeZone(units, MAX_NAME, &status);
  u_strToUTF8(own, MAX_NAME - 1, NULL, units, length, &status);
  if (strchr(own, '/') && !g_str_has_prefix(own, "Etc/"))
    g_strv_builder_add(names, own);
  g_strv_builder_add(names, "UTC");

  g_auto(GStrv) places = rs_zone_file_list();
  rs_sort_items(places, g_strv_length(places), sizeof *places, compare_names);
  for (char **name = places; *name; name++)
    if (!g_str_equal(*name, own))
      g_strv_builder_add(names, *name);
  return g_strv_builder_end(names);
}
