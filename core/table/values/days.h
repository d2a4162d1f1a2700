/* Days are counted from 1970-01-01, on the clock that a time was written in. */
#pragma once

#include "table/values/calendar.h"

/* The first and the last day of the years 1 to 9999. */
#define RS_FIRST_DAY (-719162)
#define RS_LAST_DAY 2932896

static inline gint64 rs_floor_to(gint64 value, gint64 unit) {
  return value - ((value % unit) + unit) % unit;
}

static inline gint32 rs_day_of(gint64 local) {
  return (gint32)CLAMP(rs_floor_to(local, RS_DAY) / RS_DAY, RS_FIRST_DAY, RS_LAST_DAY);
}

/* Months are counted from January of the year 0. */
static inline int rs_month_of_day(gint32 day) {
  RsDate date = rs_date_from_day(day);
  return (int)(date.year * 12 + date.month - 1);
}

/* Past either end of the calendar it gives the first day, or the one after the last. */
static inline gint32 rs_first_day_of_month(int month) {
  RsDate date = {(guint)MAX(month, 12) / 12, (guint)MAX(month, 12) % 12 + 1, 1};
  return rs_date_is_valid(date) ? rs_date_to_day(date) : RS_LAST_DAY + 1;
}
