#include "booking/when.h"

#include "base/words.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>

#define MAX_TEXT 256

typedef enum {
  STYLE_DAY,
  STYLE_SHORT_DAY,
  STYLE_IN_WORDS,
  STYLE_MONTH,
  STYLE_TIME,
  STYLE_TIME_SECONDS,
  STYLE_DAY_TIME,
  STYLE_DAY_TIME_SECONDS,
  N_STYLES,
} Style;

static const UChar *const SKELETONS[N_STYLES] = {u"yMMMEd", u"MMMEd", u"yMMMMd",   u"yMMMM",
                                                 u"jm",     u"jms",   u"yMMMEdjm", u"yMMMEdjms"};

typedef struct {
  UDateFormat *single;
  UDateIntervalFormat *interval;
} Formats;

/* The C locale names no country; day first with a 24-hour clock is the least ambiguous. */
char *rs_when_get_locale(void) {
  const char *name = setlocale(LC_TIME, NULL);
  char *locale = g_strndup(name, strcspn(name, ".@"));
  if (!g_str_equal(locale, "C") && !g_str_equal(locale, "POSIX"))
    return locale;
  g_free(locale);
  return g_strdup("en_GB");
}

static Formats *formats_new(const UChar *skeleton) {
  g_autofree char *locale = rs_when_get_locale();
  UErrorCode status = U_ZERO_ERROR;
  UChar pattern[MAX_TEXT];
  UDateTimePatternGenerator *generator = udatpg_open(locale, &status);
  int length = udatpg_getBestPattern(generator, skeleton, -1, pattern, MAX_TEXT, &status);
  udatpg_close(generator);

  Formats *formats = g_new(Formats, 1);
  formats->single =
      udat_open(UDAT_PATTERN, UDAT_PATTERN, locale, u"UTC", -1, pattern, length, &status);
  formats->interval = udtitvfmt_open(locale, skeleton, -1, u"UTC", -1, &status);
  if (U_FAILURE(status))
    g_error("No date formats for %s: %s", locale, u_errorName(status));
  return formats;
}

/* ICU's formats may be shared between threads once they are made. */
static const Formats *get_formats(Style style) {
  static Formats *formats[N_STYLES];
  if (g_once_init_enter(&formats[style]))
    g_once_init_leave(&formats[style], formats_new(SKELETONS[style]));
  return formats[style];
}

static UDate to_date(gint64 local) {
  return (UDate)local * 1000;
}

static char *to_utf8(const UChar *text, int length) {
  return g_utf16_to_utf8(text, CLAMP(length, 0, MAX_TEXT), NULL, NULL, NULL);
}

static char *format_single(Style style, gint64 local) {
  UErrorCode status = U_ZERO_ERROR;
  UChar text[MAX_TEXT];
  return to_utf8(
      text, udat_format(get_formats(style)->single, to_date(local), text, MAX_TEXT, NULL, &status));
}

static char *format_interval(Style style, gint64 from, gint64 to) {
  UErrorCode status = U_ZERO_ERROR;
  UChar text[MAX_TEXT];
  return to_utf8(text, udtitvfmt_format(get_formats(style)->interval, to_date(from), to_date(to),
                                        text, MAX_TEXT, NULL, &status));
}

char *rs_when_day(gint64 local) {
  return format_single(STYLE_DAY, local);
}

char *rs_when_short_day(gint64 local) {
  return format_single(STYLE_SHORT_DAY, local);
}

char *rs_when_date_in_words(gint64 local) {
  return format_single(STYLE_IN_WORDS, local);
}

char *rs_when_month(gint64 local) {
  return format_single(STYLE_MONTH, local);
}

char *rs_when_time(gint64 local) {
  return format_single(local % 60 ? STYLE_TIME_SECONDS : STYLE_TIME, local);
}

static gint64 local_start(const RsBooking *booking) {
  return booking->start + booking->start_offset;
}

static gint64 local_end(const RsBooking *booking) {
  return booking->end + booking->end_offset;
}

/* Takes `text`. */
static char *with_offset(char *text, gint32 offset) {
  g_autofree char *plain = text;
  int minutes = ABS(offset) / 60;
  if (minutes == 0)
    return g_strconcat(plain, " UTC", NULL);
  return g_strdup_printf("%s UTC%s%02d:%02d", plain, offset < 0 ? "−" : "+", minutes / 60,
                         minutes % 60);
}

static char *describe_times(const RsBooking *booking, Style to_the_minute, Style to_the_second) {
  gint64 start = local_start(booking), end = local_end(booking);
  Style style = start % 60 || end % 60 ? to_the_second : to_the_minute;
  if (!(booking->flags & RS_BOOKING_ZONED))
    return format_interval(style, start, end);
  if (booking->start_offset == booking->end_offset)
    return with_offset(format_interval(style, start, end), booking->start_offset);
  g_autofree char *from = with_offset(format_single(style, start), booking->start_offset);
  g_autofree char *to = with_offset(format_single(style, end), booking->end_offset);
  return g_strconcat(from, " – ", to, NULL);
}

static char *count_days(guint64 days) {
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s day", "%s days", days), days);
}

static char *count_nights(guint64 nights) {
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s night", "%s nights", nights), nights);
}

static gboolean is_nights(guint flags) {
  return (flags & (RS_BOOKING_NIGHTS | RS_BOOKING_OPEN_END)) != 0;
}

/* Nights run to the day of departure; whole days to the last day that is held. */
static char *describe_days(const RsBooking *booking) {
  gint64 start = local_start(booking), end = local_end(booking);
  guint64 days = (guint64)MAX((end - start + RS_DAY / 2) / RS_DAY, 1);
  g_autofree char *dates =
      format_interval(STYLE_DAY, start, is_nights(booking->flags) ? end : end - 1);
  g_autofree char *length = NULL;
  if (is_nights(booking->flags))
    length = count_nights(days);
  else
    length = days == 1 ? g_strdup(_("all day")) : count_days(days);
  return g_strdup_printf("%s (%s)", dates, length);
}

char *rs_when_span(const RsBooking *booking) {
  if (booking->flags & RS_BOOKING_WHOLE_DAYS)
    return describe_days(booking);
  return describe_times(booking, STYLE_DAY_TIME, STYLE_DAY_TIME_SECONDS);
}

char *rs_when_times(const RsBooking *booking) {
  gint64 next_day = (rs_when_start_moment(booking).day + 1) * RS_DAY;
  if (booking->flags & RS_BOOKING_WHOLE_DAYS)
    return local_end(booking) <= next_day && !is_nights(booking->flags) ? g_strdup(_("All day"))
                                                                        : describe_days(booking);
  if (local_end(booking) >= next_day)
    return rs_when_span(booking);
  return describe_times(booking, STYLE_TIME, STYLE_TIME_SECONDS);
}

char *rs_when_length(gint64 seconds, guint booking_flags) {
  guint64 rest = (guint64)MAX(seconds, 0);
  if (is_nights(booking_flags) && rest && rest % RS_DAY == 0)
    return count_nights(rest / RS_DAY);
  guint64 days = rest / RS_DAY, hours = rest / 3600 % 24, minutes = rest / 60 % 60;
  rest %= 60;
  char *parts[5] = {NULL};
  guint n = 0;
  if (days)
    parts[n++] = count_days(days);
  if (hours)
    parts[n++] =
        rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s hour", "%s hours", hours), hours);
  if (minutes)
    parts[n++] =
        rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s minute", "%s minutes", minutes), minutes);
  if (rest || n == 0)
    parts[n++] =
        rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s second", "%s seconds", rest), rest);
  /* Translators: between the parts of a length of time, as in "1 hour, 30 minutes". */
  char *text = g_strjoinv(C_("length of time", ", "), parts);
  while (n)
    g_free(parts[--n]);
  return text;
}
