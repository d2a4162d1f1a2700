/* One booking, beside some of the bookings that it is in conflict with. */
#pragma once

#include "timetable/shown.h"

typedef struct {
  RsShownRow *row;
  GPtrArray *others; /* of RsShownRow, by start */
  guint64 skipped;   /* that come before `others` */
  gboolean has_more;
  GArray *cells; /* of guint: the filled ones, first those that say who and what it is for */
} RsComparison;

/* Needs a complete result. Failures wait in the reader. */
RsComparison *rs_comparison_fetch(RsViewReader *reader, guint64 position, guint64 skip,
                                  guint max_others);
void rs_comparison_free(RsComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsComparison, rs_comparison_free)

/* Translated: "Overlaps by 30 minutes"; or, under a changeover time, "Only 5 minutes apart". */
char *rs_comparison_describe(const RsBooking *a, const RsBooking *b);
