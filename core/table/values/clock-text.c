#include "table/values/clock-text.h"

typedef struct {
  RsClock clock;
  guint n_fields;
  gboolean is_marked; /* by a colon or a word, so that it can be nothing but a time */
} Reading;

/* 930, 0930 or 093000. */
static gboolean take_packed_fields(const RsToken **at, Reading *reading) {
  guint number;
  reading->n_fields = rs_token_count_digits(*at) == 6 ? 3 : 2;
  if (rs_take_number(at, 3, 4, &number))
    number *= 100;
  else if (!rs_take_number(at, 6, 6, &number))
    return FALSE;
  reading->clock = (RsClock){number / 10000, number / 100 % 100, number % 100};
  return TRUE;
}

static gboolean take_field(const RsToken **at, Reading *reading, guint *field) {
  const RsToken *next = *at;
  gboolean has_colon = rs_take_mark(&next, ":");
  if (!has_colon && (!rs_take_mark(&next, ".") || next->after_space))
    return FALSE;
  if (!rs_take_number(&next, has_colon ? 1 : 2, 2, field))
    return FALSE;
  reading->is_marked |= has_colon;
  reading->n_fields++;
  *at = next;
  return TRUE;
}

/* The "h30" of 9h30, 9 h 30 min or 9 Uhr 30. */
static void take_minutes_after_word(const RsToken **at, Reading *reading) {
  const RsToken *next = *at;
  guint minute;
  if (!rs_take_word(&next, RS_TIME_WORD_OCLOCK, NULL) || !rs_take_number(&next, 2, 2, &minute))
    return;
  /* In "9h 15.01.2024" the number opens the date. */
  if (next[-1].after_space && next->kind == RS_TOKEN_MARK && !next->after_space &&
      strchr("./-", next->mark))
    return;
  rs_take_word(&next, RS_TIME_WORD_UNIT, NULL);
  reading->clock.minute = minute;
  reading->n_fields++;
  reading->is_marked = TRUE;
  *at = next;
}

static gboolean take_fields(const RsToken **at, Reading *reading) {
  if (!rs_take_number(at, 1, 2, &reading->clock.hour))
    return take_packed_fields(at, reading);
  reading->n_fields = 1;
  if (take_field(at, reading, &reading->clock.minute))
    take_field(at, reading, &reading->clock.second);
  else
    take_minutes_after_word(at, reading);
  return TRUE;
}

/* Bookings are kept to the nearest second: spreadsheets write 10:00 as 09:59:59.999. */
static void take_fraction_of_second(const RsToken **at, RsClock *clock) {
  const RsToken *decimals = rs_take_decimals(at);
  if (!decimals || rs_token_get_fraction(decimals) < 0.5 || clock->second > 59)
    return;
  clock->second++;
  if (clock->second < 60 || clock->minute > 59)
    return;
  clock->second = 0;
  clock->minute = (clock->minute + 1) % 60;
  clock->hour += clock->minute == 0;
}

/* am, a.m., a. m. or a. */
static gboolean take_meridiem(const RsToken **at, const char *letter, const char *whole) {
  if (rs_take_literal(at, letter)) {
    rs_take_mark(at, ".");
    rs_take_literal(at, "m");
  } else if (!rs_take_literal(at, whole)) {
    return FALSE;
  }
  rs_take_mark(at, ".");
  return TRUE;
}

static void take_suffixes(const RsToken **at, Reading *reading) {
  const RsToken *start = *at;
  if (rs_take_word(at, RS_TIME_WORD_OCLOCK, NULL))
    rs_take_mark(at, ".");
  if (take_meridiem(at, "a", "am"))
    reading->clock.kind = RS_CLOCK_AM;
  else if (take_meridiem(at, "p", "pm"))
    reading->clock.kind = RS_CLOCK_PM;
  reading->is_marked |= *at != start;
}

/* "noon", or "12 noon". */
static gboolean take_named_hour(const RsToken **at, Reading *reading) {
  const RsToken *next = *at;
  Reading twelve = {0};
  int hour;
  if (take_fields(&next, &twelve) && (twelve.clock.hour != 12 || twelve.clock.minute != 0))
    return FALSE;
  if (!rs_take_word(&next, RS_TIME_WORD_HOUR, &hour))
    return FALSE;
  *reading =
      (Reading){{.hour = (guint)hour, .kind = hour == 12 ? RS_CLOCK_PM : RS_CLOCK_24}, 1, TRUE};
  *at = next;
  return TRUE;
}

static gboolean take_time_of_day(const RsToken **at, Reading *reading) {
  if (take_named_hour(at, reading))
    return TRUE;
  if (!take_fields(at, reading))
    return FALSE;
  const RsToken *fraction = *at;
  if (reading->n_fields == 3)
    rs_take_decimals(at);
  take_suffixes(at, reading);
  /* Rounding would carry 11:59:59.9 AM into the wrong half of the day. */
  if (reading->n_fields == 3 && reading->clock.kind == RS_CLOCK_24)
    take_fraction_of_second(&fraction, &reading->clock);
  return TRUE;
}

/* +2, +02:00 or +0200. */
static gboolean take_signed_offset(const RsToken **at, RsMoment *moment) {
  const RsToken *next = *at;
  Reading offset = {0};
  if (!rs_take_mark(&next, "+-") || next->after_space || !take_fields(&next, &offset) ||
      offset.n_fields > 2 ||
      !rs_moment_set_offset(moment, (*at)->mark, offset.clock.hour, offset.clock.minute))
    return FALSE;
  *at = next;
  return TRUE;
}

/* 09:00-10:00 is from nine to ten, and must not pass for nine o'clock in Hawaii. */
static gboolean may_be_range(const Reading *reading, RsClockPlace place, gint32 offset) {
  if (offset > 0 || place == RS_CLOCK_AFTER_T || reading->n_fields == 3)
    return FALSE;
  return place != RS_CLOCK_AFTER_DATE || reading->clock.kind != RS_CLOCK_24 ||
         -offset > (reading->clock.hour * RS_HOUR + reading->clock.minute * RS_MINUTE);
}

/* The name that follows an offset adds nothing: [Europe/Paris], (Central European Time), CET. */
static void skip_zone_name(const RsToken **at) {
  const RsToken *next = *at;
  if (rs_take_word(at, RS_TIME_WORD_ZONE, NULL) || !rs_take_mark(&next, "[("))
    return;
  while (next->kind == RS_TOKEN_WORD || (next->mark && strchr("/_-", next->mark)))
    next++;
  if (rs_take_mark(&next, "])"))
    *at = next;
}

static void take_offset(const RsToken **at, const Reading *reading, RsClockPlace place,
                        RsMoment *moment) {
  const RsToken *next = *at;
  RsMoment zoned = *moment;
  int minutes;
  gboolean in_brackets = rs_take_mark(&next, "(");
  if (rs_take_word(&next, RS_TIME_WORD_ZONE, &minutes)) {
    zoned.offset = minutes * 60;
    zoned.flags |= RS_MOMENT_HAS_OFFSET;
    if (minutes == 0)
      take_signed_offset(&next, &zoned);
  } else if (!take_signed_offset(&next, &zoned) || may_be_range(reading, place, zoned.offset)) {
    return;
  }
  if (in_brackets && !rs_take_mark(&next, ")"))
    return;
  skip_zone_name(&next);
  *moment = zoned;
  *at = next;
}

gboolean rs_take_clock(const RsToken **at, RsClockPlace place, RsClock *clock, RsMoment *moment) {
  const RsToken *next = *at;
  Reading reading = {0};
  if (!take_time_of_day(&next, &reading))
    return FALSE;
  if (!reading.is_marked &&
      (place == RS_CLOCK_AMID_DATE || (place == RS_CLOCK_AFTER_DATE && reading.n_fields == 1)))
    return FALSE;
  take_offset(&next, &reading, place, moment);
  *clock = reading.clock;
  *at = next;
  return TRUE;
}
