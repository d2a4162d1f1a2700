/* Names of files and folders. */
#include "base/platform/windows-private.h"

#include <glib/gi18n-lib.h>

#define MAX_PATH_UNITS 32768
/* A folder's path must leave room for a short name in it. */
#define MAX_PLAIN_PATH (MAX_PATH - 13)
#define LONG_PREFIX "\\\\?\\"
#define LONG_SHARE_PREFIX LONG_PREFIX "UNC"
#define DEVICE_PREFIX "\\\\.\\"

/* Of FILE_RENAME_INFO, which older headers lack. */
#define RENAME_INFO_EX ((FILE_INFO_BY_HANDLE_CLASS)22)
#define RENAME_REPLACES 1
#define RENAME_EVEN_IF_OPEN 2

static char *make_absolute(const char *path) {
  g_autofree WCHAR *given = rs_windows_to_utf16(path);
  g_autofree WCHAR *full = g_new(WCHAR, MAX_PATH_UNITS);
  const DWORD length = GetFullPathNameW(given, MAX_PATH_UNITS, full, NULL);
  return length && length < MAX_PATH_UNITS ? rs_windows_to_utf8(full) : g_strdup(path);
}

static char *lengthen(const char *full) {
  if (!*full || g_str_has_prefix(full, LONG_PREFIX) || g_str_has_prefix(full, DEVICE_PREFIX))
    return g_strdup(full);
  return g_str_has_prefix(full, "\\\\") ? g_strconcat(LONG_SHARE_PREFIX, full + 1, NULL)
                                        : g_strconcat(LONG_PREFIX, full, NULL);
}

WCHAR *rs_windows_to_path(const char *path) {
  g_autofree char *full = make_absolute(path);
  g_autofree char *lengthened = lengthen(full);
  return rs_windows_to_utf16(lengthened);
}

char *rs_path_for_glib(const char *path) {
  g_autofree char *full = make_absolute(path);
  return strlen(full) > MAX_PLAIN_PATH ? lengthen(full) : g_strdup(path);
}

char *rs_windows_make_temporary_name(const char *folder) {
  g_autofree char *unique = g_uuid_string_random();
  g_autofree char *name = g_strconcat(".roomsort-", unique, NULL);
  return g_build_filename(folder, name, NULL);
}

/* Told by the name alone, since to ask a pipe is to use it up. */
static gboolean describe_device(const char *path, RsFileFacts *facts) {
  g_autofree char *full = make_absolute(path);
  g_autofree char *name = g_ascii_strdown(full, -1);
  const gboolean is_pipe = g_str_has_prefix(name, DEVICE_PREFIX "pipe\\");
  if (!is_pipe &&
      (!g_str_has_prefix(name, DEVICE_PREFIX) || strchr(name + strlen(DEVICE_PREFIX), '\\')))
    return FALSE;
  *facts = (RsFileFacts){is_pipe ? RS_FILE_PIPE : RS_FILE_OTHER, G_MAXUINT64 - 1, g_str_hash(name)};
  return TRUE;
}

gboolean rs_path_is_folder(const char *path) {
  if (describe_device(path, &(RsFileFacts){0}))
    return FALSE;
  g_autofree WCHAR *name = rs_windows_to_path(path);
  const DWORD attributes = GetFileAttributesW(name);
  return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

gboolean rs_windows_refuse_folder(const char *path, GError **error) {
  if (!rs_path_is_folder(path))
    return TRUE;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _("It is a folder"));
  return FALSE;
}

static RsFile *open_to_ask(const char *path, GError **error) {
  return rs_windows_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                         NULL, error);
}

gboolean rs_path_describe(const char *path, gboolean is_output, RsFileFacts *facts,
                          GError **error) {
  if (describe_device(path, facts))
    return TRUE;
  g_autoptr(RsFile) file = g_str_equal(path, "-") ? rs_windows_open_standard(is_output, error)
                                                  : open_to_ask(path, error);
  return file && rs_file_describe(file, facts, error);
}

char *rs_windows_find_path(const RsFile *file) {
  g_autofree WCHAR *name = g_new(WCHAR, MAX_PATH_UNITS);
  const DWORD length = GetFinalPathNameByHandleW(file->handle, name, MAX_PATH_UNITS, 0);
  if (!length || length >= MAX_PATH_UNITS)
    return NULL;
  g_autofree char *whole = rs_windows_to_utf8(name);
  if (g_str_has_prefix(whole, LONG_SHARE_PREFIX "\\"))
    return g_strconcat("\\", whole + strlen(LONG_SHARE_PREFIX), NULL);
  return g_strdup(whole + (g_str_has_prefix(whole, LONG_PREFIX) ? strlen(LONG_PREFIX) : 0));
}

static char *find_real_path(const char *path) {
  g_autoptr(RsFile) file =
      describe_device(path, &(RsFileFacts){0}) ? NULL : open_to_ask(path, NULL);
  return file ? rs_windows_find_path(file) : NULL;
}

char *rs_path_resolve(const char *path) {
  char *real = find_real_path(path);
  if (real)
    return real;
  g_autofree char *full = make_absolute(path);
  g_autofree char *folder = g_path_get_dirname(full), *name = g_path_get_basename(full);
  g_autofree char *real_folder = find_real_path(folder);
  return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

char *rs_path_fold(const char *path) {
  g_autofree WCHAR *name = rs_windows_to_utf16(path);
  const int length = (int)wcslen(name);
  LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, name, length, name, length, NULL, NULL, 0);
  return rs_windows_to_utf8(name);
}

GStrv rs_path_list(const char *folder) {
  g_autofree char *all = g_build_filename(folder, "*", NULL);
  g_autofree WCHAR *pattern = rs_windows_to_path(all);
  WIN32_FIND_DATAW found;
  HANDLE search = FindFirstFileW(pattern, &found);
  /* The top of an empty drive has not even a dot. */
  if (search == INVALID_HANDLE_VALUE)
    return GetLastError() == ERROR_FILE_NOT_FOUND && rs_path_is_folder(folder) ? g_new0(char *, 1)
                                                                               : NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  do {
    g_autofree char *name = rs_windows_to_utf8(found.cFileName);
    if (!g_str_equal(name, ".") && !g_str_equal(name, ".."))
      g_strv_builder_add(names, name);
  } while (FindNextFileW(search, &found));
  const gboolean is_whole = GetLastError() == ERROR_NO_MORE_FILES;
  FindClose(search);
  return is_whole ? g_strv_builder_end(names) : NULL;
}

gboolean rs_path_make_folder(const char *folder, GError **error) {
  if (rs_path_is_folder(folder))
    return TRUE;
  g_autofree char *full = make_absolute(folder);
  g_autofree char *parent = g_path_get_dirname(full);
  if (strlen(parent) < strlen(full) && !rs_path_make_folder(parent, error))
    return FALSE;
  g_autofree WCHAR *name = rs_windows_to_path(full);
  RsSecurity security;
  if (CreateDirectoryW(name, rs_access_describe(rs_access_get_private(), &security)))
    return TRUE;
  const DWORD code = GetLastError();
  return rs_path_is_folder(full) || rs_windows_fail(code, error);
}

gboolean rs_windows_rename(const RsFile *file, const char *path, GError **error) {
  g_autofree WCHAR *name = rs_windows_to_path(path);
  const DWORD bytes = (DWORD)(wcslen(name) * sizeof *name), size = sizeof(FILE_RENAME_INFO) + bytes;
  g_autofree FILE_RENAME_INFO *request = g_malloc0(size);
  request->FileNameLength = bytes;
  memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), name, bytes);
  /* The newer request takes flags in the place of this field. Only NTFS knows it. */
  request->ReplaceIfExists = RENAME_REPLACES | RENAME_EVEN_IF_OPEN;
  if (SetFileInformationByHandle(file->handle, RENAME_INFO_EX, request, size))
    return TRUE;
  request->ReplaceIfExists = TRUE;
  return rs_windows_check(SetFileInformationByHandle(file->handle, FileRenameInfo, request, size),
                          error);
}

static RsFile *open_name(const char *path, GError **error) {
  return rs_windows_open(path, DELETE, OPEN_EXISTING,
                         FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_BACKUP_SEMANTICS, NULL, error);
}

gboolean rs_path_rename(const char *path, const char *new_path, GError **error) {
  g_autoptr(RsFile) file = open_name(path, error);
  return file && rs_windows_rename(file, new_path, error);
}

/* A file keeps its name for as long as anyone has it open, so it is first given another. */
gboolean rs_path_remove(const char *path, GError **error) {
  g_autoptr(RsFile) file = rs_windows_refuse_folder(path, error) ? open_name(path, error) : NULL;
  g_autofree char *aside = file ? rs_windows_make_temporary_name(file->folder) : NULL;
  if (!file || !rs_windows_rename(file, aside, error))
    return FALSE;
  if (rs_windows_mark_for_deletion(file, TRUE, error))
    return TRUE;
  rs_windows_rename(file, path, NULL);
  return FALSE;
}

/* A folder cannot be flushed. NTFS keeps the changes of names in order in its own log. */
gboolean rs_path_flush_name(const char *path, GError **error) {
  return TRUE;
}
