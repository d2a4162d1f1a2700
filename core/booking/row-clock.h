/* The wall clock that a row's times are written on. Meetings that shift together go equally far on
 * it, which is not equally far in time if the clocks change between. */
#pragma once

#include "booking/booking.h"
#include "table/values/calendar.h"
#include "table/values/zone.h"

typedef struct {
  const RsZone *zone;  /* NULL if its offset never changes */
  gboolean is_elapsed; /* the row gives a length, which holds even if the clocks change */
} RsRowClock;

/* How far the start and the end go on the clock. */
RsPeriod rs_row_clock_measure(RsRowClock clock, RsPeriod old, RsPeriod new);
RsPeriod rs_row_clock_shift(RsRowClock clock, RsPeriod time, RsPeriod shift);

/* The booking at another time, with the offsets that `zone` has then; with no zone, its own. */
RsBooking rs_booking_retime(RsBooking booking, const RsZone *zone, RsPeriod time);
