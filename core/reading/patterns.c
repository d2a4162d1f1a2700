/* Lists of numbers, and of dates. Repeats are in repeats.c. */
#include "reading/patterns.h"

#include "reading/room-facts.h"
#include "reading/vocabulary.h"
#include "table/values/natural.h"

#define LAST_ISO_WEEK 53
/* A range that runs backwards from this week or a later one runs over the new year. */
#define FIRST_AUTUMN_WEEK 27
/* Shorter runs of ones and zeros are numbers. */
#define SHORTEST_MASK 3
/* "Tuesday, September 17, 2024, 7:00 PM" */
#define MOST_COMMAS_IN_DATE 3

typedef struct {
  guint64 numbers;
  RsPatternWords words;
} NumberList;

/* The words up to the next digit or mark, all of which must have one of these meanings. */
static gboolean take_words(const char **at, const char *end, RsPatternWords allowed,
                           RsPatternWords *found) {
  const char *start = *at;
  while (*at < end && (g_unichar_isalpha(g_utf8_get_char(*at)) || **at == ' '))
    *at = g_utf8_next_char(*at);
  return rs_vocabulary_read_pattern_words((RsSpan){start, (gsize)(*at - start)}, allowed, found);
}

guint64 rs_weeks_between(guint first, guint last) {
  if (first <= last)
    return rs_bits_between(first, last);
  return first >= FIRST_AUTUMN_WEEK && first <= LAST_ISO_WEEK && last
             ? rs_bits_between(first, LAST_ISO_WEEK) | rs_bits_between(1, last)
             : 0;
}

static gboolean add_range(NumberList *list, guint first, guint last, gboolean may_wrap) {
  guint64 range = first <= last || may_wrap ? rs_weeks_between(first, last) : 0;
  list->numbers |= range;
  return range != 0;
}

static gboolean is_dash(const char *at, const char *end) {
  return g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_DASH_PUNCTUATION ||
         (end - at > 1 && at[0] == '.' && at[1] == '.');
}

/* As "3.0" or "3E+00", which a program has made of a 3. "3.00" may be a time. */
static gboolean is_formatted_number(RsSpan cell) {
  return (cell.length > 2 && memcmp(cell.data + cell.length - 2, ".0", 2) == 0) ||
         rs_span_find(cell, rs_span_of("E+0")) || rs_span_find(cell, rs_span_of("e+0"));
}

/* Numbers up to `most` and ranges of them, among words with the `allowed` meanings. */
static gboolean parse_numbers(RsSpan cell, guint most, RsPatternWords allowed, NumberList *list) {
  const char *at = cell.data, *end = at + cell.length;
  int previous = -1;
  gboolean in_range = FALSE;
  *list = (NumberList){0};
  if (!g_utf8_validate_len(cell.data, cell.length, NULL))
    return FALSE;
  guint whole = 0;
  if (is_formatted_number(cell))
    return rs_count_parse(cell, most, &whole) &&
           add_range(list, whole, whole, (allowed & RS_PATTERN_WEEK) != 0);
  while (at < end) {
    RsPatternWords words = 0;
    if (g_ascii_isdigit(*at)) {
      guint number = 0;
      for (; at < end && g_ascii_isdigit(*at) && number <= most; at++)
        number = 10 * number + (guint)(*at - '0');
      if (number > most || !add_range(list, in_range ? (guint)previous : number, number,
                                      (allowed & RS_PATTERN_WEEK) != 0))
        return FALSE;
      previous = in_range ? -1 : (int)number;
      in_range = FALSE;
    } else if (g_unichar_isalpha(g_utf8_get_char(at))) {
      if (!take_words(&at, end, allowed | RS_PATTERN_UNTIL | RS_PATTERN_FILLER, &words))
        return FALSE;
      /* The "a" of "1 a 6" is not that of "Week A". */
      if (words & RS_PATTERN_UNTIL && words & RS_PATTERN_WEEK_A)
        words &= previous < 0 ? ~RS_PATTERN_UNTIL : ~RS_PATTERN_WEEK_A;
    } else {
      gunichar mark = g_utf8_get_char(at);
      words = is_dash(at, end) ? RS_PATTERN_UNTIL : 0;
      if (!words && !g_unichar_isspace(mark) && !(mark < 0x80 && strchr(",;+&/|.()[]", *at)))
        return FALSE;
      at = g_utf8_next_char(at);
    }
    /* The dash of "A-week" makes no range. */
    if (words & RS_PATTERN_UNTIL && previous < 0 && (list->numbers || !list->words))
      return FALSE;
    in_range |= words & RS_PATTERN_UNTIL && previous >= 0;
    list->words |= words;
  }
  return !in_range;
}

static gboolean parse_mask(RsSpan cell, guint64 *numbers) {
  *numbers = 0;
  for (gsize i = 0; i < cell.length; i++) {
    char mark = g_ascii_toupper(cell.data[i]);
    gboolean is_set = mark == '1' || mark == 'Y';
    if (is_set ? i + 1 >= RS_UNDATED_WEEKS : mark != '0' && mark != 'N')
      return FALSE;
    *numbers |= is_set ? (guint64)2 << i : 0;
  }
  return cell.length >= SHORTEST_MASK;
}

gboolean rs_weeks_parse(RsSpan cell, RsWeeks *weeks) {
  const RsPatternWords odd = RS_PATTERN_ODD | RS_PATTERN_WEEK_A,
                       even = RS_PATTERN_EVEN | RS_PATTERN_WEEK_B;
  NumberList list;
  *weeks = (RsWeeks){0};
  if (!cell.length || rs_vocabulary_cell_is(cell, RS_WORD_EVERY_WEEK))
    return TRUE;
  if (parse_mask(cell, &weeks->numbers))
    return weeks->numbers != 0;
  *weeks = (RsWeeks){0};
  if (!parse_numbers(cell, RS_UNDATED_WEEKS - 1, RS_PATTERN_WEEK | odd | even, &list))
    return FALSE;
  gboolean has_odd = (list.words & odd) != 0, has_even = (list.words & even) != 0;
  if (list.numbers) {
    /* In "1-7 odd, 8-14 even", each word is of some of the numbers. */
    weeks->numbers = list.numbers & rs_parity_to_weeks(has_odd ? RS_WEEKS_ODD : RS_WEEKS_ANY) &
                     rs_parity_to_weeks(has_even ? RS_WEEKS_EVEN : RS_WEEKS_ANY);
    return weeks->numbers && !(list.words & (RS_PATTERN_WEEK_A | RS_PATTERN_WEEK_B)) &&
           (!(has_odd || has_even) ||
            (!memchr(cell.data, ',', cell.length) && !memchr(cell.data, ';', cell.length)));
  }
  weeks->parity = has_odd == has_even ? RS_WEEKS_ANY : has_odd ? RS_WEEKS_ODD : RS_WEEKS_EVEN;
  weeks->is_lettered = weeks->parity && list.words & (RS_PATTERN_WEEK_A | RS_PATTERN_WEEK_B);
  return has_odd || has_even;
}

guint64 rs_periods_parse(RsSpan cell) {
  NumberList list;
  /* "8.30" is a time. */
  for (gsize i = is_formatted_number(cell) ? cell.length : 1; i + 1 < cell.length; i++)
    if (cell.data[i] == '.' && g_ascii_isdigit(cell.data[i - 1]) &&
        g_ascii_isdigit(cell.data[i + 1]))
      return 0;
  return parse_numbers(cell, RS_LAST_LESSON, RS_PATTERN_PERIOD | RS_PATTERN_ORDINAL, &list)
             ? list.numbers
             : 0;
}

static gboolean parse_date(const char *from, const char *to, RsDateOrder order, RsMoment *date) {
  return rs_moment_parse_date((RsSpan){from, (gsize)(to - from)}, order, date) == RS_MOMENT_OK;
}

/* RFC 5545 writes a stretch of time as its start, a slash, and its end or its length. */
static gboolean parse_range_end(const char *from, const char *to, RsDateOrder order,
                                RsListedDate *range) {
  RsDuration length;
  if (parse_date(from, to, order, &range->last))
    return range->last.day >= range->first.day;
  if (from == to || *from != 'P' ||
      rs_duration_parse((RsSpan){from, (gsize)(to - from)}, 0, &length) != RS_MOMENT_OK ||
      length.seconds > (RS_LAST_DAY - range->first.day) * RS_DAY)
    return FALSE;
  gint64 end = range->first.second + length.seconds;
  range->last = (RsMoment){range->first.day + (gint32)(end / RS_DAY), (gint32)(end % RS_DAY),
                           range->first.offset, range->first.flags};
  return TRUE;
}

static gboolean add_date(const char *from, const char *to, RsDateOrder order, GArray *dates) {
  static const char *const joints[] = {"..", " - ", "–", " to ", " bis ", "/", "-"};
  RsListedDate item = {0};
  gboolean is_read = parse_date(from, to, order, &item.first);
  for (gsize i = 0; !is_read && i < G_N_ELEMENTS(joints); i++) {
    const char *joint = g_strstr_len(from, to - from, joints[i]);
    is_read = joint && parse_date(from, joint, order, &item.first) &&
              parse_range_end(joint + strlen(joints[i]), to, order, &item);
  }
  if (is_read)
    g_array_append_val(dates, item);
  return is_read;
}

static const char *find_any(const char *from, const char *end, const char *marks) {
  while (from < end && !(*from && strchr(marks, *from)))
    from++;
  return from;
}

/* Takes the fewest pieces between `marks` that are a date, and then the next. */
static gboolean add_dates(const char *from, const char *end, const char *marks, RsDateOrder order,
                          GArray *dates) {
  while (from < end) {
    const char *to = find_any(from, end, marks);
    gboolean is_read = !rs_natural_trim((RsSpan){from, (gsize)(to - from)}).length;
    for (guint n_joined = 0; !is_read && !add_date(from, to, order, dates); n_joined++) {
      if (to == end || n_joined == MOST_COMMAS_IN_DATE)
        return FALSE;
      to = find_any(to + 1, end, marks);
    }
    from = to + (to < end);
  }
  return TRUE;
}

gboolean rs_date_list_parse(RsSpan cell, RsDateOrder order, GArray *dates) {
  const char *end = cell.data + cell.length;
  if (rs_vocabulary_cell_is(cell, RS_WORD_ONCE) || rs_span_equal(cell, rs_span_of("-")))
    return TRUE;
  for (const char *from = cell.data; from < end;) {
    const char *to = find_any(from, end, ";|\r\n");
    guint n_before = dates->len;
    if (!add_dates(from, to, ",", order, dates) &&
        !add_dates(from, to, ", ", order, g_array_set_size(dates, n_before)))
      return FALSE;
    from = to + (to < end);
  }
  return TRUE;
}
