/* Files for a test, in a folder of its own. The program must run with G_TEST_OPTION_ISOLATE_DIRS,
 * which also removes them. */
#pragma once

#include <glib.h>

const char *rs_test_folder(void);
char *rs_test_path(const char *name);
/* Returns the file's path. */
char *rs_test_write(const char *name, const char *text);
char *rs_test_write_bytes(const char *name, const char *bytes, gsize length);
/* NULL if there is no such file. */
char *rs_test_read(const char *name);
/* A file that a released version stored, from tests/released. */
char *rs_test_read_released(const char *version, const char *name);
/* So that a change shows, however coarse the file system's clock is. */
void rs_test_make_old(const char *path);
void rs_test_assert_file(const char *name, const char *text);
/* The names in the folder, sorted and separated by spaces. */
void rs_test_assert_folder(const char *names);
void rs_test_assert_contains(const char *text, const char *part);
