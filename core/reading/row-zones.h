/* A column that names each row's time zone. While all rows name the same, it changes nothing. */
#pragma once

#include "base/bytes.h"
#include "base/lock.h"
#include "table/values/zone.h"

typedef struct {
  int column;      /* or RS_NO_COLUMN */
  RsSpan first;    /* what the first row says */
  gboolean differ; /* so each row is read in its own */
  RsLock lock;
  GHashTable *known; /* from a name to its RsZone */
} RsRowZones;

void rs_row_zones_init(RsRowZones *zones, int column, const char *first, gboolean differ);
void rs_row_zones_clear(RsRowZones *zones);
/* NULL if the cell names no zone. Any thread may ask. */
const RsZone *rs_row_zones_get(RsRowZones *zones, RsSpan utf8);
