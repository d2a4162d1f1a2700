/* Conflicts between the same rows count once, are listed once, and are accepted together. */
#include "support/reviews.h"

#include "check/distinct.h"
#include "support/cli.h"
#include "support/read-back.h"
#include "timetable/headline.h"
#include "view/shown-fold.h"

#define HEADER "Room,Start Date,End Date,Start Time,End Time,Days,Activity,Module\n"
#define TERM "2027-01-11,2027-03-29"
#define TIMETABLE                                                                                  \
  HEADER "A1," TERM ",09:00,11:00,Mon,Seminar,CS101\n"                                             \
         "A1," TERM ",10:00,12:00,Mon,Seminar,MA202\n"                                             \
         "A1," TERM ",09:00,10:00,Tue Thu,Seminar,CS101\n"                                         \
         "A1,2027-02-02,2027-02-02,09:30,10:30,Tue,Lab,PH303\n"                                    \
         "B2," TERM ",14:00,15:00,Mon,Lab,PH303\n"

static RsSelection *select_filled(RsTimetable *timetable, const RsFilter *filter) {
  RsSelection *selection = rs_selection_new(timetable, filter);
  MUST(rs_selection_fill(selection, NULL, error));
  return selection;
}

static void assert_headline(RsReview *review, const char *expected) {
  g_autoptr(RsTimetable) timetable = rs_review_ref_timetable(review);
  g_autofree char *headline = rs_timetable_headline(timetable);
  g_assert_cmpstr(headline, ==, expected);
}

static void test_one_card(void) {
  g_autoptr(RsReview) review = review_text(TIMETABLE, NULL, NULL);
  assert_headline(review, "2 conflicts found, at 13 meetings");
  g_autoptr(RsViewReader) reader = read_decided(review);
  g_autoptr(RsSelection) all = select_filled(rs_view_reader_get_timetable(reader), NULL);
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(all);
  g_assert_cmpuint(rs_selection_count_folds(all), ==, 2);
  g_assert_cmpuint(rs_selection_count_bookings(all), ==, 26);
  g_autoptr(RsShownFold) fold = rs_shown_fold_read(reader, selected, 0, NULL);
  g_assert_cmpstr(fold->when, ==, "12 times, 11 Jan to 29 Mar");
  g_assert_cmpstr(fold->weekdays, ==, "Mon");
  g_autofree char *name = rs_shown_group_name_row(fold->first, fold->first->rows[1]);
  g_assert_cmpstr(name, ==, "MA202");
  g_autofree char *dates = NULL;
  MUST(rs_shown_fold_name_meetings(reader, selected, &fold->fold, &dates, error));
  g_assert_true(g_str_has_prefix(dates, "11 Jan · 18 Jan · "));

  g_autoptr(RsSelection) late = select_filled(
      rs_view_reader_get_timetable(reader),
      &(RsFilter){.has_first_day = TRUE, .first_day = rs_date_to_day((RsDate){2027, 3, 15})});
  g_autoptr(RsSelectionReader) of_late = rs_selection_reader_new(late);
  g_autoptr(RsShownFold) rest = rs_shown_fold_read(reader, of_late, 0, NULL);
  g_assert_cmpuint(rs_selection_count_folds(late), ==, 1);
  g_assert_cmpstr(rest->when, ==, "3 times, 15 Mar to 29 Mar");
}

static void test_summary_and_exports(void) {
  g_free(rs_test_write("in.csv", "Class,Day,Period,Subject,Room,Weeks\n"
                                 "7A,Mon,1-2,Art,Studio,1-12\n8B,Mon,2,Music,Studio,1-12\n"
                                 "7A,Fri,3,French,West,1-12\n8B,Fri,3,Latin,West,3\n"));
  g_auto(RsTestRun) run = rs_test_cli("check in.csv", 0);
  rs_test_assert_contains(run.out, "1. Studio: 12 times, weeks 1 to 12 · Mon\n");
  rs_test_assert_contains(run.out, "2. West: Friday, week 3, period 3\n");
  rs_test_cli_expect("check in.csv --conflicts c.csv", "groups=13 distinct=2");
  g_autofree char *list = rs_test_read("c.csv");
  rs_test_assert_contains(list, "12,Studio,Week 12 Mon period 1,Week 12 Mon period 2,");
  rs_test_cli_expect("check in.csv --conflicts c.pdf", "distinct=2");
  g_autofree char *report = rs_test_read_pdf("c.pdf");
  rs_test_assert_contains(report, "Mon, week 1 · Mon, week 2 · ");
  rs_test_assert_contains(report, "Conflict 2");
  g_assert_null(strstr(report, "Conflict 3"));
  g_assert_null(strstr(report, "500"));
}

static void test_equal_names(void) {
  g_autoptr(RsResult) result =
      rs_test_check("Room,Start,End,Title,Notes,Unit of study\n"
                    "A,2027-01-11 09:00,2027-01-11 11:00,Seminar,,Algebra\n"
                    "A,2027-01-11 10:00,2027-01-11 12:00,Seminar,x,Botany\n",
                    NULL);
  g_autoptr(RsViewReader) reader = rs_view_reader_new(result);
  g_autoptr(RsShownGroup) group = rs_shown_group(reader, 0);
  g_autofree char *name = rs_shown_group_name_row(group, group->rows[1]);
  g_assert_cmpstr(name, ==, "Botany · Seminar");
}

static void test_accepting(void) {
  g_autoptr(RsReview) review = review_text(TIMETABLE, NULL, "decisions");
  decide(review, (RsDecision){RS_ACTION_ACCEPT, find_row(review, 3)});
  g_assert_cmpuint(rs_review_get_counts(review).accepted, ==, 12);
  assert_headline(review, "2 conflicts left, 1 of them accepted");
  g_autoptr(RsReview) next_day = review_text(TIMETABLE, NULL, "decisions");
  g_assert_cmpuint(rs_review_get_counts(next_day).accepted, ==, 12);
  MUST(rs_review_undo(review, error));
  assert_headline(review, "2 conflicts found, at 13 meetings");
}

static void test_rooms_at_once(void) {
  g_autoptr(RsReview) review = review_text(RS_TEST_HEADER DAY_ROW("A; B", "09:00", "11:00", "p")
                                               DAY_ROW("A; B", "10:00", "12:00", "q"),
                                           NULL, NULL);
  g_autoptr(RsViewReader) reader = read_decided(review);
  g_autoptr(RsSelection) all = select_filled(rs_view_reader_get_timetable(reader), NULL);
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(all);
  g_autoptr(RsShownFold) fold = rs_shown_fold_read(reader, selected, 0, NULL);
  g_assert_cmpuint(rs_view_get_counts(reader).distinct, ==, 1);
  g_assert_cmpstr(fold->where, ==, "A and others");
  g_assert_null(fold->weekdays);
}

/* The numbers of its rows, each once. */
static char *list_rows(RsViewReader *reader, guint64 index, guint n_rows) {
  RsGroup group = rs_view_group(reader, index);
  char *rows = g_strnfill(n_rows + 3, '.');
  for (guint64 i = 0; i < group.n_conflicts; i++)
    rows[rs_view_conflict(reader, group.first_conflict + i).booking.row.number] = 'x';
  rows[0] = group.accepted ? 'a' : '.';
  return rows;
}

static void compare_with_sets(RsReview *review, guint n_rows, RsOrder order) {
  g_autoptr(RsViewReader) reader = read_decided(review);
  g_autoptr(GHashTable) sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  RsCounts counts = rs_view_get_counts(reader);
  for (guint64 i = 0; i < counts.groups; i++)
    g_hash_table_add(sets, list_rows(reader, i, n_rows));
  g_assert_cmpuint(counts.distinct, ==, g_hash_table_size(sets));

  g_autoptr(RsSelection) all =
      select_filled(rs_view_reader_get_timetable(reader), &(RsFilter){.order = order});
  g_autoptr(RsSelectionReader) selected = rs_selection_reader_new(all);
  g_assert_cmpuint(rs_selection_count_folds(all), ==, counts.distinct);
  guint64 n_groups = 0;
  for (guint64 nth = 0; nth < counts.distinct; nth++) {
    RsFold fold;
    MUST(rs_selection_read_fold(selected, nth, &fold, error));
    g_autofree char *rows = list_rows(reader, fold.group, n_rows);
    g_assert_true(g_hash_table_remove(sets, rows));
    for (guint64 i = 0, group = 0; i < fold.n_groups; i++, n_groups++) {
      MUST(rs_selection_read_member(selected, &fold, i, &group, error));
      g_autofree char *own = list_rows(reader, group, n_rows);
      g_assert_cmpstr(own, ==, rows);
    }
  }
  g_assert_cmpuint(n_groups, ==, counts.groups);
}

static void test_random_timetables(void) {
  const char *const rooms[] = {"A", "B", "C", "A; B"}, *const days[] = {"Mon", "Tue", "Mon Tue"};
  g_autoptr(GRand) rand = g_rand_new_with_seed(14);
  for (guint round = 0; round < 12; round++) {
    g_autoptr(GString) text = g_string_new(HEADER);
    const guint n_rows = 14;
    for (guint i = 0; i < n_rows; i++) {
      int first = g_rand_int_range(rand, 0, 4), last = g_rand_int_range(rand, first, 4);
      int hour = g_rand_int_range(rand, 9, 14);
      g_string_append_printf(text, "%s,2027-03-%02d,2027-03-%02d,%d:00,%d:00,%s,Lab,M%u\n",
                             rooms[g_rand_int_range(rand, 0, 4)], 1 + 7 * first, 2 + 7 * last, hour,
                             hour + g_rand_int_range(rand, 1, 3),
                             days[g_rand_int_range(rand, 0, 3)], i);
    }
    g_autoptr(RsReview) review = review_text(text->str, NULL, NULL);
    compare_with_sets(review, n_rows, RS_ORDER_ROOM);
    RsCounts counts = rs_result_get_counts(rs_review_get_result(review));
    for (guint step = 0; step < 4; step++) {
      RsDecision decision = {step % 2 ? RS_ACTION_ACCEPT : RS_ACTION_MOVE,
                             (guint64)g_rand_int_range(rand, 0, (gint32)counts.bookings),
                             (guint64)g_rand_int_range(rand, 0, (gint32)counts.rooms)};
      if (rs_review_decide(review, &decision, NULL))
        compare_with_sets(review, n_rows, step % 3);
    }
  }
}

static void test_more_than_it_remembers(void) {
  enum { N_DIFFERENT = 30000 };
  g_autoptr(RsResult) result = rs_test_check(TIMETABLE, NULL);
  g_autoptr(RsDistinct) distinct = rs_distinct_new(rs_result_get_scratch(result));
  for (guint64 i = 0; i < (guint64)3 * N_DIFFERENT; i++)
    MUST(rs_distinct_add(distinct, (i % N_DIFFERENT + 1) * 0x9E3779B97F4A7C15, i >= N_DIFFERENT,
                         error));
  MUST(rs_distinct_add(distinct, RS_NEVER_REPEATS, 0, error));
  MUST(rs_distinct_finish(distinct, &(RsTuning){.memory = 1, .nothing_spare = TRUE}, error));
  g_assert_cmpuint(rs_distinct_count(distinct, 0), ==, N_DIFFERENT + 1);
  g_assert_cmpuint(rs_distinct_count(distinct, 1), ==, N_DIFFERENT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/folding/one-card", test_one_card);
  g_test_add_func("/folding/summary-and-exports", test_summary_and_exports);
  g_test_add_func("/folding/equal-names", test_equal_names);
  g_test_add_func("/folding/accepting", test_accepting);
  g_test_add_func("/folding/rooms-at-once", test_rooms_at_once);
  g_test_add_func("/folding/random-timetables", test_random_timetables);
  g_test_add_func("/folding/more-than-it-remembers", test_more_than_it_remembers);
  return g_test_run();
}
