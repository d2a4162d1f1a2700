#include "support/files.h"

#include "support/system.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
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

char *rs_test_write_bytes(const char *name, const char *bytes, gsize length) {
  char *path = rs_test_path(name);
  /* On Windows, a file that is open must step aside first, as it does for Excel. */
  g_autofree char *unique = g_uuid_string_random();
  g_autofree char *aside = g_build_filename(g_get_tmp_dir(), unique, NULL);
  if (RS_TEST_ON_WINDOWS && g_rename(path, aside) == 0)
    g_unlink(aside);
  g_assert_true(g_file_set_contents_full(path, bytes, (gssize)length,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
  return path;
}

char *rs_test_write(const char *name, const char *text) {
  return rs_test_write_bytes(name, text, strlen(text));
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

/* On Windows, scratch files and drafts are listed while they are open, but cannot be read. */
static gboolean is_nameless(const char *name) {
  if (!RS_TEST_ON_WINDOWS || !g_str_has_prefix(name, ".roomsort-"))
    return FALSE;
  g_autofree char *text = rs_test_read(name);
  return !text;
}

void rs_test_assert_folder(const char *names) {
  g_autoptr(GDir) folder = g_dir_open(rs_test_folder(), 0, NULL);
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
  for (const char *name = NULL; (name = g_dir_read_name(folder));)
    if (!is_nameless(name))
      g_ptr_array_add(found, g_strdup(name));
  g_ptr_array_sort(found, compare_names);
  g_ptr_array_add(found, NULL);
  g_autofree char *joined = g_strjoinv(" ", (char **)found->pdata);
  g_assert_cmpstr(joined, ==, names);
}

void rs_test_assert_contains(const char *text, const char *part) {
  if (!text || !strstr(text, part))
    g_error("“%s” does not contain “%s”", text ? text : "(nothing)", part);
}
