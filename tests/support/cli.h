/* Runs roomsort-cli in the test's folder; see support/files.h. */
#pragma once

#include <glib.h>

typedef struct {
  char *out, *err;
} RsTestRun;

void rs_test_run_clear(RsTestRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsTestRun, rs_test_run_clear)

/* Runs a shell command, in which $CLI is the program, and asserts its exit status. */
RsTestRun rs_test_shell(const char *command, int status);
RsTestRun rs_test_cli(const char *arguments, int status);
/* Adds --json and asserts members of the summary, given as in "rows=5 scratch_bytes>0". */
void rs_test_cli_expect(const char *arguments, const char *members);
/* Asserts the exit status, and that standard error holds `cause`. */
void rs_test_cli_refuses(const char *arguments, int status, const char *cause);
