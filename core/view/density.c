/* Bookings are sorted by start, so counting them is finding the position at each bucket's edge.
 * That is done in the files' order, and then corrected for the decisions. */
#include "view/density.h"

#include "timetable/locate.h"

/* Beyond this many bookings the time index stands in for reading them. */
#define MAX_READ 16384

typedef struct {
  RsViewReader *reader;
  const RsTimeIndex *index;
  RsPeriod period;
  guint64 first, end;
  gint64 time;
} Edge;

static gboolean booking_starts_before(gpointer data, guint64 position) {
  const Edge *edge = data;
  return rs_view_booking_in_file(edge->reader, position).start < edge->time;
}

static gboolean block_starts_before(gpointer data, guint64 block) {
  const Edge *edge = data;
  return edge->index->blocks[block].first_start < edge->time;
}

/* Right to within one block, whose bookings are taken to be evenly spread. */
static guint64 estimate_position(Edge *edge) {
  guint shift = edge->index->shift;
  guint64 first_block = (edge->first >> shift) + 1;
  guint64 end_block = ((edge->end - 1) >> shift) + 1;
  guint64 after = rs_locate(first_block, end_block, RS_NONE, block_starts_before, edge);
  const RsTimeBlock *blocks = edge->index->blocks;

  guint64 low = after == first_block ? edge->first : (after - 1) << shift;
  guint64 high = after == end_block ? edge->end : after << shift;
  gint64 from = after == first_block ? rs_view_booking_in_file(edge->reader, low).start
                                     : blocks[after - 1].first_start;
  gint64 to = after == end_block ? edge->period.to : blocks[after].first_start;
  to = MIN(to, blocks[after - 1].latest_end);
  if (edge->time <= from)
    return low;
  if (edge->time >= to)
    return high;
  return low + (high - low) * (guint64)(edge->time - from) / (guint64)(to - from);
}

void rs_density_count(RsViewReader *reader, RsSchedule *schedule) {
  const RsTimetable *timetable = rs_view_reader_get_timetable(reader);
  RsPeriod period = schedule->period;
  guint64 first = rs_view_find_start_in_file(reader, schedule->room, period.from);
  guint64 end = rs_view_find_start_in_file(reader, schedule->room, period.to);
  Edge edge = {reader, rs_result_get_time_index(rs_view_reader_get_result(reader)), period, first,
               end};
  RsRoom room = rs_view_room(reader, schedule->room);
  guint64 position = first;
  guint64 rank = schedule->first_starting;
  guint64 conflict = rs_locate_conflict(reader, &room, rank, RS_NONE);

  for (guint i = 0; i < RS_SCHEDULE_BUCKETS && !rs_view_reader_has_failed(reader); i++) {
    edge.time = period.from + (period.to - period.from) * (i + 1) / RS_SCHEDULE_BUCKETS;
    guint64 next = end;
    if (i + 1 < RS_SCHEDULE_BUCKETS)
      next = end - first > MAX_READ
                 ? estimate_position(&edge)
                 : rs_locate(position, end, position, booking_starts_before, &edge);
    guint64 next_rank = rs_timetable_count_before(timetable, schedule->room, edge.time, next);
    guint64 guess = conflict + rs_locate_guess_conflict(&room, next) -
                    rs_locate_guess_conflict(&room, position);
    guint64 next_conflict =
        next_rank == rank ? conflict : rs_locate_conflict(reader, &room, next_rank, guess);
    schedule->buckets[i] = (RsBucket){next_rank - rank, next_conflict - conflict};
    position = next;
    rank = next_rank;
    conflict = next_conflict;
  }
}
