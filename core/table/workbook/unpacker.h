/* Hands out a part piece by piece. A long part is unpacked ahead, on a thread of its own. */
#pragma once

#include "table/workbook/part.h"

typedef struct RsUnpacker RsUnpacker;

/* Takes the part. */
RsUnpacker *rs_unpacker_new(RsPart *part);
void rs_unpacker_free(RsUnpacker *unpacker);

/* `piece` is valid until the next call, and empty at the end. */
gboolean rs_unpacker_next(RsUnpacker *unpacker, RsSpan *piece, GError **error);
