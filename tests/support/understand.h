/* How files are understood, as short text that a test can compare; see support/files.h. */
#pragma once

#include "reading/source.h"

/* Options such as "date-order=dmy&no-header=" go to `reading` or to `rules`, as they belong. */
void rs_test_set_options(const char *options, RsReadOptions *reading, RsRules *rules);
RsSource *rs_test_open_source(const char *text, const RsReadOptions *reading);

/* Reads all rows as a job would, and lists them with " | " between:
 *
 *   A 01-15 09:00/10:00        a booking; the year 2024, and an end's date, are left out if they
 * can be A 01-15/01-17              whole days, up to the end; then "n" for nights, "?" if in doubt
 *   ignored: REASON            or problem: REASON
 *
 * A row's bookings have " + " between them. A question is "?OPTION VALUE VALUE…: TEXT", and an
 * error "!MESSAGE". */
char *rs_test_understand(GPtrArray *sources, const RsRules *rules);

/* `text` has a form feed between two files. `pattern` may have the wildcard *. */
void rs_test_assert_understood(const char *text, const char *options, const char *pattern);
