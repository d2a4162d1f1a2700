/* Open files. */
#include "base/platform/windows-private.h"

#include "base/platform/windows-native-private.h"

#include <winioctl.h>
#include <xxhash.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define MAX_TRANSFER ((gsize)1 << 30)
/* Locks here keep out readers too, so one is taken where no file has bytes. */
#define LOCKED_BYTE ((guint64)1 << 62)
#define EAGER_WAIT_US 2000
#define WORTH_A_FLUSH ((guint64)8 << 20)

static RsFile *adopt(HANDLE handle) {
  RsFile *file = g_new0(RsFile, 1);
  file->handle = handle;
  file->number = (guintptr)handle;
  return file;
}

RsFile *rs_windows_open(const char *path, DWORD rights, DWORD disposition, DWORD flags,
                        ACL *readers, GError **error) {
  g_autofree WCHAR *name = rs_windows_to_path(path);
  RsSecurity security;
  HANDLE handle = CreateFileW(name, rights, SHARE_ALL, rs_access_describe(readers, &security),
                              disposition, flags, NULL);
  if (!rs_windows_check(handle != INVALID_HANDLE_VALUE, error))
    return NULL;
  RsFile *file = adopt(handle);
  file->folder = g_path_get_dirname(path);
  file->updates = (rights & GENERIC_WRITE) != 0;
  return file;
}

RsFile *rs_windows_open_standard(gboolean is_output, GError **error) {
  HANDLE process = GetCurrentProcess(), copy = NULL;
  HANDLE standard = GetStdHandle(is_output ? STD_OUTPUT_HANDLE : STD_INPUT_HANDLE);
  if (!rs_windows_check(
          DuplicateHandle(process, standard, process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS),
          error))
    return NULL;
  RsFile *file = adopt(copy);
  file->number = (guintptr)standard;
  return file;
}

RsFile *rs_file_open(const char *path, RsFileUse use, GError **error) {
  static const DWORD rights[] = {[RS_FILE_READ] = GENERIC_READ,
                                 [RS_FILE_UPDATE] = GENERIC_READ | GENERIC_WRITE,
                                 [RS_FILE_STREAM] = GENERIC_WRITE};
  if (g_str_equal(path, "-"))
    return rs_windows_open_standard(use != RS_FILE_READ, error);
  if (!rs_windows_refuse_folder(path, error))
    return NULL;
  return use == RS_FILE_UPDATE
             ? rs_windows_open(path, rights[use], OPEN_ALWAYS, 0, rs_access_get_private(), error)
             : rs_windows_open(path, rights[use], OPEN_EXISTING, 0, NULL, error);
}

gboolean rs_windows_mark_for_deletion(const RsFile *file, gboolean deletes, GError **error) {
  FILE_DISPOSITION_INFO mark = {(BOOLEAN)deletes};
  return rs_windows_check(
      SetFileInformationByHandle(file->handle, FileDispositionInfo, &mark, sizeof mark), error);
}

RsFile *rs_windows_open_marked(const char *folder, DWORD flags, ACL *readers, GError **error) {
  g_autofree char *name = rs_windows_make_temporary_name(folder);
  RsFile *file = rs_windows_open(name, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW, flags,
                                 readers, error);
  if (!file || rs_windows_mark_for_deletion(file, TRUE, error))
    return file;
  rs_file_close(file);
  rs_path_remove(name, NULL);
  return NULL;
}

/* Not every file system can. */
static void set_sparse(const RsFile *file, gboolean sparse) {
  FILE_SET_SPARSE_BUFFER request = {(BOOLEAN)sparse};
  DeviceIoControl(file->handle, FSCTL_SET_SPARSE, &request, sizeof request, NULL, 0, &(DWORD){0},
                  NULL);
}

RsFile *rs_file_open_nameless(const char *folder, GError **error) {
  RsFile *file = rs_windows_open_marked(
      folder, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, rs_access_get_private(), error);
  if (file)
    set_sparse(file, TRUE);
  return file;
}

static gpointer flush_behind(gpointer data) {
  RsFile *file = data;
  GError *failure = NULL;
  rs_windows_check(FlushFileBuffers(file->handle), &failure);
  g_atomic_int_set(&file->is_flushing, FALSE);
  return failure;
}

static gboolean wait_for_flusher(RsFile *file, GError **error) {
  GError *failure = file->flusher ? g_thread_join(g_steal_pointer(&file->flusher)) : NULL;
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}

/* Only a flush sets bytes off for the disk, and it waits until they are there. */
static gboolean set_off(RsFile *draft, gsize length, GError **error) {
  draft->unflushed += length;
  if (draft->unflushed < WORTH_A_FLUSH || g_atomic_int_get(&draft->is_flushing))
    return TRUE;
  if (!wait_for_flusher(draft, error))
    return FALSE;
  draft->unflushed = 0;
  draft->is_flushing = TRUE;
  draft->flusher = g_thread_new("roomsort-flush", flush_behind, draft);
  return TRUE;
}

void rs_file_close(RsFile *file) {
  wait_for_flusher(file, NULL);
  /* Else the system takes its time to let go of the lock. */
  rs_file_unlock(file);
  CloseHandle(file->handle);
  g_free(file->old);
  g_free(file->target);
  g_free(file->folder);
  g_free(file);
}

static gboolean ask(const RsFile *file, FILE_INFO_BY_HANDLE_CLASS topic, void *answer, DWORD size,
                    GError **error) {
  return rs_windows_check(GetFileInformationByHandleEx(file->handle, topic, answer, size), error);
}

/* Only NTFS and ReFS know the first way, and some network drives give every file the number 0. */
static void identify(const RsFile *file, RsFileFacts *facts) {
  FILE_ID_INFO id;
  BY_HANDLE_FILE_INFORMATION about;
  if (ask(file, FileIdInfo, &id, sizeof id, NULL)) {
    facts->volume = id.VolumeSerialNumber;
    guint64 halves[2];
    memcpy(halves, &id.FileId, sizeof halves);
    facts->number = halves[1] ? XXH3_64bits(halves, sizeof halves) : halves[0];
  } else if (GetFileInformationByHandle(file->handle, &about)) {
    facts->volume = about.dwVolumeSerialNumber;
    facts->number = (guint64)about.nFileIndexHigh << 32 | about.nFileIndexLow;
  }
  g_autofree char *path = facts->number ? NULL : rs_windows_find_path(file);
  if (path)
    facts->number = XXH3_64bits(path, strlen(path));
}

gboolean rs_file_describe(RsFile *file, RsFileFacts *facts, GError **error) {
  const DWORD type = GetFileType(file->handle);
  if (type != FILE_TYPE_DISK) {
    *facts = (RsFileFacts){type == FILE_TYPE_PIPE ? RS_FILE_PIPE : RS_FILE_OTHER, G_MAXUINT64,
                           file->number};
    return TRUE;
  }
  FILE_BASIC_INFO basic;
  FILE_STANDARD_INFO standard;
  if (!ask(file, FileBasicInfo, &basic, sizeof basic, error) ||
      !ask(file, FileStandardInfo, &standard, sizeof standard, error))
    return FALSE;
  *facts = (RsFileFacts){standard.Directory ? RS_FILE_OTHER : RS_FILE_REGULAR,
                         .size = (guint64)standard.EndOfFile.QuadPart,
                         .modified = basic.LastWriteTime.QuadPart};
  identify(file, facts);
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
  g_autofree WCHAR *name = folder ? rs_windows_to_path(folder) : NULL;
  ULARGE_INTEGER space;
  return name && GetDiskFreeSpaceExW(name, &space, NULL, NULL) ? space.QuadPart : G_MAXUINT64;
}

static OVERLAPPED at_offset(guint64 offset) {
  return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

/* Returns how many bytes, 0 at the end, or -1. `offset` may be NULL. With one, ReadFile() would
 * also report each read to a completion port, which under Wine costs more than the read. */
static gssize read_some(RsFile *file, LARGE_INTEGER *offset, void *to, gsize length,
                        GError **error) {
  IO_STATUS_BLOCK outcome = {0};
  NTSTATUS status = NtReadFile(file->handle, NULL, NULL, NULL, &outcome, to,
                               (ULONG)MIN(length, MAX_TRANSFER), offset, NULL);
  /* Whoever made a standard stream may have made it asynchronous. */
  if (status == (NTSTATUS)STATUS_PENDING &&
      WaitForSingleObject(file->handle, INFINITE) == WAIT_OBJECT_0)
    status = outcome.Status;
  if (NT_SUCCESS(status))
    return (gssize)outcome.Information;
  const DWORD code = RtlNtStatusToDosError(status);
  return code == ERROR_HANDLE_EOF || code == ERROR_BROKEN_PIPE || rs_windows_fail(code, error) ? 0
                                                                                               : -1;
}

gssize rs_file_read_at(RsFile *file, guint64 offset, void *to, gsize length, GError **error) {
  gsize done = 0;
  for (gssize count = -1; done < length && count != 0; done += (gsize)count) {
    LARGE_INTEGER place = {.QuadPart = (LONGLONG)(offset + done)};
    if ((count = read_some(file, &place, (char *)to + done, length - done, error)) < 0)
      return -1;
  }
  return (gssize)done;
}

/* An unnamed pipe cannot be waited for. Its buffer is small, so a sleep comes only after a while.
 */
gssize rs_file_read_next(RsFile *file, void *to, gsize length, int wait_ms, GError **error) {
  const gint64 since = g_get_monotonic_time();
  DWORD waiting = 0;
  while (GetFileType(file->handle) == FILE_TYPE_PIPE &&
         PeekNamedPipe(file->handle, NULL, 0, NULL, &waiting, NULL) && !waiting) {
    const gint64 waited = g_get_monotonic_time() - since;
    if (waited > wait_ms * (gint64)1000) {
      rs_windows_fail(ERROR_TIMEOUT, error);
      return -1;
    }
    Sleep(waited < EAGER_WAIT_US ? 0 : 1);
  }
  gssize count = 0;
  /* A write of no bytes reads like the end. */
  do
    count = read_some(file, NULL, to, length, error);
  while (count == 0 && waiting && length);
  return count;
}

gssize rs_path_read_start(const char *path, void *to, gsize length, GError **error) {
  g_autoptr(RsFile) file = rs_file_open(path, RS_FILE_READ, error);
  gsize done = 0;
  for (gssize count = -1; file && done < length && count != 0; done += (gsize)count)
    if ((count = read_some(file, NULL, (char *)to + done, length - done, error)) < 0)
      return -1;
  return file ? (gssize)done : -1;
}

/* With no `offset` it goes on where the file is. */
static gboolean write_all(RsFile *file, const guint64 *offset, const char *data, gsize length,
                          GError **error) {
  DWORD count = 0;
  for (gsize done = 0; done < length; done += count) {
    OVERLAPPED place = at_offset(offset ? *offset + done : 0);
    if (!rs_windows_check(WriteFile(file->handle, data + done,
                                    (DWORD)MIN(length - done, MAX_TRANSFER), &count,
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
  return write_all(file, NULL, data, length, error) &&
         (!file->target || set_off(file, length, error));
}

/* Only a new handle could pass the cache by, and a draft cannot be opened again. */
void rs_file_set_direct(RsFile *file, gboolean direct) {}

gboolean rs_file_is_direct(const RsFile *file) {
  return FALSE;
}

gboolean rs_file_truncate(RsFile *file, guint64 size, GError **error) {
  FILE_END_OF_FILE_INFO end = {{.QuadPart = (LONGLONG)size}};
  return rs_windows_check(
      SetFileInformationByHandle(file->handle, FileEndOfFileInfo, &end, sizeof end), error);
}

gboolean rs_file_release(RsFile *file, guint64 offset, guint64 length) {
  FILE_ZERO_DATA_INFORMATION hole = {{.QuadPart = (LONGLONG)offset},
                                     {.QuadPart = (LONGLONG)(offset + length)}};
  BY_HANDLE_FILE_INFORMATION about;
  /* In a file that is not sparse, it would write the zeros. */
  return GetFileInformationByHandle(file->handle, &about) &&
         about.dwFileAttributes & FILE_ATTRIBUTE_SPARSE_FILE &&
         DeviceIoControl(file->handle, FSCTL_SET_ZERO_DATA, &hole, sizeof hole, NULL, 0,
                         &(DWORD){0}, NULL);
}

gboolean rs_file_flush(RsFile *file, GError **error) {
  return wait_for_flusher(file, error) && rs_windows_check(FlushFileBuffers(file->handle), error);
}

gpointer rs_file_map(RsFile *file, gsize size, GError **error) {
  /* A file that is not sparse takes its space as it grows. */
  set_sparse(file, FALSE);
  HANDLE mapping = CreateFileMappingW(file->handle, NULL, PAGE_READWRITE, (DWORD)(size >> 32),
                                      (DWORD)size, NULL);
  gpointer mapped = mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : NULL;
  rs_windows_check(mapped != NULL, error);
  if (mapping)
    CloseHandle(mapping);
  return mapped;
}

/* Unlocking pages that are not locked takes them out of the working set. */
void rs_file_evict(gpointer mapped, gsize size) {
  VirtualUnlock(mapped, size);
}

void rs_file_unmap(gpointer mapped, gsize size) {
  UnmapViewOfFile(mapped);
}

gboolean rs_file_try_lock(RsFile *file, GError **error) {
  OVERLAPPED place = at_offset(LOCKED_BYTE);
  const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (file->updates ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  return file->is_locked =
             file->is_locked ||
             rs_windows_check(LockFileEx(file->handle, flags, 0, 1, 0, &place), error);
}

void rs_file_unlock(RsFile *file) {
  OVERLAPPED place = at_offset(LOCKED_BYTE);
  if (file->is_locked)
    UnlockFileEx(file->handle, 0, 1, 0, &place);
  file->is_locked = FALSE;
}
