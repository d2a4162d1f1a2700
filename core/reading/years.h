/* Which year the dates are in that name none. They lie within twelve months, unless their weekdays
 * and another date in their row say otherwise. */
#pragma once

#include "reading/facts.h"
#include "table/values/yearless.h"

typedef struct {
  int column;
  gboolean is_end;
} RsYearlessColumn;

typedef struct {
  guint year;   /* 0 if nothing tells it */
  gint32 first; /* a day of RS_ANY_YEAR: dates before it are in the year after */
} RsTwelveMonths;

typedef struct {
  RsYearlessColumn *columns;
  guint n_columns;
  char *example;
  int reference; /* a column of dates that have years; or RS_NO_COLUMN */
  guint named;   /* a year that the file names somewhere; or 0 */
  RsTwelveMonths months[RS_DATE_ORDER_MDY + 1];
} RsYears;

/* Returns whether any column's dates lack their year. */
gboolean rs_years_find(RsYears *years, const RsFacts *facts, const RsReadOptions *options);
void rs_years_clear(RsYears *years);

/* What is known of one row. It starts zeroed. */
typedef struct {
  guint reference; /* the year in that column */
  RsDate start;
} RsYearClues;

guint rs_years_read_reference(RsSpan cell);
/* Takes a row's dates in the order of `columns`. RS_ANY_YEAR stands in for one that is not known.
 */
guint rs_years_choose(const RsYears *years, RsDateOrder order, const RsYearless *date,
                      gboolean is_end, RsYearClues *clues);
