/* What gzip or a zip archive has packed, as an input that is unpacked to scratch as it is read. */
#pragma once

#include "table/formats/zip-directory.h"

/* Takes `input`, and gives it back unless it is packed with gzip. */
RsInput *rs_unpack_if_gzip(RsInput *input, RsScratch *scratch, RsProgress *progress,
                           GError **error);
/* `name` is for messages. */
RsInput *rs_unpack_entry(RsInput *archive, const RsZipEntry *entry, const char *name,
                         RsScratch *scratch, GError **error);

typedef gboolean (*RsDamageFunc)(const RsInput *archive, GError **error);

/* The same bytes, kept nowhere. Each read is filled, up to the end. No more is unpacked than the
 * entry declares. Any thread may open one; `fail` words the error for a damaged archive. */
RsInputSource *rs_unpack_open_entry(const RsInput *archive, const RsZipEntry *entry,
                                    RsDamageFunc fail, GError **error);
