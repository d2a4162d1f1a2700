/* From the numbers in a cell to a moment: the step that the quick reader (moment.c) and the general
 * one (moment-text.c) share. */
#pragma once

#include "table/values/moment.h"

typedef enum { RS_CLOCK_24, RS_CLOCK_AM, RS_CLOCK_PM } RsClockKind;

typedef struct {
  guint hour, minute, second;
  RsClockKind kind;
} RsClock;

static inline guint rs_year_from_two_digits(guint year) {
  return year + (year < 69 ? 2000 : 1900);
}

static inline gboolean rs_moment_set_date(RsMoment *moment, RsDate date) {
  if (!rs_date_is_valid(date))
    return FALSE;
  moment->day = rs_date_to_day(date);
  moment->flags |= RS_MOMENT_HAS_DATE;
  return TRUE;
}

/* Puts the numbers of a date such as 3/4/2024, given as if day first, in their places, and notes
 * what they prove. It does not branch on the numbers, which no processor could predict. */
static inline RsDate rs_moment_order_date(RsMoment *moment, RsDate written, char separator,
                                          RsDateOrder order) {
  if (separator == '.')
    return written;
  guint first = written.day, second = written.month;
  guint fits_dmy = (first - 1 < 31) & (second - 1 < 12);
  guint fits_mdy = (second - 1 < 31) & (first - 1 < 12);
  static const guint8 evidence[] = {0, RS_MOMENT_PROVES_DMY, RS_MOMENT_PROVES_MDY,
                                    RS_MOMENT_EITHER_ORDER};
  moment->flags |= evidence[fits_dmy + 2 * fits_mdy] & -(guint)(first != second);

  guint month_first = order == RS_DATE_ORDER_UNKNOWN ? !fits_dmy : order == RS_DATE_ORDER_MDY;
  guint swap = (first ^ second) & -month_first;
  return (RsDate){written.year, second ^ swap, first ^ swap};
}

static inline gboolean rs_moment_set_time(RsMoment *moment, RsClock clock) {
  guint hour = clock.hour;
  if (clock.kind != RS_CLOCK_24) {
    guint is_pm = clock.kind == RS_CLOCK_PM;
    if (hour > 12 + 11 * is_pm) /* people do write 14:00 PM */
      return FALSE;
    hour = hour - 12 * (hour >= 12) + 12 * is_pm;
    moment->flags |= RS_MOMENT_HAS_MERIDIEM;
  }
  guint second = (hour * 60 + clock.minute) * 60 + clock.second;
  if (clock.minute > 59 || clock.second > 59 || second > RS_DAY)
    return FALSE;
  moment->second = (gint32)second;
  moment->flags |= RS_MOMENT_HAS_TIME;
  return TRUE;
}

static inline gboolean rs_moment_set_offset(RsMoment *moment, char sign, guint hours,
                                            guint minutes) {
  if (hours > 14 || minutes > 59)
    return FALSE;
  gint32 seconds = (gint32)(hours * 60 + minutes) * 60;
  moment->offset = sign == '-' ? -seconds : seconds;
  moment->flags |= RS_MOMENT_HAS_OFFSET;
  return TRUE;
}

/* The general reader, which knows every spelling. */
RsMomentStatus rs_moment_read_date_text(RsSpan cell, RsDateOrder order, RsMoment *moment);
RsMomentStatus rs_moment_read_time_text(RsSpan cell, RsMoment *moment);
