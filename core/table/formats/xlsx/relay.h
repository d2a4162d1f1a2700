/* Hands out pieces that a function makes one after another. Once there have been many, they are
 * made ahead on a thread of their own. A pipeline will not do: it cannot wait between reads. */
#pragma once

#include "base/buffer.h"

/* Fills `buffer` and returns with how many bytes, 0 at the end, or -1. */
typedef gssize (*RsRelayFunc)(gpointer data, RsBuffer *buffer, GError **error);

typedef struct RsRelay RsRelay;

RsRelay *rs_relay_new(RsRelayFunc make, gpointer data);
void rs_relay_free(RsRelay *relay);

/* `piece` is valid until the next call, and empty at the end. */
gboolean rs_relay_next(RsRelay *relay, RsSpan *piece, GError **error);
