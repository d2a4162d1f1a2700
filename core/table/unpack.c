#include "table/unpack.h"

#include "base/error.h"
#include "table/formats/file-kind.h"

#include <glib/gi18n-lib.h>

#define ZLIB_CONST
#include <zlib.h>

#define GZIP_SIGNATURE "\x1f\x8b"
#define GZIP_WINDOW (MAX_WBITS + 16)
#define ZIP_STORED 0
#define ZIP_HAS_PASSWORD 0x1

typedef struct {
  RsInputSource source;
  RsInput *packed;
  guint64 offset, end; /* of what is still to be read from it */
  gboolean is_gzip, is_stored, has_ended;
  RsZipEntry entry;
  guint64 size;
  guint32 checksum;
  z_stream stream;
  guint8 bytes[64 * RS_KIB];
} Unpacker;

static gboolean fail_as_damaged(const Unpacker *self, GError **error) {
  return rs_input_check_unchanged(self->packed, error) &&
         rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is damaged, and cannot be unpacked. Fetch it again."),
                 rs_input_get_name(self->packed));
}

static gboolean refill(Unpacker *self, RsProgress *progress, GError **error) {
  gsize wanted = MIN(sizeof self->bytes, self->end - self->offset);
  if (!rs_progress_check(progress, error) ||
      !rs_input_spool(self->packed, self->offset + wanted, progress, error))
    return FALSE;
  gssize got = rs_input_read(self->packed, self->offset, self->bytes, wanted, error);
  self->offset += (guint64)MAX(got, 0);
  self->stream.next_in = self->bytes;
  self->stream.avail_in = (uInt)MAX(got, 0);
  return got >= 0;
}

/* Files of gzip that are put end to end are one. Zeros may fill up the last block. */
static gboolean find_next_member(Unpacker *self, RsProgress *progress, GError **error) {
  z_stream *stream = &self->stream;
  for (;; stream->next_in++, stream->avail_in--) {
    if (!stream->avail_in && !refill(self, progress, error))
      return FALSE;
    self->has_ended = !stream->avail_in;
    if (self->has_ended || *stream->next_in)
      return inflateReset(stream) == Z_OK;
  }
}

static gboolean inflate_some(Unpacker *self, RsProgress *progress, GError **error) {
  z_stream *stream = &self->stream;
  if (!stream->avail_in && !refill(self, progress, error))
    return FALSE;
  if (self->is_stored) {
    uInt count = MIN(stream->avail_in, stream->avail_out);
    memcpy(stream->next_out, stream->next_in, count);
    stream->next_in += count;
    stream->avail_in -= count;
    stream->avail_out -= count;
    self->has_ended = !count;
    return TRUE;
  }
  int status = inflate(stream, Z_NO_FLUSH);
  if (status == Z_BUF_ERROR)
    return rs_file_fail_as_cut_off(self->packed, error);
  if (status != Z_STREAM_END)
    return status == Z_OK || fail_as_damaged(self, error);
  self->has_ended = TRUE;
  return !self->is_gzip || find_next_member(self, progress, error);
}

/* zlib checks gzip's own checksums. */
static gboolean check_entry(Unpacker *self, RsSpan piece, GError **error) {
  self->checksum = (guint32)crc32_z(self->checksum, (const guint8 *)piece.data, piece.length);
  return (self->has_ended ? self->size == self->entry.size && self->checksum == self->entry.checksum
                          : self->size <= self->entry.size) ||
         fail_as_damaged(self, error);
}

static gssize unpack(RsInputSource *source, char *to, gsize length, RsProgress *progress,
                     GError **error) {
  Unpacker *self = (Unpacker *)source;
  self->stream.next_out = (guint8 *)to;
  self->stream.avail_out = (uInt)length;
  while (!self->has_ended && self->stream.avail_out == length)
    if (!inflate_some(self, progress, error))
      return -1;
  RsSpan piece = {to, length - self->stream.avail_out};
  self->size += piece.length;
  gboolean is_sound =
      (self->is_gzip ? rs_input_check_growth(self->packed, self->offset, self->size, error)
                     : check_entry(self, piece, error)) &&
      (piece.length || rs_input_check_unchanged(self->packed, error));
  return is_sound ? (gssize)piece.length : -1;
}

static void free_unpacker(RsInputSource *source) {
  inflateEnd(&((Unpacker *)source)->stream);
  g_free(source);
}

static Unpacker *new_unpacker(RsInput *packed, int window) {
  Unpacker *self = g_new0(Unpacker, 1);
  self->source = (RsInputSource){unpack, free_unpacker};
  self->packed = packed;
  if (inflateInit2(&self->stream, window) != Z_OK)
    g_error("zlib has no memory");
  return self;
}

RsInput *rs_unpack_if_gzip(RsInput *input, RsScratch *scratch, RsProgress *progress,
                           GError **error) {
  g_autoptr(RsInput) packed = input;
  char start[sizeof GZIP_SIGNATURE] = "";
  if (!rs_input_spool(packed, sizeof start, progress, error) ||
      rs_input_read(packed, 0, start, strlen(GZIP_SIGNATURE), error) < 0)
    return NULL;
  if (!g_str_equal(start, GZIP_SIGNATURE))
    return g_steal_pointer(&packed);
  Unpacker *self = new_unpacker(packed, GZIP_WINDOW);
  self->is_gzip = TRUE;
  self->end = G_MAXUINT64;
  g_autofree char *name = g_strdup(rs_input_get_name(packed));
  char *dot = strrchr(name, '.');
  if (dot && dot > name && g_ascii_strcasecmp(dot, ".gz") == 0)
    *dot = '\0';
  return rs_input_new_made(packed, name, &self->source, scratch);
}

RsInput *rs_unpack_entry(RsInput *archive, const RsZipEntry *entry, const char *name,
                         RsScratch *scratch, GError **error) {
  if (entry->flags & ZIP_HAS_PASSWORD ||
      (entry->method != ZIP_STORED && entry->method != Z_DEFLATED)) {
    rs_fail(error, RS_ERROR_INPUT,
            entry->flags & ZIP_HAS_PASSWORD
                ? _("“%s” is protected by a password. Unpack it first, then open the files inside.")
                : _("“%s” is packed in an unusual way. Unpack it first, then open the files "
                    "inside."),
            rs_input_get_name(archive));
    return NULL;
  }
  guint64 offset = 0;
  if (!rs_zip_find_data(archive, entry, &offset, error))
    return NULL;
  Unpacker *self = new_unpacker(archive, -MAX_WBITS);
  self->is_stored = entry->method == ZIP_STORED;
  self->entry = *entry;
  self->offset = offset;
  self->end = offset + entry->packed_size;
  return rs_input_new_made(archive, name, &self->source, scratch);
}
