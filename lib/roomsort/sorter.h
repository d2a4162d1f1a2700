/* A stable sort of any number of records, under a memory cap: push, finish, then read. Keys compare
 * as unsigned bytes. After a failure, every later call fails with the same error. A sorter belongs
 * to one thread at a time, and shares nothing with other sorters. */
#pragma once

#include <gio/gio.h>
#include <roomsort/settings.h>

G_BEGIN_DECLS

/* Of a key and its value together. */
#define ROOMSORT_MAX_RECORD_BYTES ((gsize)2 << 20)

/* The bytes are not aligned, and no NUL follows them. */
typedef struct {
  const char *key;
  gsize key_length;
  const char *value;
  gsize value_length;
} RoomsortRecord;

typedef struct RoomsortSorter RoomsortSorter;

/* `settings` and `cancellable` may be NULL. */
RoomsortSorter *roomsort_sorter_new(const RoomsortSettings *settings, GCancellable *cancellable,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Allowed at any point. */
void roomsort_sorter_free(RoomsortSorter *sorter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomsortSorter, roomsort_sorter_free)

/* Copies the bytes. A pointer may be NULL if its length is 0. */
gboolean roomsort_sorter_push(RoomsortSorter *sorter, gconstpointer key, gsize key_length,
                              gconstpointer value, gsize value_length, GError **error);
gboolean roomsort_sorter_finish(RoomsortSorter *sorter, GError **error);
/* The record is valid until the sorter's next call. NULL is the end, unless `error` is set. */
const RoomsortRecord *roomsort_sorter_next(RoomsortSorter *sorter, GError **error);

/* The most scratch space that it has held so far. */
guint64 roomsort_sorter_get_scratch_bytes(const RoomsortSorter *sorter);

G_END_DECLS
