/* What one room holds in a stretch of time: its bookings one by one or, if there are too many to
 * draw, how many start when. */
#pragma once

#include "view/reader.h"

#define RS_SCHEDULE_BUCKETS 96

/* Seconds since 1970; `to` is not part of it. */
typedef struct {
  gint64 from, to;
} RsPeriod;

typedef struct {
  guint64 position; /* among all bookings */
  gint64 start, end;
  gint32 start_offset, end_offset;
  guint flags; /* RsBookingFlags */
  gboolean in_conflict, duplicate;
  char *label; /* the guest, or else the row number */
  guint lane;  /* the lowest that was free */
} RsBar;

typedef struct {
  guint64 bookings, in_conflict;
} RsBucket;

typedef struct {
  guint64 room;
  char *name;
  RsPeriod period;

  GArray *bars; /* of RsBar, by start; also those that began before the period */
  guint n_lanes;
  GArray *overlaps; /* of RsPeriod: when the room has more bookings than it takes */

  /* Instead of bars: the bookings that start in each equal part of the period. */
  gboolean crowded;
  RsBucket buckets[RS_SCHEDULE_BUCKETS];
  guint64 n_starting; /* in the whole period */
} RsSchedule;

/* Needs a complete result, with RS_KEEP_TABLE. Takes a few milliseconds, however much the period
 * holds; past `max_bars` the schedule is crowded. */
RsSchedule *rs_schedule_fetch(RsViewReader *reader, guint64 room, RsPeriod period, guint max_bars,
                              GError **error);
void rs_schedule_free(RsSchedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsSchedule, rs_schedule_free)

/* A period that shows `start` to `end` with some free time on both sides. */
RsPeriod rs_period_around(gint64 start, gint64 end);
