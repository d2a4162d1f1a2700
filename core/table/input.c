#include "table/input.h"

#include "base/error.h"
#include "base/platform/platform.h"

#include <glib/gi18n-lib.h>

#define SPOOL_EXTENT (64 * RS_MIB)
#define SPOOL_PIECE (256 * RS_KIB)
#define POLL_MS 100

struct RsInput {
  char *name;
  RsFile *file; /* NULL once a pipe has ended */
  guint64 size;
  RsFileFacts opened;
  RsScratch *scratch;
  GArray *extents; /* where each part of a pipe is in scratch; NULL for a file */
};

static gboolean fail_to_read(const RsInput *input, const GError *cause, GError **error) {
  if (cause->code == G_IO_ERROR_NOT_FOUND)
    return rs_fail(error, RS_ERROR_INPUT,
                   _("The file “%s” does not exist. Check its name and its folder."), input->name);
  if (cause->code == G_IO_ERROR_PERMISSION_DENIED)
    return rs_fail(error, RS_ERROR_INPUT,
                   _("You do not have permission to read “%s”. Ask its owner for a copy."),
                   input->name);
  if (cause->code == G_IO_ERROR_TOO_MANY_OPEN_FILES)
    return rs_fail(
        error, RS_ERROR_LIMIT,
        _("“%s” is one file more than the system lets Roomsort open. Choose fewer files."),
        input->name);
  if (cause->code == G_IO_ERROR_IS_DIRECTORY)
    return rs_fail(error, RS_ERROR_INPUT, _("“%s” is a folder. Choose a file inside it."),
                   input->name);
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” cannot be read: %s. Check that its drive is connected, and try again."),
                 input->name, cause->message);
}

static gboolean fail_as_changed(const RsInput *input, GError **error) {
  return rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” was changed while it was being read. Wait until it has been saved, then "
                   "open it again."),
                 input->name);
}

RsInput *rs_input_open(const char *path, RsScratch *scratch, GError **error) {
  gboolean is_stdin = g_str_equal(path, "-");
  RsInput *input = g_new0(RsInput, 1);
  input->name = is_stdin ? g_strdup(_("standard input")) : g_filename_display_basename(path);

  g_autoptr(GError) cause = NULL;
  input->file = rs_file_open(path, RS_FILE_READ, &cause);
  if (!input->file || !rs_file_describe(input->file, &input->opened, &cause)) {
    g_free(input->name);
    input->name = g_filename_display_name(path);
    fail_to_read(input, cause, error);
    rs_input_free(input);
    return NULL;
  }
  if (rs_file_is_whole(input->file)) {
    input->size = input->opened.size;
  } else {
    input->scratch = rs_scratch_ref(scratch);
    input->extents = g_array_new(FALSE, FALSE, sizeof(guint64));
  }
  return input;
}

static guint64 get_place_in_scratch(const RsInput *input, guint64 offset) {
  return g_array_index(input->extents, guint64, offset / SPOOL_EXTENT) + offset % SPOOL_EXTENT;
}

void rs_input_free(RsInput *input) {
  if (!input)
    return;
  g_clear_pointer(&input->file, rs_file_close);
  if (input->extents) {
    for (guint64 at = 0; at < input->size; at += SPOOL_EXTENT)
      rs_scratch_release(input->scratch, get_place_in_scratch(input, at),
                         MIN(SPOOL_EXTENT, input->size - at));
    g_array_unref(input->extents);
    rs_scratch_unref(input->scratch);
  }
  g_free(input->name);
  g_free(input);
}

static gboolean spool_piece(RsInput *input, char *piece, GError **error) {
  g_autoptr(GError) cause = NULL;
  gsize room = SPOOL_EXTENT - input->size % SPOOL_EXTENT;
  gssize got = rs_file_read_next(input->file, piece, MIN(SPOOL_PIECE, room), POLL_MS, &cause);
  if (got < 0)
    return cause->code == G_IO_ERROR_WOULD_BLOCK || fail_to_read(input, cause, error);
  if (got == 0) {
    g_clear_pointer(&input->file, rs_file_close);
    return TRUE;
  }
  if (room == SPOOL_EXTENT) {
    guint64 extent = rs_scratch_reserve(input->scratch, SPOOL_EXTENT);
    g_array_append_val(input->extents, extent);
  }
  if (!rs_scratch_write(input->scratch, get_place_in_scratch(input, input->size), piece, (gsize)got,
                        error))
    return FALSE;
  input->size += (guint64)got;
  return TRUE;
}

gboolean rs_input_spool(RsInput *input, guint64 size, RsProgress *progress, GError **error) {
  if (rs_input_has_ended(input) || input->size >= size)
    return TRUE;
  g_autofree char *piece = g_malloc(SPOOL_PIECE);
  while (input->file && input->size < size)
    if (!rs_progress_check(progress, error) || !spool_piece(input, piece, error))
      return FALSE;
  return TRUE;
}

gboolean rs_input_has_ended(const RsInput *input) {
  return !input->extents || !input->file;
}

const char *rs_input_get_name(const RsInput *input) {
  return input->name;
}

guint64 rs_input_get_size(const RsInput *input) {
  return input->size;
}

static gssize read_some(const RsInput *input, guint64 offset, char *to, gsize length,
                        GError **error) {
  if (input->extents) {
    length = MIN(length, SPOOL_EXTENT - offset % SPOOL_EXTENT);
    guint64 place = get_place_in_scratch(input, offset);
    return rs_scratch_read(input->scratch, place, to, length, error) ? (gssize)length : -1;
  }
  g_autoptr(GError) cause = NULL;
  gssize got = rs_file_read_at(input->file, offset, to, length, &cause);
  if (got > 0)
    return got;
  if (got == 0)
    fail_as_changed(input, error);
  else
    fail_to_read(input, cause, error);
  return -1;
}

gssize rs_input_read(const RsInput *input, guint64 offset, void *to, gsize length, GError **error) {
  length = MIN(length, input->size - MIN(offset, input->size));
  for (gsize done = 0; done < length;) {
    gssize got = read_some(input, offset + done, (char *)to + done, length - done, error);
    if (got < 0)
      return -1;
    done += (gsize)got;
  }
  return (gssize)length;
}

gboolean rs_input_check_unchanged(const RsInput *input, GError **error) {
  if (input->extents)
    return TRUE;
  g_autoptr(GError) cause = NULL;
  RsFileFacts now;
  if (!rs_file_describe(input->file, &now, &cause))
    return fail_to_read(input, cause, error);
  if (now.size != input->opened.size || now.modified != input->opened.modified)
    return fail_as_changed(input, error);
  return TRUE;
}
