/* The quick reader of dates and times. It knows only the spellings that programs write by the
 * million, and leaves everything else, every mistake included, to the general reader. Whether a
 * number has one digit or two is worked out without branching. */
#include "table/moment-fields.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* The first byte is the lowest. */
ALWAYS_INLINE guint64 load(const char *from, gsize length) {
  guint64 word = 0;
  memcpy(&word, from, length);
  return GUINT64_FROM_LE(word);
}

/* Matches up to eight bytes against a pattern in which 0 stands for any digit. Byte n of `pairs`
 * becomes the two-digit number that starts at byte n. */
ALWAYS_INLINE gboolean match(guint64 word, const char *pattern, guint64 *pairs) {
  gsize length = strlen(pattern);
  guint64 ones = G_GUINT64_CONSTANT(0x0101010101010101) >> (64 - 8 * length);
  guint64 expected = load(pattern, length);
  guint64 marks = (((expected ^ ones * '0') + ones * 0x7f) >> 7) & ones;
  guint64 digits = word ^ expected;
  /* Adding 0x76 to a byte above 9, or 0x7f to a byte above 0, sets its top bit. */
  guint64 excess = (digits + ones * 0x76 + marks * 9) | digits;
  *pairs = digits * 10 + (digits >> 8);
  return (excess & ones * 0x80) == 0;
}

ALWAYS_INLINE gboolean match_at(const char *at, const char *pattern, guint64 *pairs) {
  return match(load(at, strlen(pattern)), pattern, pairs);
}

ALWAYS_INLINE guint pair_at(guint64 pairs, guint byte) {
  return (pairs >> 8 * byte) & 0xff;
}

/* Each of these returns where its part ends, or NULL. */

ALWAYS_INLINE const char *read_iso_date(const char *at, const char *end, RsDate *date) {
  guint64 head, tail;
  if (end - at < 10 || !match_at(at, "0000-00-", &head) || !match_at(at + 8, "00", &tail))
    return NULL;
  *date = (RsDate){pair_at(head, 0) * 100 + pair_at(head, 2), pair_at(head, 5), pair_at(tail, 0)};
  return at + 10;
}

/* One or two digits and the separator after them; three bytes must be readable. */
ALWAYS_INLINE const char *read_small_number(const char *at, char *separator, guint *number) {
  guint first = (guint8)at[0] - (guint)'0', second = (guint8)at[1] - (guint)'0';
  guint has_two = second <= 9;
  *number = first + ((first * 9 + second) & -has_two);
  *separator = at[1 + has_two];
  return first <= 9 ? at + 2 + has_two : NULL;
}

ALWAYS_INLINE const char *read_year(const char *at, const char *end, guint *year) {
  guint64 pairs;
  if (end - at >= 4 && match_at(at, "0000", &pairs)) {
    *year = pair_at(pairs, 0) * 100 + pair_at(pairs, 2);
    return at + 4;
  }
  if (end - at < 2 || !match_at(at, "00", &pairs))
    return NULL;
  *year = rs_year_from_two_digits(pair_at(pairs, 0));
  return at + 2;
}

ALWAYS_INLINE const char *read_year_last_date(const char *at, const char *end, RsDateOrder order,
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

ALWAYS_INLINE gboolean read_meridiem(const char *at, const char *end, RsClockKind *kind) {
  if (end - at != 3 || at[0] != ' ' || (at[2] | 0x20) != 'm')
    return FALSE;
  guint is_am = (at[1] | 0x20) == 'a', is_pm = (at[1] | 0x20) == 'p';
  *kind = RS_CLOCK_AM + is_pm;
  return is_am + is_pm == 1;
}

ALWAYS_INLINE gboolean read_offset(const char *at, const char *end, RsMoment *moment) {
  guint64 hours, minutes;
  if (end - at == 1 && *at == 'Z')
    return rs_moment_set_offset(moment, '+', 0, 0);
  return end - at == 6 && (*at == '+' || *at == '-') && match_at(at + 1, "00", &hours) &&
         at[3] == ':' && match_at(at + 4, "00", &minutes) &&
         rs_moment_set_offset(moment, *at, pair_at(hours, 0), pair_at(minutes, 0));
}

ALWAYS_INLINE gboolean read_time(const char *at, const char *end, RsMoment *moment) {
  RsClock clock = {0};
  guint64 pairs;
  char separator;
  if (end - at < 4)
    return FALSE;
  at = read_small_number(at, &separator, &clock.hour);
  if (!at || separator != ':' || end - at < 2 || !match_at(at, "00", &pairs))
    return FALSE;
  clock.minute = pair_at(pairs, 0);
  at += 2;
  if (at == end)
    return rs_moment_set_time(moment, clock);

  if (end - at >= 3 && *at == ':' && match_at(at + 1, "00", &pairs)) {
    clock.second = pair_at(pairs, 0);
    at += 3;
    if (at == end || read_offset(at, end, moment))
      return rs_moment_set_time(moment, clock);
  }
  return read_meridiem(at, end, &clock.kind) && rs_moment_set_time(moment, clock);
}

ALWAYS_INLINE gboolean read_date_and_time(RsSpan cell, RsDateOrder order, RsMoment *moment) {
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
  RsMoment read = {0};
  if (G_UNLIKELY(cell.length == 0 || !read_date_and_time(cell, order, &read)))
    return rs_moment_read_date_text(cell, order, moment);
  *moment = read;
  return RS_MOMENT_OK;
}

RsMomentStatus rs_moment_parse_time(RsSpan cell, RsMoment *moment) {
  RsMoment read = {0};
  if (G_UNLIKELY(cell.length == 0 || !read_time(cell.data, cell.data + cell.length, &read)))
    return rs_moment_read_time_text(cell, moment);
  *moment = read;
  return RS_MOMENT_OK;
}
