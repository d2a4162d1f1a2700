/* The naive oracle for conflicts: it looks at every pair of one room's bookings. */
#pragma once

#include <glib.h>

typedef struct {
  gint64 start, end;
  gboolean whole_days;

  /* Filled in. */
  guint overlaps;
  guint group; /* the lowest index among the bookings that pairs join it to */
} RsTestBooking;

/* Returns the number of pairs. */
guint64 rs_test_all_pairs(RsTestBooking *bookings, guint count, guint capacity, gint64 gap);
