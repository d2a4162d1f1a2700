/* The grammar of a time of day and its offset, for moment-text.c. */
#pragma once

#include "table/values/moment-fields.h"
#include "table/values/time-tokens.h"

typedef enum {
  RS_CLOCK_ALONE,      /* in a cell of its own, where 9 and 0930 are times */
  RS_CLOCK_AFTER_DATE, /* where 0930 and 9.30 are */
  RS_CLOCK_AFTER_T,    /* in an ISO timestamp */
  RS_CLOCK_AMID_DATE,  /* before a date's last number, where only the likes of 9:30 and 9am are */
} RsClockPlace;

/* The offset, if there is one, goes into `moment`. The clock is not checked: it may say 25:00. */
gboolean rs_take_clock(const RsToken **at, RsClockPlace place, RsClock *clock, RsMoment *moment);
