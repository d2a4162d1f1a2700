/* Decisions about series, and how the corrected copy says them. */
#include "base/error.h"
#include "export/export.h"
#include "support/cli.h"
#include "support/reviews.h"

#define SPANS "Room,Start Date,End Date,Start Time,End Time"

typedef struct {
  const char *name, *header, *row;
  const char *spare; /* a row in room B */
  guint meeting;     /* from 0 */
  gboolean is_alone;
  gint64 shift; /* of its time; with none it moves to B */
  const char *expected;
  const char *rules;
} Example;

#define WEEKLY "Room,Day,Start,End,Weeks,Course"
#define WEEKLY_SPARE "B,Fri,18:00,19:00,1,s\n"
#define RANGE_SPARE "B,2024-09-06,2024-09-06,18:00,19:00,F\n"
#define REPEATS "Room,Start,End,Repeat,Repeat End Date"
#define REPEATS_SPARE "B,2024-09-06 18:00,2024-09-06 19:00,None,\n"
#define RULE_SPARE "B,2024-09-06 18:00,2024-09-06 19:00,\n"

static const Example EXAMPLES[] = {
    {"whole", WEEKLY, "A,Mon,9:00,11:00,1-6,p\n", WEEKLY_SPARE, 2, FALSE, 0,
     "B,Mon,9:00,11:00,1-6,p\n"},
    {"one-week", WEEKLY, "A,Mon,9:00,11:00,1-6,p\n", WEEKLY_SPARE, 2, TRUE, 0,
     "A,Mon,9:00,11:00,\"1-2,4-6\",p\nB,Mon,9:00,11:00,3,p\n"},
    {"one-day-of-one-week", WEEKLY, "A,MWF,9:00,11:00,1-3,p\n", WEEKLY_SPARE, 4, TRUE, 0,
     "A,MF,9:00,11:00,1-3,p\nA,W,9:00,11:00,\"1,3\",p\nB,W,9:00,11:00,2,p\n"},
    {"another-day", WEEKLY, "A,Montag,9:00,11:00,1-6,p\n", WEEKLY_SPARE, 2, FALSE, RS_DAY + RS_HOUR,
     "A,Dienstag,10:00,12:00,1-6,p\n"},
    {"one-of-several-rooms", WEEKLY, "A; C,Mon,9:00,11:00,1-6,p\n", WEEKLY_SPARE, 0, FALSE, 0,
     "B; C,Mon,9:00,11:00,1-6,p\n"},
    {"range", SPANS ",Days", "A,2024-09-02,2024-09-25,09:00,10:00,MW\n", RANGE_SPARE, 3, TRUE, 0,
     "A,2024-09-02,2024-09-09,09:00,10:00,MW\nA,2024-09-16,2024-09-25,09:00,10:00,MW\n"
     "B,2024-09-11,2024-09-11,09:00,10:00,W\n"},
    {"skipped", SPANS ",Days,Except", "A,2024-09-02,2024-09-30,09:00,10:00,M,2024-09-09\n",
     "B,2024-09-06,2024-09-06,18:00,19:00,F,\n", 1, TRUE, 0,
     "A,2024-09-02,2024-09-30,09:00,10:00,M,2024-09-09; 2024-09-16\n"
     "B,2024-09-16,2024-09-16,09:00,10:00,M,\n"},
    {"until", REPEATS, "A,2024-09-03 19:00,2024-09-03 21:00,Weekly,2024-10-01\n", REPEATS_SPARE, 2,
     TRUE, 0,
     "A,2024-09-03 19:00,2024-09-03 21:00,Weekly,2024-09-10\n"
     "A,2024-09-24 19:00,2024-09-24 21:00,Weekly,2024-10-01\n"
     "B,2024-09-17 19:00,2024-09-17 21:00,None,\n"},
    {"until-a-day-later", REPEATS, "A,2024-09-03 19:00,2024-09-03 21:00,Weekly,2024-10-01\n",
     REPEATS_SPARE, 2, FALSE, RS_DAY, "A,2024-09-04 19:00,2024-09-04 21:00,Weekly,2024-10-02\n"},
    {"rule", "Room,Start,End,RRULE", "A,2024-09-03 19:00,2024-09-03 21:00,FREQ=WEEKLY;COUNT=5\n",
     RULE_SPARE, 2, TRUE, RS_HOUR,
     "A,2024-09-03 19:00,2024-09-03 21:00,FREQ=WEEKLY;UNTIL=20240910T235959\n"
     "A,2024-09-24 19:00,2024-09-24 21:00,FREQ=WEEKLY;UNTIL=20241001T235959\n"
     "A,2024-09-17 20:00,2024-09-17 22:00,\n"},
    {"periods", "Room,Day,Period,Class", "A,Tuesday,1-2,9a\n", "B,Friday,6,7b\n", 0, FALSE,
     RS_DAY + 2 * RS_LESSON_SECONDS, "A,Wednesday,3-4,9a\n"},
    {"bells", "Room,Day,Period,Class", "A,Tuesday,1,9a\n", "B,Friday,2,7b\n", 0, FALSE,
     50 * RS_MINUTE, "A,Tuesday,2,9a\n", "bells=1=08:00-08:45;2=08:50-09:35"},
    {"only-week", WEEKLY, "A,Mon,9:00,11:00,3,p\n", "B,Fri,18:00,19:00,1-2,s\n", 0, FALSE,
     RS_DAY + RS_HOUR, "A,Tue,10:00,12:00,3,p\n", "term=2027-01-11..2027-02-05"},
    {"only-week-a-week-later", WEEKLY, "A,Mon,9:00,11:00,3,p\n", "B,Fri,18:00,19:00,1-2,s\n", 0,
     FALSE, 7 * RS_DAY, "A,Mon,9:00,11:00,4,p\n", "term=2027-01-11..2027-02-05"},
    {"only-day-of-range", SPANS ",Days", "A,2024-09-02,2024-09-08,09:00,10:00,W\n", RANGE_SPARE, 0,
     FALSE, RS_DAY + RS_HOUR, "A,2024-09-02,2024-09-08,10:00,11:00,R\n"},
    {"only-meeting-of-rule", "Room,Start,End,RRULE",
     "A,2024-09-03 19:00,2024-09-03 21:00,FREQ=WEEKLY;COUNT=1\n", RULE_SPARE, 0, FALSE, RS_DAY,
     "A,2024-09-04 19:00,2024-09-04 21:00,FREQ=WEEKLY;COUNT=1\n"},
    {"only-meeting-not-skipped", SPANS ",Days,Except",
     "A,2024-09-02,2024-09-09,09:00,10:00,M,2024-09-02\n",
     "B,2024-09-06,2024-09-13,18:00,19:00,FS,\n", 0, FALSE, RS_HOUR,
     "A,2024-09-02,2024-09-09,10:00,11:00,M,2024-09-02\n"},
    {"only-meeting-until", REPEATS, "A,2024-09-03 19:00,2024-09-03 21:00,Weekly,2024-09-05\n",
     REPEATS_SPARE, 0, FALSE, 3 * RS_DAY,
     "A,2024-09-06 19:00,2024-09-06 21:00,Weekly,2024-09-08\n"},
    {"week-of-term", WEEKLY, "A,Mon,9:00,11:00,,p\n", "B,Fri,9:00,11:00,1-2,s\n", 1, TRUE, 0,
     "A,Mon,9:00,11:00,\"1,3-4\",p\nB,Mon,9:00,11:00,2,p\n", "term=2027-01-11..2027-02-05"},
    {"empty-weeks", WEEKLY, "A,Mon,9:00,11:00,,p\n", "B,Fri,9:00,11:00,,s\n", 1, TRUE, 0,
     "A,Mon,9:00,11:00,\"1,3-4\",p\nB,Mon,9:00,11:00,2,p\n", "term=2027-01-11..2027-02-05"},
    {"all-weeks", WEEKLY, "A,Mon,9:00,11:00,all,p\n", "B,Fri,9:00,11:00,all,s\n", 1, TRUE, RS_DAY,
     "A,Mon,9:00,11:00,\"1,3-4\",p\nA,Tue,9:00,11:00,2,p\n", "term=2027-01-11..2027-02-05"},
    {"empty-except", "Room,Day,Start,End,Except", "A,Mon,9:00,11:00,\n", "B,Fri,9:00,11:00,\n", 1,
     TRUE, 0, "A,Mon,9:00,11:00,2027-01-18\nB,Mon,9:00,11:00,2027-01-11; 2027-01-25; 2027-02-01\n",
     "term=2027-01-11..2027-02-05"},
    {"beside-ranges", SPANS ",Days", "A,,,09:00,10:00,M\n",
     "B,14.01.2027,29.01.2027,18:00,19:00,F\n", 1, TRUE, 0,
     "A,11.01.2027,11.01.2027,09:00,10:00,M\nA,25.01.2027,01.02.2027,09:00,10:00,M\nB,18.01.2027,"
     "18.01.2027,09:00,10:00,M\n",
     "term=2027-01-11..2027-02-05"},
    {"beside-dates", "Room,Date,Day,Start,End", "A,,Mon,9:00,11:00\n", "B,2027-01-15,,9:00,11:00\n",
     1, TRUE, 0,
     "A,2027-01-11,Mon,9:00,11:00\nA,2027-01-25,Mon,9:00,11:00\nA,2027-02-01,Mon,9:00,11:00\nB,"
     "2027-01-18,Mon,9:00,11:00\n",
     "term=2027-01-11..2027-02-05"},
    {"no-way", "Room,Day,Start,End", "A,Mon,9:00,11:00\n", "B,Fri,9:00,11:00\n", 1, TRUE, 0, NULL,
     "term=2027-01-11..2027-02-05"},
};

static void test_example(gconstpointer data) {
  const Example *example = data;
  g_autofree char *text = g_strconcat(example->header, "\n", example->row, example->spare, NULL);
  g_autoptr(RsRules) rules = make_rules(example->rules ? example->rules : "gap=0");
  g_autoptr(RsReview) review = review_text(text, rules, NULL);
  RsDecision decision;
  MUST(rs_review_get_decision(review, example->meeting, &decision, error));
  decision.action = example->shift ? RS_ACTION_RETIME : RS_ACTION_MOVE;
  decision.room = find_room(review, "B");
  decision.time =
      (RsPeriod){decision.time.from + example->shift, decision.time.to + example->shift};
  decision.is_alone = example->is_alone != FALSE;
  g_autoptr(GError) refusal = NULL;
  rs_review_decide(review, &decision, &refusal);
  if (!example->expected) {
    g_assert_error(refusal, RS_ERROR, RS_ERROR_OPTION);
    rs_test_assert_contains(refusal->message, "Change all of them, or add an empty column “Weeks”");
    assert_corrected(review, text);
    return;
  }
  g_assert_no_error(refusal);
  g_autofree char *expected =
      g_strconcat(example->header, "\n", example->expected, example->spare, NULL);
  assert_corrected(review, expected);
  RsReviewCounts counts = rs_review_get_counts(review);
  g_assert_cmpuint(counts.moved + counts.retimed, ==, 1);
}

/* On the wall clock */

/* Zones count once two rows differ in them. */
#define ZONED(start, end, repeat)                                                                  \
  REPEATS ",Time zone\nA," start "," end "," repeat                                                \
          ",Europe/Berlin\nB,2024-01-01 09:00,2024-01-01 10:00,None,,UTC\n"

static void retime(RsReview *review, guint64 position, gint64 shift, gboolean is_on_the_clock) {
  RsDecision decision;
  MUST(rs_review_get_decision(review, position, &decision, error));
  decide(review, (RsDecision){RS_ACTION_RETIME, position,
                              .time = {decision.time.from + shift, decision.time.to + shift},
                              .is_on_the_clock = is_on_the_clock != FALSE});
}

static void assert_all_start_at(RsReview *review, gint64 second) {
  g_autoptr(RsTimetable) decided = rs_review_ref_timetable(review);
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(decided);
  for (guint64 i = 0; i < rs_view_get_counts(reader).bookings; i++) {
    const RsBooking booking = rs_view_booking(reader, i);
    g_assert_cmpint((booking.start + booking.start_offset) % RS_DAY, ==, second);
  }
}

/* The clocks of Berlin go back on Sunday, 27 October 2024. */
static void test_shift_across_a_clock_change(void) {
  g_autoptr(RsReview) review =
      review_text(ZONED("2024-10-18 09:00", "2024-10-18 10:00", "Weekly,2024-11-01"), NULL, NULL);
  retime(review, 0, 3 * RS_DAY, FALSE);
  assert_all_start_at(review, 9 * RS_HOUR);
  assert_corrected(review, ZONED("2024-10-21 09:00", "2024-10-21 10:00", "Weekly,2024-11-04"));
  retime(review, 0, RS_HOUR, FALSE);
  assert_corrected(review, ZONED("2024-10-21 10:00", "2024-10-21 11:00", "Weekly,2024-11-04"));
}

static void test_first_meeting_crosses(void) {
  for (gboolean is_on_the_clock = FALSE; is_on_the_clock <= TRUE; is_on_the_clock++) {
    g_autoptr(RsReview) review =
        review_text(ZONED("2024-10-25 09:00", "2024-10-25 10:00", "Weekly,2024-11-08"), NULL, NULL);
    retime(review, 0, 3 * RS_DAY + (is_on_the_clock ? 0 : RS_HOUR), is_on_the_clock);
    assert_all_start_at(review, 9 * RS_HOUR);
    assert_corrected(review, ZONED("2024-10-28 09:00", "2024-10-28 10:00", "Weekly,2024-11-11"));
  }
}

static void test_typed_time_of_one_booking(void) {
  g_autoptr(RsReview) review =
      review_text(ZONED("2024-10-25 09:00", "2024-10-25 10:00", "None,"), NULL, NULL);
  retime(review, 0, 3 * RS_DAY, TRUE);
  assert_all_start_at(review, 9 * RS_HOUR);
  assert_corrected(review, ZONED("2024-10-28 09:00", "2024-10-28 10:00", "None,"));
}

static void test_offers_across_a_clock_change(void) {
  g_autoptr(RsReview) review = review_text(
      ZONED("2024-10-19 22:00", "2024-10-19 23:00",
            "Weekly,2024-10-26") "A,2024-10-26 12:00,2024-10-27 09:00,None,,Europe/Berlin\n"
                                 "A,2024-10-27 10:00,2024-10-27 11:00,None,,Europe/Berlin\n",
      NULL, NULL);
  g_autoptr(RsSuggestions) found = NULL;
  MUST(found = rs_review_suggest(review, 0, &(RsSuggestQuery){.max_times = 5}, error));
  g_assert_cmpuint(found->times->len, >, 0);
  for (guint i = 0; i < found->times->len; i++) {
    const RsDecision offer = {RS_ACTION_RETIME, 0,
                              .time = g_array_index(found->times, RsPeriod, i)};
    g_autoptr(RsForecast) forecast = NULL;
    MUST(forecast = rs_review_foresee(review, &offer, error));
    g_assert_cmpuint(forecast->n_conflicts, ==, 0);
  }
}

/* Of the first booking, and how far it is from where that is. */
static gint64 get_nearest_offer(const char *text, const char *rule_text) {
  g_autoptr(RsRules) rules = make_rules(rule_text);
  g_autoptr(RsReview) review = review_text(text, rules, NULL);
  g_autoptr(RsSuggestions) found = NULL;
  RsDecision own;
  MUST(rs_review_get_decision(review, 0, &own, error));
  MUST(found = rs_review_suggest(review, 0, &(RsSuggestQuery){.max_times = 1}, error));
  g_assert_cmpuint(found->times->len, ==, 1);
  return g_array_index(found->times, RsPeriod, 0).from - own.time.from;
}

static void test_offers_keep_to_the_open_hours(void) {
  g_assert_cmpint(get_nearest_offer("Room,Day,Period\nA,Mon,1\nA,Mon,1\nA,Mon,2\n", ""), ==,
                  RS_DAY);
  const char *friday =
      "Room,Start,End\nA,2024-01-19 16:00,2024-01-19 17:00\nA,2024-01-19 16:00,2024-01-19 17:00\n";
  g_assert_cmpint(get_nearest_offer(friday, ""), ==, RS_HOUR);
  g_assert_cmpint(get_nearest_offer(friday, "open=Mon-Fri 09:00-17:00"), ==, -RS_HOUR);
  g_assert_cmpint(get_nearest_offer(friday, "open=Mon-Fri 16:00-17:00"), ==, -RS_DAY);
  g_assert_cmpint(get_nearest_offer(friday, "open=Mon-Fri 09:00-12:00"), ==, RS_HOUR);
}

static void test_what_has_begun_stays(void) {
  g_autoptr(RsReview) review =
      review_text(SPANS ",Days\nA,2024-09-02,2024-09-18,09:00,10:00,MW\n" RANGE_SPARE, NULL, NULL);
  decide(review, (RsDecision){RS_ACTION_MOVE, 5, find_room(review, "B"), .has_first_day = TRUE,
                              .first_day = rs_date_to_day((RsDate){2024, 9, 12})});
  assert_corrected(review, SPANS ",Days\nA,2024-09-02,2024-09-11,09:00,10:00,MW\n"
                                 "B,2024-09-16,2024-09-18,09:00,10:00,MW\n" RANGE_SPARE);
}

#define BY_DAY "Day,Room,Start,End\r\n"

static void test_weekdays_filled_down(void) {
  g_autoptr(RsReview) review = review_text(
      BY_DAY "Mon,A,9:00,10:00\r\n,B,9:00,10:00\r\nWed,C,9:00,10:00\r\n,C,11:00,12:00", NULL, NULL);
  retime(review, 0, RS_DAY, FALSE);
  assert_corrected(review, BY_DAY
                   "Tue,A,9:00,10:00\r\nMon,B,9:00,10:00\r\nWed,C,9:00,10:00\r\nWed,C,11:00,12:00");
}

static void assert_warning(RsReview *review, RsDecision decision, const char *expected) {
  g_autoptr(RsForecast) forecast = NULL;
  MUST(forecast = rs_review_foresee(review, &decision, error));
  if (expected)
    rs_test_assert_contains(forecast->warning, expected);
  else
    g_assert_null(forecast->warning);
}

static void test_warnings(void) {
  g_autofree char *path = rs_test_write("in.csv", "Room,Seats,Day,Start,End,Weeks,Course,Students\n"
                                                  "A,30,Mon,9:00,11:00,1-6,Algebra,25\n"
                                                  "B,30,Mon,9:00,10:00,6,Botany,10\n"
                                                  "C,10,Fri,9:00,10:00,1,Drama,10\n");
  g_autoptr(RsResult) result = check_file("in.csv", NULL);
  g_autoptr(RsReview) review = review_result(result, NULL);
  assert_warning(review, (RsDecision){RS_ACTION_MOVE, 0, 1}, "a conflict in B with Botany");
  assert_warning(review, (RsDecision){RS_ACTION_MOVE, 0, 1, .is_alone = TRUE}, NULL);
  assert_warning(review, (RsDecision){RS_ACTION_MOVE, 0, 2}, "C is too small for 25 people.");
}

/* At random */

static const struct {
  const char *header, *rows[4];
} FORMS[] = {
    {WEEKLY,
     {"MWF,9:00,11:00,1-4,p", "\"Tue, Thu\",10:00,11:00,\"2,4-5\",q", "Mon,9:30,10:30,3,r"}},
    {SPANS ",Days,Weeks",
     {"2024-09-02,2024-10-11,09:00,10:00,TTh,odd", "2024-09-02,2024-10-04,09:30,11:00,Mo-We,"}},
    {SPANS ",Days",
     {"9/2/2024,9/27/2024,9:00 AM,9:50 AM,MWF", "9/3/2024,9/24/2024,9:00 AM,1:00 PM,T"}},
    {REPEATS ",Except",
     {"2024-09-03 09:00,2024-09-03 11:00,Weekly,2024-10-15,2024-09-17",
      "2024-09-02 10:00,2024-09-02 12:00,Daily,2024-09-12,",
      "2024-09-03 10:00,2024-09-03 12:00,Every 2 weeks,2024-11-12,"}},
    {"Room,Start,End,Repeat,Occurrences",
     {"2024-09-03 09:00,2024-09-03 11:00,Weekly,6", "2024-09-03 10:00,2024-09-03 11:00,Monthly,4"}},
    {"Room,Start,End,RRULE",
     {"2024-09-03 09:00,2024-09-03 11:00,\"FREQ=WEEKLY;BYDAY=TU,TH;COUNT=7\"",
      "2024-09-03 10:00,2024-09-03 12:00,FREQ=DAILY;INTERVAL=3;UNTIL=20240925"}},
    {"Room,Day,Period,Weeks", {"Mon,1-2,1-3", "Tue,2,\"1,3\"", "Mon,2,2-3"}},
};

static int compare_lines(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Each booking with the cells of its row. */
static char *list_bookings(RsTimetable *timetable, gboolean with_rows) {
  g_autoptr(RsViewReader) reader = rs_view_reader_new_decided(timetable);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  for (guint64 i = 0; i < rs_view_get_counts(reader).bookings; i++) {
    RsBooking booking = rs_view_booking(reader, i);
    GString *line = g_string_new_len(booking.room.data, (gssize)booking.room.length);
    g_string_append_printf(line, " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, booking.start,
                           booking.end);
    guint n_cells = 0;
    const RsSpan *cells = rs_view_cells(reader, &booking.row, &n_cells);
    for (guint cell = 0; with_rows && cell < n_cells; cell++)
      rs_string_append_span(g_string_append_c(line, '|'), cells[cell]);
    g_ptr_array_add(lines, g_string_free(line, FALSE));
  }
  MUST(rs_view_reader_check(reader, error));
  g_ptr_array_sort(lines, compare_lines);
  g_ptr_array_add(lines, NULL);
  return g_strjoinv("\n", (GStrv)lines->pdata);
}

static void assert_file_holds(const char *name, RsTimetable *decided, gboolean with_rows) {
  g_autoptr(RsResult) result = check_file(name, NULL);
  g_autoptr(RsTimetable) fresh = rs_timetable_new(result);
  g_autofree char *shown = list_bookings(decided, with_rows);
  g_autofree char *checked = list_bookings(fresh, with_rows);
  g_assert_cmpstr(shown, ==, checked);
}

/* Returns whether it was taken. A move always is, unless the row has that room already. */
static gboolean decide_anything(RsReview *review, GRand *rand) {
  RsCounts counts = rs_result_get_counts(rs_review_get_result(review));
  RsDecision decision;
  MUST(rs_review_get_decision(review, (guint64)g_rand_int_range(rand, 0, (int)counts.bookings),
                              &decision, error));
  gint64 shift = g_rand_int_range(rand, 0, 3) * RS_HOUR + g_rand_int_range(rand, 0, 2) * RS_DAY;
  if (rs_day_get_weekday(rs_day_of(decision.time.from)) > 3 || decision.retimed)
    shift = 0;
  decision.action = shift && g_rand_boolean(rand) ? RS_ACTION_RETIME : RS_ACTION_MOVE;
  decision.room = (guint64)g_rand_int_range(rand, 0, 3);
  decision.time = (RsPeriod){decision.time.from + shift, decision.time.to + shift};
  decision.is_alone = g_rand_boolean(rand) != FALSE;
  g_autoptr(GError) refusal = NULL;
  if (rs_review_decide(review, &decision, &refusal))
    return TRUE;
  g_assert_error(refusal, RS_ERROR, RS_ERROR_OPTION);
  g_assert_true(decision.action == RS_ACTION_RETIME || decision.home >= 2);
  return FALSE;
}

static void play(guint32 seed, guint *n_taken) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  const gsize form = seed % G_N_ELEMENTS(FORMS);
  const gboolean is_workbook = seed / G_N_ELEMENTS(FORMS) % 2;
  g_autoptr(GString) text = g_string_new(FORMS[form].header);
  static const char *const rooms[] = {"R1", "R2", "R3;R4"};
  for (guint i = 0; i < G_N_ELEMENTS(rooms); i++)
    g_string_append_printf(text, "\n%s,%s", rooms[i],
                           FORMS[form].rows[FORMS[form].rows[i] ? i : 0]);
  g_autoptr(RsResult) result = rs_test_check(text->str, NULL);
  g_assert_cmpuint(rs_result_get_counts(result).checked, ==, G_N_ELEMENTS(rooms));
  g_autofree char *sorted = rs_test_path(is_workbook ? "sorted.xlsx" : "sorted.csv");
  if (is_workbook) {
    g_autoptr(RsTimetable) plain = rs_timetable_new(result);
    g_autofree char *path = rs_test_path("in.xlsx");
    MUST(rs_export_save(plain, &(RsExportOptions){RS_EXPORT_SORTED}, path, NULL, error));
    rs_result_unref(result);
    result = check_file("in.xlsx", NULL);
  }
  g_autofree char *folder = g_strdup_printf("decisions-%u", seed);
  g_autoptr(RsReview) first = review_result(result, folder);
  for (guint turn = 0; turn < 5; turn++)
    *n_taken += (guint)decide_anything(first, rand);
  g_autoptr(RsReview) review = review_result(result, folder);
  g_assert_cmpuint(rs_review_get_counts(review).out_of_date, ==, 0);
  g_autoptr(RsTimetable) decided = rs_review_ref_timetable(review);
  const char *name = is_workbook ? "fixed.xlsx" : "fixed.csv";
  g_autofree char *path = rs_test_path(name);
  MUST(rs_corrected_save(review, NULL, (const char *[]){path, NULL}, NULL, error));
  assert_file_holds(name, decided, !is_workbook);
  MUST(rs_export_save(decided, &(RsExportOptions){RS_EXPORT_SORTED}, sorted, NULL, error));
  assert_file_holds(is_workbook ? "sorted.xlsx" : "sorted.csv", decided, FALSE);
}

static void test_weekdays_filled_down_in_a_workbook(void) {
  g_free(rs_test_write("in.csv",
                       "N,Day,Room,Start,End,Weeks\n1,Mon,A,9:00,10:00,1-2\n2,,B,9:00,10:00,1-2\n"
                       "3,,C,9:00,10:00,1-2\n4,Wed,C,9:00,10:00,1-2\n5,,C,11:00,12:00,1-2\n"));
  g_auto(RsTestRun) run = rs_test_cli("sort in.csv --key N --output in.xlsx", 0);
  g_autoptr(RsResult) result = check_file("in.xlsx", NULL);
  g_assert_cmpuint(rs_result_get_counts(result).bookings, ==, 10);
  g_autoptr(RsReview) review = review_result(result, NULL);
  retime(review, 0, RS_DAY, FALSE);
  decide(review, (RsDecision){RS_ACTION_MOVE, 2, find_room(review, "A"), .is_alone = TRUE});
  g_autoptr(RsTimetable) decided = rs_review_ref_timetable(review);
  g_autofree char *path = rs_test_path("fixed.xlsx");
  MUST(rs_corrected_save(review, NULL, (const char *[]){path, NULL}, NULL, error));
  assert_file_holds("fixed.xlsx", decided, FALSE);
}

static void test_copy_holds_what_is_shown(void) {
  const guint32 n_seeds = g_test_slow() ? 1400 : 28;
  guint n_taken = 0;
  for (guint32 seed = 0; seed < n_seeds; seed++) {
    g_test_message("seed %u", seed);
    play(seed, &n_taken);
  }
  g_assert_cmpuint(n_taken, >, 4 * n_seeds);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(EXAMPLES); i++) {
    g_autofree char *path = g_strconcat("/series/", EXAMPLES[i].name, NULL);
    g_test_add_data_func(path, &EXAMPLES[i], test_example);
  }
  g_test_add_func("/series/offers-keep-to-the-open-hours", test_offers_keep_to_the_open_hours);
  g_test_add_func("/series/what-has-begun-stays", test_what_has_begun_stays);
  g_test_add_func("/series/shift-across-a-clock-change", test_shift_across_a_clock_change);
  g_test_add_func("/series/first-meeting-crosses", test_first_meeting_crosses);
  g_test_add_func("/series/typed-time-of-one-booking", test_typed_time_of_one_booking);
  g_test_add_func("/series/weekdays-filled-down", test_weekdays_filled_down);
  g_test_add_func("/series/weekdays-filled-down-in-a-workbook",
                  test_weekdays_filled_down_in_a_workbook);
  g_test_add_func("/series/offers-across-a-clock-change", test_offers_across_a_clock_change);
  g_test_add_func("/series/warnings", test_warnings);
  g_test_add_func("/series/copy-holds-what-is-shown", test_copy_holds_what_is_shown);
  return g_test_run();
}
