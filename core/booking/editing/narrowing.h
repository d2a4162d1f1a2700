/* Writes a series again with fewer meetings, in its file's own way: by its weekdays, its weeks, its
 * first and last day, or the dates that it skips. What one row cannot say takes several. */
#pragma once

#include "booking/editing/rewriter.h"

#define RS_MAX_NARROWED_ROWS 1000

typedef struct {
  RsPeriod time;
  gint32 day, second; /* of its start, on its own clock */
} RsMeeting;

/* Of RsMeeting, by start. */
GArray *rs_meetings_list(const RsParsedRow *row);
gboolean rs_meetings_find(const GArray *meetings, gint64 start, guint *index);

/* Of GString: rows that together hold just these of the row's meetings, which are in order. NULL if
 * its columns cannot say that. */
GPtrArray *rs_row_narrow(RsRewriter *rewriter, RsSpan row, const RsMeeting *meetings,
                         guint n_meetings);
