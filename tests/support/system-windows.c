#include "support/system.h"

#include "support/files.h"
#include "support/intercept-windows.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <windows.h>

#include <psapi.h>

#define POLL_MS 5
#define MOST_HANDLES 4096

static char *to_unix_path(const char *path) {
  char *(*convert)(const WCHAR *) =
      (gpointer)GetProcAddress(GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
  if (!convert)
    g_error("This test needs Wine, for its shell");
  g_autofree WCHAR *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
  char *converted = convert(wide);
  char *copy = g_strdup(converted);
  HeapFree(GetProcessHeap(), 0, converted);
  return copy;
}

char *rs_test_quote_path(const char *path) {
  g_autofree char *converted = to_unix_path(path);
  return g_shell_quote(converted);
}

static void add_line(GString *script, const char *start, char *word) {
  g_string_append_printf(script, "%s%s\n", start, word);
  g_free(word);
}

/* NULL while there is none. */
static char *take_file(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  char *text = NULL;
  if (g_file_get_contents(path, &text, NULL, NULL))
    g_assert_no_errno(g_unlink(path));
  return text;
}

static void write_script(const char *folder, const char *command) {
  g_autoptr(GString) script = g_string_new("rm \"$0\"\nexport LC_ALL=C.UTF-8\n");
  add_line(script, "results=", rs_test_quote_path(folder));
  add_line(script, "export CLI=",
           rs_test_quote_path(g_test_get_filename(G_TEST_DIST, "support", "wine-cli", NULL)));
  add_line(
      script, "export CLI_PROGRAM=",
      rs_test_quote_path(g_test_get_filename(G_TEST_BUILT, "..", "app", "roomsort-cli.exe", NULL)));
  add_line(script, "export XDG_DATA_HOME=", g_shell_quote(g_get_user_data_dir()));
  add_line(script, "cd -P ", rs_test_quote_path(rs_test_folder()));
  /* Wine ignores this signal, and so would what it starts. */
  add_line(script,
           "</dev/null >\"$results/out\" 2>\"$results/err\" "
           "env --default-signal=PIPE sh -c ",
           g_shell_quote(command));
  g_string_append(script, "echo $? >\"$results/new\"; mv \"$results/new\" \"$results/status\"\n");
  g_autofree char *path = g_build_filename(folder, "script", NULL);
  g_assert_true(g_file_set_contents_full(path, script->str, -1, 0, 0600, NULL));
}

/* Wine starts a program of Linux, but cannot wait for it. So the results come back as files. */
int rs_test_run_shell(const char *command, char **out, char **err) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  write_script(folder, command);
  g_autofree char *unix_folder = to_unix_path(folder);
  g_autofree char *line = g_strdup_printf("sh \"%s/script\"", unix_folder);
  g_autofree WCHAR *wide = g_utf8_to_utf16(line, -1, NULL, NULL, NULL);
  g_assert_true(CreateProcessW(L"\\\\?\\unix\\bin\\sh", wide, NULL, NULL, FALSE, 0, NULL, NULL,
                               &(STARTUPINFOW){sizeof(STARTUPINFOW)}, &(PROCESS_INFORMATION){0}));
  g_autofree char *status = NULL;
  while (!(status = take_file(folder, "status")))
    Sleep(POLL_MS);
  *out = take_file(folder, "out");
  *err = take_file(folder, "err");
  g_rmdir(folder);
  return (int)g_ascii_strtoll(status, NULL, 10);
}

guint rs_test_count_open_files(void) {
  guint count = 0;
  for (guint i = 1; i < MOST_HANDLES; i++)
    count += GetFileType(ULongToHandle(4 * i)) == FILE_TYPE_DISK;
  return count;
}

gsize rs_test_get_peak_memory(void) {
  PROCESS_MEMORY_COUNTERS counters;
  g_assert_true(GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters));
  g_assert_cmpuint(counters.PeakWorkingSetSize, >, 0);
  return counters.PeakWorkingSetSize;
}

gsize rs_test_get_installed_memory(void) {
  MEMORYSTATUSEX status = {sizeof status};
  g_assert_true(GlobalMemoryStatusEx(&status));
  return status.ullTotalPhys;
}

static guint64 most_file_bytes;
static __typeof__(&WriteFile) real_WriteFile;

/* As on Linux, what still fits is written. */
static BOOL WINAPI wrapped_WriteFile(HANDLE file, const void *data, DWORD length, DWORD *written,
                                     OVERLAPPED *place) {
  LARGE_INTEGER position = {0};
  SetFilePointerEx(file, position, &position, FILE_CURRENT);
  const guint64 at =
      place ? (guint64)place->OffsetHigh << 32 | place->Offset : (guint64)position.QuadPart;
  if (at < most_file_bytes)
    return real_WriteFile(file, data, (DWORD)MIN(length, most_file_bytes - at), written, place);
  SetLastError(ERROR_DISK_FULL);
  return FALSE;
}

void rs_test_limit_file_size(guint64 bytes) {
  most_file_bytes = bytes;
  if (!real_WriteFile)
    RS_TEST_INTERCEPT(WriteFile);
}

void rs_test_link(const char *path, const char *new_path) {
  g_autofree WCHAR *old_name = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
  g_autofree WCHAR *new_name = g_utf8_to_utf16(new_path, -1, NULL, NULL, NULL);
  g_assert_true(CreateHardLinkW(new_name, old_name, NULL));
}

struct RsTestPipe {
  char *path;
  HANDLE end; /* NULL once it is accepted */
};

RsTestPipe *rs_test_pipe_new(void) {
  g_autofree char *unique = g_uuid_string_random();
  RsTestPipe *pipe = g_new(RsTestPipe, 1);
  pipe->path = g_strconcat("\\\\.\\pipe\\", unique, NULL);
  pipe->end = CreateNamedPipeA(pipe->path, PIPE_ACCESS_DUPLEX, PIPE_REJECT_REMOTE_CLIENTS, 1, 4096,
                               4096, 0, NULL);
  g_assert_true(pipe->end != INVALID_HANDLE_VALUE);
  return pipe;
}

void rs_test_pipe_free(RsTestPipe *pipe) {
  if (pipe->end)
    CloseHandle(pipe->end);
  g_free(pipe->path);
  g_free(pipe);
}

const char *rs_test_pipe_get_path(const RsTestPipe *pipe) {
  return pipe->path;
}

FILE *rs_test_pipe_accept(RsTestPipe *pipe, gboolean writes) {
  ConnectNamedPipe(pipe->end, NULL);
  const int descriptor = _open_osfhandle((intptr_t)g_steal_pointer(&pipe->end), _O_BINARY);
  return _fdopen(descriptor, writes ? "wb" : "rb");
}
