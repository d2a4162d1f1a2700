#include "reading/row-zones.h"

#include "table/values/moment.h"
#include "table/values/natural.h"

void rs_row_zones_init(RsRowZones *zones, int column, const char *first, gboolean differ) {
  *zones = (RsRowZones){column, rs_natural_trim(rs_span_of(first)), differ};
  zones->known =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rs_zone_free);
  rs_lock_init(&zones->lock);
}

void rs_row_zones_clear(RsRowZones *zones) {
  g_hash_table_unref(zones->known);
  rs_lock_clear(&zones->lock);
}

/* "BST" and "UTC+2" mean what they do after a time. To ICU, the first is in Bangladesh. */
static char *name_zone(RsSpan utf8) {
  g_autofree char *time = g_strdup_printf("12:00:00 %.*s", (int)utf8.length, utf8.data);
  RsMoment moment;
  if (rs_moment_parse_time(rs_span_of(time), &moment) != RS_MOMENT_OK ||
      !(moment.flags & RS_MOMENT_HAS_OFFSET))
    return rs_span_dup(utf8);
  int minutes = ABS(moment.offset) / 60;
  return g_strdup_printf("%c%02d:%02d", moment.offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

const RsZone *rs_row_zones_get(RsRowZones *zones, RsSpan utf8) {
  g_autofree char *name = name_zone(utf8);
  RS_LOCKED(&zones->lock);
  RsZone *zone = g_hash_table_lookup(zones->known, name);
  if (!zone && *name && (zone = rs_zone_new(name)))
    g_hash_table_insert(zones->known, g_steal_pointer(&name), zone);
  return zone;
}
