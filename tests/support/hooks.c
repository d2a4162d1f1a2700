#include "support/hooks.h"

_Atomic int rs_test_flushes_left;
void (*rs_test_at_struck_flush)(RsFile *file);
void (*rs_test_before_next_lock)(void);

/* The linker chooses these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(rs_file_flush) __real_rs_file_flush, __wrap_rs_file_flush;
__typeof__(rs_path_flush_name) __real_rs_path_flush_name, __wrap_rs_path_flush_name;
__typeof__(rs_file_try_lock) __real_rs_file_try_lock, __wrap_rs_file_try_lock;

static gboolean fail(GError **error) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, RS_TEST_FLUSH_FAILURE);
  return FALSE;
}

gboolean __wrap_rs_file_flush(RsFile *file, GError **error) {
  /* One whose failure is of no account, in rs_file_settle(), is not counted. */
  if (!error || --rs_test_flushes_left != 0)
    return __real_rs_file_flush(file, error);
  if (!rs_test_at_struck_flush)
    return fail(error);
  rs_test_at_struck_flush(file);
  return TRUE;
}

gboolean __wrap_rs_path_flush_name(const char *path, GError **error) {
  return --rs_test_flushes_left != 0 ? __real_rs_path_flush_name(path, error) : fail(error);
}

gboolean __wrap_rs_file_try_lock(RsFile *file, GError **error) {
  void (*hook)(void) = rs_test_before_next_lock;
  rs_test_before_next_lock = NULL;
  if (hook)
    hook();
  return __real_rs_file_try_lock(file, error);
}
/* NOLINTEND(bugprone-reserved-identifier) */
