/* The Gregorian calendar, with days counted from 1970-01-01. Inline, since every row needs it. */
#pragma once

#include <glib.h>

#define RS_MINUTE ((gint64)60)
#define RS_HOUR ((gint64)3600)
#define RS_DAY ((gint64)86400)

/* A spreadsheet's number for 1 January 1970. */
#define RS_SERIAL_OF_1970 25569

/* Years are reckoned from 1 March, so that a leap day is a year's last. */
#define RS_DAYS_FROM_YEAR_ZERO 719468

/* Seconds since 1970; `to` is not part of it. */
typedef struct {
  gint64 from, to;
} RsPeriod;

typedef struct {
  guint year, month, day;
} RsDate;

static inline gboolean rs_date_is_valid(RsDate date) {
  static const guint8 lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  if (date.year < 1 || date.year > 9999 || date.month < 1 || date.month > 12)
    return FALSE;
  if (G_LIKELY(date.day - 1 < lengths[date.month - 1]))
    return TRUE;
  return date.month == 2 && date.day == 29 && g_date_is_leap_year((GDateYear)date.year);
}

/* The date must be valid. */
static inline gint32 rs_date_to_day(RsDate date) {
  static const guint16 since_march[] = {0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};
  guint year = date.year - (date.month < 3);
  guint century = year / 100;
  guint days = year * 1461 / 4 - century + century / 4 + since_march[date.month] + date.day - 1;
  return (gint32)days - RS_DAYS_FROM_YEAR_ZERO;
}

static inline RsDate rs_date_from_day(gint32 day) {
  /* Counting quarter days makes the mean century and the mean year whole numbers. */
  guint quarters = 4 * (guint)(day + RS_DAYS_FROM_YEAR_ZERO) + 3;
  guint in_century = quarters % 146097 | 3;
  guint year = quarters / 146097 * 100 + in_century / 1461;
  guint in_year = in_century % 1461 / 4;
  guint month = (5 * in_year + 2) / 153;
  guint next_year = month >= 10;
  return (RsDate){year + next_year, month + 3 - 12 * next_year,
                  in_year - (153 * month + 2) / 5 + 1};
}

/* 0 is Monday. */
static inline guint rs_day_get_weekday(gint32 day) {
  return (guint)(day + RS_DAYS_FROM_YEAR_ZERO + 2) % 7;
}
