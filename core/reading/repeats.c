/* How a row repeats, as words or as an RRULE of RFC 5545. */
#include "reading/patterns.h"

#include "reading/vocabulary.h"
#include "table/values/time-tokens.h"

#define MAX_TOKENS_IN_PHRASE 5
#define WORKDAYS 0x1FU
#define WEEKEND 0x60U

typedef struct {
  RsRepeat *repeat;
  const RsToken *at;
  int number;        /* that awaits what it counts; -1 is "last"; or 0 */
  gboolean is_every; /* such a word stood before it */
} Sentence;

static RsSpan join_tokens(const RsToken *first, const RsToken *last) {
  return (RsSpan){first->text.data,
                  (gsize)(last->text.data + last->text.length - first->text.data)};
}

static const RsToken *find_last_token(const RsToken *first, guint most) {
  while (--most && first[1].kind != RS_TOKEN_END)
    first++;
  return first;
}

/* The longest run of tokens that is one of the vocabulary's phrases. */
static RsPatternWords take_phrase(const RsToken **at, RsPatternWords wanted) {
  if ((*at)->kind == RS_TOKEN_END)
    return 0;
  for (const RsToken *last = find_last_token(*at, MAX_TOKENS_IN_PHRASE);; last--) {
    RsPatternWords words =
        last->kind == RS_TOKEN_MARK ? 0 : rs_vocabulary_read_pattern(join_tokens(*at, last));
    if (words & wanted)
      *at = last + 1;
    if (words || last == *at)
      return words & wanted;
  }
}

/* The longest run of tokens that lists weekdays. */
static guint take_weekdays(const RsToken **at) {
  for (const RsToken *last = find_last_token(*at, RS_MAX_TOKENS);; last--) {
    gboolean may_end = last->kind == RS_TOKEN_WORD &&
                       (last == *at || !rs_time_word_find(last->text, RS_TIME_WORD_FILLER, NULL));
    guint weekdays = may_end ? rs_weekdays_parse(join_tokens(*at, last)) : 0;
    if (weekdays)
      *at = last + 1;
    if (weekdays || last == *at)
      return weekdays;
  }
}

/* The number before a unit is its interval, but for the days of a month. */
static gboolean set_frequency(Sentence *sentence, RsFrequency frequency, guint interval) {
  RsRepeat *repeat = sentence->repeat;
  int number = sentence->number;
  sentence->number = 0;
  if (frequency == RS_DAILY && (repeat->frequency == RS_MONTHLY || number < 0)) {
    repeat->month_day = number;
    return TRUE;
  }
  if (repeat->frequency && (repeat->frequency != frequency || repeat->interval != 1))
    return FALSE;
  repeat->frequency = frequency;
  repeat->interval = interval * (guint)MAX(number, 1);
  /* "6 weeks" alone is rather how long it lasts. */
  return number >= 0 && (number <= 1 || sentence->is_every) && repeat->interval <= RS_MAX_INTERVAL;
}

static gboolean set_weekdays(Sentence *sentence, guint weekdays) {
  RsRepeat *repeat = sentence->repeat;
  if (repeat->weekdays && (repeat->nth || sentence->number))
    return FALSE;
  repeat->weekdays |= weekdays;
  repeat->nth = sentence->number;
  sentence->number = 0;
  return repeat->nth <= 5;
}

static gboolean set_number(Sentence *sentence, int number) {
  if (sentence->number || !number)
    return FALSE;
  sentence->number = number;
  return TRUE;
}

/* "Weekly, 3 times", but not "3 times a week". */
static gboolean set_count(Sentence *sentence) {
  RsRepeat *repeat = sentence->repeat;
  if (!sentence->number && sentence->at->kind == RS_TOKEN_NUMBER)
    rs_take_number(&sentence->at, 1, 9, &repeat->count);
  else if (sentence->number > 0)
    repeat->count = (guint)sentence->number;
  sentence->number = 0;
  return repeat->count && sentence->at->kind == RS_TOKEN_END;
}

static gboolean take_meaning(Sentence *sentence, RsPatternWords words) {
  static const struct {
    RsPatternWords word;
    RsFrequency frequency;
    guint interval;
  } units[] = {{RS_PATTERN_DAY, RS_DAILY, 1},        {RS_PATTERN_WEEK, RS_WEEKLY, 1},
               {RS_PATTERN_FORTNIGHT, RS_WEEKLY, 2}, {RS_PATTERN_MONTH, RS_MONTHLY, 1},
               {RS_PATTERN_QUARTER, RS_MONTHLY, 3},  {RS_PATTERN_YEAR, RS_YEARLY, 1}};
  static const RsPatternWords numbers[] = {
      RS_PATTERN_LAST, 0, RS_PATTERN_ONE, RS_PATTERN_TWO, RS_PATTERN_THREE, RS_PATTERN_FOUR};
  sentence->is_every |= (words & RS_PATTERN_EVERY) != 0;
  for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
    if (words & units[i].word) {
      gboolean is_set = set_frequency(sentence, units[i].frequency, units[i].interval);
      sentence->is_every = FALSE;
      return is_set;
    }
  for (int i = 0; i < (int)G_N_ELEMENTS(numbers); i++)
    if (words & numbers[i])
      return set_number(sentence, i - 1);
  if (words & (RS_PATTERN_WORKDAYS | RS_PATTERN_WEEKEND))
    return !sentence->number &&
           set_weekdays(sentence, words & RS_PATTERN_WORKDAYS ? WORKDAYS : WEEKEND);
  if (words & RS_PATTERN_TIMES)
    return set_count(sentence);
  /* As in "the 15th of every month". */
  if (sentence->number && !sentence->repeat->month_day)
    sentence->repeat->month_day = sentence->number;
  else if (sentence->number)
    return FALSE;
  sentence->number = 0;
  return (words & (RS_PATTERN_EVERY | RS_PATTERN_FILLER)) != 0;
}

static gboolean take_next(Sentence *sentence, RsDateOrder order) {
  const RsToken **at = &sentence->at, *first = *at;
  RsPatternWords words =
      first->kind == RS_TOKEN_MARK ? 0 : take_phrase(at, ~(RS_PATTERN_SEASONS | RS_PATTERN_PERIOD));
  guint number;
  if (words & RS_PATTERN_UNTIL && (*at)->kind != RS_TOKEN_END) {
    const RsToken *last = find_last_token(*at, RS_MAX_TOKENS);
    if (rs_moment_parse_date(join_tokens(*at, last), order, &sentence->repeat->until) ==
        RS_MOMENT_OK) {
      *at = last + 1;
      return TRUE;
    }
    sentence->repeat->until = (RsMoment){0};
  }
  /* The "th" of "4th" is no Thursday. */
  if (words & RS_PATTERN_ORDINAL && !first->after_space && sentence->number)
    return TRUE;
  if (words & ~RS_PATTERN_ORDINAL)
    return take_meaning(sentence, words);
  *at = first;
  if (rs_take_number(at, 1, 6, &number))
    return set_number(sentence, (int)number);
  if (first->kind != RS_TOKEN_WORD)
    return rs_take_mark(at, ",;:.()_-");
  guint weekdays = take_weekdays(at);
  return weekdays && set_weekdays(sentence, weekdays);
}

/* What is left over at the end of the words. */
static gboolean finish(Sentence *sentence) {
  RsRepeat *repeat = sentence->repeat;
  if (repeat->frequency == RS_MONTHLY && !repeat->weekdays && !repeat->month_day) {
    repeat->month_day = sentence->number;
    sentence->number = 0;
  }
  if (repeat->frequency == RS_DAILY && repeat->interval % 7 == 0) {
    repeat->frequency = RS_WEEKLY;
    repeat->interval /= 7;
  }
  if (!repeat->frequency && repeat->weekdays)
    repeat->frequency = RS_WEEKLY;
  /* "Every second Tuesday" may be of each month, or of all. */
  return repeat->frequency && !sentence->number &&
         (repeat->frequency == RS_MONTHLY
              ? (repeat->weekdays ? repeat->nth && !repeat->month_day : repeat->month_day <= 31)
              : !repeat->nth && !repeat->month_day &&
                    (repeat->frequency != RS_YEARLY || !repeat->weekdays));
}

gboolean rs_repeat_parse(RsSpan cell, RsDateOrder order, RsRepeat *repeat) {
  *repeat = (RsRepeat){.interval = 1};
  if (!g_utf8_validate_len(cell.data, cell.length, NULL))
    return FALSE;
  if (rs_vocabulary_is_blank(cell) || rs_vocabulary_cell_is(cell, RS_WORD_NO | RS_WORD_ONCE))
    return !rs_vocabulary_cell_is(cell, RS_WORD_DITTO);
  gboolean is_read;
  if (rs_repeat_parse_rule(cell, repeat, &is_read))
    return is_read;
  /* A lone letter or number says too little here, though it does among weeks. */
  if (cell.length > 1 && rs_weeks_parse(cell, &repeat->weeks) && !repeat->weeks.numbers) {
    repeat->frequency = RS_WEEKLY;
    return TRUE;
  }
  repeat->weeks = (RsWeeks){0};
  RsToken tokens[RS_MAX_TOKENS];
  Sentence sentence = {repeat, tokens};
  if (cell.length < 2 || !rs_tokenize(cell, tokens))
    return FALSE;
  while (sentence.at->kind != RS_TOKEN_END)
    if (!take_next(&sentence, order))
      return FALSE;
  return finish(&sentence);
}

gboolean rs_repeat_parse_end(RsSpan cell, RsDateOrder order, RsRepeat *repeat) {
  RsMoment until;
  RsToken tokens[RS_MAX_TOKENS];
  const RsToken *at = tokens;
  if (!rs_tokenize(cell, tokens))
    return FALSE;
  if (rs_vocabulary_is_blank(cell) || rs_vocabulary_cell_is(cell, RS_WORD_NO | RS_WORD_ONCE) ||
      rs_vocabulary_read_pattern(cell) & RS_PATTERN_FOREVER)
    return !rs_vocabulary_cell_is(cell, RS_WORD_DITTO);
  if (rs_moment_parse_date(cell, order, &until) == RS_MOMENT_OK) {
    /* Programs write a last day as its midnight. */
    repeat->until =
        (RsMoment){until.day, .flags = (until.flags | RS_MOMENT_HAS_DATE) &
                                       ~(guint)(RS_MOMENT_HAS_TIME | RS_MOMENT_HAS_OFFSET)};
    return TRUE;
  }
  take_phrase(&at, RS_PATTERN_FILLER);
  if (!rs_take_number(&at, 1, 9, &repeat->count))
    return FALSE;
  take_phrase(&at, RS_PATTERN_TIMES);
  return at->kind == RS_TOKEN_END && repeat->count;
}
