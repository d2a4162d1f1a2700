/* The system's files of zone rules, which GLib cannot read on Windows. */
#pragma once

#include "table/values/zone.h"

typedef struct {
  GArray *changes;  /* of RsZoneChange, in order; the first only tells how things began */
  GTimeZone *later; /* what holds after them; may be NULL */
} RsZoneRules;

/* Takes `later`, which may be NULL. */
RsZoneRules *rs_zone_rules_new(gint32 first_offset, GTimeZone *later);
void rs_zone_rules_free(RsZoneRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsZoneRules, rs_zone_rules_free)

/* By such a name as "Europe/Berlin". NULL if the system has no rules for it. */
RsZoneRules *rs_zone_file_read(const char *name);
/* Those of places, under their present names, in no order. */
GStrv rs_zone_file_list(void);
