/* From a row's moments and duration to when it holds its rooms. */
#include "booking/rows/parser-private.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define LAST_SECOND 253402300800 /* of the year 9999 */

static gboolean has_time(const RsMoment *moment) {
  return (moment->flags & RS_MOMENT_HAS_TIME) != 0;
}

static gint64 work_out_all_day(RsRowParser *parser, RsSpan utf8) {
  return rs_vocabulary_cell_is(utf8, RS_WORD_YES);
}

enum { DURATION_STATUS = 3, DURATION_NEEDS_UNIT = 4, DURATION_IN_DAYS = 8, DURATION_SECOND = 16 };

static gint64 pack_duration(RsSpan utf8, gint64 unit) {
  RsDuration duration;
  RsMomentStatus status = rs_duration_parse(utf8, unit, &duration);
  return duration.seconds * DURATION_SECOND + (duration.in_days ? DURATION_IN_DAYS : 0) +
         (duration.needs_unit ? DURATION_NEEDS_UNIT : 0) + status;
}

static gint64 work_out_duration(RsRowParser *parser, RsSpan utf8) {
  const RsTimeReading *times = &parser->reading->times;
  return pack_duration(utf8,
                       parser->has_fallback_end ? times->fallback_unit : times->duration_unit);
}

static gint64 work_out_setup(RsRowParser *parser, RsSpan utf8) {
  return rs_vocabulary_is_blank(utf8) ? 0 : pack_duration(utf8, parser->reading->times.setup.unit);
}

static gint64 work_out_teardown(RsRowParser *parser, RsSpan utf8) {
  return rs_vocabulary_is_blank(utf8) ? 0
                                      : pack_duration(utf8, parser->reading->times.teardown.unit);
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

static GError *ask_duration_unit(RsRowParser *parser, RsSpan cell) {
  g_autofree char *number = rs_quote_cell(rs_parser_decode(parser, cell, parser->utf8));
  g_autofree char *text =
      g_strdup_printf(_("Is the duration “%s” in minutes, hours or days?"), number);
  GError *question = rs_question_new(parser->row->file, rs_table_get_name(parser->table),
                                     "duration-unit", "--duration-unit minutes|hours|days", text);
  rs_question_add_choice(question, _("Minutes"), "minutes");
  rs_question_add_choice(question, _("Hours"), "hours");
  rs_question_add_choice(question, _("Days or nights"), "days");
  return question;
}

/* Beside a serial number with a time, one without is midnight. */
static guint32 blame_missing_time(const RsRowParser *parser, RsRole role, const RsMoment *moment) {
  if (rs_parser_has(parser, role + 1))
    return rs_parser_blame(parser, role + 1, RS_MOMENT_EMPTY);
  return moment->flags & RS_MOMENT_BARE_NUMBER && parser->reading->times.has_times
             ? 0
             : rs_reason_at(RS_REASON_NO_TIME_OF_DAY, parser->roles[role]);
}

static guint32 add_duration(RsRowParser *parser, const RsMoment *start, RsTimes *times,
                            GError **error) {
  RsSpan cell = rs_parser_get_cell(parser, RS_ROLE_DURATION);
  gint64 duration =
      recall(parser, parser->has_fallback_end ? &parser->fallback_cells : &parser->duration_cells,
             cell, work_out_duration);
  if (duration & DURATION_STATUS)
    return rs_parser_blame(parser, RS_ROLE_DURATION, duration & DURATION_STATUS);
  if (duration & DURATION_NEEDS_UNIT) {
    g_propagate_error(error, ask_duration_unit(parser, cell));
    return RS_REASON_FAILED;
  }
  gint64 seconds = duration / DURATION_SECOND;
  if (!has_time(start) && duration & DURATION_IN_DAYS) {
    times->flags |= RS_BOOKING_WHOLE_DAYS;
    times->flags |=
        seconds && parser->reading->times.last_day == RS_LAST_DAY_FREE ? RS_BOOKING_NIGHTS : 0;
    seconds = MAX(seconds, RS_DAY);
  } else if (!has_time(start) && blame_missing_time(parser, RS_ROLE_START, start)) {
    return blame_missing_time(parser, RS_ROLE_START, start);
  }
  times->is_elapsed = !(duration & DURATION_IN_DAYS);
  times->end = times->start + seconds;
  if (times->end > LAST_SECOND)
    return rs_parser_blame(parser, RS_ROLE_DURATION, RS_MOMENT_NOT_ON_CALENDAR);
  return seconds ? 0 : rs_reason_at(RS_REASON_END_NOT_AFTER_START, parser->roles[RS_ROLE_DURATION]);
}

/* An end that is only a date. */
static void end_on_day(const RsRowParser *parser, const RsMoment *start, const RsMoment *end,
                       RsTimes *times) {
  RsLastDay last_day = parser->reading->times.last_day;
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
  /* Two dates can do without their times, unless other rows have some. */
  const RsTimeReading *reading = &parser->reading->times;
  gboolean needs_times = rs_parser_has(parser, RS_ROLE_START_TIME)
                             ? !has_date || reading->has_times
                             : reading->has_times && !(start->flags & RS_MOMENT_BARE_NUMBER);
  if (is_all_day || (!has_time(start) && !has_time(end) && !needs_times))
    take_whole_days(parser, start, end, times);
  else if (!has_time(start) &&
           !(start->flags & RS_MOMENT_BARE_NUMBER && !rs_parser_has(parser, RS_ROLE_START_TIME)))
    return blame_missing_time(parser, RS_ROLE_START, start);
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

/* In a file of dates, midnight is no time; nor is it one that a few of a hotel's guests have. */
static void settle_clock(const RsTimeReading *reading, RsMoment *start, RsMoment *end) {
  gboolean are_nights =
      reading->is_stay && end->day > start->day && end->flags & RS_MOMENT_HAS_DATE;
  gboolean are_dates = !reading->has_times && (are_nights || (!start->second && !end->second));
  for (RsMoment *moment = start; moment; moment = moment == start ? end : NULL)
    if (are_dates)
      *moment = (RsMoment){moment->day, .flags = moment->flags & ~(guint)(RS_MOMENT_HAS_TIME |
                                                                          RS_MOMENT_HAS_OFFSET)};
    else if (reading->is_in_utc && has_time(moment) && moment->flags & RS_MOMENT_HAS_DATE)
      moment->flags |= RS_MOMENT_HAS_OFFSET;
}

/* Takes the columns of the roles from `first` to `last`, or their stand-ins if those are empty.
 * Returns whether it took the stand-ins. */
static gboolean choose_columns(RsRowParser *parser, RsRole first, RsRole last) {
  const int *both[] = {parser->reading->roles.of, parser->reading->times.fallback.of};
  const int *own = both[parser->wants_fallback], *other = both[!parser->wants_fallback];
  gboolean is_empty = FALSE;
  for (RsRole role = first; role <= last; role++)
    is_empty |= own[role] != RS_NO_COLUMN && own[role] != other[role] &&
                !rs_natural_trim(parser->cells[own[role]]).length;
  memcpy(parser->roles + first, (is_empty ? other : own) + first, (last - first + 1) * sizeof *own);
  return is_empty != parser->wants_fallback;
}

static guint32 read_margin(RsRowParser *parser, gboolean is_setup, gint64 *seconds) {
  int column = (is_setup ? parser->reading->times.setup : parser->reading->times.teardown).column;
  if (column == RS_NO_COLUMN)
    return 0;
  gint64 length = recall(parser, &parser->margin_cells[is_setup], parser->cells[column],
                         is_setup ? work_out_setup : work_out_teardown);
  *seconds = length / DURATION_SECOND;
  return length & DURATION_STATUS ||
                 (length & DURATION_NEEDS_UNIT &&
                  !rs_span_equal(rs_natural_trim(parser->cells[column]), rs_span_of("0"))) ||
                 *seconds > 366 * RS_DAY
             ? rs_reason_at(RS_REASON_UNREADABLE, column)
             : 0;
}

gboolean rs_parser_is_all_day(RsRowParser *parser) {
  return rs_parser_has(parser, RS_ROLE_ALL_DAY) &&
         recall(parser, &parser->all_day_cells, rs_parser_get_cell(parser, RS_ROLE_ALL_DAY),
                work_out_all_day);
}

guint32 rs_parser_read_times(RsRowParser *parser, RsTimes *times, GError **error) {
  if (G_UNLIKELY(parser->reading->times.has_fallback)) {
    choose_columns(parser, RS_ROLE_START, RS_ROLE_START_TIME);
    parser->has_fallback_end = choose_columns(parser, RS_ROLE_END, RS_ROLE_DURATION);
  }
  if (parser->series)
    rs_parser_choose_date_columns(parser);
  RsMoment start, end;
  guint32 reason = rs_parser_read_moment(parser, RS_ROLE_START, &start);
  guint32 end_reason = rs_parser_read_moment(parser, RS_ROLE_END, &end);
  gboolean is_all_day = rs_parser_is_all_day(parser);
  if (G_UNLIKELY(reason) && says_all_day(parser, RS_ROLE_START_TIME, reason)) {
    is_all_day = TRUE;
    reason = 0;
  }
  gboolean needs_no_end = is_all_day && (rs_reason_get_kind(end_reason) == RS_REASON_EMPTY ||
                                         says_all_day(parser, RS_ROLE_END_TIME, end_reason));
  if (reason || (end_reason && !needs_no_end))
    return reason ? reason : end_reason;

  settle_clock(&parser->reading->times, &start, &end);
  *times = (RsTimes){0};
  if (!is_all_day && ((reason = read_margin(parser, TRUE, &times->before)) ||
                      (reason = read_margin(parser, FALSE, &times->after))))
    return reason;
  if (parser->series && (reason = rs_parser_read_series(parser, &start, &end, is_all_day, times)))
    return reason;
  if (!is_all_day && !times->is_in_periods &&
      (reason = rs_parser_match_halves(parser, &start, &end)))
    return reason;
  times->start = start.day * RS_DAY + start.second;
  gboolean has_duration =
      rs_parser_has(parser, RS_ROLE_DURATION) && !is_all_day && !times->is_in_periods;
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
