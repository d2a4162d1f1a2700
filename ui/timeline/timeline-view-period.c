/* Panning and zooming. */
#include "timeline/timeline-view-private.h"

#include "table/values/days.h"

#define MIN_SECONDS (5 * RS_MINUTE)
#define MAX_SECONDS (RS_DAY * 366 * 400)

/* Places and lengths are on the scale of rs_timeline_squeeze(). */
static gint64 get_first_place(RsTimelineView *self) {
  return rs_timeline_squeeze(&self->timeline, self->timeline.period.from);
}

static gint64 limit_length(RsTimelineView *self, gint64 length) {
  const RsTimeline *timeline = &self->timeline;
  RsPeriod all = rs_timeline_get_bounds(timeline);
  gint64 most = rs_timeline_squeeze(timeline, all.to) - rs_timeline_squeeze(timeline, all.from);
  gboolean in_lessons = timeline->shape && timeline->shape->in_lessons;
  return MIN(MAX(length, in_lessons ? RS_LESSON_SECONDS : MIN_SECONDS), MIN(most, MAX_SECONDS));
}

static void show_places(RsTimelineView *self, gint64 from, gint64 length) {
  RsTimeline *timeline = &self->timeline;
  RsPeriod all = rs_timeline_get_bounds(timeline);
  length = limit_length(self, length);
  from = CLAMP(from, rs_timeline_squeeze(timeline, all.from - timeline->offset),
               rs_timeline_squeeze(timeline, all.to - timeline->offset) - length);
  timeline->period =
      (RsPeriod){rs_timeline_stretch(timeline, from), rs_timeline_stretch(timeline, from + length)};
  rs_timeline_view_refetch(self);
}

void rs_timeline_view_show_period(RsTimelineView *self, RsPeriod period, gint32 offset) {
  self->timeline.period = period;
  self->timeline.offset = offset;
  show_places(self, get_first_place(self), rs_timeline_get_length(&self->timeline));
}

void rs_timeline_view_show_day(RsTimelineView *self, gint32 day) {
  RsPeriod old = self->timeline.period;
  gint32 offset = self->timeline.offset;
  gint64 length = old.to - old.from;
  gint64 from = day * RS_DAY - offset;
  if (length < RS_DAY)
    from = old.from + (day - rs_day_of(old.from + length / 2 + offset)) * RS_DAY;
  else if (!rs_time_shape_is_plain(self->timeline.shape))
    length = RS_DAY;
  rs_timeline_view_show_period(self, (RsPeriod){from, from + length}, offset);
}

RsPeriod rs_timeline_view_get_period(RsTimelineView *self) {
  return self->timeline.period;
}

void rs_timeline_view_place(RsTimelineView *self, gint64 time, double share) {
  gint64 length = rs_timeline_get_length(&self->timeline);
  show_places(self, rs_timeline_squeeze(&self->timeline, time) - (gint64)(share * (double)length),
              length);
}

void rs_timeline_view_pan(RsTimelineView *self, double share) {
  rs_timeline_view_place(self, self->timeline.period.from, -share);
}

void rs_timeline_view_zoom_at(RsTimelineView *self, double factor, double share) {
  gint64 length = rs_timeline_get_length(&self->timeline);
  gint64 new_length = limit_length(self, (gint64)MIN((double)length * factor, MAX_SECONDS));
  show_places(self, get_first_place(self) + (gint64)((double)(length - new_length) * share),
              new_length);
}

/* Around the chosen booking if it is in sight, so that zooming does not lose it. */
void rs_timeline_view_zoom(RsTimelineView *self, double factor) {
  RsPeriod period = self->timeline.period;
  const RsSchedule *schedule = rs_timeline_view_get_schedule(self, self->room);
  const RsBar *bar = schedule ? rs_schedule_find_bar(schedule, self->timeline.chosen) : NULL;
  gint64 middle = bar ? (MAX(bar->start, period.from) + MIN(bar->end, period.to)) / 2
                      : (period.from + period.to) / 2;
  double share = (double)(rs_timeline_squeeze(&self->timeline, middle) - get_first_place(self)) /
                 (double)rs_timeline_get_length(&self->timeline);
  rs_timeline_view_zoom_at(self, factor, CLAMP(share, 0, 1));
}
