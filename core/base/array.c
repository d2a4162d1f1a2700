/* The files are mapped. Once too many of their parts have been used, all are let go of, and come
 * back by themselves when they are next read. So nobody need say when a pointer is done with. */
#include "base/array.h"

#include "base/bytes.h"
#include "base/lock.h"

#include <stdatomic.h>

/* As much as the system may bring in for one read. */
#define PART_BYTES (64 * RS_KIB)
#define LEAST_PARTS 32

struct RsArrayPool {
  RsScratch *scratch;
  RsLock lock;
  gsize in_memory; /* bytes, of the arrays that have no file */
  GPtrArray *mapped;
  gsize n_used_parts;
};

typedef struct {
  RsArray public;
  RsArrayPool *pool;
  gsize memory;
  gsize capacity;       /* in bytes */
  atomic_bool *is_used; /* for each part of the file */
} Array;

RsArrayPool *rs_array_pool_new(RsScratch *scratch) {
  RsArrayPool *pool = g_new0(RsArrayPool, 1);
  pool->scratch = rs_scratch_ref(scratch);
  pool->mapped = g_ptr_array_new();
  rs_lock_init(&pool->lock);
  return pool;
}

void rs_array_pool_free(RsArrayPool *pool) {
  rs_scratch_unref(pool->scratch);
  g_ptr_array_unref(pool->mapped);
  rs_lock_clear(&pool->lock);
  g_free(pool);
}

RsArray *rs_array_new(RsArrayPool *pool, gsize item_size, gsize memory) {
  Array *array = g_atomic_rc_box_new(Array);
  *array = (Array){{.item_size = item_size}, pool, memory};
  return &array->public;
}

RsArray *rs_array_ref(RsArray *array) {
  return g_atomic_rc_box_acquire(array);
}

static void drop_data(Array *array) {
  RS_LOCKED(&array->pool->lock);
  if (array->is_used) {
    g_ptr_array_remove_fast(array->pool->mapped, array);
    rs_file_unmap(array->public.data, array->capacity);
    g_free(array->is_used);
  } else {
    array->pool->in_memory -= array->capacity;
    g_free(array->public.data);
  }
}

static void clear(gpointer data) {
  Array *array = data;
  drop_data(array);
  g_clear_pointer(&array->public.file, rs_scratch_unref);
}

void rs_array_unref(RsArray *array) {
  g_atomic_rc_box_release_full(array, clear);
}

static void let_go_of_all(RsArrayPool *pool) {
  for (guint i = 0; i < pool->mapped->len; i++) {
    const Array *array = pool->mapped->pdata[i];
    for (gsize part = 0; part < array->capacity / PART_BYTES; part++)
      atomic_store_explicit(&array->is_used[part], FALSE, memory_order_relaxed);
    rs_file_evict(array->public.data, array->capacity);
  }
  pool->n_used_parts = 0;
}

void rs_array_note_use(const RsArray *array, gsize offset, gsize length) {
  const Array *self = (const Array *)array;
  for (gsize part = offset / PART_BYTES; part * PART_BYTES < offset + length; part++) {
    if (atomic_load_explicit(&self->is_used[part], memory_order_relaxed))
      continue;
    RS_LOCKED(&self->pool->lock);
    if (++self->pool->n_used_parts > MAX(self->memory / 3 / PART_BYTES, LEAST_PARTS))
      let_go_of_all(self->pool);
    atomic_store_explicit(&self->is_used[part], TRUE, memory_order_relaxed);
  }
}

/* One that is very small is not worth a file. */
static gboolean grow_in_memory(Array *array, gsize capacity) {
  RsArrayPool *pool = array->pool;
  RS_LOCKED(&pool->lock);
  if (array->public.file || (pool->in_memory + capacity - array->capacity > array->memory / 3 * 2 &&
                             capacity > MIN(PART_BYTES, array->memory / 64)))
    return FALSE;
  pool->in_memory += capacity - array->capacity;
  array->public.data = g_realloc(array->public.data, capacity);
  array->capacity = capacity;
  return TRUE;
}

static gboolean grow_in_file(Array *array, gsize capacity, GError **error) {
  RsArray *public = &array->public;
  g_autoptr(RsScratch) file =
      public->file ? rs_scratch_ref(public->file) : rs_scratch_new_beside(array->pool->scratch);
  if (!public->file &&
      !rs_scratch_write(file, 0, public->data, public->len * public->item_size, error))
    return FALSE;
  char *data = rs_scratch_map(file, capacity, error);
  if (!data)
    return FALSE;
  drop_data(array);
  RS_LOCKED(&array->pool->lock);
  public->data = data;
  public->file = public->file ? public->file : g_steal_pointer(&file);
  array->capacity = capacity;
  array->is_used = g_new0(atomic_bool, capacity / PART_BYTES);
  g_ptr_array_add(array->pool->mapped, array);
  return TRUE;
}

gboolean rs_array_append(RsArray *array, gconstpointer item, GError **error) {
  Array *self = (Array *)array;
  g_assert(array->len < G_MAXUINT);
  const gsize needed = (array->len + (gsize)1) * array->item_size;
  const gsize wanted = needed + needed / 4 + 3 * array->item_size;
  if (needed > self->capacity && !grow_in_memory(self, wanted) &&
      !grow_in_file(self, (wanted / PART_BYTES + 1) * PART_BYTES, error))
    return FALSE;
  memcpy(rs_array_get(array, array->len++, 1), item, array->item_size);
  return TRUE;
}
