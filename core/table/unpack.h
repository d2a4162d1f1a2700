/* What gzip or a zip archive has packed, as an input that is unpacked to scratch as it is read. */
#pragma once

#include "table/writing/xlsx/zip.h"

/* Takes `input`, and gives it back unless it is packed with gzip. */
RsInput *rs_unpack_if_gzip(RsInput *input, RsScratch *scratch, RsProgress *progress,
                           GError **error);
/* `name` is for messages. */
RsInput *rs_unpack_entry(RsInput *archive, const RsZipEntry *entry, const char *name,
                         RsScratch *scratch, GError **error);
