#include "timetable/period.h"

#include "timetable/timetable-private.h"

#define MIN_MARGIN ((gint64)3600)

RsPeriod rs_period_around(gint64 start, gint64 end) {
  gint64 margin = MAX(MIN_MARGIN, (end - start) / 2);
  return (RsPeriod){start - margin, end + margin};
}

gint64 rs_period_get_gap(const RsResult *result, guint64 room, guint flags) {
  return flags & (RS_BOOKING_WHOLE_DAYS | RS_BOOKING_PERSON)
             ? 0
             : rs_occupancy_get_gap(rs_result_get_occupancy(result), room);
}

typedef struct {
  RsViewReader *reader;
  RsPeriod period;
  RsVisitFunc visit;
  gpointer data;
  guint next_arrival, end_arrival;
} Visit;

/* Those that stand before the booking at `position`. */
static gboolean visit_arrivals(Visit *visit, guint64 position) {
  const RsTimetable *timetable = rs_view_reader_get_timetable(visit->reader);
  for (; visit->next_arrival < visit->end_arrival; visit->next_arrival++) {
    const RsArrival *arrival = rs_timetable_get_arrival(timetable, visit->next_arrival);
    if (arrival->anchor > position)
      break;
    if (arrival->decision.time.to <= visit->period.from)
      continue;
    RsBooking booking = rs_view_booking(visit->reader, arrival->decision.position);
    if (!visit->visit(visit->data, arrival->decision.position, &booking))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_period_visit(RsViewReader *reader, guint64 room, RsPeriod period, RsVisitFunc func,
                         gpointer data) {
  const RsTimetable *timetable = rs_view_reader_get_timetable(reader);
  const RsTimeIndex *index = rs_result_get_time_index(timetable->result);
  Visit visit = {reader,
                 period,
                 func,
                 data,
                 rs_timetable_count_arrivals(timetable, room, G_MININT64),
                 rs_timetable_count_arrivals(timetable, room, period.to)};
  RsRoom found = rs_view_room(reader, room);
  gboolean any = found.end > period.from && found.start < period.to;
  guint64 end = found.first_position + (any ? found.n_bookings : 0);
  for (guint64 position = found.first_position; position < end; position++) {
    guint64 block = position >> index->shift;
    if (index->blocks[block].latest_end <= period.from) {
      position = ((block + 1) << index->shift) - 1;
      continue;
    }
    const RsDecision *decision = rs_timetable_find_decision(timetable, position);
    if (decision && (decision->removed || rs_decision_arrives(decision)))
      continue;
    if (!visit_arrivals(&visit, position))
      return FALSE;
    RsBooking booking = rs_view_booking(reader, position);
    if (booking.start >= period.to)
      break;
    if (booking.end > period.from && !func(data, position, &booking))
      return FALSE;
  }
  return visit_arrivals(&visit, RS_NONE);
}
