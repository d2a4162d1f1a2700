/* Days and times as the user's locale writes them. Any thread may call these. A time is shown in
 * the offset that it was written in, never in the machine's zone. */
#pragma once

#include "booking/booking.h"
#include "table/values/moment.h"

/* The locale for dates, as ICU names it: "de_DE". */
char *rs_when_get_locale(void);

/* A `local` is seconds since 1970 on the wall clock: a booking's start plus its offset. */

/* "Mon, 15 Jan 2024" */
char *rs_when_day(gint64 local);
/* "Mon, 15 Jan", where space is short. */
char *rs_when_short_day(gint64 local);
/* "15 January 2024" */
char *rs_when_date_in_words(gint64 local);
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

/* "1 hour, 30 minutes"; or "2 nights", if the flags are those of a stay. */
char *rs_when_length(gint64 seconds, guint booking_flags);

static inline RsMoment rs_when_moment(gint64 instant, gint32 offset, guint booking_flags) {
  gint64 local = instant + offset;
  gint64 day = local / RS_DAY - (local % RS_DAY < 0);
  guint zoned = booking_flags & RS_BOOKING_ZONED ? RS_MOMENT_HAS_OFFSET : 0;
  return (RsMoment){(gint32)day, (gint32)(local - day * RS_DAY), offset,
                    RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_TIME | zoned};
}

/* For rs_moment_format(), where a file needs the same text in every locale. */
static inline RsMoment rs_when_start_moment(const RsBooking *booking) {
  return rs_when_moment(booking->start, booking->start_offset, booking->flags);
}

static inline RsMoment rs_when_end_moment(const RsBooking *booking) {
  return rs_when_moment(booking->end, booking->end_offset, booking->flags);
}
