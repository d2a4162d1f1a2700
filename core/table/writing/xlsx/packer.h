/* Deflates text on other threads while more is made. Each piece ends on a whole byte and refers to
 * no other, so such pieces make one stream when they are put end to end. */
#pragma once

#include "base/bytes.h"

/* A packed piece starts with this, unaligned. */
typedef struct {
  guint32 checksum, size; /* of its text */
} RsPackedHead;

typedef struct RsPacker RsPacker;
typedef gboolean (*RsPackedFunc)(gpointer data, RsSpan packed, GError **error);

RsPacker *rs_packer_new(void);
/* Pieces that were not flushed are dropped. */
void rs_packer_free(RsPacker *packer);

/* Empties `text`. Pieces are handed to their `take` in order, within this or a later call. */
gboolean rs_packer_add(RsPacker *packer, GString *text, RsPackedFunc take, gpointer data,
                       GError **error);
gboolean rs_packer_flush(RsPacker *packer, GError **error);
