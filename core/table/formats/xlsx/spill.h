/* Bytes that are appended and then read at random. The newest stay in memory and the others go to
 * scratch. Unlike a store's pages they are not compressed, so a read from anywhere is cheap. */
#pragma once

#include "base/bytes.h"
#include "base/scratch.h"

typedef struct RsSpill RsSpill;

/* Takes at most twice `memory`, which is a power of two. */
RsSpill *rs_spill_new(RsScratch *scratch, gsize memory);
void rs_spill_free(RsSpill *spill);

gboolean rs_spill_append(RsSpill *spill, const void *data, gsize length, GError **error);
guint64 rs_spill_get_size(const RsSpill *spill);
gboolean rs_spill_read(RsSpill *spill, guint64 offset, void *to, gsize length, GError **error);
