#include "table/values/moment.h"
#include "table/values/time-tokens.h"

#include <math.h>

/* From the first day of the calendar to its last. */
#define MAX_SECONDS (9999.0 * 366 * RS_DAY)

typedef struct {
  double seconds;
  gint64 last_unit; /* 0 before the first part */
} Sum;

typedef struct {
  double value;
  gboolean may_be_thousands; /* 1,440 */
} Amount;

static gboolean take_amount(const RsToken **at, Amount *amount) {
  guint whole = 0;
  gboolean has_whole = rs_take_number(at, 1, 9, &whole);
  const RsToken *decimals = rs_take_decimals(at);
  amount->value = whole + (decimals ? rs_token_get_fraction(decimals) : 0);
  amount->may_be_thousands = whole > 0 && decimals && decimals->text.length == 3;
  return has_whole || decimals;
}

/* Parts go from the largest unit to the smallest. */
static gboolean add_part(Sum *sum, Amount amount, gint64 unit) {
  if ((sum->last_unit && unit >= sum->last_unit) || (amount.may_be_thousands && unit < RS_HOUR))
    return FALSE;
  sum->seconds += amount.value * (double)unit;
  sum->last_unit = unit;
  return TRUE;
}

static gboolean take_unit(const RsToken **at, gint64 *unit) {
  int seconds;
  if (rs_take_mark(at, "'")) {
    *unit = RS_MINUTE;
    return TRUE;
  }
  if (!rs_take_word(at, RS_TIME_WORD_UNIT, &seconds))
    return FALSE;
  *unit = seconds;
  const RsToken *plural = *at; /* "night(s)" */
  if (rs_take_mark(&plural, "(") && (plural++)->kind == RS_TOKEN_WORD && rs_take_mark(&plural, ")"))
    *at = plural;
  return TRUE;
}

static gboolean take_sixtieths(const RsToken **at, Sum *sum, gint64 unit) {
  Amount amount;
  return take_amount(at, &amount) && amount.value < 60 &&
         add_part(sum, (Amount){amount.value}, unit);
}

/* What follows the "1:" of 1:30, 1:30:15 or 1:30 h. */
static gboolean take_clock_parts(const RsToken **at, Sum *sum, Amount hours) {
  gint64 unit = RS_HOUR;
  if (hours.value != floor(hours.value) || !add_part(sum, hours, RS_HOUR) ||
      !take_sixtieths(at, sum, RS_MINUTE) || (rs_take_mark(at, ":") && !take_sixtieths(at, sum, 1)))
    return FALSE;
  take_unit(at, &unit);
  return unit == RS_HOUR;
}

static gboolean take_part(const RsToken **at, Sum *sum) {
  Amount amount;
  gint64 unit;
  if (!take_amount(at, &amount))
    return FALSE;
  if (rs_take_mark(at, ":"))
    return take_clock_parts(at, sum, amount);
  if (take_unit(at, &unit))
    return add_part(sum, amount, unit);
  return sum->last_unit == RS_HOUR && amount.value < 60 && add_part(sum, amount, RS_MINUTE);
}

static gboolean read_parts(const RsToken *at, Sum *sum) {
  do {
    if (!take_part(&at, sum))
      return FALSE;
    while (rs_take_mark(&at, ".,"))
      continue;
    if (at->kind == RS_TOKEN_WORD && at[1].kind == RS_TOKEN_NUMBER)
      rs_take_word(&at, RS_TIME_WORD_FILLER, NULL);
  } while (at->kind != RS_TOKEN_END);
  return TRUE;
}

/* ISO 8601's P1DT2H30M. Months and years have no fixed length, so they are not read. */
static gboolean read_iso(const RsToken *at, Sum *sum) {
  gboolean in_time = rs_take_literal(&at, "PT");
  if (!in_time && !rs_take_literal(&at, "P"))
    return FALSE;
  do {
    Amount amount;
    gint64 unit = RS_DAY;
    if (!take_amount(&at, &amount))
      return FALSE;
    if (!in_time && rs_take_literal(&at, "DT"))
      in_time = TRUE;
    else if (!take_unit(&at, &unit) || in_time != (unit < RS_DAY))
      return FALSE;
    if (!add_part(sum, (Amount){amount.value}, unit))
      return FALSE;
  } while (at->kind != RS_TOKEN_END);
  return TRUE;
}

RsMomentStatus rs_duration_parse(RsSpan cell, gint64 unit, RsDuration *duration) {
  RsToken tokens[RS_MAX_TOKENS];
  const RsToken *at = tokens;
  Amount amount;
  Sum sum = {0};
  gboolean is_read;
  *duration = (RsDuration){0};
  if (!rs_tokenize(cell, tokens))
    return RS_MOMENT_UNREADABLE;
  if (at->kind == RS_TOKEN_END)
    return RS_MOMENT_EMPTY;

  if (take_amount(&at, &amount) && at->kind == RS_TOKEN_END) {
    duration->needs_unit = unit == 0;
    is_read = duration->needs_unit || add_part(&sum, amount, unit);
  } else {
    is_read = tokens->kind == RS_TOKEN_WORD ? read_iso(tokens, &sum) : read_parts(tokens, &sum);
  }
  if (!is_read)
    return RS_MOMENT_UNREADABLE;
  if (sum.seconds > MAX_SECONDS)
    return RS_MOMENT_NOT_ON_CALENDAR;
  duration->seconds = llround(sum.seconds);
  duration->in_days = sum.last_unit >= RS_DAY && duration->seconds % RS_DAY == 0;
  return RS_MOMENT_OK;
}

/* So that "DurationMinutes" is two words. */
static char *space_out_words(const char *text) {
  GString *spaced = g_string_new(NULL);
  for (const char *at = text; *at; at++) {
    if (at > text && g_ascii_islower(at[-1]) && g_ascii_isupper(*at))
      g_string_append_c(spaced, ' ');
    g_string_append_c(spaced, *at);
  }
  return g_string_free(spaced, FALSE);
}

/* One letter is a unit only at the end, and not as the plural of "Hour(s)". */
static gboolean may_be_unit(const RsToken *word, const RsToken *first) {
  if (word->kind != RS_TOKEN_WORD || word->text.length > 1)
    return word->kind == RS_TOKEN_WORD;
  if (word > first && word[-1].mark == '(' && !word[-1].after_space && word->text.data[0] == 's')
    return FALSE;
  const RsToken *next = word + 1;
  rs_take_mark(&next, ")]");
  return next->kind == RS_TOKEN_END;
}

gint64 rs_duration_find_unit(const char *text) {
  g_autofree char *spaced = space_out_words(text);
  RsToken tokens[RS_MAX_TOKENS];
  gint64 found = 0;
  gboolean disagree = FALSE;
  if (!rs_tokenize(rs_span_of(spaced), tokens))
    return 0;
  for (const RsToken *at = tokens; at->kind != RS_TOKEN_END; at++) {
    int unit;
    if (!may_be_unit(at, tokens) || !rs_time_word_find(at->text, RS_TIME_WORD_UNIT, &unit))
      continue;
    if (at > tokens && (at[-1].mark == '(' || at[-1].mark == '['))
      return unit;
    disagree |= found && found != unit;
    found = unit;
  }
  return disagree ? 0 : found;
}
