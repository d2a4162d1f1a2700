/* Preloaded into the command line. See sabotage.h. */
#undef _FORTIFY_SOURCE
#include "sabotage.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* glibc declares these with reserved names for their parameters. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static void report(void) {
  syscall(SYS_close, syscall(SYS_openat, AT_FDCWD, getenv("SABOTAGE_REPORT"), O_CREAT, 0600));
}

static gboolean fails(const char *kind) {
  if (!is_due(kind, FALSE))
    return FALSE;
  errno = EIO;
  return TRUE;
}

static gboolean is_file(int fd) {
  struct stat about;
  return fd > STDERR_FILENO && fstat(fd, &about) == 0 && S_ISREG(about.st_mode);
}

static void die_if_due(void) {
  if (is_due("kill", FALSE))
    raise(SIGKILL);
}

static gboolean write_fails(int fd) {
  if (!is_file(fd))
    return FALSE;
  die_if_due();
  if (!is_due("full", TRUE))
    return fails("write");
  errno = ENOSPC;
  return TRUE;
}

ssize_t write(int fd, const void *data, size_t length) {
  return write_fails(fd) ? -1 : REAL(write)(fd, data, length);
}

ssize_t pwrite64(int fd, const void *data, size_t length, off64_t offset) {
  if (write_fails(fd))
    return -1;
  if (!is_due("flip", FALSE))
    return REAL(pwrite64)(fd, data, length, offset);
  g_autofree char *copy = copy_flipped(data, length);
  return REAL(pwrite64)(fd, copy, length, offset);
}

static void change_input(off64_t length) {
  int fd = (int)syscall(SYS_openat, AT_FDCWD, "in.csv", O_WRONLY);
  if (ftruncate(fd, length) != 0 || REAL(pwrite64)(fd, "Other", 5, 200) != 5)
    abort();
  close(fd);
}

ssize_t pread64(int fd, void *data, size_t length, off64_t offset) {
  struct stat input;
  if (is_due("shorten", FALSE))
    change_input(1000);
  if (is_due("rewrite", FALSE) && stat("in.csv", &input) == 0)
    change_input(input.st_size);
  return fails("read") ? -1 : REAL(pread64)(fd, data, length, offset);
}

int fsync(int fd) {
  if (!is_file(fd))
    return REAL(fsync)(fd);
  die_if_due();
  return fails("flush") ? -1 : REAL(fsync)(fd);
}

int open64(const char *path, int flags, ...) {
  gboolean creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
  va_list more;
  va_start(more, flags);
  mode_t mode = creates ? va_arg(more, mode_t) : 0;
  va_end(more);
  return creates && fails("create") ? -1 : REAL(open64)(path, flags, mode);
}

int linkat(int from_fd, const char *from, int to_fd, const char *to, int flags) {
  return fails("name") ? -1 : REAL(linkat)(from_fd, from, to_fd, to, flags);
}

int rename(const char *from, const char *to) {
  return fails("name") ? -1 : REAL(rename)(from, to);
}

int renameat2(int from_fd, const char *from, int to_fd, const char *to, unsigned flags) {
  return fails("name") ? -1 : REAL(renameat2)(from_fd, from, to_fd, to, flags);
}

gboolean g_cancellable_set_error_if_cancelled(GCancellable *cancellable, GError **error) {
  return is_cancelled(error) || REAL(g_cancellable_set_error_if_cancelled)(cancellable, error);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
