#include "check/time-shape.h"

#include "base/line.h"
#include "booking/entry.h"

#define FRIDAY 4
/* Whole days may stand beside lessons too, so a few of them do not tell. */
#define MAX_DAYS_FIRST 64

static gboolean is_plain(const RsBooking *booking) {
  return !(booking->flags & RS_BOOKING_PERIODS) &&
         !rs_time_is_undated(booking->start + booking->start_offset);
}

static void add_hours(RsTimeShape *shape, RsPeriod hours, gint64 unit) {
  hours = hours.to > RS_DAY
              ? (RsPeriod){0, RS_DAY}
              : (RsPeriod){rs_floor_to(hours.from, unit), rs_floor_to(hours.to + unit - 1, unit)};
  shape->hours = shape->hours.to ? (RsPeriod){MIN(shape->hours.from, hours.from),
                                              MAX(shape->hours.to, hours.to)}
                                 : hours;
}

static void add_booking(RsTimeShape *shape, const RsBooking *booking) {
  gint64 start = booking->start + booking->start_offset, end = booking->end + booking->end_offset;
  gint32 day = rs_day_of(start), last_day = rs_day_of(end - 1);
  gboolean is_first = rs_time_shape_is_plain(shape);
  gboolean in_lessons = (booking->flags & RS_BOOKING_PERIODS) != 0;
  shape->first_day = is_first ? day : MIN(shape->first_day, day);
  shape->last_day = is_first ? last_day : MAX(shape->last_day, last_day);
  shape->in_lessons |= in_lessons;
  shape->is_undated |= rs_day_is_undated(day);
  if (!(booking->flags & RS_BOOKING_WHOLE_DAYS))
    add_hours(shape, (RsPeriod){start - day * RS_DAY, end - day * RS_DAY},
              in_lessons ? RS_LESSON_SECONDS : RS_HOUR);
  guint index = (guint)(day - RS_UNDATED_MONDAY);
  if (index / 7 < G_N_ELEMENTS(shape->weekdays))
    shape->weekdays[index / 7] |= 1 << index % 7;
}

/* A check never mixes the kinds, so a plain booking spares the rest of its slice. */
static gboolean measure_slice(gpointer data, guint worker, const RsSlice *slice, GError **error) {
  RsTimeShape *shape = data;
  for (gsize i = 0; i < slice->n_records && rs_entry_is_booking(&slice->records[i]); i++) {
    RsBooking booking;
    rs_entry_get_booking(&slice->records[i], &booking);
    if (!is_plain(&booking))
      add_booking(shape, &booking);
    else if (rs_time_shape_is_plain(shape) &&
             !(booking.flags & RS_BOOKING_WHOLE_DAYS && i < MAX_DAYS_FIRST))
      break;
  }
  return TRUE;
}

RsSliceStage rs_time_shape_get_stage(RsTimeShape *shape) {
  return (RsSliceStage){measure_slice, shape, TRUE};
}

char *rs_time_shape_add_term(const RsTimeShape *shape, gint32 day, char *text) {
  if (!shape || shape->terms.count < 2 || !rs_day_is_undated(day))
    return text;
  guint term = rs_undated_from_day(MAX(day, RS_UNDATED_MONDAY)).term;
  if (term >= shape->terms.count)
    return text;
  g_autofree char *own = text;
  const RsSemester *place = &shape->terms.of[term];
  g_autofree char *both =
      g_strconcat(place->name, *place->name && *place->part ? ", " : "", place->part, NULL);
  g_autofree char *name = rs_line_of(rs_span_of(both), RS_MAX_NAME_CHARACTERS);
  return g_strconcat(name, *own && *name ? ": " : "", own, NULL);
}

gboolean rs_time_shape_uses_day(const RsTimeShape *shape, gint32 day) {
  guint index = (guint)(day - RS_UNDATED_MONDAY);
  return index / 7 < G_N_ELEMENTS(shape->weekdays) && shape->weekdays[index / 7] >> index % 7 & 1;
}

void rs_time_shape_get_week(const RsTimeShape *shape, gint32 day, gint32 *first, gint32 *last) {
  *first = *last = day;
  if (day == RS_UNDATED_ONE_DAY)
    return;
  *first = day - (gint32)rs_day_get_weekday(day);
  *last = MAX(day, *first + FRIDAY);
  for (gint32 later = *last + 1; later < *first + 7; later++)
    if (rs_time_shape_uses_day(shape, later))
      *last = later;
}
