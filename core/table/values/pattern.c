/* The range of times is found first, as nothing else looks like one. Days stand before or after it,
 * and whatever else follows is the rest. */
#include "table/values/pattern.h"

#include "base/lock.h"
#include "table/values/natural.h"
#include "table/values/yearless.h"

#define MAX_CELL_BYTES (8 * RS_KIB)
#define MAX_DAYS_BYTES 128

#define CLOCK                                                                                      \
  "(noon|(?:\\d{3,4}|\\d\\d?(?:[:.h]\\d\\d(?::\\d\\d)?)?)"                                         \
  "(?:\\s?(?:[ap]\\.\\s?m\\b\\.?|[ap]m\\b|noon\\b|uhr\\b)|[aph]\\b)?)"
#define DASH "(?:\\s*[-–—]\\s*|\\s+(?:to|until|till|bis|a|à|às|alle|tot|do)\\s+)"
#define NUMBERS "\\d\\d?(?:\\s*[-–,+ ]\\s*\\d\\d?)*(?![\\d:]|[./]\\d)"

static GRegex *time_range, *dash, *weekday_and_clock, *weekday_and_periods, *period_and_date,
    *lesson_number;

static void compile(void) {
  const GRegexCompileFlags flags = G_REGEX_CASELESS;
  time_range =
      g_regex_new("(?<!\\d)(?<!\\d[-./:])" CLOCK DASH CLOCK "(?![\\d/:]|[.-]\\d)", flags, 0, NULL);
  dash = g_regex_new("(" DASH "|\\s*\\.\\.\\s*)", flags, 0, NULL);
  weekday_and_clock = g_regex_new("^(\\D+)" CLOCK "$", flags, 0, NULL);
  weekday_and_periods = g_regex_new("^(\\D+)(" NUMBERS ")", flags, 0, NULL);
  /* The "3" or "P3" of "3 10:50 - 11:45" adds nothing to the times. */
  lesson_number = g_regex_new("^(?:p|period)?\\s*\\d\\d?\\.?\\s*\\(?$", flags, 0, NULL);
  period_and_date = g_regex_new("^[^\\d,]*(\\d\\d?)(?![:.]?\\d)[^\\d,]*, (.+)$", flags, 0, NULL);
}

static RsSpan between(const char *from, const char *to) {
  return (RsSpan){from, (gsize)(to - from)};
}

static const char *end_of(RsSpan span) {
  return span.data + span.length;
}

/* Gives the first two groups of the first match at or after `from`. */
static gboolean find(GRegex *const *regex, RsSpan text, const char *from, RsSpan groups[2]) {
  static RsOnce once;
  rs_once(&once, compile);
  g_autoptr(GMatchInfo) match = NULL;
  if (from >= end_of(text) || text.length > MAX_CELL_BYTES ||
      !g_regex_match_full(*regex, text.data, (gssize)text.length, (int)(from - text.data), 0,
                          &match, NULL))
    return FALSE;
  for (int i = 0; i < 2; i++) {
    int start = 0, end = 0;
    if (i < g_regex_get_capture_count(*regex))
      g_match_info_fetch_pos(match, i + 1, &start, &end);
    groups[i] = between(text.data + start, text.data + end);
  }
  return TRUE;
}

RsSpan rs_piece_trim(RsSpan text) {
  static const char marks[] = "|,;:@/&-";
  for (gsize before = 0; before != text.length;) {
    before = text.length;
    text = rs_natural_trim(text);
    if (text.length && *text.data && strchr(marks, *text.data))
      text = between(text.data + 1, end_of(text));
    if (text.length && end_of(text)[-1] && strchr(marks, end_of(text)[-1]))
      text.length--;
    if (text.length > 1 && *text.data == '(' && end_of(text)[-1] == ')' &&
        !memchr(text.data + 1, '(', text.length - 1))
      text = between(text.data + 1, end_of(text) - 1);
  }
  return text;
}

typedef enum { NO_CLOCK, BARE_CLOCK, PACKED_CLOCK, PLAIN_CLOCK } Certainty;

/* "0930" is a time, but "2024" rather a year. */
static Certainty weigh_clock(RsSpan text) {
  RsMoment time;
  if (rs_moment_parse_time(text, &time) != RS_MOMENT_OK)
    return NO_CLOCK;
  for (gsize i = 0; i < text.length; i++)
    if (!g_ascii_isdigit(text.data[i]))
      return PLAIN_CLOCK;
  return text.length < 3 ? BARE_CLOCK : time.second % (5 * RS_MINUTE) ? NO_CLOCK : PACKED_CLOCK;
}

gboolean rs_find_time_range(RsSpan text, RsSpan *start, RsSpan *end) {
  RsSpan clocks[2];
  for (const char *from = text.data; find(&time_range, text, from, clocks); from = clocks[1].data) {
    Certainty first = weigh_clock(clocks[0]), last = weigh_clock(clocks[1]);
    if (first && last && (MAX(first, last) == PLAIN_CLOCK || MIN(first, last) == PACKED_CLOCK)) {
      *start = clocks[0];
      *end = clocks[1];
      return TRUE;
    }
  }
  return FALSE;
}

/* One that is not on the calendar counts, so that its row says what is wrong. */
static gboolean is_date(RsSpan text) {
  RsMoment moment;
  RsYearless yearless;
  RsMomentStatus status = rs_moment_parse_date(text, RS_DATE_ORDER_UNKNOWN, &moment);
  if (status == RS_MOMENT_UNREADABLE)
    return rs_yearless_parse(text, RS_DATE_ORDER_UNKNOWN, &yearless);
  return status != RS_MOMENT_EMPTY && !(moment.flags & RS_MOMENT_BARE_NUMBER);
}

static gboolean take_date_range(RsSpan text, RsPattern *pattern) {
  RsSpan found[2];
  for (const char *from = text.data;
       text.length <= MAX_DAYS_BYTES && find(&dash, text, from, found); from = end_of(*found)) {
    RsSpan first = between(text.data, found->data), last = between(end_of(*found), end_of(text));
    if (is_date(first) && is_date(last)) {
      pattern->of[RS_PIECE_FIRST_DAY] = first;
      pattern->of[RS_PIECE_LAST_DAY] = last;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean take_weekdays(RsSpan text, RsPattern *pattern) {
  text = rs_piece_trim(text);
  if (pattern->of[RS_PIECE_WEEKDAYS].length || !rs_weekdays_parse(text))
    return FALSE;
  pattern->of[RS_PIECE_WEEKDAYS] = text;
  return TRUE;
}

/* A weekday before each of two dates only names them; before one range it says when to meet. */
static gboolean take_weekdays_and_dates(RsSpan text, RsPattern *pattern) {
  const char *first = text.data, *last = end_of(text);
  while (first < last && !g_ascii_isdigit(*first))
    first++;
  while (last > first && !g_ascii_isdigit(last[-1]))
    last--;
  RsSpan before = between(text.data, first), after = between(last, end_of(text));
  RsPattern both = *pattern;
  if (!before.length == !after.length || !take_date_range(between(first, last), &both) ||
      !g_ascii_isdigit(*both.of[RS_PIECE_LAST_DAY].data) ||
      !take_weekdays(before.length ? before : after, &both))
    return FALSE;
  *pattern = both;
  return TRUE;
}

static gboolean take_days(RsSpan text, RsPattern *pattern) {
  text = rs_piece_trim(text);
  if (!text.length || take_weekdays(text, pattern))
    return TRUE;
  if (pattern->of[RS_PIECE_FIRST_DAY].length)
    return FALSE;
  if (take_weekdays_and_dates(text, pattern) || take_date_range(text, pattern))
    return TRUE;
  if (is_date(text))
    pattern->of[RS_PIECE_FIRST_DAY] = pattern->of[RS_PIECE_LAST_DAY] = text;
  return pattern->of[RS_PIECE_FIRST_DAY].length > 0;
}

static gboolean ends_field(char byte) {
  return byte == '|' || byte == '\n';
}

/* Takes the fields at either end of `text` that name days, and returns what is left. */
static RsSpan take_fields(RsSpan text, RsPattern *pattern) {
  const char *from = text.data, *to = end_of(text);
  for (const char *at = from; at <= to && from < to; at++)
    if (at == to || ends_field(*at)) {
      if (!take_days(between(from, at), pattern))
        break;
      from = MIN(at + 1, to);
    }
  for (const char *at = to - 1; at > from; at--)
    if (ends_field(*at)) {
      if (!take_days(between(at, to), pattern))
        break;
      to = at;
    }
  return rs_piece_trim(between(from, to));
}

/* Where the pattern ends whose times are followed by `after`. */
static const char *find_end(RsSpan after) {
  static const char *const breaks[] = {"\n\n", "\n\r\n", "\n", ";", ",", " / "};
  RsSpan next, unused;
  gboolean has_next = rs_find_time_range(after, &next, &unused);
  RsSpan gap = has_next ? between(after.data, next.data) : after;
  for (gsize i = 0; i < (has_next ? G_N_ELEMENTS(breaks) : 2); i++) {
    const char *found = rs_span_find(gap, rs_span_of(breaks[i]));
    if (found)
      return found;
  }
  return has_next ? after.data : end_of(after);
}

/* Each of these returns where the pattern ends, or NULL. */

static const char *take_with_times(RsSpan text, RsPattern *pattern) {
  RsSpan *pieces = pattern->of;
  RsSpan before = take_fields(between(text.data, pieces[RS_PIECE_START].data), pattern), unused[2];
  gboolean has_other_words = before.length && !find(&lesson_number, before, before.data, unused);
  if (has_other_words && pieces[RS_PIECE_WEEKDAYS].length)
    return NULL;
  /* They stand where weekdays do, and matter only if the file has no column for those. */
  if (has_other_words)
    pieces[RS_PIECE_WEEKDAYS] = before;
  const char *after = end_of(pieces[RS_PIECE_END]), *end = find_end(between(after, end_of(text)));
  pieces[RS_PIECE_REST] = take_fields(between(after, end), pattern);
  return end;
}

static const char *take_without_times(RsSpan text, RsPattern *pattern) {
  RsSpan line = text, found[2], *pieces = pattern->of;
  for (gsize i = line.length; i--;)
    line.length = line.data[i] == '\n' || line.data[i] == ';' ? i : line.length;
  if (!take_fields(line, pattern).length)
    return end_of(line);
  *pattern = (RsPattern){0};
  if (find(&period_and_date, line, line.data, found) && is_date(found[1])) {
    pieces[RS_PIECE_PERIODS] = found[0];
    pieces[RS_PIECE_FIRST_DAY] = pieces[RS_PIECE_LAST_DAY] = found[1];
    return end_of(line);
  }
  if (find(&weekday_and_clock, line, line.data, found) && weigh_clock(found[1]) > BARE_CLOCK)
    pieces[RS_PIECE_START] = found[1];
  else if (find(&weekday_and_periods, line, line.data, found))
    pieces[RS_PIECE_PERIODS] = found[1];
  else
    return NULL;
  return take_weekdays(found[0], pattern) ? end_of(found[1]) : NULL;
}

gboolean rs_pattern_take(RsSpan *cell, RsPattern *pattern) {
  RsSpan text = rs_piece_trim(*cell);
  RsPattern own = {0};
  const char *end = end_of(text);
  if (!text.length || text.length > MAX_CELL_BYTES)
    return FALSE;
  if (!take_date_range(text, &own))
    end = rs_find_time_range(text, &own.of[RS_PIECE_START], &own.of[RS_PIECE_END])
              ? take_with_times(text, &own)
              : take_without_times(text, &own);
  if (!end)
    return FALSE;
  if (!own.of[RS_PIECE_FIRST_DAY].length && !own.of[RS_PIECE_WEEKDAYS].length)
    memcpy(own.of, pattern->of, (RS_PIECE_WEEKDAYS + 1) * sizeof *own.of);
  *pattern = own;
  *cell = rs_piece_trim(between(end, end_of(text)));
  return TRUE;
}
