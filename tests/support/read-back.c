#include "support/read-back.h"

#include "support/cli.h"
#include "support/system.h"

static char *run_script(const char *name, const char *arguments) {
  g_autofree char *quoted =
      rs_test_quote_path(g_test_get_filename(G_TEST_DIST, "export", name, NULL));
  /* Debian's own Python is the one that has its openpyxl. */
  g_autofree char *command = g_strdup_printf("/usr/bin/python3 %s %s", quoted, arguments);
  g_auto(RsTestRun) run = rs_test_shell(command, 0);
  return g_steal_pointer(&run.out);
}

char *rs_test_read_back(const char *arguments) {
  return run_script("read-back.py", arguments);
}

void rs_test_make_workbook(const char *arguments) {
  g_free(run_script("make-workbook.py", arguments));
}

char *rs_test_ask_calendar_oracle(const char *arguments) {
  return run_script("calendar-oracle.py", arguments);
}

void rs_test_assert_read_back(const char *arguments, const char *expected) {
  g_autofree char *found = rs_test_read_back(arguments);
  g_assert_cmpstr(found, ==, expected);
}

char *rs_test_read_pdf(const char *name) {
  g_autofree char *command =
      g_strdup_printf("pdftotext -enc UTF-8 -layout %s - | tr -s ' \\n\\f' ' '", name);
  g_auto(RsTestRun) run = rs_test_shell(command, 0);
  g_assert_cmpstr(run.err, ==, "");
  return g_steal_pointer(&run.out);
}
