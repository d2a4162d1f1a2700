/* The records that one worker gathers and sorts in memory. */
#pragma once

#include "sort/record.h"

/* The most bytes in a key and its value together. */
#define RS_MAX_RECORD_BYTES (2 * RS_MIB + 64 * RS_KIB)

typedef struct RsChunk RsChunk;

/* Returns padded room for a record of at most `length` bytes: write the key, then the value, then
 * commit. A chunk that is full becomes a run first. */
char *rs_chunk_reserve(RsChunk *chunk, gsize length, GError **error);
void rs_chunk_commit(RsChunk *chunk, gsize key_length, gsize value_length);
gboolean rs_chunk_add(RsChunk *chunk, RsSpan key, RsSpan value, GError **error);
gboolean rs_chunk_has_room(const RsChunk *chunk, gsize length);
