/* An export is whole or absent. */
#include "base/error.h"
#include "export/export.h"
#include "support/cli.h"
#include "support/jobs.h"
#include "support/read-back.h"
#include "support/system.h"

#include <glib/gstdio.h>

static const struct {
  RsExportPart part;
  const char *name;
} EXPORTS[] = {
    {RS_EXPORT_SORTED, "out.csv"},    {RS_EXPORT_SORTED, "out.xlsx"},
    {RS_EXPORT_CONFLICTS, "out.csv"}, {RS_EXPORT_CONFLICTS, "out.xlsx"},
    {RS_EXPORT_CONFLICTS, "out.pdf"}, {RS_EXPORT_PROBLEMS, "out.csv"},
    {RS_EXPORT_PROBLEMS, "out.xlsx"},
};

static RsResult *check_rows(guint n_rows) {
  g_autoptr(GString) input = g_string_new(RS_TEST_HEADER);
  for (guint i = 0; i < n_rows; i++)
    g_string_append_printf(input, "R%u,2024-01-15,09:00,2024-01-15,%s,Guest %u\n", i / 30,
                           i % 3 ? "10:00" : "never", i);
  return rs_test_check(input->str, NULL);
}

/* Nameless files leave no trace in a folder, but would stay open. */
static void assert_nothing_left(const char *name, guint open_before) {
  g_assert_cmpuint(rs_test_count_open_files(), ==, open_before);
  rs_test_assert_file(name, "old");
  g_autofree char *path = rs_test_path(name);
  g_unlink(path);
  rs_test_assert_folder("in.csv");
}

/* A workbook makes the scratch file, which then stays with the result. */
static guint count_files_at_rest(RsResult *result) {
  g_assert_true(rs_scratch_open(rs_result_get_scratch(result), NULL));
  return rs_test_count_open_files();
}

static void test_cancelled(void) {
  g_autoptr(RsResult) result = check_rows(900);
  guint open_before = count_files_at_rest(result);
  for (guint i = 0; i < G_N_ELEMENTS(EXPORTS); i++) {
    g_autofree char *path = rs_test_write(EXPORTS[i].name, "old");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(RsProgress) progress = rs_progress_new(cancellable, 0);
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_false(rs_export_save(rs_test_timetable(result), &(RsExportOptions){EXPORTS[i].part},
                                  path, progress, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_nothing_left(EXPORTS[i].name, open_before);
  }
}

/* So few rows are not watched while they are written, so this stops while they are packed. */
static void test_cancelled_while_packing(void) {
  g_autofree char *cell = g_strnfill(30000, 'x');
  g_autoptr(GString) input = g_string_new(RS_TEST_HEADER);
  for (guint i = 0; i < 200; i++)
    g_string_append_printf(input, "A,2024-01-15,09:00,2024-01-15,10:00,%s\n", cell);
  g_autoptr(RsResult) result = rs_test_check(input->str, NULL);
  guint open_before = count_files_at_rest(result);
  g_autofree char *path = rs_test_write("out.xlsx", "old");
  g_autoptr(RsProgress) progress = rs_progress_new(NULL, 1e-6);
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_export_save(rs_test_timetable(result), &(RsExportOptions){RS_EXPORT_CONFLICTS},
                                path, progress, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_TIMEOUT);
  g_autoptr(GArray) phases = rs_progress_get_phases(progress);
  g_assert_cmpuint(phases->len, ==, 2);
  assert_nothing_left("out.xlsx", open_before);
}

static gboolean save_within(RsResult *result, RsExportPart part, const char *path, guint64 bytes,
                            GError **error) {
  rs_test_limit_file_size(bytes);
  gboolean saved =
      rs_export_save(rs_test_timetable(result), &(RsExportOptions){part}, path, NULL, error);
  rs_test_limit_file_size(G_MAXUINT64);
  return saved;
}

static void test_no_space(void) {
  g_autoptr(RsResult) result = check_rows(300);
  guint open_before = count_files_at_rest(result);
  for (guint i = 0; i < G_N_ELEMENTS(EXPORTS); i++) {
    g_autofree char *path = rs_test_write(EXPORTS[i].name, "old");
    g_autoptr(GError) error = NULL;
    g_assert_false(save_within(result, EXPORTS[i].part, path, 4000, &error));
    g_assert_error(error, RS_ERROR, RS_ERROR_OUTPUT);
    assert_nothing_left(EXPORTS[i].name, open_before);
  }
}

/* Wherever a workbook is cut short, it is noticed. */
static void test_workbook_is_never_cut(void) {
  g_autoptr(RsResult) result = check_rows(30);
  g_autofree char *path = rs_test_path("out.xlsx");
  guint64 bytes = 1000;
  while (!save_within(result, RS_EXPORT_SORTED, path, bytes, NULL))
    bytes += 50;
  g_assert_cmpuint(bytes, >, 1000);
  rs_test_assert_read_back("sheet out.xlsx Sorted | wc -l", "31\n");
  rs_test_assert_read_back("parts out.xlsx", "6\n");
}

static void test_no_space_for_rows(void) {
  g_autoptr(RsResult) result = check_rows(20000);
  guint open_before = count_files_at_rest(result);
  g_autofree char *path = rs_test_write("out.xlsx", "old");
  g_autoptr(GError) error = NULL;
  g_assert_false(save_within(result, RS_EXPORT_SORTED, path, 50000, &error));
  g_assert_error(error, RS_ERROR, RS_ERROR_SCRATCH);
  assert_nothing_left("out.xlsx", open_before);
}

static void test_refused(void) {
  g_autoptr(RsResult) result = check_rows(3);
  g_autofree char *input = rs_test_path("in.csv");
  g_autoptr(GError) error = NULL;
  g_assert_false(rs_export_save(rs_test_timetable(result), &(RsExportOptions){RS_EXPORT_SORTED},
                                input, NULL, &error));
  rs_test_assert_contains(error->message, "also an input");
  rs_test_cli_refuses("check in.csv --sorted s.pdf", 1, "only the conflicts");
  rs_test_cli_refuses("check in.csv --problems p.PDF", 1, "only the conflicts");
  rs_test_cli_refuses("check in.csv --conflicts c.xls", 1, "that kind of file");
  rs_test_assert_folder("in.csv");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/export/cancelled", test_cancelled);
  g_test_add_func("/export/cancelled-while-packing", test_cancelled_while_packing);
  g_test_add_func("/export/no-space", test_no_space);
  g_test_add_func("/export/workbook-is-never-cut", test_workbook_is_never_cut);
  g_test_add_func("/export/no-space-for-rows", test_no_space_for_rows);
  g_test_add_func("/export/refused", test_refused);
  return g_test_run();
}
