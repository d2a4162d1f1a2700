#include "reading/grid/labels.h"

#include "reading/vocabulary.h"
#include "table/values/pattern.h"
#include "table/values/time-tokens.h"
#include "table/values/undated.h"
#include "table/values/yearless.h"

#define MAX_LABEL_BYTES 96
#define HALF_DAY (12 * RS_HOUR)
/* No school counts its periods from here, and no timetable starts earlier. */
#define FIRST_HOUR 6
/* A spreadsheet's numbers for the days of this century. */
#define FIRST_SERIAL 36526
#define LAST_SERIAL 73050
#define SERIAL_DATE (RS_LABEL_DATE | RS_LABEL_YEAR)

static gboolean read_date(RsSpan text, RsDateOrder order, RsLabel *label) {
  RsMoment moment;
  RsYearless yearless;
  g_autoptr(GString) whole = NULL;
  if (rs_yearless_parse(text, order, &yearless)) {
    rs_yearless_complete(text, &yearless, RS_ANY_YEAR, whole = g_string_new(NULL));
    text = (RsSpan){whole->str, whole->len};
  }
  if (rs_moment_parse_date(text, order, &moment) != RS_MOMENT_OK ||
      moment.flags & RS_MOMENT_BARE_NUMBER || moment.day <= 0)
    return FALSE;
  label->date = rs_date_from_day(moment.day);
  label->says |= RS_LABEL_DATE | (whole ? 0 : RS_LABEL_YEAR);
  if (whole && yearless.weekday >= 0) {
    label->says |= RS_LABEL_WEEKDAYS;
    label->weekdays = 1U << yearless.weekday;
  }
  if (moment.second) {
    label->says |= RS_LABEL_TIME | RS_LABEL_MERIDIEM;
    label->start = moment.second;
  }
  return TRUE;
}

static gboolean read_time(RsSpan text, RsLabel *label) {
  RsMoment time;
  if (rs_moment_parse_time(text, &time) != RS_MOMENT_OK ||
      (time.flags & RS_MOMENT_BARE_NUMBER && !memchr(text.data, '.', text.length) &&
       (text.length != 4 || time.second % (15 * RS_MINUTE))))
    return FALSE;
  label->start = time.second;
  label->says |= RS_LABEL_TIME | (time.flags & RS_MOMENT_HAS_MERIDIEM ? RS_LABEL_MERIDIEM : 0);
  return TRUE;
}

/* In "1-1:50 PM" the end speaks for both. */
static void read_range(RsSpan start, RsSpan end, RsLabel *label) {
  RsMoment first, last;
  rs_moment_parse_time(start, &first);
  rs_moment_parse_time(end, &last);
  if (last.flags & ~first.flags & RS_MOMENT_HAS_MERIDIEM && first.second + HALF_DAY < last.second)
    first.second += HALF_DAY;
  label->start = first.second;
  label->end = last.second;
  label->says |= RS_LABEL_TIME | RS_LABEL_END |
                 ((first.flags | last.flags) & RS_MOMENT_HAS_MERIDIEM ? RS_LABEL_MERIDIEM : 0);
}

static gboolean is_period_word(RsSpan word) {
  g_autofree char *text = rs_span_dup(word);
  return g_ascii_strcasecmp(text, "P") == 0 || g_ascii_strcasecmp(text, "Std") == 0 ||
         g_ascii_strcasecmp(text, "Slot") == 0 ||
         rs_vocabulary_read_name(text).meanings & RS_TERM_PERIOD ||
         rs_vocabulary_read_whole_name(text) & RS_NAME_PART_OF_DAY;
}

/* "March 2027", "Mon 3", "Period 2", "3. Stunde", "1-2". */
static gboolean read_words(RsSpan text, RsLabel *label) {
  RsToken tokens[RS_MAX_TOKENS];
  int value;
  if (!rs_tokenize(text, tokens))
    return FALSE;
  for (const RsToken *at = tokens; at->kind != RS_TOKEN_END;) {
    if (!(label->says & RS_LABEL_NUMBER) && rs_take_number(&at, 1, 2, &label->first)) {
      label->says |= RS_LABEL_NUMBER;
      label->last = label->first;
      if (rs_take_mark(&at, "-") && !rs_take_number(&at, 1, 2, &label->last))
        return FALSE;
    } else if (at == tokens && rs_take_number(&at, 5, 5, &label->first)) {
      label->says |= RS_LABEL_NUMBER;
      label->last = label->first;
    } else if (label->says & RS_LABEL_MONTH && rs_take_number(&at, 4, 4, &label->date.year)) {
      label->says |= RS_LABEL_YEAR;
    } else if (at->text.length > 2 && rs_take_word(&at, RS_TIME_WORD_MONTH, &value)) {
      label->says |= RS_LABEL_MONTH;
      label->date.month = (guint)value;
    } else if (at->text.length > 1 && rs_take_word(&at, RS_TIME_WORD_WEEKDAY, &value)) {
      label->says |= RS_LABEL_WEEKDAYS;
      label->weekdays = 1U << value;
    } else if (at->kind == RS_TOKEN_WORD && is_period_word(at->text)) {
      label->says |= RS_LABEL_PERIOD;
      at++;
    } else if (!rs_take_mark(&at, ".,:()-") &&
               !(at->text.length > 1 && rs_take_word(&at, RS_TIME_WORD_FILLER, NULL))) {
      return FALSE;
    }
  }
  if (label->says & RS_LABEL_PERIOD)
    label->says &= ~(guint)(label->says & RS_LABEL_NUMBER ? RS_LABEL_NUMBER : RS_LABEL_PERIOD);
  return TRUE;
}

static gboolean read_days(RsSpan text, RsDateOrder order, RsLabel *label) {
  text = rs_piece_trim(text);
  int month;
  guint weekdays = text.length > 1 && !rs_time_word_find(text, RS_TIME_WORD_MONTH, &month)
                       ? rs_weekdays_parse(text)
                       : 0;
  if (!weekdays)
    return read_date(text, order, label) || read_words(text, label);
  label->says |= RS_LABEL_WEEKDAYS;
  label->weekdays = weekdays;
  return TRUE;
}

RsLabel rs_label_read(const char *text, RsDateOrder order) {
  RsLabel label = {0};
  RsSpan whole = rs_span_of(text ? text : ""), start, end;
  RsPattern pattern = {0};
  if (!whole.length || whole.length > MAX_LABEL_BYTES || read_time(whole, &label) ||
      read_date(whole, order, &label))
    return label;
  if (rs_find_time_range(whole, &start, &end)) {
    read_range(start, end, &label);
    /* Other words, such as "Lunch", leave the time as it is. */
    RsLabel with_days = label;
    const char *after = end.data + end.length;
    read_days((RsSpan){text, (gsize)(start.data - text)}, order, &with_days);
    read_days(rs_span_of(after), order, &with_days);
    with_days.says &= ~(guint)(RS_LABEL_NUMBER | RS_LABEL_PERIOD);
    return with_days;
  }
  RsSpan rest = whole;
  gboolean has_time =
      rs_pattern_take(&rest, &pattern) && read_time(pattern.of[RS_PIECE_START], &label);
  return read_days(has_time ? pattern.of[RS_PIECE_WEEKDAYS] : whole, order, &label) ? label
                                                                                    : (RsLabel){0};
}

gboolean rs_label_names_days(const char *text) {
  RsSpan rest = rs_span_of(text);
  RsPattern pattern = {0};
  return rs_pattern_take(&rest, &pattern) &&
         pattern.of[RS_PIECE_FIRST_DAY].data != pattern.of[RS_PIECE_LAST_DAY].data;
}

/* The year of "Bookings 2027", but none of "2026/27". */
static RsLabel read_lone_year(const char *text) {
  const char *digits = text + strcspn(text, "0123456789");
  guint year = (guint)g_ascii_strtoull(digits, NULL, 10);
  return strspn(digits, "0123456789") == 4 && !strpbrk(digits + 4, "0123456789") && year >= 1990 &&
                 year < 2100
             ? (RsLabel){RS_LABEL_YEAR, {year}}
             : (RsLabel){0};
}

RsLabel rs_label_read_title(const char *text, RsDateOrder order) {
  if (!text || strlen(text) > 2 * MAX_LABEL_BYTES)
    return (RsLabel){0};
  RsTerms meanings = rs_vocabulary_read_name(text).meanings;
  /* "Printed on 3 March" is not the grid's day. */
  for (const char *from = text; !(meanings & RS_TERM_UNRELATED) && *from;
       from += strcspn(from, " \n"), from += *from != '\0') {
    RsLabel label = rs_label_read(from, order);
    gboolean is_dated = (label.says & RS_LABEL_DATE) == RS_LABEL_DATE;
    if (label.says & (RS_LABEL_TIME | RS_LABEL_NUMBER | RS_LABEL_PERIOD) ||
        !(label.says & RS_LABEL_DAYS) || (from > text && strlen(from) < 5))
      continue;
    label.says |= is_dated && meanings & RS_TERM_WEEKS ? RS_LABEL_WEEK : 0;
    return label;
  }
  return read_lone_year(text);
}

/* A weekday within "Week of 1 March" has a date; under any other date, it has not. */
static void refine_days(RsLabel *label, const RsLabel *inner) {
  gboolean is_in_week = label->says & RS_LABEL_WEEK && label->says & RS_LABEL_YEAR &&
                        rs_date_is_valid(label->date) && __builtin_popcount(inner->weekdays) == 1;
  if (is_in_week && !(inner->says & RS_LABEL_DAY)) {
    gint32 day = rs_date_to_day(label->date);
    day += (7 + __builtin_ctz(inner->weekdays) - (int)rs_day_get_weekday(day)) % 7;
    label->date = rs_date_from_day(day);
  }
  if (is_in_week || inner->says & RS_LABEL_DAY)
    label->says &= ~(guint)RS_LABEL_WEEK;
  label->date.year = inner->says & RS_LABEL_YEAR ? inner->date.year : label->date.year;
  label->date.month = inner->says & RS_LABEL_MONTH ? inner->date.month : label->date.month;
  label->date.day = inner->says & RS_LABEL_DAY ? inner->date.day : label->date.day;
  label->weekdays = inner->says & RS_LABEL_WEEKDAYS ? inner->weekdays : label->weekdays;
}

void rs_label_refine(RsLabel *label, const RsLabel *inner) {
  refine_days(label, inner);
  if (inner->says & RS_LABEL_TIME &&
      ((label->says | inner->says) & RS_LABEL_END || !(label->says & RS_LABEL_TIME))) {
    label->start = inner->start;
    label->end = inner->end;
  } else if (inner->says & RS_LABEL_TIME) {
    label->end = inner->start;
    label->says |= RS_LABEL_END;
  }
  if (inner->says & RS_LABEL_PERIOD) {
    label->first = inner->first;
    label->last = inner->last;
  }
  label->says |= inner->says & ~(guint)RS_LABEL_CARRIED;
}

/* Edges */

static const char *get_text(const RsEdge *edge, guint index) {
  return edge->texts[index * edge->stride];
}

/* Returns how far the dates stray from each other, in days. */
static guint64 read_labels(const RsEdge *edge, RsDateOrder order, RsLabel *labels) {
  guint64 distance = 0;
  gint32 last = 0;
  for (guint i = 0; i < edge->count; i++) {
    const char *text = get_text(edge, i);
    labels[i] = i && text == get_text(edge, i - 1) ? labels[i - 1] : rs_label_read(text, order);
    gint32 day = labels[i].says & RS_LABEL_DAY ? rs_date_to_day(labels[i].date) : last;
    distance += last ? (guint)ABS(day - last) : 0;
    distance += text && !labels[i].says ? 1000 : 0;
    last = day;
  }
  return distance;
}

/* What numbers stand for that count up one by one, or start again; or 0. */
static guint explain_numbers(const RsEdge *edge, const RsLabel *labels) {
  const RsLabel *before = NULL;
  guint least = G_MAXUINT, most = 0, n_steps = 0, n_jumps = 0;
  for (const RsLabel *label = labels; label < labels + edge->count; label++) {
    if (!(label->says & RS_LABEL_NUMBER) || (before && before->first == label->first))
      continue;
    gboolean is_next = before && label->first - before->last <= 1;
    n_steps += is_next;
    n_jumps += before && !is_next;
    least = MIN(least, label->first);
    most = MAX(most, label->last);
    before = label;
  }
  RsTerms meanings = edge->name ? rs_vocabulary_read_name(edge->name).meanings : 0;
  if (n_steps <= n_jumps || meanings & RS_TERM_WEEKS)
    return 0;
  if (least >= FIRST_SERIAL && most <= LAST_SERIAL)
    return SERIAL_DATE;
  if ((edge->has_month && !(meanings & (RS_TERM_PERIOD | RS_TERM_TIME))) || most > 24)
    return least && most <= 31 ? RS_LABEL_DAY : 0;
  if (before->says & RS_LABEL_WEEKDAYS)
    return least <= 1 ? RS_LABEL_PERIOD : 0;
  return least >= FIRST_HOUR || most >= 23 ? RS_LABEL_TIME : least <= 1 ? RS_LABEL_PERIOD : 0;
}

static void settle_numbers(const RsEdge *edge, RsLabel *labels) {
  guint meaning = explain_numbers(edge, labels);
  for (RsLabel *label = labels; label < labels + edge->count; label++) {
    if (!(label->says & RS_LABEL_NUMBER))
      continue;
    label->says = meaning ? (label->says & ~(guint)RS_LABEL_NUMBER) | meaning : 0;
    label->says |= meaning == RS_LABEL_TIME && label->last != label->first ? RS_LABEL_END : 0;
    label->date.day = label->first;
    if (meaning == SERIAL_DATE)
      label->date = rs_date_from_day((gint32)label->first - RS_SERIAL_OF_1970);
    label->start = (gint32)(label->first * RS_HOUR);
    label->end = (gint32)(label->last * RS_HOUR);
  }
}

/* After 12:00 comes 1:00, and after 23:00 the next day's 0:00. Any other step back is a new day. */
static void settle_halves(RsLabel *labels, guint count) {
  gint32 before = 0;
  for (RsLabel *label = labels; label < labels + count; label++) {
    if (!(label->says & RS_LABEL_TIME))
      continue;
    gint32 step = (gint32)(label->says & RS_LABEL_MERIDIEM ? RS_DAY : HALF_DAY);
    gint32 later = label->start;
    while (later < before)
      later += step;
    if (later - before <= 3 * RS_HOUR && later < RS_DAY + FIRST_HOUR * RS_HOUR)
      label->start = later;
    while (label->says & RS_LABEL_END && label->end <= label->start)
      label->end += HALF_DAY;
    before = label->start;
  }
}

/* A time lasts until the next, and the last of a day as long as the one before. */
static void settle_ends(RsLabel *labels, guint count) {
  gint32 step = (gint32)RS_HOUR;
  for (guint i = 0, next = 0; i < count; i++) {
    RsLabel *label = &labels[i];
    if ((label->says & (RS_LABEL_TIME | RS_LABEL_END)) != RS_LABEL_TIME)
      continue;
    for (next = MAX(next, i); next < count; next++)
      if (labels[next].says & RS_LABEL_TIME && labels[next].start != label->start)
        break;
    if (next < count && labels[next].start > label->start)
      step = labels[next].start - label->start;
    label->end = label->start + step;
  }
}

static guint find_usual(const RsEdge *edge, const RsLabel *labels) {
  guint usual = 0;
  for (guint fact = 1; fact & (RS_LABEL_SLOTS | RS_LABEL_YEAR); fact <<= 1) {
    guint n_filled = 0, n_saying = 0;
    for (guint i = 0; i < edge->count; i++) {
      n_filled += get_text(edge, i) != NULL;
      n_saying += (labels[i].says & fact) != 0;
    }
    usual |= 2 * n_saying > n_filled ? fact : 0;
  }
  return usual & RS_LABEL_SLOTS;
}

guint rs_edge_read(const RsEdge *edge, RsLabel *labels) {
  RsDateOrder order = edge->order ? edge->order : RS_DATE_ORDER_DMY;
  guint64 distance = read_labels(edge, order, labels);
  /* The days of a grid follow each other, which tells 1/2, 1/3, 1/4 from months. */
  if (!edge->order && find_usual(edge, labels) != RS_LABEL_TIME &&
      read_labels(edge, RS_DATE_ORDER_MDY, labels) >= distance)
    read_labels(edge, order, labels);
  settle_numbers(edge, labels);
  settle_halves(labels, edge->count);
  settle_ends(labels, edge->count);
  guint usual = find_usual(edge, labels);
  for (guint i = 1; !(usual & ~(guint)RS_LABEL_DAYS) && i < edge->count; i++)
    if (!get_text(edge, i) && labels[i - 1].says) {
      labels[i] = labels[i - 1];
      labels[i].says |= RS_LABEL_CARRIED;
    }
  return usual;
}
