/* How a timetable with no dates, or in periods, stands on the line of time, so that the sort and
 * the sweep need know nothing of either.
 *
 * Its days lie in the sixth century, where nobody books a room, so a time alone tells that it has
 * no date. Each term has RS_UNDATED_WEEKS weeks there. Week 0 is the typical week of a file that
 * numbers none. The day before the first term is that of rows with times alone. */
#pragma once

#include "table/values/days.h"

#define RS_UNDATED_WEEKS 64
#define RS_UNDATED_TERMS 64
/* Monday, 4 January 500. */
#define RS_UNDATED_MONDAY (RS_FIRST_DAY + 7 * 26037)
#define RS_UNDATED_ONE_DAY (RS_UNDATED_MONDAY - 1)

/* Weeks 1 and 2 may stand for all that take turns: A and B, or the odd and the even ones. */
typedef enum { RS_CYCLE_NONE, RS_CYCLE_LETTERS, RS_CYCLE_PARITY } RsCycle;

typedef struct {
  guint term, week;
  guint weekday; /* 0 is Monday */
} RsUndatedDay;

static inline gboolean rs_day_is_undated(gint32 day) {
  return day >= RS_UNDATED_ONE_DAY &&
         day <= RS_UNDATED_MONDAY + 7 * RS_UNDATED_WEEKS * RS_UNDATED_TERMS;
}

static inline gboolean rs_time_is_undated(gint64 local) {
  return rs_day_is_undated(rs_day_of(local));
}

static inline gint32 rs_undated_to_day(RsUndatedDay day) {
  return RS_UNDATED_MONDAY + (gint32)(7 * (day.term * RS_UNDATED_WEEKS + day.week) + day.weekday);
}

/* Of an undated day after RS_UNDATED_ONE_DAY. */
static inline RsUndatedDay rs_undated_from_day(gint32 day) {
  guint days = (guint)(day - RS_UNDATED_MONDAY);
  return (RsUndatedDay){days / 7 / RS_UNDATED_WEEKS, days / 7 % RS_UNDATED_WEEKS, days % 7};
}

/* With no bells, lesson period n takes the n-th half hour of its day, and needs no changeover. */
#define RS_LESSON_SECONDS (30 * RS_MINUTE)
#define RS_LAST_LESSON 47
