/* The cells that say when a row meets: its weeks, its periods, how it repeats, and lists of dates.
 * They take trimmed UTF-8, in the languages of data/vocabulary. Any thread may call them. */
#pragma once

#include "table/values/moment.h"
#include "table/values/undated.h"

#define RS_ODD_WEEKS 0xAAAAAAAAAAAAAAAAU

typedef enum { RS_WEEKS_ANY, RS_WEEKS_ODD, RS_WEEKS_EVEN } RsWeekParity;

/* All zeros is every week. */
typedef struct {
  guint64 numbers;      /* bit n is week n; 0 if it names none */
  RsWeekParity parity;  /* only if it names no numbers */
  gboolean is_lettered; /* the odd weeks are called A, and the even ones B */
} RsWeeks;

/* "1-6,8-12", "odd", "1-15 even", "Week B", "110110". An empty cell is every week. */
gboolean rs_weeks_parse(RsSpan cell, RsWeeks *weeks);

static inline gboolean rs_weeks_are_all(const RsWeeks *weeks) {
  return !weeks->numbers && !weeks->parity;
}

static inline gboolean rs_weeks_have(const RsWeeks *weeks, gint32 number) {
  if (weeks->numbers)
    return (guint32)number < RS_UNDATED_WEEKS && weeks->numbers >> number & 1;
  return !weeks->parity || (number & 1) == (weeks->parity == RS_WEEKS_ODD);
}

/* The weeks that a timetable with no dates needs for them. Odd and even ones take two. */
static inline guint64 rs_weeks_to_reach(const RsWeeks *weeks) {
  return weeks->parity ? 1 << 1 | 1 << 2 : weeks->numbers;
}

/* How weeks are numbered: as ISO does, or on from the first day of week 1. */
typedef struct {
  gboolean is_iso;
  gint32 first_day;
} RsWeekNumbering;

gint32 rs_week_number(RsWeekNumbering numbering, gint32 day);

/* "6", "6 7", "1-2", "P3": bit n is period n. 0 if the cell is no such list. */
guint64 rs_periods_parse(RsSpan cell);

static inline guint64 rs_bits_between(guint first, guint last) {
  return (G_MAXUINT64 >> (63 - last)) & (G_MAXUINT64 << first);
}

/* For these three, `bits` must not be 0. */
static inline guint rs_bits_get_lowest(guint64 bits) {
  return (guint)__builtin_ctzll(bits);
}

static inline guint rs_bits_get_highest(guint64 bits) {
  return 63 - (guint)__builtin_clzll(bits);
}

/* Takes the lowest run of set bits out of them. */
static inline void rs_bits_take_run(guint64 *bits, guint *first, guint *last) {
  guint64 rest = *bits & (*bits + (*bits & -*bits));
  *first = rs_bits_get_lowest(*bits);
  *last = rs_bits_get_highest(*bits ^ rest);
  *bits = rest;
}

#define RS_MAX_INTERVAL G_MAXINT16

typedef enum {
  RS_ONCE,
  RS_SECONDLY,
  RS_MINUTELY,
  RS_HOURLY,
  RS_DAILY,
  RS_WEEKLY,
  RS_MONTHLY,
  RS_YEARLY,
} RsFrequency;

typedef struct {
  RsFrequency frequency;
  guint interval;
  guint weekdays;   /* bit 0 is Monday; 0 if it names none */
  int nth;          /* of those in a month: 2 is the second, and -1 the last; or 0 */
  int month_day;    /* -1 is the last; or 0 */
  guint week_start; /* the weekday on which its weeks begin */
  guint count;      /* or 0 */
  RsMoment until;   /* has no flags if there is none */
  RsWeeks weeks;
  gboolean is_rule;        /* an RRULE, whose start is always a meeting */
  gboolean has_more_parts; /* than these fields hold: see rs_repeat_dup_rule() */
} RsRepeat;

/* "Weekly", "Every 2 weeks until 2024-11-19", "First Monday of the month", "FREQ=DAILY;COUNT=3".
 * An empty cell, or one such as "Never", is RS_ONCE. */
gboolean rs_repeat_parse(RsSpan cell, RsDateOrder order, RsRepeat *repeat);
/* A last date, or a count such as "12" or "12 times": sets that one in `repeat`. */
gboolean rs_repeat_parse_end(RsSpan cell, RsDateOrder order, RsRepeat *repeat);
/* The RRULE of a repeat, without its COUNT and UNTIL. `cell` is what it was parsed from. */
char *rs_repeat_dup_rule(const RsRepeat *repeat, RsSpan cell);

/* One item of a list of dates. `last` has no flags unless the item is a range. */
typedef struct {
  RsMoment first, last;
} RsListedDate;

/* Dates, with or without times, and ranges of them: "2024-09-17; 2024-10-21..2024-10-25". Appends
 * each as an RsListedDate. */
gboolean rs_date_list_parse(RsSpan cell, RsDateOrder order, GArray *dates);
