#include "support/cli.h"

#include "support/files.h"

#include <json-glib/json-glib.h>
#include <sys/wait.h>

void rs_test_run_clear(RsTestRun *run) {
  g_free(run->out);
  g_free(run->err);
}

RsTestRun rs_test_shell(const char *command, int status) {
  const char *program = g_test_get_filename(G_TEST_BUILT, "..", "app", "roomsort-cli", NULL);
  g_autofree char *absolute = g_canonicalize_filename(program, NULL);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "CLI", absolute, TRUE);
  environment = g_environ_setenv(environment, "LC_ALL", "C", TRUE);
  environment = g_environ_setenv(environment, "XDG_CACHE_HOME", g_get_user_cache_dir(), TRUE);
  environment = g_environ_setenv(environment, "XDG_DATA_HOME", g_get_user_data_dir(), TRUE);
  const char *arguments[] = {"/bin/sh", "-c", command, NULL};
  RsTestRun run = {0};
  int ended = 0;
  g_assert_true(g_spawn_sync(rs_test_folder(), (char **)arguments, environment, G_SPAWN_DEFAULT,
                             NULL, NULL, &run.out, &run.err, &ended, NULL));
  if (!WIFEXITED(ended) || WEXITSTATUS(ended) != status)
    g_error("“%s” did not exit with %d (wait status %d): %s", command, status, ended, run.err);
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
