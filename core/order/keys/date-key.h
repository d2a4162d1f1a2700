/* Dates, with or without a time, and times of day alone, to any fraction of a second. */
#pragma once

#include "table/values/moment.h"

typedef struct {
  RsMoment moment;
  RsSpan fraction; /* the digits after the second, in the cell, without zeros at their end */
} RsInstant;

/* Reads trimmed UTF-8. The moment's flags tell of the date order even if it cannot be read. */
gboolean rs_instant_parse(RsSpan cell, RsDateOrder order, RsInstant *instant);
/* See order/keys/key-bytes.h. Times with no date come before all dates. */
void rs_instant_key_append(GString *key, const RsInstant *instant);
