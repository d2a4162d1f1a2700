/* A list of byte strings that only grows, and that may be far larger than memory: old pages go to
 * scratch, compressed. One thread at a time appends, while any number read. */
#pragma once

#include "base/bytes.h"
#include "base/scratch.h"

typedef struct RsStore RsStore;
typedef struct RsStoreReader RsStoreReader;

/* Holds about `memory` bytes of pages before any is written. */
RsStore *rs_store_new(RsScratch *scratch, gsize memory);
void rs_store_free(RsStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsStore, rs_store_free)
/* Frees it and gives its scratch space back, for a store that its scratch file outlives. */
void rs_store_discard(RsStore *store);

/* Returns room for an item of at most `length` bytes; rs_store_commit() says where it ended. */
char *rs_store_reserve(RsStore *store, gsize length, GError **error);
void rs_store_commit(RsStore *store, const char *end);
gboolean rs_store_append(RsStore *store, const void *item, gsize length, GError **error);
/* Writes pages out ahead of need. Any thread may, to take that work off the appending one. */
gboolean rs_store_trim(RsStore *store, GError **error);
/* Drops what it still holds in memory of the items from `first` to before `end`, which must not be
 * read again. Earlier items stay in memory. */
void rs_store_forget(RsStore *store, guint64 first, guint64 end);
guint64 rs_store_get_count(RsStore *store);

/* A reader belongs to one thread, holds one page, and must not outlive its store. */
RsStoreReader *rs_store_reader_new(RsStore *store);
void rs_store_reader_free(RsStoreReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsStoreReader, rs_store_reader_free)

/* `item` is unaligned, padded, and valid until the reader's next call. */
gboolean rs_store_read(RsStoreReader *reader, guint64 index, RsSpan *item, GError **error);
/* Copies an item that is `size` bytes long. */
gboolean rs_store_read_into(RsStoreReader *reader, guint64 index, void *item, gsize size,
                            GError **error);
