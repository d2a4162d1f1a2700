#include "booking/row-clock.h"

static RsPeriod show(RsRowClock clock, RsPeriod time) {
  if (!clock.zone)
    return time;
  const gint32 offset = rs_zone_get_offset_at(clock.zone, time.from);
  return (RsPeriod){time.from + offset,
                    time.to +
                        (clock.is_elapsed ? offset : rs_zone_get_offset_at(clock.zone, time.to))};
}

RsPeriod rs_row_clock_measure(RsRowClock clock, RsPeriod old, RsPeriod new) {
  const RsPeriod before = show(clock, old), after = show(clock, new);
  return (RsPeriod){after.from - before.from, after.to - before.to};
}

/* A time that the clocks repeat stays the one that it is, unless it shifts. */
static gint64 shift_moment(const RsZone *zone, gint64 instant, gint64 shift) {
  if (!zone || !shift)
    return instant + shift;
  const gint64 local = instant + rs_zone_get_offset_at(zone, instant) + shift;
  return local - rs_zone_get_offset(zone, local);
}

RsPeriod rs_row_clock_shift(RsRowClock clock, RsPeriod time, RsPeriod shift) {
  const gint64 start = shift_moment(clock.zone, time.from, shift.from);
  const gint64 end = shift_moment(clock.zone, time.to, shift.to);
  /* A start that the clocks skip must not overtake its end. */
  return (RsPeriod){start, clock.is_elapsed || end <= start
                               ? start + (time.to + shift.to) - (time.from + shift.from)
                               : end};
}

RsBooking rs_booking_retime(RsBooking booking, const RsZone *zone, RsPeriod time) {
  booking.start = time.from;
  booking.end = time.to;
  if (zone) {
    booking.start_offset = rs_zone_get_offset_at(zone, time.from);
    booking.end_offset = rs_zone_get_offset_at(zone, time.to);
  }
  return booking;
}
