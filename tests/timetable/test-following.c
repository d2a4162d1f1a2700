/* Decisions follow their bookings into later exports, and stay with their own file. */
#include "support/scenes.h"
#include "support/system.h"
#include "table/workbook-files.h"

#define HEADER "Room,Start,End,Guest,Rate,Last modified\n"
#define ROW(room, from, to, rest) room ",2024-01-15 " from ":00,2024-01-15 " to ":00," rest "\n"
#define ADA ROW("A", "09", "11", "Ada,25,1")
#define BEN ROW("A", "10", "12", "Ben,25,1")
#define BEN_IN_B ROW("B", "10", "12", "Ben,25,1")
#define CAI ROW("B", "15", "16", "Cai,25,1")
#define DAN ROW("C", "15", "16", "Dan,25,1")

static RsReview *open_files(const char *const *names) {
  g_autoptr(RsResult) result = NULL;
  MUST(result = rs_test_run_job(names, (RsJobOptions){.keep = RS_KEEP_ALL}, NULL, error));
  return review_result(result, "decisions");
}

static RsReview *open_as(const char *name, const char *text) {
  g_free(rs_test_write(name, text));
  return open_files((const char *[]){name, NULL});
}

static void assert_states(RsReview *review, const char *expected) {
  RsReviewCounts counts = rs_review_get_counts(review);
  g_autofree char *found =
      g_strdup_printf("%u applied, %u done, %u out of date", (guint)counts.applied,
                      (guint)counts.done, (guint)counts.out_of_date);
  g_assert_cmpstr(found, ==, expected);
}

static void assert_export(const char *name, const char *text, const char *states,
                          const char *corrected) {
  g_autoptr(RsReview) review = open_as(name, text);
  assert_states(review, states);
  assert_corrected(review, corrected ? corrected : text);
}

#define NONE "0 applied, 0 done, 0 out of date"
#define APPLIED "1 applied, 0 done, 0 out of date"
#define DONE "0 applied, 1 done, 0 out of date"
#define OUT_OF_DATE "0 applied, 0 done, 1 out of date"

static void move_ben(const char *name) {
  g_autoptr(RsReview) review = open_as(name, HEADER ADA BEN CAI);
  move_row(review, 3, "B");
}

static void test_other_cells_may_change(void) {
  move_ben("in.csv");
  assert_export("in.csv", HEADER CAI ROW("A", "10", "12", "Ben,30,2") ADA, APPLIED,
                HEADER CAI ROW("B", "10", "12", "Ben,30,2") ADA);
#define RESAVED(room)                                                                              \
  "Guest;Room;Start;End\r\nAda;A;1/15/2024 9:00 AM;1/15/2024 11:00 AM\r\nBen ;" room               \
  ";1/15/2024 10:00 AM;1/15/2024 12:00 PM\r\nCai;B;1/15/2024 3:00 PM;1/15/2024 4:00 PM\r\n"
  assert_export("resaved.csv", RESAVED("A"), APPLIED, RESAVED("B"));
  assert_export("in.csv", HEADER ADA ROW("A", "10", "12", "Eve,25,1") CAI, OUT_OF_DATE, NULL);
  assert_export("in.csv", HEADER ADA ROW("A", "10", "13", "Ben,25,1") CAI, OUT_OF_DATE, NULL);
}

/* With none of its bookings left, a file is known only by its name. */
static void test_letter_case_of_the_name(void) {
  move_ben("é.csv");
  assert_export("É.CSV", HEADER ROW("A", "09", "11", "Eve,25,1") DAN,
                RS_TEST_ON_WINDOWS ? OUT_OF_DATE : NONE, NULL);
}

static void test_a_code_may_lose_its_zeros(void) {
#define CODED(zeros, room)                                                                         \
  "Room,Start,End,Confirmation number\n" ROW("A", "09", "11", zeros "41")                          \
      ROW(room, "10", "12", zeros "42") ROW("B", "15", "16", zeros "43")
  g_autoptr(RsReview) review = open_as("in.csv", CODED("00", "A"));
  move_row(review, 3, "B");
  assert_export("saved.csv", CODED("", "A"), APPLIED, CODED("", "B"));
}

static char *make_sheet(const char *text) {
  GString *xml = g_string_new(NULL);
  g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
  for (GStrv row = rows; **row; row++) {
    g_autoptr(GString) cells = g_string_new(*row);
    g_string_replace(cells, ",", "</t></is></c><c t='inlineStr'><is><t>", 0);
    g_string_append_printf(xml, "<row><c t='inlineStr'><is><t>%s</t></is></c></row>", cells->str);
  }
  return g_string_free(xml, FALSE);
}

/* With a source for each sheet. */
static RsReview *open_book(const char *may, const char *june) {
  static const char *const sheets[] = {"May", "June"};
  g_autofree char *first = make_sheet(may);
  g_autofree char *second = make_sheet(june);
  g_autoptr(GString) bytes = make_workbook(
      (Book){"<sheet name='May' r:id='one'/><sheet name='June' r:id='two'/>", first, second});
  g_autofree char *path = rs_test_write_bytes("book.xlsx", bytes->str, bytes->len);
  g_autoptr(RsScratch) scratch = rs_scratch_new(rs_test_folder());
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
  for (guint i = 0; i < G_N_ELEMENTS(sheets); i++) {
    g_autoptr(RsReadOptions) options = rs_read_options_new();
    RsSource *source = NULL;
    MUST(rs_read_options_set(options, "sheet", sheets[i], error) &&
         (source = rs_source_open(path, options, scratch, NULL, error)));
    g_ptr_array_add(sources, source);
  }
  g_autoptr(RsJob) job = rs_job_new(
      &(RsJobOptions){.sources = sources, .scratch = scratch, .keep = RS_KEEP_ALL}, NULL);
  MUST(rs_job_run(job, error));
  return review_result(rs_job_get_result(job), "decisions");
}

static void test_another_sheet(void) {
  g_autoptr(RsReview) before = open_book(HEADER ADA BEN, HEADER CAI);
  decide(before, (RsDecision){RS_ACTION_MOVE, 1, find_room(before, "B")});
  g_autoptr(RsReview) after =
      open_book(HEADER ADA CAI, "Room,Start,End,Customer\n" ROW("A", "10", "12", "Ben"));
  assert_states(after, APPLIED);
  g_assert_cmpuint(rs_review_get_counts(after).groups, ==, 0);
  g_assert_cmpstr(rs_review_get_path(after, 0), ==, rs_review_get_path(after, 1));
}

#define WALK_IN(room, rest) ROW(room, "09", "11", "," rest)

static void test_alike_rows_are_told_apart_or_left(void) {
  g_autoptr(RsReview) review =
      open_as("in.csv", HEADER WALK_IN("A", "25,1") WALK_IN("A", "30,1") CAI);
  move_row(review, 3, "B");
  assert_export("in.csv", HEADER WALK_IN("A", "30,1") WALK_IN("A", "25,2") CAI, APPLIED,
                HEADER WALK_IN("B", "30,1") WALK_IN("A", "25,2") CAI);
  assert_export("in.csv", HEADER WALK_IN("A", "25,2") WALK_IN("A", "30,2") CAI, OUT_OF_DATE, NULL);
  assert_export("in.csv", HEADER WALK_IN("A", "25,1") CAI, OUT_OF_DATE, NULL);
  assert_export("in.csv", HEADER WALK_IN("A", "25,1") WALK_IN("B", "30,2") CAI, DONE, NULL);
}

static void test_a_newcomer_is_not_mistaken(void) {
  g_autoptr(RsReview) review = open_as("in.csv", HEADER WALK_IN("A", "25,1") BEN CAI);
  move_row(review, 2, "B");
  assert_export("in.csv", HEADER WALK_IN("A", "30,2") WALK_IN("A", "25,2") BEN CAI, OUT_OF_DATE,
                NULL);
}

static void test_duplicates(void) {
  g_autoptr(RsReview) named = open_as("in.csv", HEADER ADA ADA ADA CAI);
  decide(named, (RsDecision){RS_ACTION_REMOVE, find_row(named, 3)});
  decide(named, (RsDecision){RS_ACTION_REMOVE, find_row(named, 4)});
  g_autoptr(RsReview) later = open_as("in.csv", HEADER ROW("A", "09", "11", "Ada,25,2")
                                                    ROW("A", "09", "11", "Ada,25,3") ADA CAI);
  g_assert_cmpuint(rs_review_get_counts(later).removed, ==, 2);
  assert_export("in.csv", HEADER ADA ADA CAI, "0 applied, 1 done, 1 out of date", NULL);
  assert_export("in.csv", HEADER ADA CAI, "0 applied, 2 done, 0 out of date", NULL);

  g_autoptr(RsReview) nameless =
      open_as("other.csv", HEADER WALK_IN("X", "25,1") WALK_IN("X", "25,1"));
  decide(nameless, (RsDecision){RS_ACTION_REMOVE, 1});
  assert_export("other.csv", HEADER WALK_IN("X", "25,2") WALK_IN("X", "25,2"), APPLIED,
                HEADER WALK_IN("X", "25,2"));
  assert_export("other.csv", HEADER WALK_IN("X", "25,1") WALK_IN("X", "30,1"), OUT_OF_DATE, NULL);
}

static void test_changes_that_the_export_holds(void) {
  g_autoptr(RsReview) review = open_as("in.csv", HEADER ADA BEN CAI);
  move_row(review, 3, "B");
  decide(review,
         (RsDecision){RS_ACTION_RETIME, find_row(review, 3), .time = {AT(12, 0), AT(14, 0)}});
#define ALL_DONE HEADER ADA ROW("B", "12", "14", "Ben,25,1") CAI
  assert_export("half.csv", HEADER ADA BEN_IN_B CAI, "1 applied, 1 done, 0 out of date", ALL_DONE);
  g_autoptr(RsReview) again = open_as("corrected.csv", ALL_DONE);
  assert_states(again, "0 applied, 2 done, 0 out of date");
  g_assert_false(rs_review_get_counts(again).can_undo);
  g_autoptr(GPtrArray) list = NULL;
  MUST(list = rs_review_list_decisions(again, 1, 9, error));
  const RsShownChange *shown = list->pdata[0];
  g_assert_cmpint(shown->state, ==, RS_DECISION_DONE);
  g_assert_cmpstr(shown->what, ==, "Move to B");
  g_assert_cmpstr(shown->where, ==, "Row 3");
}

static void test_moved_back_stays_back(void) {
  move_ben("in.csv");
  g_autoptr(RsReview) review = open_as("in.csv", HEADER ADA BEN_IN_B CAI);
  move_row(review, 3, "A");
  assert_export("in.csv", HEADER ADA BEN CAI, "0 applied, 2 done, 0 out of date", NULL);
}

#define NORTH HEADER ROW("A", "09", "11", "Nils,25,1") ROW("A", "10", "12", "Olga,25,1") CAI

static void test_each_file_has_its_own(void) {
  move_ben("south.csv");
  g_autoptr(RsReview) north = open_as("north.csv", NORTH);
  assert_states(north, NONE);
  move_row(north, 2, "B");
  MUST(rs_review_undo(north, error) && rs_review_undo(north, error) &&
       rs_review_redo(north, error));
  assert_export("south (1).csv", HEADER DAN ADA BEN CAI, APPLIED, HEADER DAN ADA BEN_IN_B CAI);

  g_autoptr(RsReview) both = open_files((const char *[]){"north.csv", "south.csv", NULL});
  assert_states(both, "2 applied, 0 done, 0 out of date");
  MUST(rs_review_forget(north, FALSE, error) && rs_review_refresh(both, error));
  assert_states(both, APPLIED);
}

static void test_other_bookings_under_the_same_name(void) {
  move_ben("export.csv");
  g_autoptr(RsReview) other =
      open_as("export.csv", HEADER ROW("X", "08", "18", "Xia,1,1") ROW("Y", "19", "20", "Yan,1,1"));
  assert_states(other, NONE);
  move_row(other, 2, "Y");
  assert_export("export.csv", HEADER ADA BEN CAI, APPLIED, HEADER ADA BEN_IN_B CAI);
}

static void test_a_step_about_two_files(void) {
  g_free(rs_test_write("a.csv", HEADER ADA CAI));
  g_free(rs_test_write("b.csv", HEADER BEN DAN));
  g_autoptr(RsReview) both = open_files((const char *[]){"a.csv", "b.csv", NULL});
  decide(both, (RsDecision){RS_ACTION_ACCEPT, 0});
  g_autoptr(RsReview) again = open_files((const char *[]){"b.csv", "a.csv", NULL});
  g_assert_cmpuint(rs_review_get_counts(again).accepted, ==, 1);
  MUST(rs_review_undo(again, error));
  assert_states(again, NONE);
  MUST(rs_review_redo(again, error));
  g_autoptr(RsReview) one = open_files((const char *[]){"b.csv", NULL});
  assert_states(one, APPLIED);
  MUST(rs_review_undo(one, error) && rs_review_refresh(both, error));
  assert_states(both, APPLIED);
}

/* Two houses with the same rooms and slots, each half full, and no names. Some days
 * are in one export only. */
static char *make_house(guint32 seed, int first_day, gboolean backwards) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
  GString *text = g_string_new(NULL);
  for (int i = 0; i < 28 * 20; i++) {
    int day = 1 + i / 20;
    g_autofree char *row = g_strdup_printf("%d,2024-01-%02d 09:00,2024-01-%02d 10:00,%d\n",
                                           100 + i % 20, day, day, first_day);
    if (g_rand_int_range(rand, 0, 2) && day >= first_day && day < first_day + 21)
      g_string_insert(text, backwards ? 0 : -1, row);
  }
  g_string_append(
      text, "100,2024-01-15 12:00,2024-01-15 14:00,0\n100,2024-01-15 13:00,2024-01-15 15:00,0\n");
  return g_string_free(g_string_prepend(text, "Room,Start,End,Version\n"), FALSE);
}

static void test_nameless_houses(void) {
  for (guint32 seed = 0; seed < 8; seed++) {
    g_autofree char *south = make_house(2 * seed, 1, FALSE);
    g_autofree char *north = make_house(2 * seed + 1, 1, FALSE);
    g_autofree char *next_week = make_house(2 * seed, 8, TRUE);
    g_autoptr(RsReview) review = open_as("south.csv", south);
    g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
    MUST(rs_proposal_apply(proposal, NULL, error));
    g_autoptr(RsReview) other = open_as("north.csv", north);
    assert_states(other, NONE);
    g_autoptr(RsReview) later = open_as("south, week 2.csv", next_week);
    assert_states(later, APPLIED);
    MUST(rs_review_forget(review, TRUE, error));
  }
}

static void decide_at_random(RsReview *review, GRand *rand) {
  RsCounts counts = rs_result_get_counts(rs_review_get_result(review));
  for (guint turn = 0; turn < 8; turn++) {
    RsDecision decision;
    MUST(rs_review_get_decision(review, (guint64)g_rand_int_range(rand, 0, (int)counts.bookings),
                                &decision, error));
    gint64 shift = RS_DAY * g_rand_int_range(rand, -1, 2);
    decision.action = (RsAction)g_rand_int_range(rand, 0, RS_ACTION_NONE);
    decision.room = (guint64)g_rand_int_range(rand, 0, (int)counts.rooms);
    decision.time = (RsPeriod){decision.time.from + shift, decision.time.to + shift};
    rs_review_decide(review, &decision, NULL);
  }
  g_autoptr(RsProposal) proposal = propose(review, RS_KEEP_MOST);
  MUST(rs_proposal_apply(proposal, NULL, error));
}

/* In another order, and with a new column. */
static char *export_again(const char *text, GRand *rand) {
  g_auto(GStrv) rows = g_strsplit_set(text, "\r\n", -1);
  GString *again = g_string_new(NULL);
  for (GStrv row = rows + 1; *row; row++) {
    g_autofree char *line = g_strconcat(*row, ",7\n", NULL);
    if (**row)
      g_string_insert(again, g_rand_boolean(rand) ? 0 : -1, line);
  }
  g_autofree char *header = g_strconcat(rows[0], ",Version\n", NULL);
  return g_string_free(g_string_prepend(again, header), FALSE);
}

static int compare_rows(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static GStrv sort_rows(const char *text) {
  GStrv rows = g_strsplit_set(text, "\r\n", -1);
  qsort(rows, g_strv_length(rows), sizeof *rows, compare_rows);
  return rows;
}

static RsReview *open_scene(const char *name, const char *text, RsRules *rules) {
  g_free(rs_test_write(name, text));
  g_autoptr(RsResult) result = check_file(name, rules);
  return review_result(result, "decisions");
}

static void test_any_decisions_follow(void) {
  for (guint32 seed = 0; seed < (g_test_slow() ? 1000 : 30); seed++) {
    g_test_message("seed %u", seed);
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autofree char *text = make_scene(rand, (Recipe){4, (guint)g_rand_int_range(rand, 2, 60), 2});
    g_autoptr(RsRules) rules = make_random_rules(rand);
    g_autoptr(RsReview) review = open_scene("in.csv", text, rules);
    decide_at_random(review, rand);
    RsReviewCounts then = rs_review_get_counts(review);
    g_autofree char *corrected = correct(review, NULL);

    g_autofree char *shuffled = export_again(text, rand);
    g_autoptr(RsReview) later = open_scene("later.csv", shuffled, rules);
    RsReviewCounts now = rs_review_get_counts(later);
    g_assert_cmpuint(now.applied, ==, then.decisions);
    g_assert_cmpuint(now.pairs, ==, then.pairs);
    g_assert_cmpuint(now.accepted, ==, then.accepted);
    g_assert_cmpuint(now.removed, ==, then.removed);

    g_autoptr(RsReview) copy = open_scene("copy.csv", corrected, rules);
    g_assert_cmpuint(rs_review_get_counts(copy).decisions, ==, then.decisions);
    /* Two bookings that look the same may have swapped rooms, and then swap again. */
    now = rs_review_get_counts(copy);
    g_assert_cmpuint(now.done + now.moved, >=, then.moved);
    g_autofree char *twice = correct(copy, NULL);
    g_auto(GStrv) found = sort_rows(twice);
    g_auto(GStrv) expected = sort_rows(corrected);
    g_assert_cmpstrv(found, expected);
    MUST(rs_review_forget(review, FALSE, error));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/following/other-cells-may-change", test_other_cells_may_change);
  g_test_add_func("/following/letter-case-of-the-name", test_letter_case_of_the_name);
  g_test_add_func("/following/a-code-may-lose-its-zeros", test_a_code_may_lose_its_zeros);
  g_test_add_func("/following/another-sheet", test_another_sheet);
  g_test_add_func("/following/alike-rows", test_alike_rows_are_told_apart_or_left);
  g_test_add_func("/following/a-newcomer", test_a_newcomer_is_not_mistaken);
  g_test_add_func("/following/duplicates", test_duplicates);
  g_test_add_func("/following/done", test_changes_that_the_export_holds);
  g_test_add_func("/following/moved-back", test_moved_back_stays_back);
  g_test_add_func("/following/each-file-has-its-own", test_each_file_has_its_own);
  g_test_add_func("/following/the-same-name", test_other_bookings_under_the_same_name);
  g_test_add_func("/following/a-step-about-two-files", test_a_step_about_two_files);
  g_test_add_func("/following/nameless-houses", test_nameless_houses);
  g_test_add_func("/following/any-decisions", test_any_decisions_follow);
  return g_test_run();
}
