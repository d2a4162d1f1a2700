/* What the summary of a workbook or a report says about a check, in translated words. */
#pragma once

#include "view/selection.h"

typedef struct {
  const char *label; /* "" if it goes on from the line before */
  char *text;        /* one line of UTF-8 */
  gboolean is_count;
  guint64 count;
} RsSummaryLine;

/* Of RsSummaryLine. `selection` is NULL for every conflict. */
GArray *rs_summary_lines_new(RsTimetable *timetable, RsSelection *selection);
