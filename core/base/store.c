/* A page holds its items from the front, and from the back, in reverse, where each of them ends. */
#include "base/store.h"

#include "base/buffer.h"
#include "base/frame.h"
#include "base/lock.h"

#include <stdatomic.h>

#define PAGE_BYTES (64 * RS_KIB)
#define SLOT sizeof(guint32)

typedef struct {
  guint64 first;
  char *data; /* NULL once the page is in scratch */
  guint64 offset;
  guint32 size; /* of the data, or of the frame in scratch */
  guint32 count;
} Page;

struct RsStore {
  RsScratch *scratch;
  gsize memory;
  _Atomic guint64 count;

  RsLock lock;
  GArray *sealed; /* of Page */
  guint next_to_write;
  gsize resident;
  Page open; /* `count` and `used` are the appending thread's alone */
  gsize used;
};

struct RsStoreReader {
  RsStore *store;
  guint64 first;
  gsize count, size;
  RsBuffer page, frame;
};

RsStore *rs_store_new(RsScratch *scratch, gsize memory) {
  RsStore *store = g_new0(RsStore, 1);
  store->scratch = rs_scratch_ref(scratch);
  store->memory = memory;
  store->sealed = g_array_new(FALSE, FALSE, sizeof(Page));
  rs_lock_init(&store->lock);
  return store;
}

void rs_store_free(RsStore *store) {
  for (guint i = 0; i < store->sealed->len; i++)
    g_free(g_array_index(store->sealed, Page, i).data);
  g_array_unref(store->sealed);
  g_free(store->open.data);
  rs_scratch_unref(store->scratch);
  rs_lock_clear(&store->lock);
  g_free(store);
}

void rs_store_discard(RsStore *store) {
  /* Only whole blocks of the disk are freed, so neighbours go together. */
  const Page *pages = (const Page *)(gpointer)store->sealed->data;
  for (guint i = 0; i < store->sealed->len; i++) {
    if (pages[i].data || !pages[i].size)
      continue;
    guint64 start = pages[i].offset, end = start + pages[i].size;
    while (i + 1 < store->sealed->len && !pages[i + 1].data && pages[i + 1].offset == end)
      end += pages[++i].size;
    rs_scratch_release(store->scratch, start, end - start);
  }
  rs_store_free(store);
}

static gsize item_end(const char *page, gsize size, gsize items) {
  guint32 end = 0;
  if (items)
    memcpy(&end, page + size - items * SLOT, SLOT);
  return end;
}

static gboolean claim_oldest_page(RsStore *store, gsize keep, guint *index, Page *page) {
  RS_LOCKED(&store->lock);
  if (store->resident <= keep)
    return FALSE;
  *index = store->next_to_write++;
  *page = g_array_index(store->sealed, Page, *index);
  store->resident -= page->size;
  return TRUE;
}

static gboolean write_pages(RsStore *store, gsize keep, GError **error) {
  g_auto(RsBuffer) frame = {0};
  guint index = 0;
  Page page;
  while (claim_oldest_page(store, keep, &index, &page)) {
    rs_buffer_ensure(&frame, rs_frame_bound(page.size, 0));
    gsize size = rs_frame_pack(frame.data, (RsSpan){page.data, page.size}, (RsSpan){0}, page.count,
                               RS_PACK_TIGHT);
    guint64 offset = rs_scratch_reserve(store->scratch, size);
    if (!rs_scratch_write(store->scratch, offset, frame.data, size, error))
      return FALSE;
    RS_LOCKED(&store->lock);
    g_array_index(store->sealed, Page, index) =
        (Page){page.first, NULL, offset, (guint32)size, page.count};
    g_free(page.data);
  }
  return TRUE;
}

gboolean rs_store_trim(RsStore *store, GError **error) {
  return write_pages(store, store->memory / 2, error);
}

void rs_store_forget(RsStore *store, guint64 first, guint64 end) {
  RS_LOCKED(&store->lock);
  for (; store->next_to_write < store->sealed->len; store->next_to_write++) {
    Page *page = &g_array_index(store->sealed, Page, store->next_to_write);
    if (page->first + page->count > end)
      return;
    store->resident -= page->size;
    if (page->first >= first) {
      g_clear_pointer(&page->data, g_free);
      page->size = 0;
    }
  }
}

static void turn_page(RsStore *store, gsize size) {
  RS_LOCKED(&store->lock);
  Page *page = &store->open;
  if (page->count) {
    gsize slots = page->count * SLOT;
    memmove(page->data + store->used, page->data + page->size - slots, slots);
    page->size = (guint32)(store->used + slots);
    page->data = g_realloc(page->data, page->size);
    store->resident += page->size;
    g_array_append_val(store->sealed, *page);
  } else {
    g_free(page->data);
  }
  *page = (Page){page->first + page->count, g_malloc(size + RS_PADDING), .size = (guint32)size};
  store->used = 0;
}

char *rs_store_reserve(RsStore *store, gsize length, GError **error) {
  if (G_UNLIKELY(store->used + length + (store->open.count + 1) * SLOT > store->open.size)) {
    turn_page(store, MAX(PAGE_BYTES, length + SLOT));
    if (!write_pages(store, store->memory, error))
      return NULL;
  }
  return store->open.data + store->used;
}

void rs_store_commit(RsStore *store, const char *end) {
  Page *page = &store->open;
  guint32 slot = (guint32)(end - page->data);
  store->used = slot;
  page->count++;
  memcpy(page->data + page->size - page->count * SLOT, &slot, SLOT);
  atomic_store_explicit(&store->count, page->first + page->count, memory_order_release);
}

gboolean rs_store_append(RsStore *store, const void *item, gsize length, GError **error) {
  char *to = rs_store_reserve(store, length, error);
  if (to)
    rs_store_commit(store, rs_put_span(to, (RsSpan){item, length}));
  return to != NULL;
}

guint64 rs_store_get_count(RsStore *store) {
  return atomic_load_explicit(&store->count, memory_order_acquire);
}

RsStoreReader *rs_store_reader_new(RsStore *store) {
  RsStoreReader *reader = g_new0(RsStoreReader, 1);
  reader->store = store;
  return reader;
}

void rs_store_reader_free(RsStoreReader *reader) {
  rs_buffer_clear(&reader->page);
  rs_buffer_clear(&reader->frame);
  g_free(reader);
}

static void copy_page(RsStoreReader *reader, const Page *page, gsize count) {
  gsize used = item_end(page->data, page->size, count);
  gsize slots = count * SLOT;
  reader->size = used + slots;
  char *to = rs_buffer_ensure(&reader->page, reader->size);
  memcpy(to, page->data, used);
  memcpy(to + used, page->data + page->size - slots, slots);
  reader->first = page->first;
  reader->count = count;
}

static const Page *find_sealed_page(const RsStore *store, guint64 index) {
  const Page *pages = &g_array_index(store->sealed, Page, 0);
  guint low = 0;
  guint high = store->sealed->len;
  while (high - low > 1) {
    guint middle = low + (high - low) / 2;
    *(pages[middle].first <= index ? &low : &high) = middle;
  }
  return &pages[low];
}

/* Copies the page if it is in memory; else tells where it is. */
static gboolean copy_resident_page(RsStoreReader *reader, guint64 index, Page *stored) {
  RsStore *store = reader->store;
  RS_LOCKED(&store->lock);
  if (index >= store->open.first) {
    copy_page(reader, &store->open, rs_store_get_count(store) - store->open.first);
    return TRUE;
  }
  *stored = *find_sealed_page(store, index);
  if (stored->data)
    copy_page(reader, stored, stored->count);
  return stored->data != NULL;
}

static gboolean load_page(RsStoreReader *reader, guint64 index, GError **error) {
  g_assert(index < rs_store_get_count(reader->store));
  Page page;
  if (copy_resident_page(reader, index, &page))
    return TRUE;
  reader->count = 0;
  char *frame = rs_buffer_ensure(&reader->frame, page.size);
  if (!rs_scratch_read(reader->store->scratch, page.offset, frame, page.size, error) ||
      !rs_frame_verify(frame, page.size, error))
    return FALSE;
  reader->size = rs_frame_get_header(frame).raw_length;
  if (!rs_frame_unpack(frame, rs_buffer_ensure(&reader->page, reader->size), error))
    return FALSE;
  reader->first = page.first;
  reader->count = page.count;
  return TRUE;
}

gboolean rs_store_read(RsStoreReader *reader, guint64 index, RsSpan *item, GError **error) {
  if (index - reader->first >= reader->count && !load_page(reader, index, error))
    return FALSE;
  gsize before = index - reader->first;
  gsize start = item_end(reader->page.data, reader->size, before);
  gsize end = item_end(reader->page.data, reader->size, before + 1);
  *item = (RsSpan){reader->page.data + start, end - start};
  return TRUE;
}

gboolean rs_store_read_into(RsStoreReader *reader, guint64 index, void *item, gsize size,
                            GError **error) {
  RsSpan stored;
  if (!rs_store_read(reader, index, &stored, error))
    return FALSE;
  memcpy(item, stored.data, size);
  return TRUE;
}
