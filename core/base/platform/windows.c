/* Windows 10 and later. A file that must leave nothing behind is marked for deletion from the
 * start, and a draft has that mark taken off just before it gets its name. */
#define _WIN32_WINNT 0x0A00 // NOLINT(bugprone-reserved-identifier)
#define WIN32_LEAN_AND_MEAN

#include "base/platform/platform.h"

#include "base/bytes.h"

#include <glib/gi18n-lib.h>
#include <windows.h>

#include <aclapi.h>
#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <sddl.h>
#include <shellapi.h>
#include <stdio.h>
#include <winioctl.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define MAX_TRANSFER ((gsize)1 << 30)
#define MAX_PATH_UNITS 32768
/* Locks here keep out readers too, so one is taken where no file has bytes. */
#define LOCKED_BYTE ((guint64)1 << 62)
#define EAGER_WAIT_US 2000
/* Of FILE_RENAME_INFO, which older headers lack. */
#define RENAME_INFO_EX ((FILE_INFO_BY_HANDLE_CLASS)22)
#define RENAME_REPLACES 1
#define RENAME_EVEN_IF_OPEN 2

struct RsFile {
  HANDLE handle;
  gboolean updates, is_locked;
  char *folder; /* where it is, if that is known */

  /* A draft's. */
  char *target;
  char *old; /* the name that the file it replaced has for now */
};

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
    return G_IO_ERROR_NO_SPACE;
  case ERROR_FILE_TOO_LARGE:
    return G_IO_ERROR_MESSAGE_TOO_LARGE;
  case ERROR_SHARING_VIOLATION:
    return G_IO_ERROR_BUSY;
  case ERROR_LOCK_VIOLATION:
  case ERROR_TIMEOUT:
    return G_IO_ERROR_WOULD_BLOCK;
  case ERROR_ACCESS_DENIED:
    return G_IO_ERROR_PERMISSION_DENIED;
  case ERROR_WRITE_PROTECT:
    return G_IO_ERROR_READ_ONLY;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS:
    return G_IO_ERROR_EXISTS;
  case ERROR_BROKEN_PIPE:
  case ERROR_NO_DATA:
    return G_IO_ERROR_BROKEN_PIPE;
  default:
    return G_IO_ERROR_FAILED;
  }
}

static gboolean fail_with(DWORD code, GError **error) {
  g_autofree char *message = g_strchomp(g_win32_error_message((int)code));
  if (g_str_has_suffix(message, "."))
    message[strlen(message) - 1] = '\0';
  g_set_error_literal(error, G_IO_ERROR, (int)classify(code), message);
  return FALSE;
}

static gboolean fail_as_folder(GError **error) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY, _("It is a folder"));
  return FALSE;
}

static gboolean check(BOOL succeeded, GError **error) {
  return succeeded || fail_with(GetLastError(), error);
}

/* Names */

static char *to_utf8(const WCHAR *text) {
  char *utf8 = g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
  return utf8 ? utf8 : g_strdup("");
}

static WCHAR *to_utf16(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
}

static char *make_absolute(const char *path) {
  g_autofree WCHAR *given = to_utf16(path);
  g_autofree WCHAR *full = g_new0(WCHAR, MAX_PATH_UNITS);
  return GetFullPathNameW(given, MAX_PATH_UNITS, full, NULL) ? to_utf8(full) : g_strdup(path);
}

/* In the form that has no limit of 260 characters. */
static WCHAR *to_system_path(const char *path) {
  g_autofree char *full = make_absolute(path);
  const gboolean is_shared = g_str_has_prefix(full, "\\\\");
  if (!*full || g_str_has_prefix(full, "\\\\?\\") || g_str_has_prefix(full, "\\\\.\\"))
    return to_utf16(full);
  g_autofree char *whole = g_strconcat(is_shared ? "\\\\?\\UNC" : "\\\\?\\", full + is_shared, NULL);
  return to_utf16(whole);
}

static char *make_temporary_name(const char *folder) {
  g_autofree char *unique = g_uuid_string_random();
  return g_strconcat(folder, "\\.roomsort-", unique, NULL);
}

static gboolean is_folder(const char *path) {
  g_autofree WCHAR *name = to_system_path(path);
  DWORD attributes = GetFileAttributesW(name);
  return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* Who may use a file */

typedef struct {
  SECURITY_ATTRIBUTES attributes;
  PSID user;
} Privacy;

static Privacy privacy;

static void find_privacy(void) {
  static union {
    TOKEN_USER token;
    char bytes[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
  } own;
  HANDLE token = NULL;
  DWORD size = 0;
  char *user = NULL;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) ||
      !GetTokenInformation(token, TokenUser, &own, sizeof own, &size) ||
      !ConvertSidToStringSidA(own.token.User.Sid, &user))
    g_error("Cannot tell who the user is");
  g_autofree char *list = g_strdup_printf("D:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)", user);
  privacy = (Privacy){{sizeof privacy.attributes}, own.token.User.Sid};
  if (!ConvertStringSecurityDescriptorToSecurityDescriptorA(
          list, SDDL_REVISION_1, &privacy.attributes.lpSecurityDescriptor, NULL))
    g_error("Cannot make files private");
  LocalFree(user);
  CloseHandle(token);
}

static Privacy *get_privacy(void) {
  static RsOnce once;
  rs_once(&once, find_privacy);
  return &privacy;
}

typedef struct {
  PSECURITY_DESCRIPTOR whole;
  ACL *list; /* NULL lets everyone in */
} Access;

static void clear_access(Access *access) {
  LocalFree(access->whole);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Access, clear_access)

static gboolean read_access(const RsFile *file, Access *access) {
  return file && GetSecurityInfo(file->handle, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL,
                                 &access->list, NULL, &access->whole) == ERROR_SUCCESS;
}

static ACCESS_ALLOWED_ACE *get_entry(ACL *list, DWORD index) {
  void *entry = NULL;
  return GetAce(list, index, &entry) ? entry : NULL;
}

/* Who is in which group cannot be told, so one entry that denies reading shuts out all. */
static gboolean lets_read(ACL *list, PSID who) {
  gboolean allows = !list;
  for (DWORD i = 0; list && i < list->AceCount; i++) {
    ACCESS_ALLOWED_ACE *entry = get_entry(list, i);
    if (!entry || entry->Header.AceFlags & INHERIT_ONLY_ACE ||
        !(entry->Mask & (FILE_READ_DATA | GENERIC_READ | GENERIC_ALL)))
      continue;
    if (entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE)
      return FALSE;
    allows |= EqualSid(&entry->SidStart, who) || IsWellKnownSid(&entry->SidStart, WinWorldSid) ||
              IsWellKnownSid(&entry->SidStart, WinAuthenticatedUserSid);
  }
  return allows;
}

/* Returns whether it took anyone out of `list`. A source that cannot be asked is private. */
static gboolean narrow(ACL *list, const char *source) {
  g_autoptr(RsFile) file = rs_file_open(source, RS_FILE_READ, NULL);
  g_auto(Access) access = {0};
  if (file && GetFileType(file->handle) != FILE_TYPE_DISK)
    return FALSE;
  const gboolean is_known = read_access(file, &access);
  const WORD count = list->AceCount;
  for (DWORD i = count; i-- > 0;) {
    ACCESS_ALLOWED_ACE *entry = get_entry(list, i);
    if (entry && entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
        !EqualSid(&entry->SidStart, get_privacy()->user) &&
        !IsWellKnownSid(&entry->SidStart, WinLocalSystemSid) &&
        !(is_known && lets_read(access.list, &entry->SidStart)))
      DeleteAce(list, i);
  }
  return list->AceCount < count;
}

/* A file system that keeps no lists has no readers to keep out. */
static gboolean give_access(RsFile *draft, const RsFile *old, const char *const *sources,
                            GError **error) {
  g_auto(Access) access = {0};
  gboolean is_chosen = read_access(old, &access);
  if ((!is_chosen && !read_access(draft, &access)) || !access.list)
    return TRUE;
  const DWORD size = access.list->AclSize + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE;
  g_autofree ACL *list = memcpy(g_malloc0(size), access.list, access.list->AclSize);
  list->AclSize = (WORD)MIN(size & ~3U, G_MAXUINT16 & ~3U);
  gboolean is_narrowed = FALSE;
  for (; *sources; sources++)
    is_narrowed |= narrow(list, *sources);
  if (!is_chosen && !is_narrowed)
    return TRUE;
  if (is_narrowed)
    AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, get_privacy()->user);
  SECURITY_DESCRIPTOR_CONTROL control = 0;
  GetSecurityDescriptorControl(access.whole, &control, &(DWORD){0});
  const gboolean inherits = !is_narrowed && !(control & SE_DACL_PROTECTED);
  DWORD code = SetSecurityInfo(draft->handle, SE_FILE_OBJECT,
                               DACL_SECURITY_INFORMATION |
                                   (inherits ? UNPROTECTED_DACL_SECURITY_INFORMATION
                                             : PROTECTED_DACL_SECURITY_INFORMATION),
                               NULL, NULL, list, NULL);
  return code == ERROR_SUCCESS || fail_with(code, error);
}

/* Files */

static RsFile *adopt(HANDLE handle, GError **error) {
  if (!check(handle != INVALID_HANDLE_VALUE, error))
    return NULL;
  RsFile *file = g_new0(RsFile, 1);
  file->handle = handle;
  return file;
}

static RsFile *create(const char *path, DWORD rights, DWORD disposition, DWORD flags,
                      gboolean is_private, GError **error) {
  g_autofree WCHAR *name = to_system_path(path);
  SECURITY_ATTRIBUTES *attributes = is_private ? &get_privacy()->attributes : NULL;
  RsFile *file =
      adopt(CreateFileW(name, rights, SHARE_ALL, attributes, disposition, flags, NULL), error);
  if (file) {
    file->folder = g_path_get_dirname(path);
    file->updates = (rights & GENERIC_WRITE) != 0;
  }
  return file;
}

static RsFile *open_standard(gboolean is_output, GError **error) {
  HANDLE process = GetCurrentProcess(), copy = INVALID_HANDLE_VALUE;
  DuplicateHandle(process, GetStdHandle(is_output ? STD_OUTPUT_HANDLE : STD_INPUT_HANDLE), process,
                  &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return adopt(copy ? copy : INVALID_HANDLE_VALUE, error);
}

RsFile *rs_file_open(const char *path, RsFileUse use, GError **error) {
  static const DWORD rights[] = {[RS_FILE_READ] = GENERIC_READ,
                                 [RS_FILE_UPDATE] = GENERIC_READ | GENERIC_WRITE,
                                 [RS_FILE_STREAM] = GENERIC_WRITE};
  if (g_str_equal(path, "-"))
    return open_standard(use != RS_FILE_READ, error);
  if (is_folder(path)) {
    fail_as_folder(error);
    return NULL;
  }
  return create(path, rights[use], use == RS_FILE_UPDATE ? OPEN_ALWAYS : OPEN_EXISTING,
                FILE_ATTRIBUTE_NORMAL, use == RS_FILE_UPDATE, error);
}

/* Nobody can open a file that has the mark, and it goes with its last handle. */
static gboolean mark_for_deletion(const RsFile *file, gboolean deletes, GError **error) {
  FILE_DISPOSITION_INFO mark = {(BOOLEAN)deletes};
  return check(SetFileInformationByHandle(file->handle, FileDispositionInfo, &mark, sizeof mark),
               error);
}

static RsFile *create_in(const char *folder, DWORD flags, gboolean is_private, GError **error) {
  g_autofree char *name = make_temporary_name(folder);
  g_autoptr(RsFile) file = create(name, GENERIC_READ | GENERIC_WRITE | DELETE | WRITE_DAC,
                                  CREATE_NEW, flags, is_private, NULL);
  /* A share may let its users change files, but not their lists. */
  if (!file)
    file = create(name, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW, flags, is_private, error);
  return file && mark_for_deletion(file, TRUE, error) ? g_steal_pointer(&file) : NULL;
}

RsFile *rs_file_open_nameless(const char *folder, GError **error) {
  RsFile *file = create_in(folder, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, TRUE, error);
  if (file)
    DeviceIoControl(file->handle, FSCTL_SET_SPARSE, NULL, 0, NULL, 0, &(DWORD){0}, NULL);
  return file;
}

static void drop_old(RsFile *draft) {
  if (draft->old)
    rs_path_remove(draft->old, NULL);
  g_clear_pointer(&draft->old, g_free);
}

void rs_file_close(RsFile *file) {
  /* Else the system takes its time to let go of the lock. */
  rs_file_unlock(file);
  CloseHandle(file->handle);
  drop_old(file);
  g_free(file->target);
  g_free(file->folder);
  g_free(file);
}

static guint64 join(DWORD high, DWORD low) {
  return (guint64)high << 32 | low;
}

gboolean rs_file_describe(RsFile *file, RsFileFacts *facts, GError **error) {
  const DWORD type = GetFileType(file->handle);
  BY_HANDLE_FILE_INFORMATION about;
  if (type != FILE_TYPE_DISK) {
    /* Nothing tells one pipe from another, so none is the same as any. */
    static int count;
    *facts = (RsFileFacts){type == FILE_TYPE_PIPE ? RS_FILE_PIPE : RS_FILE_OTHER, G_MAXUINT64,
                           (guint)g_atomic_int_add(&count, 1)};
    return TRUE;
  }
  if (!check(GetFileInformationByHandle(file->handle, &about), error))
    return FALSE;
  *facts = (RsFileFacts){
      about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? RS_FILE_OTHER : RS_FILE_REGULAR,
      about.dwVolumeSerialNumber, join(about.nFileIndexHigh, about.nFileIndexLow),
      join(about.nFileSizeHigh, about.nFileSizeLow),
      (gint64)join(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime)};
  return TRUE;
}

gboolean rs_file_is_seekable(RsFile *file) {
  return GetFileType(file->handle) == FILE_TYPE_DISK;
}

gboolean rs_file_is_whole(RsFile *file) {
  LARGE_INTEGER at;
  return rs_file_is_seekable(file) &&
         SetFilePointerEx(file->handle, (LARGE_INTEGER){0}, &at, FILE_CURRENT) && at.QuadPart == 0;
}

guint64 rs_file_get_free_space(RsFile *file) {
  g_autofree char *folder = file->folder ? g_strconcat(file->folder, "\\", NULL) : NULL;
  g_autofree WCHAR *name = folder ? to_system_path(folder) : NULL;
  ULARGE_INTEGER space;
  return name && GetDiskFreeSpaceExW(name, &space, NULL, NULL) ? space.QuadPart : G_MAXUINT64;
}

static OVERLAPPED at_offset(guint64 offset) {
  return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

/* Returns how many bytes, 0 at the end, or -1. `place` may be NULL. */
static gssize read_some(RsFile *file, OVERLAPPED *place, void *to, gsize length, GError **error) {
  DWORD count = 0;
  if (ReadFile(file->handle, to, (DWORD)MIN(length, MAX_TRANSFER), &count, place))
    return count;
  const DWORD code = GetLastError();
  return code == ERROR_HANDLE_EOF || code == ERROR_BROKEN_PIPE || fail_with(code, error) ? 0 : -1;
}

gssize rs_file_read_at(RsFile *file, guint64 offset, void *to, gsize length, GError **error) {
  gsize done = 0;
  for (gssize count = -1; done < length && count != 0; done += (gsize)count) {
    OVERLAPPED place = at_offset(offset + done);
    if ((count = read_some(file, &place, (char *)to + done, length - done, error)) < 0)
      return -1;
  }
  return (gssize)done;
}

/* An unnamed pipe cannot be waited for. Its buffer is small, so a sleep comes only after a while. */
gssize rs_file_read_next(RsFile *file, void *to, gsize length, int wait_ms, GError **error) {
  const gint64 since = g_get_monotonic_time();
  DWORD waiting = 0;
  while (GetFileType(file->handle) == FILE_TYPE_PIPE &&
         PeekNamedPipe(file->handle, NULL, 0, NULL, &waiting, NULL) && !waiting) {
    const gint64 waited = g_get_monotonic_time() - since;
    if (waited > wait_ms * (gint64)1000) {
      fail_with(ERROR_TIMEOUT, error);
      return -1;
    }
    Sleep(waited < EAGER_WAIT_US ? 0 : 1);
  }
  return read_some(file, NULL, to, length, error);
}

/* With no `offset` it goes on where the file is. */
static gboolean write_all(RsFile *file, const guint64 *offset, const char *data, gsize length,
                          GError **error) {
  DWORD count = 0;
  for (gsize done = 0; done < length; done += count) {
    OVERLAPPED place = at_offset(offset ? *offset + done : 0);
    if (!check(WriteFile(file->handle, data + done, (DWORD)MIN(length - done, MAX_TRANSFER), &count,
                         offset ? &place : NULL),
               error))
      return FALSE;
  }
  return TRUE;
}

gboolean rs_file_write_at(RsFile *file, guint64 offset, const void *data, gsize length,
                          GError **error) {
  return write_all(file, &offset, data, length, error);
}

gboolean rs_file_write_next(RsFile *file, const void *data, gsize length, GError **error) {
  return write_all(file, NULL, data, length, error);
}

/* Only a new handle could pass the cache by, and a draft cannot be opened again. */
void rs_file_set_direct(RsFile *file, gboolean direct) {}

gboolean rs_file_is_direct(const RsFile *file) {
  return FALSE;
}

gboolean rs_file_truncate(RsFile *file, guint64 size, GError **error) {
  FILE_END_OF_FILE_INFO end = {{.QuadPart = (LONGLONG)size}};
  return check(SetFileInformationByHandle(file->handle, FileEndOfFileInfo, &end, sizeof end), error);
}

gboolean rs_file_release(RsFile *file, guint64 offset, guint64 length) {
  FILE_ZERO_DATA_INFORMATION hole = {{.QuadPart = (LONGLONG)offset},
                                     {.QuadPart = (LONGLONG)(offset + length)}};
  BY_HANDLE_FILE_INFORMATION about;
  /* In a file that is not sparse, it would write the zeros. */
  return GetFileInformationByHandle(file->handle, &about) &&
         about.dwFileAttributes & FILE_ATTRIBUTE_SPARSE_FILE &&
         DeviceIoControl(file->handle, FSCTL_SET_ZERO_DATA, &hole, sizeof hole, NULL, 0, &(DWORD){0},
                         NULL);
}

gboolean rs_file_flush(RsFile *file, GError **error) {
  return check(FlushFileBuffers(file->handle), error);
}

gboolean rs_file_try_lock(RsFile *file, GError **error) {
  OVERLAPPED place = at_offset(LOCKED_BYTE);
  const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (file->updates ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  return file->is_locked =
             file->is_locked || check(LockFileEx(file->handle, flags, 0, 1, 0, &place), error);
}

void rs_file_unlock(RsFile *file) {
  OVERLAPPED place = at_offset(LOCKED_BYTE);
  if (file->is_locked)
    UnlockFileEx(file->handle, 0, 1, 0, &place);
  file->is_locked = FALSE;
}

/* Drafts */

/* Sets `old` unless there is none. It fails if another program, such as Excel, holds that. */
static gboolean open_to_replace(const char *path, RsFile **old, GError **error) {
  g_autoptr(GError) cause = NULL;
  if (is_folder(path))
    return fail_as_folder(error);
  *old = create(path, GENERIC_WRITE | DELETE | READ_CONTROL, OPEN_EXISTING, 0, FALSE, &cause);
  if (*old || cause->code == G_IO_ERROR_NOT_FOUND)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

RsFile *rs_file_open_draft(const char *path, const char *const *sources, GError **error) {
  if (!*path || G_IS_DIR_SEPARATOR(path[strlen(path) - 1])) {
    fail_with(ERROR_PATH_NOT_FOUND, error);
    return NULL;
  }
  g_autofree char *target = rs_path_resolve(path);
  g_autofree char *folder = g_path_get_dirname(target);
  g_autoptr(RsFile) old = NULL;
  g_autoptr(RsFile) draft = open_to_replace(target, &old, error)
                                ? create_in(folder, FILE_ATTRIBUTE_NORMAL, FALSE, error)
                                : NULL;
  if (!draft)
    return NULL;
  /* Where the list cannot be set, only the usual readers of that folder will do. */
  if (!give_access(draft, old, sources, *sources ? error : NULL) && *sources)
    return NULL;
  draft->target = g_steal_pointer(&target);
  return g_steal_pointer(&draft);
}

static gboolean rename_file(const RsFile *file, const char *path, gboolean replaces, GError **error) {
  g_autofree WCHAR *name = to_system_path(path);
  const DWORD bytes = (DWORD)(wcslen(name) * sizeof *name), size = sizeof(FILE_RENAME_INFO) + bytes;
  g_autofree FILE_RENAME_INFO *request = g_malloc0(size);
  request->FileNameLength = bytes;
  memcpy(request->FileName, name, bytes);
  /* The newer request takes flags in the place of this field. Only NTFS knows it. */
  request->ReplaceIfExists = replaces ? RENAME_REPLACES | RENAME_EVEN_IF_OPEN : 0;
  if (replaces && SetFileInformationByHandle(file->handle, RENAME_INFO_EX, request, size))
    return TRUE;
  request->ReplaceIfExists = (BOOLEAN)replaces;
  return check(SetFileInformationByHandle(file->handle, FileRenameInfo, request, size), error);
}

static gboolean give_name(RsFile *draft, GError **error) {
  if (mark_for_deletion(draft, FALSE, error) && rename_file(draft, draft->target, TRUE, error))
    return TRUE;
  mark_for_deletion(draft, TRUE, NULL);
  return FALSE;
}

/* The old file gets a second name, from which it can be put back. Where there are no links, or an
 * open file cannot be replaced, it steps aside under that name instead. */
gboolean rs_file_publish(RsFile *draft, GError **error) {
  g_autoptr(RsFile) old = NULL;
  if (!open_to_replace(draft->target, &old, error))
    return FALSE;
  if (!old)
    return give_name(draft, error);
  g_clear_pointer(&old, rs_file_close);
  draft->old = make_temporary_name(draft->folder);
  g_autofree WCHAR *link = to_system_path(draft->old), *target = to_system_path(draft->target);
  if (CreateHardLinkW(link, target, NULL) && give_name(draft, NULL))
    return TRUE;
  drop_old(draft);
  g_autofree char *aside = make_temporary_name(draft->folder);
  if (!rs_path_rename(draft->target, aside, error))
    return FALSE;
  if (!give_name(draft, error)) {
    rs_path_rename(aside, draft->target, NULL);
    return FALSE;
  }
  draft->old = g_steal_pointer(&aside);
  return TRUE;
}

void rs_file_take_back(RsFile *draft) {
  g_autofree char *aside = make_temporary_name(draft->folder);
  /* If any of this fails: better a stray old file than none. */
  g_autofree char *old = g_steal_pointer(&draft->old);
  if (rename_file(draft, aside, FALSE, NULL) && mark_for_deletion(draft, TRUE, NULL) && old)
    rs_path_rename(old, draft->target, NULL);
}

void rs_file_settle(RsFile *draft) {
  drop_old(draft);
  rs_file_flush(draft, NULL);
}

/* Paths */

static RsFile *open_to_ask(const char *path, DWORD rights, GError **error) {
  return create(path, rights, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, FALSE, error);
}

gboolean rs_path_describe(const char *path, gboolean is_output, RsFileFacts *facts,
                          GError **error) {
  g_autoptr(RsFile) file = g_str_equal(path, "-") ? open_standard(is_output, error)
                                                  : open_to_ask(path, FILE_READ_ATTRIBUTES, error);
  return file && rs_file_describe(file, facts, error);
}

/* With links followed, and in the letter case that it has; NULL if there is none. */
static char *find_real_path(const char *path) {
  g_autoptr(RsFile) file = open_to_ask(path, FILE_READ_ATTRIBUTES, NULL);
  g_autofree WCHAR *name = g_new0(WCHAR, MAX_PATH_UNITS);
  if (!file || !GetFinalPathNameByHandleW(file->handle, name, MAX_PATH_UNITS, 0))
    return NULL;
  g_autofree char *whole = to_utf8(name);
  if (g_str_has_prefix(whole, "\\\\?\\UNC\\"))
    return g_strconcat("\\", whole + strlen("\\\\?\\UNC"), NULL);
  return g_strdup(whole + (g_str_has_prefix(whole, "\\\\?\\") ? strlen("\\\\?\\") : 0));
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


gssize rs_path_read_start(const char *path, void *to, gsize length, GError **error) {
  g_autoptr(RsFile) file = rs_file_open(path, RS_FILE_READ, error);
  gsize done = 0;
  for (gssize count = -1; file && done < length && count != 0; done += (gsize)count)
    if ((count = read_some(file, NULL, (char *)to + done, length - done, error)) < 0)
      return -1;
  return file ? (gssize)done : -1;
}

gboolean rs_path_make_folder(const char *folder, GError **error) {
  g_autofree char *full = make_absolute(folder);
  g_autofree char *parent = g_path_get_dirname(full);
  g_autofree WCHAR *name = to_system_path(full);
  if (is_folder(full))
    return TRUE;
  if (strlen(parent) < strlen(full) && !rs_path_make_folder(parent, error))
    return FALSE;
  const DWORD code = CreateDirectoryW(name, &get_privacy()->attributes) ? 0 : GetLastError();
  return !code || is_folder(full) || fail_with(code, error);
}

gboolean rs_path_rename(const char *path, const char *new_path, GError **error) {
  g_autoptr(RsFile) file = open_to_ask(path, DELETE, error);
  return file && rename_file(file, new_path, TRUE, error);
}

/* A file keeps its name for as long as anyone has it open, so it is first given another. */
gboolean rs_path_remove(const char *path, GError **error) {
  g_autoptr(RsFile) file =
      create(path, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, FALSE, error);
  g_autofree char *aside = file ? make_temporary_name(file->folder) : NULL;
  return file && rename_file(file, aside, FALSE, error) && mark_for_deletion(file, TRUE, error);
}

/* A folder cannot be flushed. NTFS keeps the changes of names in order in its own log. */
gboolean rs_path_flush_name(const char *path, GError **error) {
  return TRUE;
}

/* The process */



void rs_process_lift_limits(void) {}

const char *rs_process_get_variable(const char *name) {
  return g_getenv(name);
}

gboolean rs_process_has_terminal(void) {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* The system */


/* GLib's own is the browser's, which Windows empties at will. */




/* Memory */

gpointer rs_memory_map(gsize size) {
  gpointer memory = VirtualAlloc(NULL, size + RS_PADDING, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (!memory)
    g_error("Cannot have %" G_GSIZE_FORMAT " bytes of memory", size);
  return memory;
}

/* Large pages take a right that users do not have. */
gpointer rs_memory_map_huge(gsize size) {
  return rs_memory_map(size);
}

void rs_memory_unmap(gpointer memory, gsize size) {
  if (memory)
    VirtualFree(memory, 0, MEM_RELEASE);
}

/* The heap gives large blocks back by itself. */
void rs_memory_trim(void) {}

void rs_memory_return_large_blocks(void) {}

gsize rs_memory_get_peak(void) {
  PROCESS_MEMORY_COUNTERS counters = {0};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

gsize rs_memory_get_most(void) {
  MEMORYSTATUSEX status = {sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : G_MAXSIZE;
}

/* Locks. All of these start as zeros. */

typedef struct {
  SRWLOCK mutex;
  CONDITION_VARIABLE changed;
} Lock;

G_STATIC_ASSERT(sizeof(Lock) <= sizeof(RsLock) && sizeof(INIT_ONCE) <= sizeof(RsOnce));

void rs_lock_init(RsLock *lock) {
  *lock = (RsLock){0};
}

void rs_lock_clear(RsLock *lock) {}

RsLock *rs_lock(RsLock *lock) {
  AcquireSRWLockExclusive(&((Lock *)lock)->mutex);
  return lock;
}

void rs_unlock(RsLock *lock) {
  ReleaseSRWLockExclusive(&((Lock *)lock)->mutex);
}

void rs_lock_wait(RsLock *lock) {
  SleepConditionVariableSRW(&((Lock *)lock)->changed, &((Lock *)lock)->mutex, INFINITE, 0);
}

void rs_lock_wake(RsLock *lock) {
  WakeAllConditionVariable(&((Lock *)lock)->changed);
}

void rs_once(RsOnce *once, void (*run)(void)) {
  BOOL is_first = FALSE;
  InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL);
  if (!is_first)
    return;
  run();
  InitOnceComplete((INIT_ONCE *)once, 0, NULL);
}

char *rs_process_get_installation(void) { return g_win32_get_package_installation_directory_of_module(NULL); }
GTimeZone *rs_system_open_zone(const char *name) { return g_time_zone_new_identifier(name); }
GStrv rs_system_list_zones(void) { return g_new0(char *, 1); }
gpointer rs_file_map(RsFile *file, gsize size, GError **error) { return rs_memory_map(size); }
void rs_file_evict(gpointer mapped, gsize size) {}
void rs_file_unmap(gpointer mapped, gsize size) { rs_memory_unmap(mapped, size); }
