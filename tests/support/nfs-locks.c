/* Makes locks follow the rules of NFS, in the program that it is linked into. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int flock(int fd, int operation) {
  if (!(operation & LOCK_EX) || (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)
    return (int)syscall(SYS_flock, fd, operation);
  errno = EBADF;
  return -1;
}
