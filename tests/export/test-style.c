/* A changed cell is written in the file's own style. */
#include "booking/editing/restyle.h"
#include "support/reviews.h"

static void test_moments(void) {
  /* Each becomes Sunday 3 March 2024, 14:05. */
  static const struct {
    const char *cell, *expected, *example;
    RsDateOrder order;
    gboolean is_time;
  } cases[] = {
      {"2024-01-15 09:00:30", "2024-03-03 14:05:00"},
      {"2024-01-15T09:00:00.000+01:00", "2024-03-03T14:05:00.000+01:00"},
      {"20240115T090000Z", "20240303T140500Z"},
      {"202401150900", "202403031405"},
      {"2024/1/15 9:00", "2024/3/3 14:05"},
      {"1/15/24 9:00 AM", "3/3/24 2:05 PM", .order = RS_DATE_ORDER_MDY},
      {"15.01.2024 09:00", "03.03.2024 14:05", .order = RS_DATE_ORDER_MDY},
      {"15.11.2024 10:00", "3.3.2024 14:05", "1.2.2024 9:00"},
      {"15-Jan-24 11:00 a.m.", "03-Mar-24 2:05 p.m.", "02-Feb-24"},
      {"Monday 15 January 2024", "Sunday 3 March 2024 14:05"},
      {"JAN 15, 2024 9am", "MAR 3, 2024 2:05pm"},
      {"Montag, 15. April 2024 9:00 Uhr", "Sonntag, 3. März 2024 14:05 Uhr"},
      {"15 janvier 2024 9h30", "3 mars 2024 14h05"},
      {"09:00 15/01/2024", "14:05 03/03/2024"},
      {"45306.375", "45354.58680556"},
      {"1705309200", "1709474700"},
      {"1705309200000", "1709474700000"},
      {"45306,375", "45354,58680556"},
      {"0930", "1405", .is_time = TRUE},
      {"9.30", "14.05", .is_time = TRUE},
      {"0.30", "14.05", .is_time = TRUE},
      {"0.375", "0.58680556", .is_time = TRUE},
      {"09:30 AM", "02:05 PM", .is_time = TRUE},
      {"24:00", "14:05", .is_time = TRUE},
      {"1899-12-30 09:00", "1899-12-30 14:05", .is_time = TRUE},
      {"noon", "14:05", .is_time = TRUE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    g_ptr_array_add(examples, (gpointer)(cases[i].example ? cases[i].example : "Start"));
    RsCellStyle style = {cases[i].order, cases[i].is_time, examples};
    g_autofree char *text = rs_restyle_moment(cases[i].cell, &style, AT(48 * 24 + 14, 5), TRUE);
    g_assert_cmpstr(text, ==, cases[i].expected);
  }
}

static void test_durations(void) {
  static const struct {
    const char *cell, *expected;
  } cases[] = {
      {"120", "90"},    {"2", "1.5"},        {"2,0 h", "1,5 h"},       {"120 min", "90 min"},
      {"2:00", "1:30"}, {"PT120M", "PT90M"}, {"02:00:00", "01:30:00"}, {"1h60", "1:30"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = rs_restyle_duration(cases[i].cell, 2 * RS_HOUR, 90 * RS_MINUTE);
    g_assert_cmpstr(text, ==, cases[i].expected);
  }
}

static void test_new_times_in_rows(void) {
  static const struct {
    const char *header, *row;
    gint64 start, end;
    const char *expected; /* NULL if the file cannot say it */
  } cases[] = {
      {"Room,Date,Start time,End time\r\n", "A,\"1/15/2024\", 9:00 AM ,10:00 AM\r\n", AT(47, 0),
       AT(48, 30), "A,\"1/16/2024\", 11:00 PM ,12:30 AM\r\n"},
      {"Room,Date,Start time,End time\n", "A,2024-01-15,09:00,10:00", AT(9, 0), AT(34, 0)},
      {"Room,Date,Time\n", "A,2024-01-15,9:00 - 10:30", AT(8, 0), AT(9, 30),
       "A,2024-01-15,8:00 - 9:30"},
      {"Room,Date,Time\n", "A,2024-01-15,2-3 pm", AT(11, 0), AT(12, 0), "A,2024-01-15,11 am-12 pm"},
      {"Room;Start;Minutes\n", "A;15.01.2024 09:00;60\n", AT(10, 0), AT(11, 30),
       "A;15.01.2024 10:00;90\n"},
      {"Room,Arrival,Nights\n", "A,2024-01-15,2\n", AT(24, 0), AT(96, 0), "A,2024-01-16,3\n"},
      {"Room,Arrival,Departure\n", "A,2024-01-15,2024-01-15\n", AT(0, 0), AT(48, 0),
       "A,2024-01-15,2024-01-17\n"},
      {"Room,Arrival,Departure\n", "A,2024-01-15,2024-01-17\n", AT(5, 0), AT(53, 0)},
      {"Room,Start,End\n", "A,2024-01-15T10:00+01:00,2024-01-15T05:00-05:00\n", AT(23, 0),
       AT(24, 0), "A,2024-01-16T00:00+01:00,2024-01-15T19:00-05:00\n"},
      {"Room,Start,End\n", "A,45306.375,45306.5\n", AT(18, 0), AT(24, 0), "A,45306.75,45307\n"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(cases[i].header, cases[i].row, NULL);
    g_autofree char *expected = g_strconcat(cases[i].header, cases[i].expected, NULL);
    g_autoptr(RsReview) review = review_text(text, NULL, NULL);
    RsDecision decision = {RS_ACTION_RETIME, 0, 0, {cases[i].start, cases[i].end}};
    g_test_message("%s", cases[i].row);
    g_assert_cmpint(rs_review_decide(review, &decision, NULL), ==, cases[i].expected != NULL);
    assert_corrected(review, cases[i].expected ? expected : text);
  }
}

#define TIMES "2024-01-15 09:00,2024-01-15 10:00"

static void test_new_rooms_in_rows(void) {
  static const struct {
    const char *text, *room, *expected_row;
  } cases[] = {
      {"Room,Start,End\n\"A\"," TIMES "\nB," TIMES, "B", "\"B\"," TIMES},
      {"Room,Start,End\nA," TIMES "\n\"B, \"\"big\"\"\"," TIMES, "B, \"big\"",
       "\"B, \"\"big\"\"\"," TIMES},
      {"Start,End,Room\n" TIMES ", A \n" TIMES ",B", "B", TIMES ", B "},
      {"Building,Room,Start,End\nOld,1," TIMES "\nNew Wing,Lab 2," TIMES, "New Wing Lab 2",
       "New Wing,Lab 2," TIMES},
      {"Building,Room,Desk,Start,End\nN,A,1," TIMES "\nOld Wing,B,2," TIMES, "Old Wing / B 2",
       "Old Wing,B,2," TIMES},
      {"Building,Room,Desk,Start,End\nN / E,A,1," TIMES "\nN / E,B,2," TIMES, "N / E / B 2",
       "N / E,B,2," TIMES},
      {"Room,Start,End\nA," TIMES "\nB; C," TIMES, "C", "C," TIMES},
      {"Room,Start,End\nA," TIMES "\nSalle f\xe9vrier et \xe9t\xe9," TIMES, "Salle février et été",
       "Salle f\xe9vrier et \xe9t\xe9," TIMES},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(RsReview) review = review_text(cases[i].text, NULL, NULL);
    move_row(review, 2, cases[i].room);
    g_auto(GStrv) lines = g_strsplit(cases[i].text, "\n", -1);
    g_autofree char *expected = g_strjoin("\n", lines[0], cases[i].expected_row, lines[2], NULL);
    assert_corrected(review, expected);
  }
}

static void test_change_list(void) {
  g_autoptr(RsReview) review =
      review_text(RS_TEST_HEADER DAY_ROW("A", "09:00", "11:00", "=p")
                      DAY_ROW("B", "09:00", "11:00", "q") DAY_ROW("B", "10:00", "11:00", "r"),
                  NULL, NULL);
  decide(review, (RsDecision){RS_ACTION_ACCEPT, 1, .note = "+ agreed"});
  decide(review, (RsDecision){RS_ACTION_RETIME, 0, 0, {AT(12, 0), AT(13, 0)}});
  move_row(review, 2, "B");
  g_autofree char *path = rs_test_path("changes.csv");
  MUST(rs_change_list_save(review, NULL, path, NULL, error));
  rs_test_assert_file(
      "changes.csv",
      "\xEF\xBB\xBF"
      "File,Row,Action,From,To,Room,StartDate,StartTime,EndDate,EndTime,GuestName\r\n"
      "in.csv,2,moved,A,B,A,2024-01-15,09:00,2024-01-15,11:00,'=p\r\n"
      "in.csv,2,retimed,2024-01-15 09:00 – 2024-01-15 11:00,2024-01-15 12:00 – 2024-01-15 13:00,"
      "A,2024-01-15,09:00,2024-01-15,11:00,'=p\r\n"
      "in.csv,3,accepted,B,'+ agreed,B,2024-01-15,09:00,2024-01-15,11:00,q\r\n"
      "in.csv,4,accepted,B,'+ agreed,B,2024-01-15,10:00,2024-01-15,11:00,r\r\n");
}

static void test_several_files(void) {
  g_free(rs_test_write("a.csv", RS_TEST_HEADER DAY_ROW("A", "09:00", "11:00", "p")
                                    DAY_ROW("B", "15:00", "16:00", "q")));
  g_free(rs_test_write("b.csv", "Start;End;Room\n15.1.2024 10:00;15.1.2024 12:00;a\n"));
  g_autoptr(RsResult) result = NULL;
  MUST(result = rs_test_run_job((const char *[]){"a.csv", "b.csv", NULL},
                                (RsJobOptions){.keep = RS_KEEP_ALL}, NULL, error));
  g_autoptr(RsReview) review = review_result(result, NULL);
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_FIRST);
  g_autofree char *first = rs_test_path("same.csv"), *second = rs_test_path("fixed.csv");
  MUST(rs_corrected_save(review, proposal, (const char *[]){first, second, NULL}, NULL, error));
  g_autofree char *same = rs_test_read("same.csv");
  rs_test_assert_file("a.csv", same);
  rs_test_assert_file("fixed.csv", "Start;End;Room\n15.1.2024 10:00;15.1.2024 12:00;B\n");
  g_autofree char *input = rs_test_path("a.csv");
  g_assert_false(
      rs_corrected_save(review, proposal, (const char *[]){first, input, NULL}, NULL, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/style/moments", test_moments);
  g_test_add_func("/style/durations", test_durations);
  g_test_add_func("/style/new-times-in-rows", test_new_times_in_rows);
  g_test_add_func("/style/new-rooms-in-rows", test_new_rooms_in_rows);
  g_test_add_func("/style/change-list", test_change_list);
  g_test_add_func("/style/several-files", test_several_files);
  return g_test_run();
}
