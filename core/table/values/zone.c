#include "table/values/zone.h"

#include <unicode/ucal.h>
#include <unicode/ustring.h>

#define MAX_NAME 64
#define YEAR_1800_MS (-5364662400e3)
#define YEAR_2400_MS 13569465600e3

typedef struct {
  gint64 from; /* on the wall clock */
  gint64 instant;
  gint32 offset;
} Era;

struct RsZone {
  GArray *eras;
};

static UCalendar *open_calendar(const char *name) {
  g_autofree char *full = g_strconcat(*name == '+' || *name == '-' ? "GMT" : "", name, NULL);
  UChar given[MAX_NAME], canonical[MAX_NAME];
  UErrorCode status = U_ZERO_ERROR;
  UBool is_known;
  int32_t length = 0;
  u_strFromUTF8(given, MAX_NAME, &length, full, -1, &status);
  /* Outlook writes such names as "Pacific Standard Time". */
  int32_t own_length =
      ucal_getTimeZoneIDForWindowsID(given, length, NULL, canonical, MAX_NAME, &status);
  if (U_SUCCESS(status) && own_length > 0)
    return ucal_open(canonical, own_length, "", UCAL_GREGORIAN, &status);
  length = ucal_getCanonicalTimeZoneID(given, length, canonical, MAX_NAME, &is_known, &status);
  return U_SUCCESS(status) ? ucal_open(canonical, length, "", UCAL_GREGORIAN, &status) : NULL;
}

static gint32 move_to(UCalendar *calendar, UDate instant) {
  UErrorCode status = U_ZERO_ERROR;
  ucal_setMillis(calendar, instant, &status);
  gint32 standard = ucal_get(calendar, UCAL_ZONE_OFFSET, &status);
  return (standard + ucal_get(calendar, UCAL_DST_OFFSET, &status)) / 1000;
}

RsZone *rs_zone_new(const char *name) {
  UCalendar *calendar = open_calendar(name);
  if (!calendar)
    return NULL;
  RsZone *zone = g_new(RsZone, 1);
  zone->eras = g_array_new(FALSE, FALSE, sizeof(Era));
  Era era = {G_MININT64, G_MININT64, move_to(calendar, YEAR_1800_MS)};
  g_array_append_val(zone->eras, era);
  UErrorCode status = U_ZERO_ERROR;
  UDate change;
  while (ucal_getTimeZoneTransitionDate(calendar, UCAL_TZ_TRANSITION_NEXT, &change, &status) &&
         change < YEAR_2400_MS) {
    gint32 offset = move_to(calendar, change);
    era = (Era){(gint64)(change / 1000) + MAX(offset, era.offset), (gint64)(change / 1000), offset};
    g_array_append_val(zone->eras, era);
  }
  ucal_close(calendar);
  return zone;
}

void rs_zone_free(RsZone *zone) {
  if (zone)
    g_array_unref(zone->eras);
  g_free(zone);
}

gboolean rs_zone_exists(const char *name) {
  UCalendar *calendar = open_calendar(name);
  ucal_close(calendar);
  return calendar != NULL;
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

  status = U_ZERO_ERROR;
  UEnumeration *places =
      ucal_openTimeZoneIDEnumeration(UCAL_ZONE_TYPE_CANONICAL_LOCATION, NULL, NULL, &status);
  for (const char *name; (name = uenum_next(places, NULL, &status));)
    if (!g_str_equal(name, own))
      g_strv_builder_add(names, name);
  uenum_close(places);
  return g_strv_builder_end(names);
}
