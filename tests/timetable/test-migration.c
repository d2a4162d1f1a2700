/* The decisions that 0.1.0 saved; see released/README.md. */
#include "base/error.h"
#include "support/reviews.h"

#include <glib/gstdio.h>

#define OLD_FILE "decisions/ec886fb54ae31c6a1dbe4aa8a237e5f0.txt"

static void restore(const char *name, const char *as) {
  g_autofree char *folder = rs_test_path("decisions");
  g_autofree char *text = rs_test_read_released("0.1.0", name);
  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
  g_free(rs_test_write(as, text));
}

static RsReview *open_as(const char *name, const char *as) {
  restore(name, as);
  g_autoptr(RsResult) result = check_file(as, NULL);
  return review_result(result, "decisions");
}

static void test_opens_whole(void) {
  restore(OLD_FILE, OLD_FILE);
  g_autofree char *corrected = rs_test_read_released("0.1.0", "south-corrected.csv");
  /* The second time it is read from the new file. */
  for (guint time = 0; time < 2; time++) {
    g_autoptr(RsReview) review = open_as("south.csv", "south.csv");
    RsReviewCounts counts = rs_review_get_counts(review);
    g_assert_cmpuint(counts.decisions, ==, 7);
    g_assert_cmpuint(counts.applied, ==, 7);
    g_assert_cmpuint(counts.accepted, ==, 1);
    assert_corrected(review, corrected);
    RsDecision accepted;
    MUST(rs_review_get_decision(review, find_row(review, 6), &accepted, error));
    g_assert_cmpstr(accepted.note, ==, "Agreed:\t50% each");

    MUST(rs_review_redo(review, error));
    g_assert_cmpuint(rs_review_get_counts(review).moved, ==, 3);
    MUST(rs_review_undo(review, error) && rs_review_undo(review, error));
    g_assert_cmpuint(rs_review_get_counts(review).decisions, ==, 5);
    MUST(rs_review_redo(review, error));
  }
  g_autoptr(RsReview) north = open_as("north.csv", "north.csv");
  g_assert_cmpuint(rs_review_get_counts(north).decisions, ==, 1);
  g_assert_cmpuint(rs_review_get_counts(north).moved, ==, 1);
  g_autofree char *old = rs_test_read_released("0.1.0", OLD_FILE);
  rs_test_assert_file(OLD_FILE, old);
}

static void test_then_follows_its_bookings(void) {
  restore(OLD_FILE, OLD_FILE);
  g_autoptr(RsReview) renamed = open_as("south.csv", "week 2.csv");
  g_assert_cmpuint(rs_review_get_counts(renamed).applied, ==, 7);
  g_autoptr(RsReview) corrected = open_as("south-corrected.csv", "week 3.csv");
  g_assert_cmpuint(rs_review_get_counts(corrected).done, ==, 5);
  g_assert_cmpuint(rs_review_get_counts(corrected).applied, ==, 2);
}

static void test_what_is_out_of_date_is_kept(void) {
  restore(OLD_FILE, OLD_FILE);
  g_autoptr(RsReview) changed = open_as("south-corrected.csv", "south.csv");
  g_assert_cmpuint(rs_review_get_counts(changed).decisions, ==, 7);
  g_assert_cmpuint(rs_review_get_counts(changed).out_of_date, ==, 5);
  g_autoptr(RsReview) original = open_as("south.csv", "south.csv");
  g_assert_cmpuint(rs_review_get_counts(original).applied, ==, 7);
}

static void test_forgetting_reaches_the_old_file(void) {
  restore(OLD_FILE, OLD_FILE);
  g_autoptr(RsReview) south = open_as("south.csv", "south.csv");
  MUST(rs_review_forget(south, FALSE, error));
  g_autofree char *left = read_decisions_folder();
  g_assert_null(strstr(left, "Ben"));
  g_assert_null(strstr(left, "south"));
  g_autoptr(RsReview) again = open_as("south.csv", "south.csv");
  g_assert_cmpuint(rs_review_get_counts(again).decisions, ==, 0);
  g_autoptr(RsReview) north = open_as("north.csv", "north.csv");
  g_assert_cmpuint(rs_review_get_counts(north).moved, ==, 1);
  MUST(rs_review_forget(north, FALSE, error));
  g_autofree char *nothing = read_decisions_folder();
  g_assert_cmpstr(nothing, ==, "");
}

static void test_a_damaged_old_file(void) {
  restore("south.csv", "south.csv");
  g_free(rs_test_write(OLD_FILE, "roomsort-decisions 1 cut"));
  g_autoptr(RsResult) result = check_file("south.csv", NULL);
  g_autofree char *folder = rs_test_path("decisions");
  g_autoptr(GError) refusal = NULL;
  g_assert_null(rs_review_open(result, folder, NULL, &refusal));
  g_assert_error(refusal, RS_ERROR, RS_ERROR_INPUT);
  g_autofree char *aside = NULL;
  g_autoptr(RsReview) review = NULL;
  MUST(review = rs_review_open_afresh(result, folder, &aside, NULL, error));
  rs_test_assert_file(OLD_FILE ".old-1", "roomsort-decisions 1 cut");
  MUST(rs_review_forget(review, FALSE, error));
  g_assert_false(g_file_test(aside, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/migration/opens-whole", test_opens_whole);
  g_test_add_func("/migration/then-follows-its-bookings", test_then_follows_its_bookings);
  g_test_add_func("/migration/out-of-date-is-kept", test_what_is_out_of_date_is_kept);
  g_test_add_func("/migration/forgetting", test_forgetting_reaches_the_old_file);
  g_test_add_func("/migration/damaged", test_a_damaged_old_file);
  return g_test_run();
}
