/* Cells that hold several things, dates with no year, and starts with no end. */
#include "booking/editing/row-editor.h"
#include "support/reviews.h"
#include "support/understand.h"

#define understood rs_test_assert_understood
#define COURSE "Course,Meeting Patterns,Start Date,End Date\np,"
#define WEEK ",2024-09-02,2024-09-08"

static void test_two_dates(void) {
  understood("Room,Day,Start,End,Dates\nA,Tue,9:00,10:00,26/08/2024 - 06/09/2024", NULL,
             "A 08-27 09:00/10:00 + A 09-03 09:00/10:00");
  understood("Room,Stay,Nights\nA,2024-03-01 to 2024-03-04,3\nB,1.3.2024-2.3.2024,1", NULL,
             "A 03-01/03-04n | B 03-01/03-02n");
  understood("Room,When\nA,15 Jan 2024 09:00 - 16 Jan 2024 10:00", NULL,
             "A 01-15 09:00/01-16 10:00");
  understood("Room,Dates\nA,2024-03-01\nB,2024-03-02\nC,2024-03-01 – 2024-03-03",
             "end-date=inclusive", "A 03-01/03-02 | B 03-02/03-03 | C 03-01/03-04");
}

static void test_a_date_and_times(void) {
  understood("Room,When\nA,15/01/2024 9:00 - 10:30\nB,\"Mon 15 Jan 2024, 2-3 pm\"", NULL,
             "A 01-15 09:00/10:30 | B 01-15 14:00/15:00");
}

static void test_a_period_and_its_times(void) {
  understood("Date,Time,Room\n2024-01-15,3 10:50 - 11:45,A\n2024-01-15,P4 (11:45-12:35),A", NULL,
             "A 01-15 10:50/11:45 | A 01-15 11:45/12:35");
}

static void test_weekdays_and_times(void) {
  static const char *const cells[] = {
      "Tu 19:00 - 20:20",  "Tuesday 7-8:20 PM",      "T 1900-2020",
      "19:00–20:20 (Tue)", "Di 19.00 bis 20.20 Uhr", "mardi 19h-20h20"};
  for (gsize i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autofree char *text =
        g_strdup_printf("Room,Days & Times,Start Date,End Date\nA,%s" WEEK, cells[i]);
    understood(text, NULL, "A 09-03 19:00/20:20");
  }
}

static void test_other_words_before_the_times(void) {
  understood("Horario,Sala,Día,Inicio,Fin\nMa 19:00 a 20:20,A,Martes,2024-09-02,2024-09-08", NULL,
             "A 09-03 19:00/20:20");
  understood("Time,Room\nMon 9:00-10:00,A\nFri (odd weeks) 9:00-10:00,A", NULL,
             "A * | problem: * cannot be read as weekdays.");
}

static void test_the_room_too(void) {
  understood(COURSE "MW | 9:00 AM - 9:50 AM | Elm 12" WEEK, NULL,
             "Elm 12 09-02 09:00/09:50 + Elm 12 09-04 09:00/09:50");
  understood(COURSE "M | 9:00 - 9:50 | Salle \xe9t\xe9" WEEK, "encoding=windows-1252",
             "Salle été 09-02 09:00/09:50");
  /* With no bar before it, it may be anything. */
  understood(COURSE "Mon 9:00-9:50 Elm 12" WEEK, NULL, "?room *");
  understood(COURSE "Mon 9:00-9:50 Elm 12" WEEK, "room=Meeting Patterns",
             "Elm 12 09-02 09:00/09:50");
}

static void test_several_patterns(void) {
  understood(COURSE "\"2024-10-01 - 2024-10-02 | Tue | 2:00 p.m. - 3:30 p.m. | Elm 1\n\n"
                    "F | 9:00 AM - 9:50 AM | Oak 2\n\nR | 9:00 AM - 9:50 AM | Online\"" WEEK,
             NULL, "Elm 1 10-01 14:00/15:30 + Oak 2 09-06 09:00/09:50");
  understood(
      "Room,Schedule,Start Date,End Date\nA,\"Mon 9:00-10:00, 14:00-15:00; Fri 8:00-9:00\"" WEEK,
      NULL, "A 09-02 09:00/10:00 + A 09-02 14:00/15:00 + A 09-06 08:00/09:00");
  understood("Room,Schedule,Start Date,End Date\n\"A\nB\",\"Mo 9:00-10:00\nTu 9:00-10:00\"" WEEK,
             NULL, "A 09-02 09:00/10:00 + B 09-03 09:00/10:00");
}

static void test_a_pattern_that_cannot_be_read(void) {
  understood(COURSE "M | 9:00 - 9:50 | A" WEEK "\nq,T | 9:00 - 9:50 | A" WEEK
                    "\nr,\"W | 9:00 - 9:50 | A\n\nsome Fridays\"" WEEK "\ns,TBA" WEEK,
             NULL, "A * | A * | problem: “W | 9:00 - 9:50 | A  some Fridays” * | ignored: *");
}

static void test_beside_a_building(void) {
  understood("Building,Room,When\nElm,1,2024-01-15 9:00 - 10:00\nOak,1,2024-01-15 9:00 - 10:00",
             NULL, "Elm 1 01-15 * | Oak 1 01-15 *");
}

static void test_periods_beside_times(void) {
  understood(
      "Room,Start time,End time\nA,\"Period 1, 15 January 2024\",\"Period 2, 15 January 2024\"\n"
      "B,15 January 2024 at 09:00,15 January 2024 at 10:00",
      "bells=1=08:00-08:45;2=08:50-09:35", "A 01-15 08:00/09:35 | B 01-15 09:00/10:00");
  understood("Room,Days and periods\nA,M W 3 Th 6 7", NULL,
             "A 0500-01-04 01:30/02:00 + A 0500-01-06 01:30/02:00 + A 0500-01-07 03:00/04:00");
}

static void test_own_columns_come_first(void) {
  understood("Room,Start,End,Office hours\nA,2024-01-15 9:00,2024-01-15 10:00,Tu 14:00-15:00", NULL,
             "A 01-15 09:00/10:00");
  const char *two = "Room,Lecture,Seminar,Start Date,End Date\nA,Mo 9:00-10:00,Tu 9:00-10:00" WEEK;
  understood(two, NULL, "?start Lecture Seminar: *");
  understood(two, "start=Seminar", "A 09-03 09:00/10:00");
}

static void test_the_year_from_weekdays(void) {
  understood("Room,Begin,End,Created\nA,\"Thu, 3/14 9:00 AM\",\"Thu, 3/14 1:00 PM\",03/01/2024\n"
             "B,\"Fri, 3/14 9:00 AM\",\"Fri, 3/14 1:00 PM\",12/20/2024",
             NULL, "A 03-14 09:00/13:00 | B 2025-03-14 09:00/13:00");
  understood("Exams 2024\nRoom,Date,Start,End\nA,Mon 4 Mar,9:00,10:00\nA,Di. 5.3.,9:00,10:00", NULL,
             "A 03-04 09:00/10:00 | A 03-05 09:00/10:00");
}

static void test_the_year_as_told(void) {
  const char *stays = "Room,Arrival,Departure\nA,30 December,2 January\nB,5-Jan,7-Jan";
  understood(stays, NULL, "?year *: Its dates have no year, such as “30 December”*");
  understood(stays, "year=2023", "A 2023-12-30/01-02n | B 01-05/01-07n");
  understood("Room,Arrival,Departure\nA,14 March,12 March\nB,29 Feb,2 Mar", "year=2023",
             "problem: The end * | problem: * not on the calendar.");
  understood("Room,Arrival,Departure,Created\nA,14 March,16 March,2021-01-05", NULL,
             "?year 2021 2022 2020 *");
  understood("Room,Dates\nA,24/08 - 04/09", "year=2024&end-date=exclusive", "A 08-24/09-04n");
}

static void test_starts_with_no_end(void) {
  const char *starts = "Date,Time,Room\n2024-01-15,9:00,A\n2024-01-15,9:20,A";
  understood(starts, NULL, "?length 20min 30min 1h *: * no end*");
  understood(starts, "length=45min", "A 01-15 09:00/09:45 | A 01-15 09:20/10:05");
  understood("Room,Start,End\nA,2024-01-15 9:00,2024-01-15 9:10", "length=1h",
             "A 01-15 09:00/09:10");
  const char *films = "Start,Screen,Runs\n2024-01-15 20:00,1,95 min";
  understood(films, NULL, "?length Runs 30min *");
  understood(films, "length=Runs", "1 01-15 20:00/21:35");
  g_autoptr(RsReadOptions) options = rs_read_options_new();
  g_assert_false(rs_read_options_set(options, "length", "30", NULL));
  g_assert_false(rs_read_options_set(options, "year", "24", NULL));
}

static void test_afternoons_with_no_pm(void) {
  understood("Day,Time,Room\nMon,12:35 - 1:25,A\nMon,6:00 - 7:30,A\nMon,8:50 - 9:45,A", NULL,
             "A * 12:35/13:25 | A * 18:00/19:30 | A * 08:50/09:45");
  understood("Day,Time,Room\nMon,6:00 - 7:30,A\nMon,12:00 - 14:00,A", NULL, "A * 06:00/07:30 | *");
}

static void test_a_move_rewrites_only_its_piece(void) {
  const char *others = "\nq,M | 9:30 AM - 9:50 AM | Elm 1" WEEK "\nr,R | 8-9 AM | Oak 2" WEEK "\n";
  g_autofree char *before =
      g_strconcat(COURSE "\"M | 9:00 AM - 9:50 AM | Elm 1\n\nW | 9-10 AM | Ash 1"
                         "\n\nF | 2-3 PM | Elm 1\"" WEEK,
                  others, NULL);
  g_autoptr(RsReview) review = review_text(before, NULL, NULL);
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_FIRST);
  g_autofree char *after = correct(review, proposal);
  rs_test_assert_contains(after, "\nq,M | 9:30 AM - 9:50 AM | Oak 2" WEEK);

  g_autoptr(RsRowEditor) editor =
      rs_row_editor_new(rs_result_get_sources(rs_review_get_result(review)), NULL);
  RsRewriter *rewriter = rs_row_editor_get_rewriter(editor, 0);
  const RsFacts *facts =
      rs_source_get_facts(rs_result_get_sources(rs_review_get_result(review))->pdata[0]);
  g_autoptr(RsRowParser) parser =
      rs_row_parser_new(rs_result_get_sources(rs_review_get_result(review))->pdata[0], NULL);
  RsParsedRow parsed;
  RsSpan text;
  g_assert_true(rs_row_parser_parse(parser, &(RsRow){0, 2, facts->rows[0].text}, &parsed, NULL));
  const RsBooking *first = parsed.bookings;
  g_assert_cmpint(rs_rewriter_rewrite(rewriter, first, (RsRoomName){.room = rs_span_of("Oak 2")},
                                      NULL, (RsPeriod){first->start, first->end}, &text),
                  ==, RS_REWRITTEN);
  g_autofree char *moved = rs_span_dup(text);
  g_assert_cmpstr(moved, ==,
                  "p,\"M | 9:00 AM - 9:50 AM | Oak 2\n\nW | 9-10 AM | Ash 1\n\nF | 2-3 PM | "
                  "Oak 2\"" WEEK "\n");

  g_assert_true(rs_row_parser_parse(parser, &(RsRow){0, 3, facts->rows[1].text}, &parsed, NULL));
  first = parsed.bookings;
  const gint64 later = RS_DAY + 4 * RS_HOUR;
  g_assert_cmpint(rs_rewriter_rewrite(rewriter, first, (RsRoomName){.room = rs_span_of("Elm 1")},
                                      NULL, (RsPeriod){first->start + later, first->end + later},
                                      &text),
                  ==, RS_REWRITTEN);
  g_autofree char *retimed = rs_span_dup(text);
  g_assert_true(g_str_has_prefix(retimed, "q,T | 1:30 PM - 1:50 PM | Elm 1,"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/unpacking/two-dates", test_two_dates);
  g_test_add_func("/unpacking/a-date-and-times", test_a_date_and_times);
  g_test_add_func("/unpacking/a-period-and-its-times", test_a_period_and_its_times);
  g_test_add_func("/unpacking/weekdays-and-times", test_weekdays_and_times);
  g_test_add_func("/unpacking/other-words-before-the-times", test_other_words_before_the_times);
  g_test_add_func("/unpacking/the-room-too", test_the_room_too);
  g_test_add_func("/unpacking/several-patterns", test_several_patterns);
  g_test_add_func("/unpacking/a-pattern-that-cannot-be-read", test_a_pattern_that_cannot_be_read);
  g_test_add_func("/unpacking/beside-a-building", test_beside_a_building);
  g_test_add_func("/unpacking/periods-beside-times", test_periods_beside_times);
  g_test_add_func("/unpacking/own-columns-come-first", test_own_columns_come_first);
  g_test_add_func("/unpacking/the-year-from-weekdays", test_the_year_from_weekdays);
  g_test_add_func("/unpacking/the-year-as-told", test_the_year_as_told);
  g_test_add_func("/unpacking/starts-with-no-end", test_starts_with_no_end);
  g_test_add_func("/unpacking/afternoons-with-no-pm", test_afternoons_with_no_pm);
  g_test_add_func("/unpacking/a-move-rewrites-only-its-piece", test_a_move_rewrites_only_its_piece);
  return g_test_run();
}
