/* A time zone with the system's rules, which are kept fresh. Any thread may use one. */
#pragma once

#include <glib.h>

typedef struct RsZone RsZone;

/* NULL unless `name` is such as "Europe/Berlin", "W. Europe Standard Time", "UTC" or "+02:00". */
RsZone *rs_zone_new(const char *name);

typedef struct {
  gint64 instant;
  gint32 from, to; /* offsets */
} RsZoneChange;

/* A zone that a file defines for itself. Sorts `changes`, of which there must be some. */
RsZone *rs_zone_new_from_changes(GArray *changes);
/* Both take NULL. */
RsZone *rs_zone_ref(RsZone *zone);
void rs_zone_unref(RsZone *zone);
gboolean rs_zone_exists(const char *name);

/* Seconds east of UTC. A time that the clocks skip or repeat takes the offset before the change. */
gint32 rs_zone_get_offset(const RsZone *zone, gint64 wall_clock);
/* The same at `instant`, in seconds since 1970 in UTC. */
gint32 rs_zone_get_offset_at(const RsZone *zone, gint64 instant);

/* The zones of all places: the machine's own, UTC, then the others by name. */
GStrv rs_zone_list(void);
