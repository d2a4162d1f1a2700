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
    RsSemester own = rs_semester_of(rs_span_of(reading->series.own_semester), (RsSpan){0}, 0);
    rs_semesters_add(&reach.semesters, &own);
  }
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsSpan semester = get_cell(reading, row, RS_ROLE_SEMESTER),
           part = get_cell(reading, row, RS_ROLE_TERM_PART);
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
      RsSemester named = rs_series_reading_name_term(&reading->series, semester, part, row->number);
      reach.weeks |= rs_weeks_to_reach(&weeks);
      if (semester.length || part.length)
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

static RsCycle find_cycle(const RsDraft *drafts, RsReading *const *readings, guint n_files) {
  RsCycle cycle = RS_CYCLE_NONE;
  for (guint i = 0; i < n_files; i++) {
    const RsFacts *facts = drafts[i].facts;
    for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
      RsWeeks weeks = read_weeks(readings[i], row);
      weeks = rs_weeks_are_all(&weeks) ? readings[i]->series.own_weeks : weeks;
      if (weeks.numbers)
        return RS_CYCLE_NONE;
      if (weeks.parity)
        cycle = weeks.is_lettered ? RS_CYCLE_LETTERS : RS_CYCLE_PARITY;
    }
  }
  return cycle;
}

/* Terms */

/* An answer about the parts holds for the whole job. */
static const RsTermPlan *plan_terms(const Files *files, const RsSemesters *named) {
  const char *whole = NULL;
  gboolean ignores_parts = FALSE, has_column = FALSE;
  for (const RsDraft *draft = files->drafts; draft < files->drafts + files->n_files; draft++) {
    whole = whole ? whole : rs_draft_get_option(draft, "whole-term");
    ignores_parts |= g_strcmp0(rs_draft_get_option(draft, "term-parts"), RS_OPTION_NONE) == 0;
    has_column |= has(files->readings[draft->file], RS_ROLE_TERM_PART);
  }
  return rs_term_plan_new(named, whole, ignores_parts && !has_column);
}

static char *quote_semesters(const RsSemesters *all) {
  const char *names[RS_UNDATED_TERMS + 1] = {NULL};
  for (guint i = 0; i < all->count; i++)
    names[i] = all->of[i].name;
  return rs_quote_names(names);
}

/* "Semester 1" and "Semester 3" may be years of study, which are taught side by side. */
static void doubt_semesters(const RsDraft *draft, const RsReading *reading) {
  g_autofree char *names = quote_semesters(&reading->series.plan->terms);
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

/* Each name once, and then NULL. */
static void list_parts(const RsTermPlan *plan, guint64 wanted, const char **names) {
  guint count = 0;
  for (guint i = 0; i < plan->named.count; i++)
    if (wanted >> i & 1 && *plan->named.of[i].part &&
        !g_strv_contains(names, plan->named.of[i].part))
      names[count++] = plan->named.of[i].part;
}

static void doubt_parts(const RsDraft *draft, const RsReading *reading) {
  const char *parts[RS_UNDATED_TERMS + 1] = {NULL};
  const int column = reading->roles.of[RS_ROLE_TERM_PART];
  list_parts(reading->series.plan, G_MAXUINT64, parts);
  g_autofree char *names = rs_quote_names(parts),
                  *name = rs_facts_name_column(draft->facts, column);
  /* Translators: some cells, such as “A”, “B”; the name of their column. */
  g_autofree char *text = g_strdup_printf(
      _("Are %1$s in “%2$s” parts of the term, which follow each other?"), names, name);
  g_autofree char *value =
      rs_format_column((const char *const *)draft->facts->header.names, column);
  GError *question = rs_ask(draft, "term-parts", "--term-parts COLUMN|none", text);
  rs_question_add_choice(question, _("Yes, they are parts of the term"), value);
  rs_question_add_choice(question, _("No, they run side by side"), RS_OPTION_NONE);
  rs_doubts_add(draft->doubts, question, 1);
}

static void doubt_whole_term(const RsDraft *draft, const RsTermPlan *plan) {
  const char *parts[RS_UNDATED_TERMS + 1] = {NULL};
  list_parts(plan, plan->may_be_whole, parts);
  GError *question = rs_ask(draft, "whole-term", "--whole-term NAME|none",
                            _("Does one of the term’s parts run for the whole term?"));
  for (const char **part = parts; *part; part++)
    rs_question_add_choice(question, *part, *part);
  rs_question_add_choice(question, _("None of them"), RS_OPTION_NONE);
  const guint n_parts = g_strv_length((GStrv)parts);
  rs_doubts_add(draft->doubts, question, n_parts < 32 ? 1U << n_parts : 0);
}

/* The dates of a term are those of only one of a file's terms. */
static GError *choose_dated_semester(const RsDraft *draft, RsSeriesReading *series) {
  const char *told = rs_draft_get_option(draft, "term-name");
  const RsSemesters *terms = &series->plan->terms;
  const RsSemester *named =
      told ? rs_semesters_find(terms, rs_semester_get_key(rs_span_of(told))) : NULL;
  guint64 plain = series->plan->plain_terms;
  if (named)
    series->checked_places &= series->plan->places_of_terms[named - terms->of];
  if (named ||
      (told ? g_str_equal(told, RS_OPTION_NONE) || !draft->facts->is_read : !(plain & (plain - 1))))
    return NULL;
  GError *question = rs_ask(draft, "term-name", "--term-name NAME|none",
                            _("The file has several terms. Which of them are the term’s dates for? "
                              "The others are then left out."));
  for (guint i = 0; i < terms->count; i++)
    if (plain >> i & 1)
      rs_question_add_choice(question, terms->of[i].name, terms->of[i].name);
  rs_question_add_choice(question, _("All of them: they run side by side"), RS_OPTION_NONE);
  return question;
}

static void take_plan(RsSeriesReading *series, const RsTermPlan *plan) {
  const RsSemester named = rs_series_reading_name_term(series, (RsSpan){0}, (RsSpan){0}, 0);
  const RsTermShare *own = series->own_semester ? rs_term_plan_find(plan, &named) : NULL;
  series->plan = rs_term_plan_ref(plan);
  series->checked_places = plan->all_places;
  series->own_share = own ? *own : (RsTermShare){plan->all_places, 0, RS_TERM_LENGTH};
}

/* Sets `question`, if there is none yet. */
static void question_terms(const RsDraft *draft, RsReading *reading, GError **question) {
  RsSeriesReading *series = &reading->series;
  const gboolean has_terms = has(reading, RS_ROLE_SEMESTER) || series->own_semester,
                 has_parts = has(reading, RS_ROLE_TERM_PART);
  if (has_terms && series->has_term && !*question)
    *question = choose_dated_semester(draft, series);
  else if (has_terms && !draft->is_given[RS_ROLE_SEMESTER] && !draft->export &&
           !rs_term_plan_has_seasons(series->plan))
    doubt_semesters(draft, reading);
  if (has_parts && !draft->is_given[RS_ROLE_TERM_PART] && series->plan->may_have_no_parts)
    doubt_parts(draft, reading);
  if ((has_terms || has_parts) && series->plan->may_be_whole &&
      !rs_draft_get_option(draft, "whole-term"))
    doubt_whole_term(draft, series->plan);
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
  const RsTermPlan *plan = plan_terms(&files, &reach.semesters);
  GError *question = ask_term(&files, &reach);
  if (files.rules->has_term) {
    first_day = files.rules->term.first;
    rs_reach_add_start(&reach, files.rules->term.last);
  }
  const gboolean has_two_weeks =
      !files.rules->has_term && fill_weeks(reach.weeks) == rs_bits_between(1, 2);
  const RsCycle cycle = has_two_weeks ? find_cycle(drafts, readings, n_files) : RS_CYCLE_NONE;
  for (guint i = 0; i < n_files; i++) {
    RsSeriesReading *series = &readings[i]->series;
    series->cycle = cycle;
    series->notes_days = may_be_endless && !files.rules->has_until;
    series->has_endless = (drafts[i].facts->evidence.signs & RS_SIGN(ENDLESS)) != 0;
    series->has_term = files.rules->has_term;
    series->first_week = find_start_of_week(first_day);
    series->horizon = files.rules->has_until ? files.rules->until : add_year(reach.last_day);
    series->all_weeks = fill_weeks(reach.weeks);
    take_plan(series, plan);
    if (rs_reading_has_weeks(readings[i]))
      choose_week_numbers(&drafts[i], readings[i], files.rules);
    question_terms(&drafts[i], readings[i], &question);
  }
  rs_term_plan_unref(plan);
  return question ? question : ask_bells(&files);
}
