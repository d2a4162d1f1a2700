#include "timetable/period.h"

#define MIN_MARGIN ((gint64)3600)

RsPeriod rs_period_around(gint64 start, gint64 end) {
  gint64 margin = MAX(MIN_MARGIN, (end - start) / 2);
  return (RsPeriod){start - margin, end + margin};
}

gint64 rs_period_get_gap(const RsResult *result, guint flags) {
  return flags & RS_BOOKING_WHOLE_DAYS ? 0 : rs_rules_get_gap_seconds(rs_result_get_rules(result));
}

gboolean rs_period_visit(RsViewReader *reader, guint64 room, RsPeriod period, RsVisitFunc visit,
                         gpointer data) {
  const RsTimeIndex *index = rs_result_get_time_index(rs_view_reader_get_result(reader));
  RsRoom found = rs_view_room(reader, room);
  if (found.end <= period.from || found.start >= period.to)
    return TRUE;
  guint64 end = found.first_position + found.n_bookings;
  for (guint64 position = found.first_position; position < end; position++) {
    guint64 block = position >> index->shift;
    if (index->blocks[block].latest_end <= period.from) {
      position = ((block + 1) << index->shift) - 1;
      continue;
    }
    RsBooking booking = rs_view_booking(reader, position);
    if (booking.start >= period.to)
      break;
    if (booking.end > period.from && !visit(data, position, &booking))
      return FALSE;
  }
  return TRUE;
}
