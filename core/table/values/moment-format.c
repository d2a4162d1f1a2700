#include "table/values/moment.h"
#include "table/values/undated.h"

#define TENS(d) d "0" d "1" d "2" d "3" d "4" d "5" d "6" d "7" d "8" d "9"

static char *put_pair(char *to, guint number) {
  static const char pairs[] = TENS("0") TENS("1") TENS("2") TENS("3") TENS("4") TENS("5") TENS("6")
      TENS("7") TENS("8") TENS("9");
  memcpy(to, &pairs[(gsize)number * 2], 2);
  return to + 2;
}

static char *put_field(char *to, char separator, guint number) {
  *to = separator;
  return put_pair(to + 1, number);
}

static char *put_date(char *to, RsDate date) {
  /* A booking that runs past the year 9999 still gets its true date. */
  if (G_UNLIKELY(date.year > 9999))
    *to++ = (char)('0' + date.year / 10000 % 10);
  to = put_pair(put_pair(to, date.year / 100 % 100), date.year % 100);
  return put_field(put_field(to, '-', date.month), '-', date.day);
}

static char *put_clock(char *to, guint seconds) {
  guint minutes = seconds / 60;
  to = put_field(put_pair(to, minutes / 60), ':', minutes % 60);
  return seconds % 60 ? put_field(to, ':', seconds % 60) : to;
}

static char *put_counted(char *to, const char *word, guint number) {
  to = rs_put_span(to, rs_span_of(word));
  if (number >= 10)
    return put_pair(to, number % 100);
  *to = (char)('0' + number);
  return to + 1;
}

/* Never translated, since programs read it too. */
static char *put_undated(char *to, RsUndatedDay day) {
  if (day.week) {
    to = put_counted(to, "Week ", day.week);
    *to++ = ' ';
  }
  return rs_put_span(to, (RsSpan){&"MonTueWedThuFriSatSun"[(gsize)day.weekday * 3], 3});
}

char *rs_moment_format(const RsMoment *moment, char *to) {
  RsMoment parts = *moment;
  if (parts.flags & RS_MOMENT_HAS_DATE)
    to = G_UNLIKELY(parts.flags & RS_MOMENT_IS_UNDATED)
             ? put_undated(to, rs_undated_from_day(parts.day))
             : put_date(to, rs_date_from_day(parts.day));
  if (!(parts.flags & RS_MOMENT_HAS_TIME))
    return to;
  if (parts.flags & RS_MOMENT_HAS_DATE)
    *to++ = ' ';
  if (G_UNLIKELY(parts.flags & RS_MOMENT_IS_LESSON))
    return put_counted(to, "period ", (guint)(parts.second / RS_LESSON_SECONDS));
  to = put_clock(to, (guint)parts.second);
  if (!(parts.flags & RS_MOMENT_HAS_OFFSET))
    return to;
  *to++ = parts.offset < 0 ? '-' : '+';
  return put_clock(to, (guint)ABS(parts.offset));
}
