/* What the series of all files in a job share: week 1, how far an endless one is followed, the
 * weeks and terms of rows with no dates; and the questions that only files together raise. */
#include "reading/patterns.h"
#include "reading/questions.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

/* Weeks that are all numbered higher are the year's, and do not run from 1. */
#define LAST_FIRST_WEEK 20
#define ROW_BITS 40

typedef struct {
  const RsDraft *drafts;
  RsReading *const *readings;
  guint n_files;
  const RsSeriesRules *rules;
} Files;

static gboolean has(const RsReading *reading, RsRole role) {
  return rs_roles_have(&reading->roles, role);
}

static RsSpan get_cell(const RsReading *reading, const RsHeadRow *row, RsRole role) {
  return rs_facts_get_cell(row, reading->roles.of[role]);
}

static gboolean read_day(const RsReading *reading, const RsHeadRow *row, RsRole role, gint32 *day) {
  RsMoment date;
  if (rs_moment_parse_date(get_cell(reading, row, role), reading->times.date_order, &date) !=
      RS_MOMENT_OK)
    return FALSE;
  *day = date.day;
  return TRUE;
}

static RsWeeks read_weeks(const RsReading *reading, const RsHeadRow *row) {
  RsWeeks weeks;
  RsRepeat repeat;
  if (rs_weeks_parse(get_cell(reading, row, RS_ROLE_WEEKS), &weeks) && !rs_weeks_are_all(&weeks))
    return weeks;
  return rs_repeat_parse(get_cell(reading, row, RS_ROLE_REPEAT), reading->times.date_order, &repeat)
             ? repeat.weeks
             : (RsWeeks){0};
}

/* What the row parsers have found, and before that what the known rows show. */
static RsReach find_reach(const RsFacts *facts, const RsReading *reading) {
  RsReach reach = facts->evidence.reach;
  reach.weeks |= rs_weeks_to_reach(&reading->series.own_weeks);
  if (reading->series.own_semester) {
    RsSemester own = rs_semester_of(rs_span_of(reading->series.own_semester), 0);
    rs_semesters_add(&reach.semesters, &own);
  }
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsSpan semester = get_cell(reading, row, RS_ROLE_SEMESTER);
    gint32 day;
    if (read_day(reading, row, RS_ROLE_START, &day)) {
      rs_reach_add_start(&reach, day);
      if (read_day(reading, row, RS_ROLE_END, &day))
        rs_reach_add_day(&reach, day);
      if (read_day(reading, row, RS_ROLE_REPEAT_END, &day))
        rs_reach_add_day(&reach, day);
    } else if (reading->series.dates != RS_DATES_OWN &&
               !rs_header_is_repeated(&facts->header, facts->table, row->text)) {
      RsWeeks weeks = read_weeks(reading, row);
      RsSemester named = rs_semester_of(semester, row->number);
      reach.weeks |= rs_weeks_to_reach(&weeks);
      if (semester.length)
        rs_semesters_add(&reach.semesters, &named);
    }
  }
  return reach;
}

static gint32 add_year(gint32 day) {
  RsDate date = rs_date_from_day(day);
  date.year++;
  date.day -= !rs_date_is_valid(date);
  return rs_date_is_valid(date) ? rs_date_to_day(date) : RS_LAST_DAY;
}

/* Weeks begin on Monday, but where a term begins on Sunday they do too. */
static gint32 find_start_of_week(gint32 day) {
  guint weekday = rs_day_get_weekday(day);
  return weekday == 6 ? day : day - (gint32)weekday;
}

static guint64 fill_weeks(guint64 named) {
  if (!named)
    return 1;
  guint first = rs_bits_get_lowest(named);
  return rs_bits_between(first > LAST_FIRST_WEEK ? first : MIN(first, 1),
                         rs_bits_get_highest(named));
}

/* Terms */

static guint64 find_parts(const RsSemesters *all, guint index) {
  g_auto(GStrv) names = g_strsplit_set(all->of[index].name, ",;/+&", -1);
  guint64 parts = 0;
  for (GStrv name = names; *name; name++) {
    const RsSemester *part = rs_semesters_find(all, rs_semester_get_key(rs_span_of(*name)));
    if (!part)
      return (guint64)1 << index;
    parts |= (guint64)1 << (part - all->of);
  }
  return parts;
}

/* A name such as "Full year" or "Fall/Spring" stands for others. Returns those that do not. */
static guint64 settle_semesters(RsSemesters *all) {
  guint64 plain = 0;
  for (guint i = 0; i < all->count; i++) {
    gboolean is_all =
        (rs_vocabulary_read_pattern(rs_span_of(all->of[i].name)) & RS_PATTERN_ALL_YEAR) != 0;
    all->of[i].parts = is_all ? G_MAXUINT64 : find_parts(all, i);
    plain |= all->of[i].parts == (guint64)1 << i ? all->of[i].parts : 0;
  }
  return plain ? plain : 1;
}

/* "Fall 2024" as one number; 0 if it is more or less than a season and its year. */
static guint64 read_season(const char *name) {
  g_autofree char *words = g_strdelimit(g_strdup(name), "0123456789", ' ');
  const char *digits = name + strcspn(name, "0123456789");
  RsPatternWords season = 0;
  gsize n_digits = strspn(digits, "0123456789");
  if (!rs_vocabulary_read_pattern_words(rs_span_of(words), RS_PATTERN_SEASONS, &season) ||
      !season || season & (season - 1) || n_digits == 1)
    return 0;
  return (guint64)season << 7 | (n_digits ? g_ascii_strtoull(digits, NULL, 10) % 100 + 1 : 0);
}

/* "Semester 1" and "Semester 3" may be years of study, which are taught side by side. */
static gboolean are_plainly_apart(const RsSemesters *all, guint64 plain) {
  guint64 seasons[RS_UNDATED_TERMS];
  for (guint i = 0, count = 0; i < all->count; i++) {
    if (!(plain >> i & 1))
      continue;
    guint64 season = seasons[count++] = read_season(all->of[i].name);
    for (guint other = 0; other + 1 < count; other++)
      if (!season || !seasons[other] ||
          (seasons[other] >> 7 == season >> 7 &&
           (seasons[other] == season || !(season & 127) || !(seasons[other] & 127))))
        return FALSE;
  }
  return TRUE;
}

static char *quote_semesters(const RsSemesters *all) {
  const char *names[RS_UNDATED_TERMS + 1] = {NULL};
  for (guint i = 0; i < all->count; i++)
    names[i] = all->of[i].name;
  return rs_quote_names(names);
}

static void doubt_semesters(const RsDraft *draft, const RsReading *reading) {
  g_autofree char *names = quote_semesters(&reading->series.semesters);
  g_autofree char *text =
      g_strdup_printf(_("Do the terms %s take place at different times of the year?"), names);
  g_autofree char *value =
      reading->series.own_semester
          ? g_strdup(RS_OPTION_PER_FILE)
          : rs_roles_format_option(&reading->roles, RS_ROLE_SEMESTER,
                                   (const char *const *)draft->facts->header.names);
  GError *question = rs_ask(draft, "terms", "--terms COLUMN|none", text);
  rs_question_add_choice(question, _("Yes, so their rows never meet"), value);
  rs_question_add_choice(question, _("No, they run side by side"), RS_OPTION_NONE);
  rs_doubts_add(draft->doubts, question, 1);
}

/* The dates of a term are those of only one of a file's terms. */
static GError *choose_dated_semester(const RsDraft *draft, RsSeriesReading *series) {
  const char *told = rs_draft_get_option(draft, "term-name");
  const RsSemester *named =
      told ? rs_semesters_find(&series->semesters, rs_semester_get_key(rs_span_of(told))) : NULL;
  guint64 plain = series->checked_semesters;
  if (named)
    series->checked_semesters &= named->parts;
  if (named ||
      (told ? g_str_equal(told, RS_OPTION_NONE) || !draft->facts->is_read : !(plain & (plain - 1))))
    return NULL;
  GError *question = rs_ask(draft, "term-name", "--term-name NAME|none",
                            _("The file has several terms. Which of them are the term’s dates for? "
                              "The others are then left out."));
  for (guint i = 0; i < series->semesters.count; i++)
    if (plain >> i & 1)
      rs_question_add_choice(question, series->semesters.of[i].name, series->semesters.of[i].name);
  rs_question_add_choice(question, _("All of them: they run side by side"), RS_OPTION_NONE);
  return question;
}

/* Week numbers */

typedef struct {
  guint n_numbered, n_parities;
  guint n_met[2], n_whole[2]; /* with a meeting, or with all; by the term's numbers, and by ISO's */
} WeekFit;

static WeekFit fit_weeks(const RsFacts *facts, const RsReading *reading,
                         const RsSeriesRules *rules) {
  WeekFit fit = {0};
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsWeeks weeks = read_weeks(reading, row);
    RsDayRange days = rules->term;
    fit.n_parities += weeks.parity && !weeks.is_lettered;
    gboolean is_dated = weeks.numbers && read_day(reading, row, RS_ROLE_START, &days.first);
    if (!is_dated && !(weeks.numbers && rules->has_term))
      continue;
    if (is_dated && !read_day(reading, row, RS_ROLE_REPEAT_END, &days.last) &&
        (reading->series.has_no_last_day || !read_day(reading, row, RS_ROLE_END, &days.last)))
      days.last = days.first + 7 * 26;
    fit.n_numbered++;
    days.last = MIN(days.last, days.first + 7 * RS_UNDATED_WEEKS);
    for (guint is_iso = 0; is_iso < 2; is_iso++) {
      guint64 reached = 0;
      for (gint32 day = days.first; day < days.last + 7; day += 7) {
        gint32 number = rs_week_number(
            (RsWeekNumbering){(gboolean)is_iso, reading->series.first_week}, MIN(day, days.last));
        reached |= (guint32)number < RS_UNDATED_WEEKS ? (guint64)1 << number : 0;
      }
      fit.n_met[is_iso] += (weeks.numbers & reached) != 0;
      fit.n_whole[is_iso] += !(weeks.numbers & ~reached);
    }
  }
  return fit;
}

/* Numbers that would leave most rows with no meeting cannot be meant. */
static void choose_week_numbers(const RsDraft *draft, RsReading *reading,
                                const RsSeriesRules *rules) {
  const char *told = rs_draft_get_option(draft, "week-numbers");
  RsSeriesReading *series = &reading->series;
  series->has_iso_weeks = g_strcmp0(told, "calendar") == 0;
  if (told || !rs_reading_dates_weeks(reading))
    return;
  WeekFit fit = fit_weeks(draft->facts, reading, rules);
  series->has_iso_weeks = 2 * fit.n_met[0] < fit.n_numbered && fit.n_met[1] > fit.n_met[0];
  guint other = !series->has_iso_weeks;
  if (rules->has_term || (fit.n_numbered ? 2 * fit.n_met[other] < fit.n_numbered : !fit.n_parities))
    return;
  GError *question = rs_ask(draft, "week-numbers", "--week-numbers term|calendar",
                            _("Are the weeks counted from the start of the term, or of the year?"));
  gboolean is_iso_likelier = fit.n_whole[1] > fit.n_whole[0];
  for (int i = 0; i < 2; i++)
    rs_question_add_choice(question,
                           i == is_iso_likelier ? _("Week 1 is the first of the timetable")
                                                : _("They are the calendar’s week numbers"),
                           i == is_iso_likelier ? "term" : "calendar");
  rs_doubts_add(draft->doubts, question, series->has_iso_weeks == is_iso_likelier ? 1 : 1 << 1);
}

/* Files that cannot be compared */

static GError *ask_term(const Files *files, const RsReach *reach) {
  const RsDraft *dateless = NULL;
  guint kinds = 0;
  gboolean is_all_known = reach->has_days;
  for (guint i = 0; i < files->n_files; i++) {
    RsDates dates = files->readings[i]->series.dates;
    kinds |= files->drafts[i].facts->n_rows ? 1U << dates : 0;
    dateless = !dateless && dates != RS_DATES_OWN ? &files->drafts[i] : dateless;
    is_all_known &=
        dates >= RS_DATES_NONE || rs_table_is_all_in_head(files->drafts[i].facts->table);
  }
  if (!dateless || files->rules->has_term || !(kinds & (kinds - 1) || kinds & 1U << RS_DATES_SOME))
    return NULL;
  GError *question = rs_ask(dateless, "term", "--term FIRST..LAST",
                            _("Some bookings have no dates, so they cannot be compared with the "
                              "others yet. When does the term begin and end?"));
  if (is_all_known) {
    RsDayRange days = {find_start_of_week(reach->first_day),
                       MIN(find_start_of_week(reach->last_day) + 6, RS_LAST_DAY)};
    g_autofree char *value = rs_day_range_format(days), *first = rs_day_format(days.first),
                    *last = rs_day_format(days.last);
    g_autofree char *label =
        g_strdup_printf(_("It takes in all of the others: %s to %s"), first, last);
    rs_question_add_choice(question, label, value);
  }
  return question;
}

static GError *ask_bells(const Files *files) {
  const RsDraft *in_periods = NULL;
  gboolean has_times = FALSE;
  for (guint i = 0; i < files->n_files; i++)
    if (has(files->readings[i], RS_ROLE_PERIOD))
      in_periods = in_periods ? in_periods : &files->drafts[i];
    else
      has_times |= files->readings[i]->times.has_times;
  return in_periods && has_times && !files->rules->has_bells
             ? rs_ask(in_periods, "bells", "--bells '1=08:00-08:45;2=08:50-09:35'",
                      _("Its lessons are in periods, but other bookings have times. When does each "
                        "period begin and end?"))
             : NULL;
}

/* The dates of other files say nothing of when a timetable's week 1 is. */
static RsReach join_reaches(const Files *files, gint32 *first_of_weeks) {
  RsReach all = {0};
  *first_of_weeks = RS_LAST_DAY;
  for (guint i = 0; i < files->n_files; i++) {
    RsReach own = find_reach(files->drafts[i].facts, files->readings[i]);
    for (guint semester = 0; semester < own.semesters.count; semester++)
      own.semesters.of[semester].row += (guint64)i << ROW_BITS;
    rs_reach_merge(&all, &own);
    if (own.has_days && rs_reading_has_weeks(files->readings[i]))
      *first_of_weeks = MIN(*first_of_weeks, own.first_day);
  }
  return all;
}

GError *rs_choose_joint_series(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                               const RsRules *rules) {
  const Files files = {drafts, readings, n_files, rs_rules_get_series(rules)};
  gboolean has_series = FALSE, may_be_endless = FALSE;
  for (guint i = 0; i < n_files; i++) {
    const RsSeriesReading *series = &readings[i]->series;
    may_be_endless |= has(readings[i], RS_ROLE_REPEAT) || series->has_no_last_day;
    has_series |=
        may_be_endless || rs_reading_has_weeks(readings[i]) || series->dates != RS_DATES_OWN;
  }
  if (!has_series)
    return ask_bells(&files);
  gint32 first_day;
  RsReach reach = join_reaches(&files, &first_day);
  guint64 plain = settle_semesters(&reach.semesters);
  GError *question = ask_term(&files, &reach);
  if (files.rules->has_term) {
    first_day = files.rules->term.first;
    rs_reach_add_start(&reach, files.rules->term.last);
  }
  for (guint i = 0; i < n_files; i++) {
    RsSeriesReading *series = &readings[i]->series;
    series->notes_days = may_be_endless && !files.rules->has_until;
    series->has_endless = (drafts[i].facts->evidence.signs & RS_SIGN(ENDLESS)) != 0;
    series->has_term = files.rules->has_term;
    series->first_week = find_start_of_week(first_day);
    series->horizon = files.rules->has_until ? files.rules->until : add_year(reach.last_day);
    series->all_weeks = fill_weeks(reach.weeks);
    series->semesters = reach.semesters;
    const RsSemester *own =
        series->own_semester
            ? rs_semesters_find(&reach.semesters,
                                rs_semester_get_key(rs_span_of(series->own_semester)))
            : NULL;
    series->checked_semesters = plain;
    series->own_semesters = own ? own->parts : plain;
    if (rs_reading_has_weeks(readings[i]))
      choose_week_numbers(&drafts[i], readings[i], files.rules);
    if (!has(readings[i], RS_ROLE_SEMESTER) && !series->own_semester)
      continue;
    if (files.rules->has_term && !question)
      question = choose_dated_semester(&drafts[i], series);
    else if (!drafts[i].is_given[RS_ROLE_SEMESTER] && !drafts[i].export &&
             !are_plainly_apart(&reach.semesters, plain))
      doubt_semesters(&drafts[i], readings[i]);
  }
  return question ? question : ask_bells(&files);
}
