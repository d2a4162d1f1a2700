/* libgsf reads the archive. Each open part has a view of its own, so parts may be on different
 * threads, and a later part takes the view over, so the directory is not read again.
 * No more is ever unpacked than a part declares, and a part that declares too little, or too much,
 * fails its checksum. */
#include "table/formats/xlsx/part.h"

#include "base/buffer.h"
#include "base/error.h"
#include "base/lock.h"

#include <glib/gi18n-lib.h>
#include <gsf/gsf.h>
#include <zlib.h>

/* Some thousands of entries: libgsf takes quadratic time over them. */
#define MAX_DIRECTORY_BYTES (512 * RS_KIB)

/* The fixed fields of an entry in the archive's directory. */
#define ENTRY_SIGNATURE "PK\x01\x02"
#define ENTRY_BYTES 46
#define ENTRY_TIME_AT 12
#define ENTRY_CHECKSUM_AT 16
#define ENTRY_NAME_LENGTH_AT 28

typedef struct {
  const RsInput *input;
  GsfInput *root;
  GError *failure; /* of the disk, which libgsf does not hand on */
  guint64 allowance;
  GArray *checksums; /* of all entries */
  gsize name_length; /* of the entry whose name is read next */
} View;

struct RsArchive {
  const RsInput *input;
  RsLock lock;
  GSList *idle_views;
};

struct RsPart {
  RsArchive *archive;
  View *view;
  GsfInput *file;
  guint32 checksum;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsfInput, g_object_unref)

gboolean rs_workbook_fail_as_damaged(const RsInput *input, GError **error) {
  return rs_input_check_unchanged(input, error) &&
         rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is damaged or incomplete. Fetch it again, or open it in your spreadsheet "
                   "program and save a new copy."),
                 rs_input_get_name(input));
}

gboolean rs_workbook_fail_as_too_large(const RsInput *input, GError **error) {
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("“%s” unpacks to more than 4 GiB, the most that a workbook may have. Save its "
                   "sheet as CSV."),
                 rs_input_get_name(input));
}

G_DECLARE_FINAL_TYPE(RsArchiveSource, rs_archive_source, RS, ARCHIVE_SOURCE, GsfInput)

struct _RsArchiveSource {
  GsfInput parent;
  View *view;
  RsBuffer buffer;
};

G_DEFINE_FINAL_TYPE(RsArchiveSource, rs_archive_source, GSF_INPUT_TYPE)

static GsfInput *source_new(View *view) {
  RsArchiveSource *source = g_object_new(rs_archive_source_get_type(), NULL);
  source->view = view;
  gsf_input_set_size(&source->parent, (gsf_off_t)rs_input_get_size(view->input));
  return &source->parent;
}

static GsfInput *source_dup(GsfInput *source, GError **error) {
  return source_new(RS_ARCHIVE_SOURCE(source)->view);
}

/* libgsf neither checks checksums nor tells them, so they are noted as it reads the directory. It
 * also trips over an entry dated on no real day, so it is shown no dates, and no backslashes. */
static void watch_directory(View *view, guint8 *bytes, gsize length) {
  if (view->root)
    return;
  gsize name_length = MIN(view->name_length, length);
  for (gsize i = 0; i < name_length; i++)
    bytes[i] = bytes[i] == '\\' ? '/' : bytes[i];
  view->name_length = 0;
  if (name_length || length != ENTRY_BYTES || memcmp(bytes, ENTRY_SIGNATURE, 4) != 0)
    return;
  view->name_length = GSF_LE_GET_GUINT16(bytes + ENTRY_NAME_LENGTH_AT);
  GSF_LE_SET_GUINT32(bytes + ENTRY_TIME_AT, 0);
  guint32 checksum = GSF_LE_GET_GUINT32(bytes + ENTRY_CHECKSUM_AT);
  g_array_append_val(view->checksums, checksum);
}

static const guint8 *source_read(GsfInput *input, size_t length, guint8 *to) {
  RsArchiveSource *source = RS_ARCHIVE_SOURCE(input);
  View *view = source->view;
  if (view->failure || length > view->allowance)
    return NULL;
  view->allowance -= length;
  if (!to)
    to = rs_buffer_ensure(&source->buffer, length);
  if (rs_input_read(view->input, (guint64)input->cur_offset, to, length, &view->failure) < 0)
    return NULL;
  watch_directory(view, to, length);
  return to;
}

static gboolean source_seek(GsfInput *input, gsf_off_t offset, GSeekType whence) {
  return FALSE; /* no error: libgsf keeps the offset */
}

static void source_finalize(GObject *object) {
  rs_buffer_clear(&RS_ARCHIVE_SOURCE(object)->buffer);
  G_OBJECT_CLASS(rs_archive_source_parent_class)->finalize(object);
}

static void rs_archive_source_class_init(RsArchiveSourceClass *class) {
  G_OBJECT_CLASS(class)->finalize = source_finalize;
  GSF_INPUT_CLASS(class)->Dup = source_dup;
  GSF_INPUT_CLASS(class)->Read = source_read;
  GSF_INPUT_CLASS(class)->Seek = source_seek;
}

static void rs_archive_source_init(RsArchiveSource *source) {}

static void free_view(gpointer data) {
  View *view = data;
  g_clear_object(&view->root);
  g_clear_error(&view->failure);
  g_array_unref(view->checksums);
  g_free(view);
}

RsArchive *rs_archive_new(const RsInput *input) {
  RsArchive *archive = g_new0(RsArchive, 1);
  archive->input = input;
  rs_lock_init(&archive->lock);
  return archive;
}

void rs_archive_free(RsArchive *archive) {
  g_slist_free_full(archive->idle_views, free_view);
  rs_lock_clear(&archive->lock);
  g_free(archive);
}

const RsInput *rs_archive_get_input(const RsArchive *archive) {
  return archive->input;
}

/* It has no root if the archive is damaged. */
static View *take_view(RsArchive *archive) {
  RS_LOCKED(&archive->lock);
  if (archive->idle_views) {
    View *idle = archive->idle_views->data;
    archive->idle_views = g_slist_remove(archive->idle_views, idle);
    return idle;
  }
  View *view = g_new(View, 1);
  *view = (View){archive->input, .allowance = MAX_DIRECTORY_BYTES,
                 g_array_new(FALSE, FALSE, sizeof(guint32))};
  g_autoptr(GsfInput) source = source_new(view);
  view->root = (GsfInput *)gsf_infile_zip_new(source, NULL);
  view->allowance = G_MAXUINT64;
  return view;
}

static void give_back_view(RsArchive *archive, View *view) {
  RS_LOCKED(&archive->lock);
  if (view->root && !view->failure)
    archive->idle_views = g_slist_prepend(archive->idle_views, view);
  else
    free_view(view);
}

static gboolean fail(const RsPart *part, GError **error) {
  if (!part->view->failure)
    return rs_workbook_fail_as_damaged(part->view->input, error);
  g_propagate_error(error, g_error_copy(part->view->failure));
  return FALSE;
}

static int find_child(GsfInfile *folder, const char *name) {
  for (int i = gsf_infile_num_children(folder); i-- > 0;)
    if (g_ascii_strcasecmp(gsf_infile_name_by_index(folder, i), name) == 0)
      return i;
  return -1;
}

/* Returns FALSE if the archive is damaged. */
static gboolean find_file(RsPart *part, const char *path) {
  g_autoptr(GsfInput) at = g_object_ref(part->view->root);
  g_auto(GStrv) names = g_strsplit(path, "/", -1);
  for (char **name = names; at && *name; name++) {
    int index = find_child(GSF_INFILE(at), *name);
    if (index < 0)
      return TRUE;
    g_autoptr(GsfInput) folder = at;
    /* gsf_infile_child_by_index() would print a warning where we have a message. */
    at = GSF_INFILE_CLASS(G_OBJECT_GET_CLASS(folder))
             ->child_by_index(GSF_INFILE(folder), index, NULL);
  }
  part->file = g_steal_pointer(&at);
  return part->file != NULL;
}

gboolean rs_part_open(RsArchive *archive, const char *path, RsPart **found, GError **error) {
  g_autoptr(RsPart) part = g_new(RsPart, 1);
  *part = (RsPart){archive, take_view(archive)};
  if (!part->view->root || !find_file(part, path))
    return fail(part, error);
  /* A path is a URI, and writers differ on whether the archive spells it so. */
  g_autofree char *unescaped = part->file ? NULL : g_uri_unescape_string(path, "/");
  if (unescaped && !find_file(part, unescaped))
    return fail(part, error);
  if (part->file && rs_part_get_size(part) > RS_MAX_UNPACKED_BYTES)
    return rs_workbook_fail_as_too_large(archive->input, error);
  *found = part->file ? g_steal_pointer(&part) : NULL;
  return TRUE;
}

void rs_part_free(RsPart *part) {
  if (!part)
    return;
  g_clear_object(&part->file);
  give_back_view(part->archive, part->view);
  g_free(part);
}

gboolean rs_archive_has_part(RsArchive *archive, const char *path, gboolean *has, GError **error) {
  g_autoptr(RsPart) part = NULL;
  gboolean is_sound = rs_part_open(archive, path, &part, error);
  *has = part != NULL;
  return is_sound;
}

guint64 rs_part_get_size(const RsPart *part) {
  return (guint64)gsf_input_size(part->file);
}

static gboolean has_listed_checksum(const RsPart *part) {
  for (guint i = 0; i < part->view->checksums->len; i++)
    if (g_array_index(part->view->checksums, guint32, i) == part->checksum)
      return TRUE;
  return part->view->checksums->len == 0;
}

gssize rs_part_read(RsPart *part, char *to, gsize length, GError **error) {
  length = MIN(length, (guint64)gsf_input_remaining(part->file));
  if (!length)
    return 0;
  /* libgsf reports success where the packed data ends early. */
  memset(to, 0, length);
  gboolean is_sound = gsf_input_read(part->file, length, (guint8 *)to) && !part->view->failure;
  part->checksum = (guint32)crc32_z(part->checksum, (const guint8 *)to, length);
  if (is_sound && (gsf_input_remaining(part->file) || has_listed_checksum(part)))
    return (gssize)length;
  fail(part, error);
  return -1;
}

typedef struct {
  RsTextStream stream;
  RsPart *part;
} PartStream;

static gssize read_stream(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                          GError **error) {
  RsPart *part = ((PartStream *)stream)->part;
  gssize got = rs_part_read(part, to, length, error);
  stream->fraction =
      (double)gsf_input_tell(part->file) / (double)MAX(gsf_input_size(part->file), 1);
  return got;
}

static void free_stream(RsTextStream *stream) {
  rs_part_free(((PartStream *)stream)->part);
  g_free(stream);
}

RsTextStream *rs_part_into_stream(RsPart *part) {
  PartStream *self = g_new(PartStream, 1);
  *self = (PartStream){{read_stream, free_stream}, part};
  return &self->stream;
}
