#include "base/frame.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>
#include <lz4.h>
#include <xxhash.h>

/* Nearly as small as LZ4's default of 1, and a quarter quicker. */
#define ACCELERATION 8

static guint64 checksum(const char *frame, gsize size) {
  return XXH3_64bits(frame + sizeof(guint64), size - sizeof(guint64));
}

gsize rs_frame_bound(gsize raw_length, gsize label_length) {
  return sizeof(RsFrameHeader) + LZ4_COMPRESSBOUND(raw_length) + label_length;
}

gsize rs_frame_pack(char *frame, RsSpan raw, RsSpan label, guint count, RsPacking packing) {
  char *end = frame + sizeof(RsFrameHeader);
  end += LZ4_compress_fast(raw.data, end, (int)raw.length, LZ4_compressBound((int)raw.length),
                           packing == RS_PACK_TIGHT ? ACCELERATION : G_MAXUINT16);
  end = rs_put_span(end, label);
  RsFrameHeader header = {0, (guint32)(end - frame), (guint32)raw.length, (guint32)label.length,
                          count};
  memcpy(frame, &header, sizeof header);
  header.checksum = checksum(frame, header.size);
  memcpy(frame, &header, sizeof header);
  return header.size;
}

RsFrameHeader rs_frame_get_header(const char *frame) {
  RsFrameHeader header;
  memcpy(&header, frame, sizeof header);
  return header;
}

RsSpan rs_frame_get_label(const char *frame) {
  RsFrameHeader header = rs_frame_get_header(frame);
  return (RsSpan){frame + header.size - header.label_length, header.label_length};
}

gboolean rs_frame_fail(GError **error) {
  return rs_fail(error, RS_ERROR_SCRATCH,
                 _("The scratch file came back damaged from the disk. Try again, and if it "
                   "happens again, choose a scratch folder on another disk."));
}

gboolean rs_frame_verify(const char *frame, gsize size, GError **error) {
  if (size < sizeof(RsFrameHeader) || rs_frame_get_header(frame).checksum != checksum(frame, size))
    return rs_frame_fail(error);
  return TRUE;
}

gboolean rs_frame_unpack(const char *frame, char *raw, GError **error) {
  RsFrameHeader header = rs_frame_get_header(frame);
  int packed = (int)(header.size - sizeof header - header.label_length);
  int length = (int)header.raw_length;
  return LZ4_decompress_safe(frame + sizeof header, raw, packed, length) == length ||
         rs_frame_fail(error);
}
