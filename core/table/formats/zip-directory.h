/* What a zip archive holds, and where; see PKWARE's APPNOTE.TXT, section 4.3. */
#pragma once

#include "table/input.h"

#define RS_ZIP_HEADER_MARK 0x04034b50
#define RS_ZIP_HEADER_BYTES 30
#define RS_ZIP_ENTRY_MARK 0x02014b50
#define RS_ZIP_ENTRY_BYTES 46
#define RS_ZIP_END_MARK 0x06054b50
#define RS_ZIP_END_BYTES 22
#define RS_ZIP_WIDE_END_BYTES 56
#define RS_ZIP_LOCATOR_MARK 0x07064b50
#define RS_ZIP_LOCATOR_BYTES 20
#define RS_ZIP_WIDE_FIELD 1

/* Methods. */
#define RS_ZIP_STORED 0
#define RS_ZIP_DEFLATED 8

typedef struct {
  char *name;
  guint16 flags, method;
  guint32 time, checksum;
  guint64 size, packed_size;
  guint64 offset; /* of its header */
} RsZipEntry;

/* The RsZipEntry of each part of an archive, in the order of its directory. */
GArray *rs_zip_list(const RsInput *input, GError **error);
/* Where its packed bytes start. */
gboolean rs_zip_find_data(const RsInput *input, const RsZipEntry *entry, guint64 *offset,
                          GError **error);
/* Bytes past the end mean that the archive is damaged. */
gboolean rs_zip_read_at(const RsInput *input, guint64 offset, char *to, gsize length,
                        GError **error);
