/* Linked into a copy of the command line. See sabotage.h. */
#include "base/platform/windows-native-private.h"
#include "sabotage.h"
#include "support/intercept-windows.h"

#include <gio/gio.h>
#include <windows.h>

/* As a shell tells of SIGKILL. */
#define KILLED (128 + 9)
#define IO_DEVICE_ERROR ((NTSTATUS)0xC0000185)
#define REAL(name) static __typeof__(&(name)) real_##name

REAL(CreateFileW);
REAL(FlushFileBuffers);
REAL(NtReadFile);
REAL(SetFileInformationByHandle);
REAL(WriteFile);
REAL(g_cancellable_set_error_if_cancelled);

static void report(void) {
  CloseHandle(
      CreateFileA(getenv("SABOTAGE_REPORT"), GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL));
}

static gboolean fails(const char *kind) {
  if (!is_due(kind, FALSE))
    return FALSE;
  SetLastError(ERROR_IO_DEVICE);
  return TRUE;
}

static void die_if_due(void) {
  if (is_due("kill", FALSE))
    TerminateProcess(GetCurrentProcess(), KILLED);
}

static BOOL WINAPI wrapped_WriteFile(HANDLE file, const void *data, DWORD length, DWORD *written,
                                     OVERLAPPED *place) {
  die_if_due();
  if (is_due("full", TRUE)) {
    SetLastError(ERROR_DISK_FULL);
    return FALSE;
  }
  g_autofree char *copy = place && is_due("flip", FALSE) ? copy_flipped(data, length) : NULL;
  return !fails("write") && real_WriteFile(file, copy ? copy : data, length, written, place);
}

/* With no `length` it keeps its own. */
static void change_input(LONG length) {
  HANDLE file = CreateFileA("in.csv", GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
  SetFilePointer(file, length, NULL, length ? FILE_BEGIN : FILE_END);
  if (!SetEndOfFile(file) ||
      !real_WriteFile(file, "Other", 5, &(DWORD){0}, &(OVERLAPPED){.Offset = 200}))
    abort();
  CloseHandle(file);
}

static NTSTATUS NTAPI wrapped_NtReadFile(HANDLE file, HANDLE event, PIO_APC_ROUTINE routine,
                                         void *context, IO_STATUS_BLOCK *outcome, void *to,
                                         ULONG length, LARGE_INTEGER *offset, ULONG *key) {
  if (is_due("shorten", FALSE))
    change_input(1000);
  if (is_due("rewrite", FALSE))
    change_input(0);
  return fails("read")
             ? IO_DEVICE_ERROR
             : real_NtReadFile(file, event, routine, context, outcome, to, length, offset, key);
}

/* Only a draft is struck: once a file has its name, it is too late to matter. */
static atomic_bool has_renamed;

static BOOL WINAPI wrapped_FlushFileBuffers(HANDLE file) {
  if (has_renamed)
    return real_FlushFileBuffers(file);
  die_if_due();
  return !fails("flush") && real_FlushFileBuffers(file);
}

static HANDLE WINAPI wrapped_CreateFileW(const WCHAR *name, DWORD rights, DWORD sharing,
                                         SECURITY_ATTRIBUTES *security, DWORD disposition,
                                         DWORD flags, HANDLE model) {
  return disposition == CREATE_NEW && fails("create")
             ? INVALID_HANDLE_VALUE
             : real_CreateFileW(name, rights, sharing, security, disposition, flags, model);
}

/* A rename is asked for in two ways, and both must fail. Those that only clear up are spared. */
static BOOL WINAPI wrapped_SetFileInformationByHandle(HANDLE file, FILE_INFO_BY_HANDLE_CLASS kind,
                                                      void *request, DWORD size) {
  static gboolean is_struck;
  if (kind != FileDispositionInfo && kind != FileEndOfFileInfo) {
    has_renamed = TRUE;
    if (kind != FileRenameInfo)
      is_struck = !wcsstr(((FILE_RENAME_INFO *)request)->FileName, L".roomsort-") && fails("name");
    if (is_struck) {
      SetLastError(ERROR_IO_DEVICE);
      return FALSE;
    }
  }
  return real_SetFileInformationByHandle(file, kind, request, size);
}

static gboolean wrapped_g_cancellable_set_error_if_cancelled(GCancellable *cancellable,
                                                             GError **error) {
  return is_cancelled(error) || real_g_cancellable_set_error_if_cancelled(cancellable, error);
}

__attribute__((constructor)) static void start(void) {
  RS_TEST_INTERCEPT(CreateFileW);
  RS_TEST_INTERCEPT(FlushFileBuffers);
  RS_TEST_INTERCEPT(NtReadFile);
  RS_TEST_INTERCEPT(SetFileInformationByHandle);
  RS_TEST_INTERCEPT(WriteFile);
  RS_TEST_INTERCEPT(g_cancellable_set_error_if_cancelled);
}
