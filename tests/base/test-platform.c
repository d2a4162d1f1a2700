/* Promises that systems keep in very different ways. */
#include "base/bytes.h"
#include "base/platform/platform.h"
#include "support/files.h"

#define NO_SOURCES ((const char *const[]){NULL})

static void assert_text_at(RsFile *file, guint64 offset, const char *expected) {
  char found[16] = "";
  g_assert_cmpint(rs_file_read_at(file, offset, found, strlen(expected), NULL), ==,
                  (gssize)strlen(expected));
  g_assert_cmpstr(found, ==, expected);
}

static void test_past_4_gib(void) {
  const guint64 border = (guint64)1 << 32;
  g_autoptr(RsFile) file = rs_file_open_nameless(rs_test_folder(), NULL);
  g_assert_true(rs_file_write_at(file, 10, "near", 4, NULL) &&
                rs_file_write_at(file, border - 3, "across", 6, NULL) &&
                rs_file_write_at(file, border + 10, "far", 3, NULL));
  assert_text_at(file, 10, "near");
  assert_text_at(file, border - 3, "across");
  assert_text_at(file, border + 10, "far");
  RsFileFacts facts;
  g_assert_true(rs_file_truncate(file, border + 11, NULL) && rs_file_describe(file, &facts, NULL));
  g_assert_cmpuint(facts.size, ==, border + 11);
  g_assert_cmpint(rs_file_read_at(file, border + 10, (char[4]){0}, 4, NULL), ==, 1);
}

static void test_mapping_grows_and_loses_nothing(void) {
  g_autoptr(RsFile) file = rs_file_open_nameless(rs_test_folder(), NULL);
  g_assert_true(rs_file_write_at(file, 0, "written", 7, NULL));
  char *small = rs_file_map(file, RS_MIB, NULL);
  g_strlcpy(small + RS_MIB - 8, "mapped", 8);
  char *large = rs_file_map(file, 4 * RS_MIB, NULL);
  rs_file_unmap(small, RS_MIB);
  g_strlcpy(large + 3 * RS_MIB, "later", 8);
  rs_file_evict(large, 4 * RS_MIB);
  g_assert_cmpstr(large, ==, "written");
  g_assert_cmpstr(large + RS_MIB - 8, ==, "mapped");
  assert_text_at(file, 3 * RS_MIB, "later");
  rs_file_unmap(large, 4 * RS_MIB);
}

static void test_closing_unlocks(void) {
  g_autofree char *path = rs_test_write("locked", "text");
  RsFile *holder = rs_file_open(path, RS_FILE_UPDATE, NULL);
  g_autoptr(RsFile) reader = rs_file_open(path, RS_FILE_READ, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_true(rs_file_try_lock(holder, NULL));
  g_assert_false(rs_file_try_lock(reader, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
  assert_text_at(reader, 0, "text");
  rs_file_close(holder);
  g_assert_true(rs_file_try_lock(reader, NULL));
}

static RsFile *publish(const char *path, const char *text) {
  RsFile *draft = rs_file_open_draft(path, NO_SOURCES, NULL);
  g_assert_true(draft && rs_file_write_next(draft, text, strlen(text), NULL) &&
                rs_file_publish(draft, NULL));
  return draft;
}

static void test_an_open_file_keeps_nobody_out(void) {
  g_autofree char *path = rs_test_write("file", "old");
  RsFile *reader = rs_file_open(path, RS_FILE_READ, NULL);
  RsFile *draft = publish(path, "new");
  rs_file_settle(draft);
  rs_file_close(draft);
  rs_test_assert_file("file", "new");
  RsFile *later = rs_file_open(path, RS_FILE_READ, NULL);
  g_assert_true(rs_path_remove(path, NULL));
  g_assert_false(rs_path_is_regular(path));
  assert_text_at(reader, 0, "old");
  assert_text_at(later, 0, "new");
  rs_file_close(reader);
  rs_file_close(later);
  rs_test_assert_folder("");
}

static void test_taking_back(void) {
  g_autofree char *old = rs_test_write("old", "old"), *fresh = rs_test_path("fresh");
  RsFile *drafts[] = {publish(old, "new"), publish(fresh, "new")};
  for (gsize i = 0; i < G_N_ELEMENTS(drafts); i++) {
    rs_file_take_back(drafts[i]);
    rs_file_close(drafts[i]);
  }
  rs_test_assert_folder("old");
  rs_test_assert_file("old", "old");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/platform/past-4-gib", test_past_4_gib);
  g_test_add_func("/platform/mapping-grows", test_mapping_grows_and_loses_nothing);
  g_test_add_func("/platform/closing-unlocks", test_closing_unlocks);
  g_test_add_func("/platform/an-open-file-keeps-nobody-out", test_an_open_file_keeps_nobody_out);
  g_test_add_func("/platform/taking-back", test_taking_back);
  return g_test_run();
}
