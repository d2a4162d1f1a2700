/* What tests need of the system itself. Those for Windows run under Wine, and use the shell and the
 * tools of the Linux beneath it. */
#pragma once

#include <glib.h>
#include <stdio.h>

#ifdef G_OS_WIN32
#define RS_TEST_ON_WINDOWS TRUE
#else
#define RS_TEST_ON_WINDOWS FALSE
#endif

/* Skips the test on Windows, and returns whether it did. */
static inline gboolean rs_test_skip_on_windows(const char *reason) {
  if (RS_TEST_ON_WINDOWS)
    g_test_skip(reason);
  return RS_TEST_ON_WINDOWS;
}

#define RS_TEST_NO_HOLES "Wine cannot give back a part of a file"

/* As a word for the shell. */
char *rs_test_quote_path(const char *path);
/* Runs `command` in the test's folder, with $CLI set. Returns its exit status, or -1. */
int rs_test_run_shell(const char *command, char **out, char **err);

guint rs_test_count_open_files(void);
/* The most memory that the process has had so far. */
gsize rs_test_get_peak_memory(void);
gsize rs_test_get_installed_memory(void);
/* From now on, no file can be written past `bytes`. G_MAXUINT64 lifts that. */
void rs_test_limit_file_size(guint64 bytes);
void rs_test_link(const char *path, const char *new_path);

/* A pipe with a name. */
typedef struct RsTestPipe RsTestPipe;

RsTestPipe *rs_test_pipe_new(void);
void rs_test_pipe_free(RsTestPipe *pipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTestPipe, rs_test_pipe_free)
const char *rs_test_pipe_get_path(const RsTestPipe *pipe);
/* The test's end of it, once the other has been opened. */
FILE *rs_test_pipe_accept(RsTestPipe *pipe, gboolean writes);
