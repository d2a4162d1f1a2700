#include "base/scratch.h"

#include "base/error.h"
#include "base/frame.h"
#include "base/lock.h"

#include <glib/gi18n-lib.h>

struct RsScratch {
  char *folder;
  gboolean is_own_folder;

  RsLock lock;
  RsFile *file;
  guint64 reserved, used, peak;
};

RsScratch *rs_scratch_new(const char *folder) {
  RsScratch *scratch = g_atomic_rc_box_new0(RsScratch);
  scratch->is_own_folder = !folder;
  scratch->folder = folder ? g_strdup(folder) : rs_system_choose_cache_folder();
  rs_lock_init(&scratch->lock);
  return scratch;
}

RsScratch *rs_scratch_new_beside(const RsScratch *scratch) {
  return rs_scratch_new(scratch->is_own_folder ? NULL : scratch->folder);
}

RsScratch *rs_scratch_ref(RsScratch *scratch) {
  return g_atomic_rc_box_acquire(scratch);
}

static void clear(gpointer data) {
  RsScratch *scratch = data;
  g_clear_pointer(&scratch->file, rs_file_close);
  g_free(scratch->folder);
  rs_lock_clear(&scratch->lock);
}

void rs_scratch_unref(RsScratch *scratch) {
  g_atomic_rc_box_release_full(scratch, clear);
}

static gboolean fail(const RsScratch *scratch, const GError *cause, GError **error) {
  g_autofree char *folder = g_filename_display_name(scratch->folder);
  if (cause->code == G_IO_ERROR_NO_SPACE || cause->code == G_IO_ERROR_MESSAGE_TOO_LARGE)
    return rs_fail(error, RS_ERROR_SCRATCH,
                   _("The disk that holds the scratch folder “%s” is full (%s). Free some space, "
                     "or choose another scratch folder."),
                   folder, cause->message);
  return rs_fail(error, RS_ERROR_SCRATCH,
                 _("The scratch folder “%s” cannot be used: %s. Choose another scratch folder."),
                 folder, cause->message);
}

static RsFile *get_file(RsScratch *scratch, GError **error) {
  g_autoptr(GError) cause = NULL;
  RS_LOCKED(&scratch->lock);
  if (!scratch->file && (!scratch->is_own_folder || rs_path_make_folder(scratch->folder, &cause)))
    scratch->file = rs_file_open_nameless(scratch->folder, &cause);
  if (cause)
    fail(scratch, cause, error);
  return scratch->file;
}

gboolean rs_scratch_open(RsScratch *scratch, GError **error) {
  return get_file(scratch, error) != NULL;
}

guint64 rs_scratch_reserve(RsScratch *scratch, guint64 length) {
  RS_LOCKED(&scratch->lock);
  scratch->reserved += length;
  return scratch->reserved - length;
}

gboolean rs_scratch_write(RsScratch *scratch, guint64 offset, const void *data, gsize length,
                          GError **error) {
  g_autoptr(GError) cause = NULL;
  RsFile *file = get_file(scratch, error);
  if (!file)
    return FALSE;
  if (!rs_file_write_at(file, offset, data, length, &cause))
    return fail(scratch, cause, error);
  RS_LOCKED(&scratch->lock);
  scratch->used += length;
  scratch->peak = MAX(scratch->peak, scratch->used);
  return TRUE;
}

gboolean rs_scratch_read(RsScratch *scratch, guint64 offset, void *data, gsize length,
                         GError **error) {
  g_autoptr(GError) cause = NULL;
  RsFile *file = get_file(scratch, error);
  if (!file)
    return FALSE;
  if (rs_file_read_at(file, offset, data, length, &cause) == (gssize)length)
    return TRUE;
  return cause ? fail(scratch, cause, error) : rs_frame_fail(error);
}

void rs_scratch_release(RsScratch *scratch, guint64 offset, guint64 length) {
  RsFile *file = get_file(scratch, NULL);
  if (!file || !rs_file_release(file, offset, length))
    return;
  RS_LOCKED(&scratch->lock);
  scratch->used -= length;
}

gpointer rs_scratch_map(RsScratch *scratch, gsize size, GError **error) {
  g_autoptr(GError) cause = NULL;
  RsFile *file = get_file(scratch, error);
  gpointer mapped = file ? rs_file_map(file, size, &cause) : NULL;
  if (cause)
    fail(scratch, cause, error);
  return mapped;
}

guint64 rs_scratch_get_peak(RsScratch *scratch) {
  RS_LOCKED(&scratch->lock);
  return scratch->peak;
}

guint64 rs_scratch_get_free_space(RsScratch *scratch) {
  RsFile *file = get_file(scratch, NULL);
  return file ? rs_file_get_free_space(file) : G_MAXUINT64;
}
