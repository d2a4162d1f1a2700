/* How a block of bytes stands in scratch: a header, the bytes as LZ4, then a label that can be read
 * without unpacking them. A checksum covers it all. */
#pragma once

#include "base/bytes.h"

typedef struct {
  guint64 checksum;
  guint32 size; /* of the whole frame */
  guint32 raw_length;
  guint32 label_length;
  guint32 count; /* of whatever the caller keeps in it */
} RsFrameHeader;

/* Loose packing hardly looks for repeats, and takes no longer than a copy. */
typedef enum { RS_PACK_TIGHT, RS_PACK_LOOSE } RsPacking;

gsize rs_frame_bound(gsize raw_length, gsize label_length);
/* Returns the frame's size. */
gsize rs_frame_pack(char *frame, RsSpan raw, RsSpan label, guint count, RsPacking packing);

RsFrameHeader rs_frame_get_header(const char *frame);
RsSpan rs_frame_get_label(const char *frame);
/* Call this on the `size` bytes that were read, before trusting any of them. */
gboolean rs_frame_verify(const char *frame, gsize size, GError **error);
gboolean rs_frame_unpack(const char *frame, char *raw, GError **error);
/* Sets the error for bytes that did not come back as they were written, and returns FALSE. */
gboolean rs_frame_fail(GError **error);
