/* The system's texts and failures, as GLib has them. */
#include "base/platform/windows-private.h"

/* Older headers lack these. */
#define QUOTA_EXCEEDED 1295
#define FILE_SYSTEM_LIMITATION 665

static GIOErrorEnum classify(DWORD code) {
  switch (code) {
  case ERROR_DIRECTORY:
  case ERROR_INVALID_DRIVE:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME:
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
    return G_IO_ERROR_NOT_FOUND;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL:
  case QUOTA_EXCEEDED:
    return G_IO_ERROR_NO_SPACE;
  case ERROR_FILE_TOO_LARGE:
  case FILE_SYSTEM_LIMITATION:
    return G_IO_ERROR_MESSAGE_TOO_LARGE;
  case ERROR_TOO_MANY_OPEN_FILES:
    return G_IO_ERROR_TOO_MANY_OPEN_FILES;
  case ERROR_SHARING_VIOLATION:
    return G_IO_ERROR_BUSY;
  case ERROR_LOCK_VIOLATION:
  case ERROR_TIMEOUT:
    return G_IO_ERROR_WOULD_BLOCK;
  case ERROR_ACCESS_DENIED:
  case ERROR_NETWORK_ACCESS_DENIED:
    return G_IO_ERROR_PERMISSION_DENIED;
  default:
    return G_IO_ERROR_FAILED;
  }
}

gboolean rs_windows_fail(DWORD code, GError **error) {
  if (!error)
    return FALSE;
  g_autofree char *message = g_strchomp(g_win32_error_message((int)code));
  if (g_str_has_suffix(message, "."))
    message[strlen(message) - 1] = '\0';
  /* Not every code has words in every language. */
  g_autofree char *number = g_strdup_printf("Windows %lu", code);
  g_set_error_literal(error, G_IO_ERROR, (int)classify(code), *message ? message : number);
  return FALSE;
}

gboolean rs_windows_check(BOOL succeeded, GError **error) {
  return succeeded || rs_windows_fail(GetLastError(), error);
}

char *rs_windows_to_utf8(const WCHAR *text) {
  const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
  char *utf8 = g_malloc0((gsize)size + 1);
  WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, size, NULL, NULL);
  return utf8;
}

WCHAR *rs_windows_to_utf16(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
}
