/* Reads files in the test's folder back with other programs. */
#pragma once

#include <glib.h>

/* Runs export/read-back.py, which explains its arguments and what it prints. */
char *rs_test_read_back(const char *arguments);
void rs_test_assert_read_back(const char *arguments, const char *expected);
/* As pdftotext finds it, with each run of white space as one space. */
char *rs_test_read_pdf(const char *name);
/* The arguments are those of export/make-workbook.py. */
void rs_test_make_workbook(const char *arguments);
/* What export/calendar-oracle.py prints. */
char *rs_test_ask_calendar_oracle(const char *arguments);
