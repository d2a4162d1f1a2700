/* Text for a person: lines that are safe to show, and a progress line. */
#pragma once

#include "base/progress.h"

#include <stdio.h>

/* Prints a line. Control characters from a file cannot reach the terminal through it. */
void rs_terminal_say(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct RsProgressLine RsProgressLine;

/* Shows `progress` on standard error until it is freed; NULL if that is no terminal. */
RsProgressLine *rs_progress_line_new(RsProgress *progress);
void rs_progress_line_free(RsProgressLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsProgressLine, rs_progress_line_free)
