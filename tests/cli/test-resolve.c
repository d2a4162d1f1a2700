/* roomsort-cli resolve, run as a user runs it. */
#include "support/cli.h"
#include "support/reviews.h"

#define RESOLVE "resolve in.csv --corrected fixed.csv --changes changes.csv"
#define LONG DAY_ROW("A", "08:00", "18:00", "p")
#define SHORT(room) DAY_ROW(room, "09:00", "10:00", "q") DAY_ROW(room, "11:00", "12:00", "r")
#define EVENING DAY_ROW("B", "18:00", "19:00", "s")
#define FIXED RS_TEST_HEADER DAY_ROW("B", "08:00", "18:00", "p") SHORT("A") EVENING

static void given(const char *text) {
  g_free(rs_test_write("in.csv", text));
}

static void test_keep(void) {
  given(RS_TEST_HEADER LONG SHORT("A") EVENING);
  rs_test_cli_expect(RESOLVE, "rows=4 groups=1 pairs=2 moved=1 removed=0 unresolved=0");
  rs_test_assert_file("fixed.csv", FIXED);
  rs_test_cli_expect(RESOLVE " --keep first", "moved=2");
  rs_test_assert_file("fixed.csv", RS_TEST_HEADER LONG SHORT("B") EVENING);
}

static void test_the_overlapped_are_tried_instead(void) {
  given(RS_TEST_HEADER LONG SHORT("A") DAY_ROW("B", "15:00", "16:00", "s"));
  rs_test_cli_expect(RESOLVE, "moved=2 unresolved=0");
  given(RS_TEST_HEADER SHORT("A") LONG DAY_ROW("B", "15:00", "16:00", "s"));
  rs_test_cli_expect(RESOLVE " --keep first", "moved=0 unresolved=1");
  g_autofree char *changes = rs_test_read("changes.csv");
  rs_test_assert_contains(changes, "in.csv,4,unresolved,A,No room that fits is free,A,");
}

static void test_rules(void) {
  given(RS_TEST_HEADER LONG SHORT("A") EVENING);
  rs_test_cli_expect(RESOLVE " --gap 1", "moved=2 unresolved=0");
  rs_test_cli_expect(RESOLVE " --shared A=2", "moved=0 unresolved=0");
  rs_test_cli_expect(RESOLVE " --ignore GuestName=s", "moved=0 unresolved=1");
  given(RS_TEST_HEADER LONG SHORT("A") EVENING DAY_ROW("Hall", "08:00", "18:00", "t"));
  rs_test_cli_expect(RESOLVE " --contains Hall=B,C", "moved=0 unresolved=1");
  rs_test_cli_expect(RESOLVE " --contains Hall=B,C --shared C=2", "moved=1 unresolved=0");
  given(RS_TEST_HEADER DAY_ROW("A+C", "08:00", "18:00", "p") SHORT("A") EVENING);
  rs_test_cli_expect(RESOLVE " --split-rooms +", "moved=1 unresolved=0");
  rs_test_assert_file("fixed.csv",
                      RS_TEST_HEADER DAY_ROW("B+C", "08:00", "18:00", "p") SHORT("A") EVENING);
}

#define PLACED_HEADER "Location,Room,Floor,Start,End,Guest\n"
#define PLACED(place, from, to, guest) place ",2024-01-15 " from ",2024-01-15 " to "," guest "\n"
#define PLACED_STAYING                                                                             \
  PLACED("North,Hall,1", "09:00", "10:00", "p")                                                    \
  PLACED("\"South, rear\",Loft,4", "15:00", "16:00", "q")

static void test_where_the_room_is_follows_it(void) {
  given(PLACED_HEADER PLACED_STAYING PLACED("North,Hall,1", "09:30", "10:30", "r"));
  rs_test_cli_expect(RESOLVE " --keep first", "moved=1");
  rs_test_assert_file("fixed.csv", PLACED_HEADER PLACED_STAYING PLACED("\"South, rear\",Loft,4",
                                                                       "09:30", "10:30", "r"));
  rs_test_cli_expect("check fixed.csv", "rooms=2 groups=0");
}

#define WEEKLY_HEADER "Room,Days,StartDate,EndDate,StartTime,EndTime,Course\n"
#define WEEKLY(course) WEEKLY_IN("A", course)
#define WEEKLY_IN(room, course) room ",MW,2024-01-15,2024-01-24,09:00,10:00," course "\n"
#define ONCE(room) room ",,2024-01-17,2024-01-17,09:30,10:00,Talk\n"
#define ELSEWHERE "B,F,2024-01-15,2024-01-24,09:00,10:00,Art\n"

static void test_weekly_rows_move_whole(void) {
  given(WEEKLY_HEADER ONCE("A") WEEKLY("Maths") ELSEWHERE WEEKLY("Maths"));
  rs_test_cli_expect(RESOLVE " --keep first", "moved=1 removed=1 unresolved=0");
  rs_test_assert_file("fixed.csv", WEEKLY_HEADER ONCE("A") WEEKLY_IN("B", "Maths") ELSEWHERE);
  given(WEEKLY_HEADER WEEKLY("Maths") WEEKLY("Music") ELSEWHERE);
  rs_test_cli_expect(RESOLVE, "moved=1 removed=0 unresolved=0");
  rs_test_assert_file("fixed.csv", WEEKLY_HEADER WEEKLY("Maths") WEEKLY_IN("B", "Music") ELSEWHERE);
  rs_test_cli_expect(RESOLVE " --from 2024-01-20", "moved=1 unresolved=1");
  rs_test_cli_expect("check fixed.csv", "rows=4 groups=2");
  given(WEEKLY_HEADER WEEKLY("Maths") WEEKLY("Music") ONCE("B"));
  rs_test_cli_expect(RESOLVE, "moved=0 unresolved=1");
}

static void test_locks_and_reshuffle(void) {
  given("Room,Arrival,Departure,Guest\n1,2031-03-01,2031-03-05,p\n1,2031-03-04,2031-03-08,q\n"
        "2,2031-03-01,2031-03-03,r\n2,2031-03-06,2031-03-09,s\n");
  g_auto(RsTestRun) run = rs_test_cli(RESOLVE, 0);
  rs_test_assert_contains(run.out, "--reshuffle may leave fewer");
  rs_test_cli_expect(RESOLVE " --reshuffle --lock Guest=r", "moved=2 unresolved=0");
  rs_test_cli_expect(RESOLVE " --reshuffle --from 2031-03-02 --lock 4=S", "moved=0 unresolved=1");
}

static void test_what_shows_a_duplicate(void) {
  const char *const columns[] = {"Reference", "Room type", "Status", "Weekday", "Kind"};
  for (gsize i = 0; i < G_N_ELEMENTS(columns); i++) {
    const char *row = "A,2024-01-15 09:00,2024-01-15 10:00,Monday\n";
    g_autofree char *text = g_strconcat("Room,Start,End,", columns[i], "\n", row, row, NULL);
    given(text);
    rs_test_cli_expect(i == 4 ? RESOLVE " --like Kind" : RESOLVE,
                       i == 0 ? "removed=1 unresolved=0" : "removed=0 unresolved=1");
  }
}

static void test_all_else_stays_byte_for_byte(void) {
#define AROUND(row)                                                                                \
  "\xEF\xBB\xBFsep=,\r\nBookings\r\n\r\n" RS_TEST_HEADER row                                       \
  "\r" SHORT("\"A\"") ",,\nTBA,x\nC,\"two\nlines\"\n" EVENING "\n\n"
  given(AROUND(LONG));
  rs_test_cli_expect(RESOLVE, "moved=1");
  rs_test_assert_file("fixed.csv", AROUND(DAY_ROW("B", "08:00", "18:00", "p")));
  g_auto(RsTestRun) run = rs_test_shell("iconv -f UTF-8 -t UTF-16BE in.csv | "
                                        "$CLI resolve - --corrected - 2>/dev/null | "
                                        "iconv -f UTF-16BE -t UTF-8 | cmp - fixed.csv",
                                        0);
  g_assert_cmpstr(run.err, ==, "");
}

static void test_workbooks(void) {
  given(RS_TEST_HEADER LONG SHORT("A") EVENING DAY_ROW("007", "08:00", "18:00", "12.5")
            DAY_ROW("22E1", "08:00", "18:00", "=1+1"));
  rs_test_cli_expect("resolve in.csv --corrected same.xlsx --shared A", "moved=0");
  g_auto(RsTestRun) run =
      rs_test_cli("resolve same.xlsx --corrected fixed.xlsx --changes changes.xlsx", 0);
  g_assert_cmpstr(run.err, ==, "");
  rs_test_cli_expect("resolve fixed.xlsx --corrected back.csv", "rows=6 rooms=4 groups=0");
  g_autofree char *back = rs_test_read("back.csv");
  g_autoptr(GString) text = g_string_new(back);
  g_string_replace(text, "\r", "", 0);
  g_assert_cmpstr(text->str, ==,
                  "\xEF\xBB\xBF" FIXED DAY_ROW("007", "08:00", "18:00", "12.5")
                      DAY_ROW("22E1", "08:00", "18:00", "'=1+1"));
  rs_test_cli_expect("check changes.xlsx --room Room --start StartDate+StartTime "
                     "--end EndDate+EndTime",
                     "rows=1 checked=1");
}

static void test_words(void) {
  given(RS_TEST_HEADER LONG SHORT("A") EVENING DAY_ROW("C", "08:00", "23:00", "t")
            DAY_ROW("C", "08:00", "23:00", "u"));
  g_auto(RsTestRun) run = rs_test_cli("resolve in.csv --corrected fixed.csv", 0);
  const char *const parts[] = {"2 conflicts found", "1 booking was moved.",    "Row 2: A, ",
                               "Move to B",         "1 booking is unresolved", "Row 7: C, "};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    rs_test_assert_contains(run.out, parts[i]);
  given(RS_TEST_HEADER);
  rs_test_cli_expect(RESOLVE " --like 1", "rows=0 moved=0");
  rs_test_assert_file("fixed.csv", RS_TEST_HEADER);
}

static void test_refusals(void) {
  given(RS_TEST_HEADER LONG);
  rs_test_cli_refuses("resolve in.csv", 2, "--corrected");
  rs_test_cli_refuses(RESOLVE " in.csv", 2, "one file");
  rs_test_cli_refuses(RESOLVE " --keep all", 2, "most or first");
  rs_test_cli_refuses(RESOLVE " --like Floor", 1, "Floor");
  rs_test_cli_refuses(RESOLVE " --lock Floor=2", 1, "Floor");
  rs_test_cli_refuses(RESOLVE " --lock Room", 2, "COLUMN=VALUE");
  rs_test_cli_refuses(RESOLVE " --from 3/4/2031", 2, "Give a day");
  rs_test_cli_refuses("resolve in.csv --corrected ./in.csv", 1, "in.csv");
  rs_test_cli_refuses("resolve in.csv --corrected a.csv --changes a.csv", 1, "a.csv");
  rs_test_cli_refuses("resolve in.csv --corrected a.csv --changes no/b.csv", 1, "b.csv");
  rs_test_assert_folder("in.csv");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/cli/resolve/keep", test_keep);
  g_test_add_func("/cli/resolve/tried-instead", test_the_overlapped_are_tried_instead);
  g_test_add_func("/cli/resolve/rules", test_rules);
  g_test_add_func("/cli/resolve/where-the-room-is", test_where_the_room_is_follows_it);
  g_test_add_func("/cli/resolve/weekly-rows-move-whole", test_weekly_rows_move_whole);
  g_test_add_func("/cli/resolve/locks-and-reshuffle", test_locks_and_reshuffle);
  g_test_add_func("/cli/resolve/what-shows-a-duplicate", test_what_shows_a_duplicate);
  g_test_add_func("/cli/resolve/byte-for-byte", test_all_else_stays_byte_for_byte);
  g_test_add_func("/cli/resolve/workbooks", test_workbooks);
  g_test_add_func("/cli/resolve/words", test_words);
  g_test_add_func("/cli/resolve/refusals", test_refusals);
  return g_test_run();
}
