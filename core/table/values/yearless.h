/* Dates that name no year: "Thu, 3/14 9:00 AM", "14 March", "14.3.". */
#pragma once

#include "table/values/moment.h"

/* A leap year, in which every day and month is on the calendar. */
#define RS_ANY_YEAR 2024

typedef struct {
  RsDate date; /* in RS_ANY_YEAR */
  guint flags; /* RsMomentFlags */
  int weekday; /* that the cell names, from 0 for Monday; or -1 */
  gsize at;    /* where the year belongs */
  char joint;  /* what stands before it there, or 0 */
} RsYearless;

/* Fails for a date that has a year. */
gboolean rs_yearless_parse(RsSpan cell, RsDateOrder order, RsYearless *yearless);
/* Appends the cell with `year` in its place. */
void rs_yearless_complete(RsSpan cell, const RsYearless *yearless, guint year, GString *text);
/* Whether the date is on that year's calendar, and on the weekday that it names. */
gboolean rs_yearless_fits(const RsYearless *yearless, guint year);
