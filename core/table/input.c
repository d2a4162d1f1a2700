#include "table/input.h"

#include "base/error.h"
#include "base/platform/platform.h"

#include <glib/gi18n-lib.h>

#define SPOOL_EXTENT (4 * RS_MIB)
#define SPOOL_PIECE (256 * RS_KIB)
#define POLL_MS 100
#define MAX_WHOLE_PIPE_BYTES ((guint64)1024 * RS_MIB)

/* Tables pack to a tenth or so. What packs far better is refused long before it fills a disk. */
#define MAX_GROWTH 100
#define LEAST_MADE_LIMIT ((guint64)256 * RS_MIB)
#define MOST_MADE_LIMIT ((guint64)4096 * RS_MIB)

struct RsInput {
  char *name;
  RsFile *file; /* NULL once a pipe has ended */
  guint64 size;
  RsFileFacts opened;
  RsScratch *scratch;
  GArray *extents; /* where each part of a pipe is in scratch; NULL for a file */
  RsInput *origin;
  RsInputSource *source; /* NULL once it has ended */
  guint64 n_made;        /* bytes, of all that is made from it */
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
  if (cause->code == G_IO_ERROR_BUSY)
    return rs_fail(error, RS_ERROR_INPUT,
                   _("Another program has “%s” open, and lets nobody else read it. Close it there, "
                     "and try again."),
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
  RsInput *input = g_atomic_rc_box_new0(RsInput);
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

RsInput *rs_input_new_made(RsInput *origin, const char *name, RsInputSource *source,
                           RsScratch *scratch) {
  RsInput *input = g_atomic_rc_box_new(RsInput);
  *input = (RsInput){g_strdup(name ? name : origin->name), .scratch = rs_scratch_ref(scratch),
                     g_array_new(FALSE, FALSE, sizeof(guint64)), g_atomic_rc_box_acquire(origin),
                     source};
  return input;
}

static void end_pipe(RsInput *input) {
  g_clear_pointer(&input->file, rs_file_close);
  if (input->source)
    input->source->free(input->source);
  input->source = NULL;
}

static void clear_input(gpointer data) {
  RsInput *input = data;
  end_pipe(input);
  rs_input_free(input->origin);
  if (input->extents) {
    for (guint64 at = 0; at < input->size; at += SPOOL_EXTENT)
      rs_scratch_release(input->scratch, get_place_in_scratch(input, at),
                         MIN(SPOOL_EXTENT, input->size - at));
    g_array_unref(input->extents);
    rs_scratch_unref(input->scratch);
  }
  g_free(input->name);
}

void rs_input_free(RsInput *input) {
  if (input)
    g_atomic_rc_box_release_full(input, clear_input);
}

gboolean rs_input_check_growth(const RsInput *input, guint64 n_read, guint64 n_made,
                               GError **error) {
  guint64 limit = CLAMP(n_read * MAX_GROWTH, LEAST_MADE_LIMIT, MOST_MADE_LIMIT);
  if (n_made <= limit)
    return TRUE;
  g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("“%s” unpacks to more than %s, the limit for a file that is packed so "
                   "tightly. If you trust it, unpack it or save it as CSV, and open that."),
                 input->name, most);
}

gboolean rs_input_check_room(const RsInput *input, guint64 n_bytes, GError **error) {
  while (input->origin)
    input = input->origin;
  return rs_input_check_growth(input, input->size, input->n_made + MIN(n_bytes, G_MAXINT64), error);
}

gboolean rs_input_append(RsInput *input, RsSpan bytes, GError **error) {
  if (input->origin && !rs_input_check_room(input, bytes.length, error))
    return FALSE;
  for (RsInput *origin = input->origin; origin; origin = origin->origin)
    origin->n_made += bytes.length;
  for (gsize count; bytes.length; bytes = (RsSpan){bytes.data + count, bytes.length - count}) {
    count = MIN(bytes.length, SPOOL_EXTENT - input->size % SPOOL_EXTENT);
    if (input->size / SPOOL_EXTENT == input->extents->len)
      g_array_append_vals(input->extents,
                          &(guint64){rs_scratch_reserve(input->scratch, SPOOL_EXTENT)}, 1);
    if (!rs_scratch_write(input->scratch, get_place_in_scratch(input, input->size), bytes.data,
                          count, error))
      return FALSE;
    input->size += count;
  }
  return TRUE;
}

static gboolean spool_piece(RsInput *input, char *piece, RsProgress *progress, GError **error) {
  g_autoptr(GError) cause = NULL;
  gssize got = input->source
                   ? input->source->read(input->source, piece, SPOOL_PIECE, progress, error)
                   : rs_file_read_next(input->file, piece, SPOOL_PIECE, POLL_MS, &cause);
  if (got < 0)
    return cause && (cause->code == G_IO_ERROR_WOULD_BLOCK || fail_to_read(input, cause, error));
  if (got == 0)
    end_pipe(input);
  return rs_input_append(input, (RsSpan){piece, (gsize)got}, error);
}

gboolean rs_input_spool(RsInput *input, guint64 size, RsProgress *progress, GError **error) {
  if (rs_input_has_ended(input) || input->size >= size)
    return TRUE;
  g_autofree char *piece = g_malloc(SPOOL_PIECE);
  while (!rs_input_has_ended(input) && input->size < size)
    if (!rs_progress_check(progress, error) || !spool_piece(input, piece, progress, error))
      return FALSE;
  return TRUE;
}

gboolean rs_input_spool_whole(RsInput *input, RsProgress *progress, GError **error) {
  return rs_input_spool(input, input->origin ? G_MAXUINT64 : MAX_WHOLE_PIPE_BYTES, progress,
                        error) &&
         (rs_input_has_ended(input) ||
          rs_fail(error, RS_ERROR_LIMIT,
                  _("“%s” has more than 1 GiB, the most that a workbook from a pipe may have. "
                    "Save it as a file first."),
                  input->name));
}

gboolean rs_input_has_ended(const RsInput *input) {
  return !input->extents || (!input->file && !input->source);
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
