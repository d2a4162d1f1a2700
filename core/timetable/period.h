/* Stretches of time, and the bookings that run in one. */
#pragma once

#include "table/values/calendar.h"
#include "timetable/reader.h"

/* A period that shows `start` to `end` with some free time on both sides. */
RsPeriod rs_period_around(gint64 start, gint64 end);

/* The changeover time of the room, if it applies to a booking with these flags. */
gint64 rs_period_get_gap(const RsResult *result, guint64 room, guint flags);

/* Returns FALSE to stop. Spans in `booking` last until the reader's next call. */
typedef gboolean (*RsVisitFunc)(gpointer data, guint64 position, const RsBooking *booking);

/* Visits, by start, a room's bookings that run at some time in `period`, however long ago they
 * began. Returns FALSE if `func` stopped it. */
gboolean rs_period_visit(RsViewReader *reader, guint64 room, RsPeriod period, RsVisitFunc func,
                         gpointer data);
