/* The part of a row parser for files whose rows may meet more than once. series-cells.c reads what
 * a row says, meetings.c lists its meetings, and series-words.c puts it into words. */
#pragma once

#include "booking/rows/parser-private.h"
#include "reading/patterns.h"
#include "reading/series-rules.h"
#include "table/values/series.h"

typedef struct {
  gboolean is_read;
  guint count;
  RsListedDate of[];
} RsDateList;

struct RsSeriesParser {
  const RsSeriesRules *rules;
  RsMemo weekday_cells, weeks_cells, period_cells, semester_cells, repeat_cells, date_lists;
  RsMemo end_cells, count_cells, interval_cells;
  GArray *listed;     /* of RsListedDate */
  GString *date_list; /* one that the memo has no place for */
  GString *rule;
  GString *term_cells; /* of a term and its part, as one key */
  GArray *skipped;     /* of RsPeriod */
  RsMeetings *meetings;

  /* Of the row that was last read. */
  RsRepeat repeat;
  gint32 first_day, last_day;
  gboolean is_dateless; /* it has no date of its own */
  gboolean is_undated;  /* and none from a term */
  gboolean is_endless;
  gboolean is_series; /* its meetings are listed, even if it has only one */
  guint64 periods;
  RsTermShare share; /* if it has no date */
};

/* The time that periods from `first` to `last` take, in seconds of the day. */
RsPeriod rs_series_parser_time_periods(const RsSeriesParser *own, guint first, guint last);
/* Valid until the next call. */
const RsDateList *rs_parser_recall_dates(RsRowParser *parser, RsRole role);
