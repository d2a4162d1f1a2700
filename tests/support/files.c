#include "support/files.h"

#include "support/system.h"

#include <gio/gio.h>
#include <string.h>

const char *rs_test_folder(void) {
  const char *folder = g_get_home_dir();
  g_assert_true(g_str_has_prefix(folder, g_get_tmp_dir()));
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  return folder;
}

char *rs_test_path(const char *name) {
  return g_build_filename(rs_test_folder(), name, NULL);
}

char *rs_test_write(const char *name, const char *text) {
  char *path = rs_test_path(name);
  g_assert_true(
      g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
  return path;
}

char *rs_test_read(const char *name) {
  g_autofree char *path = rs_test_path(name);
  char *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  return text;
}

char *rs_test_read_released(const char *version, const char *name) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "released", version, name, NULL);
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

void rs_test_make_old(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_assert_true(g_file_set_attribute_uint64(file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000,
                                            G_FILE_QUERY_INFO_NONE, NULL, NULL));
}

void rs_test_assert_file(const char *name, const char *text) {
  g_autofree char *found = rs_test_read(name);
  g_assert_cmpstr(found, ==, text);
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static void assert_names(const char *names, gboolean must_be_readable) {
  g_autoptr(GDir) folder = g_dir_open(rs_test_folder(), 0, NULL);
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
  for (const char *name = NULL; (name = g_dir_read_name(folder));) {
    g_autofree char *text = must_be_readable ? rs_test_read(name) : NULL;
    if (text || !must_be_readable)
      g_ptr_array_add(found, g_strdup(name));
  }
  g_ptr_array_sort(found, compare_names);
  g_ptr_array_add(found, NULL);
  g_autofree char *joined = g_strjoinv(" ", (char **)found->pdata);
  g_assert_cmpstr(joined, ==, names);
}

void rs_test_assert_folder(const char *names) {
  assert_names(names, FALSE);
}

void rs_test_assert_readable_files(const char *names) {
  assert_names(names, RS_TEST_ON_WINDOWS);
}

void rs_test_assert_contains(const char *text, const char *part) {
  if (!text || !strstr(text, part))
    g_error("“%s” does not contain “%s”", text ? text : "(nothing)", part);
}
