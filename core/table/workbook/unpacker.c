#include "table/workbook/unpacker.h"

#include "base/lock.h"

#define PIECE (32 * RS_KIB)
#define N_PIECES 16

struct RsUnpacker {
  RsPart *part;
  GThread *thread;
  char *ring;
  gsize lengths[N_PIECES];

  RsLock lock;
  guint64 n_made, n_taken; /* the last one taken is still in use */
  gboolean ended, stopping;
  GError *failure;
};

RsUnpacker *rs_unpacker_new(RsPart *part) {
  RsUnpacker *unpacker = g_new0(RsUnpacker, 1);
  unpacker->part = part;
  unpacker->ring = g_malloc(N_PIECES * PIECE);
  rs_lock_init(&unpacker->lock);
  return unpacker;
}

void rs_unpacker_free(RsUnpacker *unpacker) {
  if (!unpacker)
    return;
  rs_lock(&unpacker->lock);
  unpacker->stopping = TRUE;
  rs_lock_wake(&unpacker->lock);
  rs_unlock(&unpacker->lock);
  g_clear_pointer(&unpacker->thread, g_thread_join);
  rs_lock_clear(&unpacker->lock);
  rs_part_free(unpacker->part);
  g_clear_error(&unpacker->failure);
  g_free(unpacker->ring);
  g_free(unpacker);
}

static void unpack_piece(RsUnpacker *unpacker) {
  GError *failure = NULL;
  gsize slot = unpacker->n_made % N_PIECES;
  gssize got = rs_part_read(unpacker->part, unpacker->ring + slot * PIECE, PIECE, &failure);

  RS_LOCKED(&unpacker->lock);
  unpacker->lengths[slot] = (gsize)MAX(got, 0);
  unpacker->n_made += got > 0;
  unpacker->ended = got <= 0;
  unpacker->failure = failure;
  rs_lock_wake(&unpacker->lock);
}

static guint64 count_ready(const RsUnpacker *unpacker) {
  return unpacker->n_made - unpacker->n_taken;
}

static gboolean wait_for_room(RsUnpacker *unpacker) {
  RS_LOCKED(&unpacker->lock);
  while (!unpacker->stopping && count_ready(unpacker) == N_PIECES - 1)
    rs_lock_wait(&unpacker->lock);
  return !unpacker->stopping && !unpacker->ended;
}

static gpointer unpack_ahead(gpointer unpacker) {
  while (wait_for_room(unpacker))
    unpack_piece(unpacker);
  return NULL;
}

gboolean rs_unpacker_next(RsUnpacker *unpacker, RsSpan *piece, GError **error) {
  /* A preview, or a small part, is over before a thread would pay. */
  if (!unpacker->thread && unpacker->n_taken >= N_PIECES)
    unpacker->thread = g_thread_new("roomsort-unpack", unpack_ahead, unpacker);
  if (!unpacker->thread && !unpacker->ended)
    unpack_piece(unpacker);

  RS_LOCKED(&unpacker->lock);
  while (!count_ready(unpacker) && !unpacker->ended)
    rs_lock_wait(&unpacker->lock);
  if (unpacker->failure) {
    g_propagate_error(error, g_error_copy(unpacker->failure));
    return FALSE;
  }
  gsize slot = unpacker->n_taken % N_PIECES;
  *piece = (RsSpan){unpacker->ring + slot * PIECE, unpacker->lengths[slot]};
  unpacker->n_taken += piece->length > 0;
  /* Waking the thread for every piece would cost more than the piece. */
  if (count_ready(unpacker) <= N_PIECES / 2)
    rs_lock_wake(&unpacker->lock);
  return TRUE;
}
