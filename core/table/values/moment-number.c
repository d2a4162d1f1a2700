#include "table/values/moment-number.h"

#include <math.h>

gboolean rs_tokens_are_number(const RsToken *tokens, const RsToken **decimals) {
  if (tokens->kind != RS_TOKEN_NUMBER)
    return FALSE;
  const RsToken *at = tokens + 1;
  *decimals = rs_take_decimals(&at);
  return at->kind == RS_TOKEN_END;
}

static gint32 count_seconds_of_day(const RsToken *decimals) {
  return decimals ? (gint32)llround(rs_token_get_fraction(decimals) * RS_DAY) : 0;
}

/* Shorter numbers would be days before 1927, and are far more likely a slip. */
static gboolean read_serial(const RsToken *whole, const RsToken *decimals, RsMoment *moment) {
  guint serial;
  if (!rs_take_number(&whole, 5, 5, &serial) || serial < 10000)
    return FALSE;
  gint32 second = count_seconds_of_day(decimals);
  moment->day = (gint32)serial - RS_SERIAL_OF_1970 + (second == RS_DAY);
  moment->second = (gint32)(second % RS_DAY);
  moment->flags |= RS_MOMENT_HAS_DATE | (second ? RS_MOMENT_HAS_TIME : 0);
  return TRUE;
}

/* Seconds or milliseconds since 1970, from 2001 to 2033. 2024011509 is rather a date and an hour.
 */
static gboolean read_unix_time(const RsToken *number, RsMoment *moment) {
  gsize digits = rs_token_count_digits(number);
  if (digits != 10 && digits != 13)
    return FALSE;
  gint64 seconds =
      rs_token_get_digits(number, 0, 5) * (gint64)100000 + rs_token_get_digits(number, 5, 5);
  if (seconds < 1000000000 || seconds >= 2000000000)
    return FALSE;
  moment->day = (gint32)(seconds / RS_DAY);
  moment->second = (gint32)(seconds % RS_DAY);
  moment->flags |= RS_MOMENT_HAS_DATE | RS_MOMENT_HAS_TIME | RS_MOMENT_HAS_OFFSET;
  return TRUE;
}

gboolean rs_moment_read_date_number(const RsToken *whole, const RsToken *decimals,
                                    RsMoment *moment) {
  return read_serial(whole, decimals, moment) || read_unix_time(whole, moment);
}

/* 0.375 is 9:00 and 0.25 is 6:00, but 0.30 is half past midnight as 9.30 is half past nine. */
static gboolean is_fraction_of_day(const RsToken *whole, const RsToken *decimals) {
  return rs_span_equal(whole->text, rs_span_of("0")) &&
         (decimals->text.length != 2 || rs_token_get_digits(decimals, 0, 2) % 25 == 0);
}

RsMomentStatus rs_moment_read_decimal_time(const RsToken *whole, const RsToken *decimals,
                                           RsMoment *moment) {
  RsClock clock = {0};
  if (is_fraction_of_day(whole, decimals))
    moment->second = count_seconds_of_day(decimals);
  else if (!read_serial(whole, decimals, moment)) {
    /* 9.5 may be 9:30, 9:50 or 9:05. */
    if (!rs_take_number(&whole, 1, 2, &clock.hour) ||
        (rs_token_get_fraction(decimals) > 0 && !rs_take_number(&decimals, 2, 2, &clock.minute)))
      return RS_MOMENT_UNREADABLE;
    return rs_moment_set_time(moment, clock) ? RS_MOMENT_OK : RS_MOMENT_NOT_ON_CALENDAR;
  }
  moment->flags |= RS_MOMENT_HAS_TIME;
  return RS_MOMENT_OK;
}
