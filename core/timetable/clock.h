/* How a timetable tells the time: the wall clock of its rooms, and the forms in which a user can
 * name a time on it. Any thread may use one. */
#pragma once

#include "check/result.h"
#include "reading/open-hours.h"
#include "table/values/zone.h"

typedef struct {
  const RsTimeShape *shape;
  RsZone *zone;       /* NULL if the bookings' times are on the wall clock already */
  gboolean in_days;   /* the bookings take whole days or nights, so a time of day is not asked */
  gboolean in_nights; /* a last day is that of departure */
  gboolean from_noon; /* they are stays with times, so a night runs from noon to noon */
} RsClock;

/* Of a complete result that keeps its table. Clear it whether this fails or not. */
gboolean rs_clock_init(RsClock *clock, RsResult *result, GError **error);
void rs_clock_clear(RsClock *clock);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsClock, rs_clock_clear)

static inline gint64 rs_clock_to_local(const RsClock *clock, gint64 time) {
  return clock->zone ? time + rs_zone_get_offset_at(clock->zone, time) : time;
}

static inline gint64 rs_clock_from_local(const RsClock *clock, gint64 local) {
  return clock->zone ? local - rs_zone_get_offset(clock->zone, local) : local;
}

static inline gboolean rs_clock_is_one_day(const RsClock *clock) {
  return clock->shape->is_undated && clock->shape->first_day == RS_UNDATED_ONE_DAY;
}

/* As the rules or the default give them. A timetable of one day has the hours of any day. One in
 * periods has those that it uses, on the open days and on any others that it uses. */
void rs_clock_get_open_hours(const RsClock *clock, const RsRules *rules, RsOpenHours *open);

/* A stretch of time on the wall clock. With no dates, it lies in the first typical week. */
typedef struct {
  RsPeriod local;
  guint flags; /* RsBookingFlags */
} RsAskedTime;

/* Each is a day and a time as the timetable has them: "2027-03-01 15:00", "Tue 15:00", "Tue 3" for
 * a period, or a day alone. `to` may leave its day out. Fails with RS_ERROR_OPTION. */
gboolean rs_clock_parse(const RsClock *clock, const char *from, const char *to, RsAskedTime *time,
                        GError **error);
/* Translated: "Mon, 1 Mar 2027, 15:00–16:00". */
char *rs_asked_time_describe(RsAskedTime time);
/* The two texts that rs_clock_parse() reads as this time. */
void rs_clock_format(const RsClock *clock, RsAskedTime time, char **from, char **to);
