/* What one room holds in a stretch of time: its bookings one by one or, if there are too many to
 * draw, how many start when. */
#pragma once

#include "timetable/period.h"

#define RS_SCHEDULE_BUCKETS 96

typedef struct {
  guint64 position; /* among all bookings */
  gint64 start, end;
  gint32 start_offset, end_offset;
  guint flags; /* RsBookingFlags */
  gboolean in_conflict, duplicate;
  char *label;       /* the guest, or else the row number */
  guint lane;        /* the lowest that was free */
  gboolean alone;    /* no other bar runs at any time that it does */
  gboolean accepted; /* its conflict, by a decision */
} RsBar;

/* As much of its booking as booking/when.h reads. */
static inline RsBooking rs_bar_get_times(const RsBar *bar) {
  return (RsBooking){.start = bar->start,
                     .end = bar->end,
                     .start_offset = bar->start_offset,
                     .end_offset = bar->end_offset,
                     .flags = bar->flags};
}

typedef struct {
  guint64 bookings, in_conflict;
} RsBucket;

typedef struct {
  guint64 room;
  char *name;
  guint64 first_rank, n_bookings, n_groups; /* of the whole room */
  RsPeriod period;
  guint64 first_starting, n_starting; /* ranks: the bookings that start in it */

  GArray *bars; /* of RsBar, by start; also those that began before the period */
  guint n_lanes;
  gboolean more_running; /* too many began before the period for all to be bars */
  GArray *overlaps;      /* of RsPeriod: when the room has more bookings than it takes */

  /* Instead of bars: the bookings that start in each equal part of the period. Where there
   * are many thousands, some may be counted in a neighbouring part. */
  gboolean crowded;
  RsBucket buckets[RS_SCHEDULE_BUCKETS];
} RsSchedule;

/* Needs a complete result, with RS_KEEP_TABLE. Takes a few milliseconds, however much the period
 * holds; past `max_bars` the schedule is crowded. */
RsSchedule *rs_schedule_fetch(RsViewReader *reader, guint64 room, RsPeriod period, guint max_bars,
                              GError **error);
/* The same, but a failure waits in the reader. */
RsSchedule *rs_schedule_read(RsViewReader *reader, guint64 room, RsPeriod period, guint max_bars);
void rs_schedule_free(RsSchedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSchedule, rs_schedule_free)

/* NULL if it has no bar for that booking. */
const RsBar *rs_schedule_find_bar(const RsSchedule *schedule, guint64 position);
