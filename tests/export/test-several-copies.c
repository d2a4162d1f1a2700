/* Corrected copies of files that are checked together. */
#include "../table/sheet-files.h"
#include "export/copy/folder.h"
#include "support/cli.h"
#include "support/read-back.h"
#include "support/reviews.h"

#define OUTLOOK "\"Subject\",\"Start Date\",\"Start Time\",\"End Date\",\"End Time\",\"Notes\"\r\n"
#define EVENT(subject, start, end)                                                                 \
  "\"" subject "\",\"1/15/2024\",\"" start "\",\"1/15/2024\",\"" end "\",\r\n"
#define BUDGET EVENT("Budget", "9:00:00 AM", "11:00:00 AM")
#define VISIT EVENT("Visit, \"\"VIP\"\"", "10:00:00 AM", "12:00:00 PM")
#define CHOIR EVENT("Choir", "6:00:00 PM", "7:00:00 PM")
#define ISO "Subject,Start,End\nBudget,2024-01-15 09:00,2024-01-15 11:00\n"
#define ISO_ROW(subject) subject ",2024-01-15 10:00,2024-01-15 12:00\n"

/* Each of the two files gets its value for `option`. */
static RsReview *review_two(const char *first, const char *second, const char *option,
                            const char *const values[2]) {
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  for (guint i = 0; i < 2; i++) {
    g_autofree char *path = rs_test_path(i ? second : first);
    g_autoptr(RsReadOptions) reading = rs_read_options_new();
    RsSource *source = NULL;
    MUST(rs_read_options_set(reading, option, values[i], error));
    MUST(source = rs_source_open(path, reading, scratch, NULL, error));
    g_ptr_array_add(sources, source);
  }
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, .scratch = scratch, .keep = RS_KEEP_ALL}, NULL);
  MUST(rs_job_run(job, error));
  return review_result(rs_job_get_result(job), NULL);
}

static RsReview *review_rooms(const char *first, const char *second) {
  return review_two(first, second, "room", (const char *[]){"per-file", "per-file"});
}

static RsReview *given(const char *oak, const char *elm) {
  g_free(rs_test_write("Oak.csv", oak));
  g_free(rs_test_write("Elm.csv", elm));
  return review_rooms("Oak.csv", "Elm.csv");
}

static gboolean save(RsReview *review, RsProposal *proposal, const char *first, const char *second,
                     GError **error) {
  g_autofree char *one = rs_test_path(first), *other = second ? rs_test_path(second) : NULL;
  return rs_corrected_save(review, proposal, (const char *[]){one, other, NULL}, NULL, error);
}

static void resolve(RsReview *review, const char *first, const char *second) {
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_FIRST);
  MUST(save(review, proposal, first, second, error));
}

static void test_a_grid_stays(void) {
  const char *grid = "Room;2024-01-14;2024-01-15;2024-01-16\r\nA;x;p;p\r\nA;y;;\r\nC;;;z\r\n";
  g_free(rs_test_write("grid.csv", grid));
  g_free(rs_test_write("list.csv", RS_TEST_HEADER DAY_ROW("A", "09:00", "10:00", "q")));
  g_autoptr(RsReview) review =
      review_two("grid.csv", "list.csv", "room", (const char *[]){NULL, NULL});
  resolve(review, "grid-copy.csv", "list-copy.csv");
  rs_test_assert_file("grid-copy.csv", grid);
  rs_test_assert_file("list-copy.csv", RS_TEST_HEADER DAY_ROW("C", "09:00", "10:00", "q"));

  rs_test_cli_expect("check grid.csv list.csv --conflicts c.csv", "pairs=2");
  g_autofree char *conflicts = rs_test_read("c.csv");
  rs_test_assert_contains(conflicts, "grid.csv,3,");
  g_assert_null(strstr(conflicts, "grid.csv,4,"));
}

static void test_row_changes_files(void) {
  static const struct {
    const char *staying, *moving, *elm, *added;
  } cases[] = {
      {OUTLOOK BUDGET, VISIT, OUTLOOK CHOIR, VISIT},
      {ISO, ISO_ROW("Visit"), OUTLOOK CHOIR, EVENT("Visit", "10:00:00 AM", "12:00:00 PM")},
      {OUTLOOK BUDGET, VISIT, "End;Subject;Start\n15.01.2024 19:00;Choir;15.01.2024 18:00",
       "\n15.01.2024 12:00;\"Visit, \"\"VIP\"\"\";15.01.2024 10:00\n"},
      {ISO, ISO_ROW("Café"), "Subject,Start,Minutes\nF\xeate d'\xe9t\xe9,1/20/2024 6:00 PM,45\n",
       "Caf\xe9,1/15/2024 10:00 AM,120\n"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *oak = g_strconcat(cases[i].staying, cases[i].moving, NULL);
    g_autofree char *elm = g_strconcat(cases[i].elm, cases[i].added, NULL);
    g_autoptr(RsReview) review = given(oak, cases[i].elm);
    resolve(review, "a.csv", "b.csv");
    rs_test_assert_file("a.csv", cases[i].staying);
    rs_test_assert_file("b.csv", elm);
    GPtrArray *sources = rs_result_get_sources(rs_review_get_result(review));
    g_assert_cmpint(rs_corrected_get_caveat(sources) != NULL, ==, i > 0);
  }
}

static void test_moved_and_retimed(void) {
  g_autoptr(RsReview) review = given(OUTLOOK BUDGET VISIT, OUTLOOK CHOIR);
  move_row(review, 3, "Elm");
  decide(review,
         (RsDecision){RS_ACTION_RETIME, find_row(review, 3), .time = {AT(13, 0), AT(14, 0)}});
  MUST(save(review, NULL, "a.csv", "b.csv", error));
  rs_test_assert_file("a.csv", OUTLOOK BUDGET);
  rs_test_assert_file("b.csv",
                      OUTLOOK CHOIR EVENT("Visit, \"\"VIP\"\"", "1:00:00 PM", "2:00:00 PM"));
}

static void test_what_cannot_be_held(void) {
  static const char *const cases[][3] = {
      {ISO ISO_ROW("会议"),
       "Subject,Start,End\nF\xeate d'\xe9t\xe9,2024-01-20 18:00,2024-01-20 19:00\n",
       "has letters that “Elm.csv” cannot hold"},
      {ISO "Fair,2024-01-15 10:00,2024-01-17 12:00\n",
       "Subject,Date,Start time,End time\nChoir,2024-01-20,18:00,19:00\n",
       "The columns of “Elm.csv” cannot hold"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(RsReview) review = given(cases[i][0], cases[i][1]);
    g_autoptr(GError) error = NULL;
    const RsDecision move = {RS_ACTION_MOVE, find_row(review, 3), find_room(review, "Elm")};
    g_assert_false(rs_review_decide(review, &move, &error));
    rs_test_assert_contains(error->message, cases[i][2]);
  }
}

static void test_together_or_not_at_all(void) {
  g_autoptr(RsReview) review = given(OUTLOOK BUDGET VISIT, OUTLOOK CHOIR);
  move_row(review, 3, "Elm");
  g_assert_false(save(review, NULL, "a.csv", "nowhere/b.csv", NULL));
  g_assert_false(save(review, NULL, "a.csv", "a.csv", NULL));
  g_assert_false(save(review, NULL, "a.csv", "Oak.csv", NULL));
  rs_test_assert_folder("Elm.csv Oak.csv");
}

static void test_new_folder(void) {
  g_autofree char *other = rs_test_path("other");
  g_assert_cmpint(g_mkdir_with_parents(other, 0700), ==, 0);
  g_free(rs_test_write("Oak.xls", OUTLOOK BUDGET));
  g_free(rs_test_write("other/oak.xls", OUTLOOK CHOIR));
  g_autoptr(RsReview) review = review_rooms("Oak.xls", "other/oak.xls");
  for (int i = 0; i < 2; i++)
    g_free(rs_corrected_save_in_folder(review, NULL, rs_test_folder(), NULL, NULL));
  rs_test_assert_file("Corrected 2/Oak.csv", OUTLOOK BUDGET);
  rs_test_assert_file("Corrected 2/oak (2).csv", OUTLOOK CHOIR);

  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
  g_cancellable_cancel(cancellable);
  g_assert_null(rs_corrected_save_in_folder(review, NULL, rs_test_folder(), progress, NULL));
  rs_test_assert_folder("Corrected Corrected 2 Oak.xls other");
}

static char *write_zip(const char *name, const char *const *parts) {
  g_autoptr(GString) zip = make_zip(parts);
  return rs_test_write_bytes(name, zip->str, zip->len);
}

static void test_files_of_an_archive(void) {
  g_autofree char *path = write_zip(
      "all.zip", (const char *[]){"Oak.csv", (ISO ISO_ROW("Visit")), "x/Elm.csv",
                                  "Subject,Start,End\nChoir,2024-01-15 18:00,2024-01-15 19:00\n",
                                  "notes.pdf", "?", NULL});
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = rs_sources_new();
  g_autoptr(RsReadOptions) reading = rs_read_options_new();
  MUST(rs_read_options_set(reading, "room", "per-file", error));
  MUST(rs_sources_open(sources, path, reading, scratch, NULL, error));
  g_assert_cmpuint(rs_sources_get_file_number(sources, 1), ==, 0);
  g_autoptr(RsJob) job =
      rs_job_new(&(RsJobOptions){sources, .scratch = scratch, .keep = RS_KEEP_ALL}, NULL);
  MUST(rs_job_run(job, error));
  g_autoptr(RsReview) review = review_result(rs_job_get_result(job), NULL);
  move_row(review, 3, "Elm");
  g_assert_false(save(review, NULL, "a.csv", "all.zip", NULL));
  g_free(rs_corrected_save_in_folder(review, NULL, rs_test_folder(), NULL, NULL));
  rs_test_assert_file("Corrected/Oak.csv", ISO);
  rs_test_cli_expect("check Corrected --room per-file", "rows=3 rooms=2 pairs=0");

  g_auto(RsTestRun) run = rs_test_cli("check all.zip --room per-file", 0);
  rs_test_assert_contains(run.out, "Files left out: “notes.pdf”");
  rs_test_cli_expect("sort all.zip --key Subject -o sorted.csv", "rows=3");
  rs_test_cli_refuses("resolve all.zip --room per-file --corrected c.csv", 2, "holds several");
  rs_test_cli_refuses("check Corrected --room per-file --conflicts Corrected/Oak.csv", 1,
                      "never overwritten");
}

#define ODS_CELL(text) "<table-cell><p>" text "</p></table-cell>"
#define ODS_ROW(a, b, c) "<table-row>" ODS_CELL(a) ODS_CELL(b) ODS_CELL(c) "</table-row>"

static gboolean count_merge(gpointer count, const RsMerge *merge, GError **error) {
  *(guint64 *)count += merge->last_column + merge->last_row;
  return TRUE;
}

static void test_values_of_all_sheets(void) {
  g_autofree char *original = write_zip(
      "in.ods",
      (const char *[]){
          "content.xml",
          "<d><style name='shy'><table-properties display='false'/></style><spreadsheet>"
          "<table name='Notes' style-name='shy'><table-row><table-cell number-columns-spanned='3'>"
          "<p>=007</p></table-cell></table-row></table><table name='Empty'/><table "
          "name='May'>" ODS_ROW("Room", "Start", "End")
              ODS_ROW("Oak", "2024-01-15 09:00", "2024-01-15 11:00")
                  ODS_ROW("Oak", "2024-01-15 10:00", "2024-01-15 12:00") ODS_ROW(
                      "Elm", "2024-01-15 18:00", "2024-01-15 19:00") "</table></spreadsheet></d>",
          NULL});
  rs_test_cli_refuses("resolve in.ods --corrected out.ods", 1, ".xlsx");
  g_auto(RsTestRun) run = rs_test_cli("resolve in.ods --corrected out.xlsx", 0);
  rs_test_assert_contains(run.err, "no formulas");
  rs_test_cli_expect("check out.xlsx", "rows=3 pairs=0");

  g_autofree char *path = rs_test_path("out.xlsx");
  g_autoptr(RsTable) notes = open_path(path, &(RsTableOptions){.sheet = "Notes"}, NULL);
  assert_cells(notes, "[=007]");
  g_assert_cmpstrv(rs_table_get_visible_sheets(notes), ((const char *[]){"Empty", "May", NULL}));
  guint64 corner = 0;
  MUST(rs_table_list_merges(notes, count_merge, &corner, NULL, error));
  g_assert_cmpuint(corner, ==, 2 + 1);
}

static void test_into_a_workbook(void) {
  g_free(rs_test_write("Oak.csv", "Subject;Start;End;Price\n"
                                  "Budget;15.01.2024 09:00;15.01.2024 11:00;1\n"
                                  "Visit;15.01.2024 10:00;15.01.2024 12:00;12.50\n"));
  g_free(rs_test_write("S.csv",
                       "Subject,Start,End,Price\nChoir,2024-01-15 18:00,2024-01-15 19:00,7\n"));
  rs_test_make_workbook("rows Elm.xlsx S.csv");
  g_autoptr(RsReview) review = review_rooms("Oak.csv", "Elm.xlsx");
  resolve(review, "a.csv", "b.xlsx");
  rs_test_assert_read_back("sheet b.xlsx S | tail -n 1",
                           "Visit|@2024-01-15 10:00:00|@2024-01-15 12:00:00|#12.5\n");
  g_autofree char *xml = rs_test_read_back("part b.xlsx xl/worksheets/sheet1.xml");
  rs_test_assert_contains(xml, "<dimension ref=\"A1:D3\"");
}

/* The row goes below the last that is filled, though rows that are only coloured may follow. */
static void test_into_an_empty_row(void) {
  g_free(rs_test_write("Oak.csv", ISO ISO_ROW("Visit")));
  g_free(rs_test_write("S.csv",
                       "Subject,Start,End\nChoir,2024-01-15 18:00,2024-01-15 19:00\n,,\n,,\n"));
  rs_test_make_workbook("rows Elm.xlsx S.csv");
  g_autoptr(RsReview) review = review_rooms("Oak.csv", "Elm.xlsx");
  resolve(review, "a.csv", "b.xlsx");
  rs_test_assert_read_back("sheet b.xlsx S | sed -n 3p",
                           "Visit|@2024-01-15 10:00:00|@2024-01-15 12:00:00\n");
}

static void test_out_of_a_workbook(void) {
  g_free(rs_test_write("S.csv", ISO ISO_ROW("+cmd|x")));
  rs_test_make_workbook("rows Oak.xlsx S.csv");
  g_free(rs_test_write("Elm.csv", "Subject,Start,End\nChoir,2024-01-15 18:00,2024-01-15 19:00\n"));
  g_autoptr(RsReview) review = review_rooms("Oak.xlsx", "Elm.csv");
  resolve(review, "a.xlsx", "b.csv");
  rs_test_assert_read_back("changes Oak.xlsx a.xlsx | tail -n +2", "S!A3\nS!B3\nS!C3\n");
  g_autofree char *elm = rs_test_read("b.csv");
  rs_test_assert_contains(elm, "\n" ISO_ROW("'+cmd|x"));
}

static void test_sheets_make_one_copy(void) {
  g_free(rs_test_write("Jan.csv", "Room,Start,End,Guest\n"
                                  "1,2024-01-31 09:00,2024-02-01 11:00,p\n"
                                  "1,2024-01-31 10:00,2024-01-31 12:00,q\n"));
  g_free(rs_test_write("Feb.csv", "Room,Start,End,Guest\n"
                                  "2,2024-02-09 09:00,2024-02-09 11:00,r\n"
                                  "1,2024-02-01 10:00,2024-02-01 12:00,s\n"));
  rs_test_make_workbook("rows in.xlsx Jan.csv Feb.csv");
  g_autoptr(RsReview) review =
      review_two("in.xlsx", "in.xlsx", "sheet", (const char *[]){"Jan", "Feb"});
  g_autoptr(GError) error = NULL;
  g_assert_false(save(review, NULL, "out.csv", NULL, &error));
  rs_test_assert_contains(error->message, "Several sheets");
  resolve(review, "out.xlsx", NULL);
  rs_test_assert_read_back("changes in.xlsx out.xlsx | tail -n +2", "Jan!A3|#2\nFeb!A3|#2\n");
}

static void test_stay_on_two_sheets(void) {
#define STAY "1,2024-01-31 10:00,2024-02-01 12:00,Quinn\n"
  g_free(rs_test_write("Jan.csv",
                       "Room,Start,End,Guest\n1,2024-01-30 09:00,2024-01-31 11:00,Pat\n" STAY
                       "2,2024-01-02 09:00,2024-01-03 11:00,Sam\n"));
  g_free(rs_test_write("Feb.csv",
                       "Room,Start,End,Guest\n" STAY "2,2024-02-09 09:00,2024-02-09 11:00,Ray\n"
                       "2,2024-02-19 09:00,2024-02-19 11:00,Tam\n"));
  rs_test_make_workbook("rows in.xlsx Jan.csv Feb.csv");
  rs_test_cli_expect("resolve in.xlsx --corrected out.xlsx --keep first", "moved=1");
  rs_test_assert_read_back("changes in.xlsx out.xlsx | tail -n +2", "Jan!A3|#2\nFeb!A2|#2\n");
  rs_test_cli_expect("check out.xlsx", "checked=5 groups=0");
}

static void test_rows_of_one_reference(void) {
#define LEDGER(room)                                                                               \
  "Room,Start,End,Code,Item\n"                                                                     \
  "A,2024-01-15 09:00,2024-01-15 11:00,R1,hire\n" room                                             \
  ",2024-01-15 10:00,2024-01-15 12:00,R2,hire\n"                                                   \
  "A,2024-01-15 09:00,2024-01-15 11:00,R1,tea\n" room                                              \
  ",2024-01-15 10:00,2024-01-15 12:00,R2,tea\n"                                                    \
  "B,2024-01-16 10:00,2024-01-16 12:00,R3,hire\n" room                                             \
  ",2024-01-15 10:00,2024-01-15 12:00,R2,cake\n"
  g_free(rs_test_write("in.csv", LEDGER("A")));
  rs_test_cli_expect("resolve in.csv --same-booking Code --corrected out.csv --keep first",
                     "moved=1");
  rs_test_assert_file("out.csv", LEDGER("B"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/several-copies/a-grid-stays", test_a_grid_stays);
  g_test_add_func("/several-copies/row-changes-files", test_row_changes_files);
  g_test_add_func("/several-copies/moved-and-retimed", test_moved_and_retimed);
  g_test_add_func("/several-copies/what-cannot-be-held", test_what_cannot_be_held);
  g_test_add_func("/several-copies/together-or-not-at-all", test_together_or_not_at_all);
  g_test_add_func("/several-copies/new-folder", test_new_folder);
  g_test_add_func("/several-copies/into-a-workbook", test_into_a_workbook);
  g_test_add_func("/several-copies/into-an-empty-row", test_into_an_empty_row);
  g_test_add_func("/several-copies/out-of-a-workbook", test_out_of_a_workbook);
  g_test_add_func("/several-copies/sheets-make-one-copy", test_sheets_make_one_copy);
  g_test_add_func("/several-copies/stay-on-two-sheets", test_stay_on_two_sheets);
  g_test_add_func("/several-copies/rows-of-one-reference", test_rows_of_one_reference);
  g_test_add_func("/several-copies/files-of-an-archive", test_files_of_an_archive);
  g_test_add_func("/several-copies/values-of-all-sheets", test_values_of_all_sheets);
  return g_test_run();
}
