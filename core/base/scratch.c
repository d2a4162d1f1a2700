#include "base/scratch.h"

#include "base/error.h"
#include "base/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

struct RsScratch {
  char *folder;
  gboolean is_own_folder;

  RsLock lock;
  int fd;
  guint64 reserved, used, peak;
};

RsScratch *rs_scratch_new(const char *folder) {
  RsScratch *scratch = g_atomic_rc_box_new0(RsScratch);
  scratch->is_own_folder = !folder;
  scratch->folder =
      folder ? g_strdup(folder) : g_build_filename(g_get_user_cache_dir(), "roomsort", NULL);
  scratch->fd = -1;
  rs_lock_init(&scratch->lock);
  return scratch;
}

RsScratch *rs_scratch_ref(RsScratch *scratch) {
  return g_atomic_rc_box_acquire(scratch);
}

static void clear(gpointer data) {
  RsScratch *scratch = data;
  if (scratch->fd >= 0)
    close(scratch->fd);
  g_free(scratch->folder);
  rs_lock_clear(&scratch->lock);
}

void rs_scratch_unref(RsScratch *scratch) {
  g_atomic_rc_box_release_full(scratch, clear);
}

static gboolean fail(const RsScratch *scratch, int cause, GError **error) {
  g_autofree char *folder = g_filename_display_name(scratch->folder);
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
    return rs_fail(error, RS_ERROR_SCRATCH,
                   _("The disk that holds the scratch folder “%s” is full (%s). Free some space, "
                     "or choose another scratch folder."),
                   folder, g_strerror(cause));
  return rs_fail(error, RS_ERROR_SCRATCH,
                 _("The scratch folder “%s” cannot be used: %s. Choose another scratch folder."),
                 folder, g_strerror(cause));
}

static int create_unnamed_file(const RsScratch *scratch) {
  if (scratch->is_own_folder && g_mkdir_with_parents(scratch->folder, 0700) != 0)
    return -1;
  int fd = open(scratch->folder, O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
  if (fd >= 0 || errno != EOPNOTSUPP)
    return fd;
  /* Network and FAT file systems have no unnamed files. */
  g_autofree char *path = g_build_filename(scratch->folder, ".roomsort-XXXXXX", NULL);
  fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  if (fd >= 0)
    g_unlink(path);
  return fd;
}

static int get_file(RsScratch *scratch, GError **error) {
  RS_LOCKED(&scratch->lock);
  if (scratch->fd < 0)
    scratch->fd = create_unnamed_file(scratch);
  if (scratch->fd < 0)
    fail(scratch, errno, error);
  return scratch->fd;
}

gboolean rs_scratch_open(RsScratch *scratch, GError **error) {
  return get_file(scratch, error) >= 0;
}

guint64 rs_scratch_reserve(RsScratch *scratch, guint64 length) {
  RS_LOCKED(&scratch->lock);
  scratch->reserved += length;
  return scratch->reserved - length;
}

gboolean rs_scratch_write(RsScratch *scratch, guint64 offset, const void *data, gsize length,
                          GError **error) {
  int fd = get_file(scratch, error);
  if (fd < 0)
    return FALSE;
  for (gsize done = 0; done < length;) {
    gssize count = pwrite(fd, (const char *)data + done, length - done, (off_t)(offset + done));
    if (count < 0 && errno != EINTR)
      return fail(scratch, errno, error);
    done += (gsize)MAX(count, 0);
  }
  RS_LOCKED(&scratch->lock);
  scratch->used += length;
  scratch->peak = MAX(scratch->peak, scratch->used);
  return TRUE;
}

gboolean rs_scratch_read(RsScratch *scratch, guint64 offset, void *data, gsize length,
                         GError **error) {
  int fd = get_file(scratch, error);
  if (fd < 0)
    return FALSE;
  for (gsize done = 0; done < length;) {
    gssize count = pread(fd, (char *)data + done, length - done, (off_t)(offset + done));
    if (count == 0 || (count < 0 && errno != EINTR))
      return fail(scratch, count ? errno : EIO, error);
    done += (gsize)MAX(count, 0);
  }
  return TRUE;
}

void rs_scratch_release(RsScratch *scratch, guint64 offset, guint64 length) {
  int fd = get_file(scratch, NULL);
  if (fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset, (off_t)length) != 0)
    return;
  RS_LOCKED(&scratch->lock);
  scratch->used -= length;
}

guint64 rs_scratch_get_peak(RsScratch *scratch) {
  RS_LOCKED(&scratch->lock);
  return scratch->peak;
}

const char *rs_scratch_get_folder(RsScratch *scratch) {
  return scratch->folder;
}

guint64 rs_scratch_get_free_space(RsScratch *scratch) {
  struct statvfs disk;
  int fd = get_file(scratch, NULL);
  return fd >= 0 && fstatvfs(fd, &disk) == 0 ? (guint64)disk.f_bavail * disk.f_frsize : G_MAXUINT64;
}
