/* The decisions file: next week's export, two windows, crashes, damage and other versions. */
#include "base/error.h"
#include "base/journal.h"
#include "base/platform/platform.h"
#include "support/reviews.h"
#include "support/system.h"

#include <glib/gstdio.h>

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

/* The decisions file of in.csv, within the test's folder. */
static const char *get_name(void) {
  g_autofree char *path = rs_test_path("in.csv");
  g_autofree char *canonical = g_canonicalize_filename(path, NULL);
  g_autofree char *folded = rs_path_fold(canonical);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folded, -1);
  g_autofree char *name = g_strdup_printf("decisions/%.32s-1.decisions", digest);
  return g_intern_string(name);
}

static void write_journal(const char *lines) {
  g_autofree char *path = rs_test_path(get_name());
  RsJournal *journal = rs_journal_new(path, "roomsort-decisions", 2);
  g_auto(GStrv) list = g_strsplit(lines, "\n", -1);
  MUST(rs_journal_begin(journal, TRUE, NULL, error));
  for (GStrv line = list; **line; line++) {
    g_autofree char *whole = g_strconcat(*line, "\n", NULL);
    rs_journal_append(journal, rs_span_of(whole));
  }
  MUST(rs_journal_commit(journal, error));
  rs_journal_end(journal);
  rs_journal_free(journal);
}

#define MOVE_Q                                                                                     \
  "move\t775a9e78fdf5aad70000000000000000\t1\t1\t1\t1\t\tA\t1705312800\t1705320000\t0\t0\t0\tq\t"  \
  "\tB\n"

/* Files that users have saved must go on working. */
static void test_version_2(void) {
  write_journal("step\t1705000000000000\t1\tin.csv\t\n" MOVE_Q
                "undo\t1705000000000000\t1705000000000001\n");
  g_autoptr(RsReview) review = open_text(WEEK);
  MUST(rs_review_redo(review, error) && rs_review_undo(review, error));
  move_row(review, 3, "B");
  g_autofree char *text = rs_test_read(get_name());
  g_assert_true(g_str_has_prefix(text, "roomsort-decisions 2 "));
  rs_test_assert_contains(text, "\nredo\t1705000000000000\t");
  g_assert_true(g_str_has_suffix(text, "\t1\tin.csv\t\n" MOVE_Q));
}

static void test_forgetting(void) {
  save_two_steps();
  g_autoptr(RsReview) one = open_text(WEEK);
  g_autoptr(RsReview) other = open_text(WEEK);
  MUST(rs_review_undo(one, error) && rs_review_forget(one, FALSE, error));
  g_autofree char *left = read_decisions_folder();
  g_assert_cmpstr(left, ==, "");
  RsReviewCounts counts = rs_review_get_counts(one);
  g_assert_false(counts.decisions || counts.accepted || counts.can_undo || counts.can_redo);
  move_row(other, 5, "A");
  MUST(rs_review_refresh(one, error));
  assert_corrected(one, RS_TEST_HEADER P Q R S_IN_A);
}

static void test_the_file_stays_small(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  g_autoptr(RsReview) other = open_text(WEEK);
  move_row(other, 5, "A");
  for (guint i = 0; i < 60; i++) {
    move_row(review, 3, "B");
    MUST(rs_review_undo(review, error));
    g_autofree char *text = rs_test_read(get_name());
    g_assert_cmpuint(strlen(text), <, 5 * RS_KIB);
  }
  MUST(rs_review_redo(review, error) && rs_review_undo(other, error));
  assert_corrected(other, RS_TEST_HEADER P Q_IN_B R S);
}

static void test_spent_steps_go_after_a_year(void) {
  g_autoptr(GString) lines = g_string_new(NULL);
  for (gint64 days = 400; days >= 300; days--)
    g_string_append_printf(lines, "step\t%" G_GINT64_FORMAT "\t1\tin.csv\t\n" MOVE_Q,
                           g_get_real_time() - days * G_TIME_SPAN_DAY + G_TIME_SPAN_HOUR);
  g_string_append_printf(lines, "step\t1\t1\tin.csv\t%5000s\n" MOVE_Q, "");
  write_journal(lines->str);
  g_autoptr(RsReview) applying = open_text(WEEK);
  move_row(applying, 5, "A");
  g_assert_cmpuint(rs_review_get_counts(applying).applied, ==, 103);
  g_autoptr(RsReview) done = open_text(RS_TEST_HEADER P Q_IN_B R S);
  move_row(done, 5, "B");
  g_assert_cmpuint(rs_review_get_counts(done).done, ==, 67);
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
  g_assert_cmpuint(rs_review_get_counts(again).done, ==, 2);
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
  g_autofree char *path = rs_test_path(get_name());
  g_remove(path);
  MUST(g_file_set_contents_full(path, text, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, error));
}

/* Until the first line is rewritten, any part of a new step may have reached the disk. */
static void test_a_crash_while_saving(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  move_row(review, 3, "B");
  g_autofree char *before = rs_test_read(get_name());
  move_row(review, 5, "A");
  g_autofree char *torn = rs_test_read(get_name());
  gsize whole = strlen(torn);
  rs_put_span(torn, rs_span_of(before));
  for (gsize length = strlen(before); length <= strlen(torn); length += 7) {
    write_bytes(torn, length);
    g_autoptr(RsReview) again = review_result(rs_review_get_result(review), "decisions");
    g_assert_cmpuint(rs_review_get_counts(again).decisions, ==, 1);
    move_row(again, 5, "A");
    g_autofree char *after = rs_test_read(get_name());
    g_assert_cmpuint(strlen(after), ==, whole);
    assert_corrected(again, RS_TEST_HEADER P Q_IN_B R S_IN_A);
  }
}

static void assert_refused(RsResult *result, const char *text, gsize length, const char *cause) {
  write_bytes(text, length);
  g_autofree char *path = rs_test_path("decisions");
  g_autoptr(GError) error = NULL;
  g_assert_null(rs_review_open(result, path, NULL, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_INPUT);
  rs_test_assert_contains(error->message, cause);
  g_autofree char *left = rs_test_read(get_name());
  g_assert_cmpmem(left, strlen(left), text, length);
}

static void test_damage_is_reported_and_left(void) {
  save_two_steps();
  g_autoptr(RsResult) result = check_file("in.csv", NULL);
  g_autofree char *text = rs_test_read(get_name());
  for (gsize i = 1, length = strlen(text); i < length; i += 3) {
    assert_refused(result, text, i, "is damaged");
    text[i] ^= 1;
    assert_refused(result, text, length,
                   g_str_has_prefix(text, "roomsort-decisions 3") ? "newer version" : "is damaged");
    text[i] ^= 1;
  }
  const char *newer = "roomsort-decisions 3 and whatever it then holds";
  assert_refused(result, newer, strlen(newer), "newer version");

  g_autofree char *path = rs_test_path("decisions");
  g_autofree char *aside = NULL;
  g_autoptr(RsReview) afresh = NULL;
  MUST(afresh = rs_review_open_afresh(result, path, &aside, NULL, error));
  g_autofree char *aside_name = g_strconcat(get_name(), ".old-1", NULL);
  g_assert_true(g_str_has_suffix(g_strdelimit(aside, G_DIR_SEPARATOR_S, '/'), aside_name));
  rs_test_assert_file(aside_name, newer);
  g_assert_cmpuint(rs_review_get_counts(afresh).decisions, ==, 0);
}

static void test_damage_while_open(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  move_row(review, 3, "B");
  write_bytes("other", 5);
  g_assert_false(rs_review_undo(review, NULL));
  rs_test_assert_file(get_name(), "other");
  g_assert_cmpuint(rs_review_get_counts(review).moved, ==, 1);
  assert_corrected(review, RS_TEST_HEADER P Q_IN_B R S);
}

static void test_a_full_disk_decides_nothing(void) {
  g_autoptr(RsReview) review = open_text(WEEK);
  move_row(review, 3, "B");
  g_autofree char *before = rs_test_read(get_name());
  RsDecision decision = {RS_ACTION_MOVE, find_row(review, 5), find_room(review, "A")};
  rs_test_limit_file_size(strlen(before) + 20);
  gboolean decided = rs_review_decide(review, &decision, NULL);
  rs_test_limit_file_size(G_MAXUINT64);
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
  g_test_add_func("/saved/version-2", test_version_2);
  g_test_add_func("/saved/forgetting", test_forgetting);
  g_test_add_func("/saved/stays-small", test_the_file_stays_small);
  g_test_add_func("/saved/spent-steps", test_spent_steps_go_after_a_year);
  return g_test_run();
}
