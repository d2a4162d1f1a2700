/* The quick reader of dates and times. It knows only the spellings that programs write by the
 * million, and leaves everything else, every mistake included, to the general reader. Whether a
 * number has one digit or two is worked out without branching. */
#include "table/values/moment-fields.h"

RS_ALWAYS_INLINE guint read_digit(char byte) {
  return (guint8)byte - (guint)'0';
}

RS_ALWAYS_INLINE gboolean read_pair(const char *at, guint *number) {
  guint tens = read_digit(at[0]), ones = read_digit(at[1]);
  *number = tens * 10 + ones;
  return tens <= 9 && ones <= 9;
}

/* Each of these returns where its part ends, or NULL. */

RS_ALWAYS_INLINE const char *read_iso_date(const char *at, const char *end, RsDate *date) {
  /* The dash is asked for first, because the length of 1/15/2024 is not predictable. */
  if (end - at < 5 || at[4] != '-' || end - at < 10)
    return NULL;
  /* All of "2024-01-" at once. A digit leaves 0 to 9 and a dash leaves 0; adding 0x76 or 0x7f to
   * anything more sets the byte's top bit. */
  guint64 digits = rs_load_be64(at) ^ rs_load_be64("0000-00-");
  if (((digits + 0x767676767f76767f) | digits) & 0x8080808080808080 ||
      !read_pair(at + 8, &date->day))
    return NULL;
  guint64 pairs = (digits >> 8) * 10 + digits;
  date->year = (guint8)(pairs >> 48) * 100U + (guint8)(pairs >> 32);
  date->month = (guint8)(pairs >> 8);
  return at + 10;
}

/* One or two digits and the separator after them; three bytes must be readable. */
RS_ALWAYS_INLINE const char *read_small_number(const char *at, char *separator, guint *number) {
  guint first = read_digit(at[0]), second = read_digit(at[1]);
  guint has_two = second <= 9;
  *number = first + ((first * 9 + second) & -has_two);
  *separator = at[1 + has_two];
  return first <= 9 ? at + 2 + has_two : NULL;
}

RS_ALWAYS_INLINE const char *read_year(const char *at, const char *end, guint *year) {
  guint first, second;
  if (end - at < 2 || !read_pair(at, &first))
    return NULL;
  if (end - at >= 4 && read_pair(at + 2, &second)) {
    *year = first * 100 + second;
    return at + 4;
  }
  *year = rs_year_from_two_digits(first);
  return at + 2;
}

RS_ALWAYS_INLINE const char *read_year_last_date(const char *at, const char *end, RsDateOrder order,
                                                 RsMoment *moment, RsDate *date) {
  char separator, repeat;
  if (end - at < 6)
    return NULL;
  at = read_small_number(at, &separator, &date->day);
  if (!at || (separator != '/' && separator != '.' && separator != '-'))
    return NULL;
  at = read_small_number(at, &repeat, &date->month);
  if (!at || repeat != separator)
    return NULL;
  at = read_year(at, end, &date->year);
  if (at)
    *date = rs_moment_order_date(moment, *date, separator, order);
  return at;
}

/* These read up to the end of the cell. */

RS_ALWAYS_INLINE gboolean read_meridiem(const char *at, const char *end, RsClockKind *kind) {
  if (end - at != 3 || at[0] != ' ' || (at[2] | 0x20) != 'm')
    return FALSE;
  guint is_am = (at[1] | 0x20) == 'a', is_pm = (at[1] | 0x20) == 'p';
  *kind = RS_CLOCK_AM + is_pm;
  return is_am + is_pm == 1;
}

RS_ALWAYS_INLINE gboolean read_offset(const char *at, const char *end, RsMoment *moment) {
  guint hours, minutes;
  if (end - at == 1 && *at == 'Z')
    return rs_moment_set_offset(moment, '+', 0, 0);
  return end - at == 6 && (*at == '+' || *at == '-') && read_pair(at + 1, &hours) && at[3] == ':' &&
         read_pair(at + 4, &minutes) && rs_moment_set_offset(moment, *at, hours, minutes);
}

RS_ALWAYS_INLINE gboolean read_time(const char *at, const char *end, RsMoment *moment) {
  RsClock clock = {0};
  char separator;
  if (end - at < 4)
    return FALSE;
  if (G_LIKELY(end - at == 5 && at[2] == ':'))
    return read_pair(at, &clock.hour) && read_pair(at + 3, &clock.minute) &&
           rs_moment_set_time(moment, clock);

  at = read_small_number(at, &separator, &clock.hour);
  if (!at || separator != ':' || end - at < 2 || !read_pair(at, &clock.minute))
    return FALSE;
  at += 2;
  if (end - at >= 3 && *at == ':' && read_pair(at + 1, &clock.second)) {
    at += 3;
    if (end - at >= 4 && memcmp(at, ".000", 4) == 0)
      at += 4;
    if (read_offset(at, end, moment))
      at = end;
  }
  if (at == end)
    return rs_moment_set_time(moment, clock);
  return read_meridiem(at, end, &clock.kind) && rs_moment_set_time(moment, clock);
}

RS_ALWAYS_INLINE gboolean read_date_and_time(RsSpan cell, RsDateOrder order, RsMoment *moment) {
  const char *end = cell.data + cell.length;
  RsDate date;
  const char *at = read_iso_date(cell.data, end, &date);
  if (!at)
    at = read_year_last_date(cell.data, end, order, moment, &date);
  if (!at || !rs_moment_set_date(moment, date))
    return FALSE;
  return at == end || ((*at == ' ' || *at == 'T') && read_time(at + 1, end, moment));
}

RsMomentStatus rs_moment_parse_date(RsSpan cell, RsDateOrder order, RsMoment *moment) {
  *moment = (RsMoment){0};
  if (G_LIKELY(cell.length > 0 && read_date_and_time(cell, order, moment)))
    return RS_MOMENT_OK;
  return rs_moment_read_date_text(cell, order, moment);
}

RsMomentStatus rs_moment_parse_time(RsSpan cell, RsMoment *moment) {
  *moment = (RsMoment){0};
  if (G_LIKELY(cell.length > 0 && read_time(cell.data, cell.data + cell.length, moment)))
    return RS_MOMENT_OK;
  return rs_moment_read_time_text(cell, moment);
}

gsize rs_moment_split_time(RsSpan cell, RsMoment *time) {
  const char *end = cell.data + cell.length;
  const char *colon = memchr(cell.data, ':', cell.length);
  if (!colon || colon - cell.data < 3)
    return 0;
  const char *space = colon - 2 - (colon[-2] != ' ');
  *time = (RsMoment){0};
  return *space == ' ' && read_time(space + 1, end, time) ? (gsize)(space - cell.data) : 0;
}
