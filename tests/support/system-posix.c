#include "support/system.h"

#include "support/files.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

char *rs_test_quote_path(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  return g_shell_quote(absolute);
}

int rs_test_run_shell(const char *command, char **out, char **err) {
  const char *program = g_test_get_filename(G_TEST_BUILT, "..", "app", "roomsort-cli", NULL);
  g_autofree char *absolute = g_canonicalize_filename(program, NULL);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "CLI", absolute, TRUE);
  environment = g_environ_setenv(environment, "LC_ALL", "C", TRUE);
  environment = g_environ_setenv(environment, "XDG_CACHE_HOME", g_get_user_cache_dir(), TRUE);
  environment = g_environ_setenv(environment, "XDG_DATA_HOME", g_get_user_data_dir(), TRUE);
  const char *arguments[] = {"/bin/sh", "-c", command, NULL};
  int ended = 0;
  g_assert_true(g_spawn_sync(rs_test_folder(), (char **)arguments, environment, G_SPAWN_DEFAULT,
                             NULL, NULL, out, err, &ended, NULL));
  return WIFEXITED(ended) ? WEXITSTATUS(ended) : -1;
}

guint rs_test_count_open_files(void) {
  g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
  guint count = 0;
  while (g_dir_read_name(folder))
    count++;
  return count;
}

gsize rs_test_get_peak_memory(void) {
  g_autofree char *status = NULL;
  g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
  return g_ascii_strtoull(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL, 10) << 10;
}

gsize rs_test_get_installed_memory(void) {
  return (gsize)sysconf(_SC_PHYS_PAGES) * (gsize)sysconf(_SC_PAGESIZE);
}

void rs_test_limit_file_size(guint64 bytes) {
  struct rlimit limit;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &limit));
  limit.rlim_cur = MIN(bytes, limit.rlim_max);
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &limit));
}

void rs_test_link(const char *path, const char *new_path) {
  g_assert_no_errno(link(path, new_path));
}

struct RsTestPipe {
  char *path;
};

RsTestPipe *rs_test_pipe_new(void) {
  RsTestPipe *pipe = g_new(RsTestPipe, 1);
  pipe->path = rs_test_path("pipe");
  g_assert_no_errno(mkfifo(pipe->path, 0600));
  return pipe;
}

void rs_test_pipe_free(RsTestPipe *pipe) {
  g_free(pipe->path);
  g_free(pipe);
}

const char *rs_test_pipe_get_path(const RsTestPipe *pipe) {
  return pipe->path;
}

FILE *rs_test_pipe_accept(RsTestPipe *pipe, gboolean writes) {
  return fopen(pipe->path, writes ? "we" : "re");
}
