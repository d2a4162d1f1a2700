/* The whole application in the test's own process, on top of harness.h. */
#pragma once

#include "check/result.h"
#include "harness.h"
#include "window/window.h"

/* In place of rs_test_ui_init(). */
void rs_test_app_init(int *argc, char ***argv);

/* A new window with these files open. The paths end with NULL; with none, it is the start page. */
G_GNUC_NULL_TERMINATED RsWindow *rs_test_open(const char *path, ...);
/* Writes the file first. */
RsWindow *rs_test_open_text(const char *name, const char *contents);
/* Closes it, and waits until it has been freed and the settings are on disk. */
void rs_test_close(RsWindow *window);

/* Waits until a job has ended well. The result is the window's. */
RsResult *rs_test_wait_for_result(RsWindow *window);
/* Presses Find Conflicts first. */
RsCounts rs_test_find_conflicts(RsWindow *window);

/* A file of `rows` bookings, of which the second half each overlap one of the first. */
char *rs_test_write_big_file(const char *name, guint rows);
