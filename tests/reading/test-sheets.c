/* Which sheets of a workbook are checked. */
#include "support/files.h"
#include "support/understand.h"
#include "table/workbook-files.h"

#define HEAD "Room,Arrival,Departure,Guest\n"
#define FIRST "A,2024-01-29,2024-02-03,p\n"
#define SECOND "A,2024-02-01,2024-02-04,q\n"
#define OTHERS "B,2024-02-05,2024-02-06,r\nB,2024-02-07,2024-02-08,s\n"

static char *make_rows(const char *text) {
  GString *rows = g_string_new(NULL);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (GStrv line = lines; *line && **line; line++) {
    g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
    g_string_append(rows, "<row>");
    for (GStrv cell = cells; *cell; cell++)
      g_string_append_printf(rows, "<c t='inlineStr'><is><t>%s</t></is></c>", *cell);
    g_string_append(rows, "</row>");
  }
  return g_string_free(rows, FALSE);
}

/* `names` has "|" between the two; a name may end with more attributes. What follows the rows,
 * after " # ", are the notes of the summary. */
static void assert_sheets(const char *names, const char *first, const char *second,
                          const char *settings, const char *pattern) {
  g_auto(GStrv) name = g_strsplit(names, "|", 2);
  g_autofree char *sheets = g_strdup_printf(
      "<sheet name='%s' r:id='one'/><sheet name='%s' r:id='two'/>", name[0], name[1]);
  g_autofree char *rows = make_rows(first), *other_rows = make_rows(second),
                  *path = rs_test_path("in.xlsx");
  g_autoptr(GString) bytes = make_workbook((Book){sheets, rows, other_rows});
  g_assert_true(g_file_set_contents(path, bytes->str, (gssize)bytes->len, NULL));
  g_autoptr(RsReadOptions) options = rs_read_options_new();
  g_autoptr(RsRules) rules = rs_rules_new();
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_autoptr(GError) error = NULL;
  rs_test_set_options(settings, options, rules);
  gboolean is_open = rs_sources_open(sources, path, options, scratch, NULL, &error);
  g_autofree char *read =
      is_open ? rs_test_understand(sources, rules) : g_strconcat("!", error->message, NULL);
  g_auto(GStrv) notes = rs_sources_list_notes(sources);
  g_autofree char *joined = g_strjoinv(" ", notes), *found = g_strconcat(read, " # ", joined, NULL);
  if (!g_pattern_match_simple(pattern, found))
    g_test_fail_printf("%s: expected %s, found %s", names, pattern, found);
}

static void test_all_with_bookings(void) {
  assert_sheets("January|February", HEAD FIRST, HEAD SECOND, NULL,
                "A 01-29/02-03n | A 02-01/02-04n # Sheets checked: “January”, “February”.");
  assert_sheets("Notes|May", "Ring the plumber\n", HEAD FIRST, NULL,
                "A 01-29/02-03n # Sheets checked: “May”. Sheets left out: “Notes”.");
  assert_sheets("May|June' state='hidden", HEAD FIRST, HEAD SECOND, NULL, "A 01-29/02-03n # ");
  assert_sheets("May|June", HEAD FIRST, "Gast,Zimmer,Anreise,Abreise\nq,A,01.02.2024,04.02.2024\n",
                NULL, "A 01-29/02-03n | A 02-01/02-04n # *");
}

static void test_chosen(void) {
  assert_sheets("May|June", HEAD FIRST, HEAD SECOND, "sheet=june",
                "A 02-01/02-04n # *left out: “May”.");
  assert_sheets("May|June' state='hidden", HEAD FIRST, HEAD SECOND, "sheet=May/June/July",
                "A 01-29/02-03n | A 02-01/02-04n # *");
  assert_sheets("May|June", HEAD FIRST, HEAD SECOND, "sheet=July/August", "!*July*");
}

static void test_repeated_rows(void) {
  assert_sheets("January|February", HEAD FIRST, HEAD FIRST OTHERS, NULL,
                "A 01-29/02-03n | ignored: It repeats row 2 of another sheet. | B * | B *");
  assert_sheets("January|February", "No," HEAD "7," FIRST,
                "No," HEAD "1," FIRST "2," SECOND "3," SECOND, NULL,
                "A * | ignored: * | A * | A *");
  assert_sheets("January|February", HEAD FIRST, HEAD "A,2024-01-29,2024-02-03,q\n", NULL,
                "A 01-29/02-03n | A 01-29/02-03n # *");
  assert_sheets("Sheet1|Sheet2", HEAD FIRST, HEAD FIRST, NULL,
                "?sheet Sheet1 Sheet2 Sheet1/Sheet2: The sheet “Sheet2” mostly repeats “Sheet1”*");
  assert_sheets("Sheet1|Sheet2", HEAD FIRST, HEAD FIRST, "sheet=Sheet1/Sheet2", "A * | ignored: *");
}

static void test_names_that_may_be_statuses(void) {
  assert_sheets("Stays|Cancelled", HEAD FIRST, HEAD SECOND, NULL,
                "?sheet Stays Stays/Cancelled: *“Cancelled”*");
  assert_sheets("Stays|Waiting list", HEAD FIRST, HEAD SECOND, NULL,
                "?sheet Stays Stays/Waiting list: *");
  assert_sheets("May|Prices", HEAD FIRST, "Season,From,To\nHigh,2024-07-01,2024-08-31\n", NULL,
                "?sheet May May/Prices: *");
}

static void test_names_that_may_be_sites(void) {
  assert_sheets("North|South", HEAD FIRST, HEAD SECOND, NULL, "?sheet-names site none: *");
  assert_sheets("North|South", HEAD FIRST, HEAD SECOND, "sheet-names=site",
                "North A * | South A *");
  assert_sheets("North|South", HEAD FIRST, HEAD SECOND, "sheet-names=none", "A * | A *");
  assert_sheets("North|South", HEAD FIRST, HEAD OTHERS, NULL, "A * | B * | B *");
}

static void test_names_that_may_be_rooms(void) {
  const char *stay = "Arrival,Departure\n2024-01-29,2024-02-03\n";
  assert_sheets("Oak|Elm", stay, stay, NULL, "?room per-file none: *");
  assert_sheets("Oak|Elm", stay, stay, "room=per-file", "Oak 01-29/02-03n | Elm 01-29/02-03n # *");
}

static void test_an_answer_for_one_sheet(void) {
  const char *other = "Where to,Arrival,Departure\nA,2024-02-01,2024-02-04\n";
  assert_sheets("May|June", HEAD FIRST, other, "room=Where to",
                "A 01-29/02-03n | A 02-01/02-04n # *");
  assert_sheets("May|June", HEAD FIRST, other, "room=Hall", "!*no column “Hall”*");
}

static void test_sheets_of_timetables(void) {
#define WEEKLY(who) "Room,Day,Start,End,Guest\nA,Mon,9:00,10:00," who "\n"
#define TIMES(who) "Room,Start,End,Guest\nA,9:00,10:00," who "\n"
  const char *term = "term=2024-01-15..2024-01-28";
  assert_sheets("Week 1|Week 2", WEEKLY("p"), WEEKLY("q"), term,
                "A 01-15 09:00/10:00 | A 01-22 09:00/10:00 # *");
  assert_sheets("Monday|Tuesday", TIMES("p"), TIMES("q"), term,
                "A 01-15 * + A 01-22 * | A 01-16 * + A 01-23 *");
  assert_sheets("Fall|Spring", WEEKLY("p"), WEEKLY("q"), NULL, "A 0500-01-04 * | A 0501-*");
  assert_sheets("Fall|Spring", WEEKLY("p"), WEEKLY("q"), term, "?term-name Fall Spring none: *");
  assert_sheets("Semester 1|Semester 3", WEEKLY("p"), WEEKLY("q"), NULL, "?terms per-file none: *");
  assert_sheets("3 March|4 March", TIMES("p"), TIMES("q"), NULL,
                "?sheet 3 March 4 March 3 March/4 March: *another day*");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/sheets/all-with-bookings", test_all_with_bookings);
  g_test_add_func("/sheets/chosen", test_chosen);
  g_test_add_func("/sheets/repeated-rows", test_repeated_rows);
  g_test_add_func("/sheets/names-that-may-be-statuses", test_names_that_may_be_statuses);
  g_test_add_func("/sheets/names-that-may-be-sites", test_names_that_may_be_sites);
  g_test_add_func("/sheets/names-that-may-be-rooms", test_names_that_may_be_rooms);
  g_test_add_func("/sheets/an-answer-for-one-sheet", test_an_answer_for_one_sheet);
  g_test_add_func("/sheets/of-timetables", test_sheets_of_timetables);
  return g_test_run();
}
