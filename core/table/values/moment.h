/* Dates, times and durations as people write them. Nothing here depends on the machine's zone or
 * locale, and all of it may be called from any thread. Cells are UTF-8 and need no padding. */
#pragma once

#include "base/bytes.h"
#include "table/values/calendar.h"

typedef enum { RS_DATE_ORDER_UNKNOWN, RS_DATE_ORDER_DMY, RS_DATE_ORDER_MDY } RsDateOrder;

typedef enum {
  RS_MOMENT_HAS_DATE = 1 << 0,
  RS_MOMENT_HAS_TIME = 1 << 1,
  RS_MOMENT_HAS_OFFSET = 1 << 2,
  /* What a date such as 3/4/2024 says of the file's order. Set also if it cannot be read. */
  RS_MOMENT_PROVES_DMY = 1 << 3,
  RS_MOMENT_PROVES_MDY = 1 << 4,
  RS_MOMENT_EITHER_ORDER = 1 << 5, /* both orders fit, and give different days */
  RS_MOMENT_BARE_NUMBER = 1 << 6,  /* such as 45306 or 0930, which may be no moment at all */
  RS_MOMENT_HAS_MERIDIEM = 1 << 7, /* the time says AM or PM */
  /* Only for writing; see table/values/undated.h. */
  RS_MOMENT_IS_UNDATED = 1 << 14, /* the day is written as "Mon" or "Week 3 Mon" */
  RS_MOMENT_IS_LESSON = 1 << 15,  /* the time is written as "period 6" */
} RsMomentFlags;

typedef struct {
  gint32 day;    /* since 1970-01-01, for the years 1 to 9999 */
  gint32 second; /* of the day, up to and including 24:00 */
  gint32 offset; /* seconds east of UTC */
  guint flags;
} RsMoment;

typedef enum {
  RS_MOMENT_OK,
  RS_MOMENT_EMPTY,
  RS_MOMENT_UNREADABLE,
  RS_MOMENT_NOT_ON_CALENDAR, /* 30 February, or 25:00 */
} RsMomentStatus;

/* Reads a date, with or without a time and an offset. With no `order`, a date is read in whichever
 * order fits, day first if both do. A dotted date is always day first, and says nothing of the
 * order. Two-digit years are 1969 to 2068. A serial number has five digits before its fraction. */
RsMomentStatus rs_moment_parse_date(RsSpan cell, RsDateOrder order, RsMoment *moment);
/* Reads a cell of a column of times, where 0930 and 9.30 are times; with or without an offset.
 * A date beside the time is dropped if it is a dummy (1970-01-01 or before). Any other is kept,
 * with RS_MOMENT_HAS_DATE, and read as with no order. */
RsMomentStatus rs_moment_parse_time(RsSpan cell, RsMoment *moment);

/* If the cell ends in a space and a time such as 09:00 or 9:00 AM, reads that time, and returns how
 * many bytes stand before them. Else 0. */
gsize rs_moment_split_time(RsSpan cell, RsMoment *time);

/* The longest is "2024-01-15 09:00:30+02:00". */
#define RS_MOMENT_TEXT_MAX 32
/* Writes the parts that the flags name, as ISO does, with seconds only if there are any. Returns
 * the end; writes no NUL. */
char *rs_moment_format(const RsMoment *moment, char *to);

/* Reads "1:30", "90 min", "1h30", "2 nights", "PT90M". A bare number takes `unit` seconds each. */
typedef struct {
  gint64 seconds;
  gboolean needs_unit; /* a bare number, and `unit` was 0; the status is still OK */
  gboolean in_days;    /* given in whole days, nights or weeks */
} RsDuration;

RsMomentStatus rs_duration_parse(RsSpan cell, gint64 unit, RsDuration *duration);
/* The seconds in a unit that `text` names, such as "min" or "Duration (hours)"; else 0. */
gint64 rs_duration_find_unit(const char *text);

/* Reads "MWF", "TR", "TuTh", "Mon;Wed", "Mo-Fr". Bit 0 is Monday; 0 if the cell is no such list,
 * or may mean two things, as "M-W" does. */
guint rs_weekdays_parse(RsSpan cell);
