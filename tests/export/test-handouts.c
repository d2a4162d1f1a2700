/* Timetables to hand out, read back with other programs. */
#include "support/reviews.h"

#include "base/file-name.h"
#include "export/export.h"
#include "support/cli.h"
#include "support/read-back.h"

#define LESSONS                                                                                    \
  "Class,Day,Period,Subject,Teacher,Room,Weeks,Notes\n"                                            \
  "7A,Mon,1-2,<b>Art & Design,LFE,Studio,\"1-6,8-12\",private\n"                                   \
  "8B,Tue,3,History,EMO,Studio,1-12,\n"                                                            \
  "8B,Wed,3,\"Maths; set 1\",LFE,Café,1-12,\n"
#define TERM " --term 2027-01-11..2027-04-02 --bells '1=9:00-9:45;2=9:50-10:35;3=11:00-11:45'"

static char *print(const char *input, const char *options) {
  g_free(rs_test_write("in.csv", input));
  g_autofree char *arguments = g_strconcat("check in.csv --timetables t.pdf ", options, NULL);
  rs_test_cli_expect(arguments, "rows>0");
  return rs_test_read_pdf("t.pdf");
}

static void assert_pages(const char *count) {
  g_auto(RsTestRun) run = rs_test_shell("pdfinfo t.pdf | sed -n 's/^Pages: *//p'", 0);
  g_assert_cmpstr(g_strchomp(run.out), ==, count);
}

/* `expression` is Python's, about the archive z. */
static char *unzip(const char *expression) {
  g_autofree char *command = g_strdup_printf(
      "python3 -X utf8 -c \"import zipfile; z = zipfile.ZipFile('t.zip'); assert not z.testzip(); "
      "print(%s)\"",
      expression);
  g_auto(RsTestRun) run = rs_test_shell(command, 0);
  return g_strdup(g_strchomp(run.out));
}

static void test_weeks_that_take_turns(void) {
  static const char *const cases[][2] = {{"B", "week B"}, {"odd", "odd weeks"}, {"2", "Week 2"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *rows = g_strdup_printf(
        "Day,Period,Subject,Room,Week\nMon,1,Art,Studio,%s\nMon,2,Maths,Studio,Both\n",
        cases[i][0]);
    g_autofree char *text = print(rows, "");
    rs_test_assert_contains(text, cases[i][1]);
    g_assert_true((strstr(text, "Weeks 1 to 2") != NULL) == (i == 2));
  }
}

static void test_pages(void) {
  g_autofree char *rooms = print(LESSONS, "");
  assert_pages("2");
  const char *const parts[] = {"Studio",          "Monday",          "Period 3",
                               "<b>Art & Design", "Weeks 1–6, 8–12", "7A · LFE"};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    rs_test_assert_contains(rooms, parts[i]);
  g_assert_null(strstr(rooms, "private"));
  g_assert_null(strstr(rooms, "Jan"));

  g_autofree char *classes = print(LESSONS, "--per Class" TERM);
  assert_pages("2");
  rs_test_assert_contains(classes, "Café");
  rs_test_assert_contains(classes, "Nothing in the week of 22 Feb.");
  g_autofree char *teachers = print(LESSONS, "--per Teacher" TERM);
  rs_test_assert_contains(teachers, "11 Jan–15 Feb, 1 Mar–29 Mar");
}

static void test_terms_have_pages_of_their_own(void) {
  g_autofree char *text = print("Term,Room,Day,Start,End,Course\nFall,A,Mon,9:00,10:00,p\n"
                                "Spring,A,Mon,9:00,10:00,q\n",
                                "");
  assert_pages("2");
  rs_test_assert_contains(text, "Spring");
}

static void test_unlike_weeks(void) {
  g_autoptr(GString) input = g_string_new("Room,Start,End,Guest\n");
  for (guint week = 0; week < 4; week++)
    g_string_append_printf(input, "A,2027-03-%02u 09:00,2027-03-%02u 10:00,guest%u\n", 1 + 7 * week,
                           1 + 7 * week, week);
  g_string_append(input, "A,2027-03-27 20:00,2027-03-30 08:00,long\n");
  g_autofree char *text = print(input->str, "");
  assert_pages("5");
  rs_test_assert_contains(text, "guest3");
  rs_test_assert_contains(text, "30 Mar");
}

static void test_calendars(void) {
  g_free(rs_test_write("in.csv", LESSONS));
  rs_test_cli_refuses("check in.csv --timetables t.zip", 2, "--term, --bells");
  rs_test_cli_expect("check in.csv --timetables t.zip --per Teacher" TERM, "groups=0");
  g_autofree char *names = unzip("*z.namelist(), z.read('LFE.ics').count(b'BEGIN:VEVENT')");
  g_assert_cmpstr(names, ==, "EMO.ics LFE.ics 23");
  g_autofree char *text = unzip("z.read('LFE.ics').decode()");
  rs_test_assert_contains(text, "DTSTART:20270113T110000\r\nDTEND:20270113T114500\r\n"
                                "SUMMARY:Maths\\; set 1\r\nLOCATION:Café\r\nDESCRIPTION:8B\r\n");
  rs_test_cli_expect("check in.csv --timetables t.zip" TERM, "rooms=2");
  g_autofree char *rooms = unzip("*z.namelist()");
  g_assert_cmpstr(rooms, ==, "Café.ics Studio.ics");
}

static void test_as_decided(void) {
  g_autoptr(RsReview) review = review_text(RS_TEST_HEADER DAY_ROW("A", "09:00", "11:00", "stays")
                                               DAY_ROW("A", "10:00", "12:00", "goes")
                                                   DAY_ROW("B", "14:00", "15:00", "other"),
                                           NULL, NULL);
  move_row(review, 3, "B");
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  g_autofree char *path = rs_test_path("t.zip");
  MUST(rs_export_save(timetable, &(RsExportOptions){RS_EXPORT_TIMETABLES}, path, NULL, error));
  g_autofree char *found = unzip("*[b'goes' in z.read(name) for name in ('A.ics', 'B.ics')]");
  g_assert_cmpstr(found, ==, "False True");
}

static void test_refusals(void) {
  g_free(rs_test_write("in.csv", LESSONS));
  rs_test_cli_refuses("check in.csv --timetables t.csv", 1, ".pdf");
  rs_test_cli_refuses("check in.csv --per Class", 2, "--timetables");
  rs_test_cli_refuses("check in.csv --timetables t.pdf --per Pupil", 2, "Pupil");
  g_free(rs_test_write("in.csv", "Room,Start,End\nA,2027-01-01 09:00,2127-01-01 10:00\n"));
  rs_test_cli_refuses("check in.csv --timetables t.pdf", 1, "5000 pages");
  rs_test_assert_folder("in.csv");
}

static void test_file_names(void) {
  const char *const cases[][2] = {
      {"../../up", "up.ics"},
      {"a/b\\c:d*e?", "a-b-c-d-e-.ics"},
      {"Hall", "Hall.ics"},
      {"HALL. ", "HALL (2).ics"},
      {"hall (2)", "hall (2) (2).ics"},
      {"hall", "hall (3).ics"},
      {"con", "_con.ics"},
      {"LPT1.old", "_LPT1.old.ics"},
      {"...", "_.ics"},
      {"Caf\u00e9", "Caf\u00e9.ics"},
      {"Cafe\u0301", "Cafe\u0301 (2).ics"},
      {"one\ttwo", "one-two.ics"},
  };
  g_autoptr(RsFileNames) names = rs_file_names_new();
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *name = rs_file_names_take(names, cases[i][0], ".ics");
    g_assert_cmpstr(name, ==, cases[i][1]);
  }
  g_autofree char *text = g_strnfill(500, 'x'), *name = rs_file_names_take(names, text, ".ics");
  g_assert_cmpuint(strlen(name), <, 120);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/handouts/weeks-that-take-turns", test_weeks_that_take_turns);
  g_test_add_func("/handouts/pages", test_pages);
  g_test_add_func("/handouts/terms-have-pages-of-their-own", test_terms_have_pages_of_their_own);
  g_test_add_func("/handouts/unlike-weeks", test_unlike_weeks);
  g_test_add_func("/handouts/calendars", test_calendars);
  g_test_add_func("/handouts/as-decided", test_as_decided);
  g_test_add_func("/handouts/refusals", test_refusals);
  g_test_add_func("/handouts/file-names", test_file_names);
  return g_test_run();
}
