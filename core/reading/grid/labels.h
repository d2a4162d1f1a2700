/* What the labels along a grid's edge, and its titles, say about time. */
#pragma once

#include "table/values/moment.h"

typedef enum {
  RS_LABEL_YEAR = 1 << 0,
  RS_LABEL_MONTH = 1 << 1,
  RS_LABEL_DAY = 1 << 2, /* of the month */
  RS_LABEL_WEEKDAYS = 1 << 3,
  RS_LABEL_TIME = 1 << 4,
  RS_LABEL_PERIOD = 1 << 5,
  RS_LABEL_NUMBER = 1 << 6,   /* which only its edge can explain */
  RS_LABEL_END = 1 << 7,      /* the end of its time is written, not taken from the next label */
  RS_LABEL_MERIDIEM = 1 << 8, /* its time says AM or PM */
  RS_LABEL_WEEK = 1 << 9,     /* its date is the first of a week */
  RS_LABEL_CARRIED = 1 << 10, /* its cell is empty, and it repeats the one before */
} RsLabelFacts;

#define RS_LABEL_DATE (RS_LABEL_MONTH | RS_LABEL_DAY)
#define RS_LABEL_DAYS (RS_LABEL_DATE | RS_LABEL_WEEKDAYS)
#define RS_LABEL_SLOTS (RS_LABEL_DAYS | RS_LABEL_TIME | RS_LABEL_PERIOD)

typedef struct {
  guint says; /* RsLabelFacts */
  RsDate date;
  guint weekdays;
  gint32 start, end; /* past midnight they go on counting */
  guint first, last; /* periods, or bare numbers */
} RsLabel;

RsLabel rs_label_read(const char *text, RsDateOrder order);
/* "March 2027", "Bookings for Monday 3 March", "Week of 1/3/2027". */
RsLabel rs_label_read_title(const char *text, RsDateOrder order);
/* Whether it is a run of days, such as "1 Mar - 5 Mar", which no grid that is read may have. */
gboolean rs_label_names_days(const char *text);
/* Adds what `inner` says, which wins. A second time is the end of the first. */
void rs_label_refine(RsLabel *label, const RsLabel *inner);

typedef struct {
  const char *const *texts; /* NULL for an empty cell */
  gsize stride;
  guint count;
  const char *name;   /* above or beside it; or NULL */
  gboolean has_month; /* something else names one */
  RsDateOrder order;
} RsEdge;

/* Reads all labels of a row or a column, each in the light of the others. Returns what most of
 * them say, of RS_LABEL_SLOTS; 0 if it is no edge of days, times or periods. */
guint rs_edge_read(const RsEdge *edge, RsLabel *labels);
