/* The format is written here, since zip libraries neither pack one part on several threads nor
 * take over a part that is still packed. */
#include "table/writing/xlsx/zip.h"

#include "table/writing/xlsx/packer.h"

#include <zlib.h>

#define LAST_BLOCK "\x03\x00"

#define DESCRIPTOR_MARK 0x08074b50
#define WIDE_END_MARK 0x06064b50
#define VERSION 20
#define WIDE_VERSION 45
#define SIZES_FOLLOW 0x8
#define NAME_IS_UTF8 0x800
#define JANUARY_1980 0x00210000
/* Fewer programs read 64-bit archives, so only what comes near 4 GiB is one. */
#define NEARLY_WIDE (G_MAXUINT32 - 512 * RS_MIB)

static void put(GString *to, guint64 value, guint n_bytes) {
  guint64 bytes = GUINT64_TO_LE(value);
  g_string_append_len(to, (const char *)&bytes, n_bytes);
}

struct RsZipWriter {
  RsOutput *output;
  RsProgress *progress;
  guint64 offset, n_entries;
  GString *directory, *record;
  RsPacker *packer;

  RsZipEntry entry; /* that is being filled */
  gboolean has_wide_header;
};

RsZipWriter *rs_zip_writer_new(RsOutput *output, RsProgress *progress) {
  RsZipWriter *zip = g_new(RsZipWriter, 1);
  *zip = (RsZipWriter){output, progress, .directory = g_string_new(NULL), g_string_new(NULL),
                       rs_packer_new()};
  return zip;
}

void rs_zip_writer_free(RsZipWriter *zip) {
  rs_packer_free(zip->packer);
  g_string_free(zip->directory, TRUE);
  g_string_free(zip->record, TRUE);
  g_free(zip);
}

static gboolean write_bytes(RsZipWriter *zip, const char *bytes, gsize length, GError **error) {
  zip->offset += length;
  return rs_output_write(zip->output, bytes, length, error);
}

/* What a part's header and its entry in the directory share. */
static void put_fields(GString *to, const RsZipEntry *entry, gboolean is_wide, guint extra_length) {
  put(to, is_wide ? WIDE_VERSION : VERSION, 2);
  put(to, entry->flags, 2);
  put(to, entry->method, 2);
  put(to, entry->time, 4);
  put(to, entry->checksum, 4);
  put(to, is_wide ? G_MAXUINT32 : entry->packed_size, 4);
  put(to, is_wide ? G_MAXUINT32 : entry->size, 4);
  put(to, strlen(entry->name), 2);
  put(to, is_wide ? 4 + extra_length : 0, 2);
}

static void put_wide_sizes(GString *to, const RsZipEntry *entry, guint extra_length) {
  put(to, RS_ZIP_WIDE_FIELD, 2);
  put(to, extra_length, 2);
  put(to, entry->size, 8);
  put(to, entry->packed_size, 8);
}

static gboolean is_large(const RsZipEntry *entry) {
  return MAX(entry->size, entry->packed_size) >= G_MAXUINT32;
}

static gboolean write_header(RsZipWriter *zip, RsZipEntry *entry, gboolean is_wide,
                             GError **error) {
  GString *header = g_string_truncate(zip->record, 0);
  entry->offset = zip->offset;
  put(header, RS_ZIP_HEADER_MARK, 4);
  put_fields(header, entry, is_wide, 2 * 8);
  g_string_append(header, entry->name);
  if (is_wide)
    put_wide_sizes(header, entry, 2 * 8);
  return write_bytes(zip, header->str, header->len, error);
}

static void list_entry(RsZipWriter *zip, const RsZipEntry *entry, gboolean has_wide_header) {
  gboolean is_wide = has_wide_header || entry->offset >= G_MAXUINT32;
  GString *to = zip->directory;
  put(to, RS_ZIP_ENTRY_MARK, 4);
  put(to, WIDE_VERSION, 2);
  put_fields(to, entry, is_wide, 3 * 8);
  put(to, 0, 2 + 2); /* no comment, and the first disk */
  put(to, 0, 2 + 4); /* no attributes */
  put(to, is_wide ? G_MAXUINT32 : entry->offset, 4);
  g_string_append(to, entry->name);
  if (is_wide) {
    put_wide_sizes(to, entry, 3 * 8);
    put(to, entry->offset, 8);
  }
  zip->n_entries++;
}

gboolean rs_zip_writer_begin(RsZipWriter *zip, const char *name, guint64 size, GError **error) {
  zip->entry = (RsZipEntry){(char *)name, SIZES_FOLLOW | (g_str_is_ascii(name) ? 0 : NAME_IS_UTF8),
                            RS_ZIP_DEFLATED, JANUARY_1980};
  zip->has_wide_header = size > NEARLY_WIDE;
  return write_header(zip, &zip->entry, zip->has_wide_header, error);
}

static gboolean write_piece(gpointer data, RsSpan packed, GError **error) {
  RsZipWriter *zip = data;
  RsZipEntry *entry = &zip->entry;
  RsPackedHead head;
  memcpy(&head, packed.data, sizeof head);
  entry->checksum = crc32_combine(entry->checksum, head.checksum, (z_off_t)head.size);
  entry->size += head.size;
  entry->packed_size += packed.length - sizeof head;
  return rs_progress_check(zip->progress, error) &&
         write_bytes(zip, packed.data + sizeof head, packed.length - sizeof head, error);
}

gboolean rs_zip_writer_put(RsZipWriter *zip, GString *piece, GError **error) {
  return rs_packer_add(zip->packer, piece, write_piece, zip, error);
}

gboolean rs_zip_writer_put_packed(RsZipWriter *zip, RsSpan packed, GError **error) {
  return rs_packer_flush(zip->packer, error) && write_piece(zip, packed, error);
}

gboolean rs_zip_writer_end(RsZipWriter *zip, GError **error) {
  RsZipEntry *entry = &zip->entry;
  if (!rs_packer_flush(zip->packer, error))
    return FALSE;
  GString *end = g_string_append_len(g_string_truncate(zip->record, 0), LAST_BLOCK, 2);
  entry->packed_size += end->len;
  gboolean is_wide = zip->has_wide_header || is_large(entry);
  put(end, DESCRIPTOR_MARK, 4);
  put(end, entry->checksum, 4);
  put(end, entry->packed_size, is_wide ? 8 : 4);
  put(end, entry->size, is_wide ? 8 : 4);
  list_entry(zip, entry, is_wide);
  return write_bytes(zip, end->str, end->len, error);
}

gboolean rs_zip_writer_add(RsZipWriter *zip, const char *name, guint64 size, RsZipFillFunc fill,
                           gpointer data, GError **error) {
  g_autoptr(GString) piece = g_string_new(NULL);
  gboolean is_sound = rs_zip_writer_begin(zip, name, size, error) && fill(data, piece, error);
  while (is_sound && piece->len)
    is_sound = rs_zip_writer_put(zip, piece, error) && fill(data, piece, error);
  return is_sound && rs_zip_writer_end(zip, error);
}

gboolean rs_zip_writer_add_text(RsZipWriter *zip, const char *name, const char *text,
                                GError **error) {
  g_autoptr(GString) piece = g_string_new(text);
  return rs_zip_writer_begin(zip, name, piece->len, error) &&
         rs_zip_writer_put(zip, piece, error) && rs_zip_writer_end(zip, error);
}

gboolean rs_zip_writer_copy(RsZipWriter *zip, const RsInput *input, const RsZipEntry *entry,
                            GError **error) {
  g_autofree char *buffer = g_malloc(MIN(entry->packed_size, RS_ZIP_PIECE_BYTES));
  guint64 start = 0;
  if (!rs_zip_find_data(input, entry, &start, error))
    return FALSE;
  RsZipEntry copy = *entry;
  copy.flags &= ~SIZES_FOLLOW;
  if (!write_header(zip, &copy, is_large(&copy), error))
    return FALSE;
  for (guint64 done = 0; done < copy.packed_size; done += RS_ZIP_PIECE_BYTES) {
    gsize length = MIN(copy.packed_size - done, RS_ZIP_PIECE_BYTES);
    if (!rs_progress_check(zip->progress, error) ||
        !rs_zip_read_at(input, start + done, buffer, length, error) ||
        !write_bytes(zip, buffer, length, error))
      return FALSE;
  }
  list_entry(zip, &copy, is_large(&copy));
  return TRUE;
}

gboolean rs_zip_writer_finish(RsZipWriter *zip, GError **error) {
  GString *to = zip->directory;
  const guint64 size = to->len;
  if (zip->offset >= G_MAXUINT32 || zip->n_entries >= G_MAXUINT16) {
    put(to, WIDE_END_MARK, 4);
    put(to, RS_ZIP_WIDE_END_BYTES - 4 - 8, 8);
    put(to, WIDE_VERSION, 2);
    put(to, WIDE_VERSION, 2);
    put(to, 0, 4 + 4); /* the disks */
    put(to, zip->n_entries, 8);
    put(to, zip->n_entries, 8);
    put(to, size, 8);
    put(to, zip->offset, 8);
    put(to, RS_ZIP_LOCATOR_MARK, 4);
    put(to, 0, 4);
    put(to, zip->offset + size, 8);
    put(to, 1, 4);
  }
  put(to, RS_ZIP_END_MARK, 4);
  put(to, 0, 2 + 2); /* the disks */
  put(to, MIN(zip->n_entries, G_MAXUINT16), 2);
  put(to, MIN(zip->n_entries, G_MAXUINT16), 2);
  put(to, size, 4);
  put(to, MIN(zip->offset, G_MAXUINT32), 4);
  put(to, 0, 2); /* no comment */
  return write_bytes(zip, to->str, to->len, error);
}
