/* An array that may be far larger than memory. One that outgrows its pool's share moves into a
 * scratch file of its own, of which only the parts last used stay in memory.
 *
 * A pointer to an item is good until the next append. Any number of threads may read an array that
 * no longer changes. */
#pragma once

#include "base/scratch.h"

typedef struct RsArrayPool RsArrayPool;

/* It must outlive its arrays. */
RsArrayPool *rs_array_pool_new(RsScratch *scratch);
void rs_array_pool_free(RsArrayPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsArrayPool, rs_array_pool_free)

typedef struct {
  guint len; /* its owner may lower it */
  gsize item_size;
  char *data;
  RsScratch *file; /* NULL while it is all in memory */
} RsArray;

/* All arrays of the pool together keep to `memory`. */
RsArray *rs_array_new(RsArrayPool *pool, gsize item_size, gsize memory);
RsArray *rs_array_ref(RsArray *array);
void rs_array_unref(RsArray *array);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsArray, rs_array_unref)

gboolean rs_array_append(RsArray *array, gconstpointer item, GError **error);

void rs_array_note_use(const RsArray *array, gsize offset, gsize length);

/* Memory is only kept track of for items that were asked for here. */
static inline gpointer rs_array_get(const RsArray *array, gsize first, gsize count) {
  if (G_UNLIKELY(array->file))
    rs_array_note_use(array, first * array->item_size, count * array->item_size);
  return array->data + first * array->item_size;
}

#define RS_ARRAY_AT(array, Type, index) ((Type *)rs_array_get(array, index, 1))
