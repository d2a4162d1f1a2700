#include "timetable/clock.h"

#include "base/error.h"
#include "booking/when.h"
#include "reading/source.h"
#include "table/values/moment.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define MAX_SAMPLED 20000
#define NOON (12 * RS_HOUR)

static const RsTimeReading *get_times(GPtrArray *sources, guint file) {
  return &rs_source_get_reading(sources->pdata[file])->times;
}

/* A zone that was given holds even for bookings that are written in another. */
static RsZone *find_named_zone(GPtrArray *sources, gboolean are_all_at_home) {
  for (guint i = 0; i < sources->len; i++)
    if (are_all_at_home || get_times(sources, i)->zone)
      return rs_zone_ref(get_times(sources, i)->home);
  return NULL;
}

static int compare_instants(gconstpointer a, gconstpointer b) {
  return RS_COMPARE(((const RsZoneChange *)a)->instant, ((const RsZoneChange *)b)->instant);
}

/* Where no zone is named, the clock has the offset that the nearest booking was written in. */
static RsZone *infer_zone(GArray *starts) {
  g_array_sort(starts, compare_instants);
  const RsZoneChange *all = (const RsZoneChange *)starts->data;
  g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(RsZoneChange));
  g_array_append_val(changes, all[0]);
  for (guint i = 1; i < starts->len; i++) {
    gint32 before = g_array_index(changes, RsZoneChange, changes->len - 1).to;
    gint64 between = (all[i - 1].instant + all[i].instant) / 2;
    /* Bookings that are written in two offsets on one day are not in one zone. */
    if (all[i].to != before &&
        rs_day_of(all[i].instant + all[i].to) != rs_day_of(all[i - 1].instant + all[i].to)) {
      gint64 night = rs_floor_to(between + before + NOON, RS_DAY) - before;
      RsZoneChange change = {CLAMP(night, all[i - 1].instant + 1, all[i].instant), before,
                             all[i].to};
      g_array_append_val(changes, change);
    }
  }
  return rs_zone_new_from_changes(changes);
}

gboolean rs_clock_init(RsClock *clock, RsResult *result, GError **error) {
  GPtrArray *sources = rs_result_get_sources(result);
  *clock = (RsClock){rs_result_get_time_shape(result)};
  g_autoptr(RsResultReader) reader = rs_result_reader_new(result);
  g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(RsZoneChange));
  guint64 count = MIN(rs_result_get_counts(result).bookings, MAX_SAMPLED);
  guint common = count ? G_MAXUINT : 0;
  for (guint64 i = 0; i < count && (common & RS_BOOKING_WHOLE_DAYS || starts->len); i++) {
    RsBooking booking;
    if (!rs_result_read_booking(reader, i, &booking, error))
      return FALSE;
    common &= booking.flags;
    RsZoneChange start = {booking.start, booking.start_offset, booking.start_offset};
    if (booking.flags & RS_BOOKING_ZONED)
      g_array_append_val(starts, start);
  }
  if (starts->len && !(clock->zone = find_named_zone(sources, (common & RS_BOOKING_AT_HOME) != 0)))
    clock->zone = infer_zone(starts);
  if (!rs_time_shape_is_plain(clock->shape))
    return TRUE;
  clock->from_noon = !(common & RS_BOOKING_WHOLE_DAYS);
  for (guint i = 0; i < sources->len; i++)
    clock->from_noon &= get_times(sources, i)->is_stay;
  clock->in_days = clock->from_noon || common & RS_BOOKING_WHOLE_DAYS;
  clock->in_nights = clock->from_noon || common & RS_BOOKING_NIGHTS;
  return TRUE;
}

void rs_clock_clear(RsClock *clock) {
  g_clear_pointer(&clock->zone, rs_zone_unref);
}

void rs_clock_get_open_hours(const RsClock *clock, const RsRules *rules, RsOpenHours *open) {
  const char *text = rs_rules_get_open_hours(rules);
  rs_open_hours_parse(open, text ? text : RS_DEFAULT_OPEN_HOURS, NULL);
  if (!clock->shape->in_lessons && !rs_clock_is_one_day(clock))
    return;
  g_autofree RsOpenHours *named = g_memdup2(open, sizeof *open);
  memset(open, 0, sizeof *open);
  guint weekdays = rs_clock_is_one_day(clock) ? RS_EVERY_WEEKDAY : 0;
  for (gsize week = 0; !text && week < G_N_ELEMENTS(clock->shape->weekdays); week++)
    weekdays |= clock->shape->weekdays[week];
  for (guint minute = 0, opened = 0; minute <= RS_WEEK_MINUTES; minute++) {
    if (minute < RS_WEEK_MINUTES && rs_open_hours_has_minute(named, minute)) {
      weekdays |= 1U << minute / RS_DAY_MINUTES;
      continue;
    }
    if (opened < minute && !clock->shape->in_lessons)
      rs_open_hours_add(open, RS_EVERY_WEEKDAY, (RsPeriod){opened * RS_MINUTE, minute * RS_MINUTE});
    opened = minute + 1;
  }
  if (clock->shape->in_lessons)
    rs_open_hours_add(open, weekdays, clock->shape->hours);
}

static gboolean parse_date(RsSpan text, RsMoment *moment) {
  return rs_moment_parse_date(text, RS_DATE_ORDER_UNKNOWN, moment) == RS_MOMENT_OK &&
         !(moment->flags & (RS_MOMENT_EITHER_ORDER | RS_MOMENT_BARE_NUMBER));
}

static gboolean parse_day(const RsClock *clock, RsSpan text, RsMoment *moment) {
  if (!clock->shape->is_undated)
    return parse_date(text, moment) && !(moment->flags & RS_MOMENT_HAS_TIME);
  guint weekdays = rs_weekdays_parse(text);
  if (!weekdays || weekdays & (weekdays - 1) || rs_clock_is_one_day(clock))
    return FALSE;
  *moment = (RsMoment){RS_UNDATED_MONDAY + __builtin_ctz(weekdays), .flags = RS_MOMENT_HAS_DATE};
  return TRUE;
}

static gboolean parse_time(const RsClock *clock, const char *text, RsMoment *moment) {
  guint64 number = 0;
  gboolean is_number = g_ascii_string_to_unsigned(text, 10, 0, RS_LAST_LESSON, &number, NULL);
  gint64 unit = clock->shape->in_lessons ? RS_LESSON_SECONDS : RS_HOUR;
  *moment = (RsMoment){.second = (gint32)((gint64)number * unit), .flags = RS_MOMENT_HAS_TIME};
  if (is_number || clock->shape->in_lessons)
    return is_number && moment->second <= RS_DAY;
  return rs_moment_parse_time(rs_span_of(text), moment) == RS_MOMENT_OK &&
         !(moment->flags & RS_MOMENT_HAS_DATE);
}

static gboolean parse_moment(const RsClock *clock, const char *given, RsMoment *moment) {
  g_autofree char *text = rs_span_dup(rs_natural_trim(rs_span_of(given)));
  if (parse_day(clock, rs_span_of(text), moment) || parse_time(clock, text, moment) ||
      (rs_time_shape_is_plain(clock->shape) && parse_date(rs_span_of(text), moment)))
    return TRUE;
  RsMoment day;
  for (const char *blank = text; (blank = strchr(blank, ' ')); blank++)
    if (parse_day(clock, (RsSpan){text, (gsize)(blank - text)}, &day) &&
        parse_time(clock, blank + 1, moment)) {
      moment->day = day.day;
      moment->flags |= RS_MOMENT_HAS_DATE;
      return TRUE;
    }
  return FALSE;
}

static gboolean fail_to_parse(const RsClock *clock, const char *text, GError **error) {
  g_autofree char *shown = g_utf8_make_valid(text, -1);
  const char *day = rs_clock_is_one_day(clock) ? ""
                    : clock->shape->is_undated ? "Tue "
                                               : "2027-03-31 ";
  if (clock->shape->in_lessons)
    return rs_fail(error, RS_ERROR_OPTION,
                   _("“%s” is no time of this timetable, which is in periods. Write it as “%s3”."),
                   shown, day);
  return rs_fail(error, RS_ERROR_OPTION,
                 _("“%s” is no time of this timetable. Write it as “%s14:30”."), shown, day);
}

static gint64 place(const RsClock *clock, const RsMoment *moment) {
  gint64 written = moment->day * RS_DAY + moment->second;
  return clock->zone && moment->flags & RS_MOMENT_HAS_OFFSET
             ? rs_clock_to_local(clock, written - moment->offset)
             : written;
}

gboolean rs_clock_parse(const RsClock *clock, const char *from, const char *to, RsAskedTime *time,
                        GError **error) {
  RsMoment start, end;
  if (!parse_moment(clock, from, &start) ||
      !(start.flags & RS_MOMENT_HAS_DATE || rs_clock_is_one_day(clock)))
    return fail_to_parse(clock, from, error);
  if (!parse_moment(clock, to, &end) || (start.flags ^ end.flags) & RS_MOMENT_HAS_TIME)
    return fail_to_parse(
        clock, start.flags & RS_MOMENT_HAS_TIME || !(end.flags & RS_MOMENT_HAS_TIME) ? to : from,
        error);
  if (rs_clock_is_one_day(clock))
    start.day = RS_UNDATED_ONE_DAY;
  if (!(end.flags & RS_MOMENT_HAS_DATE))
    end.day = start.day;
  *time = (RsAskedTime){{place(clock, &start), place(clock, &end)}};
  if (!(start.flags & RS_MOMENT_HAS_TIME)) {
    time->flags = RS_BOOKING_WHOLE_DAYS | (clock->in_nights ? RS_BOOKING_NIGHTS : 0);
    time->local.to += clock->in_nights ? 0 : RS_DAY;
  } else if (clock->shape->in_lessons) {
    time->flags = RS_BOOKING_PERIODS;
    time->local.to += RS_LESSON_SECONDS;
  }
  return time->local.from < time->local.to ||
         rs_fail(error, RS_ERROR_OPTION, _("The end must be after the start."));
}

char *rs_asked_time_describe(RsAskedTime time) {
  return rs_when_span(&(RsBooking){.start = time.local.from, time.local.to, .flags = time.flags});
}

static char *format_moment(const RsClock *clock, gint64 local, guint flags) {
  static const char *const weekdays[] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
  gint32 day = rs_day_of(local), second = (gint32)(local - day * RS_DAY);
  g_autofree char *date =
      !clock->shape->is_undated
          ? rs_day_format(day)
          : g_strdup(rs_clock_is_one_day(clock) ? "" : weekdays[rs_day_get_weekday(day)]);
  char time[RS_MOMENT_TEXT_MAX] = "";
  if (flags & RS_BOOKING_PERIODS)
    g_snprintf(time, sizeof time, "%d", (int)(second / RS_LESSON_SECONDS));
  else if (!(flags & RS_BOOKING_WHOLE_DAYS))
    *rs_moment_format(&(RsMoment){.second = second, .flags = RS_MOMENT_HAS_TIME}, time) = '\0';
  return g_strstrip(g_strjoin(" ", date, time, NULL));
}

void rs_clock_format(const RsClock *clock, RsAskedTime time, char **from, char **to) {
  gint64 included = time.flags & RS_BOOKING_PERIODS                           ? RS_LESSON_SECONDS
                    : time.flags & RS_BOOKING_WHOLE_DAYS && !clock->in_nights ? RS_DAY
                                                                              : 0;
  *from = format_moment(clock, time.local.from, time.flags);
  *to = format_moment(clock, time.local.to - included, time.flags);
}
