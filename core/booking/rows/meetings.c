/* From a row's series to its meetings: those of its pattern, less holidays and dates to skip, and
 * with its extra dates. */
#include "booking/rows/series-private.h"

typedef struct {
  RsRowParser *parser;
  RsSeriesParser *own;
  const RsTimes *times;
  const RsZone *zone; /* or NULL */
  RsMeetings *meetings;
} Row;

/* On the clock of the row's start. */
static gint64 to_local(const Row *row, const RsMoment *moment) {
  gint64 written = moment->day * RS_DAY + moment->second, instant = written - moment->offset;
  if (!(moment->flags & RS_MOMENT_HAS_OFFSET))
    return written;
  if (row->times->start_has_offset)
    return instant + row->times->start_offset;
  return row->zone ? instant + rs_zone_get_offset_at(row->zone, instant) : written;
}

/* The last second that it takes in. */
static gint64 to_local_end(const Row *row, const RsMoment *moment) {
  return moment->flags & RS_MOMENT_HAS_TIME ? to_local(row, moment)
                                            : (moment->day + 1) * RS_DAY - 1;
}

static RsSeriesStatus list_dated(const Row *row, RsSeries *series) {
  RsSeriesParser *own = row->own;
  const RsSeriesReading *reading = &row->parser->reading->series;
  const RsRepeat *repeat = &series->repeat;
  series->numbering = (RsWeekNumbering){reading->has_iso_weeks, reading->first_week};
  series->last = (own->last_day + 1) * RS_DAY - 1;
  if (repeat->weeks.numbers && !reading->has_iso_weeks)
    series->last = MIN(
        series->last,
        (reading->first_week + 7 * (gint32)rs_bits_get_highest(repeat->weeks.numbers)) * RS_DAY -
            1);
  if (repeat->until.flags)
    series->last = MIN(series->last, MAX(to_local_end(row, &repeat->until),
                                         repeat->is_rule ? series->first : G_MININT64));
  if (!repeat->frequency)
    series->last = series->first;
  if (repeat->has_more_parts)
    series->cell =
        rs_parser_decode(row->parser, rs_parser_get_cell(row->parser, RS_ROLE_REPEAT), own->rule);
  return rs_series_list(series, row->meetings);
}

/* The typical week is followed by itself, so what runs past its Sunday goes on on its Monday. */
static void wrap_around(RsMeetings *meetings, guint first, gint64 monday) {
  RsPeriod *last = &meetings->of[meetings->count - 1];
  gint64 excess = last->to - (monday + 7 * RS_DAY);
  if (excess <= 0)
    return;
  last->to -= excess;
  memmove(meetings->of + first + 1, meetings->of + first,
          (meetings->count++ - first) * sizeof *last);
  meetings->of[first] = (RsPeriod){monday, monday + MIN(excess, 7 * RS_DAY)};
}

static void list_undated(const Row *row, RsSeries *series) {
  RsWeeks *weeks = &series->repeat.weeks;
  gint64 clock = series->first - row->own->first_day * RS_DAY;
  guint64 numbers = weeks->numbers ? weeks->numbers : row->parser->reading->series.all_weeks;
  numbers &= rs_parity_to_weeks(weeks->parity);
  *weeks = (RsWeeks){numbers};
  for (guint64 terms = row->own->share.places; numbers && terms; terms &= terms - 1) {
    guint term = rs_bits_get_lowest(terms), n_before = row->meetings->count;
    gint32 monday = rs_undated_to_day((RsUndatedDay){term, rs_bits_get_lowest(numbers)});
    gint32 sunday = rs_undated_to_day((RsUndatedDay){term, rs_bits_get_highest(numbers), 6});
    series->numbering = (RsWeekNumbering){FALSE, rs_undated_to_day((RsUndatedDay){term, 1})};
    series->first = monday * RS_DAY + clock;
    series->last = sunday * RS_DAY + clock;
    rs_series_list(series, row->meetings);
    if (numbers == 1 && row->meetings->count > n_before)
      wrap_around(row->meetings, n_before, monday * RS_DAY);
  }
}

static void drop_closed(const Row *row) {
  RsMeetings *meetings = row->meetings;
  guint kept = 0;
  for (guint i = 0; i < meetings->count; i++)
    if (!rs_series_rules_is_closed(row->own->rules, rs_day_of(meetings->of[i].from)))
      meetings->of[kept++] = meetings->of[i];
  meetings->count = kept;
}

static int compare_starts(gconstpointer a, gconstpointer b) {
  const RsPeriod *one = a, *other = b;
  return one->from != other->from ? RS_COMPARE(one->from, other->from)
                                  : RS_COMPARE(other->to, one->to);
}

static gboolean add_dates(const Row *row, const RsDateList *dates) {
  const RsTimes *times = row->times;
  RsMeetings *meetings = row->meetings;
  gboolean is_timed = !(times->flags & RS_BOOKING_WHOLE_DAYS);
  gint64 clock = times->start - rs_floor_to(times->start, RS_DAY),
         length = times->end - times->start;
  for (const RsListedDate *date = dates->of; date < dates->of + dates->count; date++) {
    gboolean has_time = is_timed && date->first.flags & RS_MOMENT_HAS_TIME;
    gint32 last_day = has_time || !date->last.flags ? date->first.day : date->last.day;
    for (gint32 day = date->first.day; day <= last_day; day++) {
      if (meetings->count > RS_MAX_MEETINGS)
        return FALSE;
      gint64 start = has_time ? to_local(row, &date->first) : day * RS_DAY + clock;
      gint64 end = has_time && date->last.flags ? to_local(row, &date->last) : start;
      meetings->of[meetings->count++] = (RsPeriod){start, end > start ? end : start + length};
    }
  }
  rs_sort_items(meetings->of, meetings->count, sizeof *meetings->of, compare_starts);
  guint kept = 0;
  for (guint i = 0; i < meetings->count; i++)
    if (!kept || meetings->of[i].from != meetings->of[kept - 1].from)
      meetings->of[kept++] = meetings->of[i];
  meetings->count = kept;
  return kept <= RS_MAX_MEETINGS;
}

/* A date takes in its whole day. So does midnight, which programs write for one. */
static RsPeriod to_skipped(const Row *row, const RsListedDate *date) {
  const RsMoment *first = &date->first, *last = date->last.flags ? &date->last : first;
  gboolean is_midnight = !first->second && !last->second &&
                         !(first->flags & RS_MOMENT_HAS_OFFSET) &&
                         row->own->repeat.frequency >= RS_DAILY && !row->own->repeat.has_more_parts;
  if (is_midnight || !(first->flags & RS_MOMENT_HAS_TIME) ||
      row->times->flags & RS_BOOKING_WHOLE_DAYS)
    return (RsPeriod){first->day * RS_DAY, (last->day + 1) * RS_DAY};
  return (RsPeriod){to_local(row, first), to_local_end(row, last) + 1};
}

static void skip_dates(const Row *row, const RsDateList *dates) {
  RsMeetings *meetings = row->meetings;
  RsPeriod *skipped = (RsPeriod *)g_array_set_size(row->own->skipped, dates->count)->data;
  for (guint i = 0; i < dates->count; i++)
    skipped[i] = to_skipped(row, &dates->of[i]);
  g_array_sort(row->own->skipped, compare_starts);
  gint64 skipped_to = G_MININT64;
  guint kept = 0;
  for (guint i = 0, next = 0; i < meetings->count; i++) {
    for (; next < dates->count && skipped[next].from <= meetings->of[i].from; next++)
      skipped_to = MAX(skipped_to, skipped[next].to);
    if (meetings->of[i].from >= skipped_to)
      meetings->of[kept++] = meetings->of[i];
  }
  meetings->count = kept;
}

/* Periods 1 and 3 leave the room free in the second. */
static gboolean split_at_free_periods(const Row *row) {
  RsMeetings *meetings = row->meetings;
  RsPeriod runs[RS_LAST_LESSON / 2 + 1];
  guint n_runs = 0;
  for (guint64 periods = row->own->periods; periods;) {
    guint first, last;
    rs_bits_take_run(&periods, &first, &last);
    runs[n_runs++] = rs_series_parser_time_periods(row->own, first, last);
  }
  if (n_runs <= 1 || row->times->end - row->times->start > RS_DAY)
    return TRUE;
  if (meetings->count * n_runs > RS_MAX_MEETINGS)
    return FALSE;
  for (guint i = meetings->count; i--;) {
    gint64 midnight = rs_floor_to(meetings->of[i].from, RS_DAY);
    for (guint run = 0; run < n_runs; run++)
      meetings->of[i * n_runs + run] =
          (RsPeriod){midnight + runs[run].from, midnight + runs[run].to};
  }
  meetings->count *= n_runs;
  return TRUE;
}

static guint32 apply_dates(const Row *row, RsRole role) {
  if (!rs_parser_get_cell(row->parser, role).length)
    return 0;
  const RsDateList *dates = rs_parser_recall_dates(row->parser, role);
  if (!dates->is_read)
    return rs_parser_blame(row->parser, role, RS_MOMENT_UNREADABLE);
  if (row->own->is_undated)
    return role == RS_ROLE_ADDED && dates->count
               ? rs_reason_at(RS_REASON_NEEDS_TERM, row->parser->roles[role])
               : 0;
  if (role == RS_ROLE_SKIPPED)
    skip_dates(row, dates);
  return role == RS_ROLE_SKIPPED || add_dates(row, dates) ? 0 : RS_REASON_FAILED;
}

static guint32 blame_no_meeting(const Row *row) {
  const RsRowParser *parser = row->parser;
  if (row->own->is_endless)
    return rs_reason_at(RS_REASON_PAST_UNTIL, RS_NO_COLUMN);
  RsRole role =
      !rs_weeks_are_all(&row->own->repeat.weeks) && rs_parser_get_cell(parser, RS_ROLE_WEEKS).length
          ? RS_ROLE_WEEKS
      : rs_parser_get_cell(parser, RS_ROLE_DAYS).length || !rs_parser_has(parser, RS_ROLE_REPEAT)
          ? RS_ROLE_DAYS
          : RS_ROLE_REPEAT;
  return rs_reason_at(row->own->is_dateless ? RS_REASON_NOT_IN_TERM : RS_REASON_NO_MEETING,
                      parser->roles[role]);
}

guint32 rs_parser_list_meetings(RsRowParser *parser, const RsTimes *times, const RsZone *zone,
                                const RsPeriod **meetings, guint *count) {
  RsSeriesParser *own = parser->series;
  if (!own->meetings)
    own->meetings = g_new(RsMeetings, 1);
  Row row = {parser, own, times, zone, own->meetings};
  RsSeries series = {own->repeat, .first = times->start, .length = times->end - times->start};
  RsSeriesStatus status = RS_SERIES_LISTED;
  row.meetings->count = 0;
  if (own->is_undated && own->repeat.frequency)
    list_undated(&row, &series);
  else
    status = list_dated(&row, &series);
  if (status != RS_SERIES_LISTED)
    return status == RS_SERIES_TOO_LONG
               ? RS_REASON_FAILED
               : rs_reason_at(RS_REASON_NO_REPEAT, parser->roles[RS_ROLE_REPEAT]);
  gboolean had_meetings = row.meetings->count > 0;
  if (own->rules->closed && own->repeat.frequency &&
      (own->is_dateless || own->last_day > own->first_day))
    drop_closed(&row);
  guint32 reason = apply_dates(&row, RS_ROLE_ADDED);
  if (reason || (reason = apply_dates(&row, RS_ROLE_SKIPPED)))
    return reason;
  if (!row.meetings->count)
    return had_meetings ? rs_reason_at(RS_REASON_ALL_SKIPPED, RS_NO_COLUMN)
                        : blame_no_meeting(&row);
  if (own->periods && !split_at_free_periods(&row))
    return RS_REASON_FAILED;
  *meetings = row.meetings->of;
  *count = row.meetings->count;
  return 0;
}
