/* When a series meets. Weekdays, weeks, repeats and the rules of calendars all come to this. Its
 * times are on the wall clock, so that a meeting keeps its hour when the clocks change. */
#pragma once

#include "table/values/repeat.h"

#define RS_MAX_MEETINGS 100000

typedef struct {
  RsRepeat repeat;    /* its `weekdays` and `weeks` are those of the row, from whichever cells */
  RsSpan cell;        /* that the repeat was parsed from; needed only if it has more parts */
  gint64 first, last; /* the earliest and the latest start; the first gives the time of day */
  gint64 length;      /* of each meeting */
  RsWeekNumbering numbering;
} RsSeries;

typedef enum { RS_SERIES_LISTED, RS_SERIES_TOO_LONG, RS_SERIES_UNREADABLE } RsSeriesStatus;

/* Only the pages that are used take memory. */
typedef struct {
  guint count;
  RsPeriod of[RS_MAX_MEETINGS + 1];
} RsMeetings;

/* Appends its meetings in order, and stops as soon as there are too many. */
RsSeriesStatus rs_series_list(const RsSeries *series, RsMeetings *meetings);
