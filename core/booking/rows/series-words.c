/* When a row meets, as one would say it. */
#include "base/words.h"
#include "booking/rows/series-private.h"
#include "booking/when.h"

#include <glib/gi18n-lib.h>

/* So many of a file's first rows are tried for an example. */
#define MAX_TRIED_ROWS 200

/* Takes `part`, which may be NULL. */
static void add_part(GString *text, char *part) {
  g_autofree char *own = part;
  if (own)
    /* Translators: between the parts of "Mondays 09:00–11:00, odd weeks". */
    g_string_append(g_string_append(text, text->len ? C_("series", ", ") : ""), own);
}

static char *name_weekly_days(guint weekdays) {
  static const char *const names[] = {N_("Mondays"),   N_("Tuesdays"), N_("Wednesdays"),
                                      N_("Thursdays"), N_("Fridays"),  N_("Saturdays"),
                                      N_("Sundays")};
  return weekdays & (weekdays - 1) ? rs_when_weekdays(weekdays)
                                   : g_strdup(_(names[rs_bits_get_lowest(weekdays)]));
}

static char *name_frequency(const RsRepeat *repeat) {
  static const char *const plain[] = {NULL,
                                      N_("Every second"),
                                      N_("Every minute"),
                                      N_("Every hour"),
                                      N_("Every day"),
                                      N_("Every week"),
                                      N_("Every month"),
                                      N_("Every year")};
  guint count = repeat->interval;
  const char *counted[] = {
      NULL,
      g_dngettext(GETTEXT_PACKAGE, "Every %s second", "Every %s seconds", count),
      g_dngettext(GETTEXT_PACKAGE, "Every %s minute", "Every %s minutes", count),
      g_dngettext(GETTEXT_PACKAGE, "Every %s hour", "Every %s hours", count),
      g_dngettext(GETTEXT_PACKAGE, "Every %s day", "Every %s days", count),
      g_dngettext(GETTEXT_PACKAGE, "Every %s week", "Every %s weeks", count),
      g_dngettext(GETTEXT_PACKAGE, "Every %s month", "Every %s months", count),
      g_dngettext(GETTEXT_PACKAGE, "Every %s year", "Every %s years", count)};
  return count == 1 ? g_strdup(_(plain[repeat->frequency]))
                    : rs_words_counted(counted[repeat->frequency], count);
}

static char *name_nth_days(const char *every, int nth, const char *days) {
  /* Translators: in these, "Every month", and a weekday such as "Tue". */
  return g_strdup_printf(nth == 0   ? C_("series", "%1$s on %2$s")
                         : nth == 1 ? _("%1$s on the first %2$s")
                         : nth == 2 ? _("%1$s on the second %2$s")
                         : nth == 3 ? _("%1$s on the third %2$s")
                         : nth == 4 ? _("%1$s on the fourth %2$s")
                                    : _("%1$s on the last %2$s"),
                         every, days);
}

static char *name_days(const RsRepeat *repeat, gint32 first_day) {
  guint weekdays = repeat->weekdays || repeat->frequency != RS_WEEKLY
                       ? repeat->weekdays
                       : 1U << rs_day_get_weekday(first_day);
  if (repeat->has_more_parts || repeat->nth < -1 || repeat->nth > 4 || repeat->month_day < -1 ||
      (repeat->month_day && weekdays))
    return g_strdup(_("On the days of its rule"));
  if (weekdays && repeat->interval == 1 &&
      (repeat->frequency == RS_WEEKLY || repeat->frequency == RS_DAILY))
    return name_weekly_days(weekdays);
  g_autofree char *every = name_frequency(repeat), *days = rs_when_weekdays(weekdays);
  if (weekdays)
    return name_nth_days(every, repeat->nth, days);
  if (repeat->month_day < 0)
    return g_strdup_printf(_("%s on its last day"), every);
  if (repeat->frequency == RS_MONTHLY)
    /* Translators: "Every month", and a number from 1 to 31. */
    return g_strdup_printf(_("%1$s on day %2$u"), every,
                           repeat->month_day ? (guint)repeat->month_day
                                             : rs_date_from_day(first_day).day);
  return g_steal_pointer(&every);
}

static char *name_hours(RsPeriod meeting, guint flags) {
  if (!(flags & (RS_BOOKING_WHOLE_DAYS | RS_BOOKING_PERIODS)) &&
      meeting.to - meeting.from < RS_DAY && rs_day_of(meeting.to) > rs_day_of(meeting.from)) {
    g_autofree char *start = rs_when_time(meeting.from), *end = rs_when_time(meeting.to);
    return g_strdup_printf("%s–%s", start, end);
  }
  if (meeting.to - meeting.from <= RS_DAY &&
      (flags & RS_BOOKING_PERIODS || meeting.to - meeting.from < RS_DAY ||
       flags & RS_BOOKING_WHOLE_DAYS))
    return rs_when_times(&(RsBooking){
        .start = meeting.from, .end = meeting.to, .flags = flags & ~(guint)RS_BOOKING_NIGHTS});
  g_autofree char *length = rs_when_length(meeting.to - meeting.from, flags),
                  *start = rs_when_time(meeting.from);
  /* Translators: a time of day, and a length such as "2 days". */
  return flags & RS_BOOKING_WHOLE_DAYS ? g_steal_pointer(&length)
                                       : g_strdup_printf(_("from %1$s for %2$s"), start, length);
}

/* A row may leave periods free between those that it takes. */
static char *name_all_hours(const RsSeriesParser *own, const RsTimes *times) {
  GString *text = g_string_new(NULL);
  gint64 midnight = rs_floor_to(times->start, RS_DAY);
  for (guint64 periods = times->end - times->start <= RS_DAY ? own->periods : 0; periods;) {
    guint first, last;
    rs_bits_take_run(&periods, &first, &last);
    RsPeriod clock = rs_series_parser_time_periods(own, first, last);
    add_part(text,
             name_hours((RsPeriod){midnight + clock.from, midnight + clock.to}, times->flags));
  }
  if (!text->len)
    add_part(text, name_hours((RsPeriod){times->start, times->end}, times->flags));
  return g_string_free(text, FALSE);
}

static char *name_weeks(const RsWeeks *weeks) {
  if (weeks->is_lettered || !weeks->numbers)
    return weeks->parity
               ? g_strdup(rs_when_turn(weeks->is_lettered ? RS_CYCLE_LETTERS : RS_CYCLE_PARITY,
                                       weeks->parity == RS_WEEKS_ODD))
               : NULL;
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint64 numbers = weeks->numbers; numbers;) {
    guint first, last;
    rs_bits_take_run(&numbers, &first, &last);
    /* Translators: before the last of a list, as in "weeks 1–6 and 8–12". */
    g_string_append(list, !list->len ? "" : numbers ? C_("series", ", ") : C_("series", " and "));
    g_string_append_printf(list, "%u", first);
    if (last > first)
      g_string_append_printf(list, "–%u", last);
  }
  return g_strdup_printf(weeks->numbers & (weeks->numbers - 1) ? _("weeks %s") : _("week %s"),
                         list->str);
}

static char *name_dates(const RsSeriesParser *own, const RsRowRest *row) {
  if (!own->is_endless)
    return rs_when_repeats(row->count, row->meetings[0].from, row->meetings[row->count - 1].from);
  g_autofree char *first = rs_when_date_in_words(row->meetings[0].from);
  /* Translators: a date, as in "Mondays 09:00–11:00, from 3 May 2027 with no end". */
  return g_strdup_printf(_("from %s with no end"), first);
}

char *rs_row_parser_describe_series(RsRowParser *parser, const RsParsedRow *parsed) {
  const RsSeriesParser *own = parser->series;
  const RsRowRest *row = &parser->rest;
  if (parsed->kind != RS_ROW_CHECKED || !own || !own->is_series ||
      (!own->is_undated && row->count == 1 && !own->is_endless))
    return NULL;
  GString *text = g_string_new(NULL);
  g_autofree char *hours = name_all_hours(own, &row->times);
  gboolean is_one_day =
      !own->is_undated &&
      rs_day_of(row->meetings[0].from) == rs_day_of(row->meetings[row->count - 1].from) &&
      !own->repeat.frequency;
  g_autofree char *days = own->repeat.frequency ? name_days(&own->repeat, own->first_day)
                          : is_one_day          ? rs_when_day(row->meetings[0].from)
                                                : NULL;
  gboolean is_clock = g_ascii_isdigit(*hours) && !is_one_day && own->repeat.interval == 1 &&
                      own->repeat.frequency <= RS_WEEKLY;
  /* Translators: "Mondays", and "09:00–11:00". */
  add_part(text, days && is_clock ? g_strdup_printf(C_("series", "%1$s %2$s"), days, hours)
                                  : g_strdup(days));
  add_part(text, days && is_clock ? NULL : g_strdup(hours));
  add_part(text, name_weeks(&own->repeat.weeks));
  RsSpan semester =
      rs_parser_decode(parser, rs_parser_get_cell(parser, RS_ROLE_SEMESTER), parser->utf8);
  if (parser->reading->series.own_semester)
    semester = rs_span_of(parser->reading->series.own_semester);
  if (own->is_undated) {
    add_part(text, semester.length ? rs_quote_cell(semester) : NULL);
    RsSpan part =
        rs_parser_decode(parser, rs_parser_get_cell(parser, RS_ROLE_TERM_PART), parser->utf8);
    add_part(text, part.length ? rs_quote_cell(part) : NULL);
  } else if (!is_one_day) {
    add_part(text, name_dates(own, row));
  }
  return g_string_free(text, FALSE);
}

char *rs_source_describe_with_example(RsSource *source, const RsRules *rules) {
  g_autofree char *description = rs_source_describe(source);
  if (!rs_reading_has_series(rs_source_get_reading(source)))
    return g_steal_pointer(&description);
  const RsFacts *facts = rs_source_get_facts(source);
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, rules);
  rs_row_parser_give_parts(parser);
  for (const RsHeadRow *head = facts->rows; head < facts->rows + MIN(facts->n_rows, MAX_TRIED_ROWS);
       head++) {
    RsRow row = {0, head->number, head->text};
    RsParsedRow parsed;
    g_autofree char *series = rs_row_parser_parse(parser, &row, &parsed, NULL)
                                  ? rs_row_parser_describe_series(parser, &parsed)
                                  : NULL;
    if (!series)
      continue;
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, row.number);
    /* Translators: sentences on how a file was read; a row's number; "Mondays 09:00–11:00". */
    return g_strdup_printf(_("%1$s Row %2$s, for example, means: %3$s."), description, number,
                           series);
  }
  return g_steal_pointer(&description);
}
