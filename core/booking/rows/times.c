/* From a row's moments, duration and weekdays to when it holds its rooms. */
#include "booking/rows/parser-private.h"
#include "reading/questions.h"
#include "table/values/natural.h"

#define LAST_SECOND 253402300800 /* of the year 9999 */

static gboolean has_time(const RsMoment *moment) {
  return (moment->flags & RS_MOMENT_HAS_TIME) != 0;
}

static gint64 work_out_all_day(RsRowParser *parser, RsSpan utf8) {
  return rs_vocabulary_is_yes(utf8);
}

static gint64 work_out_weeks(RsRowParser *parser, RsSpan utf8) {
  return rs_cell_limits_weeks(utf8);
}

enum { NO_WEEKDAYS = -1, WEEKDAY_OF_START = -2 };

static gint64 work_out_weekdays(RsRowParser *parser, RsSpan utf8) {
  const RsSource *source = parser->source;
  if (rs_source_has_day_flags(source))
    return utf8.length && !rs_vocabulary_is_no(utf8) && *utf8.data != '-';
  guint weekdays = rs_weekdays_parse(utf8);
  if (weekdays)
    return weekdays;
  if (source->columns[source->own_days].name.meanings & RS_TERM_WEEKS)
    return rs_vocabulary_is_every_week(utf8) ? WEEKDAY_OF_START : NO_WEEKDAYS;
  return utf8.length ? 0 : NO_WEEKDAYS;
}

enum { DURATION_STATUS = 3, DURATION_NEEDS_UNIT = 4, DURATION_IN_DAYS = 8, DURATION_SECOND = 16 };

static gint64 work_out_duration(RsRowParser *parser, RsSpan utf8) {
  RsDuration duration;
  RsMomentStatus status = rs_duration_parse(utf8, parser->source->duration_unit, &duration);
  return duration.seconds * DURATION_SECOND + (duration.in_days ? DURATION_IN_DAYS : 0) +
         (duration.needs_unit ? DURATION_NEEDS_UNIT : 0) + status;
}

static gint64 recall(RsRowParser *parser, RsMemo *memo, RsSpan cell,
                     gint64 (*work_out)(RsRowParser *, RsSpan)) {
  guint32 hash = rs_memo_hash(cell);
  gint64 *known = rs_memo_find(memo, cell, hash);
  if (known)
    return *known;
  gint64 value = work_out(parser, rs_parser_decode(parser, cell, parser->utf8));
  if ((known = rs_memo_add(memo, cell, hash, sizeof value)))
    *known = value;
  return value;
}

static gint64 find_weekdays(RsRowParser *parser, const RsMoment *start) {
  const RsSource *source = parser->source;
  const RsSpan *cells = &parser->cells[source->own_days];
  gint64 weekdays = 0;
  if (!rs_source_has_day_flags(source)) {
    weekdays = recall(parser, &parser->weekday_cells, *cells, work_out_weekdays);
    return weekdays == WEEKDAY_OF_START ? 1 << rs_day_get_weekday(start->day) : weekdays;
  }
  for (guint i = 0; i < source->n_day_flags; i++)
    if (recall(parser, &parser->weekday_cells, cells[i], work_out_weekdays))
      weekdays |= source->flagged_days[i];
  return weekdays ? weekdays : NO_WEEKDAYS;
}

/* Finds the weekdays of a weekly row, whose end is then that of its first day. */
static guint32 read_weekdays(RsRowParser *parser, const RsMoment *start, RsMoment *end,
                             RsTimes *times) {
  RsSpan cell = parser->cells[parser->source->own_days];
  gint32 length = end->flags & RS_MOMENT_HAS_DATE ? end->day - start->day : 0;
  gint64 weekdays = find_weekdays(parser, start);
  if (!rs_parser_has(parser, RS_ROLE_DAYS)) {
    if (length > 0 && weekdays > 0 && weekdays != 1 << rs_day_get_weekday(start->day) &&
        !rs_weekdays_name_start((guint)weekdays, rs_parser_get_cell(parser, RS_ROLE_START),
                                parser->date_order))
      rs_parser_note(parser, RS_SIGN(PATTERN), cell);
    return 0;
  }
  if (length < 0)
    return rs_reason_at(RS_REASON_END_NOT_AFTER_START, RS_NO_COLUMN);
  /* With no days, a short row is a single booking, but a term's worth would block the room. */
  if (weekdays == NO_WEEKDAYS)
    return length < 7 ? 0
                      : rs_parser_blame(parser, RS_ROLE_DAYS,
                                        rs_natural_trim(cell).length ? RS_MOMENT_UNREADABLE
                                                                     : RS_MOMENT_EMPTY);
  if (!weekdays)
    return rs_parser_blame(parser, RS_ROLE_DAYS, RS_MOMENT_UNREADABLE);
  RsSpan weeks = parser->cells[parser->source->weeks];
  if (weeks.length && recall(parser, &parser->weeks_cells, weeks, work_out_weeks))
    rs_parser_note(parser, RS_SIGN(SOME_WEEKS), weeks);
  times->weekdays = (guint)weekdays;
  times->last_day = start->day + length;
  end->flags &= ~(guint)RS_MOMENT_HAS_DATE;
  return 0;
}

static guint32 add_duration(RsRowParser *parser, const RsMoment *start, RsTimes *times,
                            GError **error) {
  RsSpan cell = rs_parser_get_cell(parser, RS_ROLE_DURATION);
  gint64 duration = recall(parser, &parser->duration_cells, cell, work_out_duration);
  if (duration & DURATION_STATUS)
    return rs_parser_blame(parser, RS_ROLE_DURATION, duration & DURATION_STATUS);
  if (duration & DURATION_NEEDS_UNIT) {
    rs_ask_duration_unit(parser->source, rs_parser_decode(parser, cell, parser->utf8), error);
    return RS_REASON_FAILED;
  }
  gint64 seconds = duration / DURATION_SECOND;
  if (!has_time(start) && duration & DURATION_IN_DAYS) {
    times->flags |= RS_BOOKING_WHOLE_DAYS;
    times->flags |= seconds && parser->source->last_day == RS_LAST_DAY_FREE ? RS_BOOKING_NIGHTS : 0;
    seconds = MAX(seconds, RS_DAY);
  } else if (!has_time(start) && rs_parser_has(parser, RS_ROLE_START_TIME)) {
    return rs_parser_blame(parser, RS_ROLE_START_TIME, RS_MOMENT_EMPTY);
  }
  times->end = times->start + seconds;
  if (times->end > LAST_SECOND)
    return rs_parser_blame(parser, RS_ROLE_DURATION, RS_MOMENT_NOT_ON_CALENDAR);
  return seconds ? 0 : rs_reason_at(RS_REASON_END_NOT_AFTER_START, parser->roles[RS_ROLE_DURATION]);
}

/* An end that is only a date. */
static void end_on_day(const RsRowParser *parser, const RsMoment *start, const RsMoment *end,
                       RsTimes *times) {
  RsLastDay last_day = parser->source->last_day;
  /* Beside a serial number with a time, one without is midnight. */
  if (has_time(start) && end->flags & RS_MOMENT_BARE_NUMBER)
    return;
  if (end->day == start->day || (end->day > start->day && last_day == RS_LAST_DAY_TAKEN))
    times->end += RS_DAY;
  else if (last_day == RS_LAST_DAY_UNKNOWN)
    times->flags |= RS_BOOKING_OPEN_END;
  else if (times->flags & RS_BOOKING_WHOLE_DAYS)
    times->flags |= RS_BOOKING_NIGHTS;
}

/* Calendars end an all-day event at the midnight after it, or at some time of its last day. */
static void take_whole_days(const RsRowParser *parser, RsMoment *start, RsMoment *end,
                            RsTimes *times) {
  times->flags |= RS_BOOKING_WHOLE_DAYS;
  times->start = start->day * RS_DAY;
  times->end = end->day * RS_DAY;
  start->flags &= ~(guint)RS_MOMENT_HAS_TIME;
  if (!has_time(end))
    end_on_day(parser, start, end, times);
  else if (end->second || end->day == start->day)
    times->end += RS_DAY;
}

static guint32 find_end(RsRowParser *parser, RsMoment *start, RsMoment *end, gboolean is_all_day,
                        RsTimes *times) {
  gboolean has_date = (end->flags & RS_MOMENT_HAS_DATE) != 0;
  end->day = has_date ? end->day : start->day;
  times->end = end->day * RS_DAY + end->second;
  /* Two dates can do without their times, but one date beside two empty times has no end. */
  gboolean needs_times = rs_parser_has(parser, RS_ROLE_START_TIME) && !has_date;
  if (is_all_day || (!has_time(start) && !has_time(end) && !needs_times))
    take_whole_days(parser, start, end, times);
  else if (!has_time(start) && rs_parser_has(parser, RS_ROLE_START_TIME))
    return rs_parser_blame(parser, RS_ROLE_START_TIME, RS_MOMENT_EMPTY);
  else if (!has_time(end) && rs_parser_has(parser, RS_ROLE_END_TIME))
    return rs_parser_blame(parser, RS_ROLE_END_TIME, RS_MOMENT_EMPTY);
  else if (!has_time(end))
    end_on_day(parser, start, end, times);
  else if (!has_date && times->end - times->end_offset < times->start - times->start_offset)
    times->end += RS_DAY;
  return 0;
}

/* Whether a time could not be read because it says "All day". */
static gboolean says_all_day(RsRowParser *parser, RsRole role, guint32 reason) {
  return reason == rs_parser_blame(parser, role, RS_MOMENT_UNREADABLE) &&
         rs_vocabulary_is_all_day(
             rs_parser_decode(parser, rs_parser_get_cell(parser, role), parser->utf8));
}

static void take_named_offset(const RsSource *source, RsMoment *moment) {
  if (source->is_in_utc && has_time(moment) && moment->flags & RS_MOMENT_HAS_DATE)
    moment->flags |= RS_MOMENT_HAS_OFFSET;
}

guint32 rs_parser_read_times(RsRowParser *parser, RsTimes *times, GError **error) {
  RsMoment start, end;
  guint32 reason = rs_parser_read_moment(parser, RS_ROLE_START, &start);
  guint32 end_reason = rs_parser_read_moment(parser, RS_ROLE_END, &end);
  gboolean is_all_day = rs_parser_has(parser, RS_ROLE_ALL_DAY) &&
                        recall(parser, &parser->all_day_cells,
                               rs_parser_get_cell(parser, RS_ROLE_ALL_DAY), work_out_all_day);
  if (G_UNLIKELY(reason) && says_all_day(parser, RS_ROLE_START_TIME, reason)) {
    is_all_day = TRUE;
    reason = 0;
  }
  gboolean needs_no_end = is_all_day && (rs_reason_get_kind(end_reason) == RS_REASON_EMPTY ||
                                         says_all_day(parser, RS_ROLE_END_TIME, end_reason));
  if (reason || (end_reason && !needs_no_end))
    return reason ? reason : end_reason;

  take_named_offset(parser->source, &start);
  take_named_offset(parser->source, &end);
  *times = (RsTimes){.first_day = start.day};
  if (parser->source->own_days != RS_NO_COLUMN &&
      (reason = read_weekdays(parser, &start, &end, times)))
    return reason;
  if (!is_all_day && (reason = rs_parser_match_halves(parser, &start, &end)))
    return reason;
  times->start = start.day * RS_DAY + start.second;
  gboolean has_duration = rs_parser_has(parser, RS_ROLE_DURATION) && !is_all_day;
  /* An end that is only a time or a duration is in the start's offset. */
  gboolean follows_start =
      has_duration || !(end.flags & (RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_OFFSET));
  times->start_has_offset = (start.flags & RS_MOMENT_HAS_OFFSET) != 0;
  times->end_has_offset = ((follows_start ? start : end).flags & RS_MOMENT_HAS_OFFSET) != 0;
  times->start_offset = start.offset;
  times->end_offset = follows_start ? start.offset : end.offset;
  return has_duration ? add_duration(parser, &start, times, error)
                      : find_end(parser, &start, &end, is_all_day, times);
}
