/* From a row's weekdays, weeks, periods and repeat to the series that it stands for. */
#include "booking/rows/series-private.h"
#include "table/values/natural.h"

#define ALL_WEEKDAYS 0x7FU

RsSeriesParser *rs_series_parser_new(const RsRules *rules) {
  RsSeriesParser *own = g_new0(RsSeriesParser, 1);
  own->rules = rs_rules_get_series(rules);
  rs_memo_init(&own->weekday_cells, 256, 4 * RS_KIB);
  rs_memo_init(&own->weeks_cells, 2048, 64 * RS_KIB);
  rs_memo_init(&own->period_cells, 256, 4 * RS_KIB);
  rs_memo_init(&own->semester_cells, 256, 16 * RS_KIB);
  rs_memo_init(&own->repeat_cells, 512, 32 * RS_KIB);
  rs_memo_init(&own->end_cells, 1024, 32 * RS_KIB);
  rs_memo_init(&own->count_cells, 256, 8 * RS_KIB);
  rs_memo_init(&own->interval_cells, 64, 2 * RS_KIB);
  rs_memo_init(&own->date_lists, 1024, 64 * RS_KIB);
  own->listed = g_array_new(FALSE, FALSE, sizeof(RsListedDate));
  own->skipped = g_array_new(FALSE, FALSE, sizeof(RsPeriod));
  own->date_list = g_string_new(NULL);
  own->rule = g_string_new(NULL);
  own->term_cells = g_string_new(NULL);
  return own;
}

void rs_series_parser_free(RsSeriesParser *own) {
  RsMemo *memos[] = {&own->weekday_cells,  &own->weeks_cells,    &own->period_cells,
                     &own->semester_cells, &own->repeat_cells,   &own->end_cells,
                     &own->count_cells,    &own->interval_cells, &own->date_lists};
  for (gsize i = 0; i < G_N_ELEMENTS(memos); i++)
    rs_memo_clear(memos[i]);
  g_array_unref(own->listed);
  g_array_unref(own->skipped);
  g_string_free(own->date_list, TRUE);
  g_string_free(own->rule, TRUE);
  g_string_free(own->term_cells, TRUE);
  g_free(own->meetings);
  g_free(own);
}

gboolean rs_row_parser_repeats(const RsRowParser *parser) {
  return parser->series && parser->series->repeat.frequency;
}

typedef void (*WorkOut)(RsRowParser *parser, RsSpan utf8, gpointer value);

RS_ALWAYS_INLINE void recall(RsRowParser *parser, RsMemo *memo, int column, WorkOut work_out,
                             gpointer value, gsize size) {
  RsSpan cell = parser->cells[column];
  guint32 hash = rs_memo_hash(cell);
  gpointer known = rs_memo_find(memo, cell, hash);
  if (G_LIKELY(known)) {
    memcpy(value, known, size);
    return;
  }
  work_out(parser, rs_parser_decode(parser, cell, parser->utf8), value);
  if ((known = rs_memo_add(memo, cell, hash, size)))
    memcpy(known, value, size);
}

static gboolean is_blank(const RsRowParser *parser, int column) {
  return !rs_natural_trim(parser->cells[column]).length;
}

static guint32 blame(const RsRowParser *parser, int column) {
  return rs_reason_at(is_blank(parser, column) ? RS_REASON_EMPTY : RS_REASON_UNREADABLE, column);
}

/* Weekdays */

enum { NO_WEEKDAYS = -1, WEEKDAY_OF_START = -2 };

static void work_out_weekdays(RsRowParser *parser, RsSpan utf8, gpointer value) {
  const RsWeekdayReading *days = &parser->reading->weekdays;
  int *weekdays = value;
  RsRepeat repeat;
  if (days->n_flags)
    *weekdays = utf8.length && !rs_vocabulary_cell_is(utf8, RS_WORD_NO) && *utf8.data != '-';
  else if ((*weekdays = (int)rs_weekday_reading_parse(days, utf8)))
    return;
  else if (rs_vocabulary_cell_is(utf8, RS_WORD_EVERY_WEEK))
    *weekdays = WEEKDAY_OF_START;
  else if (!rs_repeat_parse(utf8, parser->date_order, &repeat) || repeat.interval > 1 ||
           repeat.count || repeat.until.flags || repeat.weeks.parity || repeat.is_rule)
    *weekdays = 0;
  else if (!repeat.frequency)
    *weekdays = NO_WEEKDAYS;
  else if (repeat.frequency <= RS_WEEKLY)
    *weekdays =
        (int)(repeat.frequency == RS_DAILY && !repeat.weekdays ? ALL_WEEKDAYS : repeat.weekdays);
}

/* Bits, 0 if the cell cannot be read, or one of the two above. */
static int find_weekdays(RsRowParser *parser) {
  const RsWeekdayReading *days = &parser->reading->weekdays;
  int weekdays = 0;
  if (days->column == RS_NO_COLUMN)
    return days->of_sheet ? (int)days->of_sheet : NO_WEEKDAYS;
  for (guint i = 0; i < MAX(days->n_flags, 1); i++) {
    int found;
    recall(parser, &parser->series->weekday_cells, days->column + (int)i, work_out_weekdays, &found,
           sizeof found);
    if (!days->n_flags)
      return found;
    weekdays |= found ? days->flags[i] : 0;
  }
  return weekdays ? weekdays : NO_WEEKDAYS;
}

/* Periods */

static void work_out_periods(RsRowParser *parser, RsSpan utf8, gpointer periods) {
  *(guint64 *)periods = rs_periods_parse(utf8);
}

static guint64 find_periods(RsRowParser *parser, RsRole role) {
  guint64 periods;
  recall(parser, &parser->series->period_cells, parser->roles[role], work_out_periods, &periods,
         sizeof periods);
  return periods;
}

RsPeriod rs_series_parser_time_periods(const RsSeriesParser *own, guint first, guint last) {
  const RsBell *bells = own->rules->bells;
  return own->rules->has_bells
             ? (RsPeriod){bells[first].start, bells[last].end}
             : (RsPeriod){first * RS_LESSON_SECONDS, (last + 1) * RS_LESSON_SECONDS};
}

/* Beside periods, a length counts them. Returns a reason, or 0. */
static guint32 find_last_period(RsRowParser *parser, guint *last) {
  RsRole role = rs_parser_has(parser, RS_ROLE_LAST_PERIOD) ? RS_ROLE_LAST_PERIOD : RS_ROLE_DURATION;
  if (is_blank(parser, parser->roles[role]))
    return 0;
  guint64 periods = find_periods(parser, role);
  if (!periods || (role == RS_ROLE_DURATION && (periods & 1 || periods & (periods - 1))))
    return blame(parser, parser->roles[role]);
  *last = role == RS_ROLE_DURATION ? MAX(*last, rs_bits_get_lowest(parser->series->periods) +
                                                    rs_bits_get_lowest(periods) - 1)
                                   : rs_bits_get_highest(periods);
  return *last > RS_LAST_LESSON ? blame(parser, parser->roles[role]) : 0;
}

static guint32 read_periods(RsRowParser *parser, RsMoment *start, RsMoment *end, RsTimes *times) {
  RsSeriesParser *own = parser->series;
  /* Once periods have times, a row may have its own in their place. */
  if (own->rules->has_bells && start->flags & end->flags & RS_MOMENT_HAS_TIME && start->second &&
      is_blank(parser, parser->roles[RS_ROLE_PERIOD]))
    return 0;
  if (!(own->periods = find_periods(parser, RS_ROLE_PERIOD)))
    return blame(parser, parser->roles[RS_ROLE_PERIOD]);
  guint first = rs_bits_get_lowest(own->periods), highest = rs_bits_get_highest(own->periods),
        last = highest;
  guint32 reason = find_last_period(parser, &last);
  if (reason)
    return reason;
  if (last < first && !(end->flags & RS_MOMENT_HAS_DATE && end->day > start->day))
    return rs_reason_at(RS_REASON_PERIODS_REVERSED, parser->roles[RS_ROLE_LAST_PERIOD]);
  if (last != highest)
    own->periods = last < first ? 0 : rs_bits_between(first, last);
  guint64 all = own->periods;
  for (guint64 ends = (all & ~(all << 1 & all >> 1)) | (guint64)1 << first | (guint64)1 << last;
       own->rules->has_bells && ends; ends &= ends - 1)
    if (!own->rules->bells[rs_bits_get_lowest(ends)].end)
      return rs_reason_at(RS_REASON_NO_BELL, parser->roles[RS_ROLE_PERIOD]);
  RsPeriod clock = rs_series_parser_time_periods(own, first, last);
  *start = (RsMoment){start->day, (gint32)clock.from,
                      .flags = (start->flags & RS_MOMENT_HAS_DATE) | RS_MOMENT_HAS_TIME};
  *end = (RsMoment){end->day, (gint32)clock.to,
                    .flags = (end->flags & RS_MOMENT_HAS_DATE) | RS_MOMENT_HAS_TIME};
  times->flags |= own->rules->has_bells ? 0 : RS_BOOKING_PERIODS;
  times->is_in_periods = TRUE;
  return 0;
}

/* Repeats */

typedef struct {
  RsRepeat repeat;
  gboolean is_read;
  gboolean is_yes; /* it says that the row repeats, but not how */
} KnownRepeat;

typedef struct {
  RsMoment until;
  guint count;
  gboolean is_read;
} KnownEnd;

typedef struct {
  RsWeeks weeks;
  gboolean is_read, is_fortnightly;
} KnownWeeks;

static void note_order(RsRowParser *parser, const RsMoment *date, RsSpan utf8) {
  rs_evidence_add(&parser->evidence, date->flags & RS_ORDER_SIGNS, parser->row->number, utf8);
}

static void work_out_repeat(RsRowParser *parser, RsSpan utf8, gpointer value) {
  KnownRepeat *known = value;
  known->is_yes = rs_vocabulary_cell_is(utf8, RS_WORD_YES);
  known->is_read = rs_repeat_parse(utf8, parser->date_order, &known->repeat);
  note_order(parser, &known->repeat.until, utf8);
}

static void work_out_end(RsRowParser *parser, RsSpan utf8, gpointer value) {
  RsRepeat repeat = {0};
  gboolean is_read = rs_repeat_parse_end(utf8, parser->date_order, &repeat);
  *(KnownEnd *)value = (KnownEnd){repeat.until, repeat.count, is_read};
  note_order(parser, &repeat.until, utf8);
}

static void work_out_weeks(RsRowParser *parser, RsSpan utf8, gpointer value) {
  KnownWeeks *known = value;
  RsRepeat repeat;
  known->is_read = rs_weeks_parse(utf8, &known->weeks);
  known->is_fortnightly = !known->is_read && rs_repeat_parse(utf8, parser->date_order, &repeat) &&
                          repeat.frequency == RS_WEEKLY && repeat.interval == 2 &&
                          !repeat.weekdays && !repeat.count && !repeat.until.flags;
  if (!known->is_read)
    known->weeks = (RsWeeks){0};
}

static guint32 read_end(RsRowParser *parser, RsMemo *memo, int column, RsRepeat *repeat) {
  KnownEnd end;
  if (!parser->cells[column].length)
    return 0;
  recall(parser, memo, column, work_out_end, &end, sizeof end);
  if (end.until.flags && (!repeat->until.flags || end.until.day < repeat->until.day))
    repeat->until = end.until;
  repeat->count = repeat->count ? repeat->count : end.count;
  return end.is_read ? 0 : rs_reason_at(RS_REASON_NO_REPEAT_END, column);
}

static guint32 read_interval(RsRowParser *parser, RsRepeat *repeat) {
  int column = parser->reading->series.interval_column;
  KnownEnd number;
  if (!parser->cells[column].length || repeat->interval > 1 || repeat->is_rule)
    return 0;
  recall(parser, &parser->series->interval_cells, column, work_out_end, &number, sizeof number);
  repeat->interval = MAX(number.count, 1);
  return number.is_read && !number.until.flags && number.count <= RS_MAX_INTERVAL
             ? 0
             : rs_reason_at(RS_REASON_NO_REPEAT, column);
}

static guint32 read_repeat(RsRowParser *parser, int weekdays, RsRepeat *repeat) {
  RsSeriesParser *own = parser->series;
  int column = parser->roles[RS_ROLE_REPEAT];
  KnownRepeat known;
  guint32 reason = 0;
  *repeat = (RsRepeat){.interval = 1};
  if (parser->cells[column].length) {
    recall(parser, &own->repeat_cells, column, work_out_repeat, &known, sizeof known);
    if (known.is_yes && weekdays > 0)
      repeat->frequency = RS_WEEKLY;
    else if (!known.is_read)
      return rs_reason_at(RS_REASON_NO_REPEAT, column);
    else if (!(*repeat = known.repeat).frequency && !is_blank(parser, column))
      return 0;
  }
  if ((reason = read_end(parser, &own->end_cells, parser->roles[RS_ROLE_REPEAT_END], repeat)) ||
      (reason = read_end(parser, &own->count_cells, parser->reading->series.count_column, repeat)))
    return reason;
  return repeat->frequency ? read_interval(parser, repeat) : 0;
}

static KnownWeeks recall_weeks(RsRowParser *parser, int column) {
  KnownWeeks known = {.is_read = TRUE};
  if (parser->cells[column].length)
    recall(parser, &parser->series->weeks_cells, column, work_out_weeks, &known, sizeof known);
  return known;
}

/* Returns the column that does not go with `weeks`, if one does not. */
static int join_more_weeks(RsRowParser *parser, RsWeeks *weeks) {
  const RsSeriesReading *reading = &parser->reading->series;
  KnownWeeks last = recall_weeks(parser, reading->last_week_column),
             parity = recall_weeks(parser, reading->parity_column);
  if (!last.is_read || last.weeks.parity || (last.weeks.numbers && !weeks->numbers))
    return reading->last_week_column;
  if (reading->last_week_column != RS_NO_COLUMN && weeks->numbers &&
      (!last.weeks.numbers ||
       !(weeks->numbers = rs_weeks_between(rs_bits_get_lowest(weeks->numbers),
                                           rs_bits_get_highest(last.weeks.numbers)))))
    return reading->last_week_column;
  if (!parity.is_read || parity.weeks.numbers)
    return reading->parity_column;
  if (parity.weeks.parity && !weeks->numbers)
    *weeks = parity.weeks;
  else if (parity.weeks.parity && !(weeks->numbers &= rs_parity_to_weeks(parity.weeks.parity)))
    return reading->parity_column;
  return RS_NO_COLUMN;
}

static guint32 read_weeks(RsRowParser *parser, RsRepeat *repeat) {
  int column = parser->roles[RS_ROLE_WEEKS];
  if (column == RS_NO_COLUMN) {
    repeat->weeks =
        rs_weeks_are_all(&repeat->weeks) ? parser->reading->series.own_weeks : repeat->weeks;
    return 0;
  }
  KnownWeeks known = recall_weeks(parser, column);
  if (known.is_fortnightly ? repeat->frequency && repeat->frequency != RS_WEEKLY : !known.is_read)
    return blame(parser, column);
  int faulty = join_more_weeks(parser, &known.weeks);
  if (faulty != RS_NO_COLUMN)
    return rs_reason_at(is_blank(parser, faulty) ? RS_REASON_EMPTY : RS_REASON_NO_WEEKS, faulty);
  if (known.weeks.numbers && repeat->weeks.parity &&
      !(known.weeks.numbers &= rs_parity_to_weeks(repeat->weeks.parity)))
    return blame(parser, column);
  repeat->interval = known.is_fortnightly ? 2 : repeat->interval;
  if (!rs_weeks_are_all(&known.weeks))
    repeat->weeks = known.weeks;
  return 0;
}

G_GNUC_NO_INLINE static const RsDateList *learn_dates(RsRowParser *parser, RsSpan cell,
                                                      guint32 hash) {
  RsSeriesParser *own = parser->series;
  RsSpan utf8 = rs_parser_decode(parser, cell, parser->utf8);
  gboolean is_read = rs_date_list_parse(utf8, parser->date_order, g_array_set_size(own->listed, 0));
  gsize bytes = own->listed->len * sizeof(RsListedDate);
  RsDateList *list = rs_memo_add(&own->date_lists, cell, hash, sizeof *list + bytes);
  if (!list)
    list = (RsDateList *)g_string_set_size(own->date_list, sizeof *list + bytes)->str;
  *list = (RsDateList){is_read, own->listed->len};
  for (guint i = 0; i < list->count; i++) {
    list->of[i] = g_array_index(own->listed, RsListedDate, i);
    note_order(parser, &list->of[i].first, utf8);
    rs_reach_add_day(&parser->evidence.reach, list->of[i].first.day);
  }
  return list;
}

const RsDateList *rs_parser_recall_dates(RsRowParser *parser, RsRole role) {
  RsSpan cell = rs_parser_get_cell(parser, role);
  guint32 hash = rs_memo_hash(cell);
  const RsDateList *known = rs_memo_find(&parser->series->date_lists, cell, hash);
  return known ? known : learn_dates(parser, cell, hash);
}

/* Rows with no dates */

/* A term that is new gets its place when the file is read again. */
G_GNUC_NO_INLINE static RsTermShare work_out_share(RsRowParser *parser) {
  const RsSeriesReading *reading = &parser->reading->series;
  g_autoptr(GString) part = g_string_new(NULL);
  RsSemester own = rs_series_reading_name_term(
      reading, rs_parser_decode(parser, rs_parser_get_cell(parser, RS_ROLE_SEMESTER), parser->utf8),
      rs_parser_decode(parser, rs_parser_get_cell(parser, RS_ROLE_TERM_PART), part),
      parser->row->number);
  const RsTermShare *known = rs_term_plan_find(reading->plan, &own);
  if (!rs_header_is_repeated(&rs_source_get_facts(parser->source)->header, parser->table,
                             parser->row->text))
    rs_semesters_add(&parser->evidence.reach.semesters, &own);
  return known ? *known
               : (RsTermShare){reading->plan->named.count < RS_UNDATED_TERMS, 0, RS_TERM_LENGTH};
}

static RsTermShare recall_share(RsRowParser *parser) {
  RsSeriesParser *own = parser->series;
  RsSpan key = rs_parser_get_cell(parser, RS_ROLE_SEMESTER);
  if (rs_parser_has(parser, RS_ROLE_TERM_PART)) {
    rs_string_append_span(g_string_truncate(own->term_cells, 0), key);
    rs_string_append_span(g_string_append_c(own->term_cells, '\0'),
                          rs_parser_get_cell(parser, RS_ROLE_TERM_PART));
    key = rs_string_pad(own->term_cells);
  }
  guint32 hash = rs_memo_hash(key);
  RsTermShare *known = rs_memo_find(&own->semester_cells, key, hash);
  if (G_LIKELY(known))
    return *known;
  RsTermShare share = work_out_share(parser);
  if ((known = rs_memo_add(&own->semester_cells, key, hash, sizeof share)))
    *known = share;
  return share;
}

static guint32 read_semesters(RsRowParser *parser) {
  RsTermShare *share = &parser->series->share;
  const RsSeriesReading *reading = &parser->reading->series;
  const int term = parser->roles[RS_ROLE_SEMESTER], part = parser->roles[RS_ROLE_TERM_PART];
  *share =
      is_blank(parser, term) && is_blank(parser, part) ? reading->own_share : recall_share(parser);
  if (!share->places)
    return rs_reason_at(RS_REASON_TOO_MANY_TERMS, is_blank(parser, part) ? term : part);
  share->places &= reading->checked_places;
  return share->places ? 0 : rs_reason_at(RS_REASON_OTHER_TERM, term);
}

static guint32 place_undated(RsRowParser *parser, gboolean is_one_day) {
  RsSeriesParser *own = parser->series;
  RsRepeat *repeat = &own->repeat;
  if (repeat->interval > 1 || repeat->frequency < RS_DAILY || repeat->frequency > RS_WEEKLY ||
      repeat->has_more_parts)
    return rs_reason_at(
        RS_REASON_NEEDS_TERM,
        parser->roles[is_blank(parser, parser->roles[RS_ROLE_REPEAT]) ? RS_ROLE_WEEKS
                                                                      : RS_ROLE_REPEAT]);
  own->is_undated = TRUE;
  own->first_day = own->last_day = is_one_day ? RS_UNDATED_ONE_DAY : RS_UNDATED_MONDAY;
  repeat->frequency = is_one_day ? RS_ONCE : repeat->frequency;
  repeat->count = 0;
  repeat->until = (RsMoment){0};
  parser->evidence.reach.weeks |= rs_weeks_to_reach(&repeat->weeks);
  if (!repeat->weeks.numbers)
    rs_parser_note(parser, RS_SIGN(ALL_WEEKS), rs_parser_get_cell(parser, RS_ROLE_WEEKS));
  return 0;
}

/* Parts begin a whole number of weeks into the term. */
static gint32 find_day_in_term(RsDayRange term, guint point) {
  const guint n_weeks = (guint)(term.last - term.first) / 7 + 1;
  return MIN(term.first + 7 * (gint32)((n_weeks * point + RS_TERM_LENGTH / 2) / RS_TERM_LENGTH),
             term.last + 1);
}

static guint32 read_dateless(RsRowParser *parser, int weekdays) {
  RsSeriesParser *own = parser->series;
  RsRepeat *repeat = &own->repeat;
  RsDates dates = parser->reading->series.dates;
  gboolean is_one_day = dates == RS_DATES_ONE_DAY;
  repeat->is_rule &= repeat->has_more_parts;
  if (weekdays > 0 && !repeat->weekdays)
    repeat->weekdays = (guint)weekdays;
  if (!repeat->frequency)
    repeat->frequency = is_one_day ? RS_DAILY : RS_WEEKLY;
  if (dates == RS_DATES_SOME && weekdays <= 0)
    return blame(parser, parser->reading->roles.of[RS_ROLE_START]);
  if (!repeat->weekdays && (repeat->frequency != RS_DAILY || !weekdays))
    return blame(
        parser, parser->roles[rs_parser_has(parser, RS_ROLE_DAYS) ? RS_ROLE_DAYS : RS_ROLE_REPEAT]);
  if (repeat->frequency > RS_WEEKLY && !repeat->nth)
    return rs_reason_at(RS_REASON_NO_REPEAT, parser->roles[RS_ROLE_REPEAT]);
  guint32 reason = read_semesters(parser);
  if (reason || !own->rules->has_term)
    return reason ? reason : place_undated(parser, is_one_day);
  own->first_day = find_day_in_term(own->rules->term, own->share.from);
  own->last_day = find_day_in_term(own->rules->term, own->share.to) - 1;
  return 0;
}

/* Rows with dates */

static gboolean names_start(RsRowParser *parser, int weekdays, const RsMoment *start) {
  return weekdays == 1 << rs_day_get_weekday(start->day) ||
         (!parser->date_order && start->flags & RS_MOMENT_EITHER_ORDER &&
          rs_weekdays_name_start((guint)weekdays, rs_parser_get_cell(parser, RS_ROLE_START),
                                 parser->date_order));
}

/* A column of weekdays with no role may yet show that it has one. */
static void note_weekdays(RsRowParser *parser, int weekdays, const RsMoment *start, gint32 length) {
  RsSpan cell = parser->cells[parser->reading->weekdays.column];
  if (length > 0 && !names_start(parser, weekdays, start))
    rs_parser_note(parser, RS_SIGN(PATTERN), cell);
  if (length >= 7)
    rs_parser_note(parser, RS_SIGN(LONG_ROW), cell);
}

/* Whether the row's end date is that of its series, since one meeting that long would run into the
 * next, or would hold its room day and night for a week. */
static gboolean ends_series(const RsRowParser *parser, const RsMoment *start, const RsMoment *end,
                            gint32 length) {
  static const gint32 steps[] = {
      [RS_DAILY] = 1, [RS_WEEKLY] = 7, [RS_MONTHLY] = 28, [RS_YEARLY] = 365};
  const RsRepeat *repeat = &parser->series->repeat;
  gboolean is_timed = (start->flags & RS_MOMENT_HAS_TIME) != 0;
  if (rs_parser_has(parser, RS_ROLE_DURATION))
    return length > 0;
  if (repeat->is_rule || (length == 1 && is_timed && end->second <= start->second))
    return FALSE;
  gint32 step =
      repeat->weekdays & ~(1U << rs_day_get_weekday(start->day)) ? 1 : steps[repeat->frequency];
  return is_timed ? length >= MIN(step, 7)
                  : length >= step + (repeat->count || repeat->until.flags);
}

/* Of a row whose repeat cell, if it has one, says nothing. Returns a reason, or 0. */
static guint32 read_weekly(RsRowParser *parser, int weekdays, const RsMoment *start,
                           gint32 length) {
  RsRepeat *repeat = &parser->series->repeat;
  gboolean has_end =
      repeat->count > 1 || (repeat->until.flags && repeat->until.day > start->day + length);
  gboolean runs_on = has_end || parser->reading->series.has_no_last_day;
  gboolean has_weeks = !rs_weeks_are_all(&repeat->weeks) || repeat->interval > 1;
  if (rs_parser_has(parser, RS_ROLE_REPEAT) && !has_end && !has_weeks &&
      (weekdays == NO_WEEKDAYS || !length ||
       (names_start(parser, weekdays, start) &&
        (length < 7 || !(start->flags & RS_MOMENT_HAS_TIME) ||
         !is_blank(parser, parser->roles[RS_ROLE_REPEAT])))))
    return 0;
  if (weekdays > 0 || (weekdays == NO_WEEKDAYS && has_weeks && (runs_on || length >= 7))) {
    repeat->frequency = RS_WEEKLY;
    repeat->weekdays = (guint)MAX(weekdays, 0);
    return 0;
  }
  if (has_end && weekdays)
    return rs_reason_at(RS_REASON_END_WITHOUT_REPEAT,
                        is_blank(parser, parser->roles[RS_ROLE_REPEAT_END])
                            ? parser->reading->series.count_column
                            : parser->roles[RS_ROLE_REPEAT_END]);
  /* With no days, a short row is a single booking, but a term's worth would block the room. */
  return !weekdays || (length >= 7 && rs_parser_has(parser, RS_ROLE_DAYS))
             ? blame(parser, parser->roles[RS_ROLE_DAYS])
             : 0;
}

/* Weekdays beside a repeat may only name the day of the start. */
static guint32 join_weekdays(RsRowParser *parser, int weekdays, const RsMoment *start) {
  RsRepeat *repeat = &parser->series->repeat;
  if (repeat->is_rule || repeat->weekdays || weekdays == NO_WEEKDAYS ||
      names_start(parser, weekdays, start))
    return 0;
  repeat->weekdays = (guint)weekdays;
  return !weekdays ? blame(parser, parser->roles[RS_ROLE_DAYS])
         : repeat->frequency > RS_WEEKLY
             ? rs_reason_at(RS_REASON_NO_REPEAT, parser->roles[RS_ROLE_REPEAT])
             : 0;
}

static void find_open_end(RsRowParser *parser, gboolean is_timetable) {
  RsSeriesParser *own = parser->series;
  const RsSeriesReading *reading = &parser->reading->series;
  const RsRepeat *repeat = &own->repeat;
  if (repeat->count || repeat->until.flags) {
    own->last_day = RS_LAST_DAY;
  } else if (is_timetable && own->rules->has_term) {
    own->last_day = own->rules->term.last;
  } else if (repeat->weeks.numbers) {
    own->last_day = MIN(reading->has_iso_weeks ? own->first_day + 7 * 51
                                               : reading->first_week + 7 * RS_UNDATED_WEEKS,
                        RS_LAST_DAY);
  } else {
    own->is_endless = TRUE;
    own->last_day = reading->horizon;
    rs_parser_note(parser, RS_SIGN(ENDLESS), rs_parser_get_cell(parser, RS_ROLE_REPEAT));
  }
}

static guint32 read_dated(RsRowParser *parser, int weekdays, const RsMoment *start, RsMoment *end) {
  RsSeriesParser *own = parser->series;
  RsRepeat *repeat = &own->repeat;
  gint32 length = end->flags & RS_MOMENT_HAS_DATE ? end->day - start->day : 0;
  own->first_day = own->last_day = start->day;
  if (weekdays == WEEKDAY_OF_START)
    weekdays = 1 << rs_day_get_weekday(start->day);
  if (!rs_parser_has(parser, RS_ROLE_DAYS)) {
    if (weekdays > 0 && parser->reading->weekdays.column != RS_NO_COLUMN)
      note_weekdays(parser, weekdays, start, length);
    weekdays = NO_WEEKDAYS;
  }
  gboolean is_timetable = !repeat->frequency;
  guint32 reason = is_timetable ? read_weekly(parser, weekdays, start, length)
                                : join_weekdays(parser, weekdays, start);
  if (reason || !repeat->frequency)
    return reason;
  if (length < 0)
    return rs_reason_at(RS_REASON_END_NOT_AFTER_START, RS_NO_COLUMN);
  if (repeat->until.flags && repeat->until.day < start->day && !repeat->is_rule)
    return rs_reason_at(
        RS_REASON_REPEAT_ENDS_EARLY,
        parser->roles[is_blank(parser, parser->roles[RS_ROLE_REPEAT_END]) ? RS_ROLE_REPEAT
                                                                          : RS_ROLE_REPEAT_END]);
  gboolean has_end = repeat->count || repeat->until.flags;
  if (is_timetable && !has_end ? length || !parser->reading->series.has_no_last_day
                               : ends_series(parser, start, end, length)) {
    own->last_day += length;
    end->flags &= ~(guint)RS_MOMENT_HAS_DATE;
  } else {
    find_open_end(parser, is_timetable);
  }
  return 0;
}

void rs_parser_choose_date_columns(RsRowParser *parser) {
  const RsReading *reading = parser->reading;
  int *roles = parser->roles;
  if (!reading->times.has_fallback) {
    roles[RS_ROLE_START] = reading->roles.of[RS_ROLE_START];
    roles[RS_ROLE_END] = reading->roles.of[RS_ROLE_END];
  }
  gboolean may_lack_dates = reading->series.dates != RS_DATES_OWN;
  if ((!may_lack_dates && !rs_parser_has(parser, RS_ROLE_REPEAT)) ||
      !is_blank(parser, roles[RS_ROLE_END]))
    return;
  if (may_lack_dates && is_blank(parser, roles[RS_ROLE_START]))
    roles[RS_ROLE_START] = roles[RS_ROLE_END] = RS_NO_COLUMN;
  /* An end date that is the last day of a series is empty in single bookings. */
  if (rs_parser_has(parser, RS_ROLE_REPEAT) &&
      (rs_parser_has(parser, RS_ROLE_END_TIME) || rs_parser_has(parser, RS_ROLE_DURATION) ||
       rs_parser_has(parser, RS_ROLE_PERIOD)))
    roles[RS_ROLE_END] = RS_NO_COLUMN;
}

guint32 rs_parser_read_series(RsRowParser *parser, RsMoment *start, RsMoment *end,
                              gboolean is_all_day, RsTimes *times) {
  RsSeriesParser *own = parser->series;
  RsReach *reach = &parser->evidence.reach;
  own->is_dateless = !rs_parser_has(parser, RS_ROLE_START);
  own->is_undated = own->is_endless = FALSE;
  own->periods = 0;
  if (!own->is_dateless) {
    rs_reach_add_start(reach, start->day);
    rs_reach_add_day(reach, end->flags & RS_MOMENT_HAS_DATE ? end->day : start->day);
  }
  int weekdays = find_weekdays(parser);
  guint32 reason = 0;
  if ((rs_parser_has(parser, RS_ROLE_PERIOD) && !is_all_day &&
       (reason = read_periods(parser, start, end, times))) ||
      (reason = read_repeat(parser, weekdays, &own->repeat)) ||
      (reason = read_weeks(parser, &own->repeat)) ||
      (reason = own->is_dateless ? read_dateless(parser, weekdays)
                                 : read_dated(parser, weekdays, start, end)))
    return reason;
  if (own->repeat.until.flags && own->repeat.frequency)
    rs_reach_add_day(reach, own->repeat.until.day);
  start->day = own->first_day;
  start->flags |= RS_MOMENT_HAS_DATE;
  if (own->is_undated) {
    start->flags &= ~(guint)RS_MOMENT_HAS_OFFSET;
    start->offset = 0;
    *end = (RsMoment){0, end->second,
                      .flags = end->flags & ~(guint)(RS_MOMENT_HAS_OFFSET | RS_MOMENT_HAS_DATE)};
  }
  times->has_no_zone = own->is_undated;
  times->is_series = own->is_series = own->repeat.frequency || own->is_undated || own->periods ||
                                      rs_parser_get_cell(parser, RS_ROLE_ADDED).length ||
                                      rs_parser_get_cell(parser, RS_ROLE_SKIPPED).length;
  return 0;
}
