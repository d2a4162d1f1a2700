/* What a row of a bookings file turns into. Spans are borrowed from whatever filled them in. */
#pragma once

#include "table/table.h"

typedef enum {
  RS_BOOKING_ZONED = 1 << 0,      /* times are instants; else wall-clock times, with offset 0 */
  RS_BOOKING_WHOLE_DAYS = 1 << 1, /* nights or whole days: no times of its own */
  RS_BOOKING_OPEN_END = 1 << 2,   /* read as nights, though nobody said that the last day is free */
  RS_BOOKING_PART = 1 << 3,       /* its row has other bookings: more meetings, or more rooms */
  RS_BOOKING_EXTRA = 1 << 4,      /* not the first booking of its row */
  RS_BOOKING_NIGHTS = 1 << 5,     /* whole days whose end is the day of departure */
  RS_BOOKING_MEETING = 1 << 6,    /* one of its row's several meetings; so it is a PART */
  RS_BOOKING_PERIODS = 1 << 7,    /* its times stand for periods: see table/values/undated.h */
  RS_BOOKING_FIXED = 1 << 8,      /* an entry of a grid, which holds its room and never moves */
  RS_BOOKING_PERSON = 1 << 9,     /* its `room` is one of its row's people: see reading/kinds.h */
  RS_BOOKING_AT_HOME = 1 << 10,   /* it has the offsets of the home zone: see reading/reading.h */
} RsBookingFlags;

typedef struct {
  RsSpan room;                     /* UTF-8, as this row spells it, trimmed */
  RsSpan room_key;                 /* see table/values/natural.h */
  gint64 start, end;               /* seconds since 1970; the end is not part of the booking */
  gint32 start_offset, end_offset; /* seconds east of UTC, as written */
  guint flags;
  RsRow row;
} RsBooking;

typedef enum { RS_ROW_NONE, RS_ROW_CHECKED, RS_ROW_IGNORED, RS_ROW_PROBLEM } RsRowKind;

/* A row that was not checked. rs_source_explain() puts the reason into words. */
typedef struct {
  RsRowKind kind;
  guint32 reason; /* the row parser's own code */
  RsRow row;
} RsUnchecked;
