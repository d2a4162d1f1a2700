/* The compound file that wraps an old workbook: a small file system, with chains of sectors. */
#pragma once

#include "table/formats/xlsx/spill.h"
#include "table/input.h"

#define RS_COMPOUND_SIGNATURE "\xd0\xcf\x11\xe0"

/* Appends the workbook's records to `records`, or says what else the file is. The oldest workbooks
 * have no wrapping, and are appended whole. */
gboolean rs_compound_unwrap(const RsInput *input, RsSpill *records, RsProgress *progress,
                            GError **error);

static inline guint16 rs_load_le16(const guint8 *from) {
  return (guint16)(from[0] | from[1] << 8);
}

static inline guint32 rs_load_le32(const guint8 *from) {
  return rs_load_le16(from) | (guint32)rs_load_le16(from + 2) << 16;
}
