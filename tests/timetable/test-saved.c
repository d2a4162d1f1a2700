/* The decisions file: next week's export, two windows, crashes, damage and other versions. */
#include "base/error.h"
#include "support/reviews.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define P DAY_ROW("A", "09:00", "11:00", "p")
#define Q DAY_ROW("A", "10:00", "12:00", "q")
#define R DAY_ROW("B", "13:00", "15:00", "r")
#define S DAY_ROW("B", "14:00", "16:00", "s")
#define Q_IN_B DAY_ROW("B", "10:00", "12:00", "q")
#define S_IN_A DAY_ROW("A", "14:00", "16:00", "s")
#define WEEK RS_TEST_HEADER P Q R S

static RsReview *open_text(const char *text) {
  return review_text(text, NULL, "decisions");
}

static void save_two_steps(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  decide(review, (RsDecision){RS_ACTION_ACCEPT, find_row(review, 4), .note = "Agreed"});
  move_row(review, 3, "B");
}

/* Files that users have saved must go on working. */
static void test_version_1(void) {
  save_two_steps();
  rs_test_assert_file(
      "decisions",
      "roomsort-decisions 1 0000000000000143 c5766eaed1a6b28b\n"
      "step\t2\tin.csv\tAgreed\n"
      "accept\t3e947d885a4bb499df614337bcf7205f\t1\t1\t\tB\t1705323600\t1705330800\t0\t0\t0\tr\n"
      "accept\t4665a28bf11a1445b58b2befd2d9d514\t1\t1\t\tB\t1705327200\t1705334400\t0\t0\t0\ts\n"
      "step\t1\tin.csv\t\n"
      "move\t1f2995581542a6d2eb61e652477a1947\t1\t1\t\tA\t1705312800\t1705320000\t0\t0\t0\tq\t\tB"
      "\n");
}

static void test_next_weeks_export(void) {
  save_two_steps();
  g_autoptr(RsReview) review = open_text("GuestName;Room;StartDate;StartTime;EndDate;EndTime\n"
                                         "s;\"B\";2024-01-15;14:00;2024-01-15;16:00\n"
                                         "new;A;2024-01-16;10:00;2024-01-16;12:00\n"
                                         "q;A;2024-01-15;10:00;2024-01-15;12:30\n"
                                         "r;B;2024-01-15;13:00;2024-01-15;15:00\n"
                                         "p;A;2024-01-15;09:00;2024-01-15;11:00\n");
  g_assert_false(get_group(review, 0).accepted);
  g_assert_true(get_group(review, 1).accepted);
  RsReviewCounts counts = rs_review_get_counts(review);
  g_assert_cmpuint(counts.moved, ==, 0);
  g_assert_cmpuint(counts.decisions, ==, 3);
  g_assert_cmpuint(counts.out_of_date, ==, 1);

  g_autoptr(GPtrArray) list = NULL;
  MUST(list = rs_review_list_decisions(review, 1, 10, error));
  g_assert_cmpuint(list->len, ==, 2);
  const RsShownChange *accepted = list->pdata[0], *stale = list->pdata[1];
  g_assert_cmpstr(accepted->where, ==, "Row 2");
  g_assert_cmpstr(accepted->note, ==, "Agreed");
  g_assert_cmpuint(stale->position, ==, RS_NONE);
  g_assert_cmpstr(stale->who, ==, "q");
  g_assert_cmpstr(stale->what, ==, "Move to B");
  MUST(rs_review_withdraw(review, stale->step, error));
  g_assert_cmpuint(rs_review_get_counts(review).out_of_date, ==, 0);
}

static void test_the_corrected_copy_is_not_corrected_again(void) {
  g_autoptr(RsReview) review = open_text(RS_TEST_HEADER P P P Q Q R);
  decide(review, (RsDecision){RS_ACTION_REMOVE, find_row(review, 3)});
  move_row(review, 5, "B");
  assert_corrected(review, RS_TEST_HEADER P P Q_IN_B Q R);
  g_autoptr(RsReview) again = open_text(RS_TEST_HEADER P P Q_IN_B Q R);
  g_assert_cmpuint(rs_review_get_counts(again).out_of_date, ==, 2);
  g_assert_false(rs_review_get_counts(again).can_undo);
}

static void test_two_windows(void) {
  g_autoptr(RsReview) one = open_text(WEEK);
  g_autoptr(RsReview) other = review_result(rs_review_get_result(one), "decisions");
  move_row(one, 3, "B");
  move_row(other, 5, "A");
  MUST(rs_review_refresh(one, error));
  assert_corrected(one, RS_TEST_HEADER P Q_IN_B R S_IN_A);
  MUST(rs_review_undo(one, error));
  g_assert_false(rs_review_get_counts(one).can_undo);
  MUST(rs_review_refresh(other, error));
  g_assert_cmpuint(rs_review_get_counts(other).groups, ==, 1);
  assert_corrected(other, RS_TEST_HEADER P Q R S_IN_A);
}

static void test_redo_after_a_restart(void) {
  save_two_steps();
  g_autoptr(RsReview) first = open_text(WEEK);
  MUST(rs_review_undo(first, error) && rs_review_undo(first, error));
  g_autoptr(RsReview) unrelated = open_text(RS_TEST_HEADER P S_IN_A);
  g_assert_false(rs_review_get_counts(unrelated).can_redo);

  g_autoptr(RsReview) second = open_text(WEEK);
  MUST(rs_review_redo(second, error));
  g_assert_cmpuint(rs_review_get_counts(second).accepted, ==, 1);
  assert_corrected(second, WEEK);
  MUST(rs_review_redo(second, error));
  assert_corrected(second, RS_TEST_HEADER P Q_IN_B R S);

  MUST(rs_review_undo(second, error));
  move_row(second, 5, "A");
  g_autoptr(RsReview) third = open_text(WEEK);
  g_assert_false(rs_review_get_counts(third).can_redo);
}

#define N_RACED 25

static gpointer retime_often(gpointer review) {
  for (gint64 i = 0; i < N_RACED; i++) {
    gint64 start = AT(100 + 2 * i, 0) + (gint64)(GPOINTER_TO_SIZE(review) % 3571);
    decide(review, (RsDecision){RS_ACTION_RETIME, 0, 0, {start, start + RS_HOUR}});
  }
  return NULL;
}

static void test_two_windows_at_once(void) {
  g_autoptr(RsReview) one = open_text(WEEK);
  g_autoptr(RsReview) other = review_result(rs_review_get_result(one), "decisions");
  GThread *thread = g_thread_new("other", retime_often, other);
  retime_often(one);
  g_thread_join(thread);
  g_autoptr(RsReview) third = review_result(rs_review_get_result(one), "decisions");
  g_assert_cmpuint(rs_review_get_counts(third).decisions, ==, (guint64)2 * N_RACED);
}

static void write_bytes(const char *text, gsize length) {
  g_autofree char *path = rs_test_path("decisions");
  g_remove(path);
  MUST(g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, error));
}

/* Until the first line is rewritten, any part of a new step may have reached the disk. */
static void test_a_crash_while_saving(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  move_row(review, 3, "B");
  g_autofree char *before = rs_test_read("decisions");
  move_row(review, 5, "A");
  g_autofree char *torn = rs_test_read("decisions");
  g_autofree char *after = g_strdup(torn);
  rs_put_span(torn, rs_span_of(before));
  for (gsize length = strlen(before); length <= strlen(torn); length += 7) {
    write_bytes(torn, length);
    g_autoptr(RsReview) again = review_result(rs_review_get_result(review), "decisions");
    g_assert_cmpuint(rs_review_get_counts(again).decisions, ==, 1);
    move_row(again, 5, "A");
    rs_test_assert_file("decisions", after);
  }
}

static void assert_refused(RsResult *result, const char *text, gsize length, const char *cause) {
  write_bytes(text, length);
  g_autofree char *path = rs_test_path("decisions");
  g_autoptr(GError) error = NULL;
  g_assert_null(rs_review_open(result, path, NULL, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_INPUT);
  rs_test_assert_contains(error->message, cause);
  g_autofree char *left = rs_test_read("decisions");
  g_assert_cmpmem(left, strlen(left), text, length);
}

static void test_damage_is_reported_and_left(void) {
  save_two_steps();
  g_autoptr(RsResult) result = check_file("in.csv", NULL);
  g_autofree char *text = rs_test_read("decisions");
  for (gsize i = 1, length = strlen(text); i < length; i += 3) {
    assert_refused(result, text, i, "is damaged");
    text[i] ^= 1;
    assert_refused(result, text, length, "is damaged");
    text[i] ^= 1;
  }
  const char *newer = "roomsort-decisions 2 and whatever it then holds";
  assert_refused(result, newer, strlen(newer), "newer version");

  g_autofree char *path = rs_test_path("decisions");
  g_autofree char *aside = NULL;
  MUST(aside = rs_review_set_file_aside(path, error));
  rs_test_assert_file("decisions.old-1", newer);
  g_autoptr(RsReview) afresh = review_result(result, "decisions");
  g_assert_cmpuint(rs_review_get_counts(afresh).decisions, ==, 0);
}

static void test_damage_while_open(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  move_row(review, 3, "B");
  write_bytes("other", 5);
  g_assert_false(rs_review_undo(review, NULL));
  rs_test_assert_file("decisions", "other");
  g_assert_cmpuint(rs_review_get_counts(review).moved, ==, 1);
  g_autofree char *path = rs_test_path("decisions");
  g_remove(path);
  g_assert_false(rs_review_undo(review, NULL));
  assert_corrected(review, RS_TEST_HEADER P Q_IN_B R S);
}

static void test_a_full_disk_decides_nothing(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  move_row(review, 3, "B");
  g_autofree char *before = rs_test_read("decisions");
  RsDecision decision = {RS_ACTION_MOVE, find_row(review, 5), find_room(review, "A")};
  struct rlimit usual;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){strlen(before) + 20, usual.rlim_max}));
  gboolean decided = rs_review_decide(review, &decision, NULL);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));
  g_assert_false(decided);
  g_assert_cmpuint(rs_review_get_counts(review).moved, ==, 1);
  decide(review, decision);
  g_autoptr(RsReview) again = open_text(WEEK);
  g_assert_cmpuint(rs_review_get_counts(again).moved, ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/saved/next-weeks-export", test_next_weeks_export);
  g_test_add_func("/saved/not-corrected-again", test_the_corrected_copy_is_not_corrected_again);
  g_test_add_func("/saved/two-windows", test_two_windows);
  g_test_add_func("/saved/two-windows-at-once", test_two_windows_at_once);
  g_test_add_func("/saved/redo-after-a-restart", test_redo_after_a_restart);
  g_test_add_func("/saved/crash", test_a_crash_while_saving);
  g_test_add_func("/saved/damage", test_damage_is_reported_and_left);
  g_test_add_func("/saved/damage-while-open", test_damage_while_open);
  g_test_add_func("/saved/full-disk", test_a_full_disk_decides_nothing);
  g_test_add_func("/saved/version-1", test_version_1);
  return g_test_run();
}
