/* Two journals on one path stand for two processes. On Linux, locks are as on NFS. */
#include "base/error.h"
#include "base/journal.h"
#include "support/files.h"
#include "support/hooks.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsJournal, rs_journal_free)

static RsJournal *open_journal(void) {
  g_autofree char *path = rs_test_path("journal");
  return rs_journal_new(path, "test", 1);
}

static void begin(RsJournal *journal, gboolean writing) {
  g_autoptr(GError) error = NULL;
  rs_journal_begin(journal, writing, NULL, &error);
  g_assert_no_error(error);
}

static gboolean save(RsJournal *journal, gboolean rewriting, const char *line) {
  begin(journal, TRUE);
  if (rewriting)
    rs_journal_rewrite(journal);
  rs_journal_append(journal, rs_span_of(line));
  gboolean saved = rs_journal_commit(journal, NULL);
  rs_journal_end(journal);
  return saved;
}

static void assert_lines_now(RsJournal *journal, const char *expected) {
  g_autoptr(GString) lines = g_string_new(NULL);
  for (guint64 at = rs_journal_get_start(journal); at < rs_journal_get_end(journal);) {
    const char *line = rs_journal_read(journal, &at, NULL);
    g_assert_nonnull(line);
    g_string_append_printf(lines, "%s\n", line);
  }
  g_assert_cmpstr(lines->str, ==, expected);
}

static void assert_lines(RsJournal *journal, guint generation, const char *expected) {
  begin(journal, FALSE);
  assert_lines_now(journal, expected);
  g_assert_cmpuint(rs_journal_get_generation(journal), ==, generation);
  rs_journal_end(journal);
}

static void test_lines_of_every_length(void) {
  g_autoptr(RsJournal) one = open_journal();
  g_autoptr(RsJournal) other = open_journal();
  g_autoptr(GString) all = g_string_new(NULL);
  begin(one, TRUE);
  for (int width = 1; width < 200000; width += width / 3 + 1) {
    gsize start = all->len;
    g_string_append_printf(all, "%*d\n", width, width);
    rs_journal_append(one, rs_span_of(all->str + start));
  }
  g_assert_true(rs_journal_commit(one, NULL));
  assert_lines_now(one, all->str);
  rs_journal_end(one);
  assert_lines(other, 0, all->str);
}

static void test_rewrite(void) {
  g_autoptr(RsJournal) one = open_journal();
  g_autoptr(RsJournal) other = open_journal();
  g_assert_true(save(one, FALSE, "Ann\n") && save(other, FALSE, "Bob\n"));
  const char *lines[] = {"Cy\n", "Di\n", "Longer than all before\n"};
  for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_assert_true(save(one, TRUE, lines[i]));
    assert_lines(one, i + 1, lines[i]);
    assert_lines(other, i + 1, lines[i]);
  }
  rs_test_assert_folder("journal");
}

static void test_rewrite_is_whole_or_not_at_all(void) {
  g_autoptr(RsJournal) journal = open_journal();
  g_assert_true(save(journal, FALSE, "Ann\n"));
  begin(journal, TRUE);
  rs_journal_rewrite(journal);
  rs_journal_append(journal, rs_span_of("Bob\n"));
  assert_lines_now(journal, "Ann\n");
  rs_journal_end(journal);
  for (int flush = 1; flush <= 2; flush++) {
    rs_test_flushes_left = flush;
    g_assert_false(save(journal, TRUE, "Bob\n"));
    assert_lines(journal, 0, "Ann\n");
    rs_test_assert_folder("journal");
  }
}

static void erase(RsJournal *journal) {
  begin(journal, TRUE);
  g_assert_true(rs_journal_erase(journal, NULL));
  rs_journal_end(journal);
}

static void test_erase(void) {
  g_autoptr(RsJournal) one = open_journal();
  g_autoptr(RsJournal) other = open_journal();
  g_assert_true(save(other, FALSE, "Ann\n"));
  erase(one);
  assert_lines(other, 1, "");
  rs_test_assert_folder("");
  g_assert_true(save(other, FALSE, "Bob\n"));
  assert_lines(one, 1, "Bob\n");
}

static void test_with_no_name(void) {
  g_autoptr(RsJournal) journal = rs_journal_new(NULL, "test", 1);
  g_assert_true(save(journal, FALSE, "Ann\n") && save(journal, TRUE, "Bob\n"));
  assert_lines(journal, 1, "Bob\n");
  erase(journal);
  assert_lines(journal, 2, "");
}

static void rewrite_elsewhere(void) {
  g_autoptr(RsJournal) other = open_journal();
  g_assert_true(save(other, TRUE, "Bob\n"));
}

static void test_rewritten_between_opening_and_locking(void) {
  g_autoptr(RsJournal) one = open_journal();
  g_assert_true(save(one, FALSE, "Ann\n"));
  rs_test_before_next_lock = rewrite_elsewhere;
  g_assert_true(save(one, FALSE, "Cy\n"));
  assert_lines(one, 1, "Bob\nCy\n");
}

static void test_a_reader_keeps_nobody_out(void) {
  g_autoptr(RsJournal) reader = open_journal();
  g_autoptr(RsJournal) writer = open_journal();
  g_assert_true(save(writer, FALSE, "Ann\n"));
  begin(reader, FALSE);
  g_assert_true(save(writer, FALSE, "Bob\n") && save(writer, TRUE, "Cy\n"));
  assert_lines_now(reader, "Ann\n");
  rs_journal_end(reader);
}

static void test_waiting_ends(void) {
  g_autoptr(RsJournal) holder = open_journal();
  g_autoptr(RsJournal) waiter = open_journal();
  begin(holder, TRUE);
  rs_journal_rewrite(holder);
  g_assert_true(rs_journal_commit(holder, NULL));

  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  g_assert_false(rs_journal_begin(waiter, FALSE, progress, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error(&error);
  g_assert_false(rs_journal_begin(waiter, TRUE, NULL, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_TIMEOUT);

  rs_journal_end(holder);
  g_assert_true(save(waiter, FALSE, "Ann\n"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/journal/lines-of-every-length", test_lines_of_every_length);
  g_test_add_func("/journal/rewrite", test_rewrite);
  g_test_add_func("/journal/rewrite-is-whole-or-not-at-all", test_rewrite_is_whole_or_not_at_all);
  g_test_add_func("/journal/erase", test_erase);
  g_test_add_func("/journal/with-no-name", test_with_no_name);
  g_test_add_func("/journal/rewritten-before-locking", test_rewritten_between_opening_and_locking);
  g_test_add_func("/journal/a-reader-keeps-nobody-out", test_a_reader_keeps_nobody_out);
  g_test_add_func("/journal/waiting-ends", test_waiting_ends);
  return g_test_run();
}
