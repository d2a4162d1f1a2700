#include "table/unpack.h"

#include "base/error.h"
#include "table/formats/file-kind.h"

#include <glib/gi18n-lib.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#define GZIP_SIGNATURE "\x1f\x8b"
#define ZIP_HAS_PASSWORD 0x1

typedef struct {
  RsInputSource source;
  const RsInput *packed;
  RsInput *gzip; /* the same, if it is one: it may still be coming down a pipe */
  RsDamageFunc fail;
  guint64 offset, end; /* of what is still to be read from it */
  gboolean is_stored, is_in_header, has_ended;
  RsZipEntry entry;
  guint64 size;
  guint32 checksum;
  struct isal_gzip_header header;
  struct inflate_state stream;
  guint8 bytes[64 * RS_KIB];
} Unpacker;

static gboolean fail_as_damaged(const RsInput *packed, GError **error) {
  return rs_input_check_unchanged(packed, error) &&
         rs_fail(error, RS_ERROR_INPUT,
                 _("“%s” is damaged, and cannot be unpacked. Fetch it again."),
                 rs_input_get_name(packed));
}

static gboolean refill(Unpacker *self, RsProgress *progress, GError **error) {
  gsize wanted = MIN(sizeof self->bytes, self->end - self->offset);
  if (!rs_progress_check(progress, error) ||
      (self->gzip && !rs_input_spool(self->gzip, self->offset + wanted, progress, error)))
    return FALSE;
  gssize got = rs_input_read(self->packed, self->offset, self->bytes, wanted, error);
  self->offset += (guint64)MAX(got, 0);
  self->stream.next_in = self->bytes;
  self->stream.avail_in = (guint32)MAX(got, 0);
  return got >= 0;
}

/* The header is read apart, since isal_inflate() loses its place in one that comes in pieces. */
static void begin_member(Unpacker *self) {
  isal_inflate_reset(&self->stream);
  self->stream.crc_flag = ISAL_GZIP_NO_HDR_VER;
  self->header = (struct isal_gzip_header){0};
  self->is_in_header = TRUE;
}

/* Files of gzip that are put end to end are one. Zeros may fill up the last block. */
static gboolean find_next_member(Unpacker *self, RsProgress *progress, GError **error) {
  struct inflate_state *stream = &self->stream;
  for (;; stream->next_in++, stream->avail_in--) {
    if (!stream->avail_in && !refill(self, progress, error))
      return FALSE;
    self->has_ended = !stream->avail_in;
    if (self->has_ended || *stream->next_in) {
      begin_member(self);
      return TRUE;
    }
  }
}

static void copy_stored(Unpacker *self) {
  struct inflate_state *stream = &self->stream;
  guint32 count = MIN(stream->avail_in, stream->avail_out);
  memcpy(stream->next_out, stream->next_in, count);
  stream->next_in += count;
  stream->avail_in -= count;
  stream->next_out += count;
  stream->avail_out -= count;
  self->has_ended = !count;
}

static gboolean inflate_some(Unpacker *self, RsProgress *progress, GError **error) {
  struct inflate_state *stream = &self->stream;
  if (!stream->avail_in && !refill(self, progress, error))
    return FALSE;
  if (self->is_stored) {
    copy_stored(self);
    return TRUE;
  }
  const guint32 had_in = stream->avail_in, had_out = stream->avail_out;
  const int status =
      self->is_in_header ? isal_read_gzip_header(stream, &self->header) : isal_inflate(stream);
  self->is_in_header &= status != ISAL_DECOMP_OK;
  if (status < 0)
    return self->fail(self->packed, error);
  if (stream->block_state == ISAL_BLOCK_FINISH) {
    self->has_ended = TRUE;
    return !self->gzip || find_next_member(self, progress, error);
  }
  return stream->avail_in < had_in || stream->avail_out < had_out ||
         (self->gzip ? rs_file_fail_as_cut_off : self->fail)(self->packed, error);
}

/* ISA-L checks gzip's own checksums. */
static gboolean check_entry(Unpacker *self, RsSpan piece, GError **error) {
  self->checksum = crc32_gzip_refl(self->checksum, (const guint8 *)piece.data, piece.length);
  return (!self->has_ended && self->size < self->entry.size) ||
         (self->size == self->entry.size && self->checksum == self->entry.checksum) ||
         self->fail(self->packed, error);
}

static gssize unpack(RsInputSource *source, char *to, gsize length, RsProgress *progress,
                     GError **error) {
  Unpacker *self = (Unpacker *)source;
  self->stream.next_out = (guint8 *)to;
  self->stream.avail_out = (guint32)length;
  while (!self->has_ended && self->stream.avail_out)
    if (!inflate_some(self, progress, error))
      return -1;
  RsSpan piece = {to, length - self->stream.avail_out};
  self->size += piece.length;
  gboolean is_sound =
      (self->gzip ? rs_input_check_growth(self->packed, self->offset, self->size, error)
                  : check_entry(self, piece, error)) &&
      (piece.length || rs_input_check_unchanged(self->packed, error));
  return is_sound ? (gssize)piece.length : -1;
}

static void free_unpacker(RsInputSource *source) {
  g_free(source);
}

static Unpacker *new_unpacker(const RsInput *packed, RsDamageFunc fail) {
  Unpacker *self = g_new0(Unpacker, 1);
  self->source = (RsInputSource){unpack, free_unpacker};
  self->packed = packed;
  self->fail = fail;
  isal_inflate_init(&self->stream);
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
  Unpacker *self = new_unpacker(packed, fail_as_damaged);
  self->gzip = packed;
  begin_member(self);
  self->end = G_MAXUINT64;
  g_autofree char *name = g_strdup(rs_input_get_name(packed));
  char *dot = strrchr(name, '.');
  if (dot && dot > name && g_ascii_strcasecmp(dot, ".gz") == 0)
    *dot = '\0';
  return rs_input_new_made(packed, name, &self->source, scratch);
}

RsInputSource *rs_unpack_open_entry(const RsInput *archive, const RsZipEntry *entry,
                                    RsDamageFunc fail, GError **error) {
  guint64 offset = 0;
  if (!rs_zip_find_data(archive, entry, &offset, error))
    return NULL;
  Unpacker *self = new_unpacker(archive, fail);
  self->is_stored = entry->method == RS_ZIP_STORED;
  self->entry = *entry;
  self->offset = offset;
  self->end = offset + entry->packed_size;
  return &self->source;
}

RsInput *rs_unpack_entry(RsInput *archive, const RsZipEntry *entry, const char *name,
                         RsScratch *scratch, GError **error) {
  if (entry->flags & ZIP_HAS_PASSWORD ||
      (entry->method != RS_ZIP_STORED && entry->method != RS_ZIP_DEFLATED)) {
    rs_fail(error, RS_ERROR_INPUT,
            entry->flags & ZIP_HAS_PASSWORD
                ? _("“%s” is protected by a password. Unpack it first, then open the files inside.")
                : _("“%s” is packed in an unusual way. Unpack it first, then open the files "
                    "inside."),
            rs_input_get_name(archive));
    return NULL;
  }
  RsInputSource *source = rs_unpack_open_entry(archive, entry, fail_as_damaged, error);
  return source ? rs_input_new_made(archive, name, source, scratch) : NULL;
}
