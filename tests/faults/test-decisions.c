/* Makes the first flush fail while a decision is saved, then the second, and so on to the last. */
#include "support/hooks.h"
#include "support/reviews.h"

#define ROWS                                                                                       \
  RS_TEST_HEADER DAY_ROW("A", "09:00", "11:00", "p") DAY_ROW("A", "10:00", "12:00", "q")           \
      DAY_ROW("B", "13:00", "15:00", "r")

static const gsize FIRST_LINE = sizeof "roomsort-decisions 2 0123456789abcdef 0123456789abcdef";

static void spoil_first_line(RsFile *file) {
  g_assert_true(rs_file_write_at(file, FIRST_LINE, "?", 1, NULL));
}

static void assert_moved(RsReview *review, guint64 moved) {
  MUST(rs_review_refresh(review, error));
  g_assert_cmpuint(rs_review_get_counts(review).moved, ==, moved);
  g_autoptr(RsReview) again = review_result(rs_review_get_result(review), "decisions");
  g_assert_cmpuint(rs_review_get_counts(again).moved, ==, moved);
}

static void test_every_flush(void) {
  for (int flush = 1;; flush++) {
    g_autoptr(RsReview) review = review_text(ROWS, NULL, "decisions");
    RsDecision move = {RS_ACTION_MOVE, find_row(review, 3), find_room(review, "B")};
    g_autoptr(GError) error = NULL;
    rs_test_flushes_left = flush;
    gboolean decided = rs_review_decide(review, &move, &error);
    gboolean struck = rs_test_flushes_left <= 0;
    rs_test_flushes_left = 0;
    g_assert_true(decided != struck);
    if (decided) {
      g_assert_cmpint(flush, >, 2);
      return;
    }
    rs_test_assert_contains(error->message, RS_TEST_FLUSH_FAILURE);
    assert_moved(review, 0);
    decide(review, move);
    assert_moved(review, 1);
    g_assert_true(rs_review_forget(review, FALSE, NULL));
  }
}

static void test_every_flush_of_two_files(void) {
  g_free(rs_test_write("a.csv", RS_TEST_HEADER DAY_ROW("A", "09:00", "11:00", "p")));
  g_free(rs_test_write("b.csv", RS_TEST_HEADER DAY_ROW("A", "10:00", "12:00", "q")));
  g_autoptr(RsResult) result = NULL;
  MUST(result = rs_test_run_job((const char *[]){"a.csv", "b.csv", NULL},
                                (RsJobOptions){.keep = RS_KEEP_ALL}, NULL, error));
  for (int flush = 1, decided = FALSE; !decided; flush++) {
    g_autoptr(RsReview) review = review_result(result, "decisions");
    rs_test_flushes_left = flush;
    decided = rs_review_decide(review, &(RsDecision){RS_ACTION_ACCEPT, 0}, NULL);
    rs_test_flushes_left = 0;
    g_autoptr(RsReview) again = review_result(result, "decisions");
    g_assert_cmpuint(rs_review_get_counts(again).decisions, ==, decided ? 2 : 0);
    g_assert_false(rs_review_get_counts(again).can_redo);
    g_assert_true(!decided || flush > 4);
    MUST(rs_review_forget(review, FALSE, error));
  }
}

static void test_saved_but_not_taken_in(void) {
  g_autoptr(RsReview) review = review_text(ROWS, NULL, "decisions");
  rs_test_at_struck_flush = spoil_first_line;
  rs_test_flushes_left = 3; /* of the lines, after those of the new file and its name */
  move_row(review, 3, "B");
  rs_test_at_struck_flush = NULL;
  g_assert_false(rs_review_refresh(review, NULL));
  g_assert_cmpuint(rs_review_get_counts(review).moved, ==, 0);

  g_autofree char *text = NULL;
  MUST(g_file_get_contents(rs_review_get_path(review, 0), &text, NULL, error));
  text[FIRST_LINE] = 's';
  MUST(g_file_set_contents(rs_review_get_path(review, 0), text, -1, error));
  assert_moved(review, 1);
  g_assert_true(rs_review_get_counts(review).can_undo);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/decisions/every-flush", test_every_flush);
  g_test_add_func("/decisions/every-flush-of-two-files", test_every_flush_of_two_files);
  g_test_add_func("/decisions/saved-but-not-taken-in", test_saved_but_not_taken_in);
  return g_test_run();
}
