/* Days and times as the user's locale writes them. Any thread may call these. A time is shown in
 * the offset that it was written in, never in the machine's zone, and names that offset unless the
 * booking is at home. A day with no date is named by its weekday and week, and a lesson by its
 * period; see table/values/undated.h. */
#pragma once

#include "booking/booking.h"
#include "table/values/moment.h"
#include "table/values/undated.h"

/* The locale for dates, as ICU names it: "de_DE". */
char *rs_when_get_locale(void);

/* A `local` is seconds since 1970 on the wall clock: a booking's start plus its offset. */

/* "Mon, 15 Jan 2024"; "Monday" or "Monday, week 3" */
char *rs_when_day(gint64 local);
/* "Mon, 15 Jan", where space is short. */
char *rs_when_short_day(gint64 local);
/* "15 January 2024" */
char *rs_when_date_in_words(gint64 local);
/* "15 Jan"; "Mon" or "Mon, week 3" */
char *rs_when_brief_day(gint64 local);
/* "Week 3", of a day with no date; "" in the typical week. */
char *rs_when_week(gint64 local);
/* "week A" or "odd weeks", of the first week of a cycle. */
const char *rs_when_turn(RsCycle cycle, gboolean is_first);
/* "Mon, Wed"; bit 0 is Monday. */
char *rs_when_weekdays(guint weekdays);
/* "12 times, 11 Jan to 29 Mar"; "6 times, weeks 1 to 6"; "3 times a week" */
char *rs_when_repeats(guint64 count, gint64 first_local, gint64 last_local);
/* "Period 6" */
char *rs_when_lesson(gint64 local);
/* "January 2024" */
char *rs_when_month(gint64 local);
/* "09:00" or "9:00 AM", with seconds only if there are any. */
char *rs_when_time(gint64 local);

/* These read only a booking's times, offsets and flags, so any stretch of time can be passed. */

/* "Mon, 15 Jan 2024, 09:00–11:00"; "Mon, 15 – Wed, 17 Jan 2024 (2 nights)". An offset is named. */
char *rs_when_span(const RsBooking *booking);
/* The same beside a day that is already shown: "09:00–11:00", "All day". It is the whole span if
 * the booking runs into another day. */
char *rs_when_times(const RsBooking *booking);

/* "1 hour, 30 minutes"; or "2 nights" or "2 periods", as the flags say. */
char *rs_when_length(gint64 seconds, guint booking_flags);

static inline RsMoment rs_when_moment(gint64 instant, gint32 offset, guint booking_flags) {
  gint64 local = instant + offset;
  gint64 day = local / RS_DAY - (local % RS_DAY < 0);
  guint flags = RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_TIME;
  if (G_UNLIKELY(rs_day_is_undated((gint32)day)))
    flags = day == RS_UNDATED_ONE_DAY ? RS_MOMENT_HAS_TIME : flags | RS_MOMENT_IS_UNDATED;
  else if (booking_flags & RS_BOOKING_ZONED)
    flags |= RS_MOMENT_HAS_OFFSET;
  flags |= booking_flags & RS_BOOKING_PERIODS ? RS_MOMENT_IS_LESSON : 0;
  return (RsMoment){(gint32)day, (gint32)(local - day * RS_DAY), offset, flags};
}

/* With no dates, a night that runs past the end of the week leads back to its beginning. */
static inline gint64 rs_when_wrap_end(gint64 local_start, gint64 local_end) {
  if (G_LIKELY(local_start > 0 || !rs_time_is_undated(local_start)))
    return local_end;
  gint32 day = rs_day_of(local_start);
  if (day != RS_UNDATED_ONE_DAY && rs_undated_from_day(day).week)
    return local_end;
  gint64 length = day == RS_UNDATED_ONE_DAY ? RS_DAY : 7 * RS_DAY;
  gint64 first = (day == RS_UNDATED_ONE_DAY ? day : day - (gint32)rs_day_get_weekday(day)) * RS_DAY;
  return first + (local_end - first) % length;
}

/* For rs_moment_format(), where a file needs the same text in every locale. */
static inline RsMoment rs_when_start_moment(const RsBooking *booking) {
  return rs_when_moment(booking->start, booking->start_offset, booking->flags);
}

/* Of lessons, it is the last that the booking takes. */
static inline RsMoment rs_when_end_moment(const RsBooking *booking) {
  gint64 end = booking->end - (booking->flags & RS_BOOKING_PERIODS ? RS_LESSON_SECONDS : 0);
  end = rs_when_wrap_end(booking->start + booking->start_offset, end + booking->end_offset);
  return rs_when_moment(end - booking->end_offset, booking->end_offset, booking->flags);
}
