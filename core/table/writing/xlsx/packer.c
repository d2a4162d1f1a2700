#include "table/writing/xlsx/packer.h"

#include "base/buffer.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#define N_SLOTS 4
#define WORTH_A_THREAD (64 * RS_KIB)
/* The next level takes five times as long to save a thirtieth. */
#define DEFLATE_LEVEL 2
#define WORK_BYTES ISAL_DEF_LVL2_MEDIUM
/* What cannot be packed is stored, with a few bytes before each 64 KiB. */
#define PACKED_BOUND(length) ((length) + (length) / RS_KIB + RS_KIB)

typedef struct {
  struct isal_zstream stream;
  guint8 work[WORK_BYTES];
} Deflater;

typedef struct {
  Deflater *deflater;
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

RsPacker *rs_packer_new(void) {
  return g_new0(RsPacker, 1);
}

void rs_packer_free(RsPacker *packer) {
  for (Slot *slot = packer->slots; slot < packer->slots + N_SLOTS && slot->text; slot++) {
    g_clear_pointer(&slot->thread, g_thread_join);
    g_free(slot->deflater);
    g_string_free(slot->text, TRUE);
    rs_buffer_clear(&slot->packed);
  }
  g_free(packer);
}

static gpointer pack(gpointer data) {
  Slot *slot = data;
  struct isal_zstream *stream = &slot->deflater->stream;
  isal_deflate_stateless_init(stream);
  stream->level = DEFLATE_LEVEL;
  stream->level_buf = slot->deflater->work;
  stream->level_buf_size = WORK_BYTES;
  stream->flush = FULL_FLUSH;
  stream->next_in = (guint8 *)slot->text->str;
  stream->avail_in = slot->text->len;
  stream->avail_out = PACKED_BOUND(stream->avail_in);
  const RsPackedHead head = {crc32_gzip_refl(0, stream->next_in, stream->avail_in),
                             stream->avail_in};
  guint8 *to = rs_buffer_ensure(&slot->packed, sizeof head + stream->avail_out);
  memcpy(to, &head, sizeof head);
  stream->next_out = to + sizeof head;
  if (isal_deflate_stateless(stream) != COMP_OK || stream->avail_in)
    g_error("A piece outgrew its bound");
  return NULL;
}

static gboolean hand_over(Slot *slot, GError **error) {
  const RsPackedFunc take = slot->take;
  g_clear_pointer(&slot->thread, g_thread_join);
  slot->take = NULL;
  return !take ||
         take(slot->data,
              (RsSpan){slot->packed.data, sizeof(RsPackedHead) + slot->deflater->stream.total_out},
              error);
}

gboolean rs_packer_add(RsPacker *packer, GString *text, RsPackedFunc take, gpointer data,
                       GError **error) {
  Slot *slot = &packer->slots[packer->oldest];
  if (!hand_over(slot, error))
    return FALSE;
  packer->oldest = (packer->oldest + 1) % N_SLOTS;
  if (!slot->text)
    *slot = (Slot){g_new(Deflater, 1), g_string_new(NULL)};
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
