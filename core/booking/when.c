#include "booking/when.h"

#include "base/platform/platform.h"
#include "base/words.h"

#include <glib/gi18n-lib.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>

#define MAX_TEXT 256
#define FIRST_MONDAY 4

typedef enum {
  STYLE_DAY,
  STYLE_SHORT_DAY,
  STYLE_IN_WORDS,
  STYLE_MONTH,
  STYLE_TIME,
  STYLE_TIME_SECONDS,
  STYLE_DAY_TIME,
  STYLE_DAY_TIME_SECONDS,
  STYLE_BRIEF_DAY,
  STYLE_BRIEF_DAY_YEAR,
  STYLE_WEEKDAY,
  STYLE_SHORT_WEEKDAY,
  N_STYLES,
} Style;

static const UChar *const SKELETONS[N_STYLES] = {u"yMMMEd", u"MMMEd", u"yMMMMd",   u"yMMMM",
                                                 u"jm",     u"jms",   u"yMMMEdjm", u"yMMMEdjms",
                                                 u"MMMd",   u"yMMMd", u"cccc",     u"ccc"};

typedef struct {
  UDateFormat *single;
  UDateIntervalFormat *interval;
} Formats;

/* The C locale names no country; day first with a 24-hour clock is the least ambiguous. */
char *rs_when_get_locale(void) {
  g_autofree char *name = rs_system_get_time_locale();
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

static char *name_weekday(Style style, guint weekday) {
  return format_single(style, (FIRST_MONDAY + weekday) * RS_DAY);
}

static char *name_undated(Style style, gint32 day) {
  if (day == RS_UNDATED_ONE_DAY)
    return g_strdup(C_("no date", "The day"));
  RsUndatedDay parts = rs_undated_from_day(day);
  g_autofree char *weekday = name_weekday(style, parts.weekday);
  /* Translators: "Monday", and the number of a week. */
  return parts.week ? g_strdup_printf(_("%1$s, week %2$u"), weekday, parts.week)
                    : g_steal_pointer(&weekday);
}

static char *name_day(Style style, Style if_undated, gint64 local) {
  return rs_time_is_undated(local) ? name_undated(if_undated, rs_day_of(local))
                                   : format_single(style, local);
}

char *rs_when_day(gint64 local) {
  return name_day(STYLE_DAY, STYLE_WEEKDAY, local);
}

char *rs_when_short_day(gint64 local) {
  return name_day(STYLE_SHORT_DAY, STYLE_SHORT_WEEKDAY, local);
}

char *rs_when_date_in_words(gint64 local) {
  return name_day(STYLE_IN_WORDS, STYLE_WEEKDAY, local);
}

char *rs_when_brief_day(gint64 local) {
  return name_day(STYLE_BRIEF_DAY, STYLE_SHORT_WEEKDAY, local);
}

static RsUndatedDay split_undated(gint64 local) {
  return rs_undated_from_day(MAX(rs_day_of(local), RS_UNDATED_MONDAY));
}

char *rs_when_week(gint64 local) {
  guint week = split_undated(local).week;
  return week ? g_strdup_printf(_("Week %u"), week) : g_strdup("");
}

const char *rs_when_turn(RsCycle cycle, gboolean is_first) {
  if (cycle == RS_CYCLE_LETTERS)
    return is_first ? _("week A") : _("week B");
  return is_first ? _("odd weeks") : _("even weeks");
}

char *rs_when_weekdays(guint weekdays) {
  GString *text = g_string_new(NULL);
  for (guint first = 0; first < 7; first++) {
    if (!(weekdays >> first & 1))
      continue;
    guint last = first;
    while (weekdays >> (last + 1) & 1)
      last++;
    g_autofree char *name = name_weekday(STYLE_SHORT_WEEKDAY, first);
    /* Translators: between weekdays, as in "Mon, Wed". */
    g_string_append_printf(text, "%s%s", text->len ? C_("weekdays", ", ") : "", name);
    if (last - first < 2)
      continue;
    g_autofree char *last_name = name_weekday(STYLE_SHORT_WEEKDAY, last);
    g_string_append_printf(text, "–%s", last_name);
    first = last;
  }
  return g_string_free(text, FALSE);
}

static char *describe_undated_repeats(const char *times, gint64 first_local, gint64 last_local) {
  RsUndatedDay first = split_undated(first_local), last = split_undated(last_local);
  if (rs_day_of(last_local) == RS_UNDATED_ONE_DAY || first.term != last.term)
    return g_strdup(times);
  if (first.week != last.week)
    /* Translators: "12 times", and the numbers of two weeks. */
    return g_strdup_printf(_("%1$s, weeks %2$u to %3$u"), times, first.week, last.week);
  if (first.week)
    return g_strdup_printf(_("%1$s, week %2$u"), times, first.week);
  /* Translators: "3 times". */
  return g_strdup_printf(_("%s a week"), times);
}

char *rs_when_repeats(guint64 count, gint64 first_local, gint64 last_local) {
  g_autofree char *times =
      rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s time", "%s times", count), count);
  if (rs_time_is_undated(first_local))
    return describe_undated_repeats(times, first_local, last_local);
  gboolean in_one_year =
      rs_date_from_day(rs_day_of(first_local)).year == rs_date_from_day(rs_day_of(last_local)).year;
  Style style = in_one_year ? STYLE_BRIEF_DAY : STYLE_BRIEF_DAY_YEAR;
  g_autofree char *first = format_single(style, first_local);
  g_autofree char *last = format_single(style, last_local);
  if (g_str_equal(first, last))
    /* Translators: "2 times", and a day. */
    return g_strdup_printf(_("%1$s on %2$s"), times, first);
  /* Translators: "12 times", and two days. */
  return g_strdup_printf(_("%1$s, %2$s to %3$s"), times, first, last);
}

static guint get_lesson(gint64 local) {
  return (guint)((local - rs_floor_to(local, RS_DAY)) / RS_LESSON_SECONDS);
}

char *rs_when_lesson(gint64 local) {
  return g_strdup_printf(_("Period %u"), get_lesson(local));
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
  if (!(booking->flags & RS_BOOKING_ZONED) || booking->flags & RS_BOOKING_AT_HOME)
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

static gboolean is_undated(const RsBooking *booking) {
  return rs_time_is_undated(local_start(booking));
}

static char *name_undated_days(gint64 first, gint64 last) {
  g_autofree char *from = rs_when_day(first);
  g_autofree char *to = rs_when_day(rs_when_wrap_end(first, last));
  return rs_day_of(first) == rs_day_of(last) ? g_steal_pointer(&from)
                                             : g_strconcat(from, " – ", to, NULL);
}

/* Nights run to the day of departure; whole days to the last day that is held. */
static char *describe_days(const RsBooking *booking) {
  gint64 start = local_start(booking), end = local_end(booking);
  guint64 days = (guint64)MAX((end - start + RS_DAY / 2) / RS_DAY, 1);
  gint64 last = is_nights(booking->flags) ? end : end - 1;
  g_autofree char *dates = is_undated(booking) ? name_undated_days(start, last)
                                               : format_interval(STYLE_DAY, start, last);
  g_autofree char *length = NULL;
  if (is_nights(booking->flags))
    length = count_nights(days);
  else
    length = days == 1 ? g_strdup(_("all day")) : count_days(days);
  return g_strdup_printf("%s (%s)", dates, length);
}

/* Takes `times`. */
static char *on_day(char *(*name)(gint64), gint64 local, char *times) {
  g_autofree char *own = times;
  if (rs_day_of(local) == RS_UNDATED_ONE_DAY)
    return g_steal_pointer(&own);
  g_autofree char *day = name(local);
  /* Translators: a day, and times on it. */
  return g_strdup_printf(C_("day and times", "%1$s, %2$s"), day, own);
}

/* Of bookings that ICU's intervals cannot name, since those bring in the date. */
static gboolean needs_own_words(const RsBooking *booking) {
  return booking->flags & RS_BOOKING_PERIODS || is_undated(booking);
}

static char *name_lessons(gint64 start, gint64 end, gboolean stands_alone) {
  guint first = get_lesson(start), last = get_lesson(end - 1);
  if (first == last)
    return stands_alone ? rs_when_lesson(start) : g_strdup_printf(_("period %u"), first);
  return g_strdup_printf(stands_alone ? _("Periods %1$u–%2$u") : _("periods %1$u–%2$u"), first,
                         last);
}

/* Of a stretch that begins on one day, and is not longer than one. */
static char *name_hours(gint64 start, gint64 end, guint flags, gboolean stands_alone) {
  if (flags & RS_BOOKING_PERIODS)
    return name_lessons(start, end, stands_alone);
  if (rs_day_of(start) == rs_day_of(end))
    return format_interval(start % 60 || end % 60 ? STYLE_TIME_SECONDS : STYLE_TIME, start, end);
  g_autofree char *from = rs_when_time(start), *to = rs_when_time(end);
  return g_strconcat(from, "–", to, NULL);
}

static gboolean is_within_day(const RsBooking *booking) {
  return rs_day_of(local_start(booking)) == rs_day_of(local_end(booking) - 1);
}

static char *describe_in_own_words(const RsBooking *booking) {
  gint64 start = local_start(booking), end = local_end(booking);
  gboolean has_no_day = rs_day_of(start) == RS_UNDATED_ONE_DAY;
  if (has_no_day || is_within_day(booking))
    return on_day(rs_when_day, start, name_hours(start, end, booking->flags, has_no_day));
  gboolean in_lessons = (booking->flags & RS_BOOKING_PERIODS) != 0;
  gint64 last = rs_when_wrap_end(start, end - in_lessons);
  g_autofree char *from =
      on_day(rs_when_short_day, start,
             in_lessons ? name_lessons(start, start + 1, FALSE) : rs_when_time(start));
  g_autofree char *to =
      on_day(rs_when_short_day, last,
             in_lessons ? name_lessons(last, last + 1, FALSE) : rs_when_time(last));
  return g_strconcat(from, " – ", to, NULL);
}

char *rs_when_span(const RsBooking *booking) {
  if (booking->flags & RS_BOOKING_WHOLE_DAYS)
    return describe_days(booking);
  if (needs_own_words(booking))
    return describe_in_own_words(booking);
  return describe_times(booking, STYLE_DAY_TIME, STYLE_DAY_TIME_SECONDS);
}

char *rs_when_times(const RsBooking *booking) {
  gint64 next_day = (rs_when_start_moment(booking).day + 1) * RS_DAY;
  if (booking->flags & RS_BOOKING_WHOLE_DAYS)
    return local_end(booking) <= next_day && !is_nights(booking->flags) ? g_strdup(_("All day"))
                                                                        : describe_days(booking);
  if (needs_own_words(booking) && is_within_day(booking))
    return name_hours(local_start(booking), local_end(booking), booking->flags, TRUE);
  if (local_end(booking) >= next_day)
    return rs_when_span(booking);
  return describe_times(booking, STYLE_TIME, STYLE_TIME_SECONDS);
}

char *rs_when_length(gint64 seconds, guint booking_flags) {
  guint64 rest = (guint64)MAX(seconds, 0);
  if (is_nights(booking_flags) && rest && rest % RS_DAY == 0)
    return count_nights(rest / RS_DAY);
  guint64 lessons = (rest + RS_LESSON_SECONDS - 1) / RS_LESSON_SECONDS;
  if (booking_flags & RS_BOOKING_PERIODS)
    return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "%s period", "%s periods", lessons),
                            lessons);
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
