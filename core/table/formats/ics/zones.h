/* The time zones of one calendar, and the times that are written in them. */
#pragma once

#include "table/formats/ics/lines.h"
#include "table/values/zone.h"

#define RS_ICS_MAX_ZONES 1000

typedef struct {
  char *id;         /* as TZID has it */
  char *label;      /* as a row has it */
  char *definition; /* the unfolded lines of its VTIMEZONE, each with a line feed; or NULL */
  RsZone *rules;    /* NULL if neither the system nor the file knows it */
  gboolean is_looked_up;
  gboolean is_known; /* to the system, by its label */
} RsIcsZone;

typedef struct RsIcsZones RsIcsZones;

RsIcsZones *rs_ics_zones_new(void);
void rs_ics_zones_free(RsIcsZones *zones);

/* Of several definitions, the first counts. */
void rs_ics_zones_define(RsIcsZones *zones, RsSpan id, RsSpan definition);
/* Adds it if it is new, so all definitions must have come. NULL for an empty `id`. */
const RsIcsZone *rs_ics_zones_get(RsIcsZones *zones, RsSpan id);
/* Adds nothing, so any thread may call it. It may return one that is not looked up, or NULL. */
const RsIcsZone *rs_ics_zones_find(const RsIcsZones *zones, RsSpan id);
const RsIcsZone *rs_ics_zones_get_utc(const RsIcsZones *zones);
/* Whether there were more than RS_ICS_MAX_ZONES, or their definitions took too much memory. */
gboolean rs_ics_zones_overflowed(const RsIcsZones *zones);

typedef struct {
  gint64 clock;          /* seconds since 1970, as written */
  const RsIcsZone *zone; /* NULL for a date, and for a floating time */
  gboolean is_date;
} RsIcsTime;

/* Reads `value`, which is that of `line` or one of its list. `line` may be NULL. */
gboolean rs_ics_time_parse(RsIcsZones *zones, const RsIcsLine *line, RsSpan value, RsIcsTime *time);
/* A time that no zone places counts as UTC. */
gint64 rs_ics_time_get_instant(RsIcsTime time);
/* What the clocks of `zone` show then. Unless both have rules, that is its own clock. */
gint64 rs_ics_time_get_clock(RsIcsTime time, const RsIcsZone *zone);

static inline gboolean rs_ics_zone_has_rules(const RsIcsZone *zone) {
  return zone && zone->rules;
}
