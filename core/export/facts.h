/* What the summary of a workbook or a report says about a check, in translated words. */
#pragma once

#include "view/selection.h"

typedef struct {
  const char *label; /* "" if it goes on from the fact before */
  char *text;        /* one line of UTF-8 */
  gboolean is_count;
  guint64 count;
} RsFact;

/* Of RsFact. `selection` is NULL for every conflict. */
GArray *rs_facts_new(RsTimetable *timetable, RsSelection *selection);
