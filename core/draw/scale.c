/* Where times fall along a timeline. A day whose nights are short is three straight pieces: before
 * the hours in use, those hours, and after them. */
#include "draw/timeline.h"

/* What is left of the time on each side of the hours in use. */
#define HALF_NIGHT (RS_LESSON_SECONDS / 3)

RsPeriod rs_timeline_get_bounds(const RsTimeline *timeline) {
  const RsTimeShape *shape = timeline->shape;
  gint32 first = RS_FIRST_DAY, last = RS_LAST_DAY, unused = 0;
  if (shape && shape->is_undated) {
    rs_time_shape_get_week(shape, shape->first_day, &first, &unused);
    rs_time_shape_get_week(shape, shape->last_day, &unused, &last);
  }
  return (RsPeriod){first * RS_DAY, (last + 1) * RS_DAY};
}

gboolean rs_timeline_has_short_nights(const RsTimeline *timeline) {
  return !rs_time_shape_is_plain(timeline->shape) && timeline->shape->hours.to &&
         timeline->shape->hours.to - timeline->shape->hours.from < RS_DAY;
}

gboolean rs_timeline_is_used_hour(const RsTimeline *timeline, gint64 local) {
  gint64 second = local - rs_floor_to(local, RS_DAY);
  return !rs_timeline_has_short_nights(timeline) ||
         (second >= timeline->shape->hours.from && second < timeline->shape->hours.to);
}

/* Where a day's pieces begin, and the day's length. */
typedef struct {
  gint64 at[4];
} Pieces;

static Pieces get_pieces(const RsTimeline *timeline, gboolean as_drawn) {
  RsPeriod hours = timeline->shape->hours;
  if (!as_drawn)
    return (Pieces){{0, hours.from, hours.to, RS_DAY}};
  gint64 before = MIN(hours.from, HALF_NIGHT), end = before + hours.to - hours.from;
  return (Pieces){{0, before, end, end + MIN(RS_DAY - hours.to, HALF_NIGHT)}};
}

static gint64 convert(gint64 value, Pieces from, Pieces to) {
  gint64 midnight = rs_floor_to(value, from.at[3]), rest = value - midnight;
  guint piece = 0;
  while (piece < 2 && rest >= from.at[piece + 1])
    piece++;
  return midnight / from.at[3] * to.at[3] + to.at[piece] +
         (rest - from.at[piece]) * (to.at[piece + 1] - to.at[piece]) /
             (from.at[piece + 1] - from.at[piece]);
}

gint64 rs_timeline_squeeze(const RsTimeline *timeline, gint64 time) {
  if (!rs_timeline_has_short_nights(timeline))
    return time;
  return convert(time + timeline->offset, get_pieces(timeline, FALSE), get_pieces(timeline, TRUE));
}

gint64 rs_timeline_stretch(const RsTimeline *timeline, gint64 place) {
  if (!rs_timeline_has_short_nights(timeline))
    return place;
  return convert(place, get_pieces(timeline, TRUE), get_pieces(timeline, FALSE)) - timeline->offset;
}

gint64 rs_timeline_get_length(const RsTimeline *timeline) {
  gint64 length = rs_timeline_squeeze(timeline, timeline->period.to) -
                  rs_timeline_squeeze(timeline, timeline->period.from);
  return MAX(length, 1);
}
