#include "table/values/ics-time.h"

#include "table/values/days.h"

static gboolean read_digits(const char *text, guint count, guint *number) {
  for (*number = 0; count--; text++) {
    if (!g_ascii_isdigit(*text))
      return FALSE;
    *number = *number * 10 + (guint)(*text - '0');
  }
  return TRUE;
}

gboolean rs_ics_parse_offset(RsSpan text, gint32 *offset) {
  guint hours, minutes, seconds = 0;
  if ((text.length != 5 && text.length != 7) || (*text.data != '+' && *text.data != '-') ||
      !read_digits(text.data + 1, 2, &hours) || !read_digits(text.data + 3, 2, &minutes) ||
      (text.length == 7 && !read_digits(text.data + 5, 2, &seconds)) || hours > 23)
    return FALSE;
  *offset = (*text.data == '-' ? -1 : 1) * (gint32)(hours * 3600 + minutes * 60 + seconds);
  return TRUE;
}

gboolean rs_ics_parse_time(RsSpan text, gint64 *seconds, RsIcsTimeForm *form) {
  const gboolean is_utc = text.length && g_ascii_toupper(text.data[text.length - 1]) == 'Z';
  const gsize length = text.length - (gsize)is_utc;
  const char *at = text.data;
  RsDate date;
  guint hour = 0, minute = 0, second = 0;
  if ((length != 8 && length != 13 && length != 15) || !read_digits(at, 4, &date.year) ||
      !read_digits(at + 4, 2, &date.month) || !read_digits(at + 6, 2, &date.day) ||
      !rs_date_is_valid(date))
    return FALSE;
  if (length > 8 &&
      (g_ascii_toupper(at[8]) != 'T' || !read_digits(at + 9, 2, &hour) ||
       !read_digits(at + 11, 2, &minute) || (length == 15 && !read_digits(at + 13, 2, &second))))
    return FALSE;
  const gint64 of_day = hour * RS_HOUR + minute * RS_MINUTE + second;
  *seconds = rs_date_to_day(date) * RS_DAY + of_day;
  *form = length == 8 ? RS_ICS_DATE : is_utc ? RS_ICS_UTC : RS_ICS_WALL_CLOCK;
  return minute < 60 && second <= 60 && of_day <= RS_DAY;
}

void rs_ics_put_time(GString *line, gint64 seconds, RsIcsTimeForm form) {
  RsDate date = rs_date_from_day(rs_day_of(seconds));
  guint second = (guint)(seconds - rs_floor_to(seconds, RS_DAY));
  g_string_append_printf(line, "%04u%02u%02u", date.year, date.month, date.day);
  if (form != RS_ICS_DATE)
    g_string_append_printf(line, "T%02u%02u%02u%s", second / 3600, second / 60 % 60, second % 60,
                           form == RS_ICS_UTC ? "Z" : "");
}

gboolean rs_ics_parse_duration(RsSpan text, gint64 *days, gint64 *seconds) {
  const char *at = text.data, *end = at + text.length;
  const int sign = at < end && *at == '-' ? -1 : 1;
  at += at < end && (*at == '-' || *at == '+');
  if (end - at < 3 || g_ascii_toupper(*at++) != 'P')
    return FALSE;
  gint64 number = -1;
  gboolean is_time = FALSE;
  for (*days = *seconds = 0; at < end; at++) {
    char unit = g_ascii_toupper(*at);
    if (g_ascii_isdigit(unit) && number < G_MAXINT32) {
      number = MAX(number, 0) * 10 + unit - '0';
      continue;
    }
    if (unit == 'T' && number < 0)
      is_time = TRUE;
    else if (number >= 0 && (unit == 'W' || unit == 'D'))
      *days += sign * number * (unit == 'W' ? 7 : 1);
    else if (number >= 0 && (unit == 'H' || unit == 'S' || (unit == 'M' && is_time)))
      *seconds += sign * number * (unit == 'H' ? RS_HOUR : unit == 'M' ? RS_MINUTE : 1);
    else
      return FALSE;
    number = -1;
    if (ABS(*days + *seconds / RS_DAY) > RS_LAST_DAY || ABS(*days) > RS_LAST_DAY)
      return FALSE;
  }
  return number < 0;
}
