/* The general reader of dates and times. It finds a cell's numbers by trying each layout in turn,
 * and only then asks whether they are on the calendar. */
#include "table/values/moment-number.h"

typedef struct {
  gboolean has_date, has_clock;
  RsDate date;
  char separator; /* of a date whose day and month may be either way round; else 0 */
  RsClock clock;
  RsMoment moment; /* holds the offset */
} Fields;

typedef gboolean (*Layout)(const RsToken **at, Fields *fields);

static void skip_fillers(const RsToken **at) {
  while (rs_take_mark(at, ",.-/'") || rs_take_word(at, RS_TIME_WORD_FILLER, NULL))
    continue;
}

/* What may stand around a date and its time. A weekday's name is not checked against the date. */
static void skip_surroundings(const RsToken **at) {
  while (rs_take_mark(at, ",.-;()@|_") || rs_take_word(at, RS_TIME_WORD_FILLER, NULL) ||
         rs_take_word(at, RS_TIME_WORD_WEEKDAY, NULL))
    continue;
}

static gboolean take_year(const RsToken **at, RsDate *date) {
  if (rs_take_number(at, 4, 4, &date->year))
    return TRUE;
  if (!rs_take_number(at, 2, 2, &date->year))
    return FALSE;
  date->year = rs_year_from_two_digits(date->year);
  return TRUE;
}

static gboolean take_day(const RsToken **at, RsDate *date) {
  if (!rs_take_number(at, 1, 2, &date->day))
    return FALSE;
  skip_fillers(at);
  return TRUE;
}

static gboolean take_month_name(const RsToken **at, RsDate *date) {
  int month;
  if (!rs_take_word(at, RS_TIME_WORD_MONTH, &month))
    return FALSE;
  date->month = (guint)month;
  skip_fillers(at);
  return TRUE;
}

/* The "/01/" in the middle of a date. Returns the separator, or 0. */
static char take_middle_number(const RsToken **at, guint *number) {
  char separator[] = {(*at)->mark, '\0'};
  if (rs_take_mark(at, "/-.") && rs_take_number(at, 1, 2, number) && rs_take_mark(at, separator))
    return separator[0];
  return 0;
}

/* 2024-01-15, 2024/1/15 or 2024-Jan-15. */
static gboolean take_year_first(const RsToken **at, Fields *fields) {
  RsDate *date = &fields->date;
  if (!rs_take_number(at, 4, 4, &date->year))
    return FALSE;
  const RsToken *after_year = *at;
  if (!take_middle_number(at, &date->month)) {
    *at = after_year;
    skip_fillers(at);
    if (!take_month_name(at, date))
      return FALSE;
  }
  return rs_take_number(at, 1, 2, &date->day);
}

/* 15/1/2024, 1/15/24 or 15. 1. 2024. */
static gboolean take_year_last(const RsToken **at, Fields *fields) {
  if (!rs_take_number(at, 1, 2, &fields->date.day))
    return FALSE;
  fields->separator = take_middle_number(at, &fields->date.month);
  return fields->separator && take_year(at, &fields->date);
}

/* 20240115, 202401150900 or 20240115090000. */
static gboolean take_packed(const RsToken **at, Fields *fields) {
  const RsToken *number = *at;
  gsize digits = rs_token_count_digits(number);
  if (digits != 8 && digits != 12 && digits != 14)
    return FALSE;
  fields->date = (RsDate){rs_token_get_digits(number, 0, 4), rs_token_get_digits(number, 4, 2),
                          rs_token_get_digits(number, 6, 2)};
  if (digits > 8) {
    fields->has_clock = TRUE;
    fields->clock = (RsClock){rs_token_get_digits(number, 8, 2), rs_token_get_digits(number, 10, 2),
                              rs_token_get_digits(number, 12, digits - 12)};
  }
  ++*at;
  return TRUE;
}

/* 15 January 2024, 15-Jan-24 or 15 de enero de 2024. */
static gboolean take_day_and_name(const RsToken **at, Fields *fields) {
  return take_day(at, &fields->date) && take_month_name(at, &fields->date) &&
         take_year(at, &fields->date);
}

/* January 15th, 2024, or Jan 15 09:00:00 UTC 2024. */
static gboolean take_name_and_day(const RsToken **at, Fields *fields) {
  if (!take_month_name(at, &fields->date) || !take_day(at, &fields->date))
    return FALSE;
  if (!fields->has_clock)
    fields->has_clock = rs_take_clock(at, RS_CLOCK_AMID_DATE, &fields->clock, &fields->moment);
  return take_year(at, &fields->date);
}

static gboolean take_rest(const RsToken **at, Fields *fields) {
  RsClockPlace place = rs_take_literal(at, "T") ? RS_CLOCK_AFTER_T : RS_CLOCK_AFTER_DATE;
  skip_surroundings(at);
  if (!fields->has_clock && (*at)->kind != RS_TOKEN_END) {
    fields->has_clock = rs_take_clock(at, place, &fields->clock, &fields->moment);
    skip_surroundings(at);
  }
  return (*at)->kind == RS_TOKEN_END;
}

static gboolean read_from_date_on(const RsToken *start, Fields *fields) {
  static const Layout layouts[] = {take_year_first, take_year_last, take_packed, take_day_and_name,
                                   take_name_and_day};
  for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
    const RsToken *at = start;
    Fields tried = *fields;
    if (layouts[i](&at, &tried) && take_rest(&at, &tried)) {
      *fields = tried;
      fields->has_date = TRUE;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean read_date_after_surroundings(const RsToken *start, Fields *fields) {
  const RsToken *at = start;
  skip_surroundings(&at);
  if (read_from_date_on(at, fields))
    return TRUE;
  /* The "Mar" of "Mar 15, 2024" was taken for a Spanish Tuesday. */
  while (at > start)
    if (read_from_date_on(--at, fields))
      return TRUE;
  return FALSE;
}

static gboolean read_with_date(const RsToken *at, Fields *fields) {
  *fields = (Fields){0};
  if (read_date_after_surroundings(at, fields))
    return TRUE;
  skip_surroundings(&at);
  fields->has_clock = rs_take_clock(&at, RS_CLOCK_AMID_DATE, &fields->clock, &fields->moment);
  return fields->has_clock && read_date_after_surroundings(at, fields);
}

static gboolean read_clock_alone(const RsToken *at, Fields *fields) {
  *fields = (Fields){.has_clock = TRUE};
  RsClockPlace place = rs_take_literal(&at, "T") ? RS_CLOCK_AFTER_T : RS_CLOCK_ALONE;
  /* "kl. 9" is a time, but "A 101" is a room. */
  if (at->text.length > 1 && rs_take_word(&at, RS_TIME_WORD_FILLER, NULL))
    rs_take_mark(&at, ".");
  return rs_take_clock(&at, place, &fields->clock, &fields->moment) && at->kind == RS_TOKEN_END;
}

static RsMomentStatus settle(const Fields *fields, RsDateOrder order, RsMoment *moment) {
  RsDate date = fields->date;
  moment->offset = fields->moment.offset;
  moment->flags |= fields->moment.flags;
  if (fields->has_date && fields->separator)
    date = rs_moment_order_date(moment, date, fields->separator, order);
  if ((fields->has_date && !rs_moment_set_date(moment, date)) ||
      (fields->has_clock && !rs_moment_set_time(moment, fields->clock)))
    return RS_MOMENT_NOT_ON_CALENDAR;
  return RS_MOMENT_OK;
}

/* Spares most cells of other columns the search for words. */
static gboolean may_hold_date(const RsToken *tokens) {
  guint n_numbers = 0;
  for (const RsToken *at = tokens; at->kind != RS_TOKEN_END; at++)
    n_numbers += (at->kind == RS_TOKEN_NUMBER) + (rs_token_count_digits(at) >= 8);
  return n_numbers >= 2;
}

/* Spreadsheets and databases put their first day beside a time that has no date. */
static gboolean has_dummy_date(const Fields *fields) {
  RsDate date = fields->date;
  return date.year < 1970 || (date.year == 1970 && date.month == 1 && date.day == 1);
}

static RsMomentStatus read_date(const RsToken *tokens, RsDateOrder order, RsMoment *moment) {
  const RsToken *decimals;
  Fields fields;
  if (rs_tokens_are_number(tokens, &decimals)) {
    moment->flags = RS_MOMENT_BARE_NUMBER;
    if (rs_moment_read_date_number(tokens, decimals, moment))
      return RS_MOMENT_OK;
    if (decimals)
      return RS_MOMENT_UNREADABLE;
  }
  if (!may_hold_date(tokens) || !read_with_date(tokens, &fields))
    return RS_MOMENT_UNREADABLE;
  return settle(&fields, order, moment);
}

static RsMomentStatus read_time(const RsToken *tokens, RsMoment *moment) {
  const RsToken *decimals;
  Fields fields;
  if (rs_tokens_are_number(tokens, &decimals)) {
    moment->flags = RS_MOMENT_BARE_NUMBER;
    if (decimals)
      return rs_moment_read_decimal_time(tokens, decimals, moment);
  }
  if (may_hold_date(tokens) && read_with_date(tokens, &fields) && fields.has_clock)
    fields.has_date = !has_dummy_date(&fields);
  else if (!read_clock_alone(tokens, &fields))
    return RS_MOMENT_UNREADABLE;
  return settle(&fields, RS_DATE_ORDER_UNKNOWN, moment);
}

static RsMomentStatus start_reading(RsSpan cell, RsToken *tokens, RsMoment *moment) {
  *moment = (RsMoment){0};
  if (!rs_tokenize(cell, tokens))
    return RS_MOMENT_UNREADABLE;
  return tokens->kind == RS_TOKEN_END ? RS_MOMENT_EMPTY : RS_MOMENT_OK;
}

RsMomentStatus rs_moment_read_date_text(RsSpan cell, RsDateOrder order, RsMoment *moment) {
  RsToken tokens[RS_MAX_TOKENS];
  RsMomentStatus status = start_reading(cell, tokens, moment);
  return status == RS_MOMENT_OK ? read_date(tokens, order, moment) : status;
}

RsMomentStatus rs_moment_read_time_text(RsSpan cell, RsMoment *moment) {
  RsToken tokens[RS_MAX_TOKENS];
  RsMomentStatus status = start_reading(cell, tokens, moment);
  return status == RS_MOMENT_OK ? read_time(tokens, moment) : status;
}
