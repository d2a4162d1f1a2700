#include "support/cli.h"

#include "support/files.h"
#include "support/system.h"

#include <json-glib/json-glib.h>

void rs_test_run_clear(RsTestRun *run) {
  g_free(run->out);
  g_free(run->err);
}

RsTestRun rs_test_shell(const char *command, int status) {
  RsTestRun run = {0};
  const int found = rs_test_run_shell(command, &run.out, &run.err);
  if (found != status)
    g_error("“%s” exited with %d, not %d: %s", command, found, status, run.err);
  return run;
}

RsTestRun rs_test_cli(const char *arguments, int status) {
  g_autofree char *command = g_strconcat("exec \"$CLI\" ", arguments, NULL);
  return rs_test_shell(command, status);
}

void rs_test_cli_expect(const char *arguments, const char *members) {
  g_autofree char *with_json = g_strconcat(arguments, " --json", NULL);
  g_auto(RsTestRun) run = rs_test_cli(with_json, 0);
  g_autoptr(JsonNode) summary = json_from_string(run.out, NULL);
  g_assert_nonnull(summary);
  g_auto(GStrv) claims = g_strsplit(members, " ", -1);
  for (char **claim = claims; *claim; claim++) {
    gsize length = strcspn(*claim, "=>");
    g_autofree char *name = g_strndup(*claim, length);
    gint64 found = json_object_get_int_member(json_node_get_object(summary), name);
    gint64 wanted = g_ascii_strtoll(*claim + length + 1, NULL, 10);
    if ((*claim)[length] == '=' ? found != wanted : found <= wanted)
      g_error("“%s”: expected %s, in %s", arguments, *claim, run.out);
  }
}

void rs_test_cli_refuses(const char *arguments, int status, const char *cause) {
  g_auto(RsTestRun) run = rs_test_cli(arguments, status);
  rs_test_assert_contains(run.err, cause);
}
