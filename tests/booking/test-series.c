/* Rows that stand for many meetings. */
#include "booking/row-parser.h"
#include "reading/patterns.h"
#include "reading/term-parts.h"
#include "support/jobs.h"
#include "support/understand.h"
#include "table/values/series.h"

#define understood rs_test_assert_understood
#define ISO "2024-01-15 09:00,2024-01-15 10:00"
#define REPEAT "Room,Start,End,Repeat"
#define SPANS "Room,Start date,End date,Start time,End time"
#define WEEK "Room,Day,Start,End"
#define TERM "term=2024-01-15..2024-01-28"
#define MONDAY 19737 /* 15 January 2024 */

static RsResult *check(const char *text, const char *options) {
  g_autoptr(RsReadOptions) unused = rs_read_options_new();
  g_autoptr(RsRules) rules = rs_rules_new();
  rs_test_set_options(options, unused, rules);
  return rs_test_check(text, rules);
}

static void assert_counts(const char *text, const char *options, guint64 bookings, guint64 pairs) {
  g_autoptr(RsResult) result = check(text, options);
  RsCounts counts = rs_result_get_counts(result);
  g_assert_cmpuint(counts.problems, ==, 0);
  g_assert_cmpuint(counts.bookings, ==, bookings);
  g_assert_cmpuint(counts.of_kind[RS_KIND_ROOMS].pairs, ==, pairs);
}

static void assert_said(const char *text, const char *options, const char *words) {
  g_autoptr(RsResult) result = check(text, options);
  g_autofree char *said = rs_source_describe_with_example(rs_result_get_sources(result)->pdata[0],
                                                          rs_result_get_rules(result));
  if (!strstr(said, words))
    g_test_fail_printf("“%s” lacks “%s”", said, words);
}

static void test_week_cells(void) {
  static const struct {
    const char *cell;
    guint64 numbers;
    RsWeekParity parity;
  } cases[] = {{"1-3,5", 0x2E},
               {"Weeks 1 – 2; 4", 0x16},
               {"1 a 3", 0xE},
               {"KW 2..3", 0xC},
               {"110110", 0x36},
               {"NYY", 0xC},
               {"1-6 odd", 0x2A},
               {"52-1", 0x30000000000002},
               {"10", 0x400},
               {"odd", 0, RS_WEEKS_ODD},
               {"gerade Wochen", 0, RS_WEEKS_EVEN},
               {"Week B", 0, RS_WEEKS_EVEN},
               {"A-Woche", 0, RS_WEEKS_ODD},
               {"A/B"},
               {"Both"},
               {"3.0", 1 << 3},
               {"all"},
               {""}};
  static const char *const faulty[] = {"6-1",    "1-",    "-3",  "64",         "C",
                                       "01-Jun", "1-3-5", "000", "1-7 odd, 8", "1-12 except 6",
                                       "week"};
  RsWeeks weeks;
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    if (!rs_weeks_parse(rs_span_of(cases[i].cell), &weeks) || weeks.numbers != cases[i].numbers ||
        weeks.parity != cases[i].parity)
      g_test_fail_printf("“%s” was misread", cases[i].cell);
  for (gsize i = 0; i < G_N_ELEMENTS(faulty); i++)
    if (rs_weeks_parse(rs_span_of(faulty[i]), &weeks))
      g_test_fail_printf("“%s” was read", faulty[i]);
}

static void test_periods_as_programs_write_them(void) {
  static const char *const threes[] = {"3", "3.0", "3E+00", "3.00e+00"};
  for (gsize i = 0; i < G_N_ELEMENTS(threes); i++)
    g_assert_cmphex(rs_periods_parse(rs_span_of(threes[i])), ==, 1 << 3);
  g_assert_cmphex(rs_periods_parse(rs_span_of("3.00")), ==, 0);
  g_assert_cmphex(rs_periods_parse(rs_span_of("3.5E+00")), ==, 0);
}

static void test_repeat_cells(void) {
  static const char *const cases[][2] = {
      {"Daily", "DAILY;INTERVAL=1"},
      {"codziennie", "DAILY;INTERVAL=1"},
      {"Every weekday", "WEEKLY;INTERVAL=1;BYDAY=MO,TU,WE,TH,FR"},
      {"Weekly on Mon-Wed", "WEEKLY;INTERVAL=1;BYDAY=MO,TU,WE"},
      {"Weekly on Th", "WEEKLY;INTERVAL=1;BYDAY=TH"},
      {"jeden Do", "WEEKLY;INTERVAL=1;BYDAY=TH"},
      {"Every other week", "WEEKLY;INTERVAL=2"},
      {"Bi-weekly", "WEEKLY;INTERVAL=2"},
      {"14-tägig", "WEEKLY;INTERVAL=2"},
      {"om de week", "WEEKLY;INTERVAL=2"},
      {"cada 15 días", "WEEKLY;INTERVAL=2"},
      {"varannan vecka", "WEEKLY;INTERVAL=2"},
      {"toutes les 3 semaines", "WEEKLY;INTERVAL=3"},
      {"ogni due mesi", "MONTHLY;INTERVAL=2"},
      {"semanalmente", "WEEKLY;INTERVAL=1"},
      {"once a week", "WEEKLY;INTERVAL=1"},
      {"Monthly on the 2nd Tuesday", "MONTHLY;INTERVAL=1;BYDAY=2TU"},
      {"Last Friday of every month", "MONTHLY;INTERVAL=1;BYDAY=-1FR"},
      {"15th of every month", "MONTHLY;INTERVAL=1;BYMONTHDAY=15"},
      {"Monthly on day 3", "MONTHLY;INTERVAL=1;BYMONTHDAY=3"},
      {"Quarterly", "MONTHLY;INTERVAL=3"},
      {"jährlich", "YEARLY;INTERVAL=1"},
      {"rrule:freq=yearly;bymonth=3;byday=su;count=2;", "YEARLY;INTERVAL=1;BYMONTH=3;BYDAY=SU"},
      {"twice a week"},
      {"2 times a week"},
      {"6 weeks"},
      {"Every 2nd Tuesday"},
      {"Bimonthly"},
      {"Weekly except holidays"},
      {"Weekly until Easter"},
      {"Custom"},
      {"Every 0 days"},
      {"FREQ=OFTEN"},
      {"FREQ=DAILY;INTERVAL=0"},
      {"FREQ=YEARLY;BYMONTH=13"},
      {"FREQ=DAILY;FREQ=WEEKLY"},
      {"FREQ=WEEKLY;BYDAY=2MO"},
      {"FREQ=DAILY\nEXDATE:20240101"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    RsRepeat repeat;
    RsSpan cell = rs_span_of(cases[i][0]);
    gboolean is_read = rs_repeat_parse(cell, RS_DATE_ORDER_UNKNOWN, &repeat) && repeat.frequency;
    g_autofree char *text = is_read ? rs_repeat_dup_rule(&repeat, cell) : g_strdup("FREQ=");
    g_autoptr(GString) rule = g_string_new(text + strlen("FREQ="));
    g_string_replace(rule, ";WKST=MO", "", 0);
    if (!g_str_equal(rule->str, cases[i][1] ? cases[i][1] : ""))
      g_test_fail_printf("“%s” was read as “%s”", cases[i][0], rule->str);
  }
}

static void test_no_dates(void) {
  assert_counts(WEEK "\nA,Mon,9:00,11:00\nA,MW,10:00,12:00\nA,Tue,9:00,11:00", NULL, 4, 1);
  assert_counts(WEEK "\nA,1,9:00,11:00\nA,1,10:00,12:00\nA,5,9:00,11:00", NULL, 3, 1);
  assert_counts("Room,Start,End,M,T,W,R,F\nA,9:00,11:00,x,,x,,\nA,9:00,10:00,,,x,,", NULL, 3, 1);
  assert_counts(WEEK "\nA,Sun,22:00,02:00\nA,Mon,1:00,3:00", NULL, 3, 1);
  assert_counts("Room,Start,End\nA,9:00,11:00\nA,10:00,12:00", NULL, 2, 1);
  assert_counts("Building," WEEK "\nElm,1,Mon,9:00,11:00\nOak,1,Mon,9:00,11:00", NULL, 2, 0);
  understood(
      WEEK "\nA,,9:00,11:00\nA,often,9:00,11:00\n" WEEK "\nA,Tue,9:00,10:00", TERM,
      "problem: “Day” is empty. | problem: “often”* | A 01-16 09:00/10:00 + A 01-23 09:00/10:00");
  understood("Room,Day,Start,End\nA,Day 1,9:00,11:00", NULL, "problem: “Day 1”*");
  understood("Room,Day 1,Day 2,Start,End\nA,Mon,Wed,9:00,11:00", NULL,
             "!*more weekdays in “Day 2”*");
  understood(WEEK ",Exam\nA,Mon,9:00,11:00,2024-05-02", NULL, "?start Exam+Start none+Start: *");
}

static void assert_problems(const char *days, guint64 problems, guint64 pairs) {
  g_autoptr(GString) text = g_string_new(WEEK);
  g_auto(GStrv) cells = g_strsplit(days, "|", -1);
  for (GStrv cell = cells; *cell; cell++)
    g_string_append_printf(text, **cell == '.' ? "\n" : "\nA,%s,9:00,10:00", *cell);
  g_autoptr(RsResult) result = check(text->str, NULL);
  g_assert_cmpuint(rs_result_get_counts(result).problems, ==, problems);
  g_assert_cmpuint(rs_result_get_counts(result).pairs, ==, pairs);
}

static void test_weekdays_written_once(void) {
  assert_problems("Mon|||\"Tue\"| |Wed", 0, 4);
  assert_problems("Mon||.||Tue|", 1, 2);
  assert_problems("Mon||Tue|Wed|Thu", 1, 0);
  assert_problems("Mon||Mon||Tue|", 3, 1);
  assert_problems("|Mon||Tue|", 3, 0);
  assert_problems("MW||TR|", 2, 0);
  assert_problems("Mon||", 2, 0);
  g_autoptr(GString) text = g_string_new(WEEK);
  for (guint i = 0; i < 6000; i++)
    g_string_append_printf(text, "\nR%u,%s,9:00,10:00", i % 2999,
                           i % 3000 ? ""
                           : i      ? "Tue"
                                    : "Mon");
  assert_counts(text->str, NULL, 6000, 2);
}

static void test_beside_dates(void) {
  const char *files = WEEK "\nA,Tue,9:00,11:00\fRoom,Start,End\nA," ISO;
  const char *mixed = "Room,Date,Day,Start,End\nA,,Tue,9:00,11:00\nA,2024-01-15,,9:00,10:00";
  understood(files, NULL, "?term 2024-01-15..2024-01-21: *");
  understood(mixed, NULL, "?term *");
  understood(mixed, TERM "&closed=2024-01-15..2024-01-16",
             "A 01-23 09:00/11:00 | A 01-15 09:00/10:00");
  understood(WEEK "\nA,Tue,9:00,11:00\fRoom,Start,End\nA,9:00,10:00", NULL, "?term: *");
}

static void test_terms(void) {
#define TWO(first, second) WEEK ",Semester\nA,Mon,9:00,11:00," first "\nA,Mon,9:00,11:00," second
  assert_counts(TWO("Fall", "Spring 2025"), NULL, 2, 0);
  assert_counts(TWO("Fall", "Spring") "\nA,Mon,9:00,11:00,Full year\nB,Mon,9:00,11:00,Fall/Spring",
                NULL, 6, 2);
  understood(TWO("1", "3"), NULL, "?terms Semester none: *");
  understood(TWO("Fall", "Autumn"), NULL, "?terms *");
  assert_counts(WEEK ",Semester\nA,Mon,9:00,11:00,1\nA,Tue,9:00,11:00,3", NULL, 2, 0);
  understood(TWO("Fall", "Spring"), TERM, "?term-name Fall Spring none: *");
  understood(TWO("Fall", "Spring"), TERM "&term-name=spring",
             "ignored: It is of another term* | A 01-15 * + A 01-22 *");
}

static void test_term_part_cells(void) {
  static const struct {
    const char *cell;
    RsTermPart part;
  } cases[] = {{"First Half", {RS_TERM_PART_MEASURED, 1}},
               {"2nd half of term", {RS_TERM_PART_MEASURED, 2}},
               {"2. Hälfte", {RS_TERM_PART_MEASURED, 2}},
               {"7W2", {RS_TERM_PART_MEASURED, 2, 7}},
               {"8-Week 1", {RS_TERM_PART_MEASURED, 1, 8}},
               {"Second Eight Weeks", {RS_TERM_PART_MEASURED, 2, 8}},
               {"Session B", {RS_TERM_PART_NUMBERED, 2}},
               {"III", {RS_TERM_PART_NUMBERED, 3}},
               {"Regular Academic Session", {RS_TERM_PART_WHOLE}},
               {"16 weeks", {RS_TERM_PART_WHOLE, 0, 16}},
               {"Week 1", {RS_TERM_PART_UNKNOWN}},
               {"Half term", {RS_TERM_PART_UNKNOWN}},
               {"A/B", {RS_TERM_PART_UNKNOWN}},
               {"Lecture", {RS_TERM_PART_UNKNOWN}}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    RsTermPart part = rs_term_part_parse(rs_span_of(cases[i].cell));
    if (memcmp(&part, &cases[i].part, sizeof part) != 0)
      g_test_fail_printf("“%s” was misread", cases[i].cell);
  }
}

#define IN(cells) "\nA,Mon,9:00,11:00," cells

static void test_term_parts(void) {
  assert_counts(WEEK ",Session" IN("First Half") IN("Second Half"), NULL, 2, 0);
  assert_counts(WEEK ",Session" IN("First Half") IN("Second Half") IN("Full Term"), NULL, 4, 2);
  assert_counts(WEEK ",Term" IN("First Half") IN("Second Half") IN("Full Term"), NULL, 4, 2);
  assert_counts(WEEK ",Session" IN("Session A") IN("Session B") IN("Full Term"), NULL, 4, 2);
  assert_counts(WEEK ",Session" IN("8W1") IN("8W2") IN("1"), NULL, 4, 2);
  assert_counts(WEEK ",Part of Term" IN("7W1") IN("7W2") IN(""), NULL, 4, 2);
  assert_counts(WEEK ",Session" IN("4W1") IN("8W2"), NULL, 2, 0);
  assert_counts(WEEK ",Session" IN("5W2") IN("7W2") "\nB,Mon,9:00,11:00,5W3", NULL, 4, 1);
  assert_counts(WEEK ",Term,Session" IN("Fall,7W1") IN("Fall,7W2") IN("Spring,7W1"), NULL, 3, 0);
  assert_counts(WEEK ",Term,Session" IN("Fall,7W1") IN("Fall,7W2") IN("Fall,Full")
                    IN("Spring,Full"),
                NULL, 5, 2);
  assert_counts(WEEK ",Session" IN("Fall A") IN("Fall B") IN("Fall") IN("Spring"), NULL, 5, 2);
  assert_counts(WEEK ",Term" IN("Fall Term") IN("Fall Term (First Half)"), NULL, 3, 1);
  assert_counts(WEEK ",Session" IN("Lecture") IN("Lab"), NULL, 2, 1);
  assert_counts(WEEK ",Term" IN("Regular") IN("Full year"), NULL, 2, 1);
}

static void test_doubtful_term_parts(void) {
  const char *three = WEEK ",Part of Term" IN("1") IN("2") IN("3");
  understood(WEEK ",Session" IN("A") IN("B"), NULL, "?term-parts Session none: *");
  understood(WEEK ",Part of Term" IN("FH") IN("SH"), NULL, "?term-parts *");
  assert_counts(WEEK ",Session" IN("A") "\nB,Mon,9:00,11:00,B", NULL, 2, 0);
  understood(WEEK ",Term" IN("Session A") IN("Session B") IN("Full Term"), NULL, "?terms *");
  assert_counts(WEEK ",Term" IN("Session A") IN("Full Term"), NULL, 2, 1);
  understood(three, "term-parts=Part of Term", "?whole-term 1 2 3 none: *");
  understood(
      three, TERM "&term-parts=Part of Term&whole-term=1",
      "A 01-15 09:00/11:00 + A 01-22 09:00/11:00 | A 01-15 09:00/11:00 | A 01-22 09:00/11:00");
  understood(WEEK ",Term" IN("Summer A") IN("Summer B") IN("Summer C"), NULL,
             "?whole-term A B C none: *");
}

static void test_term_parts_with_dates(void) {
  understood(WEEK ",Session" IN("7W2"), TERM, "A 01-15 09:00/11:00 + A 01-22 09:00/11:00");
  understood(WEEK ",Term,Session" IN("Fall,7W1") IN("Fall,7W2") IN("Spring,7W1"),
             "term=2024-01-15..2024-02-02&term-name=Fall",
             "A 01-15 09:00/11:00 + A 01-22 09:00/11:00 | A 01-29 09:00/11:00 | ignored: *");
}

static void test_late_term_part(void) {
  g_autoptr(GString) text = g_string_new(WEEK ",Session" IN("First Half"));
  for (guint i = 0; i < 3 * RS_HEAD_ROWS; i++)
    g_string_append_printf(text, "\nR%u,Mon,9:00,11:00,First Half", i);
  assert_counts(g_string_append(text, IN("Second Half"))->str, NULL, 3 * RS_HEAD_ROWS + 2, 0);
}

static void test_weeks(void) {
#define DATED(weeks) SPANS ",Days,Weeks\nA,2024-09-02,2024-09-27,9:00,10:00,Tue," weeks
  assert_counts(WEEK ",Weeks\nA,Mon,9:00,11:00,odd\nA,Mon,9:00,11:00,B\nA,Mon,9:00,11:00,", NULL, 4,
                2);
  assert_counts(WEEK ",Weeks\nA,Mon,9:00,11:00,odd\nA,Mon,9:00,11:00,2-5", NULL, 7, 2);
  understood(WEEK ",Weeks\nA,Mon,9:00,11:00,\"1,3\"\nA,Mon,9:00,11:00,1-x\nA,Mon,9:00,11:00,9",
             "term=2024-01-15..2024-02-04&closed=2024-01-22..2024-01-28",
             "A 01-15 09:00/11:00 + A 01-29 09:00/11:00 | problem: “1-x” in “Weeks”* | problem: "
             "With “9”*");
  assert_counts(WEEK ",Start week,End week\nA,Mon,9:00,10:00,1,6\nA,Mon,9:00,10:00,3,9", NULL, 13,
                4);
  assert_counts(WEEK
                ",Parity,First week,Last week\nA,Mon,9:00,10:00,odd,1,6\nA,Mon,9:00,10:00,,3,9",
                NULL, 10, 2);
  understood(DATED("2-3"), NULL, "A 09-10 09:00/10:00 + A 09-17 09:00/10:00");
  understood(DATED("36-37"), NULL, "A 09-03 09:00/10:00 + A 09-10 09:00/10:00");
  understood(DATED("odd"), "week-numbers=calendar", "A 09-10 09:00/10:00 + A 09-24 09:00/10:00");
  understood(DATED("odd") "\nA,2024-09-10,2024-09-10,9:00,10:00,,", NULL,
             "?week-numbers term calendar: *");
  understood(DATED("4"), NULL, "A 09-03 * + A 09-24 09:00/10:00");
  understood("Room,Date,Start,End,Week\nA,2024-09-17,9:00,10:00,3", NULL, "A 09-17 09:00/10:00");
  understood(WEEK ",Runs\nA,Mon,9:00,11:00,1-6\nA,Mon,9:00,11:00,7-12", NULL,
             "?weeks Runs none: *");
  understood(WEEK ",Note\nA,Mon,9:00,11:00,odd\nA,Mon,9:00,11:00,even", NULL,
             "?weeks Note none: *");
  understood(WEEK ",Weeks\nA,Mon,9:00,11:00,12\nA,Mon,9:00,11:00,6", NULL, "?weeks Weeks none: *");
}

static void test_periods(void) {
#define BELLS "bells=1=8:00-8:45;2=8:50-9:35;3=10:00-10:45"
  const char *lessons =
      "Room,Date,Period\nA,2024-01-15,1 "
      "2\nA,2024-01-15,\"1,3\"\nA,2024-01-15,4\nA,2024-01-15,lunch\nA,2024-01-15,P3";
  understood(lessons, BELLS,
             "A 01-15 08:00/09:35 | A 01-15 08:00/08:45 + A 01-15 10:00/10:45 | problem: No bell "
             "times* | problem: “lunch” in “Period”* | A 01-15 10:00/10:45");
  understood("Room,Date,Start period,End period\nA,2024-01-15,2,3\nA,2024-01-15,3,2", BELLS,
             "A 01-15 08:50/10:45 | problem: “2” in “End period” is before*");
  understood("Room,Date,Period,Length\nA,2024-01-15,1,2", BELLS, "A 01-15 08:00/09:35");
  understood("Room,Date,Period,Start,End\nA,2024-01-15,1,9:00,10:00", NULL, "A 01-15 09:00/10:00");
  understood("Room,Date,Period\nA,2024-01-15,1\fRoom,Start,End\nA," ISO, NULL, "?bells: *");
  assert_counts("Room,Day,Period\nA,Tue,1-2\nA,Tue,2\nA,Tue,3", "gap=10", 3, 1);
  assert_counts("Room,Day,Period\nA,Tue,1\nA,Tue,2\nA,Tue,3", "gap=10&" BELLS, 3, 1);
}

static void test_repeats(void) {
  understood(REPEAT ",Until\nA," ISO ",Weekly,2024-01-22\nB," ISO ",,\nC," ISO ",often,\nD," ISO
                    ",Daily,2024-01-01\nE," ISO ",,2024-03-01\nF," ISO ",Daily,soon",
             NULL,
             "A 01-15 09:00/10:00 + A 01-22 09:00/10:00 | B 01-15 09:00/10:00 | problem: “often” "
             "in “Repeat”* | problem: *ends before it starts. | problem: *not how it repeats. | "
             "problem: “soon”*");
  understood(REPEAT ",Interval,Occurrences\nA," ISO ",Monthly,2,2", NULL,
             "A 01-15 09:00/10:00 + A 03-15 09:00/10:00");
  understood(REPEAT "\nA," ISO ",\"Daily, 2 times\"\nB," ISO ",Yearly until 2025-01-15", NULL,
             "A 01-15 * + A 01-16 09:00/10:00 | B 01-15 * + B 2025-01-15 09:00/10:00");
  understood(REPEAT "\nA,2024-01-19 18:00,2024-01-21 12:00,Weekly", "until=2024-01-26",
             "A 01-19 18:00/01-21 12:00 + A 01-26 18:00/01-28 12:00");
  understood("Room,Date,Start,End,Repeat,End "
             "date\nA,2024-01-15,9:00,10:00,Daily,2024-01-16\nB,2024-01-15,9:00,10:00,,",
             NULL, "A 01-15 * + A 01-16 09:00/10:00 | B 01-15 09:00/10:00");
  understood(
      "Room,Date,Day,Start,End,Repeat,Count\nA,2024-01-15,Mon,9:00,10:00,Daily,2\nB,2024-01-15,TR,"
      "9:00,10:00,Weekly,2\nC,2024-01-15,Mon,9:00,10:00,No,",
      NULL,
      "A 01-15 * + A 01-16 09:00/10:00 | B 01-16 * + B 01-18 09:00/10:00 | C 01-15 09:00/10:00");
  understood(
      REPEAT
      ",Except,Extra dates\nA," ISO
      ",FREQ=DAILY;COUNT=5,\"Jan 15, 2024, 2024-01-17..2024-01-19\",20240201T140000/PT2H\nB," ISO
      ",,2024-01-15,\nC," ISO ",Daily,Easter,",
      NULL,
      "A 01-16 09:00/10:00 + A 02-01 14:00/16:00 | ignored: All of its meetings* | problem: "
      "“Easter”*");
  understood("Room,Date,Start,End,Repeat "
             "until,Mon,Tue,Wed,Thu,Fri\nA,2024-01-15,9:00,10:00,2024-01-21,Y,,,Y,\nB,2024-01-16,9:"
             "00,10:00,,,,,,",
             NULL, "A 01-15 09:00/10:00 + A 01-18 09:00/10:00 | B 01-16 09:00/10:00");
  understood(
      "Room,Day of week,Start,End,Recurrence,Valid from,Valid "
      "until\nA,2,9:00,10:00,weekly,2024-01-15,2024-01-24\nB,3,9:00,10:00,weekly,2024-01-15,",
      "until=2024-01-20", "A 01-16 09:00/10:00 + A 01-23 09:00/10:00 | B 01-17 09:00/10:00");
  understood(SPANS ",Weekday\nA,2024-01-15,2024-01-29,9:00,10:00,2", NULL,
             "A 01-16 09:00/10:00 + A 01-23 09:00/10:00");
  understood(REPEAT "\nA," ISO ",None\nB," ISO ",\nC," ISO ",no", NULL, "A * | B * | C *");
  understood("Room,Start,End,Subject,Repeat guest\nA," ISO ",Weekly,yes", NULL,
             "A 01-15 09:00/10:00");
}

static void test_doubtful_repeats(void) {
  const char *listed = REPEAT "\nA," ISO ",Daily\nA,2024-01-16 09:00,2024-01-16 "
                              "10:00,Daily\nA,2024-01-17 09:00,2024-01-17 10:00,Daily";
  const char *stray = "Room,Start date,Days,Start time,End time\nA,2024-01-15,WF,9:00,10:00";
  understood(listed, NULL, "?repeat none Repeat: *");
  understood(listed, "repeat=none",
             "A 01-15 09:00/10:00 | A 01-16 09:00/10:00 | A 01-17 09:00/10:00");
  understood("Room,Start,End,Recurring\nA," ISO ",TRUE", NULL, "?repeat none: *“TRUE”*");
  understood("Room,Start,End,Repeat until\nA," ISO ",2024-03-01", NULL, "?repeat none: *");
  understood("Room,Start,End,How often\nA," ISO ",Weekly\nA,2024-01-22 09:00,2024-01-22 10:00,",
             NULL, "?repeat How often none: *");
  understood(stray, NULL, "?days Days none: *“WF”*");
  understood(stray, "days=none", "A 01-15 09:00/10:00");
  understood(stray, "days=Days&until=2024-01-20", "A 01-17 09:00/10:00 + A 01-19 09:00/10:00");
}

static void test_clock_changes(void) {
#define ZONED "Room,Start,End,Time zone,Repeat,Except\nA,"
  understood(ZONED "2024-03-25T09:00+01:00,2024-03-25T10:00+01:00,Europe/"
                   "Berlin,FREQ=WEEKLY;UNTIL=20240408T070000Z,20240401T070000Z",
             NULL, "A 03-25 09:00+01:00/10:00+01:00 + A 04-08 09:00+02:00/10:00+02:00");
  understood(
      ZONED "2024-01-15 23:00,2024-01-15 23:30,America/New_York,FREQ=DAILY;UNTIL=20240117T035959Z,",
      NULL, "A 01-15 23:00/23:30");
}

/* Left to itself, libical gets each of these wrong. */
static void test_rare_rules(void) {
  understood(REPEAT "\nA," ISO ",\"FREQ=DAILY;BYHOUR=15,9;COUNT=3\"\nB," ISO
                    ",FREQ=YEARLY;BYMONTHDAY=15;COUNT=2\nC," ISO ",FREQ=DAILY;BYMONTHDAY=-1\nD," ISO
                    ",\"FREQ=WEEKLY;BYDAY=MO,TU;BYSETPOS=1\"",
             NULL,
             "A 01-15 09:00/10:00 + A 01-15 15:00/16:00 + A 01-16 09:00/10:00 | B 01-15 * + B "
             "02-15 09:00/10:00 | problem: “FREQ=DAILY* | problem: “FREQ=WEEKLY*");
}

static void test_limit(void) {
  assert_counts(REPEAT "\nA," ISO ",FREQ=HOURLY;COUNT=100000", NULL, RS_MAX_MEETINGS, 0);
  understood(REPEAT "\nA," ISO ",FREQ=HOURLY;COUNT=100001", NULL, "!*row 2 *meetings*");
  understood(REPEAT "\nA," ISO ",FREQ=SECONDLY", NULL, "!*meetings*");
  understood(REPEAT "\nA," ISO ",FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30", NULL, "!*meetings*");
}

/* What holds for all rows is settled by the last, too. */
static void test_late_rows(void) {
  g_autoptr(GString) dated = g_string_new(REPEAT "\nA," ISO ",Weekly");
  g_autoptr(GString) undated = g_string_new(WEEK ",Weeks,Term\nA,Mon,9:00,10:00,,Fall 2000");
  const guint n_rows = 2 * RS_HEAD_ROWS;
  for (guint i = 0; i < n_rows; i++) {
    g_string_append_printf(dated, "\nB%u," ISO ",None", i);
    g_string_append_printf(undated, "\nB%u,Mon,9:00,10:00,1,Fall 2000", i);
  }
  g_string_append(
      dated,
      "\nA,2026-01-12 09:00,2026-01-12 10:00,None\nA,2024-01-16 09:00,2024-01-16 10:00,None");
  assert_counts(dated->str, NULL, n_rows + 2 + 157, 1);
  assert_said(dated->str, NULL, "checked up to 2027-01-12.");
  g_string_append(undated, "\nA,Mon,9:00,10:00,9,Fall 2000\nA,Mon,9:00,10:00,1,Fall 2001");
  assert_counts(undated->str, NULL, n_rows + 2 + 9, 1);
}

static void test_words(void) {
  assert_said(WEEK ",Weeks\nA,Mon,9:00,11:00,\"1-6,8-12\"", NULL,
              "Mondays 09:00–11:00, weeks 1–6 and 8–12.");
  assert_said("Room,Day,Period,Week\nA,Tue,3-4,B", NULL, "Tuesdays, Periods 3–4, week B.");
  assert_said(REPEAT "\nA," ISO ",Every 2 weeks until 2024-02-12", NULL,
              "Every 2 weeks on Mon, 09:00–10:00, 3 times, 15 Jan to 12 Feb.");
  assert_said(REPEAT "\nA," ISO ",FREQ=MONTHLY;BYDAY=3MO", NULL,
              "Every month on the third Mon, 09:00–10:00, from 15 January 2024 with no end.");
}

/* Random series, against a look at each day in turn. */

typedef struct {
  RsFrequency frequency;
  guint interval, weekdays, count;
  guint64 weeks; /* or 0 */
  gboolean is_rule;
  gint32 first, last, skipped;
} Pattern;

static gboolean falls_on(const Pattern *pattern, gint32 day, gint32 first_monday) {
  GDate date, first;
  g_date_clear(&date, 1);
  g_date_clear(&first, 1);
  g_date_set_julian(&date, (guint32)(day - RS_FIRST_DAY + 1));
  g_date_set_julian(&first, (guint32)(pattern->first - RS_FIRST_DAY + 1));
  int months = (g_date_get_year(&date) - g_date_get_year(&first)) * 12 +
               (int)g_date_get_month(&date) - (int)g_date_get_month(&first);
  int interval = (int)pattern->interval;
  guint weekdays = pattern->weekdays ? pattern->weekdays : 1U << (g_date_get_weekday(&first) - 1);
  switch (pattern->frequency) {
  case RS_DAILY:
    return (day - pattern->first) % interval == 0;
  case RS_WEEKLY:
    return weekdays >> (g_date_get_weekday(&date) - 1) & 1 &&
           (day - first_monday) / 7 % interval == 0;
  default:
    return g_date_get_day(&date) == g_date_get_day(&first) &&
           months % (pattern->frequency == RS_YEARLY ? 12 * interval : interval) == 0;
  }
}

static GArray *list_naively(const Pattern *pattern, RsDayRange closed) {
  GArray *days = g_array_new(FALSE, FALSE, sizeof(gint32));
  gint32 anchor = pattern->first;
  while (!pattern->is_rule && pattern->weekdays &&
         !(pattern->weekdays >> (anchor - MONDAY) % 7 & 1))
    anchor++;
  guint count = 0;
  for (gint32 day = pattern->first; pattern->count ? count < pattern->count : day <= pattern->last;
       day++) {
    gint32 week = (day - MONDAY) / 7 + 1;
    gboolean meets = (pattern->is_rule && day == pattern->first) ||
                     (day >= anchor && falls_on(pattern, day, anchor - (anchor - MONDAY) % 7));
    if (!meets || (pattern->weeks && !(week < 64 && pattern->weeks >> week & 1)))
      continue;
    count++;
    if (day != pattern->skipped && (day < closed.first || day > closed.last))
      g_array_append_val(days, day);
  }
  return days;
}

static Pattern make_pattern(GRand *rand) {
  Pattern pattern = {(RsFrequency)g_rand_int_range(rand, RS_DAILY, RS_YEARLY + 1),
                     (guint)g_rand_int_range(rand, 1, 4), .is_rule = g_rand_boolean(rand),
                     .first = MONDAY + g_rand_int_range(rand, 0, 50)};
  pattern.last =
      pattern.first + g_rand_int_range(rand, 1, pattern.frequency >= RS_MONTHLY ? 1600 : 120);
  pattern.skipped = pattern.first + 7 * g_rand_int_range(rand, 0, 4);
  pattern.weekdays = pattern.frequency == RS_WEEKLY && g_rand_boolean(rand)
                         ? (guint)g_rand_int_range(rand, 1, 128)
                         : 0;
  if (g_rand_boolean(rand))
    pattern.count = (guint)g_rand_int_range(rand, 2, 9);
  else if (!pattern.is_rule && pattern.frequency == RS_WEEKLY && g_rand_boolean(rand))
    pattern.weeks = (guint64)(g_rand_int(rand) >> 12 | 1) << 1;
  return pattern;
}

static void append_row(GString *text, const Pattern *pattern, guint room) {
  static const char *const units[][2] = {
      {"days", "DAILY"}, {"weeks", "WEEKLY"}, {"months", "MONTHLY"}, {"years", "YEARLY"}};
  static const char *const days[] = {"MO", "TU", "WE", "TH", "FR", "SA", "SU"};
  g_autofree char *first = rs_day_format(pattern->first), *last = rs_day_format(pattern->last),
                  *skipped = rs_day_format(pattern->skipped);
  g_string_append_printf(text,
                         pattern->is_rule ? "\nR%u,%s,9:00,10:00,\"INTERVAL=%u;FREQ=%s"
                                          : "\nR%u,%s,9:00,10:00,\"Every %u %s",
                         room, first, pattern->interval,
                         units[pattern->frequency - RS_DAILY][pattern->is_rule]);
  for (guint day = 0; day < 7; day++)
    if (pattern->weekdays >> day & 1)
      g_string_append_printf(text, "%s%s",
                             pattern->weekdays % (1U << day) ? ","
                             : pattern->is_rule              ? ";BYDAY="
                                                             : " on ",
                             days[day]);
  if (pattern->count)
    g_string_append_printf(text, "\",%u,%s,", pattern->count, skipped);
  else
    g_string_append_printf(text, "\",%s,%s,", last, skipped);
  for (guint week = 1; pattern->weeks >> week; week++)
    if (pattern->weeks >> week & 1)
      g_string_append_printf(text, "%u ", week);
}

static void test_against_each_day(void) {
  enum { N_FILES = 12, N_ROWS = 50 };
  for (guint32 seed = 0; seed < N_FILES; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new("Room,Date,Start,End,Repeat,Repeat until,Except,Weeks");
    Pattern patterns[N_ROWS];
    for (guint i = 0; i < N_ROWS; i++) {
      patterns[i] = make_pattern(rand);
      append_row(text, &patterns[i], i);
    }
    RsDayRange closed = {MONDAY + g_rand_int_range(rand, 0, 40),
                         MONDAY + g_rand_int_range(rand, 40, 50)};
    g_autofree char *holiday = rs_day_range_format(closed);
    g_autofree char *options =
        g_strconcat("weeks=Weeks&week-numbers=term&" TERM "&closed=", holiday, NULL);
    g_autoptr(RsReadOptions) reading = rs_read_options_new();
    g_autoptr(RsRules) rules = rs_rules_new();
    g_autoptr(GPtrArray) sources = rs_sources_new();
    rs_test_set_options(options, reading, rules);
    g_ptr_array_add(sources, rs_test_open_source(text->str, reading));
    g_assert_true(rs_sources_prepare(sources, rules, NULL));
    g_autoptr(RsRowParser) parser = rs_row_parser_new(sources->pdata[0], rules);
    for (guint i = 0; i < N_ROWS; i++) {
      const RsHeadRow *head = &rs_source_get_facts(sources->pdata[0])->rows[i];
      g_autoptr(GArray) days = list_naively(&patterns[i], closed);
      RsParsedRow parsed;
      g_assert_true(
          rs_row_parser_parse(parser, &(RsRow){0, head->number, head->text}, &parsed, NULL));
      gboolean agrees = parsed.n_bookings == days->len;
      for (guint n = 0; agrees && n < days->len; n++)
        agrees =
            parsed.bookings[n].start == g_array_index(days, gint32, n) * RS_DAY + 9 * RS_HOUR &&
            parsed.bookings[n].end == parsed.bookings[n].start + RS_HOUR &&
            parsed.bookings[n].flags == (days->len == 1 ? 0U
                                                        : RS_BOOKING_MEETING | RS_BOOKING_PART |
                                                              (n ? RS_BOOKING_EXTRA : 0U));
      if (!agrees)
        g_test_fail_printf("%u meetings, not %u: %.*s", parsed.n_bookings, days->len,
                           (int)head->text.length, head->text.data);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/series/week-cells", test_week_cells);
  g_test_add_func("/series/periods-as-programs-write-them", test_periods_as_programs_write_them);
  g_test_add_func("/series/repeat-cells", test_repeat_cells);
  g_test_add_func("/series/no-dates", test_no_dates);
  g_test_add_func("/series/beside-dates", test_beside_dates);
  g_test_add_func("/series/weekdays-written-once", test_weekdays_written_once);
  g_test_add_func("/series/terms", test_terms);
  g_test_add_func("/series/term-part-cells", test_term_part_cells);
  g_test_add_func("/series/term-parts", test_term_parts);
  g_test_add_func("/series/doubtful-term-parts", test_doubtful_term_parts);
  g_test_add_func("/series/term-parts-with-dates", test_term_parts_with_dates);
  g_test_add_func("/series/late-term-part", test_late_term_part);
  g_test_add_func("/series/weeks", test_weeks);
  g_test_add_func("/series/periods", test_periods);
  g_test_add_func("/series/repeats", test_repeats);
  g_test_add_func("/series/doubtful-repeats", test_doubtful_repeats);
  g_test_add_func("/series/clock-changes", test_clock_changes);
  g_test_add_func("/series/rare-rules", test_rare_rules);
  g_test_add_func("/series/limit", test_limit);
  g_test_add_func("/series/late-rows", test_late_rows);
  g_test_add_func("/series/words", test_words);
  g_test_add_func("/series/against-each-day", test_against_each_day);
  return g_test_run();
}
