/* POSIX, with what Linux adds: files with no name, swapping names, holes and access lists. */
#include "base/platform/platform.h"

#include "base/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <libintl.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <locale.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MAX_LINKS 40
#define ACCESS_LIST "system.posix_acl_access"
#define MAX_ACCESS_LIST (64 * RS_KIB)

struct RsFile {
  int fd;
  gboolean direct;

  /* A draft's. */
  char *target;    /* its path, with links followed */
  char *temporary; /* the name that it has for now, or that the file it replaced has */
  gboolean is_new; /* it has its name, and replaced nothing */
  guint64 written;
};

static GIOErrorEnum classify(int code) {
  switch (code) {
  case ENOTDIR:
    return G_IO_ERROR_NOT_FOUND;
  case EDQUOT:
    return G_IO_ERROR_NO_SPACE;
  case EFBIG:
    return G_IO_ERROR_MESSAGE_TOO_LARGE;
  case EINTR:
    return G_IO_ERROR_WOULD_BLOCK;
  case EBUSY:
  case ENOMEM:
  case ECANCELED:
    return G_IO_ERROR_FAILED;
  default:
    return g_io_error_from_errno(code);
  }
}

static gboolean fail_with(int code, GError **error) {
  /* GLib shares each message between threads, under a lock that ThreadSanitizer cannot see. */
  static pthread_mutex_t messages = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&messages);
  const char *message = g_strerror(code);
  pthread_mutex_unlock(&messages);
  g_set_error_literal(error, G_IO_ERROR, (int)classify(code), message);
  return FALSE;
}

static gboolean check(gssize result, GError **error) {
  return result >= 0 || fail_with(errno, error);
}

/* A number from the kernel's account of this process. */
static guint64 read_status(const char *label, guint base, guint64 otherwise) {
  g_autofree char *status = NULL;
  const char *line =
      g_file_get_contents("/proc/self/status", &status, NULL, NULL) ? strstr(status, label) : NULL;
  return line ? g_ascii_strtoull(line + strlen(label), NULL, base) : otherwise;
}

/* Files */

static RsFile *adopt(int fd, GError **error) {
  if (!check(fd, error))
    return NULL;
  RsFile *file = g_new0(RsFile, 1);
  file->fd = fd;
  return file;
}

RsFile *rs_file_open(const char *path, RsFileUse use, GError **error) {
  static const int flags[] = {[RS_FILE_READ] = O_RDONLY | O_NONBLOCK,
                              [RS_FILE_UPDATE] = O_RDWR | O_NONBLOCK | O_CREAT,
                              [RS_FILE_STREAM] = O_WRONLY};
  int standard = use == RS_FILE_READ ? STDIN_FILENO : STDOUT_FILENO;
  int fd = g_str_equal(path, "-") ? fcntl(standard, F_DUPFD_CLOEXEC, 0)
                                  : open(path, flags[use] | O_CLOEXEC, 0600);
  struct stat about;
  if (fd >= 0 && fstat(fd, &about) == 0 && S_ISDIR(about.st_mode)) {
    close(fd);
    fail_with(EISDIR, error);
    return NULL;
  }
  return adopt(fd, error);
}

static char *make_temporary_name(const char *folder) {
  g_autofree char *unique = g_uuid_string_random();
  return g_strconcat(folder, "/.roomsort-", unique, NULL);
}

static RsFile *create_in(const char *folder, int flags, mode_t mode, GError **error) {
  int fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC | flags, mode);
  if (fd >= 0 || errno != EOPNOTSUPP)
    return adopt(fd, error);
  /* Network and FAT file systems have no unnamed files. */
  g_autofree char *name = make_temporary_name(folder);
  RsFile *file = adopt(open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode), error);
  if (file)
    file->temporary = g_steal_pointer(&name);
  return file;
}

static void drop_temporary(RsFile *file) {
  if (file->temporary)
    unlink(file->temporary);
  g_clear_pointer(&file->temporary, g_free);
}

RsFile *rs_file_open_nameless(const char *folder, GError **error) {
  RsFile *file = create_in(folder, O_EXCL, 0600, error);
  if (file)
    drop_temporary(file);
  return file;
}

void rs_file_close(RsFile *file) {
  close(file->fd);
  drop_temporary(file);
  g_free(file->target);
  g_free(file);
}

static gboolean take_facts(int result, const struct stat *about, RsFileFacts *facts,
                           GError **error) {
  if (result != 0)
    return fail_with(errno, error);
  RsFileKind unusual = S_ISFIFO(about->st_mode) ? RS_FILE_PIPE : RS_FILE_OTHER;
  guint64 modified = (guint64)about->st_mtim.tv_sec * 1000000000 + (guint64)about->st_mtim.tv_nsec;
  *facts = (RsFileFacts){S_ISREG(about->st_mode) ? RS_FILE_REGULAR : unusual, about->st_dev,
                         about->st_ino, (guint64)about->st_size, (gint64)modified};
  return TRUE;
}

gboolean rs_file_describe(RsFile *file, RsFileFacts *facts, GError **error) {
  struct stat about;
  return take_facts(fstat(file->fd, &about), &about, facts, error);
}

gboolean rs_file_is_seekable(RsFile *file) {
  return lseek(file->fd, 0, SEEK_CUR) >= 0;
}

gboolean rs_file_is_whole(RsFile *file) {
  struct stat about;
  return fstat(file->fd, &about) == 0 && S_ISREG(about.st_mode) &&
         lseek(file->fd, 0, SEEK_CUR) == 0;
}

guint64 rs_file_get_free_space(RsFile *file) {
  struct statvfs disk;
  return fstatvfs(file->fd, &disk) == 0 ? (guint64)disk.f_bavail * disk.f_frsize : G_MAXUINT64;
}

gssize rs_file_read_at(RsFile *file, guint64 offset, void *to, gsize length, GError **error) {
  gsize done = 0;
  for (gssize count = -1; done < length && count != 0; done += (gsize)count) {
    count = TEMP_FAILURE_RETRY(
        pread(file->fd, (char *)to + done, length - done, (off_t)(offset + done)));
    if (!check(count, error))
      return -1;
  }
  return (gssize)done;
}

gssize rs_file_read_next(RsFile *file, void *to, gsize length, int wait_ms, GError **error) {
  GPollFD waiting = {.fd = file->fd, .events = G_IO_IN};
  if (g_poll(&waiting, 1, wait_ms) <= 0) {
    fail_with(EAGAIN, error);
    return -1;
  }
  gssize count = read(file->fd, to, length);
  return check(count, error) ? count : -1;
}

gboolean rs_file_write_at(RsFile *file, guint64 offset, const void *data, gsize length,
                          GError **error) {
  for (gsize done = 0; done < length;) {
    gssize count = TEMP_FAILURE_RETRY(
        pwrite(file->fd, (const char *)data + done, length - done, (off_t)(offset + done)));
    if (!check(count, error))
      return FALSE;
    done += (gsize)count;
  }
  return TRUE;
}

gboolean rs_file_write_next(RsFile *file, const void *data, gsize length, GError **error) {
  for (gsize done = 0; done < length;) {
    gssize count = TEMP_FAILURE_RETRY(write(file->fd, (const char *)data + done, length - done));
    if (count < 0 && errno == EINVAL && file->direct) {
      /* Some file systems refuse only now. */
      rs_file_set_direct(file, FALSE);
      if (file->direct)
        return fail_with(EINVAL, error);
    } else if (!check(count, error)) {
      return FALSE;
    }
    done += (gsize)MAX(count, 0);
  }
  if (file->target && !file->direct)
    sync_file_range(file->fd, (off_t)file->written, (off_t)length, SYNC_FILE_RANGE_WRITE);
  file->written += length;
  return TRUE;
}

void rs_file_set_direct(RsFile *file, gboolean direct) {
  if (direct == file->direct)
    return;
  int flags = fcntl(file->fd, F_GETFL) & ~O_DIRECT;
  if (fcntl(file->fd, F_SETFL, direct ? flags | O_DIRECT : flags) == 0)
    file->direct = direct;
}

gboolean rs_file_is_direct(const RsFile *file) {
  return file->direct;
}

gboolean rs_file_truncate(RsFile *file, guint64 size, GError **error) {
  return check(ftruncate(file->fd, (off_t)size), error);
}

gboolean rs_file_release(RsFile *file, guint64 offset, guint64 length) {
  return fallocate(file->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset,
                   (off_t)length) == 0;
}

gboolean rs_file_flush(RsFile *file, GError **error) {
  /* A direct file is still being written, so its times can wait. */
  return check(file->direct ? fdatasync(file->fd) : fsync(file->fd), error);
}

gpointer rs_file_map(RsFile *file, gsize size, GError **error) {
  const int code = posix_fallocate(file->fd, 0, (off_t)size);
  void *mapped =
      code ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file->fd, 0);
  if (mapped == MAP_FAILED) {
    fail_with(code ? code : errno, error);
    return NULL;
  }
  /* Or one read could bring in megabytes. */
  madvise(mapped, size, MADV_RANDOM);
  return mapped;
}

void rs_file_evict(gpointer mapped, gsize size) {
  madvise(mapped, size, MADV_DONTNEED);
}

void rs_file_unmap(gpointer mapped, gsize size) {
  munmap(mapped, size);
}

gboolean rs_file_try_lock(RsFile *file, GError **error) {
  /* NFS gives an exclusive lock only to a file that is open for writing. */
  gboolean reads_only = (fcntl(file->fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
  if (flock(file->fd, (reads_only ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0)
    return TRUE;
  /* Where nobody can lock, nobody updates. */
  return (reads_only && errno == ENOLCK) || fail_with(errno, error);
}

void rs_file_unlock(RsFile *file) {
  flock(file->fd, LOCK_UN);
}

/* Who may use a file */

typedef struct {
  uid_t owner;
  gid_t group;
  mode_t mode;  /* with a list, the group's bits are the most that any entry gives */
  GBytes *list; /* NULL if it has none */
} Access;

static void clear_access(Access *access) {
  g_clear_pointer(&access->list, g_bytes_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Access, clear_access)

/* What cannot be told counts as private. Returns FALSE for a pipe or a device. */
static gboolean read_access(const char *path, Access *access) {
  *access = (Access){geteuid(), getegid(), 0600};
  struct stat about;
  if (stat(path, &about) != 0)
    return TRUE;
  if (!S_ISREG(about.st_mode))
    return FALSE;
  g_autofree char *list = g_malloc(MAX_ACCESS_LIST);
  gssize size = getxattr(path, ACCESS_LIST, list, MAX_ACCESS_LIST);
  if (size >= 0 || errno == ENODATA || errno == EOPNOTSUPP)
    *access = (Access){about.st_uid, about.st_gid, about.st_mode & 0777,
                       size > 0 ? g_bytes_new(list, (gsize)size) : NULL};
  return TRUE;
}

typedef struct posix_acl_xattr_entry Entry;
#define FIRST_ENTRY sizeof(struct posix_acl_xattr_header)

static gboolean is_read_by_all(const Access *access) {
  gsize size = 0;
  const char *list = access->list ? g_bytes_get_data(access->list, &size) : NULL;
  for (gsize at = FIRST_ENTRY; at + sizeof(Entry) <= size; at += sizeof(Entry))
    if (!(GUINT16_FROM_LE(((const Entry *)(list + at))->e_perm) & ACL_READ))
      return FALSE;
  return (access->mode & 0044) == 0044;
}

static void narrow(Access *access, const Access *source) {
  gboolean same_list = access->list && source->list ? g_bytes_equal(access->list, source->list)
                                                    : access->list == source->list;
  gboolean same_group = same_list && access->group == source->group;
  access->mode &= same_group && source->mode & 0040 ? 0770 : 0700;
  if (access->owner != source->owner)
    access->owner = geteuid();
}

/* Returns FALSE if a new file may have what the system would give it. */
static gboolean choose_access(const char *old, const char *const *sources, Access *access) {
  gboolean chosen = old && read_access(old, access);
  for (; *sources; sources++) {
    g_auto(Access) source = {0};
    if (!read_access(g_str_equal(*sources, "-") ? "/dev/stdin" : *sources, &source) ||
        is_read_by_all(&source))
      continue;
    if (!chosen) {
      mode_t usual = 0666 & ~(mode_t)read_status("Umask:", 8, 0077);
      *access = (Access){geteuid(), source.group, (source.mode & usual) | 0600,
                         source.list ? g_bytes_ref(source.list) : NULL};
    }
    chosen = TRUE;
    narrow(access, &source);
  }
  return chosen;
}

/* If the group cannot be kept, its members count among the others, and some of the others are in
 * the new group. So both get only what both had. */
static void give_list(int fd, const Access *access, gboolean same_group) {
  gsize size = g_bytes_get_size(access->list);
  g_autofree char *list = g_memdup2(g_bytes_get_data(access->list, NULL), size);
  guint16 most = access->mode >> 3 & 7;
  guint16 others = access->mode & 7;
  for (gsize at = FIRST_ENTRY; at + sizeof(Entry) <= size; at += sizeof(Entry)) {
    Entry *entry = (Entry *)(list + at);
    guint16 tag = GUINT16_FROM_LE(entry->e_tag);
    guint16 rights = GUINT16_FROM_LE(entry->e_perm);
    if (tag == ACL_GROUP_OBJ && !same_group) {
      others &= rights & most;
      rights = 0;
    } else if (tag == ACL_USER_OBJ) {
      rights = access->mode >> 6;
    } else if (tag == ACL_MASK || tag == ACL_OTHER) {
      rights = tag == ACL_MASK ? most : others;
    }
    entry->e_perm = GUINT16_TO_LE(rights);
  }
  fsetxattr(fd, ACCESS_LIST, list, size, 0);
}

/* The file starts out private, and stays so if any of this fails. */
static void give_access(int fd, const Access *access) {
  gboolean same_group =
      fchown(fd, access->owner, access->group) == 0 || fchown(fd, (uid_t)-1, access->group) == 0;
  if (access->list) {
    give_list(fd, access, same_group);
    return;
  }
  mode_t both = access->mode >> 3 & access->mode & 7;
  /* Its folder may have given it a list. */
  if (fremovexattr(fd, ACCESS_LIST) == 0 || errno == ENODATA || errno == EOPNOTSUPP)
    fchmod(fd, same_group ? access->mode : (access->mode & 0700) | both << 3 | both);
}

/* Drafts */

RsFile *rs_file_open_draft(const char *path, const char *const *sources, GError **error) {
  gboolean replaces = faccessat(AT_FDCWD, path, W_OK, 0) == 0;
  if (!replaces && (errno != ENOENT || !*path || g_str_has_suffix(path, "/"))) {
    fail_with(errno, error);
    return NULL;
  }
  g_auto(Access) access = {0};
  gboolean chosen = choose_access(replaces ? path : NULL, sources, &access);
  g_autofree char *target = rs_path_resolve(path);
  g_autofree char *folder = g_path_get_dirname(target);
  RsFile *draft = create_in(folder, 0, chosen ? 0600 : 0666, error);
  if (!draft)
    return NULL;
  if (chosen)
    give_access(draft->fd, &access);
  draft->target = g_steal_pointer(&target);
  return draft;
}

static int give_name(const RsFile *draft, const char *name) {
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", draft->fd);
  return linkat(AT_FDCWD, path, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
}

/* An old file takes the temporary name, from which it can be put back. */
static gboolean swap_names(const RsFile *draft) {
  return renameat2(AT_FDCWD, draft->temporary, AT_FDCWD, draft->target, RENAME_EXCHANGE) == 0;
}

gboolean rs_file_publish(RsFile *draft, GError **error) {
  if (!draft->temporary) {
    draft->is_new = give_name(draft, draft->target) == 0;
    if (draft->is_new || errno != EEXIST)
      return draft->is_new || fail_with(errno, error);
    /* A link cannot replace a file, but a rename can. */
    g_autofree char *folder = g_path_get_dirname(draft->target);
    draft->temporary = make_temporary_name(folder);
    if (!check(give_name(draft, draft->temporary), error))
      return FALSE;
  }
  if (g_file_test(draft->target, G_FILE_TEST_IS_DIR))
    return fail_with(EISDIR, error);
  if (swap_names(draft))
    return TRUE;
  /* Network and FAT file systems cannot swap names. */
  gboolean is_new = errno == ENOENT;
  if ((!is_new && errno != EINVAL) || rename(draft->temporary, draft->target) != 0)
    return fail_with(errno, error);
  draft->is_new = is_new;
  g_clear_pointer(&draft->temporary, g_free);
  return TRUE;
}

void rs_file_take_back(RsFile *draft) {
  if (draft->is_new)
    unlink(draft->target);
  else if (draft->temporary && !swap_names(draft))
    g_clear_pointer(&draft->temporary, g_free); /* better a stray old file than none */
}

void rs_file_settle(RsFile *draft) {
  drop_temporary(draft);
  /* The file is whole and in place by now, so a failure is not reported. */
  rs_path_flush_name(draft->target, NULL);
}

/* Paths */

gboolean rs_path_describe(const char *path, gboolean is_output, RsFileFacts *facts,
                          GError **error) {
  struct stat about;
  int standard = is_output ? STDOUT_FILENO : STDIN_FILENO;
  return take_facts(g_str_equal(path, "-") ? fstat(standard, &about) : stat(path, &about), &about,
                    facts, error);
}

char *rs_path_resolve(const char *path) {
  g_autofree char *current = g_strdup(path);
  for (int links = 0;; links++) {
    g_autofree char *folder = g_path_get_dirname(current);
    g_autofree char *name = g_path_get_basename(current);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *link = g_file_read_link(current, NULL);
    if (!link || links == MAX_LINKS)
      return g_build_filename(real_folder ? real_folder : folder, name, NULL);
    g_free(current);
    current = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
}

char *rs_path_fold(const char *path) {
  return g_strdup(path);
}

gboolean rs_path_is_folder(const char *path) {
  return g_file_test(path, G_FILE_TEST_IS_DIR);
}

GStrv rs_path_list(const char *folder) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  if (!listing)
    return NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const char *name; (name = g_dir_read_name(listing));)
    g_strv_builder_add(names, name);
  return g_strv_builder_end(names);
}

char *rs_path_for_glib(const char *path) {
  return g_strdup(path);
}

gssize rs_path_read_start(const char *path, void *to, gsize length, GError **error) {
  FILE *file = fopen(path, "rbe");
  gsize count = file ? fread(to, 1, length, file) : 0;
  gboolean is_read = (file && !ferror(file)) || fail_with(errno, error);
  if (file)
    fclose(file);
  return is_read ? (gssize)count : -1;
}

gboolean rs_path_make_folder(const char *folder, GError **error) {
  return check(g_mkdir_with_parents(folder, 0700), error);
}

gboolean rs_path_rename(const char *path, const char *new_path, GError **error) {
  return check(rename(path, new_path), error);
}

gboolean rs_path_remove(const char *path, GError **error) {
  return check(unlink(path), error);
}

gboolean rs_path_flush_name(const char *path, GError **error) {
  g_autofree char *name = g_path_get_dirname(path);
  g_autoptr(RsFile) folder = adopt(open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC), error);
  return folder && (fsync(folder->fd) == 0 || errno == EINVAL || fail_with(errno, error));
}

/* The process */

void rs_process_lift_limits(void) {
  signal(SIGXFSZ, SIG_IGN);
  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

GStrv rs_process_get_arguments(char **argv) {
  return g_strdupv(argv);
}

GStrv rs_process_expand_names(const char *const *names) {
  return g_strdupv((GStrv)names);
}

char *rs_process_quote_argument(const char *argument) {
  return g_shell_quote(argument);
}

/* They do already. */
void rs_process_prepare_streams(void) {}

void rs_process_print(FILE *stream, const char *text) {
  fputs(text, stream);
}

const char *rs_process_get_variable(const char *name) {
  return secure_getenv(name);
}

char *rs_process_get_installation(void) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  if (!program)
    return NULL;
  g_autofree char *folder = g_path_get_dirname(program);
  if (g_str_has_suffix(folder, "/bin") || g_str_has_suffix(folder, "/lib"))
    return g_path_get_dirname(folder);
  return g_steal_pointer(&folder);
}

gboolean rs_process_has_terminal(void) {
  return isatty(STDERR_FILENO);
}

/* The system */

char *rs_system_choose_cache_folder(void) {
  return g_build_filename(g_get_user_cache_dir(), "roomsort", NULL);
}

char *rs_system_find_zone_folder(void) {
  return g_strdup("/usr/share/zoneinfo");
}

char *rs_system_get_time_locale(void) {
  return g_strdup(setlocale(LC_TIME, NULL));
}

void rs_system_bind_messages(const char *domain, const char *folder) {
  bindtextdomain(domain, folder);
}

/* Memory */

static char *map(gsize size) {
  char *memory = mmap(NULL, size + RS_PADDING, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    g_error("Cannot have %" G_GSIZE_FORMAT " bytes of memory: %s", size, g_strerror(errno));
  return memory;
}

gpointer rs_memory_map(gsize size) {
  char *memory = map(size);
  /* The start stays in small pages, so that a small job does not pay for clearing huge ones. */
  if (size > RS_HUGE_PAGE)
    madvise(memory + RS_HUGE_PAGE / 4, size - RS_HUGE_PAGE / 4, MADV_HUGEPAGE);
  return memory;
}

gpointer rs_memory_map_huge(gsize size) {
  char *memory = map(size + RS_HUGE_PAGE);
  gsize before = -(guintptr)memory % RS_HUGE_PAGE;
  gsize kept = size + (gsize)getpagesize();
  if (before)
    munmap(memory, before);
  munmap(memory + before + kept, RS_HUGE_PAGE - before);
  madvise(memory + before, size, MADV_HUGEPAGE);
  return memory + before;
}

void rs_memory_unmap(gpointer memory, gsize size) {
  if (memory)
    munmap(memory, size + RS_PADDING);
}

void rs_memory_trim(void) {
  malloc_trim(0);
}

void rs_memory_return_large_blocks(void) {
  mallopt(M_MMAP_THRESHOLD, 256 * RS_KIB);
}

gsize rs_memory_get_peak(void) {
  /* Not getrusage(), whose figure starts at the peak of the process that launched this one. */
  return read_status("VmHWM:", 10, 0) * RS_KIB;
}

gsize rs_memory_get_most(void) {
  struct rlimit addresses;
  getrlimit(RLIMIT_AS, &addresses);
  /* Stacks, libraries and malloc() take addresses too. */
  return MIN((gsize)sysconf(_SC_PHYS_PAGES) * (gsize)sysconf(_SC_PAGESIZE), addresses.rlim_cur / 2);
}

/* Locks. On Linux, all of these start as zeros. */

typedef struct {
  pthread_mutex_t mutex;
  pthread_cond_t changed;
} Lock;

G_STATIC_ASSERT(sizeof(Lock) <= sizeof(RsLock));
G_STATIC_ASSERT(sizeof(pthread_once_t) <= sizeof(RsOnce) && PTHREAD_ONCE_INIT == 0);

void rs_lock_init(RsLock *lock) {
  pthread_mutex_init(&((Lock *)lock)->mutex, NULL);
  pthread_cond_init(&((Lock *)lock)->changed, NULL);
}

void rs_lock_clear(RsLock *lock) {
  pthread_cond_destroy(&((Lock *)lock)->changed);
  pthread_mutex_destroy(&((Lock *)lock)->mutex);
}

RsLock *rs_lock(RsLock *lock) {
  pthread_mutex_lock(&((Lock *)lock)->mutex);
  return lock;
}

void rs_unlock(RsLock *lock) {
  pthread_mutex_unlock(&((Lock *)lock)->mutex);
}

void rs_lock_wait(RsLock *lock) {
  pthread_cond_wait(&((Lock *)lock)->changed, &((Lock *)lock)->mutex);
}

void rs_lock_wake(RsLock *lock) {
  pthread_cond_broadcast(&((Lock *)lock)->changed);
}

void rs_once(RsOnce *once, void (*run)(void)) {
  pthread_once((pthread_once_t *)once, run);
}
