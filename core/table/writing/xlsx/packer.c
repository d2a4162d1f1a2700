#include "table/writing/xlsx/packer.h"

#include "base/buffer.h"

#define ZLIB_CONST
#include <zlib.h>

#define N_SLOTS 4
#define WORTH_A_THREAD (64 * RS_KIB)
/* zlib's usual level takes twice as long to save a tenth. */
#define DEFLATE_LEVEL 2
#define DEFLATE_MEMORY_LEVEL 8
#define FLUSH_BYTES 16

typedef struct {
  z_stream stream;
  GString *text; /* NULL before its first use */
  RsBuffer packed;
  GThread *thread;
  RsPackedFunc take; /* NULL while it is free */
  gpointer data;
} Slot;

struct RsPacker {
  Slot slots[N_SLOTS];
  guint oldest;
};

static void *allocate(void *data, unsigned count, unsigned size) {
  return g_malloc_n(count, size);
}

static void release(void *data, void *memory) {
  g_free(memory);
}

RsPacker *rs_packer_new(void) {
  return g_new0(RsPacker, 1);
}

void rs_packer_free(RsPacker *packer) {
  for (Slot *slot = packer->slots; slot < packer->slots + N_SLOTS && slot->text; slot++) {
    g_clear_pointer(&slot->thread, g_thread_join);
    deflateEnd(&slot->stream);
    g_string_free(slot->text, TRUE);
    rs_buffer_clear(&slot->packed);
  }
  g_free(packer);
}

static gpointer pack(gpointer data) {
  Slot *slot = data;
  z_stream *stream = &slot->stream;
  deflateReset(stream);
  stream->next_in = (const Bytef *)slot->text->str;
  stream->avail_in = slot->text->len;
  stream->avail_out = deflateBound(stream, stream->avail_in) + FLUSH_BYTES;
  const RsPackedHead head = {crc32(0, stream->next_in, stream->avail_in), stream->avail_in};
  Bytef *to = rs_buffer_ensure(&slot->packed, sizeof head + stream->avail_out);
  memcpy(to, &head, sizeof head);
  stream->next_out = to + sizeof head;
  deflate(stream, Z_SYNC_FLUSH);
  return NULL;
}

static gboolean hand_over(Slot *slot, GError **error) {
  const RsPackedFunc take = slot->take;
  g_clear_pointer(&slot->thread, g_thread_join);
  slot->take = NULL;
  return !take ||
         take(slot->data,
              (RsSpan){slot->packed.data, sizeof(RsPackedHead) + slot->stream.total_out}, error);
}

gboolean rs_packer_add(RsPacker *packer, GString *text, RsPackedFunc take, gpointer data,
                       GError **error) {
  Slot *slot = &packer->slots[packer->oldest];
  if (!hand_over(slot, error))
    return FALSE;
  packer->oldest = (packer->oldest + 1) % N_SLOTS;
  if (!slot->text) {
    *slot = (Slot){{.zalloc = allocate, .zfree = release}, g_string_new(NULL)};
    deflateInit2(&slot->stream, DEFLATE_LEVEL, Z_DEFLATED, -MAX_WBITS, DEFLATE_MEMORY_LEVEL,
                 Z_DEFAULT_STRATEGY);
  }
  const GString spare = *g_string_truncate(slot->text, 0);
  *slot->text = *text;
  *text = spare;
  slot->take = take;
  slot->data = data;
  if (slot->text->len >= WORTH_A_THREAD)
    slot->thread = g_thread_new("roomsort-pack", pack, slot);
  else
    pack(slot);
  return TRUE;
}

gboolean rs_packer_flush(RsPacker *packer, GError **error) {
  for (guint i = 0; i < N_SLOTS; i++)
    if (!hand_over(&packer->slots[(packer->oldest + i) % N_SLOTS], error))
      return FALSE;
  packer->oldest = 0;
  return TRUE;
}
