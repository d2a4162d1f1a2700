#include "table/formats/xlsx/part.h"

#include "base/error.h"
#include "table/unpack.h"

#include <glib/gi18n-lib.h>

struct RsArchive {
  const RsInput *input;
  GArray *entries; /* NULL after a failure, which opening any part reports */
  GError *failure;
};

struct RsPart {
  RsTextStream stream;
  RsInputSource *unpacker;
  guint64 size, done;
};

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

RsArchive *rs_archive_new(const RsInput *input) {
  RsArchive *archive = g_new0(RsArchive, 1);
  archive->input = input;
  archive->entries = rs_zip_list(input, &archive->failure);
  return archive;
}

void rs_archive_free(RsArchive *archive) {
  g_clear_pointer(&archive->entries, g_array_unref);
  g_clear_error(&archive->failure);
  g_free(archive);
}

const RsInput *rs_archive_get_input(const RsArchive *archive) {
  return archive->input;
}

static const RsZipEntry *find_entry(const RsArchive *archive, const char *path) {
  for (guint i = archive->entries->len; path && i-- > 0;) {
    const RsZipEntry *entry = &g_array_index(archive->entries, RsZipEntry, i);
    if (g_ascii_strcasecmp(entry->name, path) == 0)
      return entry;
  }
  return NULL;
}

gboolean rs_part_open(RsArchive *archive, const char *path, RsPart **found, GError **error) {
  *found = NULL;
  if (archive->failure) {
    g_propagate_error(error, g_error_copy(archive->failure));
    return FALSE;
  }
  const RsZipEntry *entry = find_entry(archive, path);
  /* A path is a URI, and writers differ on whether the archive spells it so. */
  g_autofree char *unescaped = entry ? NULL : g_uri_unescape_string(path, "/");
  if (!entry && !(entry = find_entry(archive, unescaped)))
    return TRUE;
  if (entry->size > RS_MAX_UNPACKED_BYTES)
    return rs_workbook_fail_as_too_large(archive->input, error);
  RsInputSource *unpacker =
      rs_unpack_open_entry(archive->input, entry, rs_workbook_fail_as_damaged, error);
  if (!unpacker)
    return FALSE;
  *found = g_new(RsPart, 1);
  **found = (RsPart){.unpacker = unpacker, entry->size};
  return TRUE;
}

void rs_part_free(RsPart *part) {
  if (!part)
    return;
  part->unpacker->free(part->unpacker);
  g_free(part);
}

gboolean rs_archive_has_part(RsArchive *archive, const char *path, gboolean *has, GError **error) {
  g_autoptr(RsPart) part = NULL;
  gboolean is_sound = rs_part_open(archive, path, &part, error);
  *has = part != NULL;
  return is_sound;
}

guint64 rs_part_get_size(const RsPart *part) {
  return part->size;
}

gssize rs_part_read(RsPart *part, char *to, gsize length, GError **error) {
  gssize got = part->unpacker->read(part->unpacker, to, length, NULL, error);
  part->done += (guint64)MAX(got, 0);
  part->stream.fraction = (double)part->done / (double)MAX(part->size, 1);
  return got;
}

static gssize read_stream(RsTextStream *stream, char *to, gsize length, RsProgress *progress,
                          GError **error) {
  return rs_part_read((RsPart *)stream, to, length, error);
}

static void free_stream(RsTextStream *stream) {
  rs_part_free((RsPart *)stream);
}

RsTextStream *rs_part_into_stream(RsPart *part) {
  part->stream = (RsTextStream){read_stream, free_stream};
  return &part->stream;
}
