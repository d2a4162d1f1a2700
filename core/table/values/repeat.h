/* How something repeats, and how RFC 5545 writes that. reading/patterns.h reads it from words. */
#pragma once

#include "table/values/moment.h"
#include "table/values/undated.h"

typedef enum { RS_WEEKS_ANY, RS_WEEKS_ODD, RS_WEEKS_EVEN } RsWeekParity;

/* All zeros is every week. */
typedef struct {
  guint64 numbers;      /* bit n is week n; 0 if it names none */
  RsWeekParity parity;  /* only if it names no numbers */
  gboolean is_lettered; /* the odd weeks are called A, and the even ones B */
} RsWeeks;

static inline guint64 rs_parity_to_weeks(RsWeekParity parity) {
  const guint64 odd = 0xAAAAAAAAAAAAAAAAU;
  return !parity ? G_MAXUINT64 : parity == RS_WEEKS_ODD ? odd : ~odd;
}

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

/* Returns whether `cell` has the form of an RRULE. If so, `is_read` says whether it is a sound one.
 */
gboolean rs_repeat_parse_rule(RsSpan cell, RsRepeat *repeat, gboolean *is_read);
/* The RRULE of a repeat, without its COUNT and UNTIL. `cell` is what it was parsed from. */
char *rs_repeat_dup_rule(const RsRepeat *repeat, RsSpan cell);
