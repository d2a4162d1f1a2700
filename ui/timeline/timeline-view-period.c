/* Panning and zooming. */
#include "timeline/timeline-view-private.h"

#include "table/values/days.h"

#define MIN_SECONDS (5 * RS_MINUTE)
#define MAX_SECONDS (RS_DAY * 366 * 400)

void rs_timeline_view_show_period(RsTimelineView *self, RsPeriod period, gint32 offset) {
  gint64 length = CLAMP(period.to - period.from, MIN_SECONDS, MAX_SECONDS);
  gint64 from = CLAMP(period.from, RS_FIRST_DAY * RS_DAY, (RS_LAST_DAY + 1) * RS_DAY - length);
  self->timeline.period = (RsPeriod){from, from + length};
  self->timeline.offset = offset;
  rs_timeline_view_refetch(self);
}

void rs_timeline_view_show_day(RsTimelineView *self, gint32 day) {
  RsPeriod old = self->timeline.period;
  gint32 offset = self->timeline.offset;
  gint64 length = old.to - old.from;
  gint64 from = day * RS_DAY - offset;
  if (length < RS_DAY)
    from = old.from + (day - rs_day_of(old.from + length / 2 + offset)) * RS_DAY;
  rs_timeline_view_show_period(self, (RsPeriod){from, from + length}, offset);
}

RsPeriod rs_timeline_view_get_period(RsTimelineView *self) {
  return self->timeline.period;
}

void rs_timeline_view_shift(RsTimelineView *self, gint64 seconds) {
  RsPeriod old = self->timeline.period;
  rs_timeline_view_show_period(self, (RsPeriod){old.from + seconds, old.to + seconds},
                               self->timeline.offset);
}

void rs_timeline_view_pan(RsTimelineView *self, double share) {
  RsPeriod period = self->timeline.period;
  rs_timeline_view_shift(self, (gint64)(share * (double)(period.to - period.from)));
}

void rs_timeline_view_zoom_at(RsTimelineView *self, double factor, double share) {
  RsPeriod old = self->timeline.period;
  double length = (double)(old.to - old.from);
  double new_length = CLAMP(length * factor, MIN_SECONDS, MAX_SECONDS);
  gint64 from = old.from + (gint64)((length - new_length) * share);
  rs_timeline_view_show_period(self, (RsPeriod){from, from + (gint64)new_length},
                               self->timeline.offset);
}

/* Around the chosen booking if it is in sight, so that zooming does not lose it. */
void rs_timeline_view_zoom(RsTimelineView *self, double factor) {
  RsPeriod period = self->timeline.period;
  const RsSchedule *schedule = rs_timeline_view_get_schedule(self, self->room);
  const RsBar *bar = schedule ? rs_schedule_find_bar(schedule, self->timeline.chosen) : NULL;
  gint64 middle = bar ? (MAX(bar->start, period.from) + MIN(bar->end, period.to)) / 2
                      : (period.from + period.to) / 2;
  double share = (double)(middle - period.from) / (double)(period.to - period.from);
  rs_timeline_view_zoom_at(self, factor, CLAMP(share, 0, 1));
}
